// Preloaded into a program, this reports what NVIDIA's driver calls undefined behaviour and Mesa lets pass: a draw or a
// clear while the program in use has a shadow sampler with no comparing depth texture, or a plain sampler with one.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <array>
#include <iostream>
#include <map>
#include <string_view>

#include <dlfcn.h>

namespace {

using Function = void (*)();

Function RealAddress(const char* name)
{
    void* library = dlopen("libGL.so.1", RTLD_LAZY);
    return reinterpret_cast<Function (*)(const char*)>(dlsym(library, "glXGetProcAddressARB"))(name);
}

GLint Integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

// Of the active unit.
bool ComparesDepths(GLenum target)
{
    GLint mode = GL_NONE;
    GLint depthBits = 0;
    const auto sampler = static_cast<GLuint>(Integer(GL_SAMPLER_BINDING));
    sampler != 0 ? glGetSamplerParameteriv(sampler, GL_TEXTURE_COMPARE_MODE, &mode)
                 : glGetTexParameteriv(target, GL_TEXTURE_COMPARE_MODE, &mode);
    glGetTexLevelParameteriv(target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target, 0,
                             GL_TEXTURE_DEPTH_SIZE, &depthBits);
    return mode != GL_NONE && depthBits > 0;
}

void CheckSamplers(const char* call)
{
    static const std::map<GLenum, std::pair<GLenum, bool>> kSamplers = {
        {GL_SAMPLER_2D, {GL_TEXTURE_2D, false}},
        {GL_SAMPLER_2D_SHADOW, {GL_TEXTURE_2D, true}},
        {GL_SAMPLER_2D_ARRAY, {GL_TEXTURE_2D_ARRAY, false}},
        {GL_SAMPLER_2D_ARRAY_SHADOW, {GL_TEXTURE_2D_ARRAY, true}},
        {GL_SAMPLER_CUBE, {GL_TEXTURE_CUBE_MAP, false}},
        {GL_SAMPLER_CUBE_SHADOW, {GL_TEXTURE_CUBE_MAP, true}}};
    const auto program = static_cast<GLuint>(Integer(GL_CURRENT_PROGRAM));
    const auto active = static_cast<GLenum>(Integer(GL_ACTIVE_TEXTURE));
    GLint count = 0;
    if (program != 0) {
        glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    }
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 256> name{};
        GLint elements = 0;
        GLenum type = GL_NONE;
        glGetActiveUniform(program, static_cast<GLuint>(index), 256, nullptr, &elements, &type, name.data());
        if (const auto kind = kSamplers.find(type); kind != kSamplers.end()) {
            GLint unit = 0;
            glGetUniformiv(program, glGetUniformLocation(program, name.data()), &unit);
            glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
            if (ComparesDepths(kind->second.first) != kind->second.second) {
                std::cerr << call << ": " << name.data() << " and the texture on unit " << unit << " disagree\n";
            }
        }
    }
    glActiveTexture(active);
    static const bool kHasSaid = static_cast<bool>(std::cout << "samplers: checked\n");
    static_cast<void>(kHasSaid);
}

template <class... Arguments>
void CheckAndCall(const char* name, Arguments... arguments)
{
    CheckSamplers(name);
    reinterpret_cast<void (*)(Arguments...)>(RealAddress(name))(arguments...);
}

void DrawElementsInstanced(GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei instances)
{
    CheckAndCall("glDrawElementsInstanced", mode, count, type, indices, instances);
}

void ClearBufferfi(GLenum buffer, GLint number, GLfloat depth, GLint stencil)
{
    CheckAndCall("glClearBufferfi", buffer, number, depth, stencil);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): these take the place of OpenGL's own
extern "C" {

void glClear(GLbitfield mask)
{
    CheckAndCall("glClear", mask);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    CheckAndCall("glDrawArrays", mode, first, count);
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const GLvoid* indices)
{
    CheckAndCall("glDrawElements", mode, count, type, indices);
}

Function glXGetProcAddressARB(const char* name)
{
    const std::string_view wanted = name;
    if (wanted == "glDrawElementsInstanced") {
        return reinterpret_cast<Function>(DrawElementsInstanced);
    }
    return wanted == "glClearBufferfi" ? reinterpret_cast<Function>(ClearBufferfi) : RealAddress(name);
}
}
// NOLINTEND(readability-identifier-naming)
