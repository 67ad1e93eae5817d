#include "inspect/probe/ReadTarget.h"

#include "gl/SavedState.h"
#include <gnomon/gl/GLObject.h>

#include <glm/gtc/color_space.hpp>

#include <map>
#include <utility>

namespace gnomon {
namespace {

// Of the framebuffer that is bound for drawing, which must not be the window's.
GLint AskAboutColorTarget(GLenum question)
{
    GLint answer = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, static_cast<GLenum>(DriverLimit(GL_DRAW_BUFFER0)),
                                          question, &answer);
    return answer;
}

GLenum FormatOfMultisampledTarget()
{
    const auto name = static_cast<GLuint>(AskAboutColorTarget(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    GLint format = 0;
    if (ColorTexture() == 0) {
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
    } else {
        const auto before = static_cast<GLuint>(DriverLimit(GL_TEXTURE_BINDING_2D_MULTISAMPLE));
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, name);
        glGetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, before);
    }
    return static_cast<GLenum>(format);
}

glm::vec3 ReadBoundColor(glm::ivec2 pixel)
{
    const auto packBuffer = static_cast<GLuint>(DriverLimit(GL_PIXEL_PACK_BUFFER_BINDING));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glm::vec4 color(0.0f);
    glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA, GL_FLOAT, &color.x);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, packBuffer);
    return color;
}

// Samples cannot be read. They have to be averaged into a target of the same format first.
glm::vec3 ReadResolvedColor(GLuint framebuffer, glm::ivec2 pixel)
{
    const GLenum format = FormatOfMultisampledTarget();
    const GLObject storage = GLObject::Renderbuffer("One resolved pixel");
    glRenderbufferStorage(GL_RENDERBUFFER, format, 1, 1);
    const GLObject resolved = GLObject::Framebuffer("One resolved pixel");
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage.Id());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(pixel.x, pixel.y, pixel.x + 1, pixel.y + 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.Id());
    return ReadBoundColor({0, 0});
}

} // namespace

glm::vec3 ReadColor(GLuint framebuffer, glm::ivec2 pixel)
{
    const SavedTarget target;
    const SavedSwitch srgb(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const GLint type = framebuffer != 0 ? AskAboutColorTarget(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) : GL_FLOAT;
    if (type == GL_INT || type == GL_UNSIGNED_INT) {
        return glm::vec3(0.0f);
    }
    const auto readBuffer = static_cast<GLenum>(DriverLimit(GL_READ_BUFFER));
    glReadBuffer(static_cast<GLenum>(DriverLimit(GL_DRAW_BUFFER0)));
    const bool hasSamples = framebuffer != 0 && DriverLimit(GL_SAMPLE_BUFFERS) > 0;
    const glm::vec3 color = hasSamples ? ReadResolvedColor(framebuffer, pixel) : ReadBoundColor(pixel);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glReadBuffer(readBuffer);
    return glm::mix(color, glm::vec3(0.0f), glm::isnan(color));
}

bool IsClearColor(const glm::vec3& color)
{
    glm::vec4 clear(0.0f);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, &clear.x);
    const auto is = [&](const glm::vec3& other) { return glm::distance(color, other) < 0.01f; };
    return is(glm::vec3(0.0f)) || is(clear) || is(glm::convertLinearToSRGB(glm::vec3(clear)));
}

GLint ColorTexture()
{
    const bool isTexture = DriverLimit(GL_DRAW_FRAMEBUFFER_BINDING) != 0 &&
                           AskAboutColorTarget(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE;
    return isTexture ? AskAboutColorTarget(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) : 0;
}

std::map<GLint, bool> TexturesBeingRead()
{
    const std::map<GLenum, GLenum> bindings = {{GL_SAMPLER_2D, GL_TEXTURE_BINDING_2D},
                                               {GL_SAMPLER_2D_SHADOW, GL_TEXTURE_BINDING_2D},
                                               {GL_SAMPLER_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
                                               {GL_SAMPLER_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                               {GL_SAMPLER_2D_ARRAY_SHADOW, GL_TEXTURE_BINDING_2D_ARRAY}};
    const auto program = static_cast<GLuint>(DriverLimit(GL_CURRENT_PROGRAM));
    const auto active = static_cast<GLenum>(DriverLimit(GL_ACTIVE_TEXTURE));
    GLint uniforms = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    std::map<GLint, bool> textures;
    for (GLuint index = 0; std::cmp_less(index, uniforms); ++index) {
        std::array<char, 256> name{};
        GLint elements = 0;
        GLenum type = GL_NONE;
        glGetActiveUniform(program, index, GLsizei{name.size()}, nullptr, &elements, &type, name.data());
        if (bindings.contains(type)) {
            GLint unit = 0;
            glGetUniformiv(program, glGetUniformLocation(program, name.data()), &unit);
            glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
            textures[DriverLimit(bindings.at(type))] = bindings.at(type) == GL_TEXTURE_BINDING_2D_ARRAY;
        }
    }
    glActiveTexture(active);
    textures.erase(0);
    return textures;
}

} // namespace gnomon
