// A shadow's edge is smoothed by reading several texels of the map, but the order matters. Compare each depth and
// average the answers, and the edge fades. Average the depths and compare once, and it only moves.
#include "Scenes.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

using namespace gnomon;

namespace {

constexpr int kShadowMapUnit = 1; // materials use texture unit 0
constexpr int kDepthsUnit = 2;
constexpr int kSmallestMap = 128; // texels along a side

enum class Average { Nothing, Depths, Answers, All }; // the first three are numbered as in filters.glsl

class FilterTechnique : public LightingTechnique {
public:
    FilterTechnique() : LightingTechnique({.visibility = {DataPath("Lessons/PercentageCloserFiltering/filters.glsl")}})
    {
    }

    // From camera-relative space to the light's clip space.
    void SetLightVP(const glm::mat4& lightVp) { SetUniform("gLightVP", lightVp); }
    void SetDepthsTextureUnit(int unit) { SetUniform("gDepths", unit); }
    void SetAverage(Average average) { SetUniform("gAverage", static_cast<int>(average)); }
    void SetRadius(int texels) { SetUniform("gRadius", texels); }
    void SetBilinear(bool bilinear) { SetUniform("gBilinear", bilinear ? 1 : 0); }
};

struct Choices {
    Average average = Average::All;
    int radius = 2;    // texels to each side of the middle one, so the kernel is 2 * radius + 1 wide
    int doublings = 1; // of kSmallestMap
    bool bilinear = true;
    bool growBias = true;
    bool showMap = false;
    bool bare = false;
};

class PercentageCloserFiltering : public ICallbacks {
public:
    PercentageCloserFiltering(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void ShadowMapPass();
    void RenderPass(Average average, int left, int width);

    App& m_app;
    const Choices& m_choices;
    LessonScene m_scene = m_choices.bare ? MakeBareScene() : MakeFarm();
    View m_lightView;

    ShadowMapFBO m_shadowMapFBO{kSmallestMap << m_choices.doublings};
    ShadowMapTechnique m_shadowMapTechnique;
    FilterTechnique m_lightingTechnique;
    ShadowMapViewer m_shadowMapViewer;
};

PercentageCloserFiltering::PercentageCloserFiltering(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera(m_scene.camera);
    m_app.SetTriangleCount(CountTriangles(m_scene.objects));

    m_lightingTechnique.SetLights({&m_scene.spotLight, 1});
    m_lightingTechnique.SetShadowMapTextureUnit(kShadowMapUnit);
    m_lightingTechnique.SetDepthsTextureUnit(kDepthsUnit);
}

void PercentageCloserFiltering::RenderSceneCB()
{
    if (const int size = kSmallestMap << m_choices.doublings; size != m_shadowMapFBO.Size()) {
        m_shadowMapFBO = ShadowMapFBO(size);
    }
    Animate(m_scene, m_choices.bare, m_app.Time());
    m_lightView = FitSpotView(m_scene.spotLight, BoxesOf(m_scene.objects));

    ShadowMapPass();

    m_app.BindScreen();
    glClearColor(0.02f, 0.03f, 0.06f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    // One map serves all three: they differ only in how they read it.
    const int screenWidth = m_app.ScreenSize().x;
    if (m_choices.average == Average::All) {
        const int width = std::max(screenWidth / 3 - 2, 1);
        RenderPass(Average::Nothing, 0, width);
        RenderPass(Average::Depths, (screenWidth - width) / 2, width);
        RenderPass(Average::Answers, screenWidth - width, width);
        m_app.SetCaption("From the left: one texel, the mean of the depths, the mean of the answers.");
    } else {
        RenderPass(m_choices.average, 0, screenWidth);
        m_app.SetCaption("");
    }

    m_app.BindScreen(); // for its viewport
    if (m_choices.showMap) {
        m_shadowMapViewer.RenderInset(m_shadowMapFBO, m_lightView);
    }
}

// Pass 1: the usual depth pass, with a bias that grows with the kernel.
void PercentageCloserFiltering::ShadowMapPass()
{
    const NamedPass pass("ShadowMapPass");
    m_shadowMapFBO.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT);

    // A point is compared with texels up to radius + 1 away, along both axes of the map. On a slope, half of them
    // are nearer to the light than it is.
    const int reach = m_choices.growBias ? m_choices.radius + 1 : 1;
    const DepthBias bias(2.0f * static_cast<float>(reach));
    m_shadowMapTechnique.Enable();
    for (const Object& object : m_scene.objects) {
        m_shadowMapTechnique.SetWVP(m_lightView.ClipFrom(object.WorldMatrix()));
        object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
    }
}

// Pass 2: the filtering is in filters.glsl. It fills a strip of the screen, given in pixels.
void PercentageCloserFiltering::RenderPass(Average average, int left, int width)
{
    const NamedPass pass("RenderPass");
    const int height = m_app.ScreenSize().y;
    glViewport(left, 0, width, height);

    // The same texture twice: one unit gives answers, and the other, through a sampler object, the depths.
    m_shadowMapFBO.BindForReading(kShadowMapUnit);
    m_shadowMapFBO.BindDepthsForReading(kDepthsUnit);

    const View camera = m_app.GetCamera().GetView(static_cast<float>(width) / static_cast<float>(height));
    m_lightingTechnique.SetLightVP(m_lightView.ClipFrom(camera.WorldFromCameraRelative()));
    m_lightingTechnique.SetAverage(average);
    m_lightingTechnique.SetRadius(m_choices.radius);
    m_lightingTechnique.SetBilinear(m_choices.bilinear);
    m_lightingTechnique.Render(m_scene.objects, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Percentage-closer filtering");
    program.AllowDrawingInWindow();
    program.AddChoice("average", choices.average, {"nothing", "depths", "answers", "all"},
                      "What is averaged; all shows the three side by side", Key::F);
    program.AddChoice("kernel", choices.radius, {"1", "3", "5", "7", "9"}, "The filter's width, in texels", Key::K);
    program.AddChoice("map-size", choices.doublings, {"128", "256", "512", "1024"}, "Texels along a side", Key::N);
    program.AddSwitch("bilinear", choices.bilinear, "Let the GPU blend four answers in each read", Key::B);
    program.AddSwitch("grow-bias", choices.growBias, "Give a wider kernel more bias", Key::G);
    program.AddSwitch("show-map", choices.showMap, "Show the shadow map as an inset", Key::M);
    program.AddSwitch("bare", choices.bare, "Show a ring and a slab in place of the windmill");
    return program.Run<PercentageCloserFiltering>(argc, argv, choices);
}
