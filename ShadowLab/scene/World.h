#pragma once

#include "scene/Scene.h"

namespace gnomon::lab {

// A scene with its meshes on the GPU.
class World {
public:
    // Opens a scene file, or a bare model, which gets a ground and a light. Throws an Error with the file and the line.
    // Models that `previous` has loaded, and that have not been saved since, are not read again. `animation` is for a
    // bare model.
    explicit World(const std::filesystem::path& file, const World* previous = nullptr,
                   const std::string& animation = "");

    // With MissingModels::Keep, a model that cannot be loaded is shown as a box, and keeps its name in the scene.
    explicit World(Scene made, const World* previous = nullptr, MissingModels missing = MissingModels::Refuse);

    Scene scene;
    std::vector<Object> objects; // in the order of scene.objects
    FileWatcher files;           // all that it was made from, or that was looked for

    // Brings `objects` up to date after an edit of `scene`. If it throws an Error, they stay as they were.
    void Sync();
    bool IsInSync() const { return scene.objects == m_built && scene.lights == m_builtLights; }

    // Loads it if need be.
    const Model& ModelOf(const SceneObject& object);

    void Animate(float seconds);
    bool IsMoving() const;

    // The clip that an object's `animation` names. Throws an Error that lists those that its model has.
    std::optional<std::size_t> ClipOf(std::size_t object) const;

    std::map<std::size_t, float> pausedAt; // for an object, the moment of its clip at which the panel holds it

    // The scene's own camera, or one that frames it, with a speed that suits it.
    Camera StartingCamera(float aspect) const;

    // Those of its models' files, each with its number and its name.
    std::vector<std::pair<std::string, SceneCamera>> ModelCameras() const;

    // Makes one of those the scene's own. `choice` is its name or its number. Throws an Error that lists them.
    void ChooseCamera(const std::string& choice);

    // With the scene's near and far planes, or fitted ones.
    View ViewFrom(Camera camera, float aspect) const;

    // Around all but the ground, which can be of any size.
    Bounds SubjectBounds() const;

private:
    struct Source {
        std::shared_ptr<const Mesh> mesh;
        FileWatcher files;
    };

    std::shared_ptr<const Mesh> LoadGeometry(const SceneObject& object, const World* previous);
    std::shared_ptr<const Mesh> ApplyMaterial(const std::shared_ptr<const Mesh>& mesh, const SceneObject& object,
                                              const std::string& place);
    std::vector<std::size_t> PiecesWithoutShadow(const SceneObject& object, const Object& placed) const;
    float DistanceToNearestSurface(const glm::vec3& eye) const;
    void Load(const std::filesystem::path& file, const World* previous, const std::string& animation);
    void Build(const World* previous);
    void StandInForMissingModels(const World* previous);

    std::map<std::string, Source> m_sources; // by shape or real path: a model used twice is stored once
    std::vector<SceneObject> m_built;        // what `objects` were made from
    std::vector<Light> m_builtLights;
    std::vector<std::shared_ptr<const Mesh>> m_plainMeshes; // for each object, as its file has it
    std::vector<std::vector<std::size_t>> m_unshadowed;     // for each object, the pieces whose shadow is off
    mutable glm::vec4 m_emptyBall{0.0f};                    // the middle and the radius of one that holds no triangle
    ImageCache m_images;
    std::map<std::filesystem::path, Material> m_textureMaterials;
    TextureCache m_textures;
};

} // namespace gnomon::lab
