#include <gnomon/gl/Technique.h>

#include "gl/TechniqueState.h"
#include <gnomon/core/Error.h>

#include <glm/gtc/matrix_access.hpp>

namespace gnomon {

ShaderProgram* Technique::State::Find(const Variant& variant)
{
    if (!lastGood) {
        throw Error(cache.name + ": call Finalize before Enable");
    }
    const std::shared_ptr<ShaderProgram> found = cache.Find(recipe, variant);
    lastGood = found ? found : lastGood;
    return programs.insert_or_assign(variant, lastGood).first->second.get();
}

void Technique::State::CatchUp(ShaderProgram& program, const Variant& variant) const
{
    if (!variant.isMesh || program.hasOwnOverrides) {
        program.Restore(uniforms);
    }
    for (const std::optional<OwnUniform>& own : uniforms) {
        if (own && own->revision > program.revision) {
            program.Set(own->name, own->value);
        }
    }
    program.revision = revision;
}

std::optional<std::vector<Technique*>>& TechniquesOfApp()
{
    thread_local std::optional<std::vector<Technique*>> techniques;
    return techniques;
}

Technique::Technique(std::string name) : m_state(std::make_unique<State>(std::move(name)))
{
    if (auto& techniques = TechniquesOfApp()) {
        techniques->push_back(this);
    }
}

Technique::Technique(const std::filesystem::path& vertexShader, const std::filesystem::path& fragmentShader)
    : Technique(fragmentShader.filename().string())
{
    AddShader(GL_VERTEX_SHADER, vertexShader);
    AddShader(GL_FRAGMENT_SHADER, fragmentShader);
    Finalize();
}

Technique::~Technique()
{
    if (auto& techniques = TechniquesOfApp()) {
        std::erase(*techniques, this);
    }
    if (m_state->lastGood) {
        m_state->spelling.Check(m_state->cache.name, m_state->cache.words, true);
    }
}

void Technique::AddShader(GLenum type, const std::filesystem::path& file)
{
    m_state->recipe.files[type].push_back(file);
}

void Technique::SetFeedbackOutputs(std::vector<std::string> names)
{
    m_state->recipe.feedbackOutputs = std::move(names);
}

void Technique::Finalize()
{
    m_state->lastGood = m_state->cache.StartAfresh(m_state->recipe);
    m_state->current = nullptr;
    m_state->hasSurface = HasStage("surface");
    m_state->programs.clear();
}

void Technique::Enable()
{
    Enable(Variant{});
}

ShaderProgram& Technique::Enable(const Variant& variant)
{
    if (!m_state->isReloadedByApp) {
        ReloadIfSaved();
    }
    const auto known = m_state->programs.find(variant);
    ShaderProgram& program = known != m_state->programs.end() ? *known->second : *m_state->Find(variant);
    m_state->current = &program;
    glUseProgram(program.id);
    if (program.revision != m_state->revision || (variant.isMesh ? program.hasOwnOverrides : program.hasOverrides)) {
        m_state->CatchUp(program, variant);
    }
    return program;
}

int Technique::ReloadIfSaved()
{
    State& state = *m_state;
    if (state.lastGood) {
        state.spelling.Check(state.cache.name, state.cache.words, false);
        if (state.cache.files.Changed()) {
            ++state.reloads;
            state.cache.MarkAllStale();
            state.programs.clear();
            ShaderProgram* reloaded = state.Find({}); // now, so that an error shows even if nothing is drawn
            state.current = state.current != nullptr ? reloaded : nullptr;
        }
    }
    return state.reloads;
}

void Technique::SetDefine(const std::string& name, const std::string& value)
{
    if (const auto [entry, isNew] = m_state->recipe.defines.try_emplace(name, value); isNew || entry->second != value) {
        entry->second = value;
        m_state->programs.clear();
    }
}

std::optional<Technique::Files> Technique::SetStage(const std::string& name, std::optional<Files> files)
{
    auto removed = m_state->recipe.stages.extract(name);
    std::optional<Files> before = removed ? std::optional(std::move(removed.mapped())) : std::nullopt;
    if (before != files) {
        m_state->programs.clear();
    }
    if (files) {
        m_state->recipe.stages[name] = std::move(*files);
    }
    return before;
}

Technique::Files Technique::GetStage(const std::string& name) const
{
    return m_state->recipe.stages.contains(name) ? m_state->recipe.stages.at(name) : Files();
}

bool Technique::HasStage(const std::string& name) const
{
    return m_state->cache.words.stages.contains(name);
}

void Technique::SetUniform(const std::string& name, const UniformValue& value)
{
    m_state->spelling.Note(name, UniformSpelling::Owner::Technique);
    SetUniform(UniformName(name), value);
}

void Technique::SetOptionalUniform(const std::string& name, const UniformValue& value)
{
    SetUniform(UniformName(name), value);
}

void Technique::SetUniform(const UniformName& name, const UniformValue& value)
{
    m_state->uniforms.resize(std::max(m_state->uniforms.size(), name.number + 1));
    m_state->uniforms[name.number].emplace(name, value, ++m_state->revision);
    if (ShaderProgram* program = m_state->current) { // the others catch up when they are next enabled
        glUseProgram(program->id);
        program->Set(name, value);
        program->revision += program->revision + 1 == m_state->revision ? 1U : 0U;
    }
}

void Technique::SetForOneDraw(const UniformValues& values)
{
    for (const auto& [name, value] : values) {
        m_state->spelling.Note(name, UniformSpelling::Owner::Object);
        m_state->current->Override(UniformName(name), value);
        m_state->current->hasOwnOverrides = true;
    }
}

// Whether gWVP has the other handedness than gWorld. It matters only to shaders that light a surface.
bool Technique::IsViewMirrored() const
{
    static const std::array kNames = {UniformName("gWVP"), UniformName("gWorld")};
    std::array<const glm::mat4*, 2> matrices{};
    for (std::size_t i = 0; i < kNames.size() && m_state->hasSurface; ++i) {
        const std::size_t number = kNames.at(i).number;
        const auto* own = number < m_state->uniforms.size() ? &m_state->uniforms[number] : nullptr;
        matrices.at(i) = own != nullptr && *own ? std::get_if<glm::mat4>(&(*own)->value) : nullptr;
    }
    if (matrices[0] == nullptr || matrices[1] == nullptr) {
        return false;
    }
    // Clip space's x, y and the way ahead are left-handed. That is along w, or in an orthographic view along z.
    const glm::mat4& wvp = *matrices[0];
    const int ahead = glm::vec3(glm::row(wvp, 3)) != glm::vec3(0.0f) ? 3 : 2;
    const glm::dmat3 rows(glm::vec3(glm::row(wvp, 0)), glm::vec3(glm::row(wvp, 1)), glm::vec3(glm::row(wvp, ahead)));
    return glm::determinant(rows) * glm::determinant(glm::dmat3(*matrices[1])) > 0.0;
}

ScopedStage::ScopedStage(Technique& technique, const char* name, const std::filesystem::path& file) : m_name(name)
{
    if (!file.empty()) {
        m_technique = &technique;
        m_before = technique.SetStage(name, Technique::Files{file});
    }
}

ScopedStage::ScopedStage(Technique& technique, const char* name, const Technique::Files& files)
    : m_technique(&technique), m_name(name), m_before(technique.SetStage(name, files))
{
}

ScopedStage::~ScopedStage()
{
    if (m_technique != nullptr) {
        m_technique->SetStage(m_name, std::move(m_before));
    }
}

} // namespace gnomon
