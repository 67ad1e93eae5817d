// One coloured triangle, in raw OpenGL: a vertex buffer, a vertex array, two shaders and their uniforms.
#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/gl/Driver.h>

#include <array>
#include <cstddef>

using namespace gnomon;

namespace {

struct Vertex {
    glm::vec2 position; // (0, 0) is the centre of the screen
    glm::vec3 color;    // red, green and blue, each from 0 to 1
};

constexpr std::array kVertices{
    Vertex{{-0.7f, -0.4f}, {1.0f, 0.0f, 0.0f}}, // left, red
    Vertex{{0.7f, -0.4f}, {0.0f, 1.0f, 0.0f}},  // right, green
    Vertex{{0.0f, 0.8f}, {0.0f, 0.0f, 1.0f}},   // top, blue
};

struct Choices {
    bool points = false;
    bool correctAspect = true;
};

// The numbers by which OpenGL knows our objects. The destructor frees them, even if an error stops the lesson early.
struct Handles {
    GLuint program = 0;
    GLuint vertexBuffer = 0;
    GLuint vertexArray = 0;

    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;

    ~Handles()
    {
        glDeleteVertexArrays(1, &vertexArray);
        glDeleteBuffers(1, &vertexBuffer);
        glDeleteProgram(program);
    }
};

// Compiles one shader, and gives it to `program`.
void AttachShader(GLuint program, GLenum stage, const std::string& file)
{
    const std::string source = ReadText(DataPath("Lessons/FirstTriangle/" + file));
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

class FirstTriangle : public ICallbacks {
public:
    FirstTriangle(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    App& m_app;
    const Choices& m_choices;
    Handles m_gl;
};

// Runs once, when the window is open.
FirstTriangle::FirstTriangle(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    // The vertex buffer holds the bytes.
    glGenBuffers(1, &m_gl.vertexBuffer);
    glBindBuffer(GL_ARRAY_BUFFER, m_gl.vertexBuffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof(kVertices), kVertices.data(), GL_STATIC_DRAW);

    // The vertex array records how to read them.
    glGenVertexArrays(1, &m_gl.vertexArray);
    glBindVertexArray(m_gl.vertexArray);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          reinterpret_cast<void*>(offsetof(Vertex, position)));
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offsetof(Vertex, color)));
    glEnableVertexAttribArray(1);

    m_gl.program = glCreateProgram();
    BuildProgram(m_gl.program, "triangle");

    glDisable(GL_DEPTH_TEST); // App switches it on, but a flat picture does not need it
    glPointSize(16.0f);       // pixels, for --points
    m_app.SetTriangleCount(kVertices.size() / 3);
}

// Runs once for every frame.
void FirstTriangle::RenderSceneCB()
{
    m_app.BindScreen();
    glClearColor(0.04f, 0.07f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);

    glUseProgram(m_gl.program);
    glUniform1f(glGetUniformLocation(m_gl.program, "gAngle"), 0.5f * m_app.Time());
    glUniform1f(glGetUniformLocation(m_gl.program, "gAspect"), m_choices.correctAspect ? m_app.Aspect() : 1.0f);

    glBindVertexArray(m_gl.vertexArray);
    glDrawArrays(m_choices.points ? GL_POINTS : GL_TRIANGLES, 0, kVertices.size());
    ++Counters().drawCalls; // for --stats, which cannot see a raw OpenGL call
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: A first triangle");
    program.AllowDrawingInWindow();
    program.AddSwitch("points", choices.points, "Draw only the three vertices", Key::P);
    program.AddSwitch("correct-aspect", choices.correctAspect, "Keep the shape in a window that is not square", Key::C);
    return program.Run<FirstTriangle>(argc, argv, choices);
}
