#include <gnomon/core/View.h>

#include "core/Clipping.h"
#include <gnomon/core/Error.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace gnomon {
namespace {

View LookAlong(const glm::dvec3& eye, const glm::vec3& direction, const glm::mat4& clipFromView, float zNear,
               float zFar)
{
    View view;
    view.viewFromWorld = ViewFromWorld(eye, direction);
    view.clipFromView = clipFromView;
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    view.zNear = zNear;
    view.zFar = zFar;
    return view;
}

} // namespace

glm::dmat4 ViewFromWorld(const glm::dvec3& eye, const glm::vec3& direction, const glm::vec3& up)
{
    if (direction == glm::vec3(0.0f)) {
        ShowProblem("view", "a camera's or a light's direction is zero; for one that looks at a point, give that point "
                            "minus its position");
    }
    const glm::dvec3 forward = glm::normalize(glm::dvec3(direction));

    // "Up" cannot be the way we look: the cross product of the two would be zero.
    glm::dvec3 usableUp = up;
    if (std::abs(glm::dot(forward, usableUp)) >= 0.99999 * glm::length(usableUp)) {
        usableUp = std::abs(forward.z) < 0.9 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0);
    }
    return glm::translate(glm::lookAt(glm::dvec3(0), forward, usableUp), -eye);
}

glm::mat4 View::ClipFrom(const glm::mat4& worldFromLocal) const
{
    return {glm::dmat4(clipFromView) * (viewFromWorld * glm::dmat4(worldFromLocal))};
}

glm::vec3 View::Eye() const
{
    return {glm::inverse(glm::dmat3(viewFromWorld)) * -glm::dvec3(viewFromWorld[3])};
}

glm::mat4 View::WorldFromCameraRelative() const
{
    return glm::translate(glm::mat4(1.0f), Eye());
}

std::pair<glm::vec3, glm::vec3> View::RayThrough(const glm::vec2& place) const
{
    const glm::mat3 axes(viewFromWorld);
    const glm::vec3 aside = glm::vec3(place.x / clipFromView[0][0], place.y / clipFromView[1][1], 0.0f) * axes;
    const glm::vec3 ahead = glm::vec3(0.0f, 0.0f, -1.0f) * axes;
    return IsPerspective() ? std::pair(glm::vec3(0.0f), ahead + aside) : std::pair(aside, ahead);
}

bool View::MaySee(const Box& box) const
{
    return MayBeInClipSpace(ClipFrom(box.worldFromLocal), box.bounds);
}

View PerspectiveView(const glm::vec3& eye, const glm::vec3& direction, float fov, float aspect, float zNear, float zFar)
{
    if (zNear <= 0.0f || zFar <= zNear || fov <= 0.0f || fov >= 180.0f || aspect <= 0.0f) {
        ShowProblem(
            "view",
            "PerspectiveView, Camera: give 0 < zNear < zFar, a fov between 0 and 180 degrees, and an aspect above 0");
    }
    const glm::dmat4 clipFromView = glm::perspective<double>(glm::radians(fov), aspect, zNear, zFar);
    return LookAlong(eye, direction, clipFromView, zNear, zFar);
}

View OrthographicView(const glm::dvec3& eye, const glm::vec3& direction, float halfWidth, float zNear, float zFar)
{
    if (halfWidth <= 0.0f || zFar <= zNear) {
        ShowProblem("view", "OrthographicView: give a halfWidth above 0, and zNear < zFar");
    }
    return LookAlong(eye, direction, glm::ortho(-halfWidth, halfWidth, -halfWidth, halfWidth, zNear, zFar), zNear,
                     zFar);
}

} // namespace gnomon
