#include "scene/World.h"

#include "edit/Edits.h"
#include "scene/ObjectShapes.h"
#include "scene/Staging.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/scene/Shapes.h>

#include <algorithm>
#include <utility>

namespace gnomon::lab {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStandInName = "a box in place of a missing model";

bool LooksAlike(const SceneObject& a, const SceneObject& b)
{
    return GeometryOfShape(a) == GeometryOfShape(b) &&
           std::tie(a.model, a.animationFile, a.color, a.texture, a.textureRepeat) ==
               std::tie(b.model, b.animationFile, b.color, b.texture, b.textureRepeat);
}

std::string GeometryKey(const SceneObject& object)
{
    return object.model.empty() ? GeometryOfShape(object)
                                : fs::weakly_canonical(object.model).string() + "\n" + object.animationFile.string();
}

std::optional<std::size_t> FindClipOf(const SceneObject& object, const Model& model)
{
    if (model.name == kStandInName) {
        return std::nullopt;
    }
    if (!object.animationFile.empty()) {
        return FindClip(model, object.animationFile.string());
    }
    if (const auto* number = std::get_if<int>(&object.animation)) {
        const bool exists = model.rig && std::cmp_less(*number, model.rig->clips.size());
        return exists ? std::optional<std::size_t>(*number) : FindClip(model, std::to_string(*number));
    }
    const auto* name = std::get_if<std::string>(&object.animation);
    return name != nullptr ? FindClip(model, *name) : std::nullopt;
}

// A model file may hold any float, and a scale multiplies that.
void CheckSize(const Object& built, const SceneObject& object)
{
    if (!object.model.empty()) {
        CheckCoordinates(built.GetBox().WorldBounds(), object.model);
    }
}

bool IsFlat(const Bounds& bounds)
{
    return bounds.Size().y < 1e-3f * glm::length(bounds.Size());
}

} // namespace

World::World(const fs::path& file, const World* previous, const std::string& animation)
{
    files.WatchFilesUsedBy([&] { Load(file, previous, animation); });
    Animate(0.0f);
}

World::World(Scene made, const World* previous, MissingModels missing) : scene(std::move(made))
{
    if (missing == MissingModels::Keep) {
        StandInForMissingModels(previous);
    }
    files.WatchFilesUsedBy([&] { Build(previous); });
    Animate(0.0f);
}

void World::Sync()
{
    if (!IsInSync()) {
        files.WatchFilesUsedBy([&] { Build(nullptr); });
    }
}

const Model& World::ModelOf(const SceneObject& object)
{
    return LoadGeometry(object, nullptr)->GetModel();
}

void World::Load(const fs::path& file, const World* previous, const std::string& animation)
{
    if (IsSceneFile(file)) {
        scene = ReadScene(file);
    } else {
        std::error_code missing;
        const fs::path named = PathFromUtf8(animation);
        const SceneObject bare{
            .model = file, .animationFile = named.has_extension() && fs::is_regular_file(named, missing) ? named : ""};
        scene = StageModel(bare, LoadGeometry(bare, previous)->GetModel(), animation);
    }
    if (!scene.warnings.empty()) {
        Warn(scene.warnings.front() + (scene.warnings.size() > 1
                                           ? " (and " + std::to_string(scene.warnings.size() - 1) + " more like it)"
                                           : ""));
    }
    Build(previous);
    scene.objectLines = scene.animationLines = {}; // an edit would make them wrong
}

void World::Build(const World* previous)
{
    const auto placeOf = [&](const std::vector<int>& lines, std::size_t i) {
        return scene.file.string() + (i < lines.size() ? ":" + std::to_string(lines[i]) : "") + ": ";
    };
    std::vector<Object> built;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        std::string place = placeOf(scene.objectLines, i);
        try {
            const bool keepsMesh = i < m_built.size() && LooksAlike(object, m_built[i]);
            built.push_back(
                {.mesh = keepsMesh ? objects[i].mesh : ApplyMaterial(LoadGeometry(object, previous), object, place),
                 .rotation = object.rotation,
                 .scale = object.UsableScale(),
                 .castsShadow = object.castsShadow,
                 .pose = keepsMesh ? objects[i].pose : nullptr});
            CheckSize(built.back(), object);
            place = placeOf(scene.animationLines, i);
            FindClipOf(object, built.back().mesh->GetModel());
        } catch (const Error& error) {
            throw Error(place + error.what());
        }
    }
    if (built.size() != objects.size()) {
        pausedAt.clear();
    }
    objects = std::move(built);
    m_built = scene.objects;
}

void World::StandInForMissingModels(const World* previous)
{
    for (const SceneObject& object : scene.objects) {
        try {
            FindClipOf(object, LoadGeometry(object, previous)->GetModel());
        } catch (const Error& error) {
            Warn(std::string(error.what()) + ". A box stands in for it until you bring it back");
            Model box = MakeBox({.color = {1.0f, 0.0f, 1.0f, 1.0f}});
            box.name = kStandInName;
            Source& source = m_sources[GeometryKey(object)];
            source.mesh = std::make_shared<Mesh>(std::move(box));
            files.Watch(source.files);
        }
    }
}

std::optional<std::size_t> World::ClipOf(std::size_t object) const
{
    return FindClipOf(scene.objects.at(object), objects.at(object).mesh->GetModel());
}

std::shared_ptr<const Mesh> World::LoadGeometry(const SceneObject& object, const World* previous)
{
    const std::string key = GeometryKey(object);
    Source& source = m_sources[key];
    if (!source.mesh) {
        if (previous != nullptr && previous->m_sources.contains(key) &&
            !previous->m_sources.at(key).files.IsOutOfDate()) {
            source = previous->m_sources.at(key);
        } else {
            source.files.WatchFilesUsedBy([&] {
                source.mesh =
                    std::make_shared<Mesh>(object.model.empty() ? MakeShape(key)
                                                                : ImportModel(object.model, m_images, ModelOrigin::Near,
                                                                              object.animationFile.string()),
                                           m_textures);
            });
        }
        files.Watch(source.files);
    }
    return source.mesh;
}

// Applies an object's colour and texture. The triangles stay shared.
std::shared_ptr<const Mesh> World::ApplyMaterial(const std::shared_ptr<const Mesh>& mesh, const SceneObject& object,
                                                 const std::string& place)
{
    if (object.color == glm::vec3(1.0f) && object.texture.empty() && object.textureRepeat == 1.0f) {
        return mesh;
    }

    Material replacement;
    if (!object.texture.empty()) {
        if (!m_textureMaterials.contains(object.texture)) {
            m_textureMaterials[object.texture] = ImportTexture(object.texture, m_images, place);
        }
        replacement = m_textureMaterials.at(object.texture);
    }

    std::vector<Material> materials = mesh->Materials();
    for (Material& material : materials) {
        if (replacement.texture) {
            replacement.specular = material.specular;
            replacement.shininess = material.shininess;
            replacement.twoSided = material.twoSided;
            material = replacement;
        }
        material.color *= glm::vec4(object.color, 1.0f);
        material.textureRepeat = object.textureRepeat;
    }
    return std::make_shared<Mesh>(*mesh, std::move(materials), m_textures);
}

void World::Animate(float seconds)
{
    for (std::size_t i = 0; i < objects.size(); ++i) {
        Object& object = objects[i];
        object.turn = static_cast<float>(
            std::fmod(static_cast<double>(scene.objects[i].spin) * static_cast<double>(seconds), 360.0));

        const float played = scene.objects[i].animationStart + scene.objects[i].animationSpeed * seconds;
        object.SetPose(ClipOf(i), pausedAt.contains(i) ? pausedAt.at(i) : played);

        // A model in map coordinates has been moved to its origin. This puts it back, in double precision.
        const glm::dvec3 offset = glm::dmat3(object.WorldMatrix()) * object.mesh->GetModel().origin;
        object.position = glm::dvec3(scene.objects[i].position) + offset;
    }
}

bool World::IsMoving() const
{
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (scene.objects[i].spin != 0.0f || (ClipOf(i) && !pausedAt.contains(i))) {
            return true;
        }
    }
    return false;
}

Bounds World::SubjectBounds() const
{
    std::vector<Bounds> parts;
    parts.reserve(objects.size());
    std::map<std::pair<const Model*, std::optional<std::size_t>>, Bounds> measured;
    for (const Object& object : objects) {
        const decltype(measured)::key_type key(&object.mesh->GetModel(),
                                               object.pose ? object.pose->clip : std::nullopt);
        if (!measured.contains(key)) {
            measured[key] = BoundsInMotion(*key.first, key.second);
        }
        parts.push_back(Box{measured.at(key), object.WorldMatrix()}.WorldBounds());
    }
    if (!std::ranges::all_of(parts, IsFlat)) {
        std::erase_if(parts, IsFlat);
    } else if (parts.size() > 1) { // the largest is the ground, and the rest are flat models
        parts.erase(
            std::ranges::max_element(parts, std::less(), [](const Bounds& part) { return glm::length(part.Size()); }));
    }

    Bounds subject;
    for (const Bounds& part : parts) {
        subject.Add(part.min);
        subject.Add(part.max);
    }
    return subject.IsEmpty() ? Bounds{glm::vec3(-1.0f), glm::vec3(1.0f)} : subject;
}

Camera World::StartingCamera(float aspect) const
{
    const Bounds subject = SubjectBounds();
    const float size = glm::length(subject.Size());

    // Two seconds across the scene; but in a long street, two seconds past a few of its houses.
    std::vector<float> sizes = {size};
    for (const Object& object : objects) {
        sizes.push_back(glm::length(object.GetBox().WorldBounds().Size()));
    }
    std::ranges::sort(sizes);
    Camera camera{.speed = 0.5f * std::min(size, 8.0f * sizes[sizes.size() / 2])};

    if (scene.camera) {
        camera.position = scene.camera->position;
        camera.direction = glm::normalize(glm::dvec3(scene.camera->lookAt) - glm::dvec3(scene.camera->position));
        camera.fov = scene.camera->fov;
    } else {
        camera.fov = 45.0f;
        camera.direction = glm::normalize(glm::vec3(-0.35f, -0.45f, -1.0f));
        FrameBounds(camera, subject, aspect);
    }
    return camera;
}

View World::ViewFrom(Camera camera, float aspect) const
{
    const SceneCamera given = scene.camera.value_or(SceneCamera());
    const std::vector<Box> boxes = BoxesOf(objects);

    // The farthest in any direction, since cascades are laid out up to here and must stay put as the camera turns.
    float farthest = boxes.empty() ? 1.0f : 0.0f;
    for (const Box& box : boxes) {
        const Bounds bounds = box.WorldBounds();
        farthest =
            std::max(farthest, glm::length(glm::max(camera.position - bounds.min, bounds.max - camera.position)));
    }
    camera.zFar = given.zFar.value_or(std::max(1.05f * farthest, 2.0f * given.zNear.value_or(0.0f)));
    camera.zNear = 1e-3f * camera.zFar;
    camera.zNear = given.zNear
                       ? *given.zNear
                       : std::min(FitDepthRange(camera.GetView(aspect), boxes, 1e-12).zNear, 0.05f * camera.zFar);

    View view = camera.GetView(aspect);
    if (!given.zFar && camera.zFar > 1e4f * camera.zNear) {
        // Depths this far out round to 1, and would be clipped. With the far plane just beyond infinity none does.
        constexpr float kMargin = 0x1p-20f;
        view.clipFromView[2][2] = kMargin - 1.0f;
        view.clipFromView[3][2] = (kMargin - 2.0f) * camera.zNear;
        view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    }
    return view;
}

} // namespace gnomon::lab
