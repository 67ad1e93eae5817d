#include "examine/OwnRenderer.h"

#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <stdexcept>

namespace gnomon::test {
namespace {

constexpr int kWidth = 400;
constexpr int kHeight = 300;

// A box, or with more divisions a ball, from gl_VertexID alone.
constexpr const char* kVertexShader = R"(
uniform mat4 gModel, gCamera, gLight;
uniform int gDivisions;
out vec3 vWorld, vNormal;
out vec4 vClip;
void main()
{
    int square = gl_VertexID / 6, face = square / (gDivisions * gDivisions);
    vec2 corner = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1))[gl_VertexID % 6];
    vec2 at = (corner + vec2(square % gDivisions, square / gDivisions % gDivisions)) / float(gDivisions) - 0.5;
    vec3 p = face % 2 == 0 ? vec3(0.5, at) : vec3(-0.5, at.yx), n = vec3(p.x, 0, 0);
    p = face < 2 ? p : face < 4 ? p.zxy : p.yzx;
    n = face < 2 ? n : face < 4 ? n.zxy : n.yzx;
    if (gDivisions > 1) { p = 0.5 * normalize(p); n = p; }
    vWorld = vec3(gModel * vec4(p, 1.0));
    vNormal = transpose(inverse(mat3(gModel))) * n;
    vClip = gLight * vec4(no_model_matrix ? p : vWorld, 1.0);
    gl_Position = IS_SCREEN ? vec4(4 * (gl_VertexID % 2) - 1, 4 * (gl_VertexID / 2) - 1, 0, 1) : gCamera * vec4(vWorld, 1.0);
})";

constexpr const char* kDepthShader = R"(
in vec3 vWorld;
uniform vec3 gLightPosition;
out vec4 Color;
void main()
{
#if IS_CUBE
    gl_FragDepth = stores_z ? gl_FragCoord.z : distance(vWorld, gLightPosition) / (other_far_plane ? 60.0 : 40.0);
#endif
    float z = gl_FragCoord.z;
    vec4 bytes = fract(z * vec4(1.0, 255.0, 65025.0, 16581375.0));
    Color = variance ? vec4(z, z * z, 0, 1) : bytes - vec4(bytes.yzw, 0.0) / 255.0;
})";

constexpr const char* kGBufferShader = R"(
in vec3 vWorld, vNormal;
layout(location = 0) out vec4 Position;
layout(location = 1) out vec4 Normal;
void main()
{
    Position = vec4(vWorld, 1.0);
    Normal = vec4(vNormal, 0.0);
})";

constexpr const char* kColorShader = R"(
#if IS_DEFERRED
uniform sampler2D gPositions, gNormals;
uniform mat4 gLight;
#define vWorld texelFetch(gPositions, ivec2(gl_FragCoord.xy), 0).xyz
#define vNormal texelFetch(gNormals, ivec2(gl_FragCoord.xy), 0).xyz
#define vClip (gLight * vec4(vWorld, 1.0))
#else
in vec3 vWorld, vNormal;
in vec4 vClip;
#endif
uniform samplerCube gSky;
uniform SAMPLER gMap;
uniform vec3 gLightPosition;
uniform mat4 gFarLight;
uniform bool gIsBulb;
out vec4 Color;
float Test(vec3 at, float layer)
{
#if IS_CUBE
    return 0.0;
#elif IS_ARRAY
    return float(at.z <= texture(gMap, vec3(at.xy, layer)).r);
#elif IS_SHADOW
    return texture(gMap, at);
#else
    vec4 texel = texture(gMap, at.xy);
    float spread = max(texel.g - texel.r * texel.r, 1e-5), gap = max(at.z - texel.r, 0.0);
    float stored = packed_map ? dot(texel, 1.0 / vec4(1.0, 255.0, 65025.0, 16581375.0)) : reads_blue ? texel.b : texel.r;
    return variance ? spread / (spread + gap * gap) : float(reversed_depth ? at.z >= stored : at.z <= stored);
#endif
}
float Visibility()
{
#if IS_CUBE
    vec3 way = vWorld - gLightPosition;
    return float(length(way) - (no_bias ? 0.0 : large_bias ? 1.0 : 0.08) <= 40.0 * texture(gMap, flipped_v ? way * vec3(1, 1, -1) : way).r);
#else
    float layer = IS_ARRAY == 1 && vWorld.z < -3.0 ? 1.0 : 0.0;
    vec4 clip = layer > 0.0 ? gFarLight * vec4(vWorld, 1.0) : vClip;
    vec3 at = no_divide ? clip.xyz : clip.xyz / clip.w;
    at = no_remap ? at : 0.5 * at + 0.5;
    if (depth_not_remapped || clip_control) at.z = 2.0 * at.z - 1.0;
    if (remapped_twice) at = 0.5 * at + 0.5;
    if (flipped_v) at.y = 1.0 - at.y;
    if (at.z > 1.0 && !no_far_test) return 1.0;
    at.z -= large_bias ? (spot ? 0.008 : 0.03) : shader_bias ? (spot ? 0.0004 : 0.0025) : 0.0;
    float sum = 0.0;
    int reach = wide_pcf ? 2 : pcf ? 1 : 0;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            sum += Test(at + vec3(vec2(x, y) / vec2(textureSize(gMap, 0)), 0.0), layer);
    return sum / float((2 * reach + 1) * (2 * reach + 1));
#endif
}
void main()
{
    if (cut_out && vWorld.y > 1.6 && fract(0.7 * vWorld.y) > 0.25) discard;
    vec3 toLight = normalize(gLightPosition * (light_mirrored ? vec3(-1, 1, -1) : vec3(1)) - (spot || IS_CUBE == 1 ? vWorld : vec3(0.0)));
    float cone = spot && !no_cone ? smoothstep(0.86, 0.89, dot(toLight, normalize(gLightPosition))) : 1.0;
    float visibility = result_unused ? 1.0 : reversed_test ? 1.0 - Visibility() : Visibility();
    vec3 paint = vec3(0.8, 0.7, 0.6) * (0.8 + 0.2 * mod(floor(vWorld.x + 0.01) + floor(vWorld.z + 0.01), 2.0));
    if (sky_on_same_unit) paint += texture(gSky, toLight).rgb;
    Color = gIsBulb ? vec4(1.0) : vec4(paint * (0.15 + visibility * cone * max(dot(normalize(vNormal), toLight), 0.0)), 1.0);
})";

void AttachBuffer(GLenum attachment, GLenum format, glm::ivec2 size, int samples = 0)
{
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

GLuint MakeFramebuffer(GLenum format, int samples)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    AttachBuffer(GL_COLOR_ATTACHMENT0, format, {kWidth, kHeight}, samples);
    AttachBuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, {kWidth, kHeight}, samples);
    return framebuffer;
}

void SetMatrix(GLuint program, const char* name, const glm::mat4& matrix, bool isTransposed = false)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, isTransposed ? GL_TRUE : GL_FALSE, &matrix[0][0]);
}

} // namespace

OwnRenderer::OwnRenderer(Habits habits) : m_habits(std::move(habits))
{
    const glm::vec3 eye = Has("other_view") ? glm::vec3(8, 4, -5) : glm::vec3(1, 6, 10);
    const float zSign = Has("reversed_depth") ? -1.0f : 1.0f;
    const glm::mat4 convention = glm::translate(glm::scale(glm::mat4(1.0f), {1, 1, Has("clip_control") ? 0.5f : 1.0f}),
                                                {0, 0, Has("clip_control")}) *
                                 glm::scale(glm::mat4(1.0f), {1, 1, zSign});
    camera = convention * glm::perspective(glm::radians(45.0f), 4.0f / 3.0f, 0.1f, 100.0f) *
             glm::lookAt(eye, {0, 0.5f, 0}, glm::vec3(0, 1, 0));
    PlaceLight();
    lights[0] = convention * lights[0] * glm::mat4(Has("zero_matrix") ? 0.0f : 1.0f);
    glDepthFunc(Has("reversed_depth") ? GL_GREATER : GL_LESS);
    glClearDepth(0.5 + 0.5 * zSign);
    glClearColor(1, 1, 1, 1);
#ifndef WITH_GLAD
    if (Has("clip_control")) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
#endif
    MakeMap();
    MakeTargets();
    m_depthProgram = MakeProgram(Has("not_linked") ? "\nvoid mian() {}" : kDepthShader);
    m_colorProgram = MakeProgram(kColorShader, Has("deferred"));
    m_gBufferProgram = Has("deferred") ? MakeProgram(kGBufferShader) : 0;
    GLuint vertexArray = 0;
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    glViewport(0, 0, kWidth, kHeight);
}

void OwnRenderer::PlaceLight()
{
    m_lightPosition = Choose<glm::vec3>(
        {-8, 9, -3}, {{"straight_down", {0, 12, 0}}, {"bulb", {-3.5f, 4, -1}}, {"cube", {-3.5f, 4, -1}}});
    if (Has("cube")) {
        for (int face = 0; face < 6; ++face) {
            glm::vec3 way(0.0f);
            way[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
            lights.push_back(glm::perspective(Has("in_degrees") ? 90.0f : glm::radians(90.0f), 1.0f, 0.5f, 40.0f) *
                             glm::lookAt(m_lightPosition, m_lightPosition + way,
                                         face / 2 == 1 ? glm::vec3(0, 0, way.y) : glm::vec3(0, -1, 0)));
        }
        return;
    }
    const float half = Choose(10.0f, {{"small_box", 1.8f}, {"huge_box", 150.0f}, {"medium_box", 5.0f}});
    const float zNear = Choose(1.0f, {{"near_zero", 0.0f}, {"near_too_far", 12.0f}});
    const float zFar = Choose(40.0f, {{"far_too_near", 14.0f}, {"far_before_scene", 2.0f}, {"short_far", 15.0f}});
    const glm::mat4 view = glm::lookAt(m_lightPosition, glm::vec3(0.0f), glm::vec3(0, 1, 0));
    const float fov = Has("huge_box") ? 172.0f : 2.0f * glm::degrees(std::atan(half / 15.0f));
    lights = {(Has("spot") ? glm::perspective(glm::radians(fov), 1.0f, zNear, zFar)
                           : glm::ortho(-half, half, -half, half, zNear, zFar)) *
              view};
    if (Has("array")) {
        lights.push_back(glm::ortho(-20.0f, 20.0f, -20.0f, 20.0f, zNear, zFar) * view);
    }
}

void OwnRenderer::MakeMap()
{
    m_size = Choose(1024, {{"small_map", 64}, {"cube", 512}});
    m_target = Choose<GLenum>(GL_TEXTURE_2D, {{"cube", GL_TEXTURE_CUBE_MAP}, {"array", GL_TEXTURE_2D_ARRAY}});
    glGenTextures(1, &map);
    glBindTexture(m_target, map);
    const GLint format = Choose(
        GL_DEPTH_COMPONENT24, {{"float_map", GL_DEPTH_COMPONENT32F}, {"packed_map", GL_RGBA8}, {"variance", GL_RG32F}});
    if (Has("array")) {
        glTexImage3D(m_target, 0, format, m_size, m_size, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    }
    for (GLenum face = 0; face < lights.size() && !Has("array"); ++face) {
        glTexImage2D(Has("cube") ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : m_target, 0, format, m_size, m_size, 0,
                     HoldsColors() ? GL_RGBA : GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    }
    for (const GLenum name : std::array<GLenum, 2>{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        if (!Has("default_filter")) {
            glTexParameteri(m_target, name, Has("shadow_sampler") || Has("variance") ? GL_LINEAR : GL_NEAREST);
        }
    }
    for (const GLenum name : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(
            m_target, name,
            Choose(GL_CLAMP_TO_BORDER,
                   {{"repeat", GL_REPEAT}, {"clamp_to_edge", GL_CLAMP_TO_EDGE}, {"cube", GL_CLAMP_TO_EDGE}}));
    }
    const glm::vec4 border(Has("black_border") || Has("reversed_depth") ? 0.0f : 1.0f);
    glTexParameterfv(m_target, GL_TEXTURE_BORDER_COLOR, &border.x);
    if (Has("shadow_sampler") != Has("other_compare_mode")) {
        glTexParameteri(m_target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    glBindTexture(m_target, 0);
}

void OwnRenderer::MakeTargets()
{
    glGenFramebuffers(1, &m_mapFramebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, m_mapFramebuffer);
    glDrawBuffer(HoldsColors() ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    glReadBuffer(GL_NONE);
    if (HoldsColors()) {
        AttachBuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, glm::ivec2(m_size));
    }
    m_gBuffer = MakeFramebuffer(GL_RGBA8, 0);
    glGenTextures(2, m_surfaces.data());
    const std::array<GLenum, 2> targets = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(2, targets.data());
    for (std::size_t i = 0; i < 2; ++i) {
        glBindTexture(GL_TEXTURE_2D, m_surfaces.at(i));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, kWidth, kHeight, 0, GL_RGBA, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glFramebufferTexture(GL_FRAMEBUFFER, targets.at(i), m_surfaces.at(i), 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    m_screen = Has("window") ? 0 : MakeFramebuffer(Has("srgb") ? GL_SRGB8_ALPHA8 : GL_RGBA8, Has("samples") ? 4 : 0);
    glBindFramebuffer(GL_FRAMEBUFFER, m_screen);
    glClear(GL_DEPTH_BUFFER_BIT);
    m_scene = Has("own_framebuffer") ? MakeFramebuffer(GL_RGBA16F, 0) : m_screen;
}

GLuint OwnRenderer::MakeProgram(const char* fragmentShader, bool isScreenPass) const
{
    std::string header =
        std::string("#version 330 core\n#define SAMPLER ") +
        Choose<const char*>(
            "sampler2D", {{"cube", "samplerCube"}, {"array", "sampler2DArray"}, {"shadow_sampler", "sampler2DShadow"}});
    for (const auto& [name, habit] : {std::pair("IS_CUBE", "cube"),
                                      {"IS_ARRAY", "array"},
                                      {"IS_SHADOW", "shadow_sampler"},
                                      {"IS_DEFERRED", "deferred"}}) {
        header += std::string("\n#define ") + name + (Has(habit) ? " 1" : " 0");
    }
    for (const char* habit : {"spot",
                              "pcf",
                              "wide_pcf",
                              "no_cone",
                              "no_divide",
                              "no_remap",
                              "depth_not_remapped",
                              "remapped_twice",
                              "flipped_v",
                              "no_far_test",
                              "no_bias",
                              "large_bias",
                              "shader_bias",
                              "result_unused",
                              "reversed_test",
                              "no_model_matrix",
                              "packed_map",
                              "variance",
                              "reads_blue",
                              "reversed_depth",
                              "clip_control",
                              "cut_out",
                              "light_mirrored",
                              "sky_on_same_unit",
                              "stores_z",
                              "other_far_plane"}) {
        header += std::string("\nconst bool ") + habit + (Has(habit) ? " = true;" : " = false;");
    }
    header += isScreenPass ? "\n#define IS_SCREEN true\n" : "\n#define IS_SCREEN false\n";
    const GLuint program = glCreateProgram();
    for (const bool isVertex : {true, false}) {
        const GLuint shader = glCreateShader(isVertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        const std::array sources = {header.c_str(), isVertex ? kVertexShader : fragmentShader};
        glShaderSource(shader, 2, sources.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint isLinked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    return isLinked == GL_TRUE || Has("not_linked") ? program
                                                    : throw std::runtime_error("the test's own shader does not link");
}

void OwnRenderer::DrawScene(GLuint program, bool isForDepth) const
{
    glUniform3fv(glGetUniformLocation(program, "gLightPosition"), 1, &m_lightPosition.x);
    const auto draw = [&](const glm::vec3& position, const glm::vec3& size, int divisions, bool isBulb = false) {
        SetMatrix(
            program, "gModel",
            glm::scale(glm::rotate(glm::translate(glm::mat4(1.0f), position), 0.3f * position.x, {0, 1, 0}), size));
        glUniform1i(glGetUniformLocation(program, "gDivisions"), divisions);
        glUniform1i(glGetUniformLocation(program, "gIsBulb"), isBulb ? 1 : 0);
        glDrawArrays(GL_TRIANGLES, 0, 36 * divisions * divisions);
    };
    if (!isForDepth || !Has("ground_casts_nothing")) {
        draw({0, -0.05f, 0}, {30, 0.1f, 30}, 1);
    }
    draw({-2, 0.75f, 1.5f}, {1.2f, 1.5f, 1.2f}, 1);
    draw({1, 0.6f, 3}, {0.2f, 1.2f, 2.0f}, 1);
    draw({-1, 0.5f, -3.5f}, {1, 1, 1}, 1);
    if (!isForDepth || !Has("ball_not_drawn")) {
        draw({0.5f, 1.6f, -0.5f}, glm::vec3(1.8f), 12);
    }
    if (!isForDepth && Has("bulb")) {
        draw(m_lightPosition, glm::vec3(0.5f), 1, true);
    }
}

void OwnRenderer::DepthPass() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, Has("framebuffer_not_bound") ? m_scene : m_mapFramebuffer);
    if (!Has("no_map_viewport")) {
        glViewport(0, 0, Has("half_viewport") ? m_size / 2 : m_size, Has("half_viewport") ? m_size / 2 : m_size);
    }
    Has("no_depth_test") ? glDisable(GL_DEPTH_TEST) : glEnable(GL_DEPTH_TEST);
    glDepthMask(Has("depth_mask_off") ? GL_FALSE : GL_TRUE);
    Has("front_faces_culled") ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    Has("no_bias") || Has("shader_bias") ? glDisable(GL_POLYGON_OFFSET_FILL) : glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(Choose(3.0f, {{"large_offset", 60.0f}, {"wide_pcf", 5.0f}, {"reversed_depth", -3.0f}}),
                    Has("reversed_depth") ? -16.0f : 16.0f);
    glUseProgram(m_depthProgram);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (Has("array")) {
            glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map, 0, static_cast<GLint>(i));
        } else if (!Has("not_attached") && !Has("framebuffer_not_bound")) {
            glFramebufferTexture2D(GL_FRAMEBUFFER, HoldsColors() ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                                   Has("cube") ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(i) : m_target,
                                   map, 0);
        }
        if (!Has("no_clear")) {
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        }
        if (!Has("depth_matrix_not_set")) {
            SetMatrix(m_depthProgram, "gCamera", Has("depth_pass_from_camera") ? camera : lights[i]);
        }
        DrawScene(m_depthProgram, true);
    }
    if (!Has("leaves_map_bound")) {
        glBindFramebuffer(GL_FRAMEBUFFER, m_scene);
    }
}

void OwnRenderer::DrawGBuffer() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_gBuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(m_gBufferProgram);
    SetMatrix(m_gBufferProgram, "gCamera", camera);
    DrawScene(m_gBufferProgram, false);
    glUseProgram(m_colorProgram);
    for (const GLuint i : {0U, 1U}) {
        glActiveTexture(GL_TEXTURE3 + i);
        glBindTexture(GL_TEXTURE_2D, m_surfaces.at(i));
        glUniform1i(glGetUniformLocation(m_colorProgram, i == 0 ? "gPositions" : "gNormals"),
                    static_cast<GLint>(3 + i));
    }
}

void OwnRenderer::ColorPass() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_scene);
    if (!Has("no_screen_viewport")) {
        glViewport(0, 0, Has("quarter_viewport") ? kWidth / 2 : kWidth,
                   Has("quarter_viewport") ? kHeight / 2 : kHeight);
    }
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(m_colorProgram);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(m_target, Has("not_bound") ? 0 : map);
    glUniform1i(glGetUniformLocation(m_colorProgram, "gMap"), Has("wrong_unit") ? 2 : 1);
    SetMatrix(m_colorProgram, "gCamera", camera);
    SetMatrix(m_colorProgram, "gFarLight", lights.back());
    if (!Has("light_matrix_not_set")) {
        SetMatrix(m_colorProgram, "gLight",
                  Has("other_light_matrix") ? glm::translate(lights[0], {0.8f, 0, 0.5f}) : lights[0],
                  Has("transposed"));
    }
    glUniform1i(glGetUniformLocation(m_colorProgram, "gSky"), 1);
    if (Has("deferred")) {
        DrawGBuffer();
        glBindFramebuffer(GL_FRAMEBUFFER, m_scene);
        glDisable(GL_DEPTH_TEST);
        glUniform3fv(glGetUniformLocation(m_colorProgram, "gLightPosition"), 1, &m_lightPosition.x);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    } else {
        DrawScene(m_colorProgram, false);
    }
    if (Has("minimap")) {
        glViewport(300, 200, 100, 100);
        glClear(GL_DEPTH_BUFFER_BIT);
        SetMatrix(m_colorProgram, "gCamera", lights[0]);
        DrawScene(m_colorProgram, false);
    }
    if (m_scene != m_screen) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_screen);
        glBlitFramebuffer(0, 0, kWidth, kHeight, 0, 0, kWidth, kHeight, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

} // namespace gnomon::test
