// Still water is a mirror. So the scene is drawn twice: first into a texture, by a camera that is mirrored in the
// water, and then to the screen, where the water shows that texture. Both passes read the same shadow maps.
#include <gnomon/app/Program.h>
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <array>

using namespace gnomon;

namespace {

constexpr int kReflectionUnit = 1; // materials use texture unit 0
constexpr glm::vec3 kOnWater{0.0f, 0.0f, 0.0f};
constexpr glm::vec3 kUp{0.0f, 1.0f, 0.0f};

struct Choices {
    float reflectance = 0.4f;
    float ripples = 1.0f;
    float resolution = 1.0f;
    bool reflection = true;
    bool clip = true;
    bool flipWinding = true;
    bool reflectedShadows = true;
    bool showTexture = false;
};

std::filesystem::path LessonFile(const char* name)
{
    return DataPath("Lessons/Reflections") / name;
}

// A sphere around everything, which is paler towards the horizon. No light affects it.
Object MakeSky()
{
    Model sky = MakeSphere({.appearance = Appearance{.shading = Appearance::Shading::Unlit}}, 24, 48);
    for (Vertex& vertex : sky.vertices) {
        const float haze = std::exp(-12.0f * std::abs(vertex.position.y));
        vertex.color = glm::mix(glm::vec4(0.05f, 0.24f, 0.68f, 1.0f), glm::vec4(0.9f, 0.92f, 0.9f, 1.0f), haze);
    }
    return {.mesh = std::make_shared<Mesh>(sky), .scale = glm::vec3(300.0f)};
}

// The bed of the lake, which rises to a ring of hills. The farther ones are bluer.
Object MakeLand()
{
    Model land = MakeGrid({}, 64, 64);
    for (Vertex& vertex : land.vertices) {
        glm::vec3& at = vertex.position;
        at *= 180.0f;
        const float radius = glm::length(at);
        const float hills = 7.0f + 3.5f * std::sin(0.11f * at.x + 4.0f) + 1.5f * std::sin(0.23f * at.x + 0.17f * at.z);
        at.y = -3.0f + 3.4f * glm::smoothstep(22.0f, 33.0f, radius) + hills * glm::smoothstep(38.0f, 80.0f, radius);
        vertex.color = glm::mix(glm::vec4(0.24f, 0.42f, 0.1f, 1.0f), glm::vec4(0.28f, 0.44f, 0.56f, 1.0f),
                                glm::smoothstep(35.0f, 80.0f, radius));
    }
    return {.mesh = std::make_shared<Mesh>(land), .castsShadow = false};
}

// The water comes first, and the sky last. Near things come early, so that the depth test skips what they hide.
std::vector<Object> MakeScene()
{
    Model islands = ImportModel(DataPath("Content/models/lake.obj"));
    for (Material& material : islands.materials) {
        material.twoSided = false; // back-face culling
    }
    const auto water = std::make_shared<Mesh>(MakePlane({.color = {0.02f, 0.25f, 0.26f, 1.0f}, .twoSided = false}));
    return {{.mesh = water, .position = kOnWater, .scale = glm::vec3(70.0f), .castsShadow = false},
            {.mesh = std::make_shared<Mesh>(islands)},
            MakeLand(),
            MakeSky()};
}

class Reflections : public ICallbacks {
public:
    Reflections(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    std::span<const Object> Scenery() const { return std::span(m_objects).subspan(1); }
    void ReflectionPass(const View& mirrored);
    void SceneryPass(const View& camera);
    void WaterPass(const View& camera);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = MakeScene();
    Light m_sun = DirectionalLight();

    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    ColorFBO m_reflection{"Reflection", glm::ivec2(1)};
    LightingTechnique m_lightingTechnique;
    LightingTechnique m_waterTechnique{{.fragment = LessonFile("water.frag"), .surface = LessonFile("ripples.glsl")}};
};

Reflections::Reflections(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {-2.0f, 4.2f, 15.5f}, .direction = {0.06f, -0.2f, -1.0f}, .fov = 48.0f});
    m_app.SetTriangleCount(CountTriangles(m_objects));

    m_sun.Direction = {0.7f, -0.65f, -0.55f};
    m_sun.Color = {1.0f, 0.9f, 0.74f};
    m_sun.DiffuseIntensity = 1.6f;
    const Sky sky{.color = {0.28f, 0.35f, 0.5f}, .ground = {0.24f, 0.27f, 0.27f}};
    BindSky(m_lightingTechnique, sky);
    BindSky(m_waterTechnique, sky);
    glClearColor(0.5f, 0.5f, 0.5f, 1.0f);
}

void Reflections::RenderSceneCB()
{
    const glm::ivec2 size = glm::ceil(m_choices.resolution * glm::vec2(m_app.ScreenSize()));
    if (m_reflection.Size() != size) {
        m_reflection = ColorFBO("Reflection", size);
    }

    const View camera = m_app.CameraView();
    const View mirrored = MirroredView(camera, kOnWater, kUp);

    // Pass 1: the shadow maps, once for both cameras. The sky neither casts a shadow nor receives one.
    m_shadows.Update(std::span(m_objects).first(m_objects.size() - 1), {&m_sun, 1}, std::array{camera, mirrored});

    ReflectionPass(mirrored);
    if (!m_choices.showTexture) {
        SceneryPass(camera);
        WaterPass(camera);
    }
}

// Pass 2: all that is above the water, as the mirrored camera sees it.
void Reflections::ReflectionPass(const View& mirrored)
{
    const NamedPass pass("ReflectionPass");
    if (m_choices.showTexture) {
        m_app.BindScreen();
    } else {
        m_reflection.BindForWriting();
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    BindLights(m_lightingTechnique, m_shadows);
    if (!m_choices.reflectedShadows) {
        m_lightingTechnique.SetStage("visibility", std::nullopt); // the default, in which light reaches everything
    }

    // Object::Draw calls glFrontFace(GL_CW) for a mirrored view. Culling the front faces undoes that, as a mistake.
    glCullFace(m_choices.flipWinding ? GL_BACK : GL_FRONT);
    m_lightingTechnique.Render(Scenery(), m_choices.clip ? ClippedView(mirrored, kOnWater, kUp) : mirrored);
    glCullFace(GL_BACK);
}

// Pass 3: the same objects, as the real camera sees them.
void Reflections::SceneryPass(const View& camera)
{
    const NamedPass pass("SceneryPass");
    m_app.BindScreen();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    BindLights(m_lightingTechnique, m_shadows);
    m_lightingTechnique.Render(Scenery(), camera);
}

// Pass 4: the water, which mixes its own lit colour with the reflection.
void Reflections::WaterPass(const View& camera)
{
    const NamedPass pass("WaterPass");
    m_reflection.BindForReading(kReflectionUnit);

    BindLights(m_waterTechnique, m_shadows);
    m_waterTechnique.SetUniform("gReflection", kReflectionUnit);
    m_waterTechnique.SetUniform("gScreenSize", glm::vec2(m_app.ScreenSize()));
    m_waterTechnique.SetUniform("gReflectance", m_choices.reflectance);
    m_waterTechnique.SetUniform("gReflects", m_choices.reflection ? 1 : 0);
    m_waterTechnique.SetUniform("gRipples", m_choices.ripples);
    m_waterTechnique.SetUniform("gEye", camera.Eye());
    m_waterTechnique.SetUniform("gTime", m_app.Time());
    m_waterTechnique.Render(std::span(m_objects).first(1), camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Reflections");
    program.AllowDrawingInWindow();
    program.AddSwitch("reflection", choices.reflection, "Let the water mirror the scene", Key::M);
    program.AddSwitch("clip", choices.clip, "Keep what is under the water out of the reflection", Key::C);
    program.AddSwitch("flip-winding", choices.flipWinding, "Swap front and back faces in the reflection", Key::F);
    program.AddSwitch("reflected-shadows", choices.reflectedShadows, "Draw shadows in the reflection", Key::V);
    program.AddSwitch("show-texture", choices.showTexture, "Show what the mirrored camera sees", Key::T);
    program.AddNumber("reflectance", choices.reflectance, 0.0f, 1.0f, "The share that is reflected straight back");
    program.AddNumber("ripples", choices.ripples, 0.0f, 5.0f, "How steep the ripples are");
    program.AddNumber("resolution", choices.resolution, 0.1f, 2.0f, "Texels of the reflection for a pixel, each way");
    return program.Run<Reflections>(argc, argv, choices);
}
