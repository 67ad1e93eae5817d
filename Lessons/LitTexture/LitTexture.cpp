// A texture gives the albedo, which multiplies the ambient and diffuse light. The specular highlight has the colour of
// the light, so it is added afterwards.
#include <gnomon/app/Program.h>
#include <gnomon/core/Transform.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/scene/Mesh.h>
#include <gnomon/scene/Shapes.h>

using namespace gnomon;

namespace {

constexpr int kSlices = 26;
constexpr int kStacks = 13;
constexpr float kDegreesPerSecond = 10.0f;
constexpr glm::vec3 kLight(-100.0f, 100.0f, 100.0f); // view space: left of, above and behind the camera
constexpr int kColorUnit = 0;

enum class Highlight { After, Before, Off }; // numbered as in lit_texture.frag

class LitTextureTechnique : public Technique {
public:
    LitTextureTechnique()
        : Technique(DataPath("Lessons/LitTexture/lit_texture.vert"), DataPath("Lessons/LitTexture/lit_texture.frag"))
    {
    }

    void SetWVP(const glm::mat4& wvp) { SetUniform("gWVP", wvp); }
    void SetWorldView(const glm::mat4& viewFromModel) { SetUniform("gWorldView", viewFromModel); }
    void SetLightViewPos(const glm::vec3& position) { SetUniform("gLight", position); }
    void SetTextureUnit(int unit) { SetUniform("gColorMap", unit); }
    void SetTextured(bool textured) { SetUniform("gTextured", static_cast<int>(textured)); }
    void SetHighlight(Highlight highlight) { SetUniform("gHighlight", static_cast<int>(highlight)); }
};

struct Choices {
    bool texture = true;
    bool mipmaps = true;
    Highlight highlight = Highlight::After;
    bool spin = true;
    bool wireframe = false;
    float radius = 1.0f;
};

class LitTexture : public ICallbacks {
public:
    LitTexture(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {0.0f, 0.0f, 4.0f}, .fov = 35.0f, .speed = 2.0f});
        m_app.SetTriangleCount(m_sphere.GetModel().indices.size() / 3);
        m_technique.SetTextureUnit(kColorUnit);
        m_technique.SetLightViewPos(kLight); // not multiplied by the view matrix, so it follows the camera
    }

    void RenderSceneCB() override;

private:
    App& m_app;
    const Choices& m_choices;
    Mesh m_sphere{MakeSphere({.twoSided = false}, kSlices, kStacks)}; // culled, or the far side's wires would show
    Texture m_texture{DataPath("Content/models/globe.tga")};          // uploads the image and makes its mipmaps
    LitTextureTechnique m_technique;
};

void LitTexture::RenderSceneCB()
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.03f, 0.04f, 0.08f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const View camera = m_app.CameraView();
    const glm::vec3 rotation(0.0f, m_choices.spin ? kDegreesPerSecond * m_app.Time() : 0.0f, 0.0f);
    const glm::mat4 world = ComposeTransform(glm::vec3(0.0f), rotation, glm::vec3(2.0f * m_choices.radius));

    // The minification filter applies where a pixel covers more than one texel. GL_LINEAR reads only mip level 0.
    m_texture.Bind(kColorUnit);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, m_choices.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE); // the poles are not neighbours

    m_technique.SetWVP(camera.clipFromWorld * world);
    m_technique.SetWorldView(glm::mat4(camera.viewFromWorld) * world);
    m_technique.SetTextured(m_choices.texture);
    m_technique.SetHighlight(m_choices.highlight);

    glPolygonMode(GL_FRONT_AND_BACK, m_choices.wireframe ? GL_LINE : GL_FILL);
    m_sphere.Draw(m_technique);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: A lit texture");
    program.AllowDrawingInWindow();
    program.AddSwitch("texture", choices.texture, "Paint the sphere with the texture, or plain grey", Key::T);
    program.AddSwitch("mipmaps", choices.mipmaps, "Read smaller copies of the texture where it is shrunk", Key::M);
    program.AddChoice("highlight", choices.highlight, {"after", "before", "off"},
                      "Add the highlight after or before the texture multiplies", Key::H);
    program.AddSwitch("spin", choices.spin, "Turn 10 degrees a second", Key::N);
    program.AddSwitch("wireframe", choices.wireframe, "Draw only the edges of the triangles", Key::F);
    program.AddNumber("radius", choices.radius, 0.05f, 1.2f, "The sphere's size; a small one needs its mipmaps");
    return program.Run<LitTexture>(argc, argv, choices);
}
