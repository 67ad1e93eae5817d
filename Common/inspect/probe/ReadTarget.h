// Questions to OpenGL about a lesson's framebuffers and textures. None of them changes any state.
#pragma once

#include <GL/glew.h>
#include <glm/glm.hpp>

#include <map>

namespace gnomon {

// Of the first colour target. `pixel` is counted from the bottom left. Zero for a target that holds integers.
glm::vec3 ReadColor(GLuint framebuffer, glm::ivec2 pixel);

// Whether glClear, or ColorFBO::Clear, would leave this colour.
bool IsClearColor(const glm::vec3& color);

// The texture that the bound framebuffer's first colour target is; 0 for a renderbuffer.
GLint ColorTexture();

// The 2D textures and arrays that the program in use samples, each with whether it is an array.
std::map<GLint, bool> TexturesBeingRead();

} // namespace gnomon
