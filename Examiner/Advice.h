// What to change for each finding, and where to read about it. ShadowLab's grader gives the same advice.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace gnomon::examine {

struct Cure {
    std::string_view finding;
    const char* text;
    const char* chapter;
};

constexpr std::array<Cure, 14> kCures = {{
    {"none", "", "PercentageCloserFiltering"},
    {"unsupported", "", "ShadowFromScratch"},
    {"bad-matrix",
     "A lookAt fails when the light looks along its up vector: for a light straight above, use up = (0, 0, -1). Check "
     "too that "
     "the light is not at its target, that near > 0 for a perspective, and that near and far differ.",
     "Transforms"},
    {"viewport", "Begin each pass with glViewport(0, 0, width, height), with the size of what that pass draws into.",
     "DepthMap"},
    {"empty-map",
     "In the depth pass: bind the map's framebuffer, with glDrawBuffer(GL_NONE) and glReadBuffer(GL_NONE), and check "
     "glCheckFramebufferStatus. Then glEnable(GL_DEPTH_TEST), glDepthMask(GL_TRUE) and glClear(GL_DEPTH_BUFFER_BIT). "
     "Call "
     "glUseProgram before you set the light's matrix.",
     "DepthMap"},
    {"not-cleared",
     "Call glClear(GL_DEPTH_BUFFER_BIT) after you bind the map's framebuffer, and with glDepthMask(GL_TRUE).",
     "DepthMap"},
    {"map-not-read",
     "Bind it with glActiveTexture(GL_TEXTURE0 + unit) and glBindTexture, and set the sampler with "
     "glUniform1i(location, unit). "
     "Give it GL_NEAREST or GL_LINEAR as its GL_TEXTURE_MIN_FILTER. A sampler2DShadow needs GL_TEXTURE_COMPARE_MODE = "
     "GL_COMPARE_REF_TO_TEXTURE, and a sampler2D needs GL_NONE.",
     "ShadowFromScratch"},
    {"wrong-lookup",
     "With the same matrix in both passes, the test is:\n    vec4 clip = lightFromWorld * vec4(worldPosition, 1.0);\n"
     "    vec3 onMap = 0.5 * clip.xyz / clip.w + 0.5;\n    bool isLit = onMap.z - bias <= texture(map, onMap.xy).r;",
     "ShadowFromScratch"},
    {"outside-map",
     "Give the map GL_CLAMP_TO_BORDER, with a GL_TEXTURE_BORDER_COLOR of 1. And before you read it:\n"
     "    if (clip.w <= 0.0 || onMap.z > 1.0) return 1.0; // lit",
     "ShadowArtefacts"},
    {"cut-off",
     "Widen the light's box or its field of view, or move its near and far planes, until it holds the casters and "
     "their shadows. "
     "Do not change the bias.",
     "CascadedShadows"},
    {"missing-caster",
     "Draw the same objects in both passes, with the same model matrices. If the depth pass culls faces, call "
     "glDisable(GL_CULL_FACE) for flat and open ones.",
     "ShadowFromScratch"},
    {"acne",
     "A texel holds one depth for a sloping patch, so the test needs a bias that grows with the slope. In the depth "
     "pass:\n"
     "    glEnable(GL_POLYGON_OFFSET_FILL);\n    glPolygonOffset(2.0f, 16.0f);",
     "ShadowArtefacts"},
    {"detached",
     "The bias is too large. A perspective depth is not a distance, and 0.005 can mean metres. Check too that the "
     "depth pass "
     "culls no faces.",
     "ShadowArtefacts"},
    {"coarse",
     "Make the light's view no wider than it has to be, or the map larger. Check that the viewport of the depth pass "
     "is as large "
     "as the map.",
     "FocusedShadows"},
}};

inline std::string AdviceFor(std::string_view finding)
{
    for (const Cure& cure : kCures) {
        if (cure.finding == finding) {
            const std::string text = cure.text;
            return (text.empty() ? text : text + "\n") + "The lesson to read" + (finding == "none" ? " next" : "") +
                   " is Lessons/" + cure.chapter + "/README.md\n";
        }
    }
    return "";
}

} // namespace gnomon::examine
