#include "app/Screen.h"

#include "gl/SettleFramebuffer.h"
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>

namespace gnomon {
namespace {

void CopyColor(glm::ivec2 size)
{
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// 0 if the window has no such buffer.
GLint AskAboutWindow(GLenum buffer, GLenum question)
{
    GLint answer = GL_NONE;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, buffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &answer);
    if (answer != GL_NONE) {
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, buffer, question, &answer);
    }
    return answer;
}

} // namespace

void CheckScreenSize(glm::ivec2 size, int limit)
{
    if (size.x > limit || size.y > limit) {
        throw Error("a size of " + std::to_string(size.x) + "x" + std::to_string(size.y) + " is past the limit of " +
                    std::to_string(limit) + " pixels a side");
    }
}

Screen::Screen(glm::ivec2 firstSize, int samples) : m_samples(samples > 1 ? samples : 0)
{
    if (const int limit = DriverLimit(GL_MAX_SAMPLES); m_samples > limit) {
        throw Error(std::to_string(samples) + " samples are past this driver's limit of " + std::to_string(limit));
    }
    Resize(firstSize);
}

void Screen::Resize(glm::ivec2 newSize)
{
    if (newSize == size) {
        return;
    }
    CheckScreenSize(newSize, DriverLimit(GL_MAX_RENDERBUFFER_SIZE));
    size = newSize;
    if (m_samples > 0) {
        m_resolved = MakeTarget("Screen, resolved", 0, false);
    }
    m_drawn = MakeTarget("Screen", m_samples, true);
    SetInWindow(false);
    Bind();
}

Screen::Target Screen::MakeTarget(const std::string& label, int samples, bool withDepth) const
{
    const auto attach = [&](GLenum attachment, GLenum format, const std::string& part) {
        GLObject buffer = GLObject::Renderbuffer(label + part);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.Id());
        return buffer;
    };

    Target target;
    target.object = GLObject::Framebuffer(label);
    target.color = attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, " colour");
    if (withDepth) {
        target.depthAndStencil = attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, " depth and stencil");
    }
    CheckFramebuffer(label);
    return target;
}

void Screen::Bind() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    SettleFramebuffer();
}

bool Screen::MatchesWindow() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const bool matches = m_samples == 0 && DriverLimit(GL_SAMPLES) == 0 &&
                         AskAboutWindow(GL_BACK_LEFT, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB &&
                         AskAboutWindow(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) == 24 &&
                         AskAboutWindow(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) == 8;
    Bind();
    return matches;
}

void Screen::BindFinishedPicture() const
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    if (m_samples > 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_resolved.object.Id());
        glEnable(GL_FRAMEBUFFER_SRGB); // so that samples are averaged as light, not as codes
        CopyColor(size);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, m_resolved.object.Id());
    }
    glDisable(GL_FRAMEBUFFER_SRGB); // from here on the codes are copied as they are
}

Image Screen::Read() const
{
    Image image(size.x, size.y);
    BindFinishedPicture();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    glEnable(GL_FRAMEBUFFER_SRGB);
    Bind();
    for (glm::u8vec4& pixel : image.pixels) {
        pixel.a = 255;
    }
    return image;
}

void Screen::CopyToWindow()
{
    if (IsInWindow()) {
        return;
    }
    BindFinishedPicture();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (GLEW_VERSION_4_4) {
        CopyColor(size);
    } else {
        m_copy.CopyToWindow(size);
    }
    glEnable(GL_FRAMEBUFFER_SRGB);
}

} // namespace gnomon
