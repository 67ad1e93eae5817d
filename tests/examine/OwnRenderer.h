// A shadow mapper in plain OpenGL, as a learner writes one. It uses nothing of Gnomon.
#pragma once

#ifdef WITH_GLAD
#include <glad/gl.h>
#else
#include <GL/glew.h>
#endif
#include <glm/glm.hpp>

#include <array>
#include <set>
#include <string>
#include <vector>

namespace gnomon::test {

// Each word switches in a habit or a mistake; OwnRenderer.cpp shows them.
using Habits = std::set<std::string>;

class OwnRenderer {
public:
    explicit OwnRenderer(Habits habits);

    void DepthPass() const;
    void ColorPass() const;

    GLuint map = 0;
    std::vector<glm::mat4> lights; // one; or a cube's six; or two cascades
    glm::mat4 camera{1.0f};

private:
    bool Has(const char* habit) const { return m_habits.contains(habit); }

    // The value of the first of these habits that it has.
    template <class Value>
    Value Choose(Value usual, std::initializer_list<std::pair<const char*, Value>> others) const
    {
        for (const auto& [habit, value] : others) {
            if (Has(habit)) {
                return value;
            }
        }
        return usual;
    }

    void PlaceLight();
    void MakeMap();
    void MakeTargets();
    GLuint MakeProgram(const char* fragmentShader, bool isScreenPass = false) const;
    bool HoldsColors() const { return Has("packed_map") || Has("variance"); }
    void DrawGBuffer() const;
    void DrawScene(GLuint program, bool isForDepth) const;

    Habits m_habits;
    glm::vec3 m_lightPosition{0.0f};
    int m_size = 1024;
    GLenum m_target = GL_TEXTURE_2D;
    GLuint m_mapFramebuffer = 0;
    GLuint m_scene = 0;
    GLuint m_screen = 0;
    GLuint m_depthProgram = 0;
    GLuint m_colorProgram = 0;
    GLuint m_gBufferProgram = 0;
    GLuint m_gBuffer = 0;
    std::array<GLuint, 2> m_surfaces{}; // its positions and normals
};

} // namespace gnomon::test
