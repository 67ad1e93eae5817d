#include <gnomon/gl/Technique.h>

#include "gl/TechniqueState.h"
#include "gl/UniformBlocks.h"
#include <gnomon/core/Error.h>

#include <glm/gtc/type_ptr.hpp>

#include <utility>

namespace gnomon {

ShaderProgram& Technique::State::Compile(const VariantKey& variant, Specialize specialize)
{
    if (!lastGood) {
        throw Error(cache.name + ": call Finalize before Enable");
    }
    const std::shared_ptr<ShaderProgram> found = cache.Find(recipe, variant, specialize);
    lastGood = found ? found : lastGood;
    return *programs.insert_or_assign(variant, lastGood).first->second;
}

// The program in use has every value. Another one first needs those that were set while it was not in use.
void Technique::State::SendValuesTo(ShaderProgram& program)
{
    if (program.revision != revision || program.hasOwnOverrides) {
        program.CatchUp(uniforms, revision);
    }
    for (const auto& [number, matrix] : matrices) {
        glUniformMatrix4fv(program.matrixLocations[number], 1, GL_FALSE, glm::value_ptr(matrix));
    }
    for (const auto& [number, matrix] : normalMatrices) {
        glUniformMatrix3fv(program.matrixLocations[number], 1, GL_FALSE, glm::value_ptr(matrix));
    }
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
    m_state->programs.clear();
}

void Technique::Enable()
{
    Enable(VariantKey{}, nullptr);
}

ShaderProgram& Technique::Enable(const VariantKey& variant, Specialize specialize)
{
    const auto known = m_state->programs.find(variant);
    ShaderProgram& program = known != m_state->programs.end() ? *known->second : m_state->Compile(variant, specialize);
    glUseProgram(program.id);
    if (m_state->blockBuffer != 0) {
        glBindBufferBase(GL_UNIFORM_BUFFER, kTechniqueBinding, m_state->blockBuffer);
    }
    if (std::exchange(m_state->current, &program) != &program || program.hasOwnOverrides) {
        m_state->SendValuesTo(program);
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
            ShaderProgram& reloaded =
                state.Compile({}, nullptr); // now, so that an error shows even if nothing is drawn
            if (std::exchange(state.current, nullptr) != nullptr) { // the old one may be gone
                glUseProgram(reloaded.id);
                state.current = &reloaded;
                state.SendValuesTo(reloaded);
            }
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
    m_state->matrices.erase(name.number);
    m_state->normalMatrices.erase(name.number);
    m_state->uniforms.insert_or_assign(name.number, OwnUniform{name, value, ++m_state->revision});
    if (m_state->current != nullptr) {
        glUseProgram(m_state->current->id);
        m_state->current->Set(name, value);
        m_state->current->revision = m_state->revision;
    }
}

void Technique::SetMatrix(const UniformName& name, const glm::mat4& matrix)
{
    m_state->matrices[name.number] = matrix; // for the technique's other programs
    if (m_state->current != nullptr) {
        glUseProgram(m_state->current->id);
        glUniformMatrix4fv(m_state->current->matrixLocations[name.number], 1, GL_FALSE, glm::value_ptr(matrix));
    }
}

void Technique::SetMatrix(const UniformName& name, const glm::mat3& matrix)
{
    m_state->normalMatrices[name.number] = matrix;
    if (m_state->current != nullptr) {
        glUseProgram(m_state->current->id);
        glUniformMatrix3fv(m_state->current->matrixLocations[name.number], 1, GL_FALSE, glm::value_ptr(matrix));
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
