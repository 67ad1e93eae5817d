#pragma once

#include "app/SrgbCopy.h"
#include <gnomon/core/Image.h>
#include <gnomon/gl/GLObject.h>

namespace gnomon {

// Throws an Error if a side is longer than `limit`.
void CheckScreenSize(glm::ivec2 size, int limit);

// The framebuffer that lessons draw into. Being our own, it is the same under every backend, and a screenshot of it
// cannot be spoilt by the overlay or by another window.
class Screen {
public:
    Screen(glm::ivec2 firstSize, int samples);

    glm::ivec2 size{0};
    GLuint framebuffer = 0; // the one to draw into

    void Resize(glm::ivec2 newSize);
    void Bind() const;

    // The window's own framebuffer can stand in for it if the formats agree. That keeps no picture past a swap.
    bool MatchesWindow() const;
    void SetInWindow(bool isInWindow) { framebuffer = isInWindow ? 0 : m_drawn.object.Id(); }
    bool IsInWindow() const { return framebuffer == 0; }

    Image Read() const;

    void CopyToWindow();

private:
    struct Target {
        GLObject object;
        GLObject color;
        GLObject depthAndStencil;
    };

    Target MakeTarget(const std::string& label, int samples, bool withDepth) const;
    void BindFinishedPicture() const;

    int m_samples;
    Target m_drawn;
    Target m_resolved; // only with multisampling
    SrgbCopy m_copy;
};

} // namespace gnomon
