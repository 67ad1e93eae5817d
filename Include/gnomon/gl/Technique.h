#pragma once

#include <gnomon/core/Files.h>
#include <gnomon/core/Uniforms.h>
#include <gnomon/gl/GLObject.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>

namespace gnomon {

class EyeListener;
class ShaderProgram;
struct UniformName;
struct ShaderRecipe;

// For the engine's own drawing: which of a technique's programs a draw needs, and what makes its shaders.
using VariantKey = std::array<std::uint32_t, 7>;
using Specialize = ShaderRecipe (*)(ShaderRecipe recipe, const VariantKey& key, const std::set<std::string>& stages);

// A shader program made from GLSL files. Make one from two files; or derive from it, add the shaders and call Finalize
// in the constructor, and give each uniform a typed setter.
//
// Saving one of the files reloads the program, and its uniforms keep their values. An edit that does not compile is
// reported, and the last good program stays in use.
class Technique {
public:
    using UniformValue = gnomon::UniformValue;
    using Files = std::vector<std::filesystem::path>;

    explicit Technique(std::string name);
    Technique(const std::filesystem::path& vertexShader, const std::filesystem::path& fragmentShader); // and Finalize
    Technique(const Technique&) = delete;
    Technique& operator=(const Technique&) = delete;
    virtual ~Technique();

    // Files of the same type are joined in the order given, so one can define a function that another only declares.
    // `#include "name"` looks beside the file and then in Common/Shaders. It takes each file once, and ignores #if.
    void AddShader(GLenum type, const std::filesystem::path& file);

    // The outputs that transform feedback records, interleaved in this order. Call it before Finalize.
    void SetFeedbackOutputs(std::vector<std::string> names);

    // Reads, compiles and links. Throws an Error with the file, the line and the source text.
    void Finalize();

    // Makes this the program that draws, with the uniforms that the setters have given it.
    void Enable();

    // App does this between frames; without one, call it yourself. Returns how many times it has happened, for those
    // who keep what an older program drew.
    int ReloadIfSaved();

    // Takes effect at the next Enable. Each combination of defines and stages is a variant, compiled once and kept.
    void SetDefine(const std::string& name, const std::string& value);
    void SetDefine(const std::string& name, int value) { SetDefine(name, std::to_string(value)); }

    // A stage is the lines from `#pragma stage(NAME)` to `#pragma end_stage`, usually one function. From the next
    // Enable, these files take their place; std::nullopt brings them back. Returns what was set before.
    std::optional<Files> SetStage(const std::string& name, std::optional<Files> files);

    // What SetStage has set; empty if nothing.
    Files GetStage(const std::string& name) const;

    // Whether its shaders include that stage.
    bool HasStage(const std::string& name) const;

    // May leave this technique enabled. An object's or a material's own value replaces this one for that draw alone.
    // A uniform that the compiler has dropped as unused is no error, but a name that
    // is in none of the shader files gives one warning.
    void SetUniform(const std::string& name, const UniformValue& value);

    // The same with no warning, for code that serves many techniques, of which some have no use for the value.
    void SetOptionalUniform(const std::string& name, const UniformValue& value);

    // The rest is for the engine's own drawing, and is not released.
    ShaderProgram& Enable(const VariantKey& variant, Specialize specialize);
    void SetUniform(const UniformName& name, const UniformValue& value);
    void SetMatrix(const UniformName& name, const glm::mat4& matrix); // for those that change with each object
    void SetMatrix(const UniformName& name, const glm::mat3& matrix);
    void SetForOneDraw(const UniformValues& values);
    std::shared_ptr<EyeListener> eyeListener;
    struct State;

private:
    std::unique_ptr<State> m_state;
};

// Replaces a stage for as long as it lives. An empty path leaves the stage as it is.
class ScopedStage {
public:
    ScopedStage(Technique& technique, const char* name, const std::filesystem::path& file);
    ScopedStage(Technique& technique, const char* name, const Technique::Files& files);
    ScopedStage(const ScopedStage&) = delete;
    ScopedStage& operator=(const ScopedStage&) = delete;
    ~ScopedStage();

private:
    Technique* m_technique = nullptr; // null if nothing was replaced
    const char* m_name;
    std::optional<Technique::Files> m_before;
};

} // namespace gnomon
