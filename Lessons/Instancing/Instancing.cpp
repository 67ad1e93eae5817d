// 10,000 trees with one draw call in each pass, timed against a draw call for each tree.
#include "Forest.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <chrono>
#include <deque>

using namespace gnomon;
using forest::Tree;

namespace {

enum class Way { Instanced, Each, Alternate };

struct Choices {
    Way way = Way::Instanced;
    bool forgetCount = false;
    int trees = 10'000;
};

// Keeps the times of the last few frames. Their median ignores a frame that had to compile a shader.
class FrameTimes {
public:
    void Add(double milliseconds)
    {
        m_recent.push_back(milliseconds);
        if (m_recent.size() > 15) {
            m_recent.pop_front();
        }
    }

    bool IsEmpty() const { return m_recent.empty(); }

    double Median() const
    {
        std::deque<double> sorted = m_recent;
        std::ranges::sort(sorted);
        return sorted[(sorted.size() - 1) / 2];
    }

    std::string Text() const
    {
        return IsEmpty() ? "press I to measure" : std::to_string(std::lround(Median())) + " ms";
    }

private:
    std::deque<double> m_recent;
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = forest::kViewpoint,
                         .direction = {0.05f, -0.34f, -1.0f},
                         .fov = 40.0f,
                         .zNear = 0.5f,
                         .zFar = 400.0f,
                         .speed = 16.0f});

        m_sun.Direction = {0.8f, -0.42f, -0.22f};
        m_sun.Color = {1.0f, 0.9f, 0.72f};
        m_sun.DiffuseIntensity = 1.7f;
        BindSky(m_lighting, Sky{.color = {0.2f, 0.28f, 0.44f}, .ground = {0.34f, 0.32f, 0.24f}});

        const auto lake = std::make_shared<Mesh>(MakePlane({.color = {0.12f, 0.42f, 0.68f, 1.0f}}));
        const auto cottage = std::make_shared<Mesh>(DataPath("Content/models/railway-cottage.obj"));
        m_scenery = {{.mesh = std::make_shared<Mesh>(forest::MakeGround()), .castsShadow = false},
                     {.mesh = lake,
                      .position = {forest::kLake.x, 0.0f, forest::kLake.y},
                      .scale = {25.0f, 1.0f, 14.0f},
                      .castsShadow = false},
                     {.mesh = cottage, .position = {forest::kCottage.x, 0.2f, forest::kCottage.y}, .turn = -35.0f}};
    }

    void RenderSceneCB() override
    {
        if (std::ssize(m_trees) != m_choices.trees) {
            Plant();
        }
        m_isInstanced = m_choices.way == Way::Alternate ? !m_isInstanced : m_choices.way == Way::Instanced;

        // OpenGL calls return before the work is done. glFinish waits for it, so the clock sees all of it.
        glFinish();
        const auto start = std::chrono::steady_clock::now();
        const View camera = m_app.CameraView();
        ShadowMapPass(camera);
        RenderPass(camera);
        glFinish();
        const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
        Report(elapsed.count());
    }

private:
    void Plant()
    {
        m_trees = forest::PlantTrees(m_choices.trees);

        VertexStream places{.location = 4, .components = 4, .perInstance = true};
        VertexStream looks{.location = 5, .components = 4, .perInstance = true};
        m_forestBounds = {};
        for (const Tree& tree : m_trees) {
            places.values.insert(places.values.end(), {tree.place.x, tree.place.y, tree.place.z, tree.place.w});
            looks.values.insert(looks.values.end(), {tree.look.r, tree.look.g, tree.look.b, tree.look.w});

            // Room for the tree at any turn, and in any wind.
            m_forestBounds.Add(glm::vec3(tree.place) + tree.place.w * glm::vec3(-0.3f, -0.1f, -0.3f));
            m_forestBounds.Add(glm::vec3(tree.place) + tree.place.w * glm::vec3(0.3f, 1.0f, 0.3f));
        }
        Model model = forest::MakeTree();
        model.streams = {places, looks};
        m_forestMesh = std::make_unique<Mesh>(std::move(model));

        m_instancedTimes = m_eachTimes = {};
        m_app.SetTriangleCount(CountTriangles(m_scenery) + m_trees.size() * m_treeMesh.GetModel().indices.size() / 3);
    }

    // Both passes call this. The deform files give world positions, so the world matrix is the identity.
    void DrawTrees(Technique& technique, DrawPass pass, const View& view, int count) const
    {
        technique.SetUniform("gWVP", view.clipFromWorld);
        technique.SetUniform("gTime", m_app.Time());
        if (m_isInstanced) {
            const ScopedStage deform(technique, "deform", DataPath("Lessons/Instancing/from_attributes.glsl"));
            technique.Enable();
            m_forestMesh->Draw(technique, {.pass = pass, .instances = count});
        } else {
            const ScopedStage deform(technique, "deform", DataPath("Lessons/Instancing/from_uniforms.glsl"));
            technique.Enable();
            for (const Tree& tree : std::span(m_trees).first(static_cast<std::size_t>(count))) {
                technique.SetUniform("gPlace", tree.place);
                technique.SetUniform("gLook", tree.look);
                m_treeMesh.Draw(technique, {.pass = pass});
            }
        }
    }

    void ShadowMapPass(const View& camera)
    {
        const int count = m_choices.forgetCount ? 1 : m_choices.trees;

        const auto draw = [this, count](const View& lightView) {
            glEnable(GL_CULL_FACE); // the sun is above the trees, so their front faces give the whole outline
            DrawTrees(m_depth, DrawPass::Depth, lightView, count);
            glDisable(GL_CULL_FACE);
        };
        m_shadows.SetCustomCasters({{.box = {m_forestBounds}, .draw = draw}});
        m_shadows.Update(m_scenery, {&m_sun, 1}, camera, {.isFocused = false, .hasCascades = false});
    }

    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.6f, 0.74f, 0.9f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        BindLights(m_lighting, m_shadows);
        m_lighting.SetWorldMatrix(glm::mat4(1.0f));
        DrawTrees(m_lighting, DrawPass::Color, camera, m_choices.trees);
        m_lighting.Render(m_scenery, camera);
    }

    void Report(double milliseconds)
    {
        FrameTimes& times = m_isInstanced ? m_instancedTimes : m_eachTimes;
        times.Add(milliseconds);
        m_app.SetStat(m_isInstanced ? "instanced_ms" : "draw_each_ms", times.Median());
        m_app.SetCaption("Instanced: " + m_instancedTimes.Text() + ". A draw each: " + m_eachTimes.Text() + ".");
    }

    App& m_app;
    const Choices& m_choices;
    Light m_sun = DirectionalLight();
    std::vector<Object> m_scenery;
    ShadowSystem m_shadows{MakeShadowFilter("hard")};
    ShadowMapTechnique m_depth;
    LightingTechnique m_lighting{{.fragment = DataPath("Lessons/Instancing/haze.frag")}};

    std::vector<Tree> m_trees;
    Bounds m_forestBounds;
    Mesh m_treeMesh{forest::MakeTree()};
    std::unique_ptr<Mesh> m_forestMesh; // the same tree, and the two streams

    bool m_isInstanced = false; // in this frame
    FrameTimes m_instancedTimes;
    FrameTimes m_eachTimes;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Instancing");
    program.AllowDrawingInWindow();
    program.AddChoice("draw", choices.way, {"instanced", "each", "alternate"},
                      "One draw call for all trees, one for each tree, or both ways in alternate frames", Key::I);
    program.AddSwitch("forget-count", choices.forgetCount, "Draw only one instance in the depth pass", Key::C);
    program.AddNumber("trees", choices.trees, 1, 100'000, "How many trees there are");
    return program.Run<Lesson>(argc, argv, choices);
}
