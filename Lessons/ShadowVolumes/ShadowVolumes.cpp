// Stencil shadow volumes. Each caster's silhouette, extruded away from the light, encloses the space that the caster
// shadows. The stencil buffer then counts, for every pixel, how many such volumes its surface lies in.
#include "AdjacencyMesh.h"
#include "EdgeTechnique.h"
#include "Scenes.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>

#include <optional>

using namespace gnomon;

namespace {

constexpr glm::vec3 kLightPosition(-1.0f, 8.0f, 1.0f);
constexpr Camera kOutside{.position = {0.8f, 6.0f, 12.0f}, .direction = {0.0f, -0.4f, -1.0f}, .fov = 42.0f};
constexpr Camera kInside{.position = {6.6f, 1.0f, 1.7f}, .direction = {-1.0f, -0.05f, -0.2f}}; // in a shadow

enum class Method { DepthFail, DepthPass };

struct Choices {
    Method method = Method::DepthFail;
    bool inside = false;
    bool silhouettes = true;
    bool volumes = true;
    bool bare = false;
};

struct Caster {
    const Object* object;
    AdjacencyMesh mesh;
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_objects = m_choices.bare ? MakeBareScene() : MakePlayroom();
        for (const Object& object : m_objects) {
            if (object.castsShadow) {
                m_casters.push_back({&object, AdjacencyMesh(object.mesh->GetModel())});
            }
        }
        m_app.SetTriangleCount(CountTriangles(m_objects));
    }

    void RenderSceneCB() override
    {
        if (m_wasInside != m_choices.inside) {
            m_wasInside = m_choices.inside;
            m_app.SetCamera(m_choices.inside ? kInside : kOutside);
        }
        m_objects.front().rotation.x = 25.0f + 20.0f * m_app.Time();

        AmbientPass();
        StencilPass();
        LightPass();
        if (m_choices.volumes) {
            ShowVolumes();
        }
        if (m_choices.silhouettes) {
            ShowSilhouettes();
        }
    }

private:
    // Pass 1: everything as if in shadow. This also leaves the depths that the volumes are tested against.
    void AmbientPass()
    {
        const NamedPass pass("AmbientPass");
        m_app.BindScreen();
        glClearColor(0.05f, 0.08f, 0.14f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        DrawScene(0.0f);
    }

    // Pass 2: count. The volumes write neither colour nor depth, and both their sides are drawn.
    void StencilPass()
    {
        const NamedPass pass("StencilPass");
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        glEnable(GL_STENCIL_TEST);

        // The three actions are for: the stencil test fails, the depth test fails, both pass. Faces come in any order,
        // so a count may go below zero for a moment, and has to wrap.
        const bool depthFail = m_choices.method == Method::DepthFail;
        if (depthFail) { // behind the surface: back faces minus front faces
            glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
            glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
        } else { // in front of it: front faces minus back faces
            glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
            glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
        }
        DrawVolumes(depthFail);

        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
        glDisable(GL_STENCIL_TEST);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }

    // Pass 3: the same surfaces again, with the light on, wherever the count is zero.
    void LightPass()
    {
        const NamedPass pass("LightPass");
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(GL_EQUAL, 0, 0xFF);
        glDepthFunc(GL_LEQUAL);

        DrawScene(1.1f);

        glDepthFunc(GL_LESS);
        glStencilFunc(GL_ALWAYS, 0, 0xFF);
        glDisable(GL_STENCIL_TEST);
    }

    void ShowVolumes()
    {
        const NamedPass pass("ShowVolumes");
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        m_volumeTechnique.SetColor({0.1f, 0.4f, 1.0f, 0.1f});
        DrawVolumes(false);
        glBlendFunc(GL_ONE, GL_ZERO);
        glDisable(GL_BLEND);
    }

    void ShowSilhouettes()
    {
        const NamedPass pass("ShowSilhouettes");
        m_silhouetteTechnique.SetColor(glm::vec4(1.0f));
        DrawCasters(m_silhouetteTechnique);
    }

    void DrawScene(float diffuseIntensity)
    {
        Light light = PointLight();
        light.Position = kLightPosition;
        light.AmbientIntensity = 0.15f;
        light.DiffuseIntensity = diffuseIntensity;
        m_lightingTechnique.SetLights({&light, 1});
        m_lightingTechnique.Render(m_objects, m_app.CameraView());
    }

    void DrawVolumes(bool withCaps)
    {
        glDepthMask(GL_FALSE);
        glEnable(GL_DEPTH_CLAMP); // they reach to infinity, and the far plane would clip them
        m_volumeTechnique.SetCaps(withCaps);
        DrawCasters(m_volumeTechnique);
        glDisable(GL_DEPTH_CLAMP);
        glDepthMask(GL_TRUE);
    }

    void DrawCasters(EdgeTechnique& technique)
    {
        technique.Enable();
        technique.SetVP(m_app.CameraView().clipFromWorld);
        technique.SetLightWorldPos(kLightPosition);
        for (const Caster& caster : m_casters) {
            technique.SetWorldMatrix(caster.object->WorldMatrix());
            caster.mesh.Draw();
        }
    }

    App& m_app;
    const Choices& m_choices;
    std::optional<bool> m_wasInside;
    std::vector<Object> m_objects;
    std::vector<Caster> m_casters;

    LightingTechnique m_lightingTechnique{{.visibility = {DataPath("Shaders/no_shadows.glsl")}}};
    EdgeTechnique m_volumeTechnique{"volume.geom"};
    EdgeTechnique m_silhouetteTechnique{"silhouette.geom"};
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Shadow volumes");
    program.AllowDrawingInWindow();
    program.AddChoice("method", choices.method, {"depth-fail", "depth-pass"}, "Which faces are counted", Key::M);
    program.AddSwitch("inside", choices.inside, "Put the camera in a shadow", Key::I);
    program.AddSwitch("silhouettes", choices.silhouettes, "Draw the silhouette edges, as seen from the light", Key::L);
    program.AddSwitch("volumes", choices.volumes, "Draw the sides of the volumes", Key::V);
    program.AddSwitch("bare", choices.bare, "Four plain shapes in place of the toys");
    return program.Run<Lesson>(argc, argv, choices);
}
