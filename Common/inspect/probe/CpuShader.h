#pragma once

#include "Shaders/probe/builtins.hpp"
#include "inspect/probe/DrawRepeater.h"

namespace gnomon {

// A debugger cannot stop on the GPU. So this rewrites a technique's shadow test as C++, compiles it, and runs it for
// one fragment. #line directives lead back to the GLSL files, so a breakpoint can be set on any of their lines.
class CpuShader {
public:
    // In a Debug build, under a debugger.
    static bool IsWanted();

    // Copies the code, the uniforms and the textures of the technique's last draw.
    CpuShader(const Technique& technique, std::size_t light, const ProbedFragment& fragment, glm::vec2 pixel);

    // Prints what it finds; or warns, with the first line that is not in the subset that it can run.
    void Run() const;

private:
    std::string m_source;
    std::vector<glsl::Sampler> m_samplers;
};

} // namespace gnomon
