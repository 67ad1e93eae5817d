#include "shadow/fit/Focus.h"

#include <algorithm>

namespace gnomon {
namespace {

// The widest that a texel should look, in pixels. Zooms come in powers of two, so most end up finer than this.
constexpr double kPixelsForATexel = 0.7;

// The shortest distance on the plane that a step of one pixel makes, in any direction on the screen. This is the
// smaller singular value of the matrix of the two steps.
double ShortestStep(const glm::dvec2& right, const glm::dvec2& up)
{
    const double squares = glm::dot(right, right) + glm::dot(up, up);
    const double area = right.x * up.y - right.y * up.x;
    return std::sqrt(std::max(0.5 * (squares - std::sqrt(std::max(squares * squares - 4.0 * area * area, 0.0))), 0.0));
}

// As ChooseView in Shaders/shadow_test.glsl.
std::size_t ViewThatServes(const LightShadow& shadow, const glm::dvec3& toLight, double fromEye)
{
    if (shadow.projection == LightShadow::Projection::Cube) {
        const glm::dvec3 size = glm::abs(toLight);
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : 2 - static_cast<int>(size.y >= size.z);
        return 2 * static_cast<std::size_t>(axis) + (toLight[axis] < 0.0 ? 0 : 1);
    }
    std::size_t view = 0;
    while (view + 1 < shadow.views.size() &&
           fromEye > static_cast<double>(shadow.cascadeReach[static_cast<int>(view)])) {
        ++view;
    }
    return view;
}

// In a crease, the other side may face the light.
bool MayBeLit(const SeenPoint& point, const Light& light, const glm::dvec3& toLight)
{
    const bool isInCone =
        light.Type != LightType::Spot || glm::dot(-toLight, glm::normalize(glm::dvec3(light.Direction))) >
                                             std::cos(glm::radians(static_cast<double>(light.Cutoff)));
    return isInCone && (point.isInCrease || glm::dot(glm::cross(point.stepRight, point.stepUp), toLight) > 0.0);
}

} // namespace

ReceiverSamples FindReceiverSamples(std::span<const SeenPoint> seen, const Light& light, const LightShadow& shadow,
                                    const View& camera, int mapSize, double finestTexel)
{
    const bool isSun = light.Type == LightType::Directional;
    const glm::dvec3 axis = glm::normalize(glm::dvec3(light.Direction));
    const glm::dvec3 eye = camera.Eye();
    std::vector<glm::dmat4> clipFromWorld(shadow.views.size());
    std::ranges::transform(shadow.views, clipFromWorld.begin(),
                           [](const View& view) { return glm::dmat4(view.clipFromView) * view.viewFromWorld; });
    ReceiverSamples samples;
    if (shadow.views.empty()) {
        return samples;
    }
    const glm::dmat3 sunFromWorld(shadow.views.front().viewFromWorld);
    samples.origin = isSun ? sunFromWorld * eye : glm::dvec3(0.0);

    for (const SeenPoint& point : seen) {
        // 1. Pass over what can have no cast shadow.
        const glm::dvec3 toLight = isSun ? -axis : glm::normalize(glm::dvec3(light.Position) - point.position);
        const std::size_t view = ViewThatServes(shadow, toLight, glm::distance(point.position, eye));
        const glm::dvec4 clip = clipFromWorld[view] * glm::dvec4(point.position, 1.0);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w || !MayBeLit(point, light, toLight)) {
            continue;
        }

        // 2. Measure its pixel on the light's plane. At grazing light that shrinks to nothing, hence the limits.
        const auto onPlane = [&](const glm::dvec3& position) {
            const glm::dvec4 projected = clipFromWorld[view] * glm::dvec4(position, 1.0);
            return isSun ? glm::dvec2(sunFromWorld * position - samples.origin) : glm::dvec2(projected) / projected.w;
        };
        const double scale = shadow.views[view].clipFromView[0][0];
        const double planeFromWorld = isSun ? 1.0 : scale / clip.w;
        const glm::dvec2 place = onPlane(point.position);
        const double facing = point.pixelWidth * planeFromWorld;
        const double pixel = std::clamp(ShortestStep(onPlane(point.position + point.stepRight) - place,
                                                     onPlane(point.position + point.stepUp) - place),
                                        0.35 * facing, 1.5 * facing);

        // 3. Bias is counted in texels, and in a crease it lets light through a thin wall. So ask for finer ones there.
        const double parentTexel = 2.0 / mapSize / (isSun ? scale : 1.0);
        const double wanted =
            std::max({kPixelsForATexel * pixel * (point.isInCrease ? 0.3 : 1.0), finestTexel * planeFromWorld,
                      isSun ? 0.0 : std::max(parentTexel / 1024.0, 1e-6 * scale)});
        if (std::isfinite(wanted) && wanted > 0.0) {
            samples.points.push_back(
                {isSun ? 0 : view, place, static_cast<float>(wanted), static_cast<float>(parentTexel)});
        }
    }
    return samples;
}

} // namespace gnomon
