// The views of spot and point lights.
#include "shadow/fit/Fit.h"

#include <gnomon/core/Error.h>

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <string>

namespace gnomon {
namespace {

// The slopes of the two lines from the origin that touch a circle. If it reaches back past the origin, they are only
// bounds on those.
std::pair<double, double> Tangents(double aside, double ahead, double radius)
{
    if (ahead <= radius) {
        const double farthest = ahead + radius;
        return {aside > radius ? (aside - radius) / farthest : -1e9,
                aside < -radius ? (aside + radius) / farthest : 1e9};
    }
    const double squares = ahead * ahead - radius * radius;
    const double spread = radius * std::sqrt(aside * aside + squares);
    return {(aside * ahead - spread) / squares, (aside * ahead + spread) / squares};
}

// The part of a perspective view's map that the spheres fall on, from -1 to 1 across it.
Bounds Outline(const View& view, std::span<const Sphere> spheres)
{
    const double scale = view.clipFromView[0][0];
    Bounds outline;
    for (const Sphere& sphere : spheres) {
        const glm::dvec3 center = view.viewFromWorld * glm::dvec4(sphere.center, 1.0);
        const double farthest = -center.z + sphere.radius;
        if (farthest <= 0.0) {
            continue; // behind the light
        }
        const auto [left, right] = Tangents(center.x, -center.z, sphere.radius);
        const auto [bottom, top] = Tangents(center.y, -center.z, sphere.radius);
        const glm::dvec2 from = glm::max(scale * glm::dvec2(left, bottom), -1.0);
        const glm::dvec2 to = glm::min(scale * glm::dvec2(right, top), 1.0);
        if (from.x < to.x && from.y < to.y) {
            outline.Add(glm::vec3(from, 0.0f));
            outline.Add(glm::vec3(to, 0.0f));
        }
    }
    return outline;
}

// Seen from a far light, a scene is a speck in the middle of the map. This enlarges that part to fill it.
View ZoomIn(View view, const Bounds& outline, float border)
{
    // It zooms and moves in steps, so that texels stay put while objects move a little.
    for (int step = 40; step > 0 && !outline.IsEmpty(); --step) {
        const float zoom = std::exp2(static_cast<float>(step) / 4.0f);
        const glm::vec3 center = glm::round(16.0f * zoom * outline.Center()) / 16.0f;
        const glm::vec3 reach = glm::max(zoom * outline.max - center, center - zoom * outline.min);
        if (std::max(reach.x, reach.y) <= 1.0f - 2.0f * border) {
            const glm::mat4 moved = glm::translate(glm::mat4(1.0f), -center);
            view.clipFromView = glm::scale(moved, {zoom, zoom, 1.0f}) * view.clipFromView;
            view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
            break;
        }
    }
    return view;
}

View FitSquareView(const glm::vec3& eye, const glm::vec3& direction, float halfAngle, std::span<const Sphere> zoomOn,
                   std::span<const Box> receivers, float border)
{
    const float halfWidthAtUnitDepth = std::tan(glm::radians(halfAngle)) / (1.0f - 2.0f * border);
    const float fov = 2.0f * glm::degrees(std::atan(halfWidthAtUnitDepth));
    const View whole = PerspectiveView(eye, direction, fov, 1.0f, 1.0f, 2.0f);
    return FitDepthRange(ZoomIn(whole, Outline(whole, zoomOn), border), receivers);
}

} // namespace

View SpotView(const Light& light, std::span<const Sphere> zoomOn, std::span<const Box> receivers, float border)
{
    const bool isCone = light.Cutoff > 0.0f && light.Cutoff < 90.0f;
    if (!isCone) {
        throw Error("a spot light's Cutoff must be between 0 and 90 degrees, not " + std::to_string(light.Cutoff));
    }
    if (light.Direction == glm::vec3(0.0f)) {
        throw Error("a spot light's Direction must not be zero");
    }
    return FitSquareView(light.Position, light.Direction, light.Cutoff, zoomOn, receivers, border);
}

View CubeFaceView(const Light& light, int face, std::span<const Sphere> zoomOn, std::span<const Box> receivers,
                  float border)
{
    glm::vec3 direction(0.0f);
    direction[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
    return FitSquareView(light.Position, direction, 45.0f, zoomOn, receivers, border);
}

} // namespace gnomon
