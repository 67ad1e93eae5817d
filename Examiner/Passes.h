// The checks that need only the draws' state: is there a map, and a shader that reads it?
// Each returns true if it has found a fault that makes the later ones pointless.
#pragma once

#include "Case.h"

namespace gnomon::examine {

inline std::string Size(const Rectangle& viewport)
{
    return Text(viewport[2], " x ", viewport[3]);
}

// The start of the log of a program that has failed to link; empty if none has.
inline std::string FailedLink()
{
    for (GLuint program = 1; program < 512; ++program) {
        GLint isLinked = GL_TRUE;
        if (glIsProgram(program) == GL_TRUE) {
            glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
        }
        std::array<GLchar, 160> log{};
        if (isLinked == GL_FALSE) {
            glGetProgramInfoLog(program, GLsizei{log.size()}, nullptr, log.data());
        }
        if (const std::string text = log.data(); !text.empty()) {
            return Text("Program ", program, " did not link (", text.substr(0, text.find('\n')),
                        "). glUseProgram refuses such a program, and the one before stays in use.");
        }
    }
    return "";
}

inline bool FindFailedLink(Findings& findings, const char* name, const char* symptom)
{
    if (const std::string link = FailedLink(); !link.empty()) {
        findings.push_back(
            {name, Text(symptom, ' ', link),
             "After glLinkProgram, check GL_LINK_STATUS, print glGetProgramInfoLog, and mend the shader."});
        return true;
    }
    return false;
}

// 1 if it is all zero, and 2 if it holds a number that is not finite.
inline int FaultOf(const Matrix& matrix)
{
    double sum = 0.0;
    for (const Vec& row : matrix.rows) {
        sum += Length(row) + std::abs(row.w);
    }
    return std::isfinite(sum) ? static_cast<int>(sum == 0.0) : 2;
}

inline bool FindBadMatrix(Findings& findings, const std::string& name, const Matrix& matrix)
{
    if (FaultOf(matrix) == 1) {
        findings.push_back({"bad-matrix", name + " is all zero.",
                            "Since GLM 0.9.9, glm::mat4() and a mat4 with no value are not the identity. Write "
                            "glm::mat4(1.0f). And call glUseProgram before glUniform."});
        return true;
    }
    return !matrix.Inverse() && findings.Add("bad-matrix", name, " holds NaN, or cannot be inverted.");
}

// `readers` are the draws that read the map.
inline bool CheckMatricesOfEmptyMap(Findings& findings, const Draw& writer, const std::vector<Draw>& readers)
{
    const auto hasZero = [](const Draw& draw) {
        return std::any_of(draw.matrices.begin(), draw.matrices.end(),
                           [](const Uniform& each) { return FaultOf(each.value) == 1; });
    };
    for (const Uniform& uniform : writer.matrices) {
        const std::string name = "In the depth pass, " + uniform.name;
        if (FaultOf(uniform.value) == 1 && !readers.empty() && !hasZero(readers[0])) {
            return findings.Add("empty-map", name,
                                " is all zero, as a uniform is until it is set. Nothing is drawn into the map.");
        }
        if (FindBadMatrix(findings, name, uniform.value)) {
            return true;
        }
    }
    return false;
}

inline bool CheckDepthPass(Findings& findings, const Use& use, const Frame& frame)
{
    const Map& map = use.map;
    const std::vector<Draw> readers = use.pictures ? use.pictures->draws : std::vector<Draw>();
    if (map.width == 0) {
        return findings.Add("empty-map", "The map has no storage: glTexImage2D has failed, or was not called.");
    }
    const bool isIncomplete =
        std::any_of(frame.draws.begin(), frame.draws.end(), [](const Draw& draw) { return !draw.isComplete; });
    if (use.writers.empty()) {
        return map.IsUniform() &&
               findings.Add("empty-map", "No draw goes into the map. ",
                            isIncomplete
                                ? "Some go to a framebuffer that is incomplete: the map may not be attached to it."
                                : "Its framebuffer is not bound while the casters are drawn.");
    }
    const Draw& first = use.writers[0];
    const bool hasWrongProgram = first.program == 0 || (!readers.empty() && first.program == readers[0].program);
    if (hasWrongProgram && FindFailedLink(findings, "empty-map", "The depth pass has no program of its own in use.")) {
        return true;
    }
    if (use.isLeftOver) {
        return findings.Add("not-cleared",
                            "The depth pass draws over the last frame's depths, so a moving caster leaves a trail.");
    }
    if (!map.IsUniform()) {
        return false;
    }
    const std::string start =
        Text("Every texel of the map is ", first.convention.isReversed ? 1.0 - map.Nearest() : map.Nearest(), ". ");
    if (!first.isComplete || !first.testsDepth || !first.writesDepth) {
        const char* lack = first.testsDepth ? "glDepthMask is off in the depth pass."
                                            : "GL_DEPTH_TEST is off in the depth pass, so no depth is written.";
        return findings.Add("empty-map", start, first.isComplete ? lack : "Its framebuffer is incomplete.");
    }
    if (first.matrices.empty() && !readers.empty() && !readers[0].matrices.empty()) {
        return findings.Add("empty-map", start, "The depth pass draws with program ", first.program,
                            ", which has no matrix. Is glUseProgram missing?");
    }
    return CheckMatricesOfEmptyMap(findings, first, readers) ||
           (map.Nearest() < map.Farthest() &&
            findings.Add("not-cleared", start,
                         "It is never cleared to the far plane, so no caster passes the depth test."));
}

inline bool CheckUnits(Findings& findings, const Draw& draw)
{
    for (const Sampler& first : draw.samplers) {
        for (const Sampler& second : draw.samplers) {
            if (first.unit == second.unit && first.type != second.type) {
                findings.push_back(
                    {"map-not-read",
                     Text(first.name, " and ", second.name, " are samplers of different types, and both read unit ",
                          first.unit, ". OpenGL refuses such a draw. A sampler that is never set reads unit 0."),
                     "Give each sampler a unit of its own, with glUniform1i(location, unit) after glUseProgram."});
                return true;
            }
        }
    }
    return false;
}

inline bool CheckSampler(Findings& findings, const Map& map)
{
    if (map.holdsDepths && map.compares != map.sampler.isShadow) {
        return findings.Add("map-not-read", map.sampler.name,
                            map.sampler.isShadow ? " is a shadow sampler, but the map's compare mode is GL_NONE."
                                                 : " is a plain sampler, but the map has a compare mode.");
    }
    return map.lacksMipmaps &&
           findings.Add(
               "map-not-read",
               "The map's GL_TEXTURE_MIN_FILTER needs mipmaps, as the default one does, so the texture is incomplete.");
}

// For a map that is drawn, and that no draw of the scene reads.
inline bool CheckUnreadMap(Findings& findings, const Frame& frame, GLuint map)
{
    for (const FirstDraw& first : frame.firsts) {
        if (first.draw.colorTargets > 0 && first.draw.IsGeometry() && first.units.count(map) > 0) {
            std::string samplers;
            for (const Sampler& sampler : first.draw.samplers) {
                samplers += Text(samplers.empty() ? "" : ", ", sampler.name, " reads unit ", sampler.unit);
            }
            return CheckUnits(findings, first.draw) ||
                   FindFailedLink(findings, "map-not-read", "No shader of the scene reads the map.") ||
                   findings.Add("map-not-read", "While the scene is drawn, the map is on unit ", first.units.at(map),
                                ", which no sampler reads. ",
                                samplers.empty() ? "The shader has no sampler: one whose result is not used is dropped."
                                                 : "In that shader, " + samplers + ".");
        }
    }
    const auto isScene = [](const Draw& draw) { return draw.colorTargets > 0 && draw.IsGeometry(); };
    if (std::any_of(frame.draws.begin(), frame.draws.end(), isScene)) {
        return findings.Add("map-not-read", "While the scene is drawn, the map is bound to no unit.");
    }
    return findings.Add("unsupported", "A depth map is drawn, but no scene with a depth test after it. Bind the "
                                       "screen's framebuffer after the depth pass, and enable GL_DEPTH_TEST.");
}

// OpenGL does not tell a window's size. But most drivers leave alone what would be read from beyond it.
inline std::array<int, 2> SizeOfTarget(GLuint framebuffer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    std::array<int, 2> size{};
    for (std::size_t axis = 0; axis < 2 && (framebuffer == 0 || Integer(GL_SAMPLES) == 0); ++axis) {
        for (int step = 8192; step > 0; step /= 2) {
            float depth = -1.0f;
            const int last = size[axis] + step - 1;
            glReadPixels(axis == 0 ? last : 0, axis == 0 ? 0 : last, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
            size[axis] += depth >= 0.0f ? step : 0;
        }
    }
    return size[0] < 16383 ? size : std::array<int, 2>{};
}

inline bool CheckScreenViewport(Findings& findings, const Use& use, const Frame& frame)
{
    const Rectangle viewport = use.Surfaces().viewport;
    const auto [width, height] = SizeOfTarget(use.stage->framebuffer);
    const bool isAlone = std::all_of(frame.draws.begin(), frame.draws.end(), [&](const Draw& draw) {
        return draw.framebuffer != use.stage->framebuffer || draw.viewport == viewport;
    });
    const bool isFinal = use.stage->framebuffer == 0 || use.Surfaces().draws[0].colorTextures.empty();
    const bool isOfMap = viewport[2] == use.map.width && viewport[3] == use.map.height &&
                         (viewport[2] != width || viewport[3] != height);
    const bool isSmall = isAlone && isFinal && viewport[0] + viewport[1] == 0 && 4 * viewport[2] < 3 * width &&
                         4 * viewport[3] < 3 * height;
    if (width == 0 || !(isOfMap || isSmall)) {
        return false;
    }
    return findings.Add(
        "viewport", "The colour pass draws with a viewport of ", Size(viewport), ", into a target of ", width, " x ",
        height,
        isOfMap ? ". That is still the viewport of the depth pass."
                : ". On a high-DPI screen, take the size from glfwGetFramebufferSize, and not from the window.");
}

inline bool FindMapViewport(Findings& findings, const Map& map, const MapView& view)
{
    return view.viewport != Rectangle{0, 0, map.width, map.height} &&
           findings.Add("viewport", "The depth pass draws with a viewport of ", Size(view.viewport), ", into a map of ",
                        map.width, " x ", map.height, ".");
}

} // namespace gnomon::examine
