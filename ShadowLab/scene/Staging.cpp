#include "scene/Staging.h"

#include "core/Lamps.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <sstream>

namespace gnomon::lab {
namespace {

constexpr float kLargestCoordinate = 1e16f; // the square of a distance across its ground still fits a float

SceneObject GroundUnder(float size)
{
    return {.shape = "plane",
            .scale = glm::vec3(6.0f * size),
            .color = glm::vec3(0.6f), // or a pale model would not stand out
            .texture = DataPath("Content/models/paving.png"),
            .textureRepeat = 6.0f};
}

// The file's lights are all that its author had. This is just enough to find one's way where they do not reach.
Environment Dusk()
{
    return {Sky{{0.019f, 0.020f, 0.023f}, {0.014f, 0.013f, 0.012f}}, 1.0f, glm::vec3(0.010f, 0.012f, 0.018f)};
}

} // namespace

Bounds BoundsInMotion(const Model& model, std::optional<std::size_t> clip)
{
    constexpr int kMoments = 12;
    Bounds bounds;
    for (int i = 0; clip && model.rig && i < kMoments; ++i) {
        const float seconds = model.rig->clips.at(*clip).seconds * static_cast<float>(i) / kMoments;
        for (const RigVertex& vertex : model.rig->PosedVertices(model.rig->PoseAt(clip, seconds))) {
            bounds.Add(vertex.position);
        }
    }
    return bounds.IsEmpty() || !IsDirection(bounds.Size()) ? model.bounds : bounds;
}

Light DefaultSun()
{
    Light sun = DefaultLight();
    sun.Type = LightType::Directional;
    sun.Direction = {0.9f, -0.95f, -0.7f};
    sun.Color = {1.0f, 0.95f, 0.87f};
    sun.AmbientIntensity = 0.0f;
    sun.DiffuseIntensity = 1.1f;
    sun.AngularRadius = 1.0f;
    return sun;
}

void CheckCoordinates(const Bounds& bounds, const std::filesystem::path& model)
{
    const glm::vec3 reach = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));
    if (const float farthest = std::max({reach.x, reach.y, reach.z}); !(farthest <= kLargestCoordinate)) {
        std::ostringstream message;
        message << model.string() << ": it has a coordinate of " << farthest << ", and the limit is "
                << kLargestCoordinate << ". Look for a stray vertex or a wrong scale";
        throw Error(message.str());
    }
}

Scene StageModel(SceneObject bare, const Model& model, const std::string& animation)
{
    const std::filesystem::path file = bare.model;
    CheckCoordinates(model.bounds, file);
    if (glm::length(glm::dvec3(model.bounds.Size())) < 1.0 / double{kLargestCoordinate}) {
        throw Error(file.string() + ": it is smaller than the limit of 1e-16 across. Look for a wrong scale");
    }
    const std::optional<std::size_t> clip = FindClip(model, animation);
    const Bounds bounds = BoundsInMotion(model, clip);
    const float size = glm::length(bounds.Size());
    const float lift = (bounds.Size().y < 0.01f * size ? 0.1f : 0.001f) * size; // or it would flicker with the ground
    const bool isLevel = !model.lights.empty();
    const glm::dvec3 toGround(-bounds.Center().x, lift - bounds.min.y, -bounds.Center().z);
    const glm::dvec3 wanted = (isLevel ? glm::dvec3(0.0) : toGround) - model.origin;
    const glm::vec3 position = wanted;
    const glm::vec3 step = glm::dvec3(position) + model.origin; // from model space to the world

    bare.position = position;
    bare.animation = NameOfClip(model, bare.animationFile.empty() ? clip : std::nullopt);

    Scene scene;
    scene.file = file;
    scene.objects = {bare};
    if (isLevel) {
        scene.environment = Dusk();
        scene.lights = model.lights;
        std::ranges::for_each(scene.lights, [&](Light& light) { light.Position += step; });
    } else {
        scene.environment = {Sky(), 1.0f};
        scene.lights = {DefaultSun()};
        // Far from the origin, the model's height has been rounded. The ground goes wherever that has put it.
        scene.objects.insert(scene.objects.begin(), GroundUnder(size))->position = glm::dvec3(position) - wanted;
    }
    if (model.camera && (isLevel || model.camera->position.y + step.y > 0.0f)) {
        scene.camera = PlaceCamera(*model.camera, model, glm::translate(glm::mat4(1.0f), step));
    }
    return scene;
}

SceneCamera PlaceCamera(Camera camera, const Model& model, const glm::mat4& worldFromModel)
{
    const float distance =
        std::max(glm::distance(camera.position, model.bounds.Center()), 0.1f * glm::length(model.bounds.Size()));
    const glm::mat3 axes(worldFromModel);
    camera.position = worldFromModel * glm::vec4(camera.position, 1.0f);
    camera.direction = axes * camera.direction;
    camera.orthographicHeight *= glm::length(axes * camera.up);
    camera.up = glm::normalize(axes * camera.up);
    return ToSceneCamera(camera, distance * glm::length(camera.direction));
}

decltype(SceneObject::animation) NameOfClip(const Model& model, std::optional<std::size_t> clip)
{
    if (!clip || !model.rig) {
        return {};
    }
    const std::string& name = model.rig->clips.at(*clip).name;
    if (!Trim(name).empty() && IsUtf8(name) && FindClip(model, name) == clip) {
        return name;
    }
    return static_cast<int>(*clip);
}

} // namespace gnomon::lab
