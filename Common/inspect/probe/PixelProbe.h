#pragma once

#include "inspect/SeenDraw.h"
#include "inspect/probe/ProbeAnswer.h"

namespace gnomon {

struct ProbeQuestion {
    glm::ivec2 pixel;                   // from the top left
    std::optional<std::size_t> light{}; // with none, each light that has a shadow and reaches the point
};

// Follows one pixel through a frame, in each framebuffer of the screen's size. A draw that reaches the pixel is
// repeated with its own shaders, to learn what they have asked of the shadow test. If the pixel's colour changes in any
// other way, the answer becomes "unknown".
class PixelProbe {
public:
    PixelProbe(const ProbeQuestion& question, DrawRepeater& repeater) : m_question(question), m_repeater(&repeater) {}

    void OnDraw(const SeenDraw& draw, const FrameSoFar& frame);
    void OnScreenPass(const RepeatableDraw& draw, const FrameSoFar& frame);

    // For the screen as it is now.
    ProbeAnswer Answer(const FrameSoFar& frame);

    glm::ivec2 Pixel() const { return m_question.pixel; }

private:
    // The pixel in one framebuffer.
    struct Target {
        GLint texture = 0;
        glm::vec3 color{0.0f}; // when it was last looked at
        ProbeAnswer answer{};
        bool hasShadowTests = false; // some draw into it has had one, at whichever pixels
    };

    glm::ivec2 FromBottom(const FrameSoFar& frame) const;
    Target* FindTarget(const FrameSoFar& frame);
    void NoteUnseenChange(GLuint framebuffer, Target& target, const FrameSoFar& frame) const;
    void Follow(const RepeatableDraw& draw, ProbeAnswer answer, Target& target, const FrameSoFar& frame);
    bool AskShader(const RepeatableDraw& draw, ProbeAnswer& answer, const FrameSoFar& frame);
    const Target* OnlySourceOfPass(const FrameSoFar& frame);

    ProbeQuestion m_question;
    DrawRepeater* m_repeater;
    std::map<GLuint, Target> m_targets;
};

} // namespace gnomon
