// The framebuffer that the colour pass draws into: finding it, and reading it.
#pragma once

#include "KeptState.h"

namespace gnomon::examine {

// Of the framebuffer that is bound for reading. 0 if nothing is attached there.
inline GLint Attachment(GLenum attachment, GLenum name)
{
    GLint value = GL_NONE;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                          &value);
    if (value != GL_NONE) {
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, name, &value);
    }
    return value;
}

struct Storage {
    GLint width = 0;
    GLint height = 0;
    GLint format = 0;
};

inline Storage StorageOf(GLenum attachment, bool hasSamples)
{
    Storage storage;
    const auto name = static_cast<GLuint>(Attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    if (Attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_RENDERBUFFER) {
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &storage.width);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &storage.height);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &storage.format);
    } else if (name != 0) {
        const GLenum target = hasSamples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        glBindTexture(target, name);
        glGetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &storage.width);
        glGetTexLevelParameteriv(target, 0, GL_TEXTURE_HEIGHT, &storage.height);
        glGetTexLevelParameteriv(target, 0, GL_TEXTURE_INTERNAL_FORMAT, &storage.format);
    }
    return TakeErrors() == GL_NO_ERROR ? storage : Storage();
}

struct Target {
    GLuint framebuffer = 0;
    GLenum buffer = GL_NONE;
    std::array<GLint, 4> area{}; // left, bottom, width and height of the camera's picture
    int width = 0;               // of all of it
    int height = 0;
    bool needsResolving = false;

    // Nothing unless it is complete, with colour and depth. Call it just after the colour pass.
    static std::optional<Target> Of(GLuint framebuffer)
    {
        const bool isBound = Name(GL_DRAW_FRAMEBUFFER_BINDING) == framebuffer;
        const std::array<GLint, 4> viewport = Integers(GL_VIEWPORT);
        const std::array<GLint, 4> scissorBox = Integers(GL_SCISSOR_BOX); // at first, the window's size
        const KeptState kept;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        Target target{framebuffer, Name(GL_DRAW_BUFFER0), viewport, viewport[0] + viewport[2],
                      viewport[1] + viewport[3]};
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE || target.buffer == GL_NONE ||
            Attachment(framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) == 0) {
            return std::nullopt;
        }
        if (framebuffer == 0) { // OpenGL does not tell a window's size
            const bool isMeasured = scissorBox != viewport && EndsAt(scissorBox[2], scissorBox[3]);
            target.width = isMeasured ? scissorBox[2] : target.width;
            target.height = isMeasured ? scissorBox[3] : target.height;
            return target;
        }
        target.needsResolving = Integer(GL_SAMPLES) > 0;
        const Storage depths = StorageOf(GL_DEPTH_ATTACHMENT, target.needsResolving);
        target.width = depths.width;
        target.height = depths.height;
        target.area = isBound ? viewport : std::array<GLint, 4>{0, 0, depths.width, depths.height};
        return depths.width > 0 ? std::optional(target) : std::nullopt;
    }

    // Most drivers leave alone what would be read from beyond the window.
    static bool EndsAt(int width, int height)
    {
        KeptState::UsePlainPixels();
        const auto isInside = [](int x, int y) {
            float depth = -1.0f;
            glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
            return depth >= 0.0f;
        };
        return isInside(width - 1, height - 1) && !isInside(width, 0) && !isInside(0, height);
    }

    Grid<float> Depths() const { return Read(GL_DEPTH_COMPONENT, 1); }

    // The sum of red, green and blue.
    Grid<float> Brightness() const { return Read(GL_RGB, 3); }

    Grid<float> Read(GLenum format, std::size_t channels) const
    {
        const KeptState kept;
        KeptState::UsePlainPixels();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        const GLuint readBefore = Name(GL_READ_BUFFER);
        glReadBuffer(buffer);
        std::array<GLuint, 2> copy{}; // a framebuffer and its renderbuffer, since samples cannot be read
        if (needsResolving) {
            const bool isDepth = channels == 1;
            const Storage storage = StorageOf(isDepth ? GL_DEPTH_ATTACHMENT : buffer, true);
            glGenFramebuffers(1, &copy.front());
            glGenRenderbuffers(1, &copy.back());
            glBindRenderbuffer(GL_RENDERBUFFER, copy.back());
            glRenderbufferStorage(GL_RENDERBUFFER, static_cast<GLenum>(storage.format), width, height);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy.front());
            glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                      GL_RENDERBUFFER, copy.back());
            glDrawBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                              isDepth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, copy.front());
            glReadBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
        }
        Grid<float> grid(area[2], area[3]);
        std::vector<float> numbers(channels * grid.values.size());
        glReadPixels(area[0], area[1], area[2], area[3], format, GL_FLOAT, numbers.data());
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            grid.values[i / channels] += std::isfinite(numbers[i]) ? numbers[i] : 0.0f;
        }
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glReadBuffer(readBefore);
        glDeleteFramebuffers(1, &copy.front());
        glDeleteRenderbuffers(1, &copy.back());
        return grid;
    }
};

// The one that is left bound, if it holds a scene. A program that ends with a screen pass has its scene in another.
inline std::optional<Target> FindTarget()
{
    std::vector<GLuint> candidates = {Name(GL_DRAW_FRAMEBUFFER_BINDING)};
    for (GLuint name = 1; name < 1024; ++name) {
        if (glIsFramebuffer(name) == GL_TRUE) {
            candidates.push_back(name);
        }
    }
    candidates.push_back(0);
    for (const GLuint name : candidates) {
        if (const std::optional<Target> target = Target::Of(name);
            target && target->area[2] > 0 && target->area[3] > 0) {
            const Grid<float> depths = target->Depths();
            std::vector<double> drawn;
            std::copy_if(depths.values.begin(), depths.values.end(), std::back_inserter(drawn),
                         [](float depth) { return depth > 0.0f && depth < 1.0f; });
            if (Quantile(drawn, 1.0) > Quantile(drawn, 0.0) + 1e-6) {
                return target;
            }
        }
    }
    return std::nullopt;
}

} // namespace gnomon::examine
