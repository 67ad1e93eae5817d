#include "inspect/probe/PixelProbe.h"

#include "core/Clipping.h"
#include "core/Lamps.h"
#include "inspect/probe/Explain.h"
#include "inspect/probe/ReadTarget.h"
#include <gnomon/core/Text.h>
#include <gnomon/gl/Driver.h>

#include <glm/gtc/type_ptr.hpp>

namespace gnomon {
namespace {

constexpr const char* kUnseenDraw = "something that the probe cannot follow, such as raw OpenGL, has drawn this pixel";

glm::ivec4 Rectangle(GLenum name)
{
    glm::ivec4 rectangle(0);
    glGetIntegerv(name, glm::value_ptr(rectangle));
    return rectangle;
}

bool IsInside(glm::ivec2 pixel, const glm::ivec4& rectangle)
{
    const glm::ivec2 offset = pixel - glm::ivec2(rectangle);
    return offset.x >= 0 && offset.y >= 0 && offset.x < rectangle.z && offset.y < rectangle.w;
}

// Whether a draw with the present state can change the pixel's colour at all.
bool CanColor(glm::ivec2 pixel)
{
    return IsInside(pixel, Rectangle(GL_VIEWPORT)) && glm::ivec3(Rectangle(GL_COLOR_WRITEMASK)) != glm::ivec3(0) &&
           glIsEnabled(GL_RASTERIZER_DISCARD) == GL_FALSE &&
           (glIsEnabled(GL_SCISSOR_TEST) == GL_FALSE || IsInside(pixel, Rectangle(GL_SCISSOR_BOX)));
}

bool HasShadowTest(const Technique& technique)
{
    return technique.eyeListener && technique.HasStage("visibility") && technique.HasStage("lights");
}

// An object's box says where it is drawn only if the vertex shader is ours, and nothing deforms it.
bool SurelyMisses(const SeenDraw& draw, glm::ivec2 pixel)
{
    const ShaderRecipe& recipe = draw.state.recipe;
    if (recipe.files.size() != 2 ||
        recipe.files.at(GL_VERTEX_SHADER) != ShaderFiles{DataPath("Shaders/lighting.vert")} ||
        recipe.stages.contains("deform") || recipe.stages.contains("pose") || !draw.object.deform.empty()) {
        return false;
    }
    const glm::vec2 size(draw.viewport.z, draw.viewport.w);
    const glm::vec2 low = 2.0f * glm::vec2(pixel - glm::ivec2(draw.viewport) - 1) / size - 1.0f;
    return !MayBeInClipSpace(draw.Matrix("gWVP").value_or(glm::mat4(1.0f)), draw.object.GetBox().bounds,
                             {low, low + 6.0f / size});
}

// Those that reach the position, and have a shadow if any light has one; or else the one that comes nearest.
std::vector<std::size_t> LightsToProbe(const Technique& technique, std::span<const Light> lights,
                                       const glm::vec3& position)
{
    if (UsesOneMap(technique) && OneShadowedLight(technique) >= 0) {
        return {static_cast<std::size_t>(OneShadowedLight(technique))};
    }
    const auto shareOfRange = [&](const Light& light) {
        return HasRange(light) ? glm::distance(light.Position, position) / light.Range : 0.0f;
    };
    const bool hasShadows = std::ranges::any_of(lights, &Light::CastsShadow);
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (lights[i].CastsShadow == hasShadows && shareOfRange(lights[i]) < 1.0f) {
            chosen.push_back(i);
        }
    }
    const auto nearest = std::ranges::min_element(lights, std::less(), shareOfRange) - lights.begin();
    return chosen.empty() ? std::vector{static_cast<std::size_t>(nearest)} : chosen;
}

std::vector<HandMadeMap> MapsBeingRead(const FrameSoFar& frame)
{
    const std::map<GLint, bool> textures = TexturesBeingRead();
    std::vector<HandMadeMap> maps;
    for (const HandMadeMap& map : frame.maps) {
        if (textures.contains(map.texture)) {
            maps.emplace_back(map).isArray = textures.at(map.texture);
        }
    }
    return maps;
}

bool AreSameSurface(const ProbeAnswer& a, const ProbeAnswer& b)
{
    return a.position && b.position && !a.lights.empty() &&
           glm::distance(*a.position, *b.position) <= 1e-4 * glm::length(glm::dvec3(a.lights[0].fragment.position));
}

// Shadow volumes work in this way: the surface is drawn without the light, and then again wherever the stencil allows.
void TakeStencilShadow(ProbeAnswer keptOut, ProbeAnswer& shown)
{
    const auto addsLight = [](const LightAnswer& light) { return light.direct != glm::vec3(0.0f); };
    if (!AreSameSurface(keptOut, shown) || std::ranges::any_of(shown.lights, addsLight)) {
        return;
    }
    for (LightAnswer& light : keptOut.lights) {
        if (addsLight(light)) {
            light.verdict = "shadowed; the stencil test has kept out the draw that would light it";
            light.visibility = 0.0f;
            light.direct = glm::vec3(0.0f);
            light.evidence.lines.resize(1);
            light.evidence.SayVector("direct_light", light.direct);
        }
    }
    shown = std::move(keptOut);
}

} // namespace

glm::ivec2 PixelProbe::FromBottom(const FrameSoFar& frame) const
{
    return {m_question.pixel.x, frame.screen.size.y - 1 - m_question.pixel.y};
}

// That of the bound framebuffer; null unless it has colour, and is the screen or of the screen's size.
PixelProbe::Target* PixelProbe::FindTarget(const FrameSoFar& frame)
{
    const auto framebuffer = static_cast<GLuint>(DriverLimit(GL_DRAW_FRAMEBUFFER_BINDING));
    if (DriverLimit(GL_DRAW_BUFFER0) == GL_NONE ||
        glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
        (framebuffer != frame.screen.framebuffer && Rectangle(GL_VIEWPORT) != glm::ivec4(0, 0, frame.screen.size))) {
        return nullptr;
    }
    const auto [entry, isNew] = m_targets.try_emplace(framebuffer);
    if (Target& target = entry->second; isNew) {
        target.texture = ColorTexture();
        target.color = ReadColor(framebuffer, FromBottom(frame));
        target.answer.doubt = IsClearColor(target.color) ? "" : kUnseenDraw; // unless this very draw has drawn it
    }
    return &entry->second;
}

void PixelProbe::NoteUnseenChange(GLuint framebuffer, Target& target, const FrameSoFar& frame) const
{
    const glm::vec3 color = ReadColor(framebuffer, FromBottom(frame));
    if (std::exchange(target.color, color) != color) {
        target.answer.doubt = kUnseenDraw;
    }
}

void PixelProbe::OnDraw(const SeenDraw& draw, const FrameSoFar& frame)
{
    Target* target = FindTarget(frame);
    if (target == nullptr) {
        return;
    }
    target->hasShadowTests = target->hasShadowTests || HasShadowTest(draw.technique);
    if (CanColor(FromBottom(frame)) && !SurelyMisses(draw, FromBottom(frame))) {
        const RepeatableDraw repeatable{draw.technique, [&](Technique& with) { draw.object.Draw(with, draw.options); },
                                        draw.options.pass != DrawPass::Opaque && draw.object.mesh->HasBlendedParts()};
        Follow(repeatable, {.surface = draw.object.mesh->GetModel().name, .object = &draw.object}, *target, frame);
    }
}

void PixelProbe::OnScreenPass(const RepeatableDraw& draw, const FrameSoFar& frame)
{
    Target* target = FindTarget(frame);
    if (target == nullptr || !CanColor(FromBottom(frame))) {
        return;
    }
    const Target* source = OnlySourceOfPass(frame);
    const ProbeAnswer before = source != nullptr ? source->answer : ProbeAnswer();
    const std::string shader = ShaderNameOf(draw.technique);
    Follow(draw, {.surface = before.surface.empty() ? shader : before.surface}, *target, frame);
    if (HasShadowTest(draw.technique)) {
        target->hasShadowTests = true;
    } else if (source != nullptr && glIsEnabled(GL_BLEND) == GL_FALSE) { // such as tone mapping
        target->hasShadowTests = true;
        target->answer = before;
        target->answer.remark += ". That is in the picture which " + shader + " reads at this pixel's place";
    }
}

// The one picture with shadow tests that a pass over the whole screen reads; null if there is none, or more.
const PixelProbe::Target* PixelProbe::OnlySourceOfPass(const FrameSoFar& frame)
{
    const std::map<GLint, bool> textures = TexturesBeingRead();
    std::vector<const Target*> sources;
    for (auto& [framebuffer, target] : m_targets) {
        if (target.hasShadowTests && textures.contains(target.texture) && glIsFramebuffer(framebuffer) == GL_TRUE) {
            NoteUnseenChange(framebuffer, target, frame);
            sources.push_back(&target);
        }
    }
    return sources.size() == 1 && Rectangle(GL_VIEWPORT) == glm::ivec4(0, 0, frame.screen.size) ? sources[0] : nullptr;
}

void PixelProbe::Follow(const RepeatableDraw& draw, ProbeAnswer answer, Target& target, const FrameSoFar& frame)
{
    const auto framebuffer = static_cast<GLuint>(DriverLimit(GL_DRAW_FRAMEBUFFER_BINDING));
    GLint ownQuery = 0;
    glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &ownQuery);
    using Reach = DrawRepeater::Reach;
    const Reach reach = ownQuery == 0 ? m_repeater->FindReach(draw, FromBottom(frame)) : Reach::Missed;
    if (reach != Reach::Drawn) {
        NoteUnseenChange(framebuffer, target, frame);
        if (reach == Reach::KeptOutByStencil && AskShader(draw, answer, frame)) {
            TakeStencilShadow(std::move(answer), target.answer);
        }
        return;
    }

    target.color = ReadColor(framebuffer, FromBottom(frame));
    if (!AskShader(draw, answer, frame)) {
        return; // with multisampling, a draw can reach the pixel and miss its centre
    }
    const bool isBlended = glIsEnabled(GL_BLEND) == GL_TRUE;
    const bool isScreenPass = answer.object == nullptr;
    if (isBlended ? !AreSameSurface(answer, target.answer)
                  : isScreenPass && !answer.doubt.empty() && !target.answer.lights.empty()) {
        target.answer.doubt =
            ShaderNameOf(draw.technique) + " has drawn over this pixel, which the probe cannot follow";
    } else {
        target.answer = std::move(answer);
    }
}

// Fills in the answer's lights, or else its doubt. False if the draw has no fragment at the pixel's centre.
bool PixelProbe::AskShader(const RepeatableDraw& draw, ProbeAnswer& answer, const FrameSoFar& frame)
{
    const std::string shader = ShaderNameOf(draw.technique);
    if (!HasShadowTest(draw.technique) || BoundLights::Of(draw.technique).Lights().empty()) {
        answer.doubt = shader + " has drawn this pixel, and " +
                       (HasShadowTest(draw.technique) ? "has been given no lights" : "has no visibility stage to ask");
        return true;
    }
    const BoundLights& lights = BoundLights::Of(draw.technique);
    const std::vector<HandMadeMap> maps = MapsBeingRead(frame);
    const auto run = [&](std::size_t light) {
        return m_repeater->Run(draw, FromBottom(frame), light, lights.Lights().at(light), lights.eye);
    };
    try {
        const std::size_t firstLight = m_question.light.value_or(0);
        const std::optional<ProbedFragment> first = run(firstLight);
        if (!first) {
            return false;
        }
        if (first->hasSurface == 0.0f || !(glm::length(first->position) > 0.0f)) {
            answer.doubt = shader + " has drawn this pixel, and has not called LightVisibility with a surface";
            return true;
        }
        answer.position = glm::dvec3(lights.eye) + glm::dvec3(first->position);
        answer.remark = draw.hasBlendedParts && first->color.a < 1.0f
                            ? ". This surface is see-through, and the probe does not look behind it"
                            : "";
        for (const std::size_t light : m_question.light
                                           ? std::vector{firstLight}
                                           : LightsToProbe(draw.technique, lights.Lights(), *answer.position)) {
            const ProbedFragment found = light == firstLight ? *first : run(light).value_or(*first);
            answer.lights.push_back(Explain(draw.technique, lights, light, found, maps));
        }
    } catch (const Error& error) {
        std::string_view message = error.what();
        answer.doubt = "the probe cannot repeat the draw with " + shader + ": " + std::string(TakeLine(message));
        return true;
    }
    if (CpuShader::IsWanted() && !m_question.light) { // ShadowLab, which names a light, has its shaders compiled in
        answer.onCpu = std::make_shared<CpuShader>(m_repeater->CopyInUse(draw.technique), answer.lights[0].number,
                                                   answer.lights[0].fragment, glm::vec2(FromBottom(frame)) + 0.5f);
    }
    return true;
}

ProbeAnswer PixelProbe::Answer(const FrameSoFar& frame)
{
    const auto screen = m_targets.find(frame.screen.framebuffer);
    if (screen == m_targets.end()) {
        return {.doubt =
                    "the probe follows Object::Draw, Mesh::Draw and ScreenTriangle, and none has drawn on the screen"};
    }
    NoteUnseenChange(screen->first, screen->second, frame);
    return screen->second.answer;
}

} // namespace gnomon
