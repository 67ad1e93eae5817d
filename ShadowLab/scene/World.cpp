#include "scene/World.h"

#include "core/PackedFiles.h"
#include "scene/ObjectShapes.h"
#include "scene/Pieces.h"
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
           std::tie(a.model, a.animationFile, a.color, a.texture, a.textureRepeat, a.alpha) ==
               std::tie(b.model, b.animationFile, b.color, b.texture, b.textureRepeat, b.alpha);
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

std::shared_ptr<const Mesh> WithoutShadows(const std::shared_ptr<const Mesh>& mesh, std::span<const std::size_t> pieces,
                                           TextureCache& textures)
{
    if (pieces.empty()) {
        return mesh;
    }
    Model model = mesh->GetModel();
    SwitchOffShadows(model, pieces);
    return std::make_shared<Mesh>(std::move(model), textures);
}

// A material with no alpha at all stays opaque, which is cheaper to draw.
void ApplyAlpha(AlphaMode mode, Material& material)
{
    const auto isClear = [](const glm::u8vec4& pixel) { return pixel.a < 255; };
    if (mode == AlphaMode::Opaque || (material.texture && std::ranges::any_of(material.texture->pixels, isClear))) {
        material.alphaMode = mode;
    }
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
            .model = file,
            .animationFile =
                named.has_extension() && (fs::is_regular_file(named, missing) || ZipOf(named)) ? named : ""};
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
    decltype(m_plainMeshes) plainMeshes;
    decltype(m_unshadowed) unshadowed;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const SceneObject& object = scene.objects[i];
        std::string place = placeOf(scene.objectLines, i);
        try {
            const bool isAlike = i < m_built.size() && LooksAlike(object, m_built[i]);
            Object& placed =
                built.emplace_back(Object{.mesh = isAlike ? m_plainMeshes[i] : LoadGeometry(object, previous),
                                          .position = object.position,
                                          .rotation = object.rotation,
                                          .scale = object.UsableScale(),
                                          .castsShadow = object.castsShadow});
            plainMeshes.push_back(placed.mesh);
            unshadowed.push_back(PiecesWithoutShadow(object, placed));
            if (isAlike && unshadowed[i] == m_unshadowed[i]) {
                placed.mesh = objects[i].mesh;
                placed.pose = objects[i].pose;
            } else {
                placed.mesh = ApplyMaterial(WithoutShadows(placed.mesh, unshadowed[i], m_textures), object, place);
            }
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
    m_builtLights = scene.lights;
    m_plainMeshes = std::move(plainMeshes);
    m_unshadowed = std::move(unshadowed);
    m_emptyBall.w = 0.0f;
}

// Those that the scene names, and glowing ones that would shut in a lamp or shut out the sun.
std::vector<std::size_t> World::PiecesWithoutShadow(const SceneObject& object, const Object& placed) const
{
    const Model& model = placed.mesh->GetModel();
    std::vector<std::size_t> pieces;
    if (std::ranges::any_of(model.pieces, [&](const Piece& piece) { return Glows(model, piece); })) {
        constexpr std::size_t kMostObjects = 16;
        const glm::dmat4 modelFromWorld = glm::inverse(glm::dmat4(placed.WorldMatrix()));
        std::vector<glm::vec3> points;
        const auto add = [&](const glm::vec3& point) {
            points.emplace_back(glm::dvec3(modelFromWorld * glm::dvec4(point, 1.0)) - model.origin);
        };
        for (const Light& light : scene.lights) {
            if (light.Type != LightType::Directional) {
                add(light.Position);
            }
        }
        for (const SceneObject& other : std::span(scene.objects).first(std::min(scene.objects.size(), kMostObjects))) {
            if (&other != &object && other.position != object.position) {
                add(other.position);
            }
        }
        if (scene.camera) {
            add(scene.camera->position);
        }
        pieces = GlowingPiecesAround(model, points);
    }
    for (std::size_t i = 0; i < object.noShadow.size() && model.name != kStandInName; ++i) {
        std::ranges::copy(FindPieces(model, object.noShadow[i]), std::back_inserter(pieces));
    }
    return pieces;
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

// Applies an object's colour, texture and alpha. The triangles stay shared.
std::shared_ptr<const Mesh> World::ApplyMaterial(const std::shared_ptr<const Mesh>& mesh, const SceneObject& object,
                                                 const std::string& place)
{
    if (object.color == glm::vec3(1.0f) && object.texture.empty() && object.textureRepeat == 1.0f && !object.alpha) {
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
        if (object.alpha) {
            ApplyAlpha(*object.alpha, material);
        }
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

} // namespace gnomon::lab
