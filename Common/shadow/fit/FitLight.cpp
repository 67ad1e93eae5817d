#include "shadow/fit/Fit.h"

#include <algorithm>

namespace gnomon {
namespace {

using Projection = LightShadow::Projection;

Projection ProjectionFor(const Light& light, bool hasCascades)
{
    // Past this, one map would spend most of its texels on the rim of the cone.
    constexpr float kWidestSingleCutoff = 45.0f;
    if (!light.CastsShadow) {
        return Projection::None;
    }
    if (light.Type == LightType::Directional) {
        return hasCascades ? Projection::Cascades : Projection::Single;
    }
    return light.Type == LightType::Spot && light.Cutoff <= kWidestSingleCutoff ? Projection::Single : Projection::Cube;
}

// The widest penumbra is that of a caster on the near plane, thrown on the far one.
bool BorderHoldsPenumbrae(const LightShadow& shadow, const View& view)
{
    const float range = view.IsPerspective() ? 1.0f / view.zNear - 1.0f / view.zFar : view.zFar - view.zNear;
    return shadow.lightSize * range * 0.5f * view.clipFromView[0][0] <= shadow.border;
}

std::vector<Sphere> SpheresToZoomOn(std::span<const Box> scene, Cover cover)
{
    return cover == Cover::Shadows ? BoundCasters(scene).spheres : std::vector<Sphere>();
}

} // namespace

int LayersFor(const Light& light, bool hasCascades)
{
    constexpr std::array kLayers = {0, 1, 6, static_cast<int>(kMaxCascades)};
    return kLayers.at(static_cast<std::size_t>(ProjectionFor(light, hasCascades)));
}

std::vector<std::pair<int, View>> LightShadow::Layers() const
{
    std::vector<std::pair<int, View>> layers;
    layers.reserve(views.size() + tiles.size());
    for (int layer = firstLayer; const View& view : views) {
        layers.emplace_back(layer++, view);
    }
    for (const Tile& tile : tiles) {
        layers.emplace_back(tile.layer, tile.view);
    }
    return layers;
}

LightShadow FitLight(const Light& light, const SceneBounds& scene, const View& camera, const FitSettings& settings)
{
    // 1. Choose the projection.
    LightShadow shadow;
    shadow.projection = ProjectionFor(light, settings.hasCascades);
    shadow.border = settings.border;
    shadow.lightSize =
        light.Type == LightType::Directional ? std::tan(glm::radians(light.AngularRadius)) : light.Radius;

    // 2. Bound the casters: there is no shadow anywhere else.
    const CasterBounds casters = BoundCasters(scene, light, camera.Eye());
    shadow.skippedGround = casters.skippedGround;

    // 3. Fit the views around them, with depth ranges that hold the receivers. Where such a tight view would cut off a
    // penumbra, take a view of everything.
    const auto isTooTight = [&](const View& view) {
        return settings.hasPenumbrae && !BorderHoldsPenumbrae(shadow, view);
    };
    if (shadow.projection == Projection::Cascades) {
        const auto fit = [&](std::span<const Sphere> toCover) {
            return CascadeViews(light, toCover, scene.receivers, camera, settings.mapSize, settings.border,
                                settings.isAllAround);
        };
        std::vector<Cascade> cascades =
            fit(casters.spheres.empty() ? BoundingSpheres(scene.receivers) : casters.spheres);
        if (!cascades.empty() && isTooTight(cascades.back().view)) {
            cascades = fit(BoundingSpheres(scene.receivers));
        }
        for (int i = 0; const Cascade& cascade : cascades) {
            shadow.views.push_back(cascade.view);
            shadow.cascadeReach[i++] = cascade.reach;
        }
        return shadow;
    }
    for (int face = 0; face < LayersFor(light, settings.hasCascades); ++face) {
        const auto fit = [&](std::span<const Sphere> zoomOn) {
            if (light.Type == LightType::Directional) {
                return SunView(light, zoomOn.empty() ? BoundingSpheres(scene.receivers) : zoomOn, scene.receivers,
                               settings.mapSize, settings.border);
            }
            return shadow.projection == Projection::Single
                       ? SpotView(light, zoomOn, scene.receivers, settings.border)
                       : CubeFaceView(light, face, zoomOn, scene.receivers, settings.border);
        };
        const View tight = fit(casters.spheres);
        shadow.views.push_back(isTooTight(tight) ? fit({}) : tight);
    }
    return shadow;
}

View FitSpotView(const Light& light, std::span<const Box> scene, float border, Cover cover)
{
    return SpotView(light, SpheresToZoomOn(scene, cover), scene, border);
}

View FitSunView(const Light& light, std::span<const Box> scene, int mapSize, float border, Cover cover)
{
    return SunView(light, cover == Cover::Shadows ? BoundCasters(scene).spheres : BoundingSpheres(scene), scene,
                   mapSize, border);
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

std::vector<Cascade> FitCascades(const Light& light, std::span<const Box> scene, const View& camera, int mapSize,
                                 float border, Cover cover)
{
    return CascadeViews(light, cover == Cover::Shadows ? BoundCasters(scene).spheres : BoundingSpheres(scene), scene,
                        camera, mapSize, border);
}

} // namespace gnomon
