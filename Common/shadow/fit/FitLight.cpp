#include "shadow/fit/Fit.h"

#include "core/Lamps.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <numbers>

namespace gnomon {
namespace {

// The widest penumbra is that of a caster on the near plane, thrown on the far one. This is its share of the map.
float WidestPenumbra(const Light& light, const View& view)
{
    const float range = view.IsPerspective() ? 1.0f / view.zNear - 1.0f / view.zFar : view.zFar - view.zNear;
    return TracedSource(light, {}).w * range * 0.5f * view.clipFromView[0][0];
}

bool MeetsCone(const Light& light, const View& face)
{
    constexpr float kToCorner = 55.0f; // degrees from a face's axis
    const glm::vec3 direction = glm::mat3(face.viewFromWorld) * glm::normalize(light.Direction);
    return light.Type != LightType::Spot || -direction.z > std::cos(glm::radians(light.Cutoff + kToCorner));
}

Face FaceAround(const Light& light, int number, std::span<const Sphere> spheres)
{
    if (light.Type == LightType::Directional) {
        const View whole = WholeSunView(light);
        return {whole, SunWindow(whole, spheres)};
    }
    const View zoomed = ProjectionOf(light) == Projection::Cube ? CubeFaceView(light, number, spheres, {}, 0.0f)
                                                                : SpotView(light, spheres, {}, 0.0f);
    const double halfWidth = 1.0 / double{zoomed.clipFromView[0][0]};
    Face face{zoomed, Window{halfWidth * glm::dvec3(glm::vec2(zoomed.clipFromView[2]), 0.0f), halfWidth}};
    face.whole.clipFromView = glm::frustum(-1.0f, 1.0f, -1.0f, 1.0f, 1.0f, 2.0f);
    return face;
}

std::vector<Sphere> SpheresToZoomOn(std::span<const Box> scene, Cover cover)
{
    return cover == Cover::Shadows ? BoundCasters(scene).spheres : std::vector<Sphere>();
}

} // namespace

Projection ProjectionOf(const Light& light)
{
    // Past this, one map would spend most of its texels on the rim of the cone.
    constexpr float kWidestSingleCutoff = 45.0f;
    if (!light.CastsShadow) {
        return Projection::None;
    }
    if (light.Type == LightType::Directional) {
        return Projection::Orthographic;
    }
    return light.Type == LightType::Spot && light.Cutoff <= kWidestSingleCutoff ? Projection::Perspective
                                                                                : Projection::Cube;
}

View ViewThrough(const View& whole, const Window& window, float border)
{
    // Texel snapping: a window moves only by whole texels, so the edges of shadows do not crawl.
    const double texel = window.Texel(border);
    const glm::dvec3 center = glm::round(window.center / texel) * texel;
    const auto half = static_cast<float>(0.5 * texel * window.size);

    View view = whole;
    if (whole.IsPerspective()) {
        view.clipFromView[0][0] = view.clipFromView[1][1] = 1.0f / half;
        view.clipFromView[2] = glm::vec4(glm::dvec2(center) / double{half}, view.clipFromView[2][2], -1.0f);
    } else {
        view.viewFromWorld[3] = glm::dvec4(-center, 1.0);
        view.clipFromView = glm::ortho(-half, half, -half, half, -half, half);
        view.zNear = -half;
        view.zFar = half;
    }
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    return view;
}

std::vector<Box> InRange(const Light& light, std::span<const Box> boxes)
{
    std::vector<Box> near;
    std::ranges::copy_if(boxes, std::back_inserter(near),
                         [&](const Box& box) { return IsInRange(light, box.WorldBounds()); });
    return near;
}

LightFit FitLight(const Light& light, const SceneBounds& scene, const glm::vec3& eye, float penumbraRoom)
{
    LightFit fit;
    if (!light.CastsShadow) {
        return fit;
    }

    // 1. Leave out what the light does not reach.
    if (HasRange(light)) {
        fit.inRange = {InRange(light, scene.casters), InRange(light, scene.receivers)};
    }
    const SceneBounds& reached = fit.Reached(scene);

    // 2. Bound the casters: there is no shadow anywhere else.
    const CasterBounds casters = BoundCasters(reached, light, eye);
    fit.skippedGround = casters.skippedGround;
    fit.dependsOnEye = casters.dependsOnEye;

    // 3. Fit each face's window around them. Widen one that would cut off a penumbra.
    for (int number = 0; number < (ProjectionOf(light) == Projection::Cube ? 6 : 1); ++number) {
        Face face = FaceAround(light, number, casters.spheres);
        Window window = face.shadows.value_or(Window());
        const auto view = [&] {
            return ViewThrough(face.whole, {window.center, window.halfWidth, 1024}, penumbraRoom);
        };
        const auto isInView = [seen = view()](const Box& box) { return seen.MaySee(box); };
        if (!MeetsCone(light, face.whole) || std::ranges::none_of(reached.casters, isInView)) {
            face.shadows.reset();
        } else if (penumbraRoom > 0.0f) {
            const bool isSun = light.Type == LightType::Directional;
            const Window all =
                FaceAround(light, number, BoundingSpheres(isSun ? scene.receivers : std::span<const Box>()))
                    .shadows.value_or(window);
            while (window.halfWidth < all.halfWidth &&
                   WidestPenumbra(light, FitDepthRange(view(), light, fit, scene)) > penumbraRoom) {
                window.halfWidth *= std::numbers::sqrt2;
            }
            face.shadows = window.halfWidth < all.halfWidth ? window : all;
        }
        fit.faces.push_back(face);
    }
    return fit;
}

View FitDepthRange(const View& view, const Light& light, const LightFit& fit, const SceneBounds& scene)
{
    View fitted = FitDepthRange(view, fit.Reached(scene).receivers);
    if (HasRange(light) && fitted.zFar > 1.1f * light.Range) { // a wide ground goes on long past the range
        fitted.zFar = 1.1f * light.Range;
        fitted.zNear = std::min(fitted.zNear, 0.25f * fitted.zFar);
        fitted.clipFromView[2][2] = -(fitted.zFar + fitted.zNear) / (fitted.zFar - fitted.zNear);
        fitted.clipFromView[3][2] = -2.0f * fitted.zFar * fitted.zNear / (fitted.zFar - fitted.zNear);
        fitted.clipFromWorld = fitted.ClipFrom(glm::mat4(1.0f));
    }
    return fitted;
}

View FitSpotView(const Light& light, std::span<const Box> scene, float border, Cover cover)
{
    return SpotView(light, SpheresToZoomOn(scene, cover), scene, border);
}

std::array<View, 6> FitCubeViews(const Light& light, std::span<const Box> scene, float border, Cover cover)
{
    const std::vector<Sphere> zoomOn = SpheresToZoomOn(scene, cover);
    std::array<View, 6> views;
    for (int face = 0; View & view : views) {
        view = CubeFaceView(light, face++, zoomOn, scene, border);
    }
    return views;
}

} // namespace gnomon
