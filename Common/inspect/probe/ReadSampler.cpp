#include "inspect/probe/ReadSampler.h"

#include <gnomon/gl/Driver.h>

#include <glm/gtc/color_space.hpp>

#include <map>
#include <memory>
#include <vector>

namespace gnomon {
namespace {

GLint LevelParameter(GLenum target, GLenum name)
{
    GLint value = 0;
    glGetTexLevelParameteriv(target, 0, name, &value);
    return value;
}

// A sampler object on the unit comes before the texture's own settings.
GLint SamplingParameter(GLenum target, GLenum name)
{
    GLint value = 0;
    const auto sampler = static_cast<GLuint>(DriverLimit(GL_SAMPLER_BINDING));
    sampler != 0 ? glGetSamplerParameteriv(sampler, name, &value) : glGetTexParameteriv(target, name, &value);
    return value;
}

} // namespace

std::optional<glsl::Sampler> ReadSampler(GLenum type, int unit)
{
    const std::map<GLenum, GLenum> targets = {{GL_SAMPLER_2D, GL_TEXTURE_2D},
                                              {GL_SAMPLER_2D_SHADOW, GL_TEXTURE_2D},
                                              {GL_SAMPLER_2D_ARRAY, GL_TEXTURE_2D_ARRAY},
                                              {GL_SAMPLER_2D_ARRAY_SHADOW, GL_TEXTURE_2D_ARRAY},
                                              {GL_SAMPLER_BUFFER, GL_TEXTURE_BUFFER}};
    if (!targets.contains(type)) {
        return std::nullopt;
    }
    const GLenum target = targets.at(type);
    const auto active = static_cast<GLenum>(DriverLimit(GL_ACTIVE_TEXTURE));
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));

    glsl::Sampler sampler;
    const glm::ivec3 size(LevelParameter(target, GL_TEXTURE_WIDTH), LevelParameter(target, GL_TEXTURE_HEIGHT),
                          LevelParameter(target, GL_TEXTURE_DEPTH));
    sampler.size = glm::max(size, 1);
    const glm::vec<3, std::size_t> side = sampler.size;
    const std::size_t channels = LevelParameter(target, GL_TEXTURE_DEPTH_SIZE) > 0 ? 1 : 4;
    const auto numbers = std::make_shared<std::vector<float>>(channels * side.x * side.y * side.z);
    if (size.x > 0 && target == GL_TEXTURE_BUFFER) { // taken to hold four floats a texel
        glBindBuffer(GL_COPY_READ_BUFFER,
                     static_cast<GLuint>(LevelParameter(target, GL_TEXTURE_BUFFER_DATA_STORE_BINDING)));
        GLint bytes = 0;
        glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, std::min<GLsizeiptr>(bytes, GLsizeiptr{16} * size.x),
                           numbers->data());
    } else if (size.x > 0) {
        glGetTexImage(target, 0, channels == 1 ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, numbers->data());
        sampler.isLinear = SamplingParameter(target, GL_TEXTURE_MAG_FILTER) == GL_LINEAR;
        sampler.repeats = SamplingParameter(target, GL_TEXTURE_WRAP_S) == GL_REPEAT;
    }
    const bool isSrgb = LevelParameter(target, GL_TEXTURE_INTERNAL_FORMAT) == GL_SRGB8_ALPHA8;
    glActiveTexture(active);

    sampler.fetch = [=](glm::vec<3, std::size_t> texel) {
        const float* at = &numbers->at(channels * ((texel.z * side.y + texel.y) * side.x + texel.x));
        const glm::vec4 stored =
            channels == 1 ? glm::vec4(at[0], 0.0f, 0.0f, 1.0f) : glm::vec4(at[0], at[1], at[2], at[3]);
        return isSrgb ? glm::convertSRGBToLinear(stored) : stored;
    };
    return sampler;
}

} // namespace gnomon
