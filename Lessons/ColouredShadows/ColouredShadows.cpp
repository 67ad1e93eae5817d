// Stained glass colours the light that passes through it. A shadow map can only say "lit" or "not lit", so the glass
// gets a map of its own, which stores how much red, green and blue light comes through.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kMapSize = 1536;        // of the transmittance map, in texels
constexpr int kTransmittanceUnit = 1; // materials use texture unit 0

enum class Glass { Stained, Opaque, Clear }; // what the sun takes the glass to be
enum class Place { Nave, Yard };

struct Choices {
    Glass glass = Glass::Stained;
    Place place = Place::Nave;
    bool compareDepth = true;
    bool multiply = true;
    bool moveSun = false;
    float sunlight = 2.2f;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/ColouredShadows") / name;
}

class ColouredLightTechnique : public LightingTechnique {
public:
    ColouredLightTechnique() : LightingTechnique({.incoming = LessonFile("coloured.glsl")})
    {
        SetUniform("gTransmittanceMap", kTransmittanceUnit);
    }

    // From camera-relative space to the clip space of the transmittance map.
    void SetGlassVP(const glm::mat4& vp) { SetUniform("gGlassVP", vp); }
    void SetCompareDepth(bool compare) { SetUniform("gCompareDepth", compare ? 1 : 0); }
};

Camera CameraAt(Place place)
{
    if (place == Place::Yard) {
        return {.position = {-11.0f, 5.8f, 10.6f}, .direction = {0.54f, -0.7f, -0.96f}, .fov = 34.0f, .speed = 4.0f};
    }
    return {.position = {1.9f, 3.1f, 5.6f}, .direction = {-0.45f, -0.22f, -1.0f}, .fov = 56.0f, .speed = 4.0f};
}

class ColouredShadows : public ICallbacks {
public:
    ColouredShadows(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    std::span<const Object> Stone() const { return {&m_objects.front(), 1}; }
    std::span<const Object> Panes() const { return {&m_objects.back(), 1}; }
    void TransmittancePass();
    void RenderPass(const View& camera);
    void GlassPass(const View& camera);

    App& m_app;
    const Choices& m_choices;
    std::optional<Place> m_place;  // where the camera was last put
    std::vector<Object> m_objects; // all that is opaque, then all the glass
    Light m_sun = DirectionalLight();
    View m_glassView;

    ShadowSystem m_shadows{MakeShadowFilter("hard")};
    ColorFBO m_transmittanceMap{
        "Transmittance map", glm::ivec2(kMapSize), {.targets = {TargetFormat::Rgba16F}, .depth = DepthFormat::None}};
    Technique m_glassTechnique{DataPath("Shaders/lighting.vert"), LessonFile("glass.frag")};
    ColouredLightTechnique m_lightingTechnique;
};

ColouredShadows::ColouredShadows(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_objects = {{.mesh = std::make_shared<Mesh>(DataPath("Content/models/chapel.obj"))},
                 {.mesh = std::make_shared<Mesh>(DataPath("Content/models/chapel-glass.obj"))}};
    m_app.SetTriangleCount(CountTriangles(m_objects));

    // Indoors, more light comes from the sunlit floor than from above.
    BindSky(m_lightingTechnique, Sky{.color = {0.19f, 0.16f, 0.145f}, .ground = {0.56f, 0.48f, 0.41f}});
}

void ColouredShadows::RenderSceneCB()
{
    if (m_place != m_choices.place) {
        m_place = m_choices.place;
        m_app.SetCamera(CameraAt(m_choices.place));
    }
    const float swing = m_choices.moveSun ? std::sin(0.3f * m_app.Time()) : 0.0f;
    m_sun.Direction = {1.0f, -0.87f, 0.22f - 0.5f * swing};
    m_sun.DiffuseIntensity = m_choices.sunlight * (m_choices.place == Place::Yard ? 0.6f : 1.0f); // as an eye adapts

    // Pass 1: the shadow maps. Glass must stay out of them, or no light would be left to colour.
    const View camera = m_app.CameraView();
    m_objects.back().castsShadow = m_choices.glass == Glass::Opaque;
    m_shadows.Update(m_objects, {&m_sun, 1}, camera, {.mapSize = 3072, .isFocused = false, .hasCascades = false});

    TransmittancePass();
    RenderPass(camera);
    GlassPass(camera);
}

// Pass 2: draw only the glass, as the sun sees it. There is no depth buffer, since every pane counts.
void ColouredShadows::TransmittancePass()
{
    const NamedPass pass("TransmittancePass");

    // The border leaves the outermost texels white. A read beyond the map is clamped to them.
    m_glassView = FitSunView(m_sun, BoxesOf(Panes()), kMapSize, 2.0f / kMapSize, Cover::Everything);
    m_transmittanceMap.BindForWriting();
    glClearColor(1.0f, 1.0f, 1.0f, 1.0f); // all light passes, and the nearest glass is as far away as can be
    glClear(GL_COLOR_BUFFER_BIT);
    if (m_choices.glass != Glass::Stained) {
        return;
    }

    // Colour: the stored value times the pane's. Alpha: the smaller of the two depths; GL_MIN ignores the factors.
    if (m_choices.multiply) {
        glEnable(GL_BLEND);
    }
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MIN);
    DrawObjects(m_glassTechnique, Panes(), m_glassView);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

// Pass 3: the opaque scene, lit through both maps.
void ColouredShadows::RenderPass(const View& camera)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.6f, 0.7f, 0.85f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    m_transmittanceMap.BindForReading(kTransmittanceUnit);
    m_lightingTechnique.SetGlassVP(m_glassView.ClipFrom(camera.WorldFromCameraRelative()));
    m_lightingTechnique.SetCompareDepth(m_choices.compareDepth);
    BindLights(m_lightingTechnique, m_shadows);
    m_lightingTechnique.Render(Stone(), camera);
}

// Pass 4: the glass, as the camera sees it. It filters what is behind it, just as it does for the sun.
void ColouredShadows::GlassPass(const View& camera)
{
    const NamedPass pass("GlassPass");
    constexpr float kGlow = 0.3f; // stands for the daylight that real glass scatters towards the eye

    glEnable(GL_BLEND);
    glBlendColor(kGlow, kGlow, kGlow, 0.0f);
    glBlendFunc(GL_CONSTANT_COLOR, GL_SRC_COLOR); // pane * kGlow + behind * pane
    glDepthMask(GL_FALSE);
    DrawObjects(m_glassTechnique, Panes(), camera);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Coloured shadows");
    program.AllowDrawingInWindow();
    program.AddChoice("glass", choices.glass, {"stained", "opaque", "clear"}, "What the sun takes the glass to be",
                      Key::G);
    program.AddChoice("place", choices.place, {"nave", "yard"}, "Where the camera stands", Key::P);
    program.AddSwitch("compare-depth", choices.compareDepth, "Colour only what is behind the glass", Key::C);
    program.AddSwitch("multiply", choices.multiply, "Multiply the colours of panes that overlap", Key::M);
    program.AddSwitch("move-sun", choices.moveSun, "Swing the sun from side to side", Key::T);
    program.AddNumber("sunlight", choices.sunlight, 0.0f, 4.0f, "How strong the sun is");
    return program.Run<ColouredShadows>(argc, argv, choices);
}
