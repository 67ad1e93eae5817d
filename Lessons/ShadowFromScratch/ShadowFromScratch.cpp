// All of shadow mapping in raw OpenGL. Pass 1 stores the depths that the light sees. Pass 2 compares each point that
// the camera sees with them. --step shows the program growing.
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

constexpr int kShadowMapSize = 2048; // texels
constexpr int kShadowMapUnit = 0;

constexpr glm::vec3 kUp(0.0f, 1.0f, 0.0f);
constexpr glm::vec3 kLightPosition(-17.0f, 15.0f, 5.0f);
constexpr glm::vec3 kLightTarget(0.0f, 0.5f, 0.0f);
constexpr float kLightCutoff = 24.0f; // degrees from the axis of the cone to its edge
constexpr float kLightNear = 10.0f;   // world units from the light
constexpr float kLightFar = 60.0f;

struct Choices {
    int step = 4;        // 1: no shadow, 2: the depth map, 3: the shadow test, 4: with a bias
    float bias = 0.002f; // in stored depth, which runs from 0 to 1
};

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
};

// Everything in the scene is the same cube, with its own matrix and colour.
struct Block {
    glm::mat4 world;
    glm::vec3 color;
};

// Stretches the cube to `size`, moves it to `center`, and then turns it about the world's vertical axis.
glm::mat4 Place(const glm::vec3& center, const glm::vec3& size, float degrees)
{
    return glm::scale(glm::translate(glm::rotate(glm::mat4(1.0f), glm::radians(degrees), kUp), center), size);
}

std::vector<Block> MakeScene(float seconds)
{
    const glm::vec3 stone(0.85f, 0.78f, 0.68f);
    std::vector<Block> blocks{
        {Place({0.0f, -0.5f, 0.0f}, {200.0f, 1.0f, 200.0f}, 0.0f), {0.75f, 0.6f, 0.42f}},           // the ground
        {Place({0.0f, 2.6f, 0.0f}, glm::vec3(1.7f), 35.0f + 20.0f * seconds), {0.8f, 0.1f, 0.05f}}, // in the air
    };
    for (int arch = 0; arch < 5; ++arch) {
        const float degrees = 38.0f + 72.0f * static_cast<float>(arch);
        blocks.push_back({Place({-1.0f, 1.5f, 5.5f}, {0.7f, 3.0f, 0.7f}, degrees), stone});
        blocks.push_back({Place({1.0f, 1.5f, 5.5f}, {0.7f, 3.0f, 0.7f}, degrees), stone});
        blocks.push_back({Place({0.0f, 3.25f, 5.5f}, {3.3f, 0.5f, 0.9f}, degrees), stone});
    }
    return blocks;
}

// The 12 triangles of a cube with sides of 1, centred on the origin.
std::vector<Vertex> MakeCube()
{
    std::vector<Vertex> vertices;
    for (const glm::vec3 normal : {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const glm::vec3 u(normal.y, normal.z, normal.x); // u and v lie along the face
        const glm::vec3 v = glm::cross(normal, u);
        for (const glm::vec3 corner : {-u - v, u - v, u + v, -u - v, u + v, v - u}) {
            vertices.push_back({0.5f * (normal + corner), normal});
        }
    }
    return vertices;
}

// The numbers by which OpenGL knows our objects. The destructor frees them, even if an error stops the lesson early.
struct Handles {
    GLuint depthProgram = 0;
    GLuint showMapProgram = 0;
    GLuint sceneProgram = 0;
    GLuint vertexArray = 0;
    GLuint vertexBuffer = 0;
    GLuint shadowMap = 0;
    GLuint framebuffer = 0;

    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;

    ~Handles()
    {
        glDeleteFramebuffers(1, &framebuffer);
        glDeleteTextures(1, &shadowMap);
        glDeleteBuffers(1, &vertexBuffer);
        glDeleteVertexArrays(1, &vertexArray);
        glDeleteProgram(sceneProgram);
        glDeleteProgram(showMapProgram);
        glDeleteProgram(depthProgram);
    }
};

// Compiles one shader, and gives it to `program`.
void AttachShader(GLuint program, GLenum stage, const std::string& file)
{
    const std::string source = ReadText(DataPath("Lessons/ShadowFromScratch/" + file));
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

// These two set a uniform of `program`, which must be in use.
void SetMatrix(GLuint program, const char* name, const glm::mat4& value)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, glm::value_ptr(value));
}

void SetVector(GLuint program, const char* name, const glm::vec3& value)
{
    glUniform3fv(glGetUniformLocation(program, name), 1, glm::value_ptr(value));
}

void DrawTriangles(int vertexCount)
{
    glDrawArrays(GL_TRIANGLES, 0, vertexCount);
    ++Counters().drawCalls; // for --stats, which cannot see a raw OpenGL call
}

// The light is a camera whose square picture just holds the cone.
glm::mat4 LightClipFromWorld()
{
    const glm::mat4 view = glm::lookAt(kLightPosition, kLightTarget, kUp);
    const glm::mat4 projection = glm::perspective(glm::radians(2.0f * kLightCutoff), 1.0f, kLightNear, kLightFar);
    return projection * view;
}

class ShadowFromScratch : public ICallbacks {
public:
    ShadowFromScratch(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    void CreateCube();
    void CreateShadowMap();
    void ShadowMapPass();
    void ShowMapPass();
    void RenderPass();

    App& m_app;
    const Choices& m_choices;
    std::vector<Block> m_blocks;
    int m_cubeVertexCount = 0;
    Handles m_gl;
};

ShadowFromScratch::ShadowFromScratch(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    CreateCube();
    CreateShadowMap();

    m_gl.depthProgram = glCreateProgram();
    BuildProgram(m_gl.depthProgram, "depth");
    m_gl.showMapProgram = glCreateProgram();
    BuildProgram(m_gl.showMapProgram, "show_map");
    m_gl.sceneProgram = glCreateProgram();
    BuildProgram(m_gl.sceneProgram, "scene");

    glEnable(GL_DEPTH_TEST); // both passes need it
    m_app.SetCamera({.position = {0.0f, 13.0f, 18.0f}, .direction = {2.0f, -12.0f, -18.0f}, .fov = 34.0f});
}

void ShadowFromScratch::CreateCube()
{
    const std::vector<Vertex> vertices = MakeCube();
    m_cubeVertexCount = static_cast<int>(vertices.size());

    glGenVertexArrays(1, &m_gl.vertexArray);
    glBindVertexArray(m_gl.vertexArray);
    glGenBuffers(1, &m_gl.vertexBuffer);
    glBindBuffer(GL_ARRAY_BUFFER, m_gl.vertexBuffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                 GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          reinterpret_cast<void*>(offsetof(Vertex, position)));
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offsetof(Vertex, normal)));
    glEnableVertexAttribArray(1);
}

void ShadowFromScratch::CreateShadowMap()
{
    glGenTextures(1, &m_gl.shadowMap);
    glBindTexture(GL_TEXTURE_2D, m_gl.shadowMap);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, kShadowMapSize, kShadowMapSize, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    glGenFramebuffers(1, &m_gl.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, m_gl.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_gl.shadowMap, 0);
    glDrawBuffer(GL_NONE); // there is no colour to write or to read
    glReadBuffer(GL_NONE);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error("the shadow map's framebuffer is incomplete");
    }
}

void ShadowFromScratch::RenderSceneCB()
{
    m_blocks = MakeScene(m_app.Time());
    m_app.SetTriangleCount(12 * m_blocks.size());
    glBindVertexArray(m_gl.vertexArray);

    if (m_choices.step >= 2) {
        ShadowMapPass();
    }

    m_app.BindScreen(); // binds the screen's framebuffer, and sets the viewport back to its size
    glClearColor(0.04f, 0.07f, 0.14f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0 + kShadowMapUnit);
    glBindTexture(GL_TEXTURE_2D, m_gl.shadowMap);

    if (m_choices.step == 2) {
        ShowMapPass();
    } else {
        RenderPass();
    }
}

// Pass 1: draw the scene as the light sees it, and keep only the depth.
void ShadowFromScratch::ShadowMapPass()
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_gl.framebuffer);
    glViewport(0, 0, kShadowMapSize, kShadowMapSize);
    glClear(GL_DEPTH_BUFFER_BIT);

    const glm::mat4 lightClipFromWorld = LightClipFromWorld();
    glUseProgram(m_gl.depthProgram);
    for (const Block& block : m_blocks) {
        SetMatrix(m_gl.depthProgram, "gLightWVP", lightClipFromWorld * block.world);
        DrawTriangles(m_cubeVertexCount);
    }
}

// Step 2 only: shows the map in a square in the middle of the screen.
void ShadowFromScratch::ShowMapPass()
{
    const glm::ivec2 screen = m_app.ScreenSize();
    const int side = std::min(screen.x, screen.y);
    glViewport((screen.x - side) / 2, (screen.y - side) / 2, side, side);

    glUseProgram(m_gl.showMapProgram);
    glUniform1i(glGetUniformLocation(m_gl.showMapProgram, "gShadowMap"), kShadowMapUnit);
    glDisable(GL_FRAMEBUFFER_SRGB); // depths are not colours: 0.5 must show as grey 128
    DrawTriangles(3);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

// Pass 2: draw the scene as the camera sees it. The shadow test is in scene.frag.
void ShadowFromScratch::RenderPass()
{
    const Camera& camera = m_app.GetCamera();
    const glm::mat4 view = glm::lookAt(camera.position, camera.position + camera.direction, kUp);
    const glm::mat4 projection = glm::perspective(glm::radians(camera.fov), m_app.Aspect(), camera.zNear, camera.zFar);

    const GLuint program = m_gl.sceneProgram;
    glUseProgram(program);
    SetVector(program, "gLightPosition", kLightPosition);
    SetVector(program, "gLightDirection", glm::normalize(kLightTarget - kLightPosition));
    glUniform1f(glGetUniformLocation(program, "gCosCutoff"), std::cos(glm::radians(kLightCutoff)));
    glUniform1i(glGetUniformLocation(program, "gShadowMap"), kShadowMapUnit);
    glUniform1i(glGetUniformLocation(program, "gShadows"), m_choices.step >= 3 ? 1 : 0);
    glUniform1f(glGetUniformLocation(program, "gBias"), m_choices.step >= 4 ? m_choices.bias : 0.0f);

    const glm::mat4 lightClipFromWorld = LightClipFromWorld();
    for (const Block& block : m_blocks) {
        SetMatrix(program, "gWorld", block.world);
        SetMatrix(program, "gWVP", projection * view * block.world);
        SetMatrix(program, "gLightWVP", lightClipFromWorld * block.world); // the same matrix as in pass 1
        SetVector(program, "gColor", block.color);
        DrawTriangles(m_cubeVertexCount);
    }
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: A shadow from scratch");
    program.AllowDrawingInWindow();
    program.AddNumber("step", choices.step, 1, 4, "1: no shadow, 2: depth map, 3: shadow test, 4: bias", Key::N);
    program.AddNumber("bias", choices.bias, 0.0f, 0.1f, "What step 4 subtracts from each depth before the test");
    return program.Run<ShadowFromScratch>(argc, argv, choices);
}
