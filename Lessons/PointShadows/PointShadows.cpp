// A point light shines in all directions, and no flat map can hold that. So it gets six, one for each face of a cube
// around it. Pass 1 runs six times, and in pass 2 each pixel picks the face that it lies behind.
#include "Scenes.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

using namespace gnomon;

namespace {

constexpr int kShadowMapUnit = 1; // materials use texture unit 0
constexpr int kFaces = 6;         // +X, -X, +Y, -Y, +Z, -Z
constexpr int kMinusZ = 5;

class PointShadowTechnique : public LightingTechnique {
public:
    PointShadowTechnique()
        : LightingTechnique({.visibility = {DataPath("Lessons/PointShadows/six_maps.glsl")},
                             .fragment = DataPath("Lessons/PointShadows/tinted.frag")})
    {
    }

    // From camera-relative space to the clip space of one face.
    void SetFaceVP(int face, const glm::mat4& vp) { SetUniform("gFaceVP[" + std::to_string(face) + "]", vp); }
    void SetTint(bool tint) { SetUniform("gTint", tint ? 1 : 0); }
};

struct Choices {
    bool tint = true;
    bool showMaps = true;
    bool cull = true;
    bool oneMap = false;
    bool bare = false;
    float height = 3.5f;
};

class PointShadows : public ICallbacks {
public:
    PointShadows(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    const View& FaceView(int face) const { return m_faceViews[static_cast<std::size_t>(face)]; }
    void ShadowMapPass(int face);
    void RenderPass();

    App& m_app;
    const Choices& m_choices;
    LessonScene m_scene = m_choices.bare ? MakeBareScene() : MakePlayroom();
    Object m_bulb; // left out of pass 1, where it would hide everything from the light inside it
    Light m_pointLight = m_scene.pointLight;
    std::array<View, kFaces> m_faceViews;

    ShadowMapFBO m_shadowMapFBO{1024, kFaces};
    ShadowMapTechnique m_shadowMapTechnique;
    PointShadowTechnique m_lightingTechnique;
    ShadowMapViewer m_shadowMapViewer;
};

PointShadows::PointShadows(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera(m_scene.camera);

    // So bright that the ambient light alone makes it glow.
    m_bulb.mesh = std::make_shared<Mesh>(MakeSphere({.color = {10.0f, 10.0f, 7.0f, 1.0f}}));
    m_bulb.scale = glm::vec3(0.4f);
    m_app.SetTriangleCount(CountTriangles(m_scene.objects) + CountTriangles({&m_bulb, 1}));

    m_lightingTechnique.SetShadowMapTextureUnit(kShadowMapUnit);
}

void PointShadows::RenderSceneCB()
{
    const float angle = 0.5f * m_app.Time(); // radians
    m_pointLight.Position = {std::sin(angle), m_choices.height, std::cos(angle) - 0.5f};
    m_bulb.position = m_pointLight.Position;

    // Six square views of 90 degrees. They move with the light but never turn.
    m_faceViews = FitCubeViews(m_pointLight, BoxesOf(m_scene.objects));
    for (int face = 0; face < kFaces; ++face) {
        ShadowMapPass(face);
    }
    RenderPass();

    if (m_choices.showMaps) {
        for (int face = 0; face < kFaces; ++face) {
            m_shadowMapViewer.RenderInset(m_shadowMapFBO, FaceView(face), face, kFaces - 1 - face);
        }
    }
    m_app.SetCaption(m_choices.showMaps ? "The maps, from the left: +X, -X, +Y, -Y, +Z, -Z" : "");
}

// Pass 1, for one face: just what a spot light does, into one layer of the texture.
void PointShadows::ShadowMapPass(int face)
{
    const NamedPass pass("ShadowMapPass " + std::to_string(face));
    m_shadowMapFBO.BindForWriting(face);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (m_choices.oneMap && face != kMinusZ) {
        return; // an empty map shadows nothing
    }

    const View& view = FaceView(face);
    const DepthBias bias;
    m_shadowMapTechnique.Enable();
    for (const Object& object : m_scene.objects) {
        // Frustum culling: most objects are in only one or two of the six views.
        if (!m_choices.cull || view.MaySee(object.GetBox())) {
            m_shadowMapTechnique.SetWVP(view.ClipFrom(object.WorldMatrix()));
            object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
        }
    }
}

// Pass 2, once. One triangle can span several faces, so six_maps.glsl gets all six matrices and chooses for each pixel.
void PointShadows::RenderPass()
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.02f, 0.03f, 0.06f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const View camera = m_app.CameraView();
    for (int face = 0; face < kFaces; ++face) {
        m_lightingTechnique.SetFaceVP(face, FaceView(face).ClipFrom(camera.WorldFromCameraRelative()));
    }
    m_shadowMapFBO.BindForReading(kShadowMapUnit);
    m_lightingTechnique.SetLights({&m_pointLight, 1});
    m_lightingTechnique.SetTint(m_choices.tint);
    m_lightingTechnique.Render(m_scene.objects, camera);
    m_lightingTechnique.Render({&m_bulb, 1}, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Point light shadows");
    program.AllowDrawingInWindow();
    program.AddSwitch("tint", choices.tint, "Colour the light by the face that it goes through", Key::T);
    program.AddSwitch("show-maps", choices.showMaps, "Show the six maps as insets", Key::M);
    program.AddSwitch("cull", choices.cull, "Draw into each map only what its view may see", Key::C);
    program.AddSwitch("one-map", choices.oneMap, "Draw only the -Z map, to show what one map misses", Key::Digit1);
    program.AddNumber("height", choices.height, 2.0f, 5.0f, "How far the light is above the floor");
    program.AddSwitch("bare", choices.bare, "Show a few shapes in place of the toys");
    return program.Run<PointShadows>(argc, argv, choices);
}
