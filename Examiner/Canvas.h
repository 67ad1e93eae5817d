// A framebuffer of the examiner's own, into which it repeats the program's draws.
#pragma once

#include "Draw.h"

#include <cstdint>

namespace gnomon::examine {

// A large picture is sampled, to about 100,000 points.
inline int StrideFor(const Rectangle& viewport)
{
    return 1 + Floor(std::sqrt(static_cast<double>(viewport[2]) * viewport[3] / 125000.0));
}

inline float FromHalf(std::uint16_t half)
{
    const int exponent = (half >> 10U) & 31;
    const float size = exponent == 31 || exponent == 0
                           ? 0.0f
                           : static_cast<float>(1024 + (half & 1023)) * static_cast<float>(1 << exponent) / 0x1p25f;
    return half >= 0x8000 ? 0.0f : size;
}

// Its pictures share one depth buffer, and a stencil buffer that says which draw is seen at each pixel.
class Canvas {
public:
    // It changes OpenGL's state, as all of these do.
    Canvas(const Draw& first, std::size_t pictures)
        : viewport(first.viewport), convention(first.convention), m_framebuffers(std::max<std::size_t>(pictures, 1)),
          m_buffers(pictures + 1)
    {
        glGenFramebuffers(static_cast<GLsizei>(m_framebuffers.size()), m_framebuffers.data());
        glGenRenderbuffers(static_cast<GLsizei>(m_buffers.size()), m_buffers.data());
        for (std::size_t i = 0; i <= pictures; ++i) {
            glBindRenderbuffer(GL_RENDERBUFFER, m_buffers[i]);
            glRenderbufferStorage(GL_RENDERBUFFER, i < pictures ? GL_RGBA16F : GL_DEPTH32F_STENCIL8,
                                  viewport[0] + viewport[2], viewport[1] + viewport[3]);
        }
        const bool wasScissored = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
        glDisable(GL_SCISSOR_TEST);
        AllowWriting();
        for (std::size_t i = 0; i < m_framebuffers.size(); ++i) {
            glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffers[i]);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, m_buffers.back());
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                      pictures > 0 ? m_buffers[i] : 0);
            glDrawBuffer(pictures > 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
            glReadBuffer(pictures > 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
            const std::array<GLfloat, 4> black{};
            glClearBufferfv(GL_COLOR, 0, black.data());
        }
        glClearBufferfi(GL_DEPTH_STENCIL, 0, convention.isReversed ? 0.0f : 1.0f, 0);
        Switch(GL_SCISSOR_TEST, wasScissored);
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas()
    {
        glDeleteFramebuffers(static_cast<GLsizei>(m_framebuffers.size()), m_framebuffers.data());
        glDeleteRenderbuffers(static_cast<GLsizei>(m_buffers.size()), m_buffers.data());
    }

    // Prepares to repeat a draw. A screen pass has no depths of its own to test.
    void Begin(const Draw& draw, bool isScreenPass = false)
    {
        if (draws.size() < 255) {
            draws.push_back(draw);
        }
        AllowWriting();
        glDisablei(GL_BLEND, 0);
        Switch(GL_DEPTH_TEST, !isScreenPass);
        glDepthFunc(convention.isReversed ? GL_GEQUAL : GL_LEQUAL);
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_ALWAYS, static_cast<GLint>(draws.size()), 255);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    }

    void Bind(std::size_t picture = 0) const { glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffers[picture]); }

    // From 0 at the near plane, at every pixel.
    Grid<float> Depths() const
    {
        Grid<float> depths = Read<float>(0, GL_DEPTH_COMPONENT, GL_FLOAT);
        for (std::size_t i = 0; convention.isReversed && i < depths.values.size(); ++i) {
            depths.values[i] = 1.0f - depths.values[i];
        }
        return depths;
    }

    // One more than the place in `draws`.
    Grid<std::uint8_t> DrawNumbers() const { return Read<std::uint8_t>(0, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE); }

    // The sum of red, green and blue, at the sampled pixels.
    Grid<float> Brightness(std::size_t picture) const
    {
        const auto pixels = Read<std::uint64_t>(picture, GL_RGBA, GL_HALF_FLOAT);
        const int stride = StrideFor(viewport);
        Grid<float> sums((pixels.width + stride - 1) / stride, (pixels.height + stride - 1) / stride);
        float* sum = sums.values.data();
        for (int y = 0; y < pixels.height; y += stride) {
            const auto* row = reinterpret_cast<const unsigned char*>(&pixels.At(0, y));
            for (std::ptrdiff_t x = 0; x < pixels.width; x += stride) {
                struct {
                    std::uint16_t red, green, blue;
                } color{};
                std::memcpy(&color, row + 8 * x, sizeof(color));
                *sum++ = FromHalf(color.red) + FromHalf(color.green) + FromHalf(color.blue);
            }
        }
        return sums;
    }

    Rectangle viewport;
    Convention convention;
    std::vector<Draw> draws;

private:
    static void AllowWriting()
    {
        glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_TRUE);
        glStencilMask(255);
    }

    template <class Value>
    Grid<Value> Read(std::size_t picture, GLenum format, GLenum type) const
    {
        Grid<Value> grid(viewport[2], viewport[3]);
        Bind(picture);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(viewport[0], viewport[1], viewport[2], viewport[3], format, type, grid.values.data());
        return grid;
    }

    std::vector<GLuint> m_framebuffers;
    std::vector<GLuint> m_buffers;
};

} // namespace gnomon::examine
