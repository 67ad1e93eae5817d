#include "edit/Viewport.h"

#include <algorithm>

namespace gnomon::lab {
namespace {

glm::vec3 InView(const View& camera, const glm::vec3& point)
{
    return camera.viewFromWorld * glm::dvec4(point, 1.0);
}

glm::vec2 Project(const Viewport& viewport, const glm::vec3& inView)
{
    const glm::vec2 scale(viewport.camera.clipFromView[0][0], -viewport.camera.clipFromView[1][1]);
    const float depth = viewport.camera.IsPerspective() ? -inView.z : 1.0f;
    return 0.5f * viewport.size * (scale * glm::vec2(inView) / depth + 1.0f);
}

std::pair<glm::vec3, glm::vec3> RayOf(const Viewport& viewport, glm::vec2 pixel)
{
    return viewport.camera.RayThrough(glm::vec2(1.0f, -1.0f) * (2.0f * pixel / viewport.size - 1.0f));
}

} // namespace

std::optional<glm::vec2> Viewport::PixelOf(const glm::vec3& point) const
{
    const glm::vec3 inView = InView(camera, point);
    return inView.z < 0.0f ? std::optional(Project(*this, inView)) : std::nullopt;
}

std::optional<std::array<glm::vec2, 2>> Viewport::PixelsOf(const glm::vec3& from, const glm::vec3& to) const
{
    std::array ends = {InView(camera, from), InView(camera, to)};
    const float nearest = -0.01f * std::min(glm::length(ends[0]), glm::length(ends[1]));
    if (std::min(ends[0].z, ends[1].z) >= nearest) {
        return std::nullopt;
    }
    for (const std::size_t i : {0U, 1U}) {
        if (ends.at(i).z > nearest) {
            ends.at(i) =
                glm::mix(ends.at(i), ends.at(1 - i), (ends.at(i).z - nearest) / (ends.at(i).z - ends.at(1 - i).z));
        }
    }
    return std::array{Project(*this, ends[0]), Project(*this, ends[1])};
}

glm::vec3 Viewport::RayThrough(glm::vec2 pixel) const
{
    return glm::normalize(RayOf(*this, pixel).second);
}

glm::vec2 Viewport::IconOf(const Light& light) const
{
    if (light.Type == LightType::Directional) {
        const glm::vec3 inView = glm::mat3(camera.viewFromWorld) * glm::normalize(light.Direction);
        return SunBallCenter() - SunBallRadius() * glm::vec2(inView.x, -inView.y);
    }
    glm::vec3 inView = InView(camera, light.Position);
    inView.z = std::min(inView.z, -1e-3f * glm::length(inView) - 1e-30f);
    const glm::vec2 fromMiddle = Project(*this, inView) - 0.5f * size;
    if (glm::all(glm::lessThan(glm::abs(fromMiddle), 0.5f * size))) {
        return 0.5f * size + fromMiddle;
    }
    // A light that is out of view waits at the edge of what the panels leave free.
    const glm::vec2 reach = glm::abs(fromMiddle) / (glm::vec2(0.24f, 0.47f) * size);
    return 0.5f * size + fromMiddle / std::max({reach.x, reach.y, 1.0f});
}

glm::vec3 Viewport::SunDirectionFor(glm::vec2 pixel, const glm::vec3& now) const
{
    const glm::mat3 viewFromWorld(camera.viewFromWorld);
    const glm::vec2 onBall = (SunBallCenter() - pixel) / SunBallRadius();
    const float depth =
        std::copysign(std::sqrt(std::max(1.0f - glm::dot(onBall, onBall), 1e-4f)), (viewFromWorld * now).z);
    return glm::normalize(glm::vec3(onBall.x, -onBall.y, depth) * viewFromWorld);
}

glm::vec3 Viewport::AimOf(const Light& light) const
{
    const glm::vec3 axis = glm::normalize(light.Direction);
    const float usual = glm::distance(light.Position, camera.Eye());
    const float toGround = axis.y < 0.0f && light.Position.y > 0.0f ? light.Position.y / -axis.y : 3.0f * usual;
    return light.Position + axis * (toGround < 3.0f * usual ? toGround : 0.3f * usual);
}

glm::vec3 Viewport::DragStep(const glm::vec3& grip, glm::vec2 from, glm::vec2 to, bool isVertical) const
{
    // Seen nearly edge-on, the ground's plane would turn a pixel into a mile. An upright plane then takes its place.
    const glm::vec3 toGrip = grip - camera.Eye();
    const glm::vec3 sight = camera.IsPerspective() ? toGrip : RayThrough(from);
    const bool isUpright = isVertical || std::abs(sight.y) < 0.1f * glm::length(sight);
    const glm::vec3 normal = sight * (isUpright ? glm::vec3(1, 0, 1) : glm::vec3(0, 1, 0));
    const auto reach = [&](glm::vec2 pixel) {
        return glm::dot(toGrip - RayOf(*this, pixel).first, normal) / glm::dot(RayThrough(pixel), normal);
    };
    if (!(std::min(reach(from), reach(to)) > 0.0f && std::max(reach(from), reach(to)) < 30.0f * glm::length(toGrip))) {
        return glm::vec3(0.0f);
    }
    const auto pointAt = [&](glm::vec2 pixel) { return RayOf(*this, pixel).first + reach(pixel) * RayThrough(pixel); };
    return (pointAt(to) - pointAt(from)) * (isVertical ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 1));
}

} // namespace gnomon::lab
