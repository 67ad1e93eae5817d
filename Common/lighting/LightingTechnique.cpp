#include <gnomon/lighting/LightingTechnique.h>

#include "gl/Names.h"
#include "lighting/BoundLights.h"
#include <gnomon/core/Transform.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace gnomon {
namespace {

const UniformName kWvp("gWVP");
const UniformName kLightWvp("gLightWVP");
const UniformName kWorld("gWorld");
const UniformName kNormalMatrix("gNormalMatrix");

} // namespace

LightingTechnique::LightingTechnique(const LightingShaders& shaders)
    : Technique("LightingTechnique"), m_lights(BoundLights::Of(*this))
{
    AddShader(GL_VERTEX_SHADER, DataPath("Shaders/lighting.vert"));
    if (shaders.fragment != LightingShaders().fragment) { // it need not include them itself
        AddShader(GL_FRAGMENT_SHADER, DataPath("Shaders/surface.glsl"));
        AddShader(GL_FRAGMENT_SHADER, DataPath("Shaders/light_visibility.glsl"));
    }
    AddShader(GL_FRAGMENT_SHADER, shaders.fragment);
    SetStage("visibility", shaders.visibility);
    for (const auto& [stage, file] :
         {std::pair("surface", shaders.surface), {"reflection", shaders.reflection}, {"incoming", shaders.incoming}}) {
        SetStage(stage, file.empty() ? std::nullopt : std::optional(Files{file}));
    }
    if (shaders.visibility ==
        LightingShaders().visibility) { // even unused, it must not share unit 0 with a sampler of another type
        SetOptionalUniform("gShadowMap", ShadowSystem::kCompareUnit);
    }
    for (const char* name : {"TEXTURED", "CUT_OUT", "GLOSSY"}) {
        SetDefine(name, 0); // so that Enable needs no other program than a plain material does
    }
    SetLights({});
    SetWorldMatrix(glm::mat4(1.0f));
    Finalize();
}

void LightingTechnique::SetLights(std::span<const Light> lights)
{
    if (m_lights.SetLights(lights)) {
        ChooseShadowedLight();
    }
}

void LightingTechnique::SetEyeWorldPos(const glm::vec3& eye)
{
    if (eye != m_lights.eye) {
        m_lights.MoveEye(eye);
        SetWorldMatrix(m_worldFromModel); // the shader's one is relative to the eye
    }
}

void LightingTechnique::SetWorldMatrix(const glm::mat4& worldFromModel)
{
    m_worldFromModel = worldFromModel;
    SetMatrix(kWorld, glm::translate(glm::mat4(1.0f), -m_lights.eye) * worldFromModel);
    SetMatrix(kNormalMatrix, NormalMatrix(worldFromModel));
}

void LightingTechnique::SetWVP(const glm::mat4& wvp)
{
    SetMatrix(kWvp, wvp);
}

void LightingTechnique::SetLightWVP(const glm::mat4& lightWvp)
{
    SetMatrix(kLightWvp, lightWvp);
}

void LightingTechnique::SetShadowMapTextureUnit(int unit)
{
    SetOptionalUniform("gShadowMap", unit >= GL_TEXTURE0 ? unit - GL_TEXTURE0 : unit);
    m_hasShadowMap = true;
    ChooseShadowedLight();
}

void LightingTechnique::Render(std::span<const Object> objects, const View& camera)
{
    SetEyeWorldPos(camera.Eye());
    DrawObjects(*this, objects, camera, [&](const Object& object) {
        if (m_lightView) {
            SetLightWVP(m_lightView->ClipFrom(object.WorldMatrix()));
        }
    });
}

void LightingTechnique::SetDirectionalLights(std::span<const DirectionalLight> lights)
{
    ReplaceLights(LightType::Directional, {lights.begin(), lights.end()});
}

void LightingTechnique::SetPointLights(std::span<const PointLight> lights)
{
    ReplaceLights(LightType::Point, {lights.begin(), lights.end()});
}

void LightingTechnique::SetSpotLights(std::span<const SpotLight> lights)
{
    ReplaceLights(LightType::Spot, {lights.begin(), lights.end()});
}

void LightingTechnique::ReplaceLights(LightType type, std::vector<Light> lights)
{
    std::ranges::copy_if(m_lights.Lights(), std::back_inserter(lights),
                         [&](const Light& light) { return light.Type != type; });
    std::ranges::stable_sort(lights, std::less(), &Light::Type); // the same order whichever kind was set last
    SetLights(lights);
    m_lights.MatchShadowsByKind();
}

// The one map belongs to the first spot light that casts a shadow, or else to the first such sun.
void LightingTechnique::ChooseShadowedLight()
{
    const std::vector<Light>& lights = m_lights.Lights();
    const auto firstOf = [&](LightType type) {
        return std::ranges::find_if(lights,
                                    [&](const Light& light) { return light.Type == type && light.CastsShadow; });
    };
    const bool isSun = firstOf(LightType::Spot) == lights.end() && firstOf(LightType::Directional) != lights.end();
    const auto light = m_hasShadowMap ? firstOf(isSun ? LightType::Directional : LightType::Spot) : lights.end();
    SetDefine("SHADOWED_LIGHT", light != lights.end() ? static_cast<int>(light - lights.begin()) : -1);

    const std::array<Files, 2> maps = {LightingShaders().visibility, Files{DataPath("Shaders/one_sun_map.glsl")}};
    if (GetStage("visibility") == maps.at(isSun ? 0 : 1)) {
        SetStage("visibility", maps.at(isSun ? 1 : 0));
    }
}

void BindLights(Technique& technique, std::span<const Light> lights, const View& camera)
{
    if (auto* lighting = dynamic_cast<LightingTechnique*>(&technique)) {
        lighting->SetLights(lights);
        lighting->SetEyeWorldPos(camera.Eye());
    } else {
        BoundLights::Of(technique).SetLights(lights);
        BoundLights::Of(technique).MoveEye(camera.Eye());
    }
}

void BindLights(Technique& technique, const ShadowSystem& shadows)
{
    shadows.BindForReading(technique);
    technique.SetStage("visibility", shadows.VisibilityShaders());
    BindLights(technique, shadows.SourceLights(), shadows.CameraView());
}

} // namespace gnomon
