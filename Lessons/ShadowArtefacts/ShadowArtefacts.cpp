// Four ways in which a shadow map goes wrong. Each fault is drawn beside its cure.
#include <gnomon/app/Program.h>
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

#include <cmath>

using namespace gnomon;

namespace {

constexpr int kShadowMapUnit = 1;   // materials use texture unit 0
constexpr int kShadowMapSize = 512; // small, so that single texels show

enum class Artefact { Acne, Detached, Jagged, BackProjection };
enum class Show { Both, Fault, Cure };

struct Choices {
    Artefact artefact = Artefact::Acne;
    Show show = Show::Both;
    float constantBias = 1.5f;
    float normalOffset = 0.0f;
    bool showMap = false;
};

// How the shadow is made. The defaults cure all four artefacts.
struct Settings {
    bool slopeBias = true;     // pass 1 adds a slope-scaled bias of two texels
    float constantBias = 0.0f; // world units that pass 2 moves each point towards the light
    float normalOffset = 0.0f; // texels that pass 2 moves each point along its normal
    bool tightView = true;     // the map covers the light's cone and no more
    bool blendTexels = true;   // the comparisons with the four nearest texels are blended
    bool checkBehind = true;   // a point behind the light is not looked up
};

Settings FaultySettings(const Choices& choices)
{
    switch (choices.artefact) {
    case Artefact::Acne: return {.slopeBias = false, .normalOffset = choices.normalOffset};
    case Artefact::Detached: return {.slopeBias = false, .constantBias = choices.constantBias};
    case Artefact::Jagged: return {.tightView = false, .blendTexels = false};
    case Artefact::BackProjection: return {.checkBehind = false};
    }
    return {};
}

class ArtefactTechnique : public LightingTechnique {
public:
    ArtefactTechnique() : LightingTechnique({.visibility = {DataPath("Lessons/ShadowArtefacts/artefacts.glsl")}}) {}

    // From camera-relative space to the light's clip space.
    void SetLightVP(const glm::mat4& lightVp) { SetUniform("gLightVP", lightVp); }
    void SetConstantBias(float distance) { SetUniform("gConstantBias", distance); }
    void SetNormalOffset(float distanceAtDepthOne) { SetUniform("gNormalOffset", distanceAtDepthOne); }
    void SetBlendTexels(bool blend) { SetUniform("gBlendTexels", blend ? 1 : 0); }
    void SetCheckBehind(bool check) { SetUniform("gCheckBehind", check ? 1 : 0); }
};

class ShadowArtefacts : public ICallbacks {
public:
    ShadowArtefacts(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void PlaceLightAndCamera();
    void ShadowMapPass(const Settings& settings);
    void RenderPass(const Settings& settings, int left, int width);

    App& m_app;
    const Choices& m_choices;
    Artefact m_placedFor = m_choices.artefact;
    std::vector<Object> m_objects;
    Object m_bulb; // marks the light, and casts no shadow
    Light m_light;
    View m_lightView;

    ShadowMapFBO m_shadowMapFBO{kShadowMapSize};
    ShadowMapTechnique m_shadowMapTechnique;
    ArtefactTechnique m_lightingTechnique;
    ShadowMapViewer m_shadowMapViewer;
};

ShadowArtefacts::ShadowArtefacts(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    const auto ground = std::make_shared<Mesh>(MakePlane({.color = {0.75f, 0.7f, 0.6f, 1.0f}}));
    const auto beam = std::make_shared<Mesh>(MakeBox({.color = {0.75f, 0.2f, 0.1f, 1.0f}}));
    const auto ball = std::make_shared<Mesh>(MakeSphere({.color = {0.15f, 0.45f, 0.75f, 1.0f}}));
    m_objects = {{.mesh = ground, .scale = glm::vec3(120.0f)},
                 {.mesh = beam, .position = {0.0f, 1.8f, -1.5f}, .scale = {0.3f, 3.6f, 0.4f}},
                 {.mesh = beam, .position = {0.0f, 1.8f, 1.5f}, .scale = {0.3f, 3.6f, 0.4f}},
                 {.mesh = beam, .position = {0.0f, 3.8f, 0.0f}, .scale = {0.4f, 0.4f, 4.4f}},
                 {.mesh = ball, .position = {2.0f, 0.6f, 0.0f}, .scale = glm::vec3(1.2f)}};
    m_bulb = {.mesh = std::make_shared<Mesh>(MakeSphere({.color = {9.0f, 8.0f, 4.0f, 1.0f}})),
              .scale = glm::vec3(0.3f)};
    m_app.SetTriangleCount(CountTriangles(m_objects) + CountTriangles({&m_bulb, 1}));

    m_lightingTechnique.SetShadowMapTextureUnit(kShadowMapUnit);
    PlaceLightAndCamera();
}

void ShadowArtefacts::PlaceLightAndCamera()
{
    if (m_choices.artefact == Artefact::BackProjection) {
        // A spot light is dark behind, which hides this fault. A point light with one map, aimed at the gate, shows it.
        m_light = PointLight();
        m_light.Position = {-3.0f, 2.0f, 0.0f};
        m_light.Direction = {1.0f, 0.0f, 0.0f};
        m_light.Cutoff = 50.0f;
        m_light.DiffuseIntensity = 1.2f;
        m_app.SetCamera({.position = {-13.0f, 12.0f, 9.0f}, .direction = {10.0f, -11.5f, -9.0f}, .fov = 42.0f});
    } else {
        m_light = SpotLight();
        m_light.Position = {-10.0f, 11.0f, 3.0f};
        m_light.Direction = {11.0f, -10.0f, -3.0f};
        m_light.Cutoff = 22.0f;
        m_app.SetCamera({.position = {7.0f, 7.5f, 8.5f}, .direction = {-4.6f, -6.4f, -8.5f}, .fov = 47.0f});
    }
    m_light.AmbientIntensity = 0.12f;
    m_lightingTechnique.SetLights({&m_light, 1});
    m_bulb.position = m_light.Position;
    m_placedFor = m_choices.artefact;
}

void ShadowArtefacts::RenderSceneCB()
{
    if (m_placedFor != m_choices.artefact) {
        PlaceLightAndCamera();
    }
    m_app.SetCaption(m_choices.show == Show::Both ? "Left: the fault. Right: the cure." : "");
    m_app.BindScreen();
    glClearColor(0.02f, 0.03f, 0.06f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const int screenWidth = m_app.ScreenSize().x;
    const int width = m_choices.show == Show::Both ? std::max(screenWidth / 2 - 1, 1) : screenWidth;
    if (m_choices.show != Show::Cure) {
        const Settings fault = FaultySettings(m_choices);
        ShadowMapPass(fault);
        RenderPass(fault, 0, width);
    }
    if (m_choices.show != Show::Fault) {
        const Settings cure;
        ShadowMapPass(cure);
        RenderPass(cure, screenWidth - width, width);
    }
    m_app.BindScreen(); // for its viewport
}

// Pass 1 decides where the texels go, and how deep each surface is recorded.
void ShadowArtefacts::ShadowMapPass(const Settings& settings)
{
    Light covered = m_light;
    covered.Cutoff = settings.tightView ? m_light.Cutoff : 68.0f;
    m_lightView = FitSpotView(covered, BoxesOf(m_objects));

    const NamedPass pass("ShadowMapPass");
    m_shadowMapFBO.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT);

    const DepthBias bias(settings.slopeBias ? 2.0f : 0.0f);
    m_shadowMapTechnique.Enable();
    for (const Object& object : m_objects) {
        m_shadowMapTechnique.SetWVP(m_lightView.ClipFrom(object.WorldMatrix()));
        object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
    }
}

// Pass 2 decides how the map is read, in artefacts.glsl. It fills a strip of the screen, given in pixels.
void ShadowArtefacts::RenderPass(const Settings& settings, int left, int width)
{
    const NamedPass pass("RenderPass");
    const int height = m_app.ScreenSize().y;
    m_app.BindScreen();
    glViewport(left, 0, width, height);

    const View camera = m_app.GetCamera().GetView(static_cast<float>(width) / static_cast<float>(height));
    m_shadowMapFBO.BindForReading(kShadowMapUnit);
    m_lightingTechnique.SetLightVP(m_lightView.ClipFrom(camera.WorldFromCameraRelative()));
    m_lightingTechnique.SetConstantBias(settings.constantBias);
    const float texelWidthAtDepthOne = 2.0f * std::tan(glm::radians(m_light.Cutoff)) / kShadowMapSize;
    m_lightingTechnique.SetNormalOffset(settings.normalOffset * texelWidthAtDepthOne);
    m_lightingTechnique.SetBlendTexels(settings.blendTexels);
    m_lightingTechnique.SetCheckBehind(settings.checkBehind);
    m_lightingTechnique.Render(m_objects, camera);
    m_lightingTechnique.Render({&m_bulb, 1}, camera);

    if (m_choices.showMap) {
        m_shadowMapViewer.RenderInset(m_shadowMapFBO, m_lightView);
    }
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Shadow artefacts");
    program.AllowDrawingInWindow();
    program.AddChoice("artefact", choices.artefact, {"acne", "detached", "jagged", "back-projection"},
                      "What goes wrong", Key::N);
    program.AddChoice("show", choices.show, {"both", "fault", "cure"}, "Side by side, or one alone", Key::C);
    program.AddNumber("constant-bias", choices.constantBias, 0.0f, 3.0f, "World units, for --artefact detached");
    program.AddNumber("normal-offset", choices.normalOffset, 0.0f, 20.0f, "Texels, for --artefact acne");
    program.AddSwitch("show-map", choices.showMap, "Show the shadow map as an inset", Key::M);
    return program.Run<ShadowArtefacts>(argc, argv, choices);
}
