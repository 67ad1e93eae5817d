// Focused shadows: find out which part of the light's view the camera sees, and spend a whole shadow map on that part.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

#include <algorithm>
#include <cmath>

using namespace gnomon;

namespace {

constexpr int kShadowMapUnit = 1;
constexpr int kWholeLayer = 0; // numbered as in focused.glsl
constexpr int kTileLayer = 1;
constexpr glm::ivec2 kSamples{128, 72}; // the size of the camera's depth picture
constexpr float kMargin = 1.1f;         // room for what lies between the samples, and for the snapping
constexpr float kMaxZoom = 64.0f;

enum class Show { Picture, Texels, Visibility }; // numbered as in scene.frag

struct Choices {
    bool focus = true;
    bool snap = true;
    bool showMaps = false;
    Show show = Show::Picture;
    int mapSize = 1024;
    float sway = 0.15f; // metres
};

// A square part of the light's view, in its normalised device coordinates. It reaches 1 / zoom to each side.
struct Tile {
    glm::vec2 center{0.0f};
    float zoom = 1.0f;
};

// The smallest tile around the points, plus the margin.
Tile FitTile(const Bounds& seen)
{
    if (seen.IsEmpty()) {
        return {};
    }
    const float halfWidth = 0.5f * kMargin * std::max(seen.Size().x, seen.Size().y);
    return {glm::vec2(seen.Center()), 1.0f / std::clamp(halfWidth, 1.0f / kMaxZoom, 1.0f)};
}

// Keeps the texels at the same places in the world: first their size, and then their position.
Tile SnapTile(Tile tile, int mapSize)
{
    tile.zoom = std::exp2(std::floor(std::log2(tile.zoom)));
    const float texel = 2.0f / (tile.zoom * static_cast<float>(mapSize));
    tile.center = texel * glm::round(tile.center / texel);
    return tile;
}

// The light's view, cropped to the tile. The light does not move or turn, and depths stay as they are.
View Crop(View view, const Tile& tile)
{
    glm::mat4 tileFromWhole(1.0f);
    tileFromWhole[0][0] = tile.zoom;
    tileFromWhole[1][1] = tile.zoom;
    tileFromWhole[3] = glm::vec4(-tile.zoom * tile.center, 0.0f, 1.0f);

    view.clipFromView = tileFromWhole * view.clipFromView;
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    return view;
}

class FocusedTechnique : public LightingTechnique {
public:
    FocusedTechnique()
        : LightingTechnique({.visibility = {DataPath("Lessons/FocusedShadows/focused.glsl")},
                             .fragment = DataPath("Lessons/FocusedShadows/scene.frag")})
    {
        SetUniform("gShadowMaps", kShadowMapUnit);
    }

    // From camera-relative space to the clip space of the light's whole view.
    void SetLightVP(const glm::mat4& vp) { SetUniform("gLightVP", vp); }
    void SetShow(Show show) { SetDefine("SHOW", static_cast<int>(show)); }

    void SetTile(const Tile& tile)
    {
        SetUniform("gCenter", tile.center);
        SetUniform("gZoom", tile.zoom);
    }
};

class FocusedShadows : public ICallbacks {
public:
    FocusedShadows(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void DrawDepths(const View& view);
    Bounds SamplePass(const View& camera);
    void ShadowMapPass(int layer, const View& view);
    void RenderPass(const View& camera, const Tile& tile);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects;
    Light m_light = SpotLight();
    View m_lightView;

    ColorFBO m_sampleFBO{"Samples", kSamples, {.targets = {}, .depth = DepthFormat::Depth32F}};
    ShadowMapFBO m_shadowMapFBO{1, 2}; // the first frame gives it its size
    ShadowMapTechnique m_shadowMapTechnique;
    FocusedTechnique m_lighting;
    ShadowMapViewer m_shadowMapViewer;
};

FocusedShadows::FocusedShadows(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera(
        {.position = {0.1f, 2.9f, 4.7f}, .direction = {-0.17f, -0.95f, -1.0f}, .fov = 28.0f, .speed = 2.0f});

    m_objects = {{.mesh = std::make_shared<Mesh>(DataPath("Content/models/courtyard.obj"))}};
    m_app.SetTriangleCount(CountTriangles(m_objects));

    // One floodlight, high above the whole courtyard.
    m_light.Position = {-25.0f, 28.0f, 3.0f};
    m_light.Direction = -m_light.Position;
    m_light.Cutoff = 25.0f;
    m_light.Color = {1.0f, 0.93f, 0.8f};
    m_light.DiffuseIntensity = 1.1f;
    m_lighting.SetLights({&m_light, 1});
    BindSky(m_lighting, Sky{.color = {0.2f, 0.26f, 0.38f}, .ground = {0.4f, 0.35f, 0.28f}});

    m_lightView = PerspectiveView(m_light.Position, m_light.Direction, 2.0f * m_light.Cutoff, 1.0f, 20.0f, 60.0f);
}

void FocusedShadows::RenderSceneCB()
{
    // The light and the scene stand still, so the whole view is drawn only once.
    if (m_shadowMapFBO.Size() != m_choices.mapSize) {
        m_shadowMapFBO = ShadowMapFBO(m_choices.mapSize, 2);
        ShadowMapPass(kWholeLayer, m_lightView);
    }

    Camera swaying = m_app.GetCamera();
    swaying.position.z += m_choices.sway * std::sin(m_app.Time());
    const View camera = swaying.GetView(m_app.Aspect());

    Tile tile;
    if (m_choices.focus) {
        tile = FitTile(SamplePass(camera));
    }
    if (m_choices.snap) {
        tile = SnapTile(tile, m_choices.mapSize);
    }
    const View tileView = Crop(m_lightView, tile);
    ShadowMapPass(kTileLayer, tileView);
    RenderPass(camera, tile);

    if (m_choices.showMaps) {
        m_shadowMapViewer.RenderInset(m_shadowMapFBO, m_lightView, kWholeLayer, 1);
        m_shadowMapViewer.RenderInset(m_shadowMapFBO, tileView, kTileLayer, 0);
    }
    m_app.SetStat("zoom", tile.zoom);
    m_app.SetCaption(m_choices.show == Show::Texels
                         ? "Pixels across a texel: blue 1/2 or less, green 1, yellow 2, orange 4, red 8 or more"
                         : "Zoom: " + std::to_string(std::lround(tile.zoom)));
}

void FocusedShadows::DrawDepths(const View& view)
{
    m_shadowMapTechnique.Enable();
    for (const Object& object : m_objects) {
        m_shadowMapTechnique.SetWVP(view.ClipFrom(object.WorldMatrix()));
        object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
    }
}

// Returns bounds around all that the camera sees, in the light's normalised device coordinates.
Bounds FocusedShadows::SamplePass(const View& camera)
{
    const NamedPass pass("SamplePass");
    m_sampleFBO.Clear();
    DrawDepths(camera);

    // This waits until the GPU has drawn the picture.
    std::vector<float> depths(std::size_t{kSamples.x} * kSamples.y);
    glReadPixels(0, 0, kSamples.x, kSamples.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());

    const glm::mat4 lightFromCamera = m_lightView.clipFromWorld * glm::inverse(camera.clipFromWorld);
    Bounds seen;
    for (int i = 0; const float depth : depths) {
        const glm::vec2 pixel = glm::vec2(i % kSamples.x, i / kSamples.x) + 0.5f;
        ++i;
        const glm::vec3 ndc = 2.0f * glm::vec3(pixel / glm::vec2(kSamples), depth) - 1.0f;
        const glm::vec4 clip = lightFromCamera * glm::vec4(ndc, 1.0f);

        // The sky needs no shadow, and neither does a point outside the light's view.
        if (depth < 1.0f && std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w) {
            seen.Add(glm::vec3(clip) / clip.w);
        }
    }
    return seen;
}

void FocusedShadows::ShadowMapPass(int layer, const View& view)
{
    const NamedPass pass("ShadowMapPass");
    m_shadowMapFBO.BindForWriting(layer);
    glClear(GL_DEPTH_BUFFER_BIT);
    const DepthBias bias; // counted in texels, so it shrinks as the zoom grows
    DrawDepths(view);
}

void FocusedShadows::RenderPass(const View& camera, const Tile& tile)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.36f, 0.58f, 0.88f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    m_shadowMapFBO.BindForReading(kShadowMapUnit);
    m_lighting.SetLightVP(m_lightView.ClipFrom(camera.WorldFromCameraRelative()));
    m_lighting.SetTile(tile);
    m_lighting.SetShow(m_choices.show);
    m_lighting.Render(m_objects, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Focused shadows");
    program.AllowDrawingInWindow();
    program.AddSwitch("focus", choices.focus, "Fit a tile to what the camera sees", Key::F);
    program.AddSwitch("snap", choices.snap, "Keep the tile's texels still, so that edges do not crawl", Key::N);
    program.AddSwitch("show-maps", choices.showMaps, "Show the whole view and the tile as insets", Key::M);
    program.AddChoice("show", choices.show, {"picture", "texels", "visibility"}, "What the colours mean", Key::V);
    program.AddNumber("map-size", choices.mapSize, 64, 4096, "Texels along a side of each map");
    program.AddNumber("sway", choices.sway, 0.0f, 5.0f, "How far the camera moves back and forth, in metres");
    return program.Run<FocusedShadows>(argc, argv, choices);
}
