// Area lights: each pixel sends shadow rays to many points of the lamp. The rays add up from frame to frame, and a blur
// hides the noise until there are enough of them.
#include "Table.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kPositionsUnit = 1; // materials use texture unit 0
constexpr int kNormalsUnit = 2;
constexpr int kVisibilityUnit = 3;
constexpr int kNewRaysUnit = 4;
constexpr int kTilesUnit = 5;
constexpr int kTileSize = 4;            // pixels, as in the shaders
constexpr int kEnoughRays = 256;        // for each pixel
constexpr int kRaysInADraw = 1'000'000; // the system may reset a GPU that spends seconds on one draw

enum class Pattern { Random, Sunflower }; // numbered as in rays.frag
enum class Rays { Scouts, Others };
enum class Blur { Off, Plain, Guided };
enum class Show { Picture, Visibility }; // numbered as in scene.frag

struct Sampling {
    Pattern pattern = Pattern::Sunflower;
    bool jitter = true;
    bool adaptive = true;
    int rays = 4; // for each pixel of a penumbra, in each frame
    float radius = 1.2f;

    bool operator==(const Sampling&) const = default;
};

struct Choices {
    Sampling sampling;
    Blur blur = Blur::Guided;
    Show show = Show::Picture;
    bool drive = false;
    bool restart = true;
};

// Everything that a ray's answer depends on.
struct Inputs {
    View camera;
    std::vector<Object> objects;
    Light lamp;
    Sampling sampling;
    int shaderReloads = 0;

    bool operator==(const Inputs&) const = default;
};

struct Buffers {
    explicit Buffers(glm::ivec2 size)
        : surfaces("Surfaces", size, {.targets = {TargetFormat::Rgba32F, TargetFormat::Rgba16F}}),
          newRays("New rays", size, {.targets = {TargetFormat::Rg32F}, .depth = DepthFormat::None}),
          tiles("Tiles", (size + kTileSize - 1) / kTileSize,
                {.targets = {TargetFormat::R8}, .depth = DepthFormat::None}),
          mean("Mean", size, {.targets = {TargetFormat::R32F}, .depth = DepthFormat::None}),
          halfBlurred("Half blurred", size, {.targets = {TargetFormat::R16F}, .depth = DepthFormat::None}),
          blurred("Blurred", size, {.targets = {TargetFormat::R16F}, .depth = DepthFormat::None})
    {
        mean.Clear();
    }

    ColorFBO surfaces; // positions, and normals
    ColorFBO newRays;  // what this frame's rays have found
    ColorFBO tiles;    // 1 in a penumbra
    ColorFBO mean;
    ColorFBO halfBlurred;
    ColorFBO blurred;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/AreaLights") / name;
}

// The next draw gives the mean of `added` rays. Blending mixes it into the target, which then has the mean of `total`.
void BlendIntoMean(int added, int total)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    glBlendColor(0.0f, 0.0f, 0.0f, static_cast<float>(added) / static_cast<float>(total));
}

class AreaLights : public ICallbacks {
public:
    AreaLights(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.5f, 6.0f, 10.5f}, .direction = {0.0f, -0.5f, -1.0f}, .fov = 30.0f});
        m_app.SetTriangleCount(CountTriangles(m_objects));
        BindSky(m_lighting, Sky{.color = {0.2f, 0.23f, 0.32f}, .ground = {0.36f, 0.28f, 0.19f}});
        for (Technique* technique : {&m_rayTechnique, &m_blurTechnique, static_cast<Technique*>(&m_lighting)}) {
            technique->SetUniform("gPositions", kPositionsUnit);
            technique->SetOptionalUniform("gNormals", kNormalsUnit);
            technique->SetOptionalUniform("gVisibility", kVisibilityUnit);
            technique->SetOptionalUniform("gPenumbraTiles", kTilesUnit);
        }
        m_tileTechnique.SetUniform("gNewRays", kNewRaysUnit);
        m_copyTechnique.SetUniform("gNewRays", kNewRaysUnit);
    }

    void RenderSceneCB() override
    {
        if (m_buffers.mean.Size() != m_app.ScreenSize()) {
            m_buffers = Buffers(m_app.ScreenSize());
            m_inputs = {};
            m_raysSoFar = 0;
        }
        PlaceTrain(m_objects, m_choices.drive ? m_app.Time() : 0.0f);
        const Inputs now{m_app.CameraView(), m_objects, m_lamp, m_choices.sampling, m_rayTechnique.ReloadIfSaved()};
        m_hasChanged = now != m_inputs;
        if (m_hasChanged) {
            m_inputs = now;
            m_raysSoFar = m_choices.restart ? 0 : m_raysSoFar;
            SurfacePass();
        }
        m_buffers.surfaces.BindForReading(kPositionsUnit, 0);
        m_buffers.surfaces.BindForReading(kNormalsUnit, 1);
        if (!IsStillCB()) {
            RayPass();
            AccumulatePass();
        }
        if (m_choices.blur != Blur::Off) {
            BlurPass(m_buffers.mean, m_buffers.halfBlurred, {1.0f, 0.0f});
            BlurPass(m_buffers.halfBlurred, m_buffers.blurred, {0.0f, 1.0f});
        }
        RenderPass(m_choices.blur == Blur::Off ? m_buffers.mean : m_buffers.blurred);
        m_app.SetCaption(std::to_string(m_raysSoFar) + " rays for each pixel");
        m_app.SetStat("rays_so_far", m_raysSoFar);
    }

    bool IsStillCB() override { return !m_hasChanged && m_raysSoFar >= kEnoughRays; }

private:
    // Pass 1: the point that each pixel sees, and its normal.
    void SurfacePass()
    {
        const NamedPass pass("SurfacePass");
        m_buffers.surfaces.Clear();
        DrawObjects(m_surfaceTechnique, m_objects, m_inputs.camera);
    }

    // Pass 2: one ray from each pixel, its scout. The other rays follow only where the scouts disagree.
    void RayPass()
    {
        const NamedPass pass("RayPass");
        const Sampling& sampling = m_choices.sampling;
        m_tracer.Update(m_objects, {&m_lamp, 1}, m_inputs.camera); // with no Radius, it only prepares the tree
        BindLights(m_rayTechnique, m_tracer);
        m_rayTechnique.SetDefine("PATTERN", static_cast<int>(sampling.pattern));
        m_rayTechnique.SetDefine("JITTER", sampling.jitter);
        m_rayTechnique.SetUniform("gLampRadius", sampling.radius);
        m_rayTechnique.SetUniform("gRays", sampling.rays);
        m_rayTechnique.SetUniform("gFirstRay", m_raysSoFar);

        m_buffers.newRays.Clear();
        TraceRays(Rays::Scouts);
        FindPenumbraTiles();
        if (sampling.rays > 1) {
            m_buffers.newRays.BindForWriting();
            BlendIntoMean(sampling.rays - 1, sampling.rays);
            TraceRays(Rays::Others);
            glDisable(GL_BLEND);
        }
    }

    void TraceRays(Rays which)
    {
        m_rayTechnique.SetDefine("SCOUTING", which == Rays::Scouts);
        m_rayTechnique.Enable();

        const glm::ivec2 size = m_buffers.newRays.Size();
        const int rows = glm::max(kRaysInADraw / (m_choices.sampling.rays * size.x), 1);
        glEnable(GL_SCISSOR_TEST);
        for (int bottom = 0; bottom < size.y; bottom += rows) {
            glScissor(0, bottom, size.x, rows);
            m_screenTriangle.Render();
            glFlush();
        }
        glDisable(GL_SCISSOR_TEST);
    }

    void FindPenumbraTiles()
    {
        m_buffers.tiles.BindForWriting();
        m_buffers.newRays.BindForReading(kNewRaysUnit);
        m_tileTechnique.SetDefine("ADAPTIVE", m_choices.sampling.adaptive);
        m_tileTechnique.Enable();
        m_screenTriangle.Render();
        m_buffers.tiles.BindForReading(kTilesUnit);
    }

    // Pass 3: this frame's rays join the mean of those before.
    void AccumulatePass()
    {
        const NamedPass pass("AccumulatePass");
        m_buffers.mean.BindForWriting();
        m_buffers.newRays.BindForReading(kNewRaysUnit);
        m_copyTechnique.Enable();

        m_raysSoFar += m_choices.sampling.rays;
        BlendIntoMean(m_choices.sampling.rays, m_raysSoFar);
        m_screenTriangle.Render();
        glDisable(GL_BLEND);
    }

    // Pass 4, once across and once up. It never writes to the mean, or each frame would blur it again.
    void BlurPass(const ColorFBO& from, const ColorFBO& to, glm::vec2 direction)
    {
        const NamedPass pass("BlurPass");
        to.BindForWriting();
        from.BindForReading(kVisibilityUnit);
        m_blurTechnique.SetDefine("GUIDED", m_choices.blur == Blur::Guided);
        m_blurTechnique.SetUniform("gDirection", direction);
        m_blurTechnique.SetUniform("gWidth", 3.0f / glm::sqrt(static_cast<float>(m_raysSoFar)));
        m_blurTechnique.Enable();
        m_screenTriangle.Render();
    }

    // Pass 5: the usual forward pass, with lookup.glsl as its visibility stage.
    void RenderPass(const ColorFBO& visibility)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.02f, 0.08f, 0.12f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        visibility.BindForReading(kVisibilityUnit);
        m_lighting.SetDefine("SHOW", static_cast<int>(m_choices.show));
        m_lighting.SetUniform("gClipFromEye", m_inputs.camera.ClipFrom(m_inputs.camera.WorldFromCameraRelative()));
        m_lighting.SetLights({&m_lamp, 1});
        m_lighting.Render(m_objects, m_inputs.camera);
    }

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = MakeTable();
    Light m_lamp = MakeLamp();
    Inputs m_inputs; // of the rays in the mean
    bool m_hasChanged = true;
    int m_raysSoFar = 0;
    ShadowSystem m_tracer{MakeShadowFilter("traced")};
    Buffers m_buffers{m_app.ScreenSize()};
    ScreenTriangle m_screenTriangle;
    Technique m_surfaceTechnique{DataPath("Shaders/lighting.vert"), LessonFile("surfaces.frag")};
    Technique m_rayTechnique{DataPath("Shaders/screen.vert"), LessonFile("rays.frag")};
    Technique m_tileTechnique{DataPath("Shaders/screen.vert"), LessonFile("tiles.frag")};
    Technique m_copyTechnique{DataPath("Shaders/screen.vert"), LessonFile("copy.frag")};
    Technique m_blurTechnique{DataPath("Shaders/screen.vert"), LessonFile("blur.frag")};
    LightingTechnique m_lighting{{.visibility = {LessonFile("lookup.glsl")}, .fragment = LessonFile("scene.frag")}};
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Area lights");
    program.AddNumber("radius", choices.sampling.radius, 0.0f, 3.0f, "Of the lamp, in world units");
    program.AddNumber("rays", choices.sampling.rays, 1, 16, "From each pixel, in each frame");
    program.AddChoice("pattern", choices.sampling.pattern, {"random", "sunflower"}, "Of points on the lamp", Key::P);
    program.AddSwitch("jitter", choices.sampling.jitter, "Give each pixel different points", Key::J);
    program.AddSwitch("adaptive", choices.sampling.adaptive, "Trace only one ray outside the penumbrae");
    program.AddChoice("blur", choices.blur, {"off", "plain", "guided"}, "How the noise is hidden", Key::B);
    program.AddSwitch("drive", choices.drive, "Move the train", Key::T);
    program.AddSwitch("restart", choices.restart, "Forget the old rays when anything changes", Key::X);
    program.AddChoice("show", choices.show, {"picture", "visibility"}, "The scene, or its shadows alone", Key::V);
    return program.Run<AreaLights>(argc, argv, choices);
}
