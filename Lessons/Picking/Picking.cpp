// Picking: each object draws its number into an integer target, and the pixel under the pointer says which was clicked.
// Drag a chess piece with the left button. Its shadow goes with it.
#include "ChessSet.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <algorithm>

using namespace gnomon;

namespace {

constexpr float kLift = 0.6f; // how far a held piece floats above the board

struct Choices {
    bool showIds = false;
    bool moveShadow = true;

    // A mouse for scripts.
    std::optional<glm::vec2> click;
    std::optional<glm::vec2> drag;
    std::optional<glm::vec2> drop;
};

struct Hit {
    std::size_t object; // an index into the list
    glm::vec3 point;    // world space
};

struct Grab {
    Hit hit;
    glm::vec3 start; // where the piece stood
};

// The direction of the ray from the eye through a position in the window.
glm::vec3 RayThrough(glm::vec2 pointer, glm::vec2 windowSize, const View& camera)
{
    const glm::vec2 ndc = (2.0f * pointer / windowSize - 1.0f) * glm::vec2(1.0f, -1.0f);
    const glm::vec3 inView(ndc.x / camera.clipFromView[0][0], ndc.y / camera.clipFromView[1][1], -1.0f);
    return glm::transpose(glm::mat3(camera.viewFromWorld)) * inView; // a rotation's inverse is its transpose
}

class Picking : public ICallbacks {
public:
    Picking(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {11.0f, 7.8f, 1.6f}, .direction = {-10.3f, -7.9f, -1.65f}, .fov = 32.0f});
        m_app.SetTriangleCount(CountTriangles(m_objects));

        m_lamp.Position = {7.0f, 21.0f, 22.0f};
        m_lamp.Direction = -m_lamp.Position;
        m_lamp.Cutoff = 40.0f;
        m_lamp.AmbientIntensity = 0.22f;
        m_lamp.DiffuseIntensity = 1.15f;

        PlayScript();
    }

    void MouseCB(MouseButton button, KeyState state, float x, float y) override
    {
        if (button != MouseButton::Left) {
            return;
        }
        m_pointer = {x, y};
        Drop();
        if (state == KeyState::Pressed) {
            const std::optional<Hit> hit = Pick(m_pointer);
            m_app.SetStat("picked", hit ? static_cast<double>(hit->object) : -1.0);
            if (hit && hit->object >= kFirstPiece) {
                m_grab = Grab{*hit, m_objects[hit->object].position};
            }
        }
    }

    void PassiveMouseCB(float x, float y) override { m_pointer = {x, y}; }

    // The button's release may never arrive.
    void FocusLostCB() override { Drop(); }

    void RenderSceneCB() override
    {
        Drag(); // first, so that every pass sees the piece in the same place

        const View camera = m_app.CameraView();
        std::vector<Object> casters = m_objects;
        if (m_grab && !m_choices.moveShadow) {
            casters[m_grab->hit.object].position = m_grab->start; // the mistake: the depth pass has an old copy
        }
        m_shadows.Update(casters, {&m_lamp, 1}, camera);

        if (m_choices.showIds) {
            IdPass({0, 0}, m_app.ScreenSize());
            ShowIdsPass();
        } else {
            RenderPass(camera);
        }
    }

private:
    // Fills a rectangle of the picking targets.
    void IdPass(glm::ivec2 corner, glm::ivec2 size)
    {
        const NamedPass pass("IdPass");
        if (m_idFBO.Size() != m_app.ScreenSize()) {
            m_idFBO = MakeIdFBO(m_app.ScreenSize());
        }
        glEnable(GL_SCISSOR_TEST);
        glScissor(corner.x, corner.y, size.x, size.y);
        m_idFBO.Clear();
        DrawObjects(m_idTechnique, m_objects, m_app.CameraView(), [&](const Object& object) {
            const auto index = static_cast<unsigned>(&object - m_objects.data());
            m_idTechnique.SetUniform("gObjectId", index + 1); // 0 means no object
        });
        glDisable(GL_SCISSOR_TEST);
    }

    static ColorFBO MakeIdFBO(glm::ivec2 size)
    {
        return ColorFBO("Picking", size, {.targets = {TargetFormat::R32UI, TargetFormat::Rgba32F}});
    }

    std::optional<Hit> Pick(glm::vec2 pointer)
    {
        // The mouse counts rows from the top, and OpenGL from the bottom.
        const glm::ivec2 size = m_app.ScreenSize();
        const glm::ivec2 fromTop(glm::floor(pointer));
        const glm::ivec2 pixel(fromTop.x, size.y - 1 - fromTop.y);
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size.x || pixel.y >= size.y) {
            return std::nullopt;
        }

        IdPass(pixel, {1, 1});
        const auto id = static_cast<std::size_t>(m_idFBO.ReadPixel(pixel, 0).x);
        if (id == 0) {
            return std::nullopt;
        }
        return Hit{id - 1, m_app.CameraView().Eye() + glm::vec3(m_idFBO.ReadPixel(pixel, 1))};
    }

    // Slides the held piece over the level plane through the point that was clicked.
    void Drag()
    {
        if (!m_grab) {
            return;
        }
        const View camera = m_app.CameraView();
        const glm::vec3 ray = RayThrough(m_pointer, m_app.ScreenSize(), camera);
        const float t = (m_grab->hit.point.y - camera.Eye().y) / ray.y;
        if (t > 0.0f && std::isfinite(t)) { // otherwise the ray never meets the plane
            const glm::vec3 moved = camera.Eye() + t * ray - m_grab->hit.point;
            glm::vec3& position = m_objects[m_grab->hit.object].position;
            position = glm::clamp(m_grab->start + moved, -4.0f, 4.0f);
            position.y = kLift;
        }
    }

    // The nearest square if it is free, and otherwise the one that the piece came from.
    glm::vec3 LandingSquare(const Grab& grab) const
    {
        const glm::vec3 square = NearestSquare(m_objects[grab.hit.object].position);
        return std::ranges::count(m_objects, square, &Object::position) == 0 ? square : grab.start;
    }

    void Drop()
    {
        Drag();
        if (m_grab) {
            const glm::vec3 square = LandingSquare(*m_grab);
            m_objects[m_grab->hit.object].position = square;
            m_app.SetStat("dropped_x", square.x);
            m_app.SetStat("dropped_z", square.z);
            m_grab.reset();
        }
    }

    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.3f, 0.36f, 0.42f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        BindLights(m_lighting, m_shadows);
        m_lighting.SetUniform("gLanding", m_grab ? LandingSquare(*m_grab) - camera.Eye() : glm::vec3(1e6f));
        DrawObjects(m_lighting, m_objects, camera, [&](const Object& object) {
            m_lighting.SetUniform("gIsHeld", m_grab && &object == &m_objects[m_grab->hit.object] ? 1 : 0);
        });
    }

    void ShowIdsPass()
    {
        m_app.BindScreen();
        m_idFBO.BindForReading(1);
        m_showIds.SetUniform("gIds", 1);
        m_showIds.Enable();
        m_triangle.Render();
    }

    // Makes the calls that a real mouse would.
    void PlayScript()
    {
        if (const auto at = m_choices.click) {
            MouseCB(MouseButton::Left, KeyState::Pressed, at->x, at->y);
        }
        if (const auto at = m_choices.drag) {
            PassiveMouseCB(at->x, at->y);
        }
        if (const auto at = m_choices.drop) {
            MouseCB(MouseButton::Left, KeyState::Released, at->x, at->y);
        }
    }

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = MakeChessSet();
    Light m_lamp = SpotLight();
    glm::vec2 m_pointer{0.0f}; // pixels from the top left
    std::optional<Grab> m_grab;

    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    LightingTechnique m_lighting{{.surface = DataPath("Lessons/Picking/highlight.glsl")}};
    LightingTechnique m_idTechnique{{.fragment = DataPath("Lessons/Picking/id.frag")}};
    ColorFBO m_idFBO = MakeIdFBO({1, 1});
    Technique m_showIds{DataPath("Shaders/screen.vert"), DataPath("Lessons/Picking/show_ids.frag")};
    ScreenTriangle m_triangle;
};

// "X,Y" becomes the centre of that pixel.
Flag PixelFlag(const std::string& name, std::optional<glm::vec2>& pointer, const std::string& help)
{
    return {name, "X,Y", help, [&pointer](const std::string& text) {
                const std::size_t comma = text.find(',');
                if (comma == std::string::npos) {
                    throw UsageError("\"" + text + "\" is not a pixel such as 400,225");
                }
                pointer = 0.5f + glm::vec2(ParseWholeNumber(text.substr(0, comma), 0, kMaxImageSide),
                                           ParseWholeNumber(text.substr(comma + 1), 0, kMaxImageSide));
            }};
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Picking");
    program.AllowDrawingInWindow();
    program.AddKeyHelp("Left button", "Drag a piece");
    program.AddSwitch("show-ids", choices.showIds, "Show the ID buffer", Key::I);
    program.AddSwitch("move-shadow", choices.moveShadow, "Move the held piece in the depth pass too", Key::M);
    program.AddFlag(PixelFlag("--click", choices.click, "Press the left button at this pixel, from the top left"));
    program.AddFlag(PixelFlag("--drag", choices.drag, "Then move the pointer to this pixel"));
    program.AddFlag(PixelFlag("--drop", choices.drop, "Then release the button at this pixel"));
    return program.Run<Picking>(argc, argv, choices);
}
