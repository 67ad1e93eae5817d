// A cube map is a texture that is looked up by direction. Sampled along the view ray it gives a skybox; sampled along
// the reflected ray it gives a mirror (environment mapping).
#include "Maps.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/scene/Object.h>
#include <gnomon/scene/Shapes.h>

using namespace gnomon;

namespace {

constexpr int kSkyUnit = 0;
constexpr int kTarnishUnit = 1;

struct Choices {
    Sky sky = Sky::Landscape;
    bool skybox = true;
    bool reflect = true;
    bool tarnish = true;
    bool seamless = true;
};

class SkyboxTechnique : public Technique {
public:
    SkyboxTechnique() : Technique(DataPath("Lessons/CubeMaps/skybox.vert"), DataPath("Lessons/CubeMaps/skybox.frag")) {}

    void SetVP(const glm::mat4& clipFromDirection) { SetUniform("gVP", clipFromDirection); }
    void SetSkyTextureUnit(int unit) { SetUniform("gSky", unit); }
};

class MirrorTechnique : public Technique {
public:
    MirrorTechnique() : Technique(DataPath("Lessons/CubeMaps/mirror.vert"), DataPath("Lessons/CubeMaps/mirror.frag")) {}

    void SetWVP(const glm::mat4& wvp) { SetUniform("gWVP", wvp); }
    void SetWorldMatrix(const glm::mat4& world) { SetUniform("gWorld", world); }
    void SetEyeWorldPos(const glm::vec3& eye) { SetUniform("gEye", eye); }
    void SetSkyTextureUnit(int unit) { SetUniform("gSky", unit); }
    void SetTarnishTextureUnit(int unit) { SetUniform("gTarnishMap", unit); }
    void SetReflecting(bool isOn) { SetUniform("gIsReflecting", isOn ? 1 : 0); }
    void SetTarnished(bool isOn) { SetUniform("gIsTarnished", isOn ? 1 : 0); }
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices), m_paintedSky(choices.sky)
    {
        m_app.SetCamera({.position = {0.0f, 0.0f, 3.0f}, .speed = 2.0f});
        m_skyboxTechnique.SetSkyTextureUnit(kSkyUnit);
        m_mirrorTechnique.SetSkyTextureUnit(kSkyUnit);
        m_mirrorTechnique.SetTarnishTextureUnit(kTarnishUnit);
    }

    void RenderSceneCB() override
    {
        if (m_paintedSky != m_choices.sky) {
            m_paintedSky = m_choices.sky;
            m_cubeMap = MakeCubeMap(m_paintedSky);
        }
        m_sphere.turn = 12.0f * m_app.Time();

        m_app.BindScreen();
        glClearColor(0.1f, 0.12f, 0.16f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        // Without this, filtering stops at a face's edge and does not go on into its neighbour.
        if (m_choices.seamless) {
            glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        }
        const View camera = m_app.CameraView();
        SpherePass(camera);
        if (m_choices.skybox) {
            SkyboxPass(camera);
        }
        glDisable(GL_TEXTURE_CUBE_MAP_SEAMLESS);

        m_app.SetTriangleCount(CountTriangles({&m_sphere, 1}) + (m_choices.skybox ? 12 : 0));
    }

private:
    // One draw reads two textures, each on a unit of its own.
    void SpherePass(const View& camera)
    {
        const NamedPass pass("SpherePass");
        m_tarnishMap.Bind(kTarnishUnit);
        BindTexture(kSkyUnit, GL_TEXTURE_CUBE_MAP, m_cubeMap.Id());

        m_mirrorTechnique.SetReflecting(m_choices.reflect);
        m_mirrorTechnique.SetTarnished(m_choices.tarnish);
        m_mirrorTechnique.SetEyeWorldPos(camera.Eye());
        m_mirrorTechnique.SetWorldMatrix(m_sphere.WorldMatrix());
        m_mirrorTechnique.SetWVP(camera.ClipFrom(m_sphere.WorldMatrix()));
        m_sphere.Draw(m_mirrorTechnique, {.eye = camera.Eye()});
    }

    // The sky comes last, so that the depth test rejects every pixel that is already covered.
    void SkyboxPass(const View& camera)
    {
        const NamedPass pass("SkyboxPass");
        BindTexture(kSkyUnit, GL_TEXTURE_CUBE_MAP, m_cubeMap.Id());

        // The view's rotation without its translation: the box goes wherever the eye does, and never gets nearer.
        m_skyboxTechnique.SetVP(camera.clipFromView * glm::mat4(glm::mat3(camera.viewFromWorld)));

        glDepthFunc(GL_LEQUAL); // the sky's depth is 1, the same as the cleared buffer's
        m_box.Draw(m_skyboxTechnique);
        glDepthFunc(GL_LESS);
    }

    App& m_app;
    const Choices& m_choices;
    Object m_sphere{.mesh = std::make_shared<Mesh>(MakeSphere()), .scale = glm::vec3(2.2f)};
    Mesh m_box{MakeBox()}; // its material is two-sided, so it can be seen from inside

    Sky m_paintedSky;
    GLObject m_cubeMap = MakeCubeMap(m_paintedSky);
    Texture m_tarnishMap{PaintTarnish(), "Tarnish", Texture::Content::Data};

    SkyboxTechnique m_skyboxTechnique;
    MirrorTechnique m_mirrorTechnique;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Cube maps");
    program.AllowDrawingInWindow();
    program.AddChoice("sky", choices.sky, {"landscape", "directions", "faces"}, "What the cube map holds", Key::C);
    program.AddSwitch("skybox", choices.skybox, "Draw the cube map behind everything", Key::B);
    program.AddSwitch("reflect", choices.reflect, "Look it up along the reflected ray, not the normal", Key::M);
    program.AddSwitch("tarnish", choices.tarnish, "Dull the mirror with a second texture", Key::T);
    program.AddSwitch("seamless", choices.seamless, "Filter across the edges of the faces", Key::F);
    return program.Run<Lesson>(argc, argv, choices);
}
