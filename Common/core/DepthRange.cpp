// Finds the depths between which a view sees anything. A depth buffer has only so many values; the tighter this range,
// the finer the steps between them.
#include <gnomon/core/View.h>

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <vector>

namespace gnomon {
namespace {

using Polygon = std::vector<glm::dvec3>;  // view space
using Planes = std::array<glm::dvec4, 4>; // view space; the inside is positive

struct Range {
    double nearest = std::numeric_limits<double>::max();
    double farthest = std::numeric_limits<double>::lowest();

    void Add(double depth)
    {
        nearest = std::min(nearest, depth);
        farthest = std::max(farthest, depth);
    }
    bool IsEmpty() const { return nearest > farthest; }
};

// A point is inside a view when -w <= x <= w and -w <= y <= w in clip space. Each inequality is a plane.
Planes SidePlanes(const glm::dmat4& clipFromView)
{
    const glm::dvec4 x = glm::row(clipFromView, 0);
    const glm::dvec4 y = glm::row(clipFromView, 1);
    const glm::dvec4 w = glm::row(clipFromView, 3);
    return {w + x, w - x, w + y, w - y};
}

double HeightAbove(const glm::dvec4& plane, const glm::dvec3& point)
{
    return glm::dot(plane, glm::dvec4(point, 1.0));
}

// One step of Sutherland and Hodgman's polygon clipping.
Polygon KeepInside(const Polygon& polygon, const glm::dvec4& plane)
{
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3& from = polygon[i];
        const glm::dvec3& to = polygon[(i + 1) % polygon.size()];
        const double fromHeight = HeightAbove(plane, from);
        const double toHeight = HeightAbove(plane, to);
        if (fromHeight >= 0.0) {
            kept.push_back(from);
        }
        if ((fromHeight >= 0.0) != (toHeight >= 0.0)) {
            kept.push_back(glm::mix(from, to, fromHeight / (fromHeight - toHeight)));
        }
    }
    return kept;
}

// The depths of a box's surface, where it lies between the planes.
Range RangeOfFaces(const std::array<glm::dvec3, 8>& corners, const Planes& planes)
{
    Range range;
    const auto isInside = [&](const glm::dvec3& point) {
        return std::ranges::all_of(planes, [&](const glm::dvec4& plane) { return HeightAbove(plane, point) >= 0.0; });
    };
    if (std::ranges::all_of(corners, isInside)) {
        for (const glm::dvec3& corner : corners) {
            range.Add(-corner.z);
        }
        return range;
    }

    constexpr std::array<std::array<std::size_t, 4>, 6> kFaces = {
        {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}};
    for (const auto& face : kFaces) {
        Polygon polygon = {corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]]};
        for (const glm::dvec4& plane : planes) {
            polygon = KeepInside(polygon, plane);
        }
        for (const glm::dvec3& point : polygon) {
            range.Add(-point.z);
        }
    }
    return range;
}

Range RangeOfCorners(const View& view, const Box& box)
{
    const glm::dvec4 depthOfLocal = -glm::row(view.viewFromWorld, 2) * glm::dmat4(box.worldFromLocal);
    const double middle = glm::dot(depthOfLocal, glm::dvec4(box.bounds.Center(), 1.0));
    const double reach = 0.5 * glm::dot(glm::abs(glm::dvec3(depthOfLocal)), glm::dvec3(box.bounds.Size()));
    return {middle - reach, middle + reach};
}

Range RangeOfBox(const View& view, const Planes& planes, const Box& box)
{
    const glm::dmat4 viewFromLocal = view.viewFromWorld * glm::dmat4(box.worldFromLocal);
    std::array<glm::dvec3, 8> corners{};
    std::ranges::transform(box.bounds.Corners(), corners.begin(),
                           [&](const glm::vec3& corner) { return viewFromLocal * glm::dvec4(corner, 1.0); });

    Range range = RangeOfFaces(corners, planes);
    if (range.IsEmpty() || !view.IsPerspective()) {
        return range;
    }

    // A perspective view needs a near plane beyond zero. From inside a box, or next to it, we cannot tell how close
    // the object's surface comes, so we stop at a small share of the box's thickness.
    const glm::vec3 eye = glm::inverse(viewFromLocal)[3];
    const bool eyeIsInside = glm::clamp(eye, box.bounds.min, box.bounds.max) == eye;
    const double thickness = std::min({glm::distance(corners[0], corners[1]), glm::distance(corners[0], corners[2]),
                                       glm::distance(corners[0], corners[4])});
    range.nearest = std::max(eyeIsInside ? 0.0 : range.nearest, static_cast<double>(box.fineness) * thickness / 256.0);
    range.farthest = std::max(range.farthest, range.nearest);
    return range;
}

} // namespace

View FitDepthRange(const View& view, std::span<const Box> boxes, double minNearOverFar)
{
    const Planes planes = SidePlanes(view.clipFromView);
    Range seen;
    for (const Box& box : boxes) {
        if (const Range outer = RangeOfCorners(view, box);
            outer.nearest > seen.nearest && outer.farthest < seen.farthest) {
            continue; // most boxes of a large scene
        }
        const Range range = view.MaySee(box) ? RangeOfBox(view, planes, box) : Range{};
        if (!range.IsEmpty()) {
            seen.Add(range.nearest);
            seen.Add(range.farthest);
        }
    }
    if (seen.IsEmpty() || (view.IsPerspective() && seen.farthest <= 0.0)) {
        return view;
    }

    // Leave some room, since a floor seen from straight above has a range of no thickness at all. And round outwards,
    // so that an object which moves a little does not change the view, and with it every texel of a shadow map.
    View fitted = view;
    if (view.IsPerspective()) {
        const double zFar = std::exp2(std::ceil(4.0 * std::log2(1.02 * seen.farthest)) / 4.0);
        const double zNear =
            std::exp2(std::floor(4.0 * std::log2(std::max(0.98 * seen.nearest, minNearOverFar * zFar))) / 4.0);
        fitted.clipFromView[2][2] = static_cast<float>(-(zFar + zNear) / (zFar - zNear));
        fitted.clipFromView[3][2] = static_cast<float>(-2.0 * zFar * zNear / (zFar - zNear));
        fitted.zNear = static_cast<float>(zNear);
        fitted.zFar = static_cast<float>(zFar);
    } else {
        const double halfWidth = 1.0 / static_cast<double>(view.clipFromView[0][0]);
        const double step = std::exp2(std::ceil(std::log2(seen.farthest - seen.nearest + halfWidth))) / 16.0;
        fitted.zNear = static_cast<float>(step * std::floor(seen.nearest / step - 0.1));
        fitted.zFar = static_cast<float>(step * std::ceil(seen.farthest / step + 0.1));
        fitted.clipFromView[2][2] = -2.0f / (fitted.zFar - fitted.zNear);
        fitted.clipFromView[3][2] = -(fitted.zFar + fitted.zNear) / (fitted.zFar - fitted.zNear);
    }
    fitted.clipFromWorld = fitted.ClipFrom(glm::mat4(1.0f));
    return fitted;
}

} // namespace gnomon
