// The GPU cuts large triangles into small ones: displaced land, and balloons made of PN triangles. Needs OpenGL 4.0.
#include "Desert.h"

#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/shadow/ShadowSystem.h>

using namespace gnomon;

namespace {

// A point high in the sky, in the direction of the sun. A directional light has no position of its own.
constexpr glm::vec3 kTowardsSun(-460.0f, 290.0f, 150.0f);

enum class DepthLevel { Camera, Light, Nothing };

struct Choices {
    DepthLevel depthLevel = DepthLevel::Camera;
    bool tessellate = true;
    bool wireframe = false;
    float detail = 40.0f;
};

class PatchTechnique : public Technique {
public:
    PatchTechnique(const std::string& evaluationShader, const std::string& fragmentShader)
        : Technique(evaluationShader + " with " + fragmentShader)
    {
        AddShader(GL_VERTEX_SHADER, DataPath("Lessons/Tessellation/patch.vert"));
        AddShader(GL_TESS_CONTROL_SHADER, DataPath("Lessons/Tessellation/levels.tesc"));
        AddShader(GL_TESS_EVALUATION_SHADER, DataPath("Lessons/Tessellation/" + evaluationShader));
        AddShader(GL_FRAGMENT_SHADER, DataPath(fragmentShader));
        Finalize();
    }

    // `view` is what this pass draws for. `levelEye` is the point from which the tessellation levels are chosen.
    void Draw(const Object& object, DrawPass pass, const View& view, const glm::vec3& levelEye, float detail)
    {
        SetUniform("gWVP", view.ClipFrom(object.WorldMatrix()));
        SetWorldUniforms(*this, object.WorldMatrix(), levelEye);
        SetUniform("gDetail", detail);
        glPatchParameteri(GL_PATCH_VERTICES, 3);
        object.Draw(*this, {.pass = pass, .primitive = GL_PATCHES});
    }
};

// Objects with one kind of patch. Their programs differ only in the fragment shader, so all make the same triangles.
struct PatchGroup {
    PatchGroup(std::vector<Object> members, const std::string& evaluationShader)
        : objects(std::move(members)), depth(evaluationShader, "Shaders/shadow_map.frag"),
          color(evaluationShader, "Lessons/Tessellation/haze.frag"),
          wire(evaluationShader, "Lessons/Tessellation/wire.frag")
    {
    }

    std::vector<Object> objects;
    PatchTechnique depth;
    PatchTechnique color;
    PatchTechnique wire;
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 21.0f, 60.0f},
                         .direction = {0.0f, -0.27f, -1.0f},
                         .fov = 40.0f,
                         .zNear = 0.5f,
                         .zFar = 400.0f,
                         .speed = 16.0f});

        m_sun.Direction = -kTowardsSun;
        m_sun.Color = {1.0f, 0.9f, 0.72f};
        m_sun.DiffuseIntensity = 1.4f;

        for (Technique* technique : std::array<Technique*, 3>{&m_land.color, &m_balloons.color, &m_lighting}) {
            BindSky(*technique, Sky{.color = {0.27f, 0.29f, 0.58f}, .ground = {0.55f, 0.38f, 0.24f}});
        }

        // A patch counts as one. Only the GPU knows how many triangles it becomes.
        m_app.SetTriangleCount(CountTriangles(m_land.objects) + CountTriangles(m_balloons.objects) +
                               CountTriangles(m_baskets));
    }

    void RenderSceneCB() override
    {
        desert::Fly(m_balloons.objects, m_app.Time());
        desert::Fly(m_baskets, m_app.Time());

        const View camera = m_app.CameraView();
        ShadowMapPass(camera);
        RenderPass(camera);
    }

private:
    float Detail() const { return m_choices.tessellate ? m_choices.detail : 0.0f; }

    void ShadowMapPass(const View& camera)
    {
        // The depth pass looks from the light, but it must choose its levels from the camera.
        const glm::vec3 levelEye = m_choices.depthLevel == DepthLevel::Camera ? camera.Eye() : kTowardsSun;

        // Even the land changes by itself: it gets other triangles whenever the camera moves.
        std::vector<CustomCaster> casters;
        for (PatchGroup* group : {&m_land, &m_balloons}) {
            for (const Object& object : group->objects) {
                const auto draw = [this, group, &object, levelEye](const View& lightView) {
                    if (m_choices.depthLevel != DepthLevel::Nothing) {
                        group->depth.Enable();
                        group->depth.Draw(object, DrawPass::Depth, lightView, levelEye, Detail());
                    }
                };
                casters.push_back({.box = object.GetBox(), .draw = draw, .changesByItself = true});
            }
        }
        m_shadows.SetCustomCasters(std::move(casters));
        m_shadows.Update(m_baskets, {&m_sun, 1}, camera, {.mapSize = 1024, .isFocused = false, .hasCascades = false});
    }

    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.6f, 0.74f, 0.9f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        BindLights(m_lighting, m_shadows);
        m_lighting.Render(m_baskets, camera);

        for (PatchGroup* group : {&m_balloons, &m_land}) {
            BindLights(group->color, m_shadows);
            group->color.Enable();
            for (const Object& object : group->objects) {
                group->color.Draw(object, DrawPass::Color, camera, camera.Eye(), Detail());
            }
            if (m_choices.wireframe) {
                DrawWireframe(*group, camera);
            }
        }
    }

    void DrawWireframe(PatchGroup& group, const View& camera) const
    {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glEnable(GL_POLYGON_OFFSET_LINE);
        glPolygonOffset(-1.0f, -16.0f); // towards the camera, or the surface would hide its own edges
        group.wire.Enable();
        for (const Object& object : group.objects) {
            group.wire.Draw(object, DrawPass::Color, camera, camera.Eye(), Detail());
        }
        glDisable(GL_POLYGON_OFFSET_LINE);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }

    [[maybe_unused]] App& m_app;
    const Choices& m_choices;
    Light m_sun = DirectionalLight();
    PatchGroup m_land{{desert::MakeLand()}, "land.tese"};
    PatchGroup m_balloons{desert::MakeBalloons(), "pn_triangle.tese"};
    std::vector<Object> m_baskets = desert::MakeBaskets(); // ordinary triangles
    ShadowSystem m_shadows{MakeShadowFilter("hard")};
    LightingTechnique m_lighting;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Tessellation");
    program.AllowDrawingInWindow();
    program.RequireOpenGL(4, 0);
    program.AddChoice("depth-level", choices.depthLevel, {"camera", "light", "nothing"},
                      "Where the depth pass chooses its levels from; \"nothing\" leaves the patches out", Key::L);
    program.AddSwitch("tessellate", choices.tessellate, "Cut the patches into smaller triangles", Key::T);
    program.AddSwitch("wireframe", choices.wireframe, "Show the edges of the triangles", Key::G);
    program.AddNumber("detail", choices.detail, 5.0f, 200.0f, "The level of an edge that is as long as it is far away");
    return program.Run<Lesson>(argc, argv, choices);
}
