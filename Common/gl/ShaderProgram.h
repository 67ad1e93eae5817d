#pragma once

#include "gl/Names.h"
#include "gl/ShaderSource.h"
#include <gnomon/core/Uniforms.h>

#include <optional>
#include <span>

namespace gnomon {

// A value that a technique's setter has given.
struct OwnUniform {
    UniformName name;
    UniformValue value;
    std::uint64_t revision = 0;
};
using OwnUniforms = std::map<std::size_t, OwnUniform>; // by the numbers of their names

struct ActiveUniform {
    GLuint index;
    std::string name; // an array's ends in "[0]"
    GLenum type;
    GLint elements;
};

// Those that the compiler has kept.
std::vector<ActiveUniform> ListActiveUniforms(GLuint program);

// One compiled and linked program, and the values that its uniforms hold. It must be in use for any of them to be set.
class ShaderProgram {
public:
    // Throws an Error with the file, the line and the source text.
    ShaderProgram(std::string label, std::span<const ShaderSource> sources, const ShaderDefines& defines,
                  const std::vector<std::string>& feedbackOutputs);

    // Does nothing if the program has no such uniform.
    void Set(const UniformName& name, const UniformValue& value);

    // The same, for the value of a material or an object.
    void Override(const UniformName& name, const UniformValue& value);

    // Takes back those of the last draw, and sets the values that have changed since its own revision.
    void CatchUp(const OwnUniforms& own, std::uint64_t ownRevision);

    GLuint id = 0;
    std::vector<GLint> matrixLocations; // by the numbers of the names that there were when it was linked
    std::uint64_t revision = 0;         // the technique's, when this program was last in use
    bool hasOwnOverrides = false;       // some that the next mesh with this program may not set

private:
    struct Uniform {
        GLint location = -1;
        GLenum type = GL_NONE;
        std::size_t acceptedKind = std::variant_npos; // the alternative of UniformValue that has been checked
        bool isOverridden = false;
        std::optional<UniformValue> held;    // what Override gave it last, unless it has been Set since
        std::optional<UniformValue> initial; // read when it is first overridden
    };

    // Gives each overridden uniform the technique's own value, or else the shader's default.
    void Restore(const OwnUniforms& own);

    GLenum TypeOf(const UniformName& name);
    bool Accept(const UniformName& name, const UniformValue& value);

    std::string m_label;
    GLObject m_program;
    std::vector<Uniform> m_uniforms; // by the numbers of their names
    std::vector<UniformName> m_overridden;
};

} // namespace gnomon
