#pragma once

#include "gl/ShaderCache.h"
#include "gl/ShaderReloader.h"
#include "gl/UniformSpelling.h"

namespace gnomon {

// OpenGL keeps uniforms in each program. A technique has a program for each variant, so it keeps its values here too,
// and gives a program those that it has missed.
struct Technique::State {
    explicit State(std::string name) : cache(std::move(name)) {}

    static State& Of(const Technique& technique) { return *technique.m_state; }

    // What a setter has given the uniform; nothing if none has.
    template <class Value>
    std::optional<Value> Given(const std::string& name) const
    {
        const std::size_t number = UniformName(name).number;
        if constexpr (std::is_same_v<Value, glm::mat4>) {
            if (matrices.contains(number)) {
                return matrices.at(number);
            }
        }
        const auto own = uniforms.find(number);
        const Value* value = own != uniforms.end() ? std::get_if<Value>(&own->second.value) : nullptr;
        return value != nullptr ? std::optional(*value) : std::nullopt;
    }

    ShaderProgram& Compile(const VariantKey& variant, Specialize specialize);
    void SendValuesTo(ShaderProgram& program);

    ShaderRecipe recipe;
    ShaderCache cache;
    std::map<VariantKey, std::shared_ptr<ShaderProgram>> programs; // for the recipe as it stands
    std::shared_ptr<ShaderProgram> lastGood;                       // it stands in for one that an edit has broken

    // Null until the first Enable. So the setters in a lesson's constructor leave no program in use whose shadow map
    // is not bound yet, which NVIDIA's driver would object to at the next glClear.
    ShaderProgram* current = nullptr;
    OwnUniforms uniforms;
    std::uint64_t revision = 0; // counts the changes to those

    // By the numbers of their names. These change with each object, so every switch of programs sends them.
    std::map<std::size_t, glm::mat4> matrices;
    std::map<std::size_t, glm::mat3> normalMatrices;

    GLuint blockBuffer = 0; // the values of its uniform block, which all its programs read
    UniformSpelling spelling;
    int reloads = 0;
};

} // namespace gnomon
