#pragma once

#include <gnomon/core/Lights.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Technique.h>

namespace gnomon {

// A draw that has just happened. OpenGL's state is still as its caller had it.
struct RepeatableDraw {
    Technique& technique;
    std::function<void(Technique&)> repeat;
    bool hasBlendedParts = false;
};

// What a lesson's fragment shader has worked out for one light at one pixel. The rows of Shaders/probe/after_main.glsl.
struct ProbedRows {
    glm::vec3 position; // camera-relative
    float hasSurface;   // 0 or 1, like answersDiffer
    glm::vec3 faceNormal;
    float depth;
    glm::vec3 normal;
    float visibility; // negative if the shader has not asked, like `incoming`
    glm::vec4 color;
    glm::vec3 unshadowed; // the direct light, if nothing were in its way
    float falloff;
    glm::vec3 incoming;
    float answersDiffer; // the shader has asked about this light more than once, and got different answers

    // The rest is about a ShadowSystem's maps.
    glm::vec3 onMap;    // u, v and depth
    float normalOffset; // world units
    float row;          // of the view, in Shaders/view_table.glsl; negative if the light has no views
    float nextRow;      // of the view that it fades into
    float weight;       // 0 if no view holds the point
    float layer;
};

struct ProbedFragment : ProbedRows {
    bool isIgnored = false; // the shader's colour is the same in full shadow as in none
};

// Repeats draws at one pixel, which is counted from the bottom left. It changes no picture, and no state of OpenGL.
class DrawRepeater {
public:
    enum class Reach { Missed, KeptOutByStencil, Drawn };

    // Whether the draw is what the bound framebuffer now shows there.
    Reach FindReach(const RepeatableDraw& draw, glm::ivec2 pixel) const;

    // The draw's nearest fragment there, if it has one at the pixel's centre. Throws an Error if the technique's
    // shaders do not compile with those of the probe.
    std::optional<ProbedFragment> Run(const RepeatableDraw& draw, glm::ivec2 pixel, std::size_t number,
                                      const Light& light, const glm::vec3& eye);

    // The technique that Run draws with, in place of this one.
    const Technique& CopyInUse(const Technique& original) const { return *m_copies.at(&original); }

private:
    Technique& CopyOf(const Technique& original);
    std::optional<ProbedFragment> ReadRows(const RepeatableDraw& draw, Technique& copy, glm::ivec2 pixel) const;
    glm::dvec4 ReadColorWith(float visibility, const RepeatableDraw& draw, Technique& copy, glm::ivec2 pixel) const;

    std::unique_ptr<ColorFBO> m_target; // the rows, and then the lesson's own colour
    std::map<const Technique*, std::unique_ptr<Technique>> m_copies;
};

} // namespace gnomon
