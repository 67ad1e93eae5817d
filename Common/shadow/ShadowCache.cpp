#include "shadow/ShadowCache.h"

#include <algorithm>
#include <utility>

namespace gnomon {

namespace {

// The texels that the boxes can touch in a view's map.
TexelRectangle CoveredTexels(const View& view, std::span<const Box> boxes, int mapSize)
{
    if (constexpr std::size_t kMostBoxes = 500;
        boxes.size() > kMostBoxes) { // to find out would cost more than it saves
        return {0, 0, mapSize, mapSize};
    }
    Bounds covered; // from -1 to 1 across the map
    for (const Box& box : boxes) {
        if (!view.MaySee(box)) {
            continue;
        }
        const glm::mat4 clipFromLocal = view.ClipFrom(box.worldFromLocal);
        for (const glm::vec3& corner : box.bounds.Corners()) {
            const glm::vec4 clip = clipFromLocal * glm::vec4(corner, 1.0f);
            if (clip.w <= 0.0f) {
                return {0, 0, mapSize, mapSize}; // a box that reaches behind the light has no outline on the map
            }
            covered.Add(glm::clamp(glm::vec3(clip) / clip.w, -1.0f, 1.0f));
        }
    }
    if (covered.IsEmpty()) {
        return {};
    }
    const glm::vec4 texels =
        (0.5f * glm::vec4(glm::vec2(covered.min), glm::vec2(covered.max)) + 0.5f) * static_cast<float>(mapSize);
    const glm::ivec4 padded = glm::clamp(glm::ivec4(texels) + glm::ivec4(-1, -1, 2, 2), 0, mapSize); // by a texel
    return {padded[0], padded[1], padded[2], padded[3]};
}

} // namespace

void ShadowCache::TakeChanges(std::span<const Object> objects, std::span<const Box> boxes,
                              std::span<const CustomCaster> custom)
{
    const auto note = [&](const Box& box, bool casts) {
        m_allChanges.push_back(box);
        if (casts) {
            m_casterChanges.push_back(box);
        }
    };
    for (std::size_t i = 0; i < std::max(m_objects.size(), objects.size()); ++i) {
        if (i < m_objects.size() && i < objects.size() && m_objects[i] == objects[i] &&
            !objects[i].MayChangeByItself()) {
            continue;
        }
        if (i < m_objects.size()) {
            note(m_boxes[i], m_objects[i].castsShadow);
        }
        if (i < objects.size()) {
            note(boxes[i], objects[i].castsShadow);
        }
    }
    m_objects = Snapshots(objects);
    m_boxes.assign(boxes.begin(), boxes.end());

    const auto isUnchanged = [](const CustomCaster& caster, const Box& drawn) {
        return !caster.changesByItself && caster.box == drawn;
    };
    if (!std::ranges::equal(custom, m_customBoxes, isUnchanged)) {
        std::ranges::for_each(m_customBoxes, [&](const Box& box) { note(box, true); });
        m_customBoxes.resize(custom.size());
        std::ranges::transform(custom, m_customBoxes.begin(), &CustomCaster::box);
        std::ranges::for_each(m_customBoxes, [&](const Box& box) { note(box, true); });
    }
}

std::vector<StaleRegion> ShadowCache::Update(std::span<const LightShadow> lights, const DrawingSettings& settings)
{
    const auto before = std::exchange(m_layers, {});
    const bool hasSameSettings = std::exchange(m_settings, settings) == settings;
    const std::vector<Box> changed = std::exchange(m_casterChanges, {});
    m_allChanges.clear();
    const int size = settings.shadows.mapSize;

    std::vector<StaleRegion> stale;
    for (const LightShadow& light : lights) {
        for (const auto& [layer, view] : light.Layers()) {
            m_layers[layer] = {view, light.skippedGround};
            const bool isKept = hasSameSettings && before.contains(layer) && before.at(layer) == m_layers.at(layer);
            const TexelRectangle texels =
                isKept ? CoveredTexels(view, changed, size) : TexelRectangle{0, 0, size, size};
            if (!texels.IsEmpty()) {
                stale.push_back({layer, &light, view, texels});
            }
        }
    }
    return stale;
}

} // namespace gnomon
