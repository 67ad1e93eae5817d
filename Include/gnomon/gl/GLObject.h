#pragma once

#include <gnomon/core/Runtime.h>

#include <GL/glew.h>

#include <string>

namespace gnomon {

// The one owner of an OpenGL object: it can be moved but not copied, and deletes the object when it goes.
// Each maker leaves the new object bound, and labels it for RenderDoc, apitrace and the driver's messages.
class GLObject {
public:
    static GLObject Buffer(GLenum target, const std::string& label);
    static GLObject Texture(GLenum target, const std::string& label);
    static GLObject VertexArray(const std::string& label);
    static GLObject Framebuffer(const std::string& label);
    static GLObject Renderbuffer(const std::string& label);
    static GLObject Sampler(const std::string& label);
    static GLObject Shader(GLenum stage, const std::string& label);
    static GLObject Program(const std::string& label);

    GLObject() = default;
    GLObject(GLObject&& other) noexcept;
    GLObject& operator=(GLObject&& other) noexcept;
    GLObject(const GLObject&) = delete;
    GLObject& operator=(const GLObject&) = delete;
    ~GLObject();

    GLuint Id() const { return m_id; }

private:
    GLObject(GLenum kind, GLuint id, const std::string& label);

    GLenum m_kind = GL_NONE;
    GLuint m_id = 0;
};

// Throws an Error that names `label` unless the bound framebuffer can be drawn to.
void CheckFramebuffer(const std::string& label);

} // namespace gnomon
