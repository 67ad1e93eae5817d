#include "gl/ReadableShaders.h"

#include "core/Safekeeping.h"
#include <gnomon/core/Text.h>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSeal = "// Written by --show-shaders. To change the shader, edit the files named below.";

// "if" for all five of #if, #ifdef, #ifndef, #elif and #else, and for #endif; empty for a line that is no directive.
std::string_view DirectiveOf(const ShaderSource::Line& line)
{
    std::string_view rest = line.isInComment ? "" : DirectiveArgument(line.text, "");
    const std::string_view word = TakeWord(rest);
    return word.starts_with("if") || word.starts_with("el") || word == "endif" ? "if" : word;
}

// The driver's own preprocessor decides: it compiles the directives alone, with a uniform after each that branches.
std::vector<ShaderSource::Line> LinesThatCount(const ShaderSource& source, const ShaderDefines& defines)
{
    std::string uniforms;
    std::string body;
    for (std::size_t i = 0; i < source.lines.size(); ++i) {
        const std::string_view directive = DirectiveOf(source.lines[i]);
        body += directive == "if" || directive == "define" || directive == "undef" ? source.lines[i].text + "\n" : "";
        if (directive == "if") {
            uniforms += "uniform vec4 gAfter" + std::to_string(i) + ";\n";
            body += "+ gAfter" + std::to_string(i) + "\n";
        }
    }
    const std::string text =
        source.Header(defines) + uniforms + "void main() { gl_Position = vec4(0.0)\n" + body + "; }\n";
    const char* characters = text.c_str();
    const GLObject shader = GLObject::Shader(GL_VERTEX_SHADER, "Branches");
    const GLObject program = GLObject::Program("Branches");
    glShaderSource(shader.Id(), 1, &characters, nullptr);
    glCompileShader(shader.Id());
    glAttachShader(program.Id(), shader.Id());
    glLinkProgram(program.Id());

    std::vector<ShaderSource::Line> lines;
    bool counts = true;
    for (std::size_t i = 0; i < source.lines.size(); ++i) {
        if (DirectiveOf(source.lines[i]) == "if") {
            counts = glGetUniformLocation(program.Id(), ("gAfter" + std::to_string(i)).c_str()) != -1;
        } else if (counts) {
            lines.push_back(source.lines[i]);
        }
    }
    return lines;
}

std::string ReadableText(const ShaderSource& source, ShaderDefines defines)
{
    std::string text;
    ShaderWords words;
    std::size_t file = source.files.size();
    for (const ShaderSource::Line& line : LinesThatCount(source, defines)) {
        if (Trim(line.text).empty() && (line.file != file || text.ends_with("\n\n"))) {
            continue;
        }
        if (line.file != file) {
            text += "\n// ---- " + source.files[line.file].generic_string() + ":" + std::to_string(line.number) + "\n";
        }
        file = line.file;
        text += line.text + "\n";
        words.Add(line.text);
    }
    std::ranges::for_each(defines, [&](const auto& define) { words.Add(define.second); });
    std::erase_if(defines, [&](const auto& define) { return !words.HasAllOf(define.first); });
    return source.Header(defines) + text;
}

} // namespace

fs::path& ReadableShadersFolder()
{
    thread_local fs::path folder;
    return folder;
}

void WriteReadableShaders(std::span<const ShaderSource> sources, const ShaderDefines& defines)
{
    thread_local std::map<fs::path, std::string> written;
    if (ReadableShadersFolder().empty()) {
        return;
    }
    FileBatch batch;
    batch.MakeFolder(ReadableShadersFolder());
    for (const ShaderSource& source : sources) {
        const std::string text = ReadableText(source, defines);
        fs::path file = ReadableShadersFolder() / (source.main.stem().string() + source.Extension());
        for (int number = 2; !written.try_emplace(file, text).second && written[file] != text; ++number) {
            file.replace_filename(source.main.stem().string() + "-" + std::to_string(number) + source.Extension());
        }
        batch.AddSealed(file, kSeal, text);
    }
    batch.Commit();
}

} // namespace gnomon
