#include "shadow/MapLimits.h"

#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/shadow/ShadowMapFBO.h>

namespace gnomon {

int MomentBytes(GLenum format)
{
    switch (format) {
    case GL_NONE: return 0;
    case GL_R16F: return 2;
    case GL_R32F:
    case GL_RG16F: return 4;
    case GL_RG32F:
    case GL_RGBA16F: return 8;
    default: return 16;
    }
}

std::size_t MemoryOf(int size, int layers, GLenum momentFormat)
{
    const std::int64_t perTexel = std::int64_t{4} * layers + std::int64_t{MomentBytes(momentFormat)} * (layers + 1);
    return static_cast<std::size_t>(perTexel * size * size);
}

void CheckMapSize(int size)
{
    const int largest = DriverLimit(GL_MAX_TEXTURE_SIZE);
    if (size < 1 || size > largest) {
        throw Error("a shadow map of " + std::to_string(size) + " texels a side is outside this GPU's limits of 1 to " +
                    std::to_string(largest));
    }
}

void CheckMapsFit(int size, int layers, GLenum momentFormat)
{
    CheckMapSize(size);
    const std::size_t bytes = MemoryOf(size, layers, momentFormat);
    const std::string need = std::to_string(layers) + " shadow map(s) of " + std::to_string(size) +
                             " texels a side need " + std::to_string(bytes >> 20U) + " MiB, ";
    const std::string cure = "; use smaller maps, or fewer";
    if (bytes > kShadowMemoryBudget) {
        throw Error(need + "past the budget of " + std::to_string(kShadowMemoryBudget >> 20U) + " MiB" + cure);
    }

    // A proxy texture asks the driver "would this fit?" and takes no memory.
    const GLenum format = momentFormat == GL_NONE ? GL_DEPTH_COMPONENT32F : momentFormat;
    GLint acceptedWidth = 0;
    glTexImage3D(GL_PROXY_TEXTURE_2D_ARRAY, 0, static_cast<GLint>(format), size, size, std::max(layers, 0), 0,
                 format == GL_DEPTH_COMPONENT32F ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &acceptedWidth);
    if (acceptedWidth == 0 || layers < 1) {
        throw Error(need + "outside this GPU's limit for one texture" + cure);
    }
}

} // namespace gnomon
