// Screen-space ambient occlusion: the shadow of ambient light, estimated from the camera's own depth buffer.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kInputUnit = 1;

enum class Show { Picture, Openness, DimmedSun }; // numbered as in scene.frag

struct Choices {
    bool occlusion = true;
    bool blur = true;
    bool rangeCheck = true;
    Show show = Show::Picture;
    int rays = 8;
    float radius = 1.2f; // metres
    float strength = 2.0f;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/AmbientOcclusion") / name;
}

// Occlusion changes slowly across a surface, so half the width and half the height are enough.
glm::ivec2 HalfOf(glm::ivec2 size)
{
    return (size + 1) / 2;
}

struct Buffers {
    explicit Buffers(glm::ivec2 size)
        : depth("Depth", size, {.targets = {}, .depth = DepthFormat::Depth32F}),
          openness("Openness", size, {.targets = {TargetFormat::Rg32F}, .depth = DepthFormat::None}),
          halfBlurred("Half blurred", size, {.targets = {TargetFormat::Rg32F}, .depth = DepthFormat::None})
    {
    }

    ColorFBO depth;
    ColorFBO openness;
    ColorFBO halfBlurred;
};

class AmbientOcclusion : public ICallbacks {
public:
    AmbientOcclusion(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void DepthPass(const View& camera);
    void OcclusionPass(const View& camera);
    void BlurPass(const ColorFBO& from, const ColorFBO& to, glm::vec2 direction);
    void RenderPass(const View& camera);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects;
    std::vector<Light> m_lights;
    ShadowSystem m_shadows{MakeShadowFilter("hard")};
    Buffers m_buffers{HalfOf(m_app.ScreenSize())};
    ScreenTriangle m_screenTriangle;

    Technique m_depthTechnique{DataPath("Shaders/lighting.vert"), LessonFile("depth.frag")};
    Technique m_occlusionTechnique{DataPath("Shaders/screen.vert"), LessonFile("occlusion.frag")};
    Technique m_blurTechnique{DataPath("Shaders/screen.vert"), LessonFile("blur.frag")};
    LightingTechnique m_lighting{{.fragment = LessonFile("scene.frag")}};
};

AmbientOcclusion::AmbientOcclusion(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera(
        {.position = {-0.6f, 2.6f, 8.5f}, .direction = {0.05f, -0.09f, -1.0f}, .fov = 42.0f, .speed = 3.0f});

    Model courtyard = ImportModel(DataPath("Content/models/courtyard.obj"));
    for (Material& material : courtyard.materials) {
        material.twoSided = false;
    }
    m_objects = {{.mesh = std::make_shared<Mesh>(std::move(courtyard))}};
    m_app.SetTriangleCount(CountTriangles(m_objects));

    Light& sun = m_lights.emplace_back(DirectionalLight());
    sun.Direction = {-0.8f, -0.75f, -0.42f};
    sun.Color = {1.0f, 0.93f, 0.82f};
    sun.DiffuseIntensity = 0.9f;
    sun.AmbientIntensity = 0.55f;

    m_occlusionTechnique.SetUniform("gDepth", kInputUnit);
    m_blurTechnique.SetUniform("gOpenness", kInputUnit);
    m_lighting.SetStage("ambient", Technique::Files{LessonFile("ambient.glsl")});
}

void AmbientOcclusion::RenderSceneCB()
{
    if (m_buffers.depth.Size() != HalfOf(m_app.ScreenSize())) {
        m_buffers = Buffers(HalfOf(m_app.ScreenSize()));
    }
    const View camera = m_app.CameraView();
    m_shadows.Update(m_objects, m_lights, camera, {.hasCascades = false}); // one map is enough for a courtyard

    DepthPass(camera);
    OcclusionPass(camera);
    if (m_choices.blur) {
        BlurPass(m_buffers.openness, m_buffers.halfBlurred, {1.0f, 0.0f});
        BlurPass(m_buffers.halfBlurred, m_buffers.openness, {0.0f, 1.0f});
    }
    RenderPass(camera);
}

// Pass 1: the camera's depth, before anything is lit.
void AmbientOcclusion::DepthPass(const View& camera)
{
    const NamedPass pass("DepthPass");
    m_buffers.depth.Clear();
    DrawObjects(m_depthTechnique, m_objects, camera);
}

// Pass 2: how open each pixel is to the ambient light.
void AmbientOcclusion::OcclusionPass(const View& camera)
{
    const NamedPass pass("OcclusionPass");
    m_buffers.openness.BindForWriting();
    m_buffers.depth.BindDepthForReading(kInputUnit);
    m_occlusionTechnique.SetDefine("RAYS", m_choices.rays);
    m_occlusionTechnique.SetDefine("RANGE_CHECK", m_choices.rangeCheck);
    m_occlusionTechnique.SetUniform("gRadius", m_choices.radius);
    m_occlusionTechnique.SetUniform("gPlanes", glm::vec2(camera.zNear, camera.zFar));
    m_occlusionTechnique.SetUniform("gHalfView",
                                    1.0f / glm::vec2(camera.clipFromView[0][0], camera.clipFromView[1][1]));
    m_occlusionTechnique.Enable();
    m_screenTriangle.Render();
}

// Pass 3, once across and once up: average the noise away.
void AmbientOcclusion::BlurPass(const ColorFBO& from, const ColorFBO& to, glm::vec2 direction)
{
    const NamedPass pass("BlurPass");
    to.BindForWriting();
    from.BindForReading(kInputUnit);
    m_blurTechnique.SetUniform("gDirection", direction);
    m_blurTechnique.Enable();
    m_screenTriangle.Render();
}

// Pass 4: the usual forward pass, with ambient.glsl as its ambient stage.
void AmbientOcclusion::RenderPass(const View& camera)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.2f, 0.48f, 0.9f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    m_buffers.openness.BindForReading(kInputUnit);
    m_lighting.SetDefine("SHOW", static_cast<int>(m_choices.show));
    m_lighting.SetUniform("gOpenness", kInputUnit);
    m_lighting.SetUniform("gTexelsPerPixel", glm::vec2(m_buffers.openness.Size()) / glm::vec2(m_app.ScreenSize()));
    m_lighting.SetUniform("gStrength", m_choices.occlusion ? m_choices.strength : 0.0f);
    BindLights(m_lighting, m_shadows);
    m_lighting.Render(m_objects, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Ambient occlusion");
    program.AllowDrawingInWindow();
    program.AddSwitch("occlusion", choices.occlusion, "Shadow the ambient light", Key::O);
    program.AddSwitch("blur", choices.blur, "Average the noise away", Key::B);
    program.AddSwitch("range-check", choices.rangeCheck, "Ignore what is far in front of a point", Key::C);
    program.AddChoice("show", choices.show, {"picture", "openness", "dimmed-sun"},
                      "The picture, the estimate alone, or the mistake of dimming the sun with it", Key::V);
    program.AddNumber("rays", choices.rays, 1, 64, "How many rays each pixel tries");
    program.AddNumber("radius", choices.radius, 0.1f, 3.0f, "How far occlusion reaches, in metres");
    program.AddNumber("strength", choices.strength, 0.0f, 4.0f, "The power to which the openness is raised");
    return program.Run<AmbientOcclusion>(argc, argv, choices);
}
