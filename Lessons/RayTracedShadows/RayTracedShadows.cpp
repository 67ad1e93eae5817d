// Ray-traced shadows: each pixel sends a ray towards the sun, and is in shadow if the ray hits a triangle.
#include "Hierarchy.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowMapFBO.h>
#include <gnomon/shadow/ShadowMapTechnique.h>

#include <cmath>
#include <utility>

using namespace gnomon;

namespace {

constexpr int kShadowMapUnit = 1;
constexpr int kTrianglesUnit = 2;
constexpr int kNodesUnit = 3;

enum class Method { Map, EveryTriangle, Tree, Hybrid }; // numbered as in traced.glsl
enum class Show { Picture, Steps, Visibility };         // numbered as in scene.frag

struct Choices {
    Method method = Method::Hybrid;
    Show show = Show::Picture;
    bool offset = true;
    int mapSize = 512;
};

// A long array of vec4, which a shader reads through a samplerBuffer.
class TextureBuffer {
public:
    TextureBuffer() = default;

    TextureBuffer(const std::string& label, std::span<const glm::vec4> texels)
        : m_buffer(GLObject::Buffer(GL_TEXTURE_BUFFER, label)), m_texture(GLObject::Texture(GL_TEXTURE_BUFFER, label))
    {
        if (const int limit = DriverLimit(GL_MAX_TEXTURE_BUFFER_SIZE); std::cmp_greater(texels.size(), limit)) {
            throw Error(label + ": " + std::to_string(texels.size()) + " texels, but this driver's limit is " +
                        std::to_string(limit));
        }
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(texels.size_bytes()), texels.data(), GL_STATIC_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_buffer.Id());
    }

    void Bind(int unit) const { BindTexture(unit, GL_TEXTURE_BUFFER, m_texture.Id()); }

private:
    GLObject m_buffer;
    GLObject m_texture;
};

class TracedTechnique : public LightingTechnique {
public:
    TracedTechnique()
        : LightingTechnique({.visibility = {DataPath("Lessons/RayTracedShadows/traced.glsl")},
                             .fragment = DataPath("Lessons/RayTracedShadows/scene.frag")})
    {
        SetUniform("gShadowMap", kShadowMapUnit);
        SetUniform("gTriangles", kTrianglesUnit);
        SetUniform("gNodes", kNodesUnit);
    }

    void SetMethod(Method method) { SetDefine("METHOD", static_cast<int>(method)); }
    void SetShow(Show show) { SetDefine("SHOW", static_cast<int>(show)); }
    void SetOffset(float offset) { SetUniform("gOffset", offset); }
    void SetScreenSize(glm::ivec2 size) { SetUniform("gScreenCenter", 0.5f * glm::vec2(size)); }

    void SetViews(const View& camera, const View& light)
    {
        SetUniform("gEye", camera.Eye());
        SetUniform("gLightVP", light.ClipFrom(camera.WorldFromCameraRelative()));
    }
};

std::vector<Object> MakeTerrace()
{
    const auto load = [](const char* name) {
        Model model = ImportModel(DataPath("Content/models") / name);
        for (Material& material : model.materials) {
            material.twoSided = false;
        }
        return std::make_shared<Mesh>(std::move(model));
    };
    // The floor comes last, so that its hidden pixels fail the depth test before they trace a ray.
    return {{.mesh = load("sundial.obj"), .position = {-4.5f, 0.0f, 3.5f}},
            {.mesh = load("lookout.obj")},
            {.mesh = load("terrace.obj")}};
}

std::vector<Triangle> WorldTriangles(std::span<const Object> objects)
{
    std::vector<Triangle> triangles;
    for (const Object& object : objects) {
        const Model& model = object.mesh->GetModel();
        const glm::mat4 worldFromModel = object.WorldMatrix();
        const auto corner = [&](std::size_t i) {
            return glm::vec3(worldFromModel * glm::vec4(model.vertices[model.indices[i]].position, 1.0f));
        };
        for (std::size_t i = 0; i < model.indices.size(); i += 3) {
            triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
        }
    }
    return triangles;
}

class RayTracedShadows : public ICallbacks {
public:
    RayTracedShadows(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void ShadowMapPass(const View& lightView);
    void RenderPass(const View& lightView);

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects = MakeTerrace();
    Light m_sun = DirectionalLight();

    TextureBuffer m_triangles;
    TextureBuffer m_nodes;
    ShadowMapFBO m_shadowMapFBO{m_choices.mapSize};
    ShadowMapTechnique m_shadowMapTechnique;
    TracedTechnique m_lighting;
};

RayTracedShadows::RayTracedShadows(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {1.0f, 10.5f, 20.0f}, .direction = {-0.16f, -0.41f, -1.0f}, .fov = 38.0f});
    m_sun.Color = {1.0f, 0.94f, 0.82f};
    m_sun.DiffuseIntensity = 1.15f;
    BindSky(m_lighting, Sky{.color = {0.19f, 0.25f, 0.4f}, .ground = {0.36f, 0.3f, 0.22f}});

    // The tree depends on the casters alone. The sun and the camera can move freely.
    const Hierarchy tree = BuildHierarchy(WorldTriangles(m_objects));
    m_triangles = TextureBuffer("Triangles", tree.triangles);
    m_nodes = TextureBuffer("Nodes", tree.nodes);
    m_app.SetTriangleCount(CountTriangles(m_objects));
}

void RayTracedShadows::RenderSceneCB()
{
    m_sun.Direction = {1.0f, -0.9f, 0.15f + 0.3f * std::sin(0.2f * m_app.Time())};

    const View lightView = OrthographicView({3.0, 0.0, 1.5}, m_sun.Direction, 17.0f, -20.0f, 20.0f); // the terrace
    if (m_choices.method == Method::Map || m_choices.method == Method::Hybrid) {
        ShadowMapPass(lightView);
    }
    RenderPass(lightView);
    m_app.SetCaption(m_choices.show == Show::Steps
                         ? "Steps: grey no ray, blue 1, green 32, yellow 64, red 96, white 128 or more"
                         : "");
}

void RayTracedShadows::ShadowMapPass(const View& lightView)
{
    const NamedPass pass("ShadowMapPass");
    if (m_shadowMapFBO.Size() != m_choices.mapSize) {
        m_shadowMapFBO = ShadowMapFBO(m_choices.mapSize);
    }
    m_shadowMapFBO.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT);

    const DepthBias bias(2.5f); // the hybrid reads texels up to 2 away
    m_shadowMapTechnique.Enable();
    for (const Object& object : m_objects) {
        m_shadowMapTechnique.SetWVP(lightView.ClipFrom(object.WorldMatrix()));
        object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
    }
}

void RayTracedShadows::RenderPass(const View& lightView)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.06f, 0.36f, 0.62f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    m_shadowMapFBO.BindForReading(kShadowMapUnit);
    m_triangles.Bind(kTrianglesUnit);
    m_nodes.Bind(kNodesUnit);

    const View camera = m_app.CameraView();
    m_lighting.SetLights({&m_sun, 1});
    m_lighting.SetViews(camera, lightView);
    m_lighting.SetMethod(m_choices.method);
    m_lighting.SetShow(m_choices.show);
    m_lighting.SetOffset(m_choices.offset ? 0.004f : 0.0f);
    m_lighting.SetScreenSize(m_app.ScreenSize());
    m_lighting.Render(m_objects, camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Ray-traced shadows");
    program.AllowDrawingInWindow();
    program.AddChoice("method", choices.method, {"map", "every-triangle", "tree", "hybrid"},
                      "How a pixel finds its shadow", Key::M);
    program.AddChoice("show", choices.show, {"picture", "steps", "visibility"}, "What the colours mean", Key::V);
    program.AddSwitch("offset", choices.offset, "Start each ray a little above its surface", Key::O);
    program.AddNumber("map-size", choices.mapSize, 64, 4096, "Texels along a side of the shadow map");
    return program.Run<RayTracedShadows>(argc, argv, choices);
}
