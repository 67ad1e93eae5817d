#include "shadow/ShadowCache.h"

#include "core/Lamps.h"

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

// The texels of a tile that the boxes can touch: left, bottom, right and top.
glm::ivec4 CoveredTexels(const AtlasTile& tile, std::span<const Box> boxes)
{
    const glm::ivec4 all(0, 0, tile.size, tile.size);
    if (boxes.size() > 500) { // to find out would cost more than it saves
        return all;
    }
    Bounds covered; // from -1 to 1 across the map
    for (const Box& box : boxes) {
        if (!tile.view.MaySee(box)) {
            continue;
        }
        const glm::mat4 clipFromLocal = tile.view.ClipFrom(box.worldFromLocal);
        for (const glm::vec3& corner : box.bounds.Corners()) {
            const glm::vec4 clip = clipFromLocal * glm::vec4(corner, 1.0f);
            if (clip.w <= 0.0f) {
                return all; // a box that reaches behind the light has no outline on the map
            }
            covered.Add(glm::clamp(glm::vec3(clip) / clip.w, -1.0f, 1.0f));
        }
    }
    if (covered.IsEmpty()) {
        return glm::ivec4(0);
    }
    const glm::vec4 texels =
        (0.5f * glm::vec4(glm::vec2(covered.min), glm::vec2(covered.max)) + 0.5f) * static_cast<float>(tile.size);
    return glm::clamp(glm::ivec4(texels) + glm::ivec4(-1, -1, 2, 2), 0, tile.size); // with a texel to spare
}

} // namespace

void ShadowCache::TakeChanges(std::span<const Object> objects, std::span<const CustomCaster> custom)
{
    SceneBounds scene{.casters = {}, .receivers = BoxesOf(objects)};
    std::ranges::transform(custom, std::back_inserter(scene.receivers), &CustomCaster::box);
    const auto casts = [](std::span<const Object> list, std::size_t i) {
        return i >= list.size() || list[i].castsShadow;
    };
    const auto isUnchanged = [&](std::size_t i) {
        if (i >= std::min(scene.receivers.size(), m_scene.receivers.size()) ||
            scene.receivers[i] != m_scene.receivers[i]) {
            return false;
        }
        return i < objects.size()
                   ? i < m_objects.size() && m_objects[i] == objects[i] && !objects[i].MayChangeByItself()
                   : i >= m_objects.size() && !custom[i - objects.size()].changesByItself;
    };
    const auto note = [&](std::span<const Object> list, std::span<const Box> boxes, std::size_t i) {
        if (i < boxes.size()) {
            m_changes.push_back(boxes[i]);
        }
        if (i < boxes.size() && casts(list, i)) {
            m_casterChanges.push_back(boxes[i]);
        }
    };

    m_changes.clear();
    scene.casters.reserve(scene.receivers.size());
    for (std::size_t i = 0; i < std::max(scene.receivers.size(), m_scene.receivers.size()); ++i) {
        if (!isUnchanged(i)) {
            note(m_objects, m_scene.receivers, i);
            note(objects, scene.receivers, i);
        }
        if (i < scene.receivers.size() && casts(objects, i)) {
            scene.casters.push_back(scene.receivers[i]);
        }
    }
    m_hasOtherMeshes = !std::ranges::equal(objects, m_objects, std::equal_to(), &Object::mesh, &Object::mesh);
    if (!m_changes.empty()) {
        m_objects = Snapshots(objects);
    }
    m_scene = std::move(scene);
}

std::vector<StaleRegion> ShadowCache::FindStale(std::span<const AtlasTile> tiles, std::span<const Light> lights,
                                                const ViewPlanner& planner, const std::vector<float>& settings)
{
    if (std::exchange(m_settings, settings) != settings) {
        Invalidate();
    }
    const auto before = std::exchange(m_drawn, {});
    const std::vector<Box> changed = std::exchange(m_casterChanges, {});

    std::vector<StaleRegion> stale;
    std::vector<Box> inRange;
    for (const Light* light = nullptr; const AtlasTile& tile : tiles) {
        if (std::exchange(light, &lights[tile.light]) != &lights[tile.light] && HasRange(*light)) {
            inRange = InRange(*light, changed);
        }
        const std::array square = {tile.layer, tile.corner.x, tile.corner.y, tile.size};
        const Drawn& now = m_drawn[square] = {tile.view, light->Range, planner.SkippedGround(tile.light)};
        const auto old = before.find(square);
        const glm::ivec4 texels = old != before.end() && old->second == now
                                      ? CoveredTexels(tile, HasRange(*light) ? inRange : changed)
                                      : glm::ivec4(0, 0, tile.size, tile.size);
        if (texels[2] > texels[0]) {
            stale.push_back({&tile, texels});
        }
    }
    std::ranges::stable_sort(stale, {}, [](const StaleRegion& region) { return region.tile->layer; });
    return stale;
}

} // namespace gnomon
