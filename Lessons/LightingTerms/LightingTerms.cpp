// The light that leaves a surface is modelled as a sum of three terms: ambient, diffuse and specular. The large sphere
// shows the sum, and the small ones each term alone.
#include <gnomon/app/Program.h>
#include <gnomon/core/Transform.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/scene/Mesh.h>
#include <gnomon/scene/Shapes.h>

using namespace gnomon;

namespace {

constexpr glm::vec3 kStrengths(0.15f, 0.8f, 0.7f); // ambient, diffuse, specular
constexpr float kShininess = 50.0f;
constexpr glm::vec3 kLight(-1.5f, 1.5f, 2.0f); // world space; the sphere is at the origin, with a radius of 1

enum class LightKind { Point, Directional };
enum class Highlight { Phong, Blinn };
enum class Shading { Flat, Vertex, Fragment }; // numbered as in terms.frag

class TermsTechnique : public Technique {
public:
    TermsTechnique()
        : Technique(DataPath("Lessons/LightingTerms/terms.vert"), DataPath("Lessons/LightingTerms/terms.frag"))
    {
    }

    void SetWVP(const glm::mat4& wvp) { SetUniform("gWVP", wvp); }
    void SetWorldView(const glm::mat4& viewFromModel) { SetUniform("gWorldView", viewFromModel); }
    void SetLight(const glm::vec4& inViewSpace) { SetUniform("gLight", inViewSpace); }
    void SetStrengths(const glm::vec3& strengths) { SetUniform("gStrengths", strengths); }
    void SetShininess(float exponent) { SetUniform("gShininess", exponent); }
    void SetHighlight(Highlight highlight) { SetUniform("gBlinn", static_cast<int>(highlight == Highlight::Blinn)); }
    void SetShading(Shading shading) { SetUniform("gShading", static_cast<int>(shading)); }
};

struct Choices {
    bool ambient = true;
    bool diffuse = true;
    bool specular = true;
    LightKind light = LightKind::Point;
    Highlight highlight = Highlight::Phong;
    Shading shading = Shading::Fragment;
    int stacks = 24;
    bool insets = true;
};

class LightingTerms : public ICallbacks {
public:
    LightingTerms(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 0.0f, 4.0f}, .fov = 35.0f, .speed = 2.0f});
    }

    void RenderSceneCB() override;

private:
    void DrawSphere(glm::ivec2 corner, glm::ivec2 size, const glm::vec3& strengths);

    App& m_app;
    const Choices& m_choices;
    int m_stacks = m_choices.stacks;
    Mesh m_sphere{MakeSphere({}, 2 * m_stacks, m_stacks)};
    TermsTechnique m_technique;
};

void LightingTerms::RenderSceneCB()
{
    if (m_stacks != m_choices.stacks) {
        m_stacks = m_choices.stacks;
        m_sphere = Mesh(MakeSphere({}, 2 * m_stacks, m_stacks));
    }

    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.05f, 0.08f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    m_technique.SetShininess(kShininess);
    m_technique.SetHighlight(m_choices.highlight);
    m_technique.SetShading(m_choices.shading);

    const glm::ivec2 screen = m_app.ScreenSize();
    const int inset = m_choices.insets ? std::min(screen.x, screen.y) / 3 : 0; // pixels
    const glm::vec3 chosen(m_choices.ambient, m_choices.diffuse, m_choices.specular);
    DrawSphere({0, 0}, {screen.x - inset, screen.y}, kStrengths * chosen);

    const int insetCount = inset > 0 ? 3 : 0;
    for (int term = 0; term < insetCount; ++term) {
        glm::vec3 alone(0.0f);
        alone[term] = kStrengths[term];
        DrawSphere(screen - inset * glm::ivec2(1, term + 1), glm::ivec2(inset), alone);
    }
    m_app.BindScreen(); // the whole viewport again
    m_app.SetTriangleCount(static_cast<std::size_t>(1 + insetCount) * m_sphere.GetModel().indices.size() / 3);
}

// Into a part of the screen, given in pixels from the bottom left.
void LightingTerms::DrawSphere(glm::ivec2 corner, glm::ivec2 size, const glm::vec3& strengths)
{
    glViewport(corner.x, corner.y, size.x, size.y);

    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const View camera = m_app.GetCamera().GetView(aspect);
    const glm::mat4 viewFromWorld(camera.viewFromWorld);
    const glm::vec3 rotation(20.0f, 30.0f + 10.0f * m_app.Time(), 0.0f);
    const glm::mat4 world = ComposeTransform(glm::vec3(0.0f), rotation, glm::vec3(2.0f));

    // With w = 0 the view matrix rotates the light but cannot translate it: it is a direction, the same everywhere.
    const float w = m_choices.light == LightKind::Point ? 1.0f : 0.0f;
    m_technique.SetLight(viewFromWorld * glm::vec4(kLight, w));
    m_technique.SetWorldView(viewFromWorld * world);
    m_technique.SetWVP(camera.clipFromWorld * world);
    m_technique.SetStrengths(strengths);
    m_sphere.Draw(m_technique);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Lighting terms");
    program.AllowDrawingInWindow();
    program.AddSwitch("ambient", choices.ambient, "Add the ambient term", Key::Digit1);
    program.AddSwitch("diffuse", choices.diffuse, "Add the diffuse term", Key::Digit2);
    program.AddSwitch("specular", choices.specular, "Add the specular term", Key::Digit3);
    program.AddChoice("light", choices.light, {"point", "directional"}, "The kind of light", Key::L);
    program.AddChoice("highlight", choices.highlight, {"phong", "blinn"}, "Mirrored ray or half vector", Key::H);
    program.AddChoice("shading", choices.shading, {"flat", "vertex", "fragment"}, "Where light is worked out", Key::G);
    program.AddNumber("stacks", choices.stacks, 4, 64, "Rows of triangles from pole to pole");
    program.AddSwitch("insets", choices.insets, "Show each term alone at the side", Key::I);
    return program.Run<LightingTerms>(argc, argv, choices);
}
