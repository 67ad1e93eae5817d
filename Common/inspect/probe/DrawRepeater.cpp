#include "inspect/probe/DrawRepeater.h"

#include "gl/SavedState.h"
#include "gl/TechniqueState.h"

#include <glm/gtc/type_ptr.hpp>

namespace gnomon {
namespace {

constexpr GLint kProbeOutput = 7; // the last location that every driver has, out of the lesson's way
constexpr glm::uvec4 kNoFragment(0xFFFFFFFFU);

// While it lives, only one pixel is drawn, and no draw counts for --stats.
class OnePixel {
public:
    explicit OnePixel(glm::ivec2 pixel)
    {
        glGetIntegerv(GL_SCISSOR_BOX, glm::value_ptr(m_box));
        glEnable(GL_SCISSOR_TEST);
        glScissor(pixel.x, pixel.y, 1, 1);
    }
    OnePixel(const OnePixel&) = delete;
    OnePixel& operator=(const OnePixel&) = delete;
    ~OnePixel() { glScissor(m_box[0], m_box[1], m_box[2], m_box[3]); }

private:
    SavedSwitch m_scissorTest{GL_SCISSOR_TEST};
    glm::ivec4 m_box{0};
    SavedDrawState m_state;
};

// The test that a fragment passes again, once it has left its own depth in the buffer.
GLenum WithEqualDepths(GLenum test)
{
    if (test == GL_GREATER) {
        return GL_GEQUAL;
    }
    return test == GL_LESS ? GL_LEQUAL : test;
}

// Runs the draw with every write switched off. The caller puts the colour mask back.
bool PassesTests(const RepeatableDraw& draw)
{
    const int depthMask = DriverLimit(GL_DEPTH_WRITEMASK);
    const auto depthTest = static_cast<GLenum>(DriverLimit(GL_DEPTH_FUNC));
    const auto frontMask = static_cast<GLuint>(DriverLimit(GL_STENCIL_WRITEMASK));
    const auto backMask = static_cast<GLuint>(DriverLimit(GL_STENCIL_BACK_WRITEMASK));
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(WithEqualDepths(depthTest));
    glStencilMask(0);

    GLuint query = 0;
    GLuint samples = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw.repeat(draw.technique);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    glDeleteQueries(1, &query);

    glDepthMask(depthMask != 0 ? GL_TRUE : GL_FALSE);
    glDepthFunc(depthTest);
    glStencilMaskSeparate(GL_FRONT, frontMask);
    glStencilMaskSeparate(GL_BACK, backMask);
    return samples > 0;
}

void ClearProbeTarget()
{
    const float farthest = DriverLimit(GL_DEPTH_FUNC) == GL_GEQUAL ? 0.0f : 1.0f;
    glClearBufferfv(GL_COLOR, 0, glm::value_ptr(glm::vec4(0.0f)));
    glClearBufferuiv(GL_COLOR, kProbeOutput, glm::value_ptr(kNoFragment));
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

void Surround(ShaderFiles& files, const std::string& what)
{
    files.insert(files.begin(), DataPath("Shaders/probe/before_" + what + ".glsl"));
    files.push_back(DataPath("Shaders/probe/after_" + what + ".glsl"));
}

ShaderRecipe WithProbeFiles(const Technique& technique)
{
    ShaderRecipe recipe = Technique::State::Of(technique).recipe;
    recipe.stages.try_emplace("visibility", ShaderFiles{DataPath("Shaders/no_shadows.glsl")});
    Surround(recipe.files.at(GL_FRAGMENT_SHADER), "main");
    Surround(recipe.stages.at("visibility"), "visibility");
    if (recipe.stages.contains("incoming")) {
        Surround(recipe.stages.at("incoming"), "incoming");
    }
    recipe.defines["PROBED_HAS_SURFACE_STAGE"] = technique.HasStage("surface") ? "1" : "0";
    recipe.defines["SOFTWARE"] = "0";
    return recipe;
}

} // namespace

DrawRepeater::Reach DrawRepeater::FindReach(const RepeatableDraw& draw, glm::ivec2 pixel) const
{
    const OnePixel onePixel(pixel);
    if (PassesTests(draw)) {
        return Reach::Drawn;
    }
    if (glIsEnabled(GL_STENCIL_TEST) == GL_FALSE) {
        return Reach::Missed;
    }
    const SavedSwitch stencilTest(GL_STENCIL_TEST);
    glDisable(GL_STENCIL_TEST);
    return PassesTests(draw) ? Reach::KeptOutByStencil : Reach::Missed;
}

Technique& DrawRepeater::CopyOf(const Technique& original)
{
    const Technique::State& state = Technique::State::Of(original);
    const ShaderRecipe recipe = WithProbeFiles(original);
    std::unique_ptr<Technique>& copy = m_copies[&original];
    if (!copy || Technique::State::Of(*copy).recipe.files != recipe.files) {
        auto made = std::make_unique<Technique>("The probe's copy of " + state.cache.name);
        Technique::State::Of(*made).recipe = recipe;
        made->Finalize();
        copy = std::move(made);
    }
    Technique::State::Of(*copy).recipe = recipe;
    Technique::State::Of(*copy).programs.clear();
    Technique::State::Of(*copy).blockBuffer = state.blockBuffer;
    for (const auto& [number, own] : state.uniforms) {
        copy->SetUniform(own.name, own.value);
    }
    Technique::State::Of(*copy).matrices = state.matrices;
    Technique::State::Of(*copy).normalMatrices = state.normalMatrices;
    Technique::State::Of(*copy).current = nullptr; // so the next draw sends them
    return *copy;
}

std::optional<ProbedFragment> DrawRepeater::Run(const RepeatableDraw& draw, glm::ivec2 pixel, std::size_t number,
                                                const Light& light, const glm::vec3& eye)
{
    glm::ivec4 viewport(0);
    glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
    const bool culls = glIsEnabled(GL_CULL_FACE) == GL_TRUE;
    const GLenum depthTest = WithEqualDepths(static_cast<GLenum>(DriverLimit(GL_DEPTH_FUNC)));
    const SavedTarget target;
    const OnePixel onePixel(pixel);
    if (!m_target || glm::any(glm::greaterThanEqual(pixel, m_target->Size()))) {
        m_target = std::make_unique<ColorFBO>(
            "Probe", glm::max(pixel + 1, m_target ? m_target->Size() : glm::ivec2(0)),
            FramebufferLayout{{TargetFormat::Rgba32UI, TargetFormat::Rgba32F}, DepthFormat::Depth32F});
        std::array<GLenum, kProbeOutput + 1> buffers{};
        buffers.front() = GL_COLOR_ATTACHMENT1;
        buffers.back() = GL_COLOR_ATTACHMENT0;
        glDrawBuffers(GLsizei{buffers.size()}, buffers.data());
    }
    m_target->BindForWriting();
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    glDepthFunc(depthTest == GL_GEQUAL ? GL_GEQUAL : GL_LEQUAL);
    if (culls) {
        glEnable(GL_CULL_FACE);
    }

    Technique& copy = CopyOf(draw.technique);
    const ShaderLight source = ToShaderLight(light, eye);
    for (const auto& [name, value] : UniformValues{{"gProbedLight", static_cast<int>(number)},
                                                   {"gProbedType", static_cast<int>(light.Type)},
                                                   {"gProbedSource.position", source.position},
                                                   {"gProbedSource.direction", source.direction},
                                                   {"gProbedSource.color", source.color},
                                                   {"gProbedSource.attenuation", source.attenuation},
                                                   {"gProbedSource.cone", source.cone},
                                                   {"gProbedForcedAnswer", -1.0f},
                                                   {"gProbedFarthest", 1.0f}}) {
        copy.SetOptionalUniform(name, value);
    }
    std::optional<ProbedFragment> nearest = ReadRows(draw, copy, pixel);

    // Blended parts write no depth, so the fragment that was drawn last need not be the nearest.
    for (int layer = 0; nearest && draw.hasBlendedParts && layer < 16; ++layer) {
        copy.SetOptionalUniform("gProbedFarthest", std::nextafter(nearest->depth, 0.0f));
        const std::optional<ProbedFragment> nearer = ReadRows(draw, copy, pixel);
        if (!nearer) {
            break;
        }
        nearest = nearer;
    }
    if (nearest) {
        copy.SetOptionalUniform("gProbedFarthest", nearest->depth);
        nearest->isIgnored = ReadColorWith(0.0f, draw, copy, pixel) == ReadColorWith(1.0f, draw, copy, pixel);
    }
    return nearest;
}

glm::dvec4 DrawRepeater::ReadColorWith(float visibility, const RepeatableDraw& draw, Technique& copy,
                                       glm::ivec2 pixel) const
{
    ClearProbeTarget();
    copy.SetOptionalUniform("gProbedForcedAnswer", visibility);
    draw.repeat(copy);
    return m_target->ReadPixel(pixel, 1);
}

std::optional<ProbedFragment> DrawRepeater::ReadRows(const RepeatableDraw& draw, Technique& copy,
                                                     glm::ivec2 pixel) const
{
    ClearProbeTarget();
    std::array<glm::uvec4, 8> rows{};
    for (int number = 0; glm::uvec4 & row : rows) {
        copy.SetOptionalUniform("gProbedRow", number++);
        draw.repeat(copy);
        row = m_target->ReadPixel(pixel);
        if (rows[0] == kNoFragment) {
            return std::nullopt;
        }
    }
    return ProbedFragment{std::bit_cast<ProbedRows>(rows)};
}

} // namespace gnomon
