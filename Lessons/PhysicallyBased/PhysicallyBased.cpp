// Physically based shading: the microfacet model of microfacet.glsl lights a scene into a float target, and tone
// mapping fits the result to the screen.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

enum class Term { All, Diffuse, Specular, Distribution, Geometry, Fresnel }; // numbered as in microfacet.glsl
enum class Curve { Clamp, Reinhard, Filmic };                                // and as in tone_map.frag

struct Choices {
    Term term = Term::All;
    Curve curve = Curve::Filmic;
    float exposure = 0.0f; // stops
    bool floatTarget = true;
    bool paleShadows = false;
    float sun = -44.0f; // degrees to the right of the camera
};

// A metal's colour is that of its reflection. Any other material's is that of its diffuse light.
constexpr glm::vec3 kGold(1.0f, 0.68f, 0.24f);
constexpr glm::vec3 kCopper(0.95f, 0.6f, 0.48f);
constexpr glm::vec3 kSilver(0.95f, 0.94f, 0.9f);
constexpr glm::vec3 kRedGlaze(0.33f, 0.015f, 0.012f);

// A material's own values for the two uniforms of microfacet.glsl.
UniformValues Finish(float roughness, bool isMetal)
{
    return {{"gRoughness", roughness}, {"gMetallic", isMetal ? 1.0f : 0.0f}};
}

// Five copies of a model, from smooth on the left to rough on the right.
void AddRow(std::vector<Object>& objects, const std::string& file, const glm::vec3& middle, float spacing,
            const glm::vec3& color, bool isMetal)
{
    const Mesh shape(DataPath("Content/models/" + file));
    TextureCache textures;
    for (float place = -2.0f; const float roughness : {0.12f, 0.25f, 0.4f, 0.6f, 0.85f}) {
        const Material material{
            .color = glm::vec4(color, 1.0f), .twoSided = false, .uniforms = Finish(roughness, isMetal)};
        objects.push_back(
            {.mesh = std::make_shared<Mesh>(shape, std::vector(shape.Materials().size(), material), textures),
             .position = middle + glm::vec3(spacing * place, 0.0f, 0.0f),
             .turn = 32.0f});
        place += 1.0f;
    }
}

std::vector<Object> MakeStall()
{
    Model stall = ImportModel(DataPath("Content/models/stall.obj"));
    for (Material& material : stall.materials) {
        material.uniforms = Finish(0.7f, false);
        material.twoSided = material.texture == nullptr; // only the awning is a sheet
    }
    std::vector<Object> objects = {{.mesh = std::make_shared<Mesh>(std::move(stall))}};
    AddRow(objects, "stall_ewer.obj", {0.0f, 0.92f, -0.65f}, 1.85f, kGold, true);
    AddRow(objects, "stall_teapot.obj", {0.0f, 0.0f, 1.4f}, 1.75f, kRedGlaze, false);

    // Polished balls hang in the shadow of the awning.
    const Mesh ball(DataPath("Content/models/stall_bauble.obj"));
    TextureCache textures;
    for (int i = 0; i < 6; ++i) {
        const Material metal{.color = glm::vec4(i % 2 == 0 ? kCopper : kSilver, 1.0f),
                             .twoSided = false,
                             .uniforms = Finish(0.25f, true)};
        objects.push_back({.mesh = std::make_shared<Mesh>(ball, std::vector(ball.Materials().size(), metal), textures),
                           .position = {1.85f * (static_cast<float>(i) - 2.5f), 3.7f, -1.0f}});
    }
    return objects;
}

class PhysicallyBased : public ICallbacks {
public:
    PhysicallyBased(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 3.3f, 11.5f}, .direction = {0.0f, -0.112f, -1.0f}, .fov = 28.0f});
        m_app.SetTriangleCount(CountTriangles(m_objects));
        m_lighting.SetStage("ambient", Technique::Files{DataPath("Lessons/PhysicallyBased/surroundings.glsl")});

        // The scene is drawn into our own target, so that needs as many samples as the screen has.
        m_app.BindScreen();
        m_samples = DriverLimit(GL_SAMPLES);
        m_toneMap.SetDefine("SAMPLES", m_samples);
    }

    void RenderSceneCB() override
    {
        const float angle = glm::radians(m_choices.sun);
        Light sun = DirectionalLight();
        sun.Direction = -glm::vec3(std::sin(angle), 0.55f, std::cos(angle));
        sun.Color = {1.0f, 0.94f, 0.84f};
        sun.DiffuseIntensity = 2.2f;

        const View camera = m_app.CameraView();
        m_shadows.Update(m_objects, {&sun, 1}, camera, {.isFocused = false, .hasCascades = false});

        const ColorFBO& target = SceneTarget();
        RenderPass(target, camera);
        ToneMapPass(target);
    }

private:
    // Makes a new one if the window's size or the choice of format has changed.
    const ColorFBO& SceneTarget()
    {
        const TargetFormat format = m_choices.floatTarget ? TargetFormat::Rgba16F : TargetFormat::Srgb8;
        if (!m_target || m_target->Size() != m_app.ScreenSize() || format != m_format) {
            m_target.emplace("Scene", m_app.ScreenSize(), FramebufferLayout{.targets = {format}, .samples = m_samples});
            m_format = format;
        }
        return *m_target;
    }

    // Pass 2: how much light reaches each pixel, with no upper limit.
    void RenderPass(const ColorFBO& target, const View& camera)
    {
        const NamedPass pass("RenderPass");
        target.BindForWriting();
        glClearColor(0.4f, 0.65f, 1.1f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        m_lighting.SetDefine("TERM", static_cast<int>(m_choices.term));
        m_lighting.SetUniform("gLightInShadow", m_choices.paleShadows ? 0.15f : 0.0f);
        BindLights(m_lighting, m_shadows);
        m_lighting.Render(m_objects, camera);
    }

    // Pass 3: from that light to a colour that the screen can show.
    void ToneMapPass(const ColorFBO& target)
    {
        const NamedPass pass("ToneMapPass");
        m_app.BindScreen();
        target.BindForReading(1);
        m_toneMap.SetDefine("CURVE", static_cast<int>(m_choices.curve));
        m_toneMap.SetUniform("gScene", 1);
        m_toneMap.SetUniform("gExposure", std::exp2(m_choices.exposure));
        m_toneMap.Enable();
        m_triangle.Render();
    }

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = MakeStall();
    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    LightingTechnique m_lighting{{.fragment = DataPath("Lessons/PhysicallyBased/scene.frag"),
                                  .reflection = DataPath("Lessons/PhysicallyBased/microfacet.glsl")}};

    int m_samples = 0;
    TargetFormat m_format = TargetFormat::Rgba16F;
    std::optional<ColorFBO> m_target;
    Technique m_toneMap{DataPath("Shaders/screen.vert"), DataPath("Lessons/PhysicallyBased/tone_map.frag")};
    ScreenTriangle m_triangle;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Physically based shading");
    program.AllowDrawingInWindow();
    program.AddChoice("term", choices.term, {"all", "diffuse", "specular", "distribution", "geometry", "fresnel"},
                      "The part of the model to show", Key::T);
    program.AddChoice("curve", choices.curve, {"clamp", "reinhard", "filmic"}, "The tone curve", Key::C);
    program.AddNumber("exposure", choices.exposure, -12.0f, 4.0f, "In stops: each one doubles the light");
    program.AddSwitch("float-target", choices.floatTarget, "Keep light that is brighter than 1", Key::F);
    program.AddSwitch("pale-shadows", choices.paleShadows, "Let 15% of the sun into the shadows", Key::P);
    program.AddNumber("sun", choices.sun, -80.0f, 80.0f, "The sun's direction, in degrees");
    return program.Run<PhysicallyBased>(argc, argv, choices);
}
