// A vertex reaches the screen through three matrices: model (into world space), view (into view space) and
// projection (into clip space). This lesson builds each of them, and lets you switch them off.
#include "Spaces.h"
#include "ViewSpaceTechnique.h"
#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Lines.h>
#include <gnomon/scene/Mesh.h>
#include <gnomon/scene/Shapes.h>

#include <glm/gtc/matrix_transform.hpp>

using namespace gnomon;

namespace {

constexpr glm::vec3 kCenter(-1.0f, 0.0f, -3.0f); // of the scene, in the world
constexpr glm::vec3 kLight(4.0f, 6.0f, 3.0f);

enum class Projection { Perspective, Orthographic };
enum class Order { TurnThenMove, MoveThenTurn };
enum class Viewer { Free, Drone };
enum class LightSpace { World, Eye };

struct Choices {
    bool model = true;
    bool view = true;
    Projection projection = Projection::Perspective;
    Order order = Order::TurnThenMove;
    bool pop = true;
    bool axes = true;
    float roll = 0.0f; // degrees
    Viewer viewer = Viewer::Free;
    LightSpace lightSpace = LightSpace::World;
};

glm::mat4 Translate(const glm::vec3& offset)
{
    return glm::translate(glm::mat4(1.0f), offset);
}

glm::mat4 RotateY(float degrees)
{
    return glm::rotate(glm::mat4(1.0f), glm::radians(degrees), {0.0f, 1.0f, 0.0f});
}

class Transforms : public ICallbacks {
public:
    Transforms(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 6.0f, 10.0f}, .direction = {0.0f, -0.52f, -1.0f}, .fov = 40.0f});
    }

    void RenderSceneCB() override;

private:
    Frame DroneFrame() const;
    View ChooseView() const;
    void DrawFloor();
    void DrawCrate();
    void DrawSolarSystem();
    void DrawDrone();
    void Draw(const Mesh& mesh, const glm::mat4& worldFromPart, const glm::vec3& size, const glm::vec3& color);
    void AddAxes(const glm::mat4& worldFromLocal);

    App& m_app;
    const Choices& m_choices;
    Mesh m_box{MakeBox()};
    Mesh m_ball{MakeSphere({}, 48, 24)};
    ViewSpaceTechnique m_technique;
    Lines m_lines;
    std::size_t m_triangles = 0;
};

void Transforms::RenderSceneCB()
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.05f, 0.08f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const View view = ChooseView();
    const glm::mat4 viewFromWorld(view.viewFromWorld);
    m_technique.SetViewMatrix(viewFromWorld);
    m_technique.SetProjection(view.clipFromView);

    // The shader lights in view space. A light that is not transformed into it moves with the camera.
    const glm::vec3 lightInView(viewFromWorld * glm::vec4(kLight, 1.0f));
    m_technique.SetLightViewPos(m_choices.lightSpace == LightSpace::World ? lightInView : kLight);

    m_triangles = 0;
    m_technique.Enable();
    DrawFloor();
    DrawCrate();
    DrawSolarSystem();
    if (m_choices.viewer != Viewer::Drone) {
        DrawDrone();
    }
    m_lines.Render(view);
    m_app.SetTriangleCount(m_triangles);
}

// The drone circles the scene and always faces its centre. A frame describes that without any angles.
Frame Transforms::DroneFrame() const
{
    const glm::vec3 position(Translate(kCenter) * RotateY(-10.0f * m_app.Time()) * glm::vec4(7.0f, 2.0f, 0.0f, 1.0f));
    const glm::vec3 forward = kCenter - position;
    const glm::mat3 roll(glm::rotate(glm::mat4(1.0f), glm::radians(m_choices.roll), forward));
    return {position, forward, roll * glm::vec3(0.0f, 1.0f, 0.0f)};
}

View Transforms::ChooseView() const
{
    const Camera& camera = m_app.GetCamera();
    const Frame eye = m_choices.viewer == Viewer::Drone ? DroneFrame() : Frame{camera.position, camera.direction};

    View view;
    view.viewFromWorld = m_choices.view ? eye.LocalFromWorld() : glm::mat4(1.0f);

    const float fov = glm::radians(camera.fov);
    if (m_choices.projection == Projection::Perspective) {
        view.clipFromView = glm::perspective(fov, m_app.Aspect(), camera.zNear, camera.zFar);
    } else {
        constexpr float kSameSizeDepth = 14.0f; // things this far ahead keep the size that perspective gives them
        const float top = kSameSizeDepth * std::tan(fov / 2.0f);
        const float right = top * m_app.Aspect();
        view.clipFromView = glm::ortho(-right, right, -top, top, -camera.zFar, camera.zFar);
    }
    view.clipFromWorld = view.clipFromView * glm::mat4(view.viewFromWorld);
    return view;
}

void Transforms::DrawFloor()
{
    for (int row = -4; row <= 2; ++row) {
        for (int column = -3; column <= 3; ++column) {
            const glm::vec3 color = (row + column) % 2 == 0 ? glm::vec3(0.26f) : glm::vec3(0.12f, 0.14f, 0.18f);
            Draw(m_box, Translate({2 * column, -1.1f, 2 * row}), {2.0f, 0.2f, 2.0f}, color);
        }
    }
    AddAxes(glm::mat4(1.0f));
}

// The matrix on the right is applied first. Rotated and then translated, the crate spins in place. Translated and then
// rotated, it orbits the world's origin.
void Transforms::DrawCrate()
{
    const glm::mat4 turn = RotateY(30.0f * m_app.Time());
    const glm::mat4 move = Translate({2.5f, -0.4f, 0.0f});
    const glm::mat4 world = m_choices.order == Order::TurnThenMove ? move * turn : turn * move;
    Draw(m_box, world, glm::vec3(1.2f), {0.9f, 0.3f, 0.08f});
    AddAxes(world);
}

// Each body is placed relative to its parent.
void Transforms::DrawSolarSystem()
{
    const float time = m_app.Time();
    MatrixStack stack;
    stack.Push(Translate({-2.5f, 0.5f, -5.0f}));
    Draw(m_ball, stack.Top(), glm::vec3(1.8f), {1.0f, 0.7f, 0.1f}); // the sun

    stack.Push(RotateY(20.0f * time) * Translate({3.2f, 0.0f, 0.0f}));
    Draw(m_ball, stack.Top(), glm::vec3(0.9f), {0.1f, 0.35f, 1.0f}); // a planet
    AddAxes(stack.Top());

    stack.Push(RotateY(70.0f * time) * Translate({0.0f, 0.0f, 1.0f}));
    Draw(m_ball, stack.Top(), glm::vec3(0.4f), glm::vec3(0.9f)); // its moon

    if (m_choices.pop) { // back to the sun, or the next planet would circle the moon
        stack.Pop();
        stack.Pop();
    }
    stack.Push(RotateY(45.0f * time) * Translate({-1.5f, 0.0f, 0.0f}));
    Draw(m_ball, stack.Top(), glm::vec3(0.6f), {0.1f, 0.7f, 0.25f});
}

void Transforms::DrawDrone()
{
    const glm::mat4 world = DroneFrame().WorldFromLocal();
    Draw(m_box, world, {0.7f, 0.6f, 1.0f}, {0.6f, 0.2f, 0.8f});
    Draw(m_ball, world * Translate({0.0f, 0.0f, -0.6f}), glm::vec3(0.45f), {0.3f, 0.9f, 0.9f}); // the lens
    AddAxes(world);
}

// The scale is applied to the vertex first. It stays off the stack, so that a part's children are not scaled too.
void Transforms::Draw(const Mesh& mesh, const glm::mat4& worldFromPart, const glm::vec3& size, const glm::vec3& color)
{
    m_technique.SetModelMatrix(glm::scale(m_choices.model ? worldFromPart : glm::mat4(1.0f), size));
    m_technique.SetColor(color);
    mesh.Draw(m_technique);
    m_triangles += mesh.GetModel().indices.size() / 3;
}

// X is red, Y green and Z blue.
void Transforms::AddAxes(const glm::mat4& worldFromLocal)
{
    if (m_choices.axes) {
        const glm::mat4 frame = m_choices.model ? worldFromLocal : glm::mat4(1.0f);
        for (int axis = 0; axis < 3; ++axis) {
            m_lines.Add(frame[3], frame[3] + 1.4f * frame[axis], glm::mat3(1.0f)[axis]);
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Transforms");
    program.AllowDrawingInWindow();
    program.AddSwitch("model", choices.model, "Put each part in its place in the world", Key::M);
    program.AddSwitch("view", choices.view, "Apply the view matrix", Key::V);
    program.AddChoice("projection", choices.projection, {"perspective", "orthographic"}, "The projection", Key::P);
    program.AddChoice("order", choices.order, {"turn-move", "move-turn"}, "What the crate does first", Key::O);
    program.AddSwitch("pop", choices.pop, "Pop the stack before the green planet", Key::H);
    program.AddSwitch("axes", choices.axes, "Draw the axes of the frames", Key::F);
    program.AddNumber("roll", choices.roll, -180.0f, 180.0f, "Degrees that the drone's up leans to its right");
    program.AddChoice("camera", choices.viewer, {"free", "drone"}, "Whose frame is inverted for the view", Key::C);
    program.AddChoice("light", choices.lightSpace, {"world", "eye"}, "The space that the light is fixed in", Key::L);
    return program.Run<Transforms>(argc, argv, choices);
}
