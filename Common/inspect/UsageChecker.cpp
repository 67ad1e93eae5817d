#include "inspect/UsageChecker.h"

#include "core/LightFaults.h"
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>

namespace gnomon {
namespace {

bool IsNeverSet(const SeenDraw& draw, const char* matrix)
{
    return draw.Matrix(matrix) == glm::mat4(0.0f);
}

std::string SlipOfOneMap(const SeenDraw& draw)
{
    const int unit = draw.state.Given<int>("gShadowMap").value_or(ShadowSystem::kCompareUnit);
    if (OneShadowedLight(draw.technique) < 0) {
        const bool isLit = std::ranges::any_of(draw.lights->Lights(), &Light::CastsShadow);
        return unit == ShadowSystem::kCompareUnit || !isLit
                   ? ""
                   : "one shadow map serves a spot light; or a directional light, with an orthographic view given to "
                     "SetLightView or SetLightWVP. For a point light, use a ShadowSystem";
    }
    if (unit == Mesh::kColorUnit) {
        return "materials use texture unit 0; give SetShadowMapTextureUnit and BindForReading another, such as 1";
    }
    const auto active = static_cast<GLenum>(DriverLimit(GL_ACTIVE_TEXTURE));
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    const int bound = DriverLimit(GL_TEXTURE_BINDING_2D_ARRAY);
    glActiveTexture(active);
    if (bound == 0) {
        return "no shadow map is on its texture unit; call ShadowMapFBO::BindForReading(" + std::to_string(unit) + ")";
    }
    return IsNeverSet(draw, "gLightWVP")
               ? "it has no light matrix; call SetLightWVP for each object, as in the depth pass"
               : "";
}

std::string SlipOfLighting(const SeenDraw& draw)
{
    if (!draw.hasColorTarget) {
        return "it draws into a shadow map; call App::BindScreen after the depth pass or ShadowSystem::Update";
    }
    if (draw.lights->HasMissedAnUpdate() &&
        draw.technique.GetStage("visibility") == draw.lights->System()->VisibilityShaders()) {
        return "it has the shadows of an earlier frame; call BindLights after each ShadowSystem::Update";
    }
    if (!draw.lights->WereLightsEverGiven() && draw.technique.GetStage("ambient").empty() &&
        draw.state.recipe.files.at(GL_FRAGMENT_SHADER).size() == 1) {
        return "it has no lights; call BindLights or SetLights before you draw";
    }
    for (std::size_t i = 0; i < draw.lights->Lights().size(); ++i) {
        if (const std::string fault = FaultOf(draw.lights->Lights()[i]); !fault.empty()) {
            return "light " + std::to_string(i) + ": " + fault;
        }
    }
    // Its shaders take the eye to be at the origin of gWorld's space.
    const std::optional<glm::mat4> world = draw.Matrix("gWorld");
    const std::optional<glm::dvec3> eye = world ? EyeOf(draw.FromWorld("gWVP")) : std::nullopt;
    const Bounds around = Box{draw.object.GetBox().bounds, world.value_or(glm::mat4(1.0f))}.WorldBounds();
    if (IsNeverSet(draw, "gWorld") ||
        (eye && glm::length(glm::vec3(*eye)) > 0.05f * (glm::length(around.Center()) + glm::length(around.Size())))) {
        return "its matrices disagree; call SetEyeWorldPos with the camera's position, and SetWorldMatrix with each "
               "object's part of SetWVP";
    }
    return UsesOneMap(draw.technique) ? SlipOfOneMap(draw) : "";
}

std::string SlipOf(const SeenDraw& draw, const FrameSoFar& frame)
{
    if (draw.framebuffer == 0 && frame.screen.framebuffer != 0) {
        return "it draws into framebuffer 0, which is not what is shown; call App::BindScreen in its place";
    }
    if (IsNeverSet(draw, "gWVP")) {
        return "gWVP is all zero; call SetWVP before Object::Draw, or use DrawObjects";
    }
    if (draw.options.pass == DrawPass::Depth && draw.framebuffer == frame.screen.framebuffer &&
        dynamic_cast<const ShadowMapTechnique*>(&draw.technique) != nullptr && glIsEnabled(GL_DEPTH_CLAMP) == GL_TRUE &&
        glIsEnabled(GL_POLYGON_OFFSET_FILL) == GL_TRUE) {
        return "it draws into the screen; call ShadowMapFBO::BindForWriting first";
    }
    return dynamic_cast<const LightingTechnique*>(&draw.technique) != nullptr && draw.options.pass != DrawPass::Depth
               ? SlipOfLighting(draw)
               : "";
}

} // namespace

void UsageChecker::OnDraw(const SeenDraw& draw, const FrameSoFar& frame)
{
    if (!m_checked.emplace(&draw.technique, draw.framebuffer).second) {
        return;
    }
    if (const std::string slip = m_first.empty() ? SlipOf(draw, frame) : ""; !slip.empty()) {
        m_first = draw.state.cache.name + ": " + slip;
    }
    if (draw.lights != nullptr && draw.isOfCamera) {
        const bool isPlain = UsesOneMap(draw.technique) && draw.state.recipe.files.at(GL_FRAGMENT_SHADER).size() == 1;
        m_hasLitDraws = m_hasLitDraws || std::ranges::any_of(draw.lights->Lights(), &Light::CastsShadow);
        m_hasShadowedDraws = m_hasShadowedDraws || !isPlain || OneShadowedLight(draw.technique) >= 0;
    }
}

void UsageChecker::OnRender()
{
    const auto program = static_cast<GLuint>(DriverLimit(GL_CURRENT_PROGRAM));
    const bool readsMaterial = program != 0 && glGetUniformBlockIndex(program, "MaterialBlock") != GL_INVALID_INDEX;
    if (m_first.empty() && program == 0) {
        m_first = "Mesh::Render: no technique is enabled; call Enable first, or Mesh::Draw(technique)";
    } else if (m_first.empty() && readsMaterial && DriverLimit(GL_DRAW_BUFFER0) != GL_NONE) {
        m_first = "Mesh::Render: it gives the shader no material, so the mesh is black or has the last one's colour; "
                  "call Mesh::Draw(technique)";
    }
}

void UsageChecker::Report(const FrameSoFar& frame) const
{
    if (!m_first.empty()) {
        ShowProblem("slip", m_first);
    } else if (m_hasLitDraws && !m_hasShadowedDraws && !frame.system.expired()) {
        ShowProblem("slip", "LightingTechnique: it does not read the ShadowSystem's maps; call BindLights(technique, "
                            "shadows) in place of SetLights");
    } else if (m_hasLitDraws && !m_hasShadowedDraws && !frame.maps.empty()) {
        ShowProblem("slip",
                    "LightingTechnique: it does not read the shadow map; call SetShadowMapTextureUnit, with the "
                    "unit that you give to BindForReading");
    }
}

} // namespace gnomon
