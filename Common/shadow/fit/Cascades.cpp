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
Distances DistancesToCover(std::span<const Box> receivers, const View& camera)
{
    const glm::vec3 eye = camera.Eye();
    const double farLimit = static_cast<double>(camera.zFar) * std::hypot(1.0, CornerSlope(camera));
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

Window WindowAround(const View& whole, const Sphere& sphere)
{
    return {glm::dmat3(whole.viewFromWorld) * sphere.center, sphere.radius};
}

View FitThrough(const View& whole, Window window, std::span<const Box> receivers, int mapSize, float border)
{
    // The depth range takes in every object along the light's way, also those that the camera does not see.
    window.size = mapSize;
    return FitDepthRange(ViewThrough(whole, window, border), receivers);
}

Window WindowToCover(const View& whole, std::span<const Box> scene, Cover cover)
{
    return SunWindow(whole, cover == Cover::Shadows ? BoundCasters(scene).spheres : BoundingSpheres(scene));
}

} // namespace

View WholeSunView(const Light& light)
{
    return OrthographicView({}, light.Direction, 1.0f, 0.0f, 1.0f);
}

Window SunWindow(const View& whole, std::span<const Sphere> toCover)
{
    return toCover.empty() ? Window() : WindowAround(whole, SphereAroundAll(toCover));
}

std::vector<std::pair<Window, float>> CascadeWindows(const View& whole, const Window& everything,
                                                     std::span<const Box> receivers, const View& camera)
{
    const Distances range = DistancesToCover(receivers, camera);
    std::vector<std::pair<Window, float>> cascades;
    const auto add = [&](const Sphere& slice, double reach) {
        if (slice.radius < everything.halfWidth) {
            cascades.emplace_back(WindowAround(whole, slice), reach);
        }
    };
    if (!camera.IsPerspective()) { // its pixels do not grow with distance, so nothing is gained by slices
        add(SphereAroundView(FitDepthRange(camera, receivers)), std::numeric_limits<float>::max());
        return cascades;
    }
    double from = 0.0;
    for (std::size_t i = 1; i <= kMaxCascades && cascades.size() + 1 == i; ++i) {
        // Each cascade reaches the same number of times farther, as a pixel too grows in step with distance.
        const double share = static_cast<double>(i) / kMaxCascades;
        const double to = range.nearest * std::pow(range.farthest / range.nearest, share);
        add(SphereAroundSlice(camera, from, to), to);
        from = to * static_cast<double>(1.0f - kCascadeBlend);
    }
    return cascades;
}

View FitSunView(const Light& light, std::span<const Box> scene, int mapSize, float border, Cover cover)
{
    const View whole = WholeSunView(light);
    return FitThrough(whole, WindowToCover(whole, scene, cover), scene, mapSize, border);
}

std::vector<Cascade> FitCascades(const Light& light, std::span<const Box> scene, const View& camera, int mapSize,
                                 float border, Cover cover)
{
    if (scene.empty()) {
        return {};
    }
    const View whole = WholeSunView(light);
    const Window everything = WindowToCover(whole, scene, cover);
    std::vector<Cascade> cascades;
    for (const auto& [window, reach] : CascadeWindows(whole, everything, scene, camera)) {
        cascades.push_back({FitThrough(whole, window, scene, mapSize, border), reach});
    }
    if (cascades.size() < (camera.IsPerspective() ? kMaxCascades : 1)) {
        const double reach = camera.IsPerspective() ? DistancesToCover(scene, camera).farthest
                                                    : double{std::numeric_limits<float>::max()};
        cascades.push_back({FitThrough(whole, everything, scene, mapSize, border), static_cast<float>(reach)});
    }
    return cascades;
}

} // namespace gnomon
