#pragma once

#include <GL/glew.h>

namespace gnomon {

// A window's rows run the other way from a texture's. If glClear comes first after a change between the two, Mesa 22
// does not tell the shader in use, and its dFdy has the wrong sign. A question about the framebuffer makes it do so.
inline void SettleFramebuffer()
{
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
}

} // namespace gnomon
