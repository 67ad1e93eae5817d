#pragma once

#include "Shaders/probe/builtins.hpp"

#include <GL/glew.h>

#include <optional>

namespace gnomon {

// A copy of what a sampler of this type, such as GL_SAMPLER_2D, reads on that unit. Nothing for a type that
// builtins.hpp lacks.
std::optional<glsl::Sampler> ReadSampler(GLenum type, int unit);

} // namespace gnomon
