// What has to be drawn again. Most of a shadow map is the same from one frame to the next.
#pragma once

#include "shadow/ViewPlanner.h"

namespace gnomon {

// A part of one view that is out of date.
struct StaleRegion {
    const AtlasTile* tile;
    glm::ivec4 texels; // left, bottom, right and top, from the tile's corner
};

// Remembers what the maps show.
class ShadowCache {
public:
    // Notes the places where something has come, gone or changed, and remembers the new state.
    void TakeChanges(std::span<const Object> objects, std::span<const CustomCaster> custom);

    // What that has found. The receivers are the objects' boxes, and then those of the custom casters.
    const SceneBounds& Scene() const { return m_scene; }
    const std::vector<Box>& Changes() const { return m_changes; }
    bool HasOtherMeshes() const { return m_hasOtherMeshes; }

    // Where the tiles differ from that scene. It then counts them as up to date. A change to any of `settings` changes
    // every texel.
    std::vector<StaleRegion> FindStale(std::span<const AtlasTile> tiles, std::span<const Light> lights,
                                       const ViewPlanner& planner, const std::vector<float>& settings);

    void Invalidate() { m_drawn.clear(); }

private:
    struct Drawn {
        View view;
        float range;
        std::optional<Box> skippedGround;

        bool operator==(const Drawn&) const = default;
    };

    std::vector<Object> m_objects;
    SceneBounds m_scene;
    std::vector<Box> m_changes;
    std::vector<Box> m_casterChanges;
    bool m_hasOtherMeshes = false;
    std::map<std::array<int, 4>, Drawn> m_drawn; // by layer, corner and size
    std::vector<float> m_settings;
};

} // namespace gnomon
