// Steam from a toy train. Transform feedback moves the particles, and a geometry shader turns each into a billboard.
#include "Railway.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kStepsPerSecond = 60;
constexpr int kLifeSteps = 240; // every particle is born again after this many steps
constexpr int kMaxParticles = 2000;
constexpr Bounds kSteamBounds{{-10.0f, 1.0f, -15.0f}, {12.0f, 9.0f, 9.0f}}; // wherever the steam can go

enum class Facing { Light, Camera, Nothing };

struct Choices {
    Facing depthFacing = Facing::Light;
    bool showQuads = false;
    int count = 120;
    float spread = 1.0f;

    bool operator==(const Choices&) const = default;
};

// In the order of particle.glsl's inputs, and of update.vert's outputs.
struct Particle {
    glm::vec3 position{0.0f};
    glm::vec3 velocity{0.0f};
    float radius = 0.0f;
};

// The particles' state. It lives on the GPU, and the CPU never reads it.
struct ParticleBuffer {
    GLObject vertexArray = GLObject::VertexArray("Particles");
    GLObject buffer = GLObject::Buffer(GL_ARRAY_BUFFER, "Particles");

    ParticleBuffer()
    {
        const std::vector<Particle> zeros(kMaxParticles);
        glBufferData(GL_ARRAY_BUFFER, kMaxParticles * sizeof(Particle), zeros.data(), GL_DYNAMIC_COPY);
        const auto describe = [](GLuint location, GLint floats, std::size_t offset) {
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Particle),
                                  reinterpret_cast<void*>(offset));
        };
        describe(0, 3, offsetof(Particle, position));
        describe(1, 3, offsetof(Particle, velocity));
        describe(2, 1, offsetof(Particle, radius));
    }

    void DrawPoints(int count) const
    {
        glBindVertexArray(vertexArray.Id());
        glDrawArrays(GL_POINTS, 0, count);
        ++Counters().drawCalls;
    }
};

class UpdateTechnique : public Technique {
public:
    UpdateTechnique() : Technique("UpdateTechnique")
    {
        AddShader(GL_VERTEX_SHADER, DataPath("Lessons/Particles/update.vert"));
        SetFeedbackOutputs({"NextPosition", "NextVelocity", "NextRadius"});
        Finalize();
        SetUniform("gLifeSteps", kLifeSteps);
        SetUniform("gStepSeconds", 1.0f / kStepsPerSecond);
    }
};

class BillboardTechnique : public Technique {
public:
    explicit BillboardTechnique(const std::string& fragmentShader) : Technique("Billboards with " + fragmentShader)
    {
        AddShader(GL_VERTEX_SHADER, DataPath("Lessons/Particles/billboard.vert"));
        AddShader(GL_GEOMETRY_SHADER, DataPath("Lessons/Particles/billboard.geom"));
        AddShader(GL_FRAGMENT_SHADER, DataPath("Lessons/Particles/" + fragmentShader));
        Finalize();
    }

    // The rows of a view matrix are that view's right, up and backward directions, in world space.
    void Face(const View& view) { SetUniform("gAxes", glm::transpose(glm::mat3(view.viewFromWorld))); }
    void SetVP(const glm::mat4& clipFromWorld) { SetUniform("gVP", clipFromWorld); }
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 11.0f, 20.0f}, .direction = {0.0f, -0.51f, -1.0f}, .fov = 36.0f});

        m_sun.Direction = {-1.05f, -1.0f, 0.15f};
        m_sun.Color = {1.0f, 0.92f, 0.76f};
        m_sun.DiffuseIntensity = 1.15f;

        const Sky sky{.color = {0.26f, 0.33f, 0.46f}, .ground = {0.75f, 0.68f, 0.5f}};
        BindSky(m_lighting, sky);
        BindSky(m_steamColor, sky);
        m_shadows.SetCustomCasters(
            {{.box = {kSteamBounds}, .draw = [this](const View& view) { DrawSteamDepth(view); }}});
        m_app.SetTriangleCount(CountTriangles(m_objects));
    }

    void RenderSceneCB() override
    {
        SimulateUpTo(std::llround(static_cast<double>(m_app.Time()) * kStepsPerSecond));
        railway::MoveTrain(m_objects, static_cast<double>(m_step) / kStepsPerSecond);

        const View camera = m_app.CameraView();
        m_shadows.Update(m_objects, {&m_sun, 1}, camera, {.isFocused = false, .hasCascades = false});
        RenderPass(camera);
    }

private:
    void SimulateUpTo(long long target)
    {
        // No particle remembers anything from before its birth, so one lifetime of steps is always enough.
        if (m_simulated != m_choices || target < m_step || target - m_step > kLifeSteps) {
            m_step = target - kLifeSteps;
            m_simulated = m_choices;
        }

        const NamedPass pass("UpdatePass");
        m_app.BindScreen(); // nothing is drawn, but a draw call needs a complete framebuffer
        glEnable(GL_RASTERIZER_DISCARD);
        while (m_step < target) {
            ++m_step;
            Step();
        }
        glDisable(GL_RASTERIZER_DISCARD);
    }

    void Step()
    {
        // Whole lifetimes are added and removed, to keep the number positive and within an int.
        constexpr int kPeriod = 100'000 * kLifeSteps;
        m_update.SetUniform("gStep", static_cast<int>(m_step % kPeriod) + kPeriod + kLifeSteps);
        m_update.SetUniform("gEmitter", railway::ChimneyAt(static_cast<double>(m_step) / kStepsPerSecond));
        m_update.SetUniform("gCount", m_choices.count);
        m_update.SetUniform("gSpread", m_choices.spread);
        m_update.Enable();

        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, m_next.buffer.Id());
        glBeginTransformFeedback(GL_POINTS);
        m_current.DrawPoints(m_choices.count);
        glEndTransformFeedback();
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
        std::swap(m_current, m_next);
    }

    // ShadowSystem calls this in the depth pass.
    void DrawSteamDepth(const View& lightView)
    {
        if (m_choices.depthFacing == Facing::Nothing) {
            return;
        }
        m_steamDepth.SetVP(lightView.clipFromWorld);
        m_steamDepth.Face(m_choices.depthFacing == Facing::Light ? lightView : m_app.CameraView());
        m_steamDepth.Enable();
        m_current.DrawPoints(m_choices.count);
    }

    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.45f, 0.66f, 0.92f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        BindLights(m_steamColor, m_shadows);
        m_steamColor.SetVP(camera.clipFromWorld);
        m_steamColor.Face(camera);
        m_steamColor.SetUniform("gEye", camera.Eye());
        m_steamColor.SetDefine("SHOW_QUADS", m_choices.showQuads);
        m_steamColor.Enable();
        m_current.DrawPoints(m_choices.count);

        BindLights(m_lighting, m_shadows);
        m_lighting.Render(m_objects, camera);
    }

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = railway::MakeScene();
    Light m_sun = DirectionalLight();
    ShadowSystem m_shadows{MakeShadowFilter("hard")};
    LightingTechnique m_lighting;

    ParticleBuffer m_current;
    ParticleBuffer m_next;
    long long m_step = 0;               // the moment that m_current holds
    std::optional<Choices> m_simulated; // and the choices that it was made with
    UpdateTechnique m_update;
    BillboardTechnique m_steamDepth{"puff_depth.frag"};
    BillboardTechnique m_steamColor{"puff.frag"};
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Particles");
    program.AllowDrawingInWindow();
    program.AddChoice("depth-facing", choices.depthFacing, {"light", "camera", "nothing"},
                      "What the billboards face in the depth pass; \"nothing\" leaves them out", Key::F);
    program.AddSwitch("show-quads", choices.showQuads, "Show the whole square of each billboard", Key::B);
    program.AddNumber("count", choices.count, 1, kMaxParticles, "How many particles there are");
    program.AddNumber("spread", choices.spread, 0.0f, 1.0f, "How much the particles differ from each other");
    return program.Run<Lesson>(argc, argv, choices);
}
