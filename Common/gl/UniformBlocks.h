// Where the buffers of Gnomon's own uniform blocks are bound. OpenGL 3.3 promises 36 such places, and these are the
// last.
#pragma once

#include <gnomon/gl/GLObject.h>

namespace gnomon {

constexpr GLuint kMaterialBinding = 34;  // a mesh binds it for each part
constexpr GLuint kTechniqueBinding = 35; // Technique::Enable binds it

inline void ConnectUniformBlocks(GLuint program)
{
    for (const auto& [name, binding] :
         {std::pair("MaterialBlock", kMaterialBinding), {"LightBlock", kTechniqueBinding}}) {
        if (const GLuint block = glGetUniformBlockIndex(program, name); block != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, block, binding);
        }
    }
}

} // namespace gnomon
