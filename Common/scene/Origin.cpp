#include "scene/Origin.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace gnomon {

glm::dvec3 NearOrigin(const glm::dvec3& min, const glm::dvec3& max)
{
    const glm::dvec3 middle = 0.5 * (min + max);
    return glm::length(middle) > 64.0 * glm::distance(min, max) ? glm::dvec3(glm::vec3(middle)) : glm::dvec3(0.0);
}

void MoveModel(Model& model, const glm::dvec3& step, double scale)
{
    const auto move = [&](glm::vec3& point) { point = (glm::dvec3(point) + step) * scale; };
    for (Vertex& vertex : model.vertices) {
        move(vertex.position);
    }
    for (Part& part : model.parts) {
        move(part.center);
    }
    for (Piece& piece : model.pieces) {
        move(piece.bounds.min);
        move(piece.bounds.max);
    }
    const auto factor = static_cast<float>(scale);
    for (Light& light : model.lights) { // each surface gets the light that it got before
        move(light.Position);
        light.Range *= factor;
        light.Attenuation.Linear /= factor;
        light.Attenuation.Exp /= factor * factor;
    }
    const auto moveCamera = [&](Camera& camera) {
        move(camera.position);
        for (float* length : {&camera.zNear, &camera.zFar, &camera.speed, &camera.orthographicHeight}) {
            *length *= factor;
        }
    };
    std::ranges::for_each(model.cameras, moveCamera, &NamedCamera::camera);
    if (model.camera) {
        moveCamera(*model.camera);
    }
    if (model.rig) {
        model.rig->Transform(glm::translate(glm::scale(glm::dmat4(1.0), glm::dvec3(scale)), step));
    }
    move(model.bounds.min);
    move(model.bounds.max);
}

void MoveOrigin(Model& model, const glm::dvec3& origin)
{
    if (origin != model.origin) {
        MoveModel(model, model.origin - origin, 1.0);
        model.origin = origin;
    }
}

} // namespace gnomon
