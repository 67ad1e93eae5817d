// Fog scatters sunlight towards the eye, but only where the sun reaches it. So each ray from the eye takes steps
// through the air, and asks the shadow map at each one. That is expensive, so it is done for a smaller picture.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kInputUnit = 1; // each pass reads the one before it here; materials use texture unit 0
constexpr Bounds kFogBox{{-7.0f, 0.0f, -18.0f}, {7.0f, 13.6f, 7.2f}}; // the inside of the hall

struct Choices {
    float density = 0.035f;
    float anisotropy = 0.4f;
    int steps = 16;
    int downscale = 4;
    bool shadowedFog = true;
    bool jitter = true;
    bool blur = true;
    bool depthAware = true;
    bool surfaces = true;
    bool smoothEdges = true;
    bool moveSun = false;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/LightShafts") / name;
}

// The small pictures, with one texel for each ray.
struct FogTargets {
    explicit FogTargets(glm::ivec2 size)
        : positions("Positions", size, {.targets = {TargetFormat::Rgba32F}}),
          marched("Marched fog", size, {.targets = {TargetFormat::Rg32F}, .depth = DepthFormat::None}),
          blurred("Blurred fog", size, {.targets = {TargetFormat::Rg32F}, .depth = DepthFormat::None})
    {
    }

    ColorFBO positions;
    ColorFBO marched;
    ColorFBO blurred;
};

// The hall, what stands in it, and last the sky.
std::vector<Object> MakeScene()
{
    const auto load = [](const std::string& name) {
        return std::make_shared<Mesh>(DataPath("Content/models/" + name));
    };

    // The sky is a box, so that every ray ends on a surface. It is so bright that the ambient light makes it glow.
    const auto sky = std::make_shared<Mesh>(MakeBox({.color = {14.0f, 18.0f, 26.0f, 1.0f}}));
    return {{.mesh = load("basilica.obj")},
            {.mesh = load("sundial.obj"), .position = {0.5f, 0.0f, -0.1f}, .scale = glm::vec3(0.4f), .turn = 20.0f},
            {.mesh = sky, .scale = glm::vec3(120.0f)}};
}

class LightShafts : public ICallbacks {
public:
    LightShafts(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    float Strictness() const { return m_choices.depthAware ? 10.0f : 0.0f; } // for depth_weight.glsl
    void SetFog(Technique& technique, const View& camera) const;
    void PositionPass(const View& camera);
    void MarchPass(const View& camera);
    void BlurPass();
    void RenderPass(const View& camera, const ColorFBO& fog);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = MakeScene();
    Light m_sun = DirectionalLight();

    ShadowSystem m_shadows{MakeShadowFilter("hard")}; // one read for each step; the sum along the ray smooths it
    FogTargets m_targets{glm::ivec2(1)};
    ScreenTriangle m_screenTriangle;
    Technique m_positionTechnique{DataPath("Shaders/lighting.vert"), LessonFile("position.frag")};
    Technique m_marchTechnique{DataPath("Shaders/screen.vert"), LessonFile("march.frag")};
    Technique m_blurTechnique{DataPath("Shaders/screen.vert"), LessonFile("blur.frag")};
    LightingTechnique m_lightingTechnique{{.fragment = LessonFile("foggy.frag")}};
};

LightShafts::LightShafts(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {-2.0f, 2.3f, 6.9f}, .direction = {0.3f, 0.1f, -1.0f}, .fov = 60.0f, .speed = 4.0f});
    m_app.SetTriangleCount(CountTriangles(m_objects));

    m_sun.Color = {1.0f, 0.76f, 0.44f};
    m_sun.DiffuseIntensity = 34.0f;
    m_sun.AmbientIntensity = 0.22f;
    BindSky(m_lightingTechnique, Sky{.color = {0.14f, 0.17f, 0.24f}, .ground = {0.2f, 0.14f, 0.09f}});
}

void LightShafts::RenderSceneCB()
{
    const glm::ivec2 size = (m_app.ScreenSize() + m_choices.downscale - 1) / m_choices.downscale; // rounded up
    if (m_targets.positions.Size() != size) {
        m_targets = FogTargets(size);
    }
    const float swing = m_choices.moveSun ? std::sin(0.3f * m_app.Time()) : 0.0f;
    m_sun.Direction = {-0.62f, -0.85f, 0.25f + 0.35f * swing};

    // Pass 1: the shadow map, of everything but the sky. It covers the hall's box, and so the air inside it too.
    const View camera = m_app.CameraView();
    m_shadows.Update(std::span(m_objects).first(m_objects.size() - 1), {&m_sun, 1}, camera,
                     {.isFocused = false, .hasCascades = false});

    PositionPass(camera);
    MarchPass(camera);
    if (m_choices.blur) {
        BlurPass();
    }
    RenderPass(camera, m_choices.blur ? m_targets.blurred : m_targets.marched);
}

// The uniforms of fog.glsl.
void LightShafts::SetFog(Technique& technique, const View& camera) const
{
    technique.SetUniform("gDensity", m_choices.density);
    technique.SetUniform("gFogMin", kFogBox.min - camera.Eye());
    technique.SetUniform("gFogMax", kFogBox.max - camera.Eye());
}

// Pass 2: find where each ray ends.
void LightShafts::PositionPass(const View& camera)
{
    const NamedPass pass("PositionPass");
    m_targets.positions.Clear();
    DrawObjects(m_positionTechnique, m_objects, camera);
}

// Pass 3: march along each ray.
void LightShafts::MarchPass(const View& camera)
{
    const NamedPass pass("MarchPass");
    m_targets.marched.BindForWriting();
    m_targets.positions.BindForReading(kInputUnit);

    BindLights(m_marchTechnique, m_shadows);
    if (!m_choices.shadowedFog) {
        m_marchTechnique.SetStage("visibility", std::nullopt); // the default, in which light reaches everything
    }
    SetFog(m_marchTechnique, camera);
    m_marchTechnique.SetUniform("gPositions", kInputUnit);
    m_marchTechnique.SetUniform("gSteps", m_choices.steps);
    m_marchTechnique.SetUniform("gJitter", m_choices.jitter ? 1 : 0);
    m_marchTechnique.Enable();
    m_screenTriangle.Render();
}

// Pass 4: share the steps among neighbouring rays.
void LightShafts::BlurPass()
{
    const NamedPass pass("BlurPass");
    m_targets.blurred.BindForWriting();
    m_targets.marched.BindForReading(kInputUnit);

    m_blurTechnique.SetUniform("gFog", kInputUnit);
    m_blurTechnique.SetUniform("gStrictness", Strictness());
    m_blurTechnique.Enable();
    m_screenTriangle.Render();
}

// Pass 5: the lit scene, at full size. Each fragment looks up the fog in front of it.
void LightShafts::RenderPass(const View& camera, const ColorFBO& fog)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    fog.BindForReading(kInputUnit);

    BindLights(m_lightingTechnique, m_shadows);
    SetFog(m_lightingTechnique, camera);
    m_lightingTechnique.SetUniform("gFog", kInputUnit);
    m_lightingTechnique.SetUniform("gFogScale", glm::vec2(fog.Size()) / glm::vec2(m_app.ScreenSize()));
    m_lightingTechnique.SetUniform("gAnisotropy", m_choices.anisotropy);
    m_lightingTechnique.SetUniform("gStrictness", Strictness());
    m_lightingTechnique.SetDefine("SMOOTH_EDGES", m_choices.smoothEdges);
    m_lightingTechnique.SetUniform("gShowSurfaces", m_choices.surfaces ? 1 : 0);
    m_lightingTechnique.Render(m_objects, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Light shafts");
    program.AllowDrawingInWindow();
    program.AddSwitch("shadowed-fog", choices.shadowedFog, "Light only the fog that the sun reaches", Key::V);
    program.AddSwitch("jitter", choices.jitter, "Start neighbouring rays at different offsets", Key::J);
    program.AddSwitch("blur", choices.blur, "Average the fog of 4 x 4 rays", Key::B);
    program.AddSwitch("depth-aware", choices.depthAware, "Mix only rays of about the same length", Key::Z);
    program.AddSwitch("surfaces", choices.surfaces, "Show the surfaces as well as the fog", Key::F);
    program.AddSwitch("smooth-edges", choices.smoothEdges, "Average light and shadow after tone mapping", Key::M);
    program.AddSwitch("move-sun", choices.moveSun, "Swing the sun from side to side", Key::T);
    program.AddNumber("downscale", choices.downscale, 1, 8, "Pixels between two rays, each way", Key::X);
    program.AddNumber("steps", choices.steps, 1, 256, "Shadow tests along each ray");
    program.AddNumber("density", choices.density, 0.0f, 0.3f, "How much light the fog scatters in each metre");
    program.AddNumber("anisotropy", choices.anisotropy, -0.9f, 0.9f, "Above 0, the fog scatters light forwards");
    return program.Run<LightShafts>(argc, argv, choices);
}
