// A place to start: a model and its shadow on a terrace. deform.glsl moves its vertices, and paint.glsl paints it.
#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

struct Choices {
    float sway = 0.5f;
    float strength = 0.8f;
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {1.5f, 5.5f, 11.0f}, .direction = {0.0f, -0.3f, -1.0f}, .fov = 42.0f});

        Light& sun = m_lights.emplace_back(DirectionalLight());
        sun.Direction = {1.0f, -1.0f, -0.45f};
        sun.AmbientIntensity = 0.2f;

        Model vase = ImportModel(DataPath("Content/models/vase.obj"));
        for (Material& material : vase.materials) {
            material.surface = DataPath("Lessons/Template/paint.glsl");
        }
        Object model = StandOnGround(std::move(vase), {0.0f, 0.0f, 0.0f}, 7.0f);
        model.deform = DataPath("Lessons/Template/deform.glsl");

        m_objects = {{.mesh = std::make_shared<Mesh>(DataPath("Content/models/terrace.obj"))}, model};
    }

    void RenderSceneCB() override
    {
        // Both passes get these uniforms.
        m_objects.back().uniforms = {
            {"gTime", m_app.Time()}, {"gSway", m_choices.sway}, {"gStrength", m_choices.strength}};

        const View camera = m_app.CameraView();
        m_shadows.Update(m_objects, m_lights, camera); // pass 1: the shadow maps
        RenderPass(camera);
    }

private:
    // Pass 2: the lit scene.
    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.36f, 0.58f, 0.88f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        BindLights(m_lighting, m_shadows);
        m_lighting.Render(m_objects, camera);
    }

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects; // the ground, then the model
    std::vector<Light> m_lights;
    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    LightingTechnique m_lighting;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Template");
    program.AllowDrawingInWindow();
    program.AddNumber("sway", choices.sway, 0.0f, 1.0f, "How far the model bends");
    program.AddNumber("strength", choices.strength, 0.0f, 2.0f, "How strong the stripes are");
    return program.Run<Lesson>(argc, argv, choices);
}
