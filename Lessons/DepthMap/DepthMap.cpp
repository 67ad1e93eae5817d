// The first half of shadow mapping: draw the scene from the light, keep only the depth, and show that depth map.
// Nothing casts a shadow yet.
#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Lines.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowMapFBO.h>
#include <gnomon/shadow/ShadowMapTechnique.h>

using namespace gnomon;

namespace {

constexpr int kDepthsUnit = 1; // materials use texture unit 0
constexpr float kFar = 32.0f;  // world units from the light

enum class Show { All, Stored, Linear };

// Shows a depth map in greys, from black for 0 to white for 1.
class ShowDepthTechnique : public Technique {
public:
    ShowDepthTechnique() : Technique(DataPath("Shaders/screen.vert"), DataPath("Lessons/DepthMap/show_depth.frag")) {}

    void SetDepthsTextureUnit(int unit) { SetUniform("gDepths", unit); }
    void SetLinear(bool linear) { SetUniform("gLinear", linear ? 1 : 0); }

    void SetPlanes(float zNear, float zFar)
    {
        SetUniform("gNear", zNear);
        SetUniform("gFar", zFar);
    }
};

struct Choices {
    Show show = Show::All;
    float zNear = 0.5f;
    bool fit = false;
};

class DepthMap : public ICallbacks {
public:
    DepthMap(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void ShadowMapPass();
    void ScenePass(glm::ivec2 size);
    void ShowDepthPass(Show show, glm::ivec2 corner, int side);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects; // the sundial is last
    Light m_spotLight;
    View m_lightView;

    ShadowMapFBO m_shadowMapFBO{1024};
    ShadowMapTechnique m_shadowMapTechnique;
    ShowDepthTechnique m_showDepthTechnique;
    LightingTechnique m_lightingTechnique{{.visibility = {DataPath("Shaders/no_shadows.glsl")}}};
    ScreenTriangle m_triangle;
    Lines m_lines;
};

DepthMap::DepthMap(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {9.0f, 15.0f, 30.0f}, .direction = {-0.35f, -0.38f, -1.0f}, .fov = 42.0f});

    m_spotLight.Type = LightType::Spot;
    m_spotLight.Position = {-12.0f, 11.0f, 6.0f};
    m_spotLight.Direction = {12.0f, -8.0f, -6.0f};
    m_spotLight.Cutoff = 25.0f;
    m_spotLight.AmbientIntensity = 0.15f;
    m_spotLight.DiffuseIntensity = 1.2f;
    m_lightingTechnique.SetLights({&m_spotLight, 1});

    const auto ground = std::make_shared<Mesh>(MakePlane({.color = {0.7f, 0.65f, 0.55f, 1.0f}}));
    const auto box = std::make_shared<Mesh>(MakeBox({.color = {0.75f, 0.2f, 0.1f, 1.0f}}));
    const auto column = std::make_shared<Mesh>(DataPath("Content/models/column.obj"));
    m_objects = {{.mesh = ground, .scale = glm::vec3(22.0f)},
                 {.mesh = box, .position = {-4.0f, 1.5f, 5.0f}, .scale = {2.0f, 3.0f, 2.0f}},
                 {.mesh = column, .position = {1.0f, 0.0f, -6.0f}},
                 {.mesh = column, .position = {7.0f, 0.0f, 3.0f}},
                 {.mesh = std::make_shared<Mesh>(DataPath("Content/models/sundial.obj"))}};
    m_app.SetTriangleCount(CountTriangles(m_objects));

    m_showDepthTechnique.SetDepthsTextureUnit(kDepthsUnit);
}

void DepthMap::RenderSceneCB()
{
    m_objects.back().turn = -40.0f + 15.0f * m_app.Time();

    // The light is a camera like any other. Its picture is square, and just holds the cone.
    m_lightView = PerspectiveView(m_spotLight.Position, m_spotLight.Direction, 2.0f * m_spotLight.Cutoff, 1.0f,
                                  m_choices.zNear, kFar);
    if (m_choices.fit) {
        m_lightView = FitDepthRange(m_lightView, BoxesOf(m_objects));
    }
    m_app.SetStat("near", m_lightView.zNear);
    m_app.SetStat("far", m_lightView.zFar);

    ShadowMapPass();

    m_app.BindScreen();
    glClearColor(0.04f, 0.07f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const glm::ivec2 screen = m_app.ScreenSize();
    if (m_choices.show == Show::All) {
        const int side = std::min(screen.x, screen.y) / 2;
        ScenePass({screen.x - side, screen.y});
        ShowDepthPass(Show::Stored, {screen.x - side, screen.y - side}, side);
        ShowDepthPass(Show::Linear, {screen.x - side, 0}, side);
        m_app.SetCaption("Top right: the depths as stored. Bottom right: made linear.");
    } else {
        const int side = std::min(screen.x, screen.y);
        ShowDepthPass(m_choices.show, (screen - side) / 2, side);
        m_app.SetCaption("");
    }
    m_app.BindScreen(); // restores the full viewport
}

// The framebuffer has no colour buffer. The depth test leaves the nearest surface in each texel.
void DepthMap::ShadowMapPass()
{
    const NamedPass pass("ShadowMapPass");
    m_shadowMapFBO.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT); // to 1, the far plane

    m_shadowMapTechnique.Enable();
    for (const Object& object : m_objects) {
        m_shadowMapTechnique.SetWVP(m_lightView.clipFromWorld * object.WorldMatrix());
        object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
    }
}

// The scene from outside, with the edges of the light's frustum.
void DepthMap::ScenePass(glm::ivec2 size)
{
    const NamedPass pass("ScenePass");
    glViewport(0, 0, size.x, size.y);

    const View camera = m_app.GetCamera().GetView(static_cast<float>(size.x) / static_cast<float>(size.y));
    m_lightingTechnique.Render(m_objects, camera);
    m_lines.AddFrustum(m_lightView, {1.0f, 0.8f, 0.1f});
    m_lines.Render(camera);
}

// Reads the depth map as a texture. `corner` is the square's bottom left, in pixels.
void DepthMap::ShowDepthPass(Show show, glm::ivec2 corner, int side)
{
    const NamedPass pass("ShowDepthPass");
    glViewport(corner.x, corner.y, side, side);

    m_shadowMapFBO.BindDepthsForReading(kDepthsUnit);
    m_showDepthTechnique.SetLinear(show == Show::Linear);
    m_showDepthTechnique.SetPlanes(m_lightView.zNear, m_lightView.zFar);
    m_showDepthTechnique.Enable();

    glDisable(GL_FRAMEBUFFER_SRGB); // depths are not colours: 0.5 must show as grey 128
    m_triangle.Render();
    glEnable(GL_FRAMEBUFFER_SRGB);
    glActiveTexture(GL_TEXTURE0);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: The depth map");
    program.AllowDrawingInWindow();
    program.AddChoice("show", choices.show, {"all", "stored", "linear"}, "The scene and both pictures, or one", Key::V);
    program.AddNumber("near", choices.zNear, 0.01f, 16.0f, "How far the near plane is from the light");
    program.AddSwitch("fit", choices.fit, "Fit the near and far planes to the scene", Key::F);
    return program.Run<DepthMap>(argc, argv, choices);
}
