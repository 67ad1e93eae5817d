// The sun lights everything, so one map would spread its texels far too thin. Cascades give what is near the camera a
// small map of its own, and what is farther ever larger ones.
//
// Shadow edges crawl whenever texels slide over the world or change size. So every length here is either independent of
// the camera's position and direction, or rounded until it almost is.
#include "shadow/fit/Fit.h"

#include <algorithm>
#include <cmath>

namespace gnomon {
namespace {

struct Distances {
    double nearest;
    double farthest;
};

// The tangent of the angle between the camera's axis and a corner of its picture.
double CornerSlope(const View& camera)
{
    return std::hypot(1.0f / camera.clipFromView[0][0], 1.0f / camera.clipFromView[1][1]);
}

// From the eye to the nearest and the farthest object in any direction, rounded outwards to powers of two.
Distances DistancesToCover(std::span<const Box> receivers, const glm::vec3& eye, double farLimit)
{
    float nearest = std::numeric_limits<float>::max();
    float farthest = 0.0f;
    for (const Box& box : receivers) {
        const Bounds bounds = box.WorldBounds();
        const glm::vec3 size = bounds.Size();
        const float gap = glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max));
        // Inside an object's bounds the gap is zero, and its thickness is the only hint of scale.
        nearest = std::min(nearest, std::max(gap, box.fineness * std::min({size.x, size.y, size.z}) / 8.0f));
        farthest = std::max(farthest, glm::length(glm::max(eye - bounds.min, bounds.max - eye)));
    }
    const double last = std::exp2(std::ceil(std::log2(std::min<double>(farthest, farLimit))));
    const double first = std::exp2(std::floor(std::log2(static_cast<double>(nearest))));
    return {std::clamp(first, last / 16384.0, last / 2.0), last};
}

// The smallest sphere around what the camera sees between two distances. A sphere is as wide from every side, so the
// map around it keeps its size when the camera turns.
Sphere SphereAroundSlice(const View& camera, double from, double to)
{
    const double cosCorner = std::cos(std::atan(CornerSlope(camera)));
    const double depth = std::min((from + to) / (2.0 * cosCorner), to * cosCorner);
    const double toFarCorner = std::sqrt(to * to + depth * depth - 2.0 * to * depth * cosCorner);
    const double toNearCorner = std::sqrt(from * from + depth * depth - 2.0 * from * depth * cosCorner);
    return {glm::inverse(camera.viewFromWorld) * glm::dvec4(0.0, 0.0, -depth, 1.0),
            std::max(toFarCorner, toNearCorner)};
}

// For an orthographic view. Its radius changes in steps, as the depths that are seen do.
Sphere SphereAroundView(const View& view)
{
    const glm::dvec3 half(1.0f / view.clipFromView[0][0], 1.0f / view.clipFromView[1][1],
                          0.5f * (view.zFar - view.zNear));
    return {glm::inverse(view.viewFromWorld) * glm::dvec4(0.0, 0.0, -0.5f * (view.zNear + view.zFar), 1.0),
            std::exp2(std::ceil(4.0 * std::log2(glm::length(half))) / 4.0)};
}

Sphere SphereAroundAll(std::span<const Sphere> spheres)
{
    Bounds all;
    for (const Sphere& sphere : spheres) {
        all.Add(sphere.center - sphere.radius);
        all.Add(sphere.center + sphere.radius);
    }
    const glm::dvec3 center = all.Center();
    double radius = 0.0;
    for (const Sphere& sphere : spheres) {
        radius = std::max(radius, glm::distance(center, sphere.center) + sphere.radius);
    }
    return {center, std::exp2(std::ceil(4.0 * std::log2(radius)) / 4.0)}; // in steps of a fifth, as objects may move
}

View FitSteadyView(const Light& light, std::span<const Box> receivers, const Sphere& sphere, int mapSize, float border)
{
    const float spare = border + 1.0f / static_cast<float>(mapSize); // one more texel, for the rounding below
    const float halfWidth = static_cast<float>(sphere.radius) / (1.0f - 2.0f * spare);
    const double texel = 2.0 * static_cast<double>(halfWidth) / mapSize;

    // Texel snapping: the map moves only by whole texels.
    const glm::dmat3 lightFromWorld(OrthographicView({}, light.Direction, 1.0f, 0.0f, 1.0f).viewFromWorld);
    const glm::dvec3 center =
        glm::transpose(lightFromWorld) * (glm::round(lightFromWorld * sphere.center / texel) * texel);

    // The depth range takes in every object along the light's way, also those that the camera does not see.
    return FitDepthRange(OrthographicView(center, light.Direction, halfWidth, -halfWidth, halfWidth), receivers);
}

} // namespace

View SunView(const Light& light, std::span<const Sphere> toCover, std::span<const Box> receivers, int mapSize,
             float border)
{
    return FitSteadyView(light, receivers, toCover.empty() ? Sphere{{}, 1.0} : SphereAroundAll(toCover), mapSize,
                         border);
}

std::vector<Cascade> CascadeViews(const Light& light, std::span<const Sphere> toCover, std::span<const Box> receivers,
                                  const View& camera, int mapSize, float border, bool isAllAround)
{
    if (toCover.empty()) {
        return {};
    }
    const double farCorner = static_cast<double>(camera.zFar) * std::hypot(1.0, CornerSlope(camera));
    const Distances range = DistancesToCover(receivers, camera.Eye(), farCorner);
    const Sphere everything = SphereAroundAll(toCover);
    if (!camera.IsPerspective()) { // its pixels do not grow with distance, so nothing is gained by slices
        const Sphere seen = SphereAroundView(FitDepthRange(camera, receivers));
        const Sphere& covered = isAllAround || seen.radius >= everything.radius ? everything : seen;
        return {{FitSteadyView(light, receivers, covered, mapSize, border), std::numeric_limits<float>::max()}};
    }

    std::vector<Cascade> cascades;
    double from = 0.0;
    for (std::size_t i = 1; i <= kMaxCascades; ++i) {
        // Each cascade reaches the same number of times farther, as a pixel too grows in step with distance.
        const double share = static_cast<double>(i) / kMaxCascades;
        const double to = range.nearest * std::pow(range.farthest / range.nearest, share);
        const Sphere slice = isAllAround ? Sphere{camera.Eye(), to} : SphereAroundSlice(camera, from, to);
        if (slice.radius >= everything.radius || (isAllAround && i == kMaxCascades)) {
            cascades.push_back(
                {FitSteadyView(light, receivers, everything, mapSize, border), static_cast<float>(range.farthest)});
            break;
        }
        cascades.push_back({FitSteadyView(light, receivers, slice, mapSize, border), static_cast<float>(to)});
        from = to * static_cast<double>(1.0f - kCascadeBlend);
    }
    return cascades;
}

} // namespace gnomon
