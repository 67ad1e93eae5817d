// Contact shadows: a short march through the camera's depth buffer finds the small shadows that a shadow map loses.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kSceneDepthUnit = 1;

struct Choices {
    bool contact = true;
    bool map = true;
    bool lift = true;
    bool thicknessTest = true;
    bool showVisibility = false;
    int steps = 16;
    float length = 0.16f;    // metres
    float thickness = 0.04f; // metres
    int mapSize = 1536;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/ContactShadows") / name;
}

class ContactTechnique : public LightingTechnique {
public:
    ContactTechnique() : LightingTechnique({.incoming = LessonFile("contact.glsl")})
    {
        SetUniform("gSceneDepth", kSceneDepthUnit);
    }

    void SetCamera(const View& camera)
    {
        SetUniform("gVP", camera.ClipFrom(camera.WorldFromCameraRelative()));
        SetUniform("gPlanes", glm::vec2(camera.zNear, camera.zFar));
    }

    void SetMarch(int steps, float length, float thickness)
    {
        SetDefine("STEPS", steps);
        SetUniform("gLength", length);
        SetUniform("gThickness", thickness);
    }

    void SetLift(float lift) { SetUniform("gLift", lift); }
};

ColorFBO MakeSceneDepth(glm::ivec2 size)
{
    return ColorFBO("Scene depth", size, {.targets = {}, .depth = DepthFormat::Depth32F});
}

class ContactShadows : public ICallbacks {
public:
    ContactShadows(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void DepthPass(const View& camera);
    void RenderPass(const View& camera);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects; // what is on the sand, the sand, and the sea, which is left out of the shadow map
    Light m_sun = DirectionalLight();
    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    ColorFBO m_sceneDepth = MakeSceneDepth(m_app.ScreenSize());

    // The colour pass has the same vertex shader, so both put every triangle in the same place.
    Technique m_depthTechnique{DataPath("Shaders/lighting.vert"), LessonFile("depth.frag")};
    ContactTechnique m_lighting;
};

ContactShadows::ContactShadows(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {0.0f, 1.05f, 2.5f}, .direction = {0.0f, -0.25f, -1.0f}, .fov = 42.0f, .speed = 1.5f});

    Model beach = ImportModel(DataPath("Content/models/beach.obj"));
    for (Material& material : beach.materials) {
        material.twoSided = false;
    }
    m_objects = {
        {.mesh = std::make_shared<Mesh>(std::move(beach))},
        {.mesh = std::make_shared<Mesh>(MakePlane({.color = {0.92f, 0.73f, 0.43f, 1.0f}})), .scale = glm::vec3(100.0f)},
        {.mesh = std::make_shared<Mesh>(DataPath("Content/models/beach_sea.obj"))}};
    m_app.SetTriangleCount(CountTriangles(m_objects));

    m_sun.Direction = {1.0f, -0.5f, -0.22f};
    m_sun.Color = {1.0f, 0.95f, 0.86f};
    m_sun.DiffuseIntensity = 1.65f;
    BindSky(m_lighting, Sky{.color = {0.22f, 0.26f, 0.34f}, .ground = {0.3f, 0.27f, 0.24f}});
}

void ContactShadows::RenderSceneCB()
{
    if (m_sceneDepth.Size() != m_app.ScreenSize()) {
        m_sceneDepth = MakeSceneDepth(m_app.ScreenSize());
    }
    const View camera = m_app.CameraView();

    // With no cascades and no tiles, one map has to cover the whole beach.
    m_shadows.Update({m_objects.data(), 2}, {&m_sun, 1}, camera,
                     {.mapSize = m_choices.mapSize, .isFocused = false, .hasCascades = false});
    DepthPass(camera);
    RenderPass(camera);
}

// The march reads other pixels' depths, so they must all be finished before any pixel is lit.
void ContactShadows::DepthPass(const View& camera)
{
    const NamedPass pass("DepthPass");
    m_sceneDepth.Clear();
    DrawObjects(m_depthTechnique, m_objects, camera);
}

void ContactShadows::RenderPass(const View& camera)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.36f, 0.64f, 0.95f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    // The height of one pixel, at a depth of 1.
    const float pixel = 2.0f / (camera.clipFromView[1][1] * static_cast<float>(m_sceneDepth.Size().y));
    m_lighting.SetLift(m_choices.lift ? 0.75f * pixel : 0.0f);
    m_lighting.SetMarch(m_choices.steps, m_choices.length, m_choices.thicknessTest ? m_choices.thickness : camera.zFar);
    m_lighting.SetCamera(camera);
    m_sceneDepth.BindDepthForReading(kSceneDepthUnit);

    m_lighting.SetDefine("USE_MAP", m_choices.map);
    m_lighting.SetDefine("USE_CONTACT", m_choices.contact);
    const ScopedStage total(m_lighting, "total", m_choices.showVisibility ? LessonFile("show_visibility.glsl") : "");
    BindLights(m_lighting, m_shadows);
    m_lighting.Render(m_objects, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Contact shadows");
    program.AllowDrawingInWindow();
    program.AddSwitch("contact", choices.contact, "March through the depth buffer", Key::C);
    program.AddSwitch("map", choices.map, "Use the shadow map", Key::M);
    program.AddSwitch("lift", choices.lift, "Start the march a little above the surface", Key::L);
    program.AddSwitch("thickness-test", choices.thicknessTest, "Let the ray pass far behind an object", Key::T);
    program.AddSwitch("show-visibility", choices.showVisibility, "Show only how much of the sun arrives", Key::V);
    program.AddNumber("steps", choices.steps, 1, 64, "How many points the march tests");
    program.AddNumber("length", choices.length, 0.01f, 2.0f, "How far the march goes, in metres");
    program.AddNumber("thickness", choices.thickness, 0.005f, 1.0f, "How thick every object is taken to be, in metres");
    program.AddNumber("map-size", choices.mapSize, 128, 4096, "Texels along a side of the shadow map");
    return program.Run<ContactShadows>(argc, argv, choices);
}
