#include <gnomon/gl/Driver.h>

#include "core/Platform.h"
#include <gnomon/core/Error.h>

#include <algorithm>
#include <array>
#include <utility>

namespace gnomon {
namespace {

std::string DriverText(GLenum name)
{
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

bool IsListed(std::string_view extension)
{
    for (int i = 0; i < DriverLimit(GL_NUM_EXTENSIONS); ++i) {
        if (reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(i))) == extension) {
            return true;
        }
    }
    return false;
}

// A problem is keyed by its text, so it prints once, and not in every frame.
void GLAPIENTRY OnDebugMessage(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                               const GLchar* message, const void* /*user*/)
{
    if (type != GL_DEBUG_TYPE_ERROR) { // drivers differ on what is undefined, and the picture is often right
        ShowProblem(message, std::string("OpenGL calls this undefined: ") + message);
        return;
    }
    ShowProblem(message, std::string("OpenGL error: ") + message);
#ifndef NDEBUG
    BreakIntoDebugger(); // the call that OpenGL objects to is a few frames up the stack
#endif
}

void ReportErrorsAsTheyHappen()
{
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(OnDebugMessage, nullptr);
    // Misuse of the API only. Technique reports the shader compiler's complaints, with their files and lines.
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
}

} // namespace

void StartOpenGL()
{
    glewExperimental = GL_TRUE; // some drivers do not list the extensions that have become part of OpenGL
    const GLenum status = glewInit();
    // Under EGL there is no GLX for GLEW to look at, but OpenGL itself has been loaded by then.
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
        throw Error(std::string("cannot load OpenGL: ") + reinterpret_cast<const char*>(glewGetErrorString(status)));
    }
    if (!GLEW_VERSION_3_3) {
        throw Error("OpenGL 3.3 is needed, but " + RendererName() + " offers " + DriverText(GL_VERSION));
    }
    // With glewExperimental, GLEW claims an extension or a version if its functions load, and on Linux every name does.
    __GLEW_KHR_debug = IsListed("GL_KHR_debug") ? GL_TRUE : GL_FALSE;
    __GLEW_VERSION_4_4 = 10 * DriverLimit(GL_MAJOR_VERSION) + DriverLimit(GL_MINOR_VERSION) >= 44 ? GL_TRUE : GL_FALSE;
    glGetError(); // some GLEW versions leave one behind in a core context
    if (GLEW_KHR_debug) {
        ReportErrorsAsTheyHappen();
    }
}

std::string RendererName()
{
    return DriverText(GL_RENDERER);
}

bool IsSoftwareRenderer()
{
    const std::string name = RendererName();
    constexpr std::array kMarks = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    return std::ranges::any_of(kMarks, [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

int DriverLimit(GLenum name)
{
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

NamedPass::NamedPass(const std::string& name)
{
    if (GLEW_KHR_debug) {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name.c_str());
    }
}

NamedPass::~NamedPass()
{
    if (GLEW_KHR_debug) {
        glPopDebugGroup();
    }
}

FrameCounters& Counters()
{
    thread_local FrameCounters counters;
    return counters;
}

} // namespace gnomon
