// Gives a ShadowSystem's maps to a technique, beside that technique's lights.
#include "gl/TextureBuffer.h"
#include "lighting/BoundLights.h"
#include "shadow/MomentMaps.h"
#include "shadow/lamps/LampAtlas.h"
#include "shadow/traced/Penumbrae.h"

namespace gnomon {

void ShadowSystem::BindForReading(Technique& technique) const
{
    std::vector<BoundShadow> shadows;
    const bool hasLamps = HasLamps(m_sources);
    const LightShadow* last = nullptr;
    for (auto source = m_sources.begin(); const LightShadow& light : m_lights) {
        if (const Light& of = *source++; hasLamps && of.Type != LightType::Directional) {
            continue;
        }
        last = &light;
        shadows.push_back({source[-1],
                           {static_cast<int>(light.projection), light.firstLayer},
                           {light.firstTileLayer, light.tileLayers},
                           light.cascadeReach});
        for (const auto& [layer, view] : light.Layers()) {
            const ShaderLightView packed = ToShaderView(light, view);
            const std::string name = "gViews[" + std::to_string(layer) + "].";
            technique.SetOptionalUniform(name + "mapFromWorld", packed.mapFromWorld);
            technique.SetOptionalUniform(name + "depths", packed.depths);
            technique.SetOptionalUniform(name + "softness", packed.softness);
        }
    }
    const bool hasOneTiledView = shadows.size() == 1 && last->views.size() == 1 && last->tileLayers == 3;
    static const std::array kLookups = {Technique::Files{DataPath("Shaders/lamps/atlas.glsl")},
                                        Technique::Files{DataPath("Shaders/lamps/traced.glsl")}};
    technique.SetStage("lookup", hasLamps ? std::optional(kLookups.at(m_traced ? 1 : 0)) : std::nullopt);
    BoundLights::Of(technique).SetShadows(std::move(shadows), m_camera.Eye(), m_traced != nullptr);
    BoundLights::Of(technique).Follow(*this, false);
    if (hasOneTiledView) { // for gl/SoftwareShortcut.h
        const glm::mat4 parent = ToShaderView(*last, last->views[0]).mapFromWorld;
        const std::vector<glm::vec4> tiles = ToShaderTiles();
        technique.SetOptionalUniform(
            "gFirstTiles", std::vector{parent[0], parent[1], parent[2], parent[3], tiles[1], tiles[2], tiles[3]});
    }
    technique.SetOptionalUniform("gShadowViews", kViewsUnit);
    m_views->Bind(kViewsUnit);
    technique.SetDefine("VIEW_COUNT", std::max(m_ownLayers, 1));
    technique.SetDefine("MAP_SIZE", m_maps ? m_maps->Size() : m_settings.mapSize);
    technique.SetOptionalUniform("gCascadeBlend", kCascadeBlend);
    technique.SetOptionalUniform("gCascadeCenter", CascadeCenter());
    technique.SetOptionalUniform("gShadowMaps", kCompareUnit);
    technique.SetOptionalUniform("gDepths", kDepthsUnit);
    technique.SetOptionalUniform("gMoments", kMomentsUnit);
    m_filter->Configure(technique);

    if (m_traced) {
        m_traced->Bind(technique, m_camera, m_settings.pictureHeight);
    }
    if (m_penumbrae) {
        m_penumbrae->Bind(technique);
    } else if (m_traced) {
        technique.SetOptionalUniform("gPenumbraLights", glm::vec4(-1.0f));
    }
    if (m_atlas) {
        m_atlas->Bind(technique);
    }
    const ShadowMapFBO& maps = m_maps ? *m_maps : m_noMaps;
    maps.BindForReading(kCompareUnit);
    maps.BindDepthsForReading(kDepthsUnit);
    BindTexture(kMomentsUnit, GL_TEXTURE_2D_ARRAY, m_moments ? m_moments->TextureId() : 0);
    glActiveTexture(GL_TEXTURE0);
}

} // namespace gnomon
