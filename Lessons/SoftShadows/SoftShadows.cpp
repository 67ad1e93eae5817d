// A real lamp has a size, so a point can see part of it. Its shadows are sharp where a caster touches the ground and
// grow softer with the gap. The passes are those of Tutorial 24: all that is new is how soft.glsl reads the map.
#include "Scenes.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

using namespace gnomon;

namespace {

constexpr int kCompareUnit = 1; // materials use texture unit 0
constexpr int kDepthsUnit = 2;
constexpr float kBorder = 0.05f; // of the map's width, kept spare around the cone for the filter to reach into

enum class Filter { Hard, Fixed, Pcss };                    // numbered as in soft.glsl
enum class Show { Lit, Search, Gap, Penumbra, Visibility }; // numbered as in steps.frag

struct Choices {
    Filter filter = Filter::Pcss;
    Show show = Show::Lit;
    float radius = 0.9f;
    int taps = 16;
    bool showMap = false;
    bool bare = false;
};

class SoftShadowTechnique : public LightingTechnique {
public:
    SoftShadowTechnique()
        : LightingTechnique({.visibility = {DataPath("Lessons/SoftShadows/soft.glsl")},
                             .fragment = DataPath("Lessons/SoftShadows/steps.frag")})
    {
        SetUniform("gShadowMaps", kCompareUnit);
        SetUniform("gDepths", kDepthsUnit);
    }

    void SetFilter(Filter filter) { SetDefine("FILTER", static_cast<int>(filter)); }
    void SetShow(Show show) { SetDefine("SHOW", static_cast<int>(show)); }
    void SetLampRadius(float radius) { SetUniform("gLampRadius", radius); }
    void SetTaps(int taps) { SetDefine("TAPS", taps); }

    void SetLightView(const View& light, const View& camera)
    {
        const glm::dmat4 worldFromCameraRelative(camera.WorldFromCameraRelative());
        SetUniform("gLampFromEye", glm::mat4(light.viewFromWorld * worldFromCameraRelative));
        SetUniform("gClipFromLamp", light.clipFromView);
        SetUniform("gNear", light.zNear);
        SetUniform("gFar", light.zFar);
    }
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera(m_stage.camera);
        m_app.SetTriangleCount(CountTriangles(m_stage.objects));
        m_lightingTechnique.SetLights({&m_stage.lamp, 1});
    }

    void RenderSceneCB() override
    {
        // The nearer the near plane, the wider the search for blockers has to be, so fit it to the scene.
        m_lightView = FitSpotView(m_stage.lamp, BoxesOf(m_stage.objects), kBorder);
        ShadowMapPass();
        RenderPass();

        if (m_choices.showMap) {
            m_viewer.RenderInset(m_map, m_lightView);
        }
    }

private:
    // One ordinary map, drawn from the middle of the lamp.
    void ShadowMapPass()
    {
        const NamedPass pass("ShadowMapPass");
        m_map.BindForWriting();
        glClear(GL_DEPTH_BUFFER_BIT);

        const DepthBias bias; // enough for one tap; SurfaceAt in soft.glsl allows for the width of the filter
        m_shadowMapTechnique.Enable();
        for (const Object& object : m_stage.objects) {
            if (object.castsShadow) {
                m_shadowMapTechnique.SetWVP(m_lightView.ClipFrom(object.WorldMatrix()));
                object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
            }
        }
    }

    void RenderPass()
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.05f, 0.08f, 0.14f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        // The same map twice: the search needs the depths themselves, and the filter only comparisons.
        m_map.BindDepthsForReading(kDepthsUnit);
        m_map.BindForReading(kCompareUnit);

        const View camera = m_app.CameraView();
        m_lightingTechnique.SetLightView(m_lightView, camera);
        m_lightingTechnique.SetLampRadius(m_choices.radius);
        m_lightingTechnique.SetFilter(m_choices.filter);
        m_lightingTechnique.SetTaps(m_choices.taps);
        m_lightingTechnique.SetShow(m_choices.show);
        m_lightingTechnique.Render(m_stage.objects, camera);
    }

    App& m_app;
    const Choices& m_choices;
    Stage m_stage = m_choices.bare ? MakeBareStage() : MakeGarden();
    View m_lightView;

    ShadowMapFBO m_map{1024};
    ShadowMapTechnique m_shadowMapTechnique;
    SoftShadowTechnique m_lightingTechnique;
    ShadowMapViewer m_viewer;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Soft shadows");
    program.AllowDrawingInWindow();
    program.AddChoice("filter", choices.filter, {"hard", "fixed", "pcss"}, "What sets the filter's width", Key::F);
    program.AddChoice("show", choices.show, {"lit", "search", "gap", "penumbra", "visibility"},
                      "The picture, or one step towards it", Key::V);
    program.AddNumber("radius", choices.radius, 0.0f, 2.0f, "Of the lamp, in world units");
    program.AddNumber("taps", choices.taps, 1, 64, "Reads of the map in the search, and again in the filter");
    program.AddSwitch("show-map", choices.showMap, "Show the shadow map as an inset", Key::M);
    program.AddSwitch("bare", choices.bare, "A post and three tiles in place of the garden");
    return program.Run<Lesson>(argc, argv, choices);
}
