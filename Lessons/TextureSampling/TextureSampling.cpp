// Texture filtering, mipmaps and wrap modes. Along a tunnel, texels go from much larger than a pixel to much smaller,
// so one picture shows both magnification and minification.
#include "Textures.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/core/Transform.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/scene/Object.h>
#include <gnomon/scene/Shapes.h>

#include <glm/gtc/type_ptr.hpp>

using namespace gnomon;

namespace {

constexpr std::array kFilterNames{"nearest",
                                  "linear",
                                  "nearest-mipmap-nearest",
                                  "linear-mipmap-nearest",
                                  "nearest-mipmap-linear",
                                  "linear-mipmap-linear"};

// In the order of their names, above and in main.
constexpr std::array<GLint, 6> kFilters{GL_NEAREST,
                                        GL_LINEAR,
                                        GL_NEAREST_MIPMAP_NEAREST,
                                        GL_LINEAR_MIPMAP_NEAREST,
                                        GL_NEAREST_MIPMAP_LINEAR,
                                        GL_LINEAR_MIPMAP_LINEAR};
constexpr std::array<GLint, 5> kWraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER,
                                      GL_MIRROR_CLAMP_TO_EDGE};

constexpr float kWidth = 6.0f; // of the tunnel in world units, like the next two
constexpr float kLength = 160.0f;
constexpr float kCopySide = 2.0f; // one copy of the wall's texture

struct Choices {
    std::size_t minFilter = 5;
    std::size_t magFilter = 1;
    std::size_t wrap = 0;
    int anisotropy = 1;
    bool tint = false;
    bool compress = false;
    bool update = true;
    bool dial = true;
    float layerRate = 4.0f;
    bool logo = true;
};

// Every sampler uniform here keeps its default, texture unit 0.
class PlaneTechnique : public Technique {
public:
    explicit PlaneTechnique(const std::string& fragment)
        : Technique(DataPath("Lessons/TextureSampling/plane.vert"), DataPath("Lessons/TextureSampling/" + fragment))
    {
    }

    void SetWVP(const glm::mat4& wvp) { SetUniform("gWVP", wvp); }
    void SetTexCoords(glm::vec2 first, glm::vec2 span) { SetUniform("gTexCoords", glm::vec4(first, span)); }
    void SetBrightness(float brightness) { SetUniform("gBrightness", brightness); }
    void SetLayer(float layer) { SetUniform("gLayer", layer); }
};

class LogoTechnique : public Technique {
public:
    LogoTechnique() : Technique(DataPath("Shaders/screen.vert"), DataPath("Lessons/TextureSampling/logo.frag")) {}

    void SetCorner(glm::ivec2 pixel) { SetUniform("gCorner", glm::vec2(pixel)); }
};

// True if an option is wanted and the driver has its extension. Shows a warning while it is wanted but missing.
bool CanUse(bool isWanted, bool isSupported, const std::string& extension)
{
    if (isWanted && !isSupported) {
        ShowProblem(extension, "this driver lacks " + extension + ", so that option is ignored");
    } else {
        ClearProblem(extension);
    }
    return isWanted && isSupported;
}

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 1.5f, 0.0f}, .speed = 3.0f});
    }

    void RenderSceneCB() override
    {
        UpdateWall();
        UpdateSampler();

        m_app.BindScreen();
        glClearColor(0.9f, 0.9f, 0.8f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        TunnelPass();
        if (m_choices.dial) {
            DialPass();
        }
        if (m_choices.logo) {
            LogoPass();
        }
        m_app.SetTriangleCount(m_choices.dial ? 10 : 8);
    }

private:
    void UpdateWall()
    {
        const WallTexture::Style style{.tinted = m_choices.tint,
                                       .compressed = CanUse(m_choices.compress,
                                                            GLEW_EXT_texture_compression_s3tc && GLEW_EXT_texture_sRGB,
                                                            "GL_EXT_texture_compression_s3tc for sRGB")};
        if (style != m_wall.GetStyle() || (m_isLampLit && !m_choices.update)) {
            m_wall = WallTexture(style);
        }
        m_isLampLit = m_choices.update;
        if (m_isLampLit) {
            m_wall.UpdateLamp({1.0f, 0.45f + 0.4f * std::cos(2.0f * m_app.Time()), 0.1f});
        }
        m_app.SetCaption(std::string(kFilterNames.at(m_choices.minFilter)) + "\nLevel 0 takes " +
                         std::to_string(m_wall.Bytes()) + " bytes");
        m_app.SetStat("texture_bytes", m_wall.Bytes());
    }

    void UpdateSampler() const
    {
        const GLuint sampler = m_sampler.Id();
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, kFilters.at(m_choices.minFilter));
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, kFilters.at(m_choices.magFilter));

        // Only s, which runs across a wall, follows the option. t always repeats, to cover the length of the tunnel.
        const GLint wrap = kWraps.at(m_choices.wrap);
        const bool isCore = wrap != GL_MIRROR_CLAMP_TO_EDGE;
        const bool isSupported =
            CanUse(!isCore, GLEW_ARB_texture_mirror_clamp_to_edge, "GL_ARB_texture_mirror_clamp_to_edge");
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, isCore || isSupported ? wrap : GL_REPEAT);
        glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, glm::value_ptr(glm::vec4(0.1f, 0.35f, 0.15f, 1.0f)));

        CanUse(m_choices.anisotropy > 1, GLEW_EXT_texture_filter_anisotropic, "GL_EXT_texture_filter_anisotropic");
        if (GLEW_EXT_texture_filter_anisotropic) {
            glSamplerParameteri(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                                std::min(m_choices.anisotropy, DriverLimit(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)));
        }
    }

    void TunnelPass()
    {
        const NamedPass pass("TunnelPass");
        BindTexture(0, GL_TEXTURE_2D, m_wall.Id());
        glBindSampler(0, m_sampler.Id()); // overrides the parameters of whatever texture is on the unit

        // s runs from -1 to 2, so the middle third of each wall is the texture itself and the rest is wrapped.
        m_wallTechnique.SetTexCoords({-1.0f, glm::fract(0.25f * m_app.Time())}, glm::vec2(kWidth, kLength) / kCopySide);

        // The floor, and then the floor again after each quarter turn about the tunnel's axis.
        constexpr glm::vec3 kTunnelCenter(0.0f, kWidth / 2.0f, -kLength / 2.0f);
        const glm::mat4 tunnelFromPlane =
            ComposeTransform({0.0f, -kWidth / 2.0f, 0.0f}, glm::vec3(0.0f), {kWidth, 1.0f, kLength});
        float degrees = 0.0f;
        m_wallTechnique.Enable();
        for (const float brightness : {1.0f, 0.65f, 0.4f, 0.65f}) {
            const glm::mat4 worldFromTunnel = ComposeTransform(kTunnelCenter, {0.0f, 0.0f, degrees}, glm::vec3(1.0f));
            m_wallTechnique.SetBrightness(brightness);
            m_wallTechnique.SetWVP(m_app.CameraView().ClipFrom(worldFromTunnel * tunnelFromPlane));
            m_plane->Draw(m_wallTechnique);
            degrees += 90.0f;
        }
        glBindSampler(0, 0);
    }

    // The animation uploads nothing and binds nothing new: only one number changes.
    void DialPass()
    {
        const NamedPass pass("DialPass");
        const Object dial{.mesh = m_plane, .position = {0, 4, -7}, .rotation = {90, 0, 0}, .scale = glm::vec3(2.4f)};
        BindTexture(0, GL_TEXTURE_2D_ARRAY, m_dial.Id());
        m_dialTechnique.SetTexCoords(glm::vec2(0.0f), glm::vec2(1.0f));
        m_dialTechnique.SetLayer(glm::mod(std::floor(m_choices.layerRate * m_app.Time()), float{kDialLayers}));
        m_dialTechnique.SetWVP(m_app.CameraView().ClipFrom(dial.WorldMatrix()));
        dial.Draw(m_dialTechnique);
    }

    void LogoPass()
    {
        const NamedPass pass("LogoPass");
        constexpr int kMargin = 8; // pixels
        const glm::ivec2 corner = m_app.ScreenSize() - kLogoSize - kMargin;
        glViewport(corner.x, corner.y, kLogoSize.x, kLogoSize.y);
        BindTexture(0, GL_TEXTURE_RECTANGLE, m_logo.Id());
        m_logoTechnique.Enable();
        m_logoTechnique.SetCorner(corner);
        m_screenTriangle.Render();
        m_app.BindScreen(); // for the whole viewport
    }

    App& m_app;
    const Choices& m_choices;
    std::shared_ptr<const Mesh> m_plane = std::make_shared<Mesh>(MakePlane());
    ScreenTriangle m_screenTriangle;

    WallTexture m_wall{WallTexture::Style()};
    bool m_isLampLit = false;
    GLObject m_sampler = GLObject::Sampler("Wall");
    GLObject m_dial = MakeDialTexture();
    GLObject m_logo = MakeLogoTexture();

    PlaneTechnique m_wallTechnique{"wall.frag"};
    PlaneTechnique m_dialTechnique{"dial.frag"};
    LogoTechnique m_logoTechnique;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Texture sampling");
    program.AllowDrawingInWindow();
    program.AddChoice("min-filter", choices.minFilter, {kFilterNames.begin(), kFilterNames.end()},
                      "The filter where texels are smaller than pixels", Key::F);
    program.AddChoice("mag-filter", choices.magFilter, {"nearest", "linear"}, "The filter where they are larger",
                      Key::G);
    program.AddChoice("wrap", choices.wrap, {"repeat", "mirror", "edge", "border", "mirror-once"},
                      "What lies to each side of the texture", Key::X);
    program.AddNumber("anisotropy", choices.anisotropy, 1, 16,
                      "The maximum number of samples for anisotropic filtering", Key::N);
    program.AddSwitch("tint", choices.tint, "Give each mip level its own colour", Key::T);
    program.AddSwitch("compress", choices.compress, "Store the wall as DXT1", Key::C);
    program.AddSwitch("update", choices.update, "Light the lamps by updating part of the texture", Key::U);
    program.AddSwitch("dial", choices.dial, "Show the dial, a texture array", Key::I);
    program.AddNumber("layer-rate", choices.layerRate, 0.0f, 30.0f, "The dial's layers a second");
    program.AddSwitch("logo", choices.logo, "Show the logo, a rectangle texture", Key::L);
    return program.Run<Lesson>(argc, argv, choices);
}
