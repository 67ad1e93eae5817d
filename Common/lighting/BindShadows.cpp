// Gives a ShadowSystem's maps to a technique, beside that technique's lights.
#include "lighting/BoundLights.h"
#include "shadow/ShadowParts.h"

namespace gnomon {

void ShadowSystem::BindForReading(Technique& technique) const
{
    static const std::array kLookups = {Technique::Files{DataPath("Shaders/lamps/mapped.glsl")},
                                        Technique::Files{DataPath("Shaders/lamps/traced.glsl")}};
    technique.SetStage("lookup",
                       HasLamps(m_lights) ? std::optional(kLookups.at(m_parts->traced ? 1 : 0)) : std::nullopt);
    technique.SetDefine("FINER_VIEWS", std::ranges::any_of(m_report.tiles, [](const AtlasTile& tile) {
                            return tile.kind != AtlasTile::Kind::Coarse || tile.opacity < 1.0f;
                        }));
    technique.SetOptionalUniform("gNormalBias", m_settings.normalBias);
    m_filter->Configure(technique);
    BoundLights::Of(technique).SetShadows(*this);
    if (m_parts->traced) {
        m_parts->traced->Bind(technique, m_camera, m_settings.pictureHeight);
    }
    m_parts->atlas.Bind(technique);
}

} // namespace gnomon
