#include "lighting/BoundLights.h"

#include "core/Lamps.h"
#include "gl/TechniqueState.h"
#include "gl/UniformBlocks.h"
#include <gnomon/core/Text.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

template <int Length>
std::string InGlsl(const glm::vec<Length, int>& vector)
{
    std::string text = "ivec" + std::to_string(Length);
    for (int i = 0; i < Length; ++i) {
        text += (i == 0 ? "(" : ", ") + std::to_string(vector[i]);
    }
    return text + ")";
}

bool IsSameKind(const Light& a, const Light& b)
{
    return a.Type == b.Type && a.CastsShadow == b.CastsShadow && HasRange(a) == HasRange(b);
}

} // namespace

BoundLights& BoundLights::Of(Technique& technique)
{
    if (!technique.eyeListener) {
        technique.eyeListener = std::make_unique<BoundLights>(technique);
    }
    return static_cast<BoundLights&>(*technique.eyeListener);
}

BoundLights::BoundLights(Technique& technique)
    : m_technique(technique), m_block(GLObject::Buffer(GL_UNIFORM_BUFFER, "Lights"))
{
    Technique::State::Of(technique).blockBuffer = m_block.Id();
    UploadLights();
}

bool BoundLights::SetLights(std::span<const Light> lights, bool areSortedByKind)
{
    const bool hasOtherKinds = m_timesGiven++ == 0 || !std::ranges::equal(lights, m_lights, IsSameKind);
    if (hasOtherKinds) {
        CompileFor(lights);
    }
    m_lights = std::vector(lights.begin(), lights.end());
    if (m_lamps) {
        m_lamps->Update(m_lights);
    }
    m_hasItsLights = false;
    UploadLights();
    if (std::exchange(m_areSortedByKind, areSortedByKind) || areSortedByKind) {
        UploadShadows();
    }
    return hasOtherKinds;
}

// The shader is compiled for these very lights, so it neither loops nor branches to find out what they are.
void BoundLights::CompileFor(std::span<const Light> lights)
{
    CheckLights(lights);
    if (HasLamps(lights) != (m_lamps != nullptr)) {
        m_lamps = m_lamps ? nullptr : std::make_unique<LampList>();
        m_technique.SetStage("direct", m_lamps ? std::optional(Technique::Files{DataPath("Shaders/lamps/direct.glsl")})
                                               : std::nullopt);
    }
    std::vector<std::string> types;
    std::vector<int> numbers;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (!m_lamps || lights[i].Type == LightType::Directional) {
            types.push_back(std::to_string(static_cast<int>(lights[i].Type)));
            numbers.push_back(static_cast<int>(i));
        }
    }
    m_technique.SetDefine("LIGHT_COUNT", static_cast<int>(types.size()));
    m_technique.SetDefine("LIGHT_TYPES", types.empty() ? "0" : Join(types, ", "));
    if (m_lamps) {
        m_technique.SetOptionalUniform("gSunNumbers", numbers);
    }
}

void BoundLights::SetShadows(std::vector<BoundShadow> shadows, const glm::vec3& eye, bool isTraced)
{
    m_isTraced = isTraced;
    m_shadows = std::move(shadows);
    m_shadowEye = eye;
    UploadEyeOffset();
    UploadShadows();
}

void BoundLights::Follow(const ShadowSystem& shadows, bool withItsLights)
{
    m_system = shadows.m_self;
    m_updateSeen = shadows.m_updates;
    m_hasItsLights = withItsLights;
}

void BoundLights::MoveEye(const glm::vec3& eye)
{
    if (!m_system.expired()) {
        CatchUp({.viewFromWorld = glm::translate(glm::dmat4(1.0), -glm::dvec3(eye))}, true);
    }
    SetEye(eye);
}

void BoundLights::SeeFrom(const View& camera)
{
    CatchUp(camera, false);
    SetEye(camera.Eye());
}

void BoundLights::CatchUp(const View& camera, bool isOnlyItsEye)
{
    const std::shared_ptr<ShadowSystem> system = m_system.lock();
    if (!system) {
        return;
    }
    system->RefitFor(camera, isOnlyItsEye);
    if (m_updateSeen != system->m_updates) {
        const bool hasItsLights = m_hasItsLights;
        system->BindForReading(m_technique);
        if (hasItsLights) {
            SetLights(system->SourceLights());
        }
        m_hasItsLights = hasItsLights;
    }
}

void BoundLights::SetEye(const glm::vec3& eye)
{
    if ((std::exchange(m_eye, eye) != eye && m_timesGiven > 0) || m_lamps) {
        UploadLights();
    }
    if (m_shadowEye) {
        UploadEyeOffset();
    }
}

void BoundLights::UploadEyeOffset()
{
    const glm::vec3 offset = m_eye && m_shadowEye ? *m_eye - *m_shadowEye : glm::vec3(0.0f);
    m_technique.SetDefine("OTHER_EYE", offset != glm::vec3(0.0f));
    m_technique.SetOptionalUniform("gEyeOffset", offset);
}

// In the layout std140, each field of these takes the room of a vec4.
void BoundLights::UploadLights()
{
    std::vector<glm::vec4> block = {glm::vec4(0.0f)};
    for (const Light& light : m_lights) {
        block.front() += glm::vec4(light.Color * light.AmbientIntensity, 0.0f);
        if (!m_lamps || light.Type == LightType::Directional) {
            const auto [position, direction, color, attenuation, cone] = ToShaderLight(light, Eye());
            block.insert(block.end(), {{position, 0}, {direction, 0}, {color, 0}, {attenuation, 0}, {cone, 0, 0}});
        }
    }
    block.resize(1 + 5 * kMaxLights);
    glBindBufferBase(GL_UNIFORM_BUFFER, kTechniqueBinding, m_block.Id());
    glBindBuffer(GL_UNIFORM_BUFFER, m_block.Id());
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(block.size() * sizeof(glm::vec4)), block.data(),
                 GL_STREAM_DRAW);
    if (m_lamps) {
        m_lamps->Bind(m_technique, Eye());
    }
}

BoundShadow BoundLights::ShadowOf(std::size_t light) const
{
    if (!m_areSortedByKind || light >= m_lights.size()) {
        return !m_areSortedByKind && light < m_shadows.size() ? m_shadows[light] : BoundShadow();
    }
    auto earlier = std::ranges::count(std::span(m_lights).first(light), m_lights[light].Type, &Light::Type);
    const auto shadow = std::ranges::find_if(
        m_shadows, [&](const BoundShadow& each) { return each.light.Type == m_lights[light].Type && earlier-- == 0; });
    return shadow != m_shadows.end() ? *shadow : BoundShadow();
}

void BoundLights::UploadShadows()
{
    if (!m_shadowEye) {
        return;
    }
    const std::size_t count = m_areSortedByKind && !m_lamps ? m_lights.size() : m_shadows.size();
    std::array<std::string, 3> lists;
    std::vector<glm::vec4> reaches;
    std::vector<glm::vec4> sources; // for Shaders/traced/visibility.glsl
    for (std::size_t i = 0; i <= count; ++i) {
        const auto [light, layout, tiles, reach] = ShadowOf(i);
        const bool isSun = light.Type == LightType::Directional;
        reaches.push_back(reach);
        sources.push_back(TracedSource(light, *m_shadowEye));
        const std::string comma = i < count ? ", " : "";
        lists[0] += InGlsl(layout) + comma;
        lists[1] += InGlsl(tiles) + comma;
        lists[2] += InGlsl(glm::ivec3(light.CastsShadow, isSun, sources.back().w > 0.0f)) + comma;
    }
    m_technique.SetDefine("SHADOW_COUNT", static_cast<int>(count));
    m_technique.SetDefine("SHADOW_LAYOUT", lists[0]);
    m_technique.SetDefine("SHADOW_TILES", lists[1]);
    m_technique.SetOptionalUniform("gCascadeReach", reaches);
    if (m_isTraced) {
        m_technique.SetDefine("TRACED_LIGHTS", lists[2]);
        m_technique.SetOptionalUniform("gTracedLights", sources);
    }
}

} // namespace gnomon
