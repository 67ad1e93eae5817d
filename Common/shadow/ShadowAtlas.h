#pragma once

#include "gl/TextureBuffer.h"
#include "shadow/MomentMaps.h"
#include "shadow/ShadowCache.h"

namespace gnomon {

// The textures that hold all views. Each page of the atlas is a layer of one texture array.
class ShadowAtlas {
public:
    struct Scene {
        std::span<const Object> objects;
        std::span<const CustomCaster> custom;
        std::span<const Box> boxes; // of the objects
        std::span<const Light> lights;
        const ViewPlanner& planner;
    };

    // Returns whether the textures are new, and so empty.
    bool Allocate(const ShadowFilter& filter, int pageSize, int pages);

    // Leaves another framebuffer bound.
    void Draw(std::span<const StaleRegion> regions, const Scene& scene, const ShadowFilter& filter, float slopeBias);

    void SetViewTable(std::vector<glm::vec4> table);
    void Bind(Technique& technique) const;

    int ReloadIfSaved() { return m_technique.ReloadIfSaved() + (m_moments ? m_moments->ReloadIfSaved() : 0); }
    ShadowMapTechnique& DepthTechnique() { return m_technique; }
    const ShadowMapFBO* Maps() const { return m_maps.get(); }
    const std::vector<glm::vec4>& ViewTable() const { return m_table; }

private:
    void DrawCasters(const StaleRegion& region, const Scene& scene, std::span<const Bounds> worldBounds);

    ShadowMapTechnique m_technique;
    std::unique_ptr<ShadowMapFBO> m_maps;
    ShadowMapFBO m_noMaps{1}; // bound while there are none: a shadow sampler must have a depth texture
    std::unique_ptr<MomentMaps> m_moments;
    std::vector<glm::vec4> m_table;
    TextureBuffer m_tableBuffer{"Light views"};
};

} // namespace gnomon
