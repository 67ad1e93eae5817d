#include "shadow/fit/Fit.h"

#include <gnomon/core/Transform.h>

#include <algorithm>

namespace gnomon {
namespace {

Sphere SphereAround(const Box& box)
{
    const glm::dmat4 worldFromLocal(box.worldFromLocal);
    const glm::dvec3 center = worldFromLocal * glm::dvec4(box.bounds.Center(), 1.0);
    const glm::dvec3 half = 0.5 * (glm::dvec3(box.bounds.max) - glm::dvec3(box.bounds.min));
    const glm::dvec3 x = half.x * worldFromLocal[0];
    const glm::dvec3 y = half.y * worldFromLocal[1];
    const glm::dvec3 z = half.z * worldFromLocal[2];
    const auto squared = [](const glm::dvec3& toCorner) { return glm::dot(toCorner, toCorner); };
    const double radius =
        std::sqrt(std::max({squared(x + y + z), squared(x + y - z), squared(x - y + z), squared(x - y - z)}));

    // Objects turn about the vertical through their origin. If that is not even near one, it is hardly meant to.
    const glm::dvec3 onAxis(worldFromLocal[3].x, center.y, worldFromLocal[3].z);
    const double offAxis = glm::distance(center, onAxis);
    return offAxis < radius ? Sphere{onAxis, radius + offAxis} : Sphere{center, radius};
}

bool IsFlat(const Box& box)
{
    const glm::vec3 size = box.bounds.Size();
    return std::min({size.x, size.y, size.z}) == 0.0f;
}

// A flat thing cannot shadow itself. So every shadow that it casts or receives is in line with some other object, and
// maps that cover all the others hold those shadows too. That works for one flat thing, and the largest gains most.
const Box* FindGround(std::span<const Box> casters)
{
    const Box* ground = nullptr;
    for (const Box& box : casters) {
        if (IsFlat(box) && (ground == nullptr || SphereAround(box).radius > SphereAround(*ground).radius)) {
            ground = &box;
        }
    }
    return ground;
}

std::vector<Sphere> SpheresExcept(std::span<const Box> boxes, const Box* ground)
{
    std::vector<Sphere> spheres;
    for (const Box& box : boxes) {
        if (&box != ground) {
            spheres.push_back(SphereAround(box));
        }
    }
    return spheres;
}

// Finer texels than these spheres give would show the rounding of the ground's depths as acne.
double SmallestRadiusOver(const Box& ground)
{
    return SphereAround(ground).radius / 512.0;
}

CasterBounds WithRoomForRounding(std::vector<Sphere> spheres, const Box& ground)
{
    const double smallest = SmallestRadiusOver(ground);
    for (Sphere& sphere : spheres) {
        sphere.radius = std::max(sphere.radius, smallest);
    }
    return {spheres.empty() ? std::vector{SphereAround(ground)} : std::move(spheres), std::nullopt};
}

// In world space, with the light on its positive side.
glm::dvec4 PlaneFacingLight(const Box& ground, const Light& light)
{
    const glm::dvec3 thinAxis(glm::equal(ground.bounds.Size(), glm::vec3(0.0f)));
    const glm::dvec3 normal = glm::dmat3(NormalMatrix(ground.worldFromLocal)) * thinAxis;
    const glm::dvec3 point = glm::dmat4(ground.worldFromLocal) * glm::dvec4(ground.bounds.Center(), 1.0);
    const glm::dvec4 plane(normal, -glm::dot(normal, point));
    const glm::dvec4 source =
        light.Type == LightType::Directional ? glm::dvec4(-light.Direction, 0.0) : glm::dvec4(light.Position, 1.0);
    return glm::dot(plane, source) < 0.0 ? -plane : plane;
}

bool ReachesBehind(const Box& box, const glm::dvec4& plane)
{
    const glm::dvec4 localPlane = plane * glm::dmat4(box.worldFromLocal);
    return std::ranges::any_of(box.bounds.Corners(), [&](const glm::vec3& corner) {
        return glm::dot(localPlane, glm::dvec4(corner, 1.0)) < 0.0;
    });
}

} // namespace

std::vector<Sphere> BoundingSpheres(std::span<const Box> boxes)
{
    return SpheresExcept(boxes, nullptr);
}

CasterBounds BoundCasters(std::span<const Box> casters)
{
    const Box* ground = FindGround(casters);
    return ground != nullptr ? WithRoomForRounding(SpheresExcept(casters, ground), *ground)
                             : CasterBounds{BoundingSpheres(casters), std::nullopt};
}

CasterBounds BoundCasters(const SceneBounds& scene, const Light& light, const glm::vec3& eye)
{
    const Box* ground = FindGround(scene.casters);
    if (ground == nullptr) {
        return {BoundingSpheres(scene.casters), std::nullopt};
    }

    // What lies behind the ground is in its shadow, even if it casts none itself.
    std::vector<Sphere> spheres = SpheresExcept(scene.casters, ground);
    const glm::dvec4 plane = PlaneFacingLight(*ground, light);
    const Sphere extent = SphereAround(*ground);
    bool hidesItsShadow = glm::dot(plane, glm::dvec4(eye, 1.0)) > 0.0;
    for (const Box& receiver : scene.receivers) {
        if (receiver != *ground && ReachesBehind(receiver, plane)) {
            spheres.push_back(SphereAround(receiver));
            hidesItsShadow =
                hidesItsShadow &&
                glm::distance(spheres.back().center, extent.center) + spheres.back().radius < extent.radius / 64.0;
        }
    }

    const auto isDwarfed = [smallest = SmallestRadiusOver(*ground)](const Sphere& sphere) {
        return sphere.radius < smallest;
    };
    const bool isVast = !spheres.empty() && std::ranges::all_of(spheres, isDwarfed);
    CasterBounds bounds = isVast && hidesItsShadow ? CasterBounds{std::move(spheres), *ground}
                                                   : WithRoomForRounding(std::move(spheres), *ground);
    bounds.dependsOnEye = isVast;
    return bounds;
}

} // namespace gnomon
