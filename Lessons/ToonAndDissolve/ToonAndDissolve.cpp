// Toon shading looks the brightness up in a short ramp of colours. A dissolve discards the fragments where a noise
// function is below a threshold. The depth pass must discard them too, or the shadow has no holes.
#include <gnomon/app/Program.h>
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowMapFBO.h>
#include <gnomon/shadow/ShadowMapTechnique.h>

using namespace gnomon;

namespace {

constexpr int kShadowMapUnit = 1; // materials use texture unit 0
constexpr int kRampUnit = 2;

class ErodedDepthTechnique : public Technique {
public:
    ErodedDepthTechnique()
        : Technique(DataPath("Lessons/ToonAndDissolve/erode_depth.vert"),
                    DataPath("Lessons/ToonAndDissolve/erode_depth.frag"))
    {
    }

    void SetWVP(const glm::mat4& wvp) { SetUniform("gWVP", wvp); }
    void SetErosion(float erosion) { SetUniform("gErosion", erosion); }
};

class ToonTechnique : public LightingTechnique {
public:
    ToonTechnique() : LightingTechnique({.fragment = DataPath("Lessons/ToonAndDissolve/toon.frag")}) {}

    void SetRampTextureUnit(int unit) { SetUniform("gRamp", unit); }
    void SetErosion(float erosion) { SetUniform("gErosion", erosion); }
    void SetGlowWidth(float width) { SetUniform("gGlowWidth", width); }
};

// One texel for each band, in even steps from a cool shade to a warm light.
GLObject MakeRamp(int bands)
{
    constexpr glm::vec3 kShade(0.12f, 0.14f, 0.3f);
    constexpr glm::vec3 kLit(1.0f, 0.96f, 0.88f);
    std::vector<glm::vec3> texels;
    texels.reserve(static_cast<std::size_t>(bands));
    for (int band = 0; band < bands; ++band) {
        texels.push_back(glm::mix(kShade, kLit, static_cast<float>(band) / static_cast<float>(bands - 1)));
    }

    GLObject ramp = GLObject::Texture(GL_TEXTURE_1D, "Toon ramp");
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB16F, bands, 0, GL_RGB, GL_FLOAT, texels.data());
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE); // or full brightness would wrap to shade
    return ramp;
}

Object MakeObject(Model model, const glm::vec3& position, float size)
{
    return {.mesh = std::make_shared<Mesh>(std::move(model)), .position = position, .scale = glm::vec3(size)};
}

struct Choices {
    bool toon = true;
    int bands = 4;
    float erosion = 0.4f;
    bool pulse = true;
    bool erodeShadow = true;
    bool glow = true;
};

class ToonAndDissolve : public ICallbacks {
public:
    ToonAndDissolve(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    float ErosionOf(const Object& object) const;
    void ShadowMapPass();
    void RenderPass();

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects; // the ring, which alone erodes, is last
    Light m_spotLight;
    View m_lightView;

    int m_bands = m_choices.bands;
    GLObject m_ramp = MakeRamp(m_bands);
    ShadowMapFBO m_shadowMapFBO{2048};
    ErodedDepthTechnique m_depthTechnique;
    ToonTechnique m_toonTechnique;
};

ToonAndDissolve::ToonAndDissolve(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {0.0f, 9.0f, 12.0f}, .direction = {0.0f, -0.62f, -1.0f}, .fov = 38.0f});

    m_spotLight.Type = LightType::Spot;
    m_spotLight.Position = {-8.0f, 16.0f, 4.0f};
    m_spotLight.Direction = {9.0f, -16.0f, -4.0f};
    m_spotLight.Cutoff = 30.0f;

    m_objects.push_back(MakeObject(MakePlane({.color = {0.8f, 0.72f, 0.55f, 1.0f}}), {0.0f, 0.0f, 0.0f}, 120.0f));
    m_objects.push_back(MakeObject(MakeSphere({.color = {0.9f, 0.16f, 0.12f, 1.0f}}), {-5.0f, 1.6f, 0.0f}, 3.2f));
    m_objects.push_back(MakeObject(MakeTorus({.color = {0.08f, 0.6f, 0.62f, 1.0f}}), {1.0f, 3.4f, 0.5f}, 5.5f));
    m_objects.back().rotation = {15.0f, 0.0f, 0.0f};
    m_app.SetTriangleCount(CountTriangles(m_objects));

    m_toonTechnique.SetLights({&m_spotLight, 1});
    m_toonTechnique.SetShadowMapTextureUnit(kShadowMapUnit);
    m_toonTechnique.SetRampTextureUnit(kRampUnit);
}

void ToonAndDissolve::RenderSceneCB()
{
    if (m_bands != m_choices.bands) {
        m_bands = m_choices.bands;
        m_ramp = MakeRamp(m_bands);
    }
    m_objects.back().turn = 12.0f * m_app.Time();
    m_lightView = FitSpotView(m_spotLight, BoxesOf(m_objects));

    ShadowMapPass();
    RenderPass();
}

float ToonAndDissolve::ErosionOf(const Object& object) const
{
    if (&object != &m_objects.back()) {
        return 0.0f;
    }
    const float amplitude = m_choices.pulse ? 0.6f * std::min(m_choices.erosion, 1.0f - m_choices.erosion) : 0.0f;
    return m_choices.erosion + amplitude * std::sin(0.5f * m_app.Time());
}

// Pass 1: the light's view, with the same holes as the camera's.
void ToonAndDissolve::ShadowMapPass()
{
    const NamedPass pass("ShadowMapPass");
    m_shadowMapFBO.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT);

    const DepthBias bias;
    m_depthTechnique.Enable();
    for (const Object& object : m_objects) {
        m_depthTechnique.SetErosion(m_choices.erodeShadow ? ErosionOf(object) : 0.0f);
        m_depthTechnique.SetWVP(m_lightView.clipFromWorld * object.WorldMatrix());
        object.Draw(m_depthTechnique, {.pass = DrawPass::Depth});
    }
}

// Pass 2: the camera's view. No faces are culled, since the holes show the inside of the ring.
void ToonAndDissolve::RenderPass()
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.05f, 0.06f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    m_shadowMapFBO.BindForReading(kShadowMapUnit);

    // The filter makes the bands: GL_NEAREST jumps from texel to texel, and GL_LINEAR blends them.
    const GLint filter = m_choices.toon ? GL_NEAREST : GL_LINEAR;
    BindTexture(kRampUnit, GL_TEXTURE_1D, m_ramp.Id());
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MAG_FILTER, filter);
    glActiveTexture(GL_TEXTURE0);

    const View camera = m_app.CameraView();
    m_toonTechnique.SetEyeWorldPos(camera.Eye());
    m_toonTechnique.SetGlowWidth(m_choices.glow ? 0.035f : 0.0f);
    m_toonTechnique.Enable();
    for (const Object& object : m_objects) {
        const glm::mat4 world = object.WorldMatrix();
        m_toonTechnique.SetErosion(ErosionOf(object));
        m_toonTechnique.SetWorldMatrix(world);
        m_toonTechnique.SetWVP(camera.clipFromWorld * world);
        m_toonTechnique.SetLightWVP(m_lightView.clipFromWorld * world);
        object.Draw(m_toonTechnique, {.eye = camera.Eye()});
    }
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Toon shading and dissolving");
    program.AllowDrawingInWindow();
    program.AddSwitch("toon", choices.toon, "Shade in flat bands", Key::T);
    program.AddNumber("bands", choices.bands, 2, 8, "Texels in the ramp", Key::B);
    program.AddNumber("erosion", choices.erosion, 0.0f, 1.0f, "How far the ring has worn away");
    program.AddSwitch("pulse", choices.pulse, "Let the erosion rise and fall", Key::P);
    program.AddSwitch("erode-shadow", choices.erodeShadow, "Discard in the depth pass too", Key::H);
    program.AddSwitch("glow", choices.glow, "Light up the edges of the holes", Key::G);
    return program.Run<ToonAndDissolve>(argc, argv, choices);
}
