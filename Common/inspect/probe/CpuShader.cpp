#include "inspect/probe/CpuShader.h"

#include "core/Platform.h"
#include "gl/TechniqueState.h"
#include "inspect/probe/ProbeAnswer.h"
#include "inspect/probe/ReadSampler.h"
#include <gnomon/core/FindFile.h>
#include <gnomon/core/Text.h>

#include <glib.h>

#include <iostream>

namespace gnomon {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

// What has to change in a line of GLSL to make it C++. An assignment to a swizzle is left, and so does not compile.
constexpr std::array<std::pair<const char*, const char*>, 7> kRewrites = {
    {{R"((?<![\w.\])])((\d+\.\d*|\.\d+)([eE][+-]?\d+)?|\d+[eE][+-]?\d+)(?![\w.]))", "\\1f"},
     {R"(\.([xyzw]{2,4}|[rgba]{2,4})\b(?!\s*[-+*/]?=[^=]))", ".\\1()"},
     {R"(^layout\(std140\) uniform)", "inline namespace"},
     {R"(^\s*uniform\s|^\s*in\s+vec4\s+vLightClipPosition;)", ""},
     {R"(([(,]\s*)in\s)", "\\1"},
     {R"(([(,]\s*)(?:in)?out\s+(\w+)\s)", "\\1\\2& "},
     {R"(\b\w+\[\w*\]\()", "GLSL_ARRAY("}}};

constexpr const char* kPrelude = R"(#define GLM_FORCE_SWIZZLE
#include "builtins.hpp"
#define GLSL_ARRAY(...) {__VA_ARGS__}
namespace gnomon::glsl {
vec3 vPosition, vNormal;
vec4 vLightClipPosition, gl_FragCoord;
)";

std::string Rewritten(std::string line)
{
    for (const auto& [pattern, replacement] : kRewrites) {
        const std::unique_ptr<GRegex, decltype(&g_regex_unref)> regex(g_regex_new(pattern, G_REGEX_RAW, {}, nullptr),
                                                                      g_regex_unref);
        line = GlibText(g_regex_replace(regex.get(), line.c_str(), -1, 0, replacement, {}, nullptr), g_free).get();
    }
    return line;
}

std::string Literal(const std::string& type, std::span<const float> numbers)
{
    std::ostringstream text;
    text << type << '(' << std::scientific << std::setprecision(9);
    for (const char* comma = ""; const float number : numbers) {
        text << std::exchange(comma, ", ") << (std::isnan(number) ? 0.0f : std::clamp(number, -1e38f, 1e38f));
    }
    return text.str() + ")";
}

template <int Length>
std::string Literal(const glm::vec<Length, float>& vector)
{
    return Literal("vec" + std::to_string(Length), {&vector.x, std::size_t{Length}});
}

// A uniform in a block has no location. Its floats are in the buffer that is bound for that block.
std::array<float, 16> ReadNumbers(GLuint program, GLuint index, const std::string& name, std::size_t count)
{
    std::array<float, 16> numbers{};
    GLint block = -1;
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_BLOCK_INDEX, &block);
    if (block == -1) {
        glGetUniformfv(program, glGetUniformLocation(program, name.c_str()), numbers.data());
        return numbers;
    }
    GLint offset = 0;
    GLint binding = 0;
    GLint buffer = 0;
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_OFFSET, &offset);
    glGetActiveUniformBlockiv(program, static_cast<GLuint>(block), GL_UNIFORM_BLOCK_BINDING, &binding);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, static_cast<GLuint>(binding), &buffer);
    if (buffer != 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, static_cast<GLuint>(buffer));
        glGetBufferSubData(GL_COPY_READ_BUFFER, offset, static_cast<GLsizeiptr>(count * sizeof(float)), numbers.data());
    }
    return numbers;
}

// Assignments that give the C++ variables what the program's uniforms hold.
std::string CopyUniforms(GLuint program, const ShaderWords& words, std::vector<glsl::Sampler>& samplers)
{
    const std::map<GLenum, std::pair<const char*, std::size_t>> types = {
        {GL_BOOL, {"bool", 1}},       {GL_INT, {"int", 1}},         {GL_UNSIGNED_INT, {"unsigned", 1}},
        {GL_FLOAT, {"float", 1}},     {GL_FLOAT_VEC2, {"vec2", 2}}, {GL_FLOAT_VEC3, {"vec3", 3}},
        {GL_FLOAT_VEC4, {"vec4", 4}}, {GL_FLOAT_MAT3, {"mat3", 9}}, {GL_FLOAT_MAT4, {"mat4", 16}}};
    std::string code;
    for (auto [index, name, type, elements] : ListActiveUniforms(program)) {
        for (int element = 0; element < elements && words.HasAllOf(name); ++element) {
            name = name.ends_with(']') ? name.substr(0, name.rfind('[') + 1) + std::to_string(element) + "]" : name;
            const auto known = types.find(type);
            const std::array<float, 16> numbers =
                ReadNumbers(program, index, name, known != types.end() ? known->second.second : 1);
            if (known != types.end()) {
                code += name + " = " + Literal(known->second.first, std::span(numbers).first(known->second.second));
            } else if (std::optional<glsl::Sampler> sampler = ReadSampler(type, static_cast<int>(numbers[0]))) {
                code += "static_cast<Sampler&>(" + name + ") = samplers[" + std::to_string(samplers.size()) + "]";
                samplers.push_back(std::move(*sampler));
            }
            code += ";\n";
        }
    }
    return code;
}

// The compiler's messages; nothing if it has succeeded.
std::optional<std::string> CompileLibrary(const std::filesystem::path& source, const std::filesystem::path& library)
{
    const std::string command = std::string(GNOMON_GLSL_COMPILER) + "|-I" + DataPath("Shaders/probe").string() + "|" +
                                source.string() + "|-o|" + library.string();
    const std::unique_ptr<char*, decltype(&g_strfreev)> words(g_strsplit(command.c_str(), "|", -1), g_strfreev);
    char* messages = nullptr;
    int status = 1;
    g_spawn_sync(nullptr, words.get(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, nullptr, &messages, &status,
                 nullptr);
    const GlibText owned(messages, g_free);
    return status == 0 ? std::nullopt : std::optional<std::string>(owned ? owned.get() : "the compiler did not start");
}

} // namespace

bool CpuShader::IsWanted()
{
    return !std::string_view(GNOMON_GLSL_COMPILER).empty() && IsBeingDebugged();
}

CpuShader::CpuShader(const Technique& technique, std::size_t light, const ProbedFragment& fragment, glm::vec2 pixel)
    : m_source(kPrelude)
{
    const Technique::State& state = Technique::State::Of(technique);
    ShaderStages stages = state.recipe.stages;
    std::erase_if(stages, [](const auto& stage) { return stage.first == "ambient" || stage.first == "reflection"; });
    for (auto& [stage, files] : stages) {
        std::erase_if(files, [](const auto& file) { return file.parent_path() == DataPath("Shaders/probe"); });
    }
    const ShaderSource shader(GL_FRAGMENT_SHADER, {DataPath("Shaders/any_light.glsl")}, stages);
    for (const auto& [name, value] : state.recipe.defines) {
        m_source += "#define " + name + " " + Rewritten(value) + "\n";
    }
    for (const ShaderSource::Line* before = nullptr; const ShaderSource::Line& line : shader.lines) {
        if (before == nullptr || before->file != line.file || before->number + 1 != line.number) {
            m_source +=
                "#line " + std::to_string(line.number) + " \"" + shader.files[line.file].generic_string() + "\"\n";
        }
        m_source += Rewritten(line.text) + "\n";
        before = &line;
    }

    ShaderWords words;
    shader.CollectWords(words);
    const std::string number = std::to_string(light);
    const glm::vec4 lightClipPosition = state.Given<glm::mat4>("gLightWVP").value_or(glm::mat4(0.0f)) *
                                        glm::inverse(state.Given<glm::mat4>("gWorld").value_or(glm::mat4(1.0f))) *
                                        glm::vec4(fragment.position, 1.0f);
    m_source += "#line 1 \"probe\"\nextern \"C\" float RunFragment(const Sampler* samplers)\n{\n" +
                CopyUniforms(state.current->id, words, m_samplers) + "vPosition = " + Literal(fragment.position) +
                ";\nvNormal = " + Literal(fragment.normal) + ";\nvLightClipPosition = " + Literal(lightClipPosition) +
                ";\ngl_FragCoord = " + Literal(glm::vec4(pixel, 0.0f, 1.0f)) +
                ";\nvec4 color = " + Literal(fragment.color) + ";\nSurface surface{vPosition, vNormal, " +
                Literal(fragment.faceNormal) + ", vec3(color), color.a, vec3(0), 1};\nreturn IncomingLight(" + number +
                ", surface, DirectionToLight(TypeOfLight(" + number + "), LightAt(" + number +
                "), vPosition)).g;\n}\n}\n";
}

void CpuShader::Run() const
{
    const GlibText name(g_dir_make_tmp("gnomon-shader-XXXXXX", nullptr), g_free);
    const std::filesystem::path folder =
        name ? PathFromUtf8(name.get()) : throw Error("cannot make a temporary folder");
    WriteAtomically(folder / "shader.cpp", m_source);
    const std::optional<std::string> messages = CompileLibrary(folder / "shader.cpp", folder / "shader.so");
    using Function = float (*)(const glsl::Sampler*);
    if (const auto run =
            reinterpret_cast<Function>(messages ? nullptr : LoadFunction(folder / "shader.so", "RunFragment"))) {
        ProbeLines report;
        report.SayFraction("cpu_visibility", run(m_samplers.data()));
        std::cout << report.Text() << std::flush;
    } else {
        const std::string all = messages.value_or("it cannot be loaded");
        const std::size_t error = std::min(all.find(": error: "), all.size());
        std::string_view rest = std::string_view(all).substr(all.rfind('\n', error) + 1);
        Warn(
            "the debugger cannot run this shader, because this line is outside the subset of GLSL that C++ shares; see "
            "docs/debugging.md\n" +
            (error < all.size() ? std::string(TakeLine(rest)) : all));
    }
    std::error_code inUse; // Windows keeps a loaded library
    std::filesystem::remove_all(folder, inUse);
}

} // namespace gnomon
