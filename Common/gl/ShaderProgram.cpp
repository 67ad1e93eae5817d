#include "gl/ShaderProgram.h"

#include "gl/UniformBlocks.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <glm/gtc/type_ptr.hpp>

#include <cstring>

namespace gnomon {
namespace {

using glm::value_ptr;
using std::get;

// Of each alternative of UniformValue; the lists come after the single values.
constexpr std::array<std::pair<GLenum, const char*>, 8> kTypes = {{{GL_INT, "an int"},
                                                                   {GL_FLOAT, "a float"},
                                                                   {GL_FLOAT_VEC2, "a vec2"},
                                                                   {GL_FLOAT_VEC3, "a vec3"},
                                                                   {GL_FLOAT_VEC4, "a vec4"},
                                                                   {GL_FLOAT_MAT3, "a mat3"},
                                                                   {GL_FLOAT_MAT4, "a mat4"},
                                                                   {GL_UNSIGNED_INT, "a uint"}}};

template <class Value>
constexpr bool kIsList = requires(Value value) { value.resize(0); };

std::size_t CountOf(const UniformValue& value)
{
    return std::visit(
        []<class Value>(const Value& each) -> std::size_t {
            if constexpr (kIsList<Value>) {
                return each.size();
            }
            return 1;
        },
        value);
}

void UploadList(GLint at, const UniformValue& list)
{
    const auto count = static_cast<GLsizei>(CountOf(list));
    switch (count == 0 ? 0 : list.index()) {
    case 8: glUniform1iv(at, count, get<8>(list).data()); break;
    case 9: glUniform1fv(at, count, get<9>(list).data()); break;
    case 10: glUniform2fv(at, count, value_ptr(get<10>(list)[0])); break;
    case 11: glUniform3fv(at, count, value_ptr(get<11>(list)[0])); break;
    case 12: glUniform4fv(at, count, value_ptr(get<12>(list)[0])); break;
    case 13: glUniformMatrix3fv(at, count, GL_FALSE, value_ptr(get<13>(list)[0])); break;
    case 14: glUniformMatrix4fv(at, count, GL_FALSE, value_ptr(get<14>(list)[0])); break;
    default: break;
    }
}

// Fills `value` with what the program holds.
template <class Value>
void ReadUniform(GLuint program, const std::string& name, Value& value)
{
    if constexpr (kIsList<Value>) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            ReadUniform(program,
                        name.substr(0, name.ends_with("[0]") ? name.size() - 3 : name.size()) + "[" +
                            std::to_string(i) + "]",
                        value[i]);
        }
    } else if (const GLint at = glGetUniformLocation(program, name.c_str()); at != -1) {
        std::array<float, 16> numbers{}; // room for any type
        glGetUniformfv(program, at, numbers.data());
        if constexpr (std::is_arithmetic_v<Value>) {
            value = static_cast<Value>(numbers[0]);
        } else {
            std::memcpy(value_ptr(value), numbers.data(), sizeof(value));
        }
    }
}

} // namespace

std::vector<ActiveUniform> ListActiveUniforms(GLuint program)
{
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::vector<ActiveUniform> uniforms(static_cast<std::size_t>(count));
    for (GLuint index = 0; ActiveUniform & uniform : uniforms) {
        std::array<char, 256> name{};
        glGetActiveUniform(program, index, GLsizei{name.size()}, nullptr, &uniform.elements, &uniform.type,
                           name.data());
        uniform.index = index++;
        uniform.name = name.data();
    }
    return uniforms;
}

ShaderProgram::ShaderProgram(std::string label, std::span<const ShaderSource> sources, const ShaderDefines& defines,
                             const std::vector<std::string>& feedbackOutputs)
    : m_label(std::move(label)), m_program(GLObject::Program(m_label))
{
    id = m_program.Id();
    std::vector<std::string> fileNames;
    for (const ShaderSource& source : sources) {
        glAttachShader(id, source.Compile(defines).Id()); // the program keeps the shader alive
        fileNames.push_back(source.FileNames());
    }
    std::vector<const char*> outputs(feedbackOutputs.size());
    std::ranges::transform(feedbackOutputs, outputs.begin(), [](const std::string& name) { return name.c_str(); });
    glTransformFeedbackVaryings(id, static_cast<GLsizei>(outputs.size()), outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(id);

    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::vector<char> log(8192);
        glGetProgramInfoLog(id, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw Error(m_label + ": cannot link " + Join(fileNames, ", ") + ": " + std::string(Trim(log.data())));
    }
    ConnectUniformBlocks(id);

    matrixLocations.assign(NameCount(), -1); // OpenGL ignores that location
    for (const ActiveUniform& uniform : ListActiveUniforms(id)) {
        if (const std::size_t number = UniformName(uniform.name).number; number < matrixLocations.size()) {
            matrixLocations[number] = glGetUniformLocation(id, uniform.name.c_str());
        }
    }
}

void ShaderProgram::CatchUp(const OwnUniforms& own, std::uint64_t ownRevision)
{
    if (hasOwnOverrides) {
        Restore(own);
    }
    for (const auto& [number, uniform] : own) {
        if (uniform.revision > revision) {
            Set(uniform.name, uniform.value);
        }
    }
    revision = ownRevision;
}

void ShaderProgram::Set(const UniformName& name, const UniformValue& value)
{
    const bool isChecked = name.number < m_uniforms.size() && m_uniforms[name.number].acceptedKind == value.index();
    if (!isChecked && !Accept(name, value)) {
        return;
    }
    m_uniforms[name.number].held.reset();
    switch (const GLint at = m_uniforms[name.number].location; value.index()) { // OpenGL ignores the location -1
    case 0: glUniform1i(at, get<int>(value)); break;
    case 1: glUniform1f(at, get<float>(value)); break;
    case 2: glUniform2fv(at, 1, value_ptr(get<glm::vec2>(value))); break;
    case 3: glUniform3fv(at, 1, value_ptr(get<glm::vec3>(value))); break;
    case 4: glUniform4fv(at, 1, value_ptr(get<glm::vec4>(value))); break;
    case 5: glUniformMatrix3fv(at, 1, GL_FALSE, value_ptr(get<glm::mat3>(value))); break;
    case 6: glUniformMatrix4fv(at, 1, GL_FALSE, value_ptr(get<glm::mat4>(value))); break;
    case 7: glUniform1ui(at, get<unsigned>(value)); break;
    default: UploadList(at, value); break;
    }
}

// Looks the uniform up, the first time.
GLenum ShaderProgram::TypeOf(const UniformName& name)
{
    m_uniforms.resize(std::max(m_uniforms.size(), name.number + 1));
    Uniform& uniform = m_uniforms[name.number];
    const std::string& text = name.Text();
    if (uniform.type == GL_NONE) {
        uniform.location = glGetUniformLocation(id, text.c_str());
        const std::string whole = text.ends_with(']') ? text.substr(0, text.rfind('[')) : text;
        const char* characters = whole.c_str();
        GLuint index = GL_INVALID_INDEX;
        GLint type = GL_BOOL; // which takes any value, as does a uniform that is not there
        glGetUniformIndices(id, 1, &characters, &index);
        if (uniform.location != -1 && index != GL_INVALID_INDEX) {
            glGetActiveUniformsiv(id, 1, &index, GL_UNIFORM_TYPE, &type);
        }
        uniform.type = static_cast<GLenum>(type);
    }
    return uniform.type;
}

// Compares the uniform's type with the value's. False if the value is not to be uploaded as it is.
bool ShaderProgram::Accept(const UniformName& name, const UniformValue& value)
{
    const GLenum type = TypeOf(name);
    const std::string& text = name.Text();
    const auto given = kTypes.at(value.index() % kTypes.size());
    const auto declared = std::ranges::find(kTypes, type, &std::pair<GLenum, const char*>::first);
    if (declared == kTypes.end() || declared->first == given.first) { // for a sampler, OpenGL does the checking
        m_uniforms[name.number].acceptedKind = value.index();
        return true;
    }
    if (std::holds_alternative<int>(value) && type == GL_FLOAT) { // 2 for 2.0f
        Set(name, static_cast<float>(get<int>(value)));
    } else {
        ShowProblem(m_label + text, m_label + ": the uniform \"" + text + "\" is " + declared->second +
                                        " in GLSL, but was given " + given.second + "; make the two the same");
    }
    return false;
}

void ShaderProgram::Override(const UniformName& name, const UniformValue& value)
{
    if (name.number >= m_uniforms.size() || !m_uniforms[name.number].isOverridden) {
        const bool isForFloat = TypeOf(name) == GL_FLOAT && value.index() == 0;
        std::optional<UniformValue>& initial = m_uniforms[name.number].initial;
        if (!initial || CountOf(*initial) < CountOf(value)) {
            std::visit([&](auto& each) { ReadUniform(id, name.Text(), each); },
                       initial.emplace(isForFloat ? 0.0f : value));
        }
        m_overridden.push_back(name);
        m_uniforms[name.number].isOverridden = true;
    }
    if (m_uniforms[name.number].held != value) { // most materials differ in only one or two values
        Set(name, value);
        m_uniforms[name.number].held = value;
    }
}

void ShaderProgram::Restore(const OwnUniforms& own)
{
    for (const UniformName& name : m_overridden) {
        m_uniforms[name.number].isOverridden = false;
        if (const std::optional<UniformValue> initial = m_uniforms[name.number].initial) {
            Set(name, *initial);
        }
        if (const auto given = own.find(name.number); given != own.end()) {
            Set(name, given->second.value);
        }
    }
    m_overridden.clear();
    hasOwnOverrides = false;
}

} // namespace gnomon
