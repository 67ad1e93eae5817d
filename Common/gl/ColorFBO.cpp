#include <gnomon/gl/ColorFBO.h>

#include "gl/SettleFramebuffer.h"
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Texture.h>

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <utility>

namespace gnomon {
namespace {

// The three arguments of glTexImage2D that have to agree.
struct Storage {
    GLenum internalFormat;
    GLenum format = GL_RGBA;
    GLenum type = GL_FLOAT;
};

Storage StorageOf(TargetFormat format)
{
    constexpr std::array<Storage, 13> kInOrderOfTheEnum = {{{GL_SRGB8_ALPHA8},
                                                            {GL_R8},
                                                            {GL_RGBA8},
                                                            {GL_R16F},
                                                            {GL_RG16F},
                                                            {GL_RGBA16F},
                                                            {GL_R32F},
                                                            {GL_RG32F},
                                                            {GL_RGBA32F},
                                                            {GL_R32I, GL_RGBA_INTEGER, GL_INT},
                                                            {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
                                                            {GL_R32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
                                                            {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT}}};
    return kInOrderOfTheEnum.at(static_cast<std::size_t>(format));
}

Storage StorageOf(DepthFormat format)
{
    if (format == DepthFormat::Depth24Stencil8) {
        return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    }
    return {format == DepthFormat::Depth32F ? GLenum{GL_DEPTH_COMPONENT32F} : GLenum{GL_DEPTH_COMPONENT24},
            GL_DEPTH_COMPONENT};
}

// Makes a texture, and attaches it to the bound framebuffer.
GLObject Attach(GLenum attachment, const Storage& storage, glm::ivec2 size, int samples, const std::string& label)
{
    const GLenum kind = samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    const int boundBefore = DriverLimit(samples > 0 ? GL_TEXTURE_BINDING_2D_MULTISAMPLE : GL_TEXTURE_BINDING_2D);
    GLObject texture = GLObject::Texture(kind, label);
    if (samples > 0) {
        glTexImage2DMultisample(kind, samples, storage.internalFormat, size.x, size.y, GL_TRUE);
    } else {
        glTexImage2D(kind, 0, static_cast<GLint>(storage.internalFormat), size.x, size.y, 0, storage.format,
                     storage.type, nullptr);
        const GLint filter = storage.format == GL_RGBA ? GL_LINEAR : GL_NEAREST;
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter); // the default needs mipmaps
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture.Id(), 0);
    glBindTexture(kind, static_cast<GLuint>(boundBefore)); // a texture must not be read while it is drawn to
    return texture;
}

template <class Pixel>
glm::dvec4 Read(glm::ivec2 pixel, const Storage& storage)
{
    Pixel value(0);
    glReadPixels(pixel.x, pixel.y, 1, 1, storage.format, storage.type, glm::value_ptr(value));
    return value;
}

} // namespace

ColorFBO::ColorFBO(const std::string& label, glm::ivec2 size, const FramebufferLayout& layout)
    : m_size(size), m_layout(layout), m_textureKind(layout.samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D),
      m_framebuffer(GLObject::Framebuffer(label))
{
    if (size.x <= 0 || size.y <= 0) {
        throw Error("ColorFBO " + label + ": give a size of at least 1 x 1 pixels, such as App::ScreenSize()");
    }
    if (std::cmp_greater(layout.targets.size(), DriverLimit(GL_MAX_DRAW_BUFFERS))) {
        throw Error(label + ": this driver's limit is " + std::to_string(DriverLimit(GL_MAX_DRAW_BUFFERS)) +
                    " targets");
    }
    if (layout.depth != DepthFormat::None) {
        m_depth =
            Attach(layout.depth == DepthFormat::Depth24Stencil8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                   StorageOf(layout.depth), size, layout.samples, label + " depth");
    }

    std::vector<GLenum> attachments;
    for (const TargetFormat format : layout.targets) {
        attachments.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(m_targets.size()));
        m_targets.push_back(Attach(attachments.back(), StorageOf(format), size, layout.samples,
                                   label + " colour " + std::to_string(m_targets.size())));
    }
    if (attachments.empty()) {
        attachments.push_back(GL_NONE);
    }
    glDrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
    glReadBuffer(attachments.front());
    CheckFramebuffer(label);
}

ColorFBO::ColorFBO(const std::string& label, glm::ivec2 size, int targets, int samples)
    : ColorFBO(label, size,
               {std::vector(static_cast<std::size_t>(targets), TargetFormat::Srgb8), DepthFormat::Depth24, samples})
{
}

void ColorFBO::BindForWriting() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, Id());
    glViewport(0, 0, m_size.x, m_size.y);
    SettleFramebuffer();
}

void ColorFBO::Clear() const
{
    BindForWriting();
    for (GLint i = 0; const TargetFormat format : m_layout.targets) {
        if (const GLenum type = StorageOf(format).type; type == GL_INT) {
            glClearBufferiv(GL_COLOR, i++, std::array<GLint, 4>{}.data());
        } else if (type == GL_UNSIGNED_INT) {
            glClearBufferuiv(GL_COLOR, i++, std::array<GLuint, 4>{}.data());
        } else {
            glClearBufferfv(GL_COLOR, i++, std::array<GLfloat, 4>{}.data());
        }
    }
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1.0f, 0);
}

void ColorFBO::BindForReading(int unit, int target) const
{
    if (target < 0 || std::cmp_greater_equal(target, m_targets.size())) {
        throw Error("ColorFBO::BindForReading: there is no target " + std::to_string(target) +
                    "; give the unit first, then the target from 0");
    }
    BindTexture(unit, m_textureKind, m_targets.at(static_cast<std::size_t>(target)).Id());
}

void ColorFBO::BindDepthForReading(int unit) const
{
    if (m_layout.depth == DepthFormat::None) {
        throw Error("ColorFBO::BindDepthForReading: it has no depth; give FramebufferLayout::depth a format");
    }
    BindTexture(unit, m_textureKind, m_depth.Id());
}

glm::dvec4 ColorFBO::ReadPixel(glm::ivec2 pixel, int target) const
{
    const Storage storage = StorageOf(m_layout.targets.at(static_cast<std::size_t>(target)));
    const auto boundBefore = static_cast<GLuint>(DriverLimit(GL_READ_FRAMEBUFFER_BINDING));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, Id());
    glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(target));
    glm::dvec4 value(0.0);
    switch (storage.type) {
    case GL_INT: value = Read<glm::ivec4>(pixel, storage); break;
    case GL_UNSIGNED_INT: value = Read<glm::uvec4>(pixel, storage); break;
    default: value = Read<glm::vec4>(pixel, storage); break;
    }
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, boundBefore);
    return value;
}

} // namespace gnomon
