// Where a World is seen from.
#include "scene/World.h"

#include "core/Lamps.h"
#include "edit/Edits.h"
#include "scene/Staging.h"
#include <gnomon/core/Text.h>

#include <algorithm>

namespace gnomon::lab {
namespace {

bool IsFlat(const Bounds& bounds)
{
    return bounds.Size().y < 1e-3f * glm::length(bounds.Size());
}

// No more than the true distance: the greater of those to its box and to its plane.
float DistanceToTriangle(const std::array<glm::vec3, 3>& corners, const glm::vec3& point)
{
    const auto& [a, b, c] = corners;
    const float toBox = DistanceTo({glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)}, point);
    return std::fmax(toBox, std::abs(glm::dot(glm::normalize(glm::cross(b - a, c - a)), point - a)));
}

} // namespace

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
        camera.orthographicHeight = scene.camera->orthographicHeight;
        camera.up = glm::normalize(scene.camera->up);
    } else {
        camera.fov = 45.0f;
        camera.direction = glm::normalize(glm::vec3(-0.35f, -0.45f, -1.0f));
        FrameBounds(camera, subject, aspect);
    }
    return camera;
}

std::vector<std::pair<std::string, SceneCamera>> World::ModelCameras() const
{
    std::vector<std::pair<std::string, SceneCamera>> cameras;
    for (const Object& object : objects) {
        for (const auto& [name, camera] : object.mesh->GetModel().cameras) {
            cameras.emplace_back(std::to_string(cameras.size()) + " " + EscapeInvalidUtf8(name),
                                 PlaceCamera(camera, object.mesh->GetModel(), object.WorldMatrix()));
        }
    }
    return cameras;
}

void World::ChooseCamera(const std::string& choice)
{
    std::vector<std::string> labels;
    for (const auto& [label, camera] : ModelCameras()) {
        if (label == choice || label.starts_with(choice + " ") || label.substr(label.find(' ') + 1) == choice) {
            scene.camera = camera;
            return;
        }
        labels.push_back(label);
    }
    throw Error(scene.file.string() + ": there is no camera \"" + choice + "\"; " +
                (labels.empty() ? "no model here has one" : "the cameras are " + Join(labels, ", ")));
}

// Of objects at rest. It may be too small, but seldom by much. One search through the triangles serves until the eye
// has gone half the way.
float World::DistanceToNearestSurface(const glm::vec3& eye) const
{
    if (const float moved = glm::distance(eye, glm::vec3(m_emptyBall)); moved < 0.5f * m_emptyBall.w) {
        return m_emptyBall.w - moved;
    }
    float nearest = std::numeric_limits<float>::max();
    for (const Object& object : objects) {
        const Model& model = object.mesh->GetModel();
        const glm::mat4 world = object.WorldMatrix();
        const std::vector<Piece> whole = {{.indexCount = model.indices.size(), .bounds = model.bounds}};
        for (const Piece& piece : model.pieces.empty() ? whole : model.pieces) {
            const float toBox = DistanceTo(Box{piece.bounds, world}.WorldBounds(), eye);
            for (std::size_t i = piece.firstIndex; i < piece.firstIndex + piece.indexCount && toBox < nearest; i += 3) {
                const auto corner = [&](std::size_t k) {
                    return glm::vec3(world * glm::vec4(model.vertices[model.indices[i + k]].position, 1.0f));
                };
                nearest = std::min(nearest, DistanceToTriangle({corner(0), corner(1), corner(2)}, eye));
            }
        }
    }
    m_emptyBall = {eye, nearest};
    return nearest;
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
    if (camera.orthographicHeight > 0.0f) { // its depths are as exact wherever the near plane is
        camera.zNear = given.zNear.value_or(1e-6f * camera.zFar);
        return camera.GetView(aspect);
    }
    camera.zNear = 1e-3f * camera.zFar;
    const View guess = camera.GetView(aspect);
    camera.zNear = given.zNear.value_or(std::min(FitDepthRange(guess, boxes, 1e-12).zNear, 0.05f * camera.zFar));

    // From inside a model's box, only its triangles tell how near it comes.
    const auto holdsEye = [&](const Box& box) { return DistanceTo(box.WorldBounds(), camera.position) <= guess.zNear; };
    if (!given.zNear && std::ranges::any_of(boxes, holdsEye)) {
        const float toCorner = glm::length(guess.RayThrough({1.0f, 1.0f}).second);
        const float clear =
            std::clamp(0.9f * DistanceToNearestSurface(camera.position) / toCorner, 1e-8f * camera.zFar, guess.zNear);
        camera.zNear = clear;
    }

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
