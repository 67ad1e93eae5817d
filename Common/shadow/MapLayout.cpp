#include "shadow/MapLayout.h"

#include "shadow/fit/Fit.h"

#include <algorithm>

namespace gnomon {

MapLayout::MapLayout(const ShadowFilter& filter, std::span<const Light> sources, const ShadowSettings& settings)
{
    // A tile of a smaller map would be mostly border and fade. A penumbra needs a wide view, and hides the texels.
    constexpr int kSmallestFocused = 512;
    const auto isLamp = [hasLamps = HasLamps(sources)](const Light& light) { // those have their maps in the atlas
        return hasLamps && light.Type != LightType::Directional;
    };
    isFocused = settings.isFocused && settings.mapSize >= kSmallestFocused && !filter.TracesRays() &&
                std::ranges::none_of(sources, [&](const Light& light) {
                    return light.CastsShadow && !isLamp(light) && DrawsPenumbrae(filter, light, settings.mapSize);
                });
    size = isFocused ? settings.mapSize / 2 : settings.mapSize;

    // Each tile costs uniforms, of which a shader has only so many.
    const int mostTiles = std::ssize(sources) - std::ranges::count_if(sources, isLamp) <= 4 ? 8 : 4;
    for (const Light& light : sources) {
        const int views = filter.TracesRays() || isLamp(light) ? 0 : LayersFor(light, settings.hasCascades);
        lights.push_back({layers, views, isFocused ? std::min(3 * views, mostTiles) : 0});
        layers += views + lights.back().tiles;
    }
}

void MapLayout::AssignLayers(std::span<LightShadow> shadows) const
{
    for (std::size_t i = 0; i < shadows.size(); ++i) {
        const auto [firstLayer, views, tiles] = lights[i];
        shadows[i].firstLayer = firstLayer;
        shadows[i].firstTileLayer = firstLayer + views;
        shadows[i].tileLayers = tiles;
        if (tiles == 0) {
            shadows[i].tiles.clear();
        }
    }
}

MapLayout CheaperLayout(const ShadowFilter& filter, std::span<const Light> sources, ShadowSettings settings)
{
    const auto hasSeveralViews = [&](const Light& light) { return LayersFor(light, settings.hasCascades) > 1; };
    settings.isFocused = settings.isFocused && (HasLamps(sources) || std::ranges::any_of(sources, hasSeveralViews));
    return {filter, sources, settings};
}

bool DrawsPenumbrae(const ShadowFilter& filter, const Light& light, int mapSize)
{
    return filter.Border(light, mapSize) > filter.ShadowFilter::Border(light, mapSize);
}

} // namespace gnomon
