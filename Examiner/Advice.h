// What to change for each finding, and where to read about it. ShadowLab's grader gives the same advice.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace gnomon::examine {

struct Cure {
    std::string_view finding;
    const char* text;
    const char* chapter;
};

constexpr std::array<Cure, 18> kCures = {{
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
    {"extra-caster",
     "Draw the same objects in both passes, with the same model matrices. For a cut-out, give the depth pass's "
     "fragment shader the same test:\n    if (texture(colorMap, uv).a < 0.5) discard;",
     "ShadowFromScratch"},
    {"light-direction",
     "Make the light's view from the position or the direction that the shading uses, in the same space. A direction "
     "to the light is the opposite of the way that it shines: for a sun, lookAt(center + toLight * distance, center, "
     "up).",
     "ShadowFromScratch"},
    {"bad-call",
     "Pass the projection times the view, in columns, just as the program draws with it. Or pass nothing: call "
     "gnomon::ExamineFrame() before the swap.",
     "OwnProject"},
    {"cube",
     "For a cube, the test is:\n    vec3 fromLight = worldPosition - lightPosition;\n    bool isLit = "
     "length(fromLight) - bias <= texture(map, fromLight).r * farPlane;\nEach face needs a field of view of 90 "
     "degrees. Their up vectors, from +X to -Z, are -Y, -Y, +Z, -Z, -Y and -Y, with a right-handed lookAt such as "
     "GLM's.",
     "PointShadows"},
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

inline const Cure& CureFor(std::string_view finding)
{
    const auto isIt = [&](const Cure& cure) { return cure.finding == finding; };
    return *std::find_if(kCures.begin(), kCures.end() - 1, isIt);
}

inline std::string AdviceFor(std::string_view finding, const std::string& ownCure = "")
{
    const Cure& cure = CureFor(finding);
    if (cure.finding != finding) {
        return "";
    }
    const std::string text = ownCure.empty() ? cure.text : ownCure;
    return (text.empty() ? text : text + "\n") + "In Gnomon's course, the lesson to read" +
           (finding == "none" ? " next" : "") + " is Lessons/" + cure.chapter + "/README.md\n";
}

} // namespace gnomon::examine
