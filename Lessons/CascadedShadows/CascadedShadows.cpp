// The sun lights all that the camera sees, and one shadow map spread over that much is too coarse close by. So cut the
// view into slices by depth, and give each a map of its own: small ones near the eye, large ones far away.
#include "Scenes.h"
#include "Slices.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

using namespace gnomon;

namespace {

constexpr float kReach = 80.0f;   // the depth at which shadows end
constexpr int kShadowMapUnit = 1; // materials use texture unit 0

enum class Fit { One, Cascades, Steady };

struct Choices {
    Fit fit = Fit::Steady;
    int cascades = 4;
    float split = 0.85f;
    int mapSize = 512;
    bool sway = true;
    bool tint = true;
    bool showMaps = false;
    bool bare = false;
};

class CascadeTechnique : public LightingTechnique {
public:
    CascadeTechnique()
        : LightingTechnique({.visibility = {DataPath("Lessons/CascadedShadows/cascades.glsl")},
                             .fragment = DataPath("Lessons/CascadedShadows/tint.frag")})
    {
        SetUniform("gShadowMaps", kShadowMapUnit);
    }

    void SetTint(bool tint) { SetUniform("gTint", static_cast<int>(tint)); }

    void SetCascades(std::span<const Cascade> cascades, const View& camera, int mapSize)
    {
        SetUniform("gForward", -glm::vec3(glm::inverse(camera.viewFromWorld)[2])); // a view looks along its -Z
        SetUniform("gCascadeCount", static_cast<int>(cascades.size()));
        for (std::size_t i = 0; i < cascades.size(); ++i) {
            const std::string index = "[" + std::to_string(i) + "]";
            SetUniform("gReach" + index, cascades[i].reach);
            SetUniform("gTexel" + index, 2.0f / cascades[i].view.clipFromView[0][0] / static_cast<float>(mapSize));
            SetUniform("gLightClipFromEye" + index, cascades[i].view.ClipFrom(camera.WorldFromCameraRelative()));
        }
    }
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera(m_scene.camera);
        m_app.SetTriangleCount(CountTriangles(m_scene.objects));
        m_lightingTechnique.SetLights({&m_sun, 1});
    }

    void RenderSceneCB() override
    {
        Camera camera = m_app.GetCamera();
        if (m_choices.sway) { // slowly, as it is movement by less than a texel that makes edges crawl
            const float swing = std::sin(0.5f * m_app.Time());
            camera.position.x += 0.3f * swing;
            camera.Turn(-3.0f * swing, 0.0f);
        }

        const View cameraView = camera.GetView(m_app.Aspect());
        FitViews(cameraView);
        ShadowMapPass();
        RenderPass(cameraView);

        for (int i = 0; m_choices.showMaps && i < m_maps.Layers(); ++i) {
            m_viewer.RenderInset(m_maps, LightView(i), i, m_maps.Layers() - 1 - i);
        }
    }

private:
    void FitViews(const View& camera)
    {
        const int count = m_choices.fit == Fit::One ? 1 : m_choices.cascades;
        if (m_maps.Size() != m_choices.mapSize || m_maps.Layers() != count) {
            m_maps = ShadowMapFBO(m_choices.mapSize, count);
        }

        const std::vector<Box> boxes = BoxesOf(m_scene.objects);
        m_cascades.clear();
        for (int i = 0; i < count; ++i) {
            const Slice slice = CutSlice(i, count, kReach, m_choices.split);
            const View view = m_choices.fit == Fit::Steady
                                  ? FitSteadyView(camera, slice, m_sun.Direction, m_maps.Size())
                                  : FitTightView(camera, slice, m_sun.Direction);
            // A caster may stand outside the slice that it shadows, so the depth range comes from the scene.
            m_cascades.push_back({.view = FitDepthRange(view, boxes), .reach = slice.to});
        }
    }

    // The depth pass of Tutorial 24, once for each layer.
    void ShadowMapPass()
    {
        const NamedPass pass("ShadowMapPass");
        const DepthBias bias(1.0f); // counted in texels, so it suits every cascade
        m_shadowMapTechnique.Enable();
        for (int i = 0; i < m_maps.Layers(); ++i) {
            m_maps.BindForWriting(i);
            glClear(GL_DEPTH_BUFFER_BIT);
            for (const Object& object : m_scene.objects) {
                if (LightView(i).MaySee(object.GetBox())) {
                    m_shadowMapTechnique.SetWVP(LightView(i).ClipFrom(object.WorldMatrix()));
                    object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
                }
            }
        }
    }

    // Each pixel chooses its layer, in cascades.glsl.
    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.36f, 0.58f, 0.88f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        m_maps.BindForReading(kShadowMapUnit);
        m_lightingTechnique.SetCascades(m_cascades, camera, m_maps.Size());
        m_lightingTechnique.SetTint(m_choices.tint);
        m_lightingTechnique.Render(m_scene.objects, camera);
    }

    const View& LightView(int layer) const { return m_cascades[static_cast<std::size_t>(layer)].view; }

    App& m_app;
    const Choices& m_choices;
    LessonScene m_scene = m_choices.bare ? MakeBareScene() : MakeStreet();
    Light m_sun = m_scene.sun;
    std::vector<Cascade> m_cascades; // here `reach` is a depth along the camera's axis

    ShadowMapFBO m_maps{1}; // FitViews sizes it
    ShadowMapTechnique m_shadowMapTechnique;
    CascadeTechnique m_lightingTechnique;
    ShadowMapViewer m_viewer;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Cascaded shadows");
    program.AllowDrawingInWindow();
    program.AddChoice("fit", choices.fit, {"one", "cascades", "steady"}, "How maps are laid over the view", Key::F);
    program.AddNumber("cascades", choices.cascades, 1, 4, "How many slices", Key::N);
    program.AddNumber("split", choices.split, 0.0f, 1.0f, "From equal slices to logarithmic ones");
    program.AddNumber("map-size", choices.mapSize, 64, 2048, "Texels along a side of each map");
    program.AddSwitch("sway", choices.sway, "Move the camera from side to side, to show whether edges crawl", Key::C);
    program.AddSwitch("tint", choices.tint, "Colour each cascade", Key::T);
    program.AddSwitch("show-maps", choices.showMaps, "Show the maps as insets, the nearest on the left", Key::M);
    program.AddSwitch("bare", choices.bare, "Show a row of gates in place of the street");
    return program.Run<Lesson>(argc, argv, choices);
}
