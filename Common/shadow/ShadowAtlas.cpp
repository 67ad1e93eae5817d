#include "shadow/ShadowAtlas.h"

#include "core/Clipping.h"
#include "core/Lamps.h"
#include <gnomon/gl/Driver.h>

namespace gnomon {

bool ShadowAtlas::Allocate(const ShadowFilter& filter, int pageSize, int pages)
{
    if (m_maps ? m_maps->Size() == pageSize && m_maps->Layers() == pages : pages == 0) {
        return false;
    }
    glUseProgram(0); // it may sample the maps that go now
    m_maps.reset();  // first, so that the old and the new never need room together
    m_moments.reset();
    if (pages > 0) {
        m_moments = filter.MomentFormat() == GL_NONE ? nullptr : std::make_unique<MomentMaps>(filter, pageSize, pages);
        m_maps = std::make_unique<ShadowMapFBO>(pageSize, pages);
    }
    return true;
}

void ShadowAtlas::Draw(std::span<const StaleRegion> regions, const Scene& scene, const ShadowFilter& filter,
                       float slopeBias)
{
    const NamedPass pass("ShadowMapPass");
    std::vector<Bounds> worldBounds;
    if (!regions.empty() && std::ranges::any_of(scene.lights, HasRange)) {
        std::ranges::transform(scene.boxes, std::back_inserter(worldBounds), &Box::WorldBounds);
    }
    for (const StaleRegion& region : regions) {
        const AtlasTile& tile = *region.tile;
        const glm::ivec4 texels = region.texels + glm::ivec4(tile.corner, tile.corner);
        m_maps->BindForWriting(tile.layer);
        glViewport(tile.corner.x, tile.corner.y, tile.size, tile.size);
        glEnable(GL_SCISSOR_TEST);
        glScissor(texels[0], texels[1], texels[2] - texels[0], texels[3] - texels[1]);
        glClear(GL_DEPTH_BUFFER_BIT);
        {
            const DepthBias bias(slopeBias);
            DrawCasters(region, scene, worldBounds);
        }
        if (m_moments) {
            glViewport(0, 0, m_maps->Size(), m_maps->Size());
            m_moments->Prefilter(filter, *m_maps, tile.view, tile.layer, texels);
        }
        glDisable(GL_SCISSOR_TEST);
    }
}

void ShadowAtlas::DrawCasters(const StaleRegion& region, const Scene& scene, std::span<const Bounds> worldBounds)
{
    const AtlasTile& tile = *region.tile;
    const Light& light = scene.lights[tile.light];
    const std::optional<Box>& skippedGround = scene.planner.SkippedGround(tile.light);
    const glm::vec4 padded = region.texels + glm::ivec4(-2, -2, 2, 2); // with room for rounding
    const glm::vec4 rectangle = 2.0f * padded / static_cast<float>(tile.size) - 1.0f;

    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const Box& box = scene.boxes[i];
        if (!scene.objects[i].castsShadow || (HasRange(light) && !IsInRange(light, worldBounds[i]))) {
            continue;
        }
        const glm::mat4 wvp = tile.view.ClipFrom(box.worldFromLocal);
        if (MayBeInClipSpace(wvp, box.bounds, rectangle) && box != skippedGround) {
            m_technique.SetWVP(wvp);
            scene.objects[i].Draw(m_technique, {.pass = DrawPass::Depth});
        }
    }
    for (const CustomCaster& caster : scene.custom) {
        if (MayBeInClipSpace(tile.view.ClipFrom(caster.box.worldFromLocal), caster.box.bounds, rectangle)) {
            caster.draw(tile.view);
        }
    }
}

void ShadowAtlas::SetViewTable(std::vector<glm::vec4> table)
{
    if (table != m_table) {
        m_table = std::move(table);
        m_tableBuffer.Upload(m_table);
    }
}

void ShadowAtlas::Bind(Technique& technique) const
{
    const ShadowMapFBO& maps = m_maps ? *m_maps : m_noMaps;
    technique.SetDefine("MAP_SIZE", maps.Size());
    technique.SetOptionalUniform("gShadowMaps", ShadowSystem::kCompareUnit);
    technique.SetOptionalUniform("gDepths", ShadowSystem::kDepthsUnit);
    technique.SetOptionalUniform("gMoments", ShadowSystem::kMomentsUnit);
    technique.SetOptionalUniform("gViewTable", ShadowSystem::kViewsUnit);
    const bool isCarried = m_table.size() <= 15 && IsSoftwareRenderer(); // see gl/SoftwareShortcut.h
    technique.SetDefine("VIEW_ROWS", isCarried ? static_cast<int>(m_table.size() / 3) : 0);
    if (isCarried) {
        technique.SetOptionalUniform("gViewRows", m_table);
    }
    maps.BindForReading(ShadowSystem::kCompareUnit);
    maps.BindDepthsForReading(ShadowSystem::kDepthsUnit);
    BindTexture(ShadowSystem::kMomentsUnit, GL_TEXTURE_2D_ARRAY, m_moments ? m_moments->TextureId() : 0);
    m_tableBuffer.Bind(ShadowSystem::kViewsUnit);
}

} // namespace gnomon
