// A street with a moon and dozens of lamps, all with shadows. Four ideas make that affordable: each lamp has a range, a
// grid lists the lamps near each point, the maps share an atlas, and a map is kept until something in it moves.
#include "Street.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowMapViewer.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kPageSize = 1024; // texels along a side of each page of the atlas

enum class Show { Street, Lamps, Grid };

struct Choices {
    Show show = Show::Street;
    bool lampShadows = true;
    bool range = true;
    bool fade = true;
    bool cache = true;
    bool ride = true;
    bool atlas = false;
    float rangeScale = 1.0f;
    int budgetMib = 80;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/ManyLights") / name;
}

class ManyLights : public ICallbacks {
public:
    ManyLights(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    std::vector<Light> ChosenLights() const;
    void ShadowMapPass(const View& camera);
    void RenderPass(const View& camera);
    void SkyPass(const View& camera);
    void DepthPrePass(const View& camera);
    void DrawAtlas(const AtlasReport& atlas);
    void Report(const AtlasReport& atlas);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = LoadStreet();
    std::vector<Light> m_lights = LoadLights();

    ShadowMapTechnique m_depthTechnique;
    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    LightingTechnique m_lightingTechnique{
        {.fragment = DataPath("Shaders/tone_mapped.frag"), .incoming = LessonFile("incoming.glsl")}};
    LightingTechnique m_countTechnique{{.fragment = LessonFile("count.frag")}};
    Technique m_skyTechnique{DataPath("Shaders/screen.vert"), LessonFile("sky.frag")};
    ScreenTriangle m_screenTriangle;
    ShadowMapViewer m_viewer;
};

ManyLights::ManyLights(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {1.8f, 4.8f, 4.0f}, .direction = {-0.18f, -0.16f, -1.0f}, .fov = 52.0f});
    m_app.SetTriangleCount(CountTriangles(m_objects));
    BindSky(m_lightingTechnique, Sky{.color = {0.06f, 0.09f, 0.21f}, .ground = {0.09f, 0.07f, 0.07f}});
}

void ManyLights::RenderSceneCB()
{
    PlaceCyclist(m_objects.back(), m_choices.ride ? m_app.Time() : 0.0f);

    const View camera = m_app.CameraView();
    ShadowMapPass(camera);
    RenderPass(camera);

    const AtlasReport& atlas = m_shadows.Atlas();
    if (m_choices.atlas) {
        DrawAtlas(atlas);
    }
    Report(atlas);
}

std::vector<Light> ManyLights::ChosenLights() const
{
    std::vector<Light> lights = m_lights;
    for (Light& lamp : std::span(lights).subspan(1)) {
        lamp.Range = m_choices.range ? m_choices.rangeScale * lamp.Range : 0.0f; // 0 reaches everywhere
        lamp.CastsShadow = m_choices.lampShadows;
    }
    return lights;
}

// Pass 1: bring the shadow maps up to date. In most frames, most of them already are.
void ManyLights::ShadowMapPass(const View& camera)
{
    if (!m_choices.cache) {
        m_shadows.Invalidate();
    }
    const ShadowSettings settings{.mapSize = kPageSize,
                                  .isFocused = false, // no finer tiles: the budget alone sizes the views
                                  .pictureHeight = m_app.ScreenSize().y,
                                  .budgetMib = m_choices.budgetMib};
    m_shadows.Update(m_objects, ChosenLights(), camera, settings);
}

// Pass 2: draw the street once. Each fragment loops over the lamps that reach it.
void ManyLights::RenderPass(const View& camera)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClear(GL_DEPTH_BUFFER_BIT);
    SkyPass(camera);
    DepthPrePass(camera);

    m_lightingTechnique.SetUniform("gFade", m_choices.fade ? 1 : 0);
    m_countTechnique.SetUniform("gCountWholeList", m_choices.show == Show::Grid ? 1 : 0);

    LightingTechnique& technique = m_choices.show == Show::Street ? m_lightingTechnique : m_countTechnique;
    BindLights(technique, m_shadows);
    technique.Render(m_objects, camera);
}

// With the depths in place, the depth test rejects hidden fragments before they loop over any lamp.
void ManyLights::DepthPrePass(const View& camera)
{
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.0f, 4.0f); // a little too far, so that the same surface passes the test afterwards
    DrawObjects(m_depthTechnique, m_objects, camera);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void ManyLights::SkyPass(const View& camera)
{
    m_skyTechnique.SetUniform("gCameraRelativeFromClip",
                              glm::inverse(camera.ClipFrom(camera.WorldFromCameraRelative())));
    m_skyTechnique.SetUniform("gToMoon", -glm::normalize(m_lights.front().Direction));
    m_skyTechnique.Enable();
    m_screenTriangle.Render();
}

// The pages, in a square at the bottom left. Each tile has its own near and far planes, so each is drawn by itself.
void ManyLights::DrawAtlas(const AtlasReport& atlas)
{
    const NamedPass pass("Atlas");
    const glm::ivec2 screen = m_app.ScreenSize();
    const int columns = static_cast<int>(std::ceil(std::sqrt(std::max(atlas.pages, 1))));
    const int side = screen.y * 4 / 5 / columns;

    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, columns * side, columns * side);
    glClearColor(0.8f, 0.78f, 0.72f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    for (const AtlasTile& tile : atlas.tiles) {
        const glm::ivec2 pageCorner = side * glm::ivec2(tile.layer % columns, tile.layer / columns);
        const glm::ivec2 corner = pageCorner + tile.corner * side / atlas.pageSize;
        const int size = std::max(tile.size * side / atlas.pageSize - 1, 1); // a gap of one pixel shows its edges
        glViewport(corner.x, corner.y, size, size);
        m_viewer.Render(*m_shadows.Maps(), tile);
    }
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, screen.x, screen.y);
}

void ManyLights::Report(const AtlasReport& atlas)
{
    const std::size_t mib = m_shadows.MemoryBytes() >> 20U;
    m_app.SetCaption(std::to_string(atlas.tiles.size()) + " tiles, " + std::to_string(mib) + " MiB, " +
                     std::to_string(atlas.coarsenedLights) + " lights made coarser, " +
                     std::to_string(Counters().shadowViewsDrawn) + " views drawn in this frame");
    m_app.SetStat("tiles", static_cast<double>(atlas.tiles.size()));
    m_app.SetStat("shadow_mib", static_cast<double>(mib));
    m_app.SetStat("lights_coarsened", atlas.coarsenedLights);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Many lights");
    program.AllowDrawingInWindow();
    program.AddChoice("show", choices.show, {"street", "lamps", "grid"},
                      "The street, how many lamps reach each pixel, or how many its cell lists", Key::V);
    program.AddSwitch("lamp-shadows", choices.lampShadows, "Let the lamps cast shadows", Key::L);
    program.AddSwitch("range", choices.range, "Give each lamp a range", Key::G);
    program.AddSwitch("fade", choices.fade, "Fade each lamp to zero at its range", Key::F);
    program.AddSwitch("cache", choices.cache, "Keep a map until something in it moves", Key::C);
    program.AddSwitch("ride", choices.ride, "Let the cyclist ride", Key::T);
    program.AddSwitch("atlas", choices.atlas, "Show the pages of the atlas", Key::M);
    program.AddNumber("range-scale", choices.rangeScale, 0.25f, 3.0f, "Multiplies every range");
    program.AddNumber("budget-mib", choices.budgetMib, 4, 1000, "Memory for all shadow maps, in MiB");
    return program.Run<ManyLights>(argc, argv, choices);
}
