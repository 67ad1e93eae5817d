// A solid object, in raw OpenGL: an index buffer, a texture, the depth test and one matrix.
#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/gl/Driver.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <cstddef>

using namespace gnomon;

namespace {

constexpr int kTextureUnit = 0;

struct Vertex {
    glm::vec3 position;
    glm::vec2 texCoord; // (0, 0) is the bottom left of the image, and (1, 1) the top right
};

// clang-format off
// One face on each line: bottom left, bottom right, top right and top left, as seen from outside.
constexpr std::array<Vertex, 24> kVertices{{
    {{-1, -1,  1}, {0, 0}}, {{ 1, -1,  1}, {1, 0}}, {{ 1,  1,  1}, {1, 1}}, {{-1,  1,  1}, {0, 1}}, // front, +z
    {{ 1, -1,  1}, {0, 0}}, {{ 1, -1, -1}, {1, 0}}, {{ 1,  1, -1}, {1, 1}}, {{ 1,  1,  1}, {0, 1}}, // right, +x
    {{-1,  1,  1}, {0, 0}}, {{ 1,  1,  1}, {1, 0}}, {{ 1,  1, -1}, {1, 1}}, {{-1,  1, -1}, {0, 1}}, // top, +y
    {{ 1, -1, -1}, {0, 0}}, {{-1, -1, -1}, {1, 0}}, {{-1,  1, -1}, {1, 1}}, {{ 1,  1, -1}, {0, 1}}, // back, -z
    {{-1, -1, -1}, {0, 0}}, {{-1, -1,  1}, {1, 0}}, {{-1,  1,  1}, {1, 1}}, {{-1,  1, -1}, {0, 1}}, // left, -x
    {{-1, -1, -1}, {0, 0}}, {{ 1, -1, -1}, {1, 0}}, {{ 1, -1,  1}, {1, 1}}, {{-1, -1,  1}, {0, 1}}, // bottom, -y
}};

// Two triangles on each line.
constexpr std::array<GLuint, 36> kIndices{
     0,  1,  2,  0,  2,  3, // front
     4,  5,  6,  4,  6,  7, // right
     8,  9, 10,  8, 10, 11, // top
    12, 13, 14, 12, 14, 15, // back
    16, 17, 18, 16, 18, 19, // left
    20, 21, 22, 20, 22, 23, // bottom
};
// clang-format on

struct Choices {
    bool depthTest = true;
    bool texture = true;
};

// The numbers by which OpenGL knows our objects. The destructor frees them, even if an error stops the lesson early.
struct Handles {
    GLuint program = 0;
    GLuint vertexArray = 0;
    GLuint vertexBuffer = 0;
    GLuint indexBuffer = 0;
    GLuint texture = 0;

    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;

    ~Handles()
    {
        glDeleteTextures(1, &texture);
        glDeleteBuffers(1, &indexBuffer);
        glDeleteBuffers(1, &vertexBuffer);
        glDeleteVertexArrays(1, &vertexArray);
        glDeleteProgram(program);
    }
};

// Compiles one shader, and gives it to `program`.
void AttachShader(GLuint program, GLenum stage, const std::string& file)
{
    const std::string source = ReadText(DataPath("Lessons/TexturedCube/" + file));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // takes effect when the program is deleted

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 4096> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw Error(file + " does not compile:\n" + log.data());
    }
}

// Compiles NAME.vert and NAME.frag, and links them.
void BuildProgram(GLuint program, const std::string& name)
{
    AttachShader(program, GL_VERTEX_SHADER, name + ".vert");
    AttachShader(program, GL_FRAGMENT_SHADER, name + ".frag");
    glLinkProgram(program);

    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 4096> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw Error(name + ".vert and " + name + ".frag do not link:\n" + log.data());
    }
}

class TexturedCube : public ICallbacks {
public:
    TexturedCube(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void CreateCube();
    void CreateTexture();
    glm::mat4 WorldViewProjection() const;

    App& m_app;
    const Choices& m_choices;
    Handles m_gl;
};

TexturedCube::TexturedCube(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    CreateCube();
    CreateTexture();
    m_gl.program = glCreateProgram();
    BuildProgram(m_gl.program, "cube");

    m_app.SetCamera({.position = {0.0f, 2.8f, 5.0f}, .direction = {0.0f, -2.9f, -5.0f}, .fov = 40.0f});
    m_app.SetTriangleCount(kIndices.size() / 3);
}

void TexturedCube::CreateCube()
{
    glGenVertexArrays(1, &m_gl.vertexArray);
    glBindVertexArray(m_gl.vertexArray);

    glGenBuffers(1, &m_gl.vertexBuffer);
    glBindBuffer(GL_ARRAY_BUFFER, m_gl.vertexBuffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof(kVertices), kVertices.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          reinterpret_cast<void*>(offsetof(Vertex, position)));
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          reinterpret_cast<void*>(offsetof(Vertex, texCoord)));
    glEnableVertexAttribArray(1);

    // The bound vertex array records this binding.
    glGenBuffers(1, &m_gl.indexBuffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_gl.indexBuffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof(kIndices), kIndices.data(), GL_STATIC_DRAW);
}

void TexturedCube::CreateTexture()
{
    const Image image = ReadImage(DataPath("Lessons/TexturedCube/tile.png")); // the bottom row comes first

    glGenTextures(1, &m_gl.texture);
    glBindTexture(GL_TEXTURE_2D, m_gl.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

// From the cube's own coordinates to clip space.
glm::mat4 TexturedCube::WorldViewProjection() const
{
    const Camera& camera = m_app.GetCamera(); // the keys and the mouse move it
    const glm::vec3 up(0.0f, 1.0f, 0.0f);

    const glm::mat4 world = glm::rotate(glm::mat4(1.0f), glm::radians(30.0f * m_app.Time() - 35.0f), up);
    const glm::mat4 view = glm::lookAt(camera.position, camera.position + camera.direction, up);
    const glm::mat4 projection = glm::perspective(glm::radians(camera.fov), m_app.Aspect(), camera.zNear, camera.zFar);
    return projection * view * world;
}

void TexturedCube::RenderSceneCB()
{
    m_app.BindScreen();
    glClearColor(0.04f, 0.07f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (m_choices.depthTest) {
        glEnable(GL_DEPTH_TEST);
    } else {
        glDisable(GL_DEPTH_TEST);
    }

    glUseProgram(m_gl.program);
    glActiveTexture(GL_TEXTURE0 + kTextureUnit);
    glBindTexture(GL_TEXTURE_2D, m_gl.texture);
    glUniform1i(glGetUniformLocation(m_gl.program, "gTexture"), kTextureUnit);
    glUniform1i(glGetUniformLocation(m_gl.program, "gUseTexture"), m_choices.texture ? 1 : 0);

    const glm::mat4 wvp = WorldViewProjection();
    glUniformMatrix4fv(glGetUniformLocation(m_gl.program, "gWVP"), 1, GL_FALSE, glm::value_ptr(wvp));

    glBindVertexArray(m_gl.vertexArray);
    glDrawElements(GL_TRIANGLES, kIndices.size(), GL_UNSIGNED_INT, nullptr);
    ++Counters().drawCalls; // for --stats, which cannot see a raw OpenGL call
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: A textured cube");
    program.AllowDrawingInWindow();
    program.AddSwitch("depth-test", choices.depthTest, "Keep the nearest surface in each pixel", Key::Z);
    program.AddSwitch("texture", choices.texture, "Show the image; otherwise show the texture coordinates", Key::T);
    return program.Run<TexturedCube>(argc, argv, choices);
}
