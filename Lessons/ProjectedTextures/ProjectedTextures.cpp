// A torch throws a picture onto a courtyard. The torch has a view and a projection, like a camera, and they tell each
// fragment which texel of the picture lights it.
#include <gnomon/app/Program.h>
#include <gnomon/gl/Lines.h>
#include <gnomon/gl/Texture.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

constexpr int kGoboUnit = 1;     // materials use texture unit 0
constexpr int kGoboSize = 512;   // texels
constexpr float kCutoff = 21.0f; // degrees from the axis of the cone to its edge

enum class Place { Yard, Above, Torch };

struct Choices {
    Place place = Place::Yard;
    bool gobo = true;
    bool cone = true;
    bool divide = true;
    bool maskOutside = true;
    bool maskBehind = true;
    bool frustum = false;
    bool shadows = false;
    float power = 1.1f;
};

// A boat at sunset, in sRGB. `p` runs from -1 to 1 each way, with y up. The nearest shape is tested first.
glm::u8vec3 PaintGobo(glm::vec2 p)
{
    const float wave = p.y + 0.025f * std::sin(20.0f * p.x);
    if (wave < -0.36f) {
        return glm::fract(5.0f * wave) < 0.35f ? glm::u8vec3(110, 240, 230) : glm::u8vec3(0, 140, 220);
    }
    if (p.y < -0.22f && std::abs(p.x) < 0.68f + 0.8f * p.y) {
        return {130, 10, 30}; // the hull
    }
    if (std::abs(p.x) < 0.02f && p.y < 0.7f) {
        return {40, 10, 10}; // the mast
    }
    if (p.y > -0.16f && p.y < (p.x > 0.0f ? 0.72f - 1.7f * p.x : 0.56f + 1.8f * p.x)) {
        return {255, 255, 255}; // the sails
    }
    const glm::vec2 fromSun = p - glm::vec2(-0.45f, 0.35f);
    if (glm::length(fromSun) < 0.18f) {
        return {255, 235, 60};
    }
    return std::sin(12.0f * std::atan2(fromSun.y, fromSun.x)) > 0.0f ? glm::u8vec3(255, 170, 20)
                                                                     : glm::u8vec3(255, 105, 10);
}

Image MakeGobo()
{
    Image image(kGoboSize, kGoboSize);
    for (int y = 0; y < kGoboSize; ++y) {
        for (int x = 0; x < kGoboSize; ++x) {
            const glm::vec2 p = 2.0f * (glm::vec2(x, y) + 0.5f) / glm::vec2(kGoboSize) - 1.0f;
            image.At(x, y) = {PaintGobo({p.x, -p.y}), 255}; // At counts rows from the top
        }
    }
    return image;
}

class GoboTechnique : public LightingTechnique {
public:
    GoboTechnique()
        : LightingTechnique({.visibility = {DataPath("Shaders/no_shadows.glsl")},
                             .incoming = DataPath("Lessons/ProjectedTextures/gobo.glsl")})
    {
        SetUniform("gGobo", kGoboUnit);
    }

    void SetChoices(const Choices& choices)
    {
        SetUniform("gUseGobo", choices.gobo ? 1 : 0);
        SetUniform("gDivide", choices.divide ? 1 : 0);
        SetUniform("gMaskOutside", choices.maskOutside ? 1 : 0);
        SetUniform("gMaskBehind", choices.maskBehind ? 1 : 0);
    }
};

Camera CameraAt(Place place, const Light& torch)
{
    if (place == Place::Torch) {
        return {.position = torch.Position, .direction = torch.Direction, .fov = 2.0f * kCutoff};
    }
    if (place == Place::Above) {
        return {.position = {-0.5f, 7.0f, 14.0f}, .direction = {-0.08f, -0.55f, -1.0f}, .fov = 42.0f, .speed = 4.0f};
    }
    return {.position = {1.2f, 2.3f, 6.2f}, .direction = {-1.0f, -0.07f, -0.69f}, .fov = 33.0f, .speed = 4.0f};
}

class ProjectedTextures : public ICallbacks {
public:
    ProjectedTextures(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    App& m_app;
    const Choices& m_choices;
    std::optional<Place> m_place;  // where the camera was last put
    std::vector<Object> m_objects; // the torch's body is last
    Light m_torch = SpotLight();
    Light m_lantern = PointLight();

    Texture m_gobo{MakeGobo(), "Gobo"};
    GoboTechnique m_technique;
    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    Lines m_lines;
};

ProjectedTextures::ProjectedTextures(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_torch.Position = {-2.0f, 1.3f, 3.2f};
    m_torch.Cutoff = kCutoff;

    m_lantern.Position = {-1.2f, 2.7f, 2.0f};
    m_lantern.Color = {4.5f, 2.4f, 0.7f};
    m_lantern.Attenuation.Exp = 1.0f;
    m_lantern.CastsShadow = false;
    BindSky(m_technique, Sky{.color = {0.1f, 0.16f, 0.38f}, .ground = {0.05f, 0.07f, 0.17f}});

    const auto knight = std::make_shared<Mesh>(DataPath("Content/models/chess_knight.obj"));
    const auto column = std::make_shared<Mesh>(DataPath("Content/models/column.obj"));
    const auto body = std::make_shared<Mesh>(MakeTorus({.color = {0.8f, 0.06f, 0.05f, 1.0f}}));
    m_objects = {{.mesh = std::make_shared<Mesh>(DataPath("Content/models/courtyard.obj"))},
                 {.mesh = knight, .position = {-6.0f, 0.0f, 1.55f}, .scale = glm::vec3(1.5f), .turn = -80.0f},
                 {.mesh = column, .position = {-1.72f, 0.0f, 3.25f}, .scale = {0.3f, 0.225f, 0.3f}},
                 {.mesh = body, .rotation = {0.0f, 0.0f, 83.0f}, .scale = {0.3f, 1.8f, 0.3f}, .castsShadow = false}};
    m_app.SetTriangleCount(CountTriangles(m_objects));
}

void ProjectedTextures::RenderSceneCB()
{
    const float sideways = -0.3f + 0.15f * std::cos(0.5f * m_app.Time());
    m_torch.Direction = {-1.0f, 0.12f, sideways};
    m_torch.DiffuseIntensity = m_choices.power;
    m_torch.Type = m_choices.cone ? LightType::Spot : LightType::Point;
    m_objects.back().position = m_torch.Position - 0.3f * glm::normalize(m_torch.Direction);
    m_objects.back().turn = glm::degrees(std::atan(sideways));

    if (m_place != m_choices.place || m_place == Place::Torch) {
        m_place = m_choices.place;
        m_app.SetCamera(CameraAt(m_choices.place, m_torch));
    }
    const View camera = m_app.CameraView();

    // The torch is a camera with a square picture that just holds the cone. The two planes do not affect the gobo.
    const View torchView = PerspectiveView(m_torch.Position, m_torch.Direction, 2.0f * kCutoff, 1.0f, 0.1f, 5.5f);

    // The next chapters explain this. If no light casts a shadow, it only keeps the list of lights.
    m_torch.CastsShadow = m_choices.shadows;
    m_shadows.Update(m_objects, std::array{m_torch, m_lantern}, camera);

    m_app.BindScreen();
    glClearColor(0.015f, 0.03f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    BindLights(m_technique, m_shadows);
    m_gobo.Bind(kGoboUnit);
    m_technique.SetChoices(m_choices);
    m_technique.SetLightView(torchView);
    m_technique.Render(m_objects, camera);

    if (m_choices.frustum) {
        m_lines.AddFrustum(torchView, {1.0f, 0.8f, 0.1f});
        m_lines.Render(camera);
    }
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Projected textures");
    program.AllowDrawingInWindow();
    program.AddChoice("place", choices.place, {"yard", "above", "torch"}, "Where the camera stands", Key::P);
    program.AddSwitch("gobo", choices.gobo, "Put the picture in the torch", Key::G);
    program.AddSwitch("cone", choices.cone, "Limit the light to a cone", Key::C);
    program.AddSwitch("divide", choices.divide, "Divide the clip position by w", Key::V);
    program.AddSwitch("mask-outside", choices.maskOutside, "Give no light outside the picture", Key::O);
    program.AddSwitch("mask-behind", choices.maskBehind, "Give no light behind the torch", Key::B);
    program.AddSwitch("frustum", choices.frustum, "Draw the edges of the torch's view", Key::F);
    program.AddSwitch("shadows", choices.shadows, "Let objects block the torch's light", Key::X);
    program.AddNumber("power", choices.power, 0.0f, 4.0f, "How strong the torch is");
    return program.Run<ProjectedTextures>(argc, argv, choices);
}
