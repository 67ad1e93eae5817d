// Under a non-uniform scale, normals need a matrix of their own. The model matrix gives wrong normals (left, red), and
// its inverse transpose gives correct ones (right, green).
#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Lines.h>
#include <gnomon/scene/Object.h>

using namespace gnomon;

namespace {

struct TermColors {
    glm::vec3 ambient;
    glm::vec3 diffuse;
    glm::vec3 specular;
};

constexpr TermColors kLight{glm::vec3(0.2f), glm::vec3(0.9f), glm::vec3(0.4f)};
constexpr TermColors kMaterial{glm::vec3(0.2f), glm::vec3(1.0f), glm::vec3(1.0f)};
constexpr float kShininess = 180.0f;
constexpr glm::vec3 kToLight(10.0f, 10.0f, 0.0f); // world space

class ProductTechnique : public Technique {
public:
    ProductTechnique()
        : Technique(DataPath("Lessons/NormalMatrix/product.vert"), DataPath("Lessons/NormalMatrix/product.frag"))
    {
    }

    void SetWVP(const glm::mat4& wvp) { SetUniform("gWVP", wvp); }
    void SetWorldMatrix(const glm::mat4& world) { SetUniform("gWorld", world); }
    void SetNormalMatrix(const glm::mat3& matrix) { SetUniform("gNormalMatrix", matrix); }
    void SetEyeWorldPos(const glm::vec3& eye) { SetUniform("gEye", eye); }
    void SetTextured(bool textured) { SetUniform("gTextured", static_cast<int>(textured)); }

    void SetLight(const TermColors& colors, const glm::vec3& toLight)
    {
        SetColors("gLight", colors);
        SetUniform("gToLight", glm::normalize(toLight));
    }

    void SetMaterial(const TermColors& colors, float shininess)
    {
        SetColors("gSurface", colors);
        SetUniform("gShininess", shininess);
    }

private:
    void SetColors(const std::string& name, const TermColors& colors)
    {
        SetUniform(name + ".ambient", colors.ambient);
        SetUniform(name + ".diffuse", colors.diffuse);
        SetUniform(name + ".specular", colors.specular);
    }
};

enum class Matrix { Both, Model, InverseTranspose };
enum class Normals { Outline, All, Off };

struct Choices {
    Matrix matrix = Matrix::Both;
    Normals normals = Normals::Outline;
    glm::vec3 scale{1.5f, 0.75f, 1.5f};
    bool ambient = true;
    bool diffuse = true;
    bool specular = true;
    bool texture = true;
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera({.position = {2.0f, 3.0f, 7.0f}, .direction = {-2.0f, -2.0f, -7.0f}, .fov = 35.0f});
        m_technique.SetMaterial(kMaterial, kShininess);
    }

    void RenderSceneCB() override;

private:
    void DrawVase(Matrix matrix, int left, int width);
    void DrawNormals(const glm::mat3& normalMatrix, const glm::vec3& color, const View& camera);

    App& m_app;
    const Choices& m_choices;
    Object m_vase{.mesh = std::make_shared<Mesh>(DataPath("Content/models/vase.obj"))}; // vase.mtl names the BMP
    ProductTechnique m_technique;
    Lines m_lines;
};

void Lesson::RenderSceneCB()
{
    m_vase.scale = m_choices.scale;

    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.05f, 0.08f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const glm::vec3 dark(0.0f);
    m_technique.SetLight({m_choices.ambient ? kLight.ambient : dark, m_choices.diffuse ? kLight.diffuse : dark,
                          m_choices.specular ? kLight.specular : dark},
                         kToLight);
    m_technique.SetTextured(m_choices.texture);

    const int width = m_app.ScreenSize().x;
    if (m_choices.matrix == Matrix::Both) {
        const int half = (width + 1) / 2;
        DrawVase(Matrix::Model, 0, half);
        DrawVase(Matrix::InverseTranspose, half, half);
        m_app.BindScreen(); // the whole viewport again
    } else {
        DrawVase(m_choices.matrix, 0, width);
    }
    m_app.SetTriangleCount(CountTriangles({&m_vase, 1}) * (m_choices.matrix == Matrix::Both ? 2 : 1));
}

// Into a vertical strip of the screen, given in pixels.
void Lesson::DrawVase(Matrix matrix, int left, int width)
{
    const int height = m_app.ScreenSize().y;
    glViewport(left, 0, width, height);
    const View camera = m_app.GetCamera().GetView(static_cast<float>(width) / static_cast<float>(height));

    const glm::mat4 world = m_vase.WorldMatrix();
    const glm::mat3 linear(world); // drops the translation, which does not apply to a direction
    const bool isCorrect = matrix == Matrix::InverseTranspose;
    const glm::mat3 normalMatrix = isCorrect ? glm::transpose(glm::inverse(linear)) : linear;

    m_technique.SetEyeWorldPos(camera.Eye());
    m_technique.SetWVP(camera.clipFromWorld * world);
    m_technique.SetWorldMatrix(world);
    m_technique.SetNormalMatrix(normalMatrix);
    m_vase.Draw(m_technique, {.eye = camera.Eye()});

    if (m_choices.normals != Normals::Off) {
        DrawNormals(normalMatrix, isCorrect ? glm::vec3(0.1f, 1.0f, 0.2f) : glm::vec3(1.0f, 0.1f, 0.1f), camera);
    }
}

// Draws the same normals that the shader uses, as lines.
void Lesson::DrawNormals(const glm::mat3& normalMatrix, const glm::vec3& color, const View& camera)
{
    constexpr float kLength = 0.35f;
    const glm::mat4 world = m_vase.WorldMatrix();
    for (const Vertex& vertex : m_vase.mesh->GetModel().vertices) {
        // As seen from the front. Vertices on the axis are in that plane too, but belong to every slice.
        const bool isOnOutline = std::abs(vertex.position.z) < 1e-3f && std::abs(vertex.position.x) > 1e-3f;
        if (isOnOutline || m_choices.normals == Normals::All) {
            const glm::vec3 start(world * glm::vec4(vertex.position, 1.0f));
            m_lines.Add(start, start + kLength * glm::normalize(normalMatrix * vertex.normal), color);
        }
    }
    m_lines.Render(camera);
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: The normal matrix");
    program.AllowDrawingInWindow();
    program.AddChoice("matrix", choices.matrix, {"both", "model", "inverse-transpose"}, "What transforms the normals",
                      Key::M);
    program.AddChoice("normals", choices.normals, {"outline", "all", "off"}, "Which normals are drawn", Key::N);
    program.AddNumber("scale-x", choices.scale.x, 0.2f, 2.0f, "The model's scale along X");
    program.AddNumber("scale-y", choices.scale.y, 0.2f, 2.0f, "The model's scale along Y");
    program.AddNumber("scale-z", choices.scale.z, 0.2f, 2.0f, "The model's scale along Z");
    program.AddSwitch("ambient", choices.ambient, "Add the ambient term", Key::Digit1);
    program.AddSwitch("diffuse", choices.diffuse, "Add the diffuse term", Key::Digit2);
    program.AddSwitch("specular", choices.specular, "Add the specular term", Key::Digit3);
    program.AddSwitch("texture", choices.texture, "Paint the model with its texture, or plain white", Key::T);
    return program.Run<Lesson>(argc, argv, choices);
}
