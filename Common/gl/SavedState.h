#pragma once

#include <gnomon/gl/Driver.h>

#include <array>
#include <optional>

namespace gnomon {

// Puts one of OpenGL's switches, such as GL_CULL_FACE, back as it was.
class SavedSwitch {
public:
    explicit SavedSwitch(GLenum name) : m_name(name), m_wasOn(glIsEnabled(name) == GL_TRUE) {}
    SavedSwitch(const SavedSwitch&) = delete;
    SavedSwitch& operator=(const SavedSwitch&) = delete;
    ~SavedSwitch() { m_wasOn ? glEnable(m_name) : glDisable(m_name); }

    GLenum Name() const { return m_name; }

private:
    GLenum m_name;
    bool m_wasOn;
};

// For drawing something else in the middle of a caller's pass. While it lives, the state is that of a plain
// depth-tested pass; then the caller's framebuffers, viewport and switches come back.
class SavedTarget {
public:
    SavedTarget()
    {
        glGetIntegerv(GL_VIEWPORT, m_viewport.data());
        glGetIntegerv(GL_SCISSOR_BOX, m_scissorBox.data());
        for (const SavedSwitch& each : m_switches) {
            each.Name() == GL_DEPTH_TEST ? glEnable(each.Name()) : glDisable(each.Name());
        }
        glDepthFunc(GL_LESS);
        glDepthMask(GL_TRUE);
    }
    SavedTarget(const SavedTarget&) = delete;
    SavedTarget& operator=(const SavedTarget&) = delete;
    ~SavedTarget()
    {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(m_drawn));
        glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(m_read));
        glViewport(m_viewport[0], m_viewport[1], m_viewport[2], m_viewport[3]);
        glScissor(m_scissorBox[0], m_scissorBox[1], m_scissorBox[2], m_scissorBox[3]);
        glDepthFunc(static_cast<GLenum>(m_depthFunction));
        glDepthMask(m_depthMask != 0 ? GL_TRUE : GL_FALSE);
    }

private:
    int m_drawn = DriverLimit(GL_DRAW_FRAMEBUFFER_BINDING);
    int m_read = DriverLimit(GL_READ_FRAMEBUFFER_BINDING);
    int m_depthFunction = DriverLimit(GL_DEPTH_FUNC);
    int m_depthMask = DriverLimit(GL_DEPTH_WRITEMASK);
    std::array<GLint, 4> m_viewport{};
    std::array<GLint, 4> m_scissorBox{};
    std::array<SavedSwitch, 5> m_switches{SavedSwitch(GL_DEPTH_TEST), SavedSwitch(GL_SCISSOR_TEST),
                                          SavedSwitch(GL_STENCIL_TEST), SavedSwitch(GL_BLEND),
                                          SavedSwitch(GL_CULL_FACE)};
};

// The rest of what such a draw may change. While it lives, every colour channel is written.
class SavedDrawState {
public:
    SavedDrawState()
    {
        glGetBooleanv(GL_COLOR_WRITEMASK, m_colorMask.data());
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    SavedDrawState(const SavedDrawState&) = delete;
    SavedDrawState& operator=(const SavedDrawState&) = delete;
    ~SavedDrawState()
    {
        glColorMask(m_colorMask[0], m_colorMask[1], m_colorMask[2], m_colorMask[3]);
        glBlendEquationSeparate(static_cast<GLenum>(m_rgbEquation), static_cast<GLenum>(m_alphaEquation));
        glUseProgram(static_cast<GLuint>(m_program));
        glBindVertexArray(static_cast<GLuint>(m_vertexArray));
        Counters() = m_counters;
    }

private:
    std::array<GLboolean, 4> m_colorMask{};
    int m_rgbEquation = DriverLimit(GL_BLEND_EQUATION_RGB);
    int m_alphaEquation = DriverLimit(GL_BLEND_EQUATION_ALPHA);
    int m_program = DriverLimit(GL_CURRENT_PROGRAM);
    int m_vertexArray = DriverLimit(GL_VERTEX_ARRAY_BINDING);
    FrameCounters m_counters = Counters();
};

// While it lives, this winding is the front, and back faces are culled if that is asked for.
class Faces {
public:
    Faces(std::optional<GLenum> front, bool cullsBack) : m_frontBefore(front ? DriverLimit(GL_FRONT_FACE) : 0)
    {
        if (front) {
            glFrontFace(*front);
        }
        if (cullsBack) {
            m_culling.emplace(GL_CULL_FACE);
            glEnable(GL_CULL_FACE);
        }
    }
    Faces(const Faces&) = delete;
    Faces& operator=(const Faces&) = delete;
    ~Faces()
    {
        if (m_frontBefore != 0) {
            glFrontFace(static_cast<GLenum>(m_frontBefore));
        }
    }

private:
    int m_frontBefore;
    std::optional<SavedSwitch> m_culling;
};

// While it lives, what is drawn is blended by its alpha and writes no depth: glass must not hide the glass behind it.
class AlphaBlending {
public:
    AlphaBlending()
    {
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glDepthMask(GL_FALSE);
    }
    AlphaBlending(const AlphaBlending&) = delete;
    AlphaBlending& operator=(const AlphaBlending&) = delete;
    ~AlphaBlending()
    {
        glBlendFuncSeparate(m_sourceRgb, m_destinationRgb, m_sourceAlpha, m_destinationAlpha);
        glDepthMask(m_depthMask != 0 ? GL_TRUE : GL_FALSE);
    }

private:
    static GLenum Get(GLenum name) { return static_cast<GLenum>(DriverLimit(name)); }

    SavedSwitch m_blend{GL_BLEND};
    GLenum m_sourceRgb = Get(GL_BLEND_SRC_RGB);
    GLenum m_destinationRgb = Get(GL_BLEND_DST_RGB);
    GLenum m_sourceAlpha = Get(GL_BLEND_SRC_ALPHA);
    GLenum m_destinationAlpha = Get(GL_BLEND_DST_ALPHA);
    GLenum m_depthMask = Get(GL_DEPTH_WRITEMASK);
};

} // namespace gnomon
