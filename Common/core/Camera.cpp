#include <gnomon/core/Camera.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace gnomon {
namespace {

constexpr float kSteepestPitch = 89.0f;
constexpr float kNarrowestFov = 5.0f;
constexpr float kWidestFov = 120.0f;

// Radians to the right of -Z. Looking straight down, it is where the top of the picture lies.
float Yaw(const Camera& camera)
{
    const glm::vec3& ahead = camera.direction;
    const bool isVertical = std::hypot(ahead.x, ahead.z) <= 1e-4f * std::abs(ahead.y);
    const glm::vec3 way = isVertical ? -ahead.y * camera.up : ahead;
    return way.x == 0.0f && way.z == 0.0f ? 0.0f : std::atan2(way.x, -way.z);
}

View UnusualView(const Camera& camera, float aspect)
{
    View view = PerspectiveView(camera.position, camera.direction, camera.fov, aspect, camera.zNear, camera.zFar);
    view.viewFromWorld = ViewFromWorld(camera.position, camera.direction, camera.up);
    if (const float top = 0.5f * camera.orthographicHeight; top > 0.0f) {
        view.clipFromView = glm::ortho(-aspect * top, aspect * top, -top, top, camera.zNear, camera.zFar);
    }
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    return view;
}

} // namespace

void Camera::Move(const glm::vec3& way, float seconds)
{
    const float yaw = Yaw(*this);
    const glm::vec3 right(std::cos(yaw), 0.0f, std::sin(yaw));
    const glm::vec3 step = way.x * right + way.y * glm::vec3(0, 1, 0) + way.z * glm::normalize(direction);
    if (glm::length(step) > 1e-4f) {
        position += glm::normalize(step) * speed * seconds;
    }
}

void Camera::Turn(float right, float upward)
{
    const float oldPitch = glm::degrees(std::atan2(direction.y, std::hypot(direction.x, direction.z)));
    const float pitch = glm::radians(std::clamp(oldPitch + upward, -kSteepestPitch, kSteepestPitch));
    const float yaw = Yaw(*this) + glm::radians(right);
    direction = {std::cos(pitch) * std::sin(yaw), std::sin(pitch), -std::cos(pitch) * std::cos(yaw)};
    up = Camera().up;
}

void Camera::Zoom(float steps)
{
    fov = std::clamp(fov * std::pow(0.9f, steps), kNarrowestFov, kWidestFov);
    orthographicHeight *= std::pow(0.9f, steps);
}

View Camera::GetView(float aspect) const
{
    const bool isUsual = orthographicHeight <= 0.0f && up.y == 1.0f;
    return isUsual ? PerspectiveView(position, direction, fov, aspect, zNear, zFar) : UnusualView(*this, aspect);
}

} // namespace gnomon
