#pragma once

#include <gnomon/core/Runtime.h>

#include <GL/glew.h>

#include <string>

namespace gnomon {

// Call once a context is current; App does. Loads OpenGL's functions, refuses a driver older than 3.3, and has every
// OpenGL error reported as it happens. A Debug build stops right there, with the offending call on the stack.
void StartOpenGL();

std::string RendererName();

// True where the CPU does the drawing, and anisotropy and multisampling are too expensive to be on by default.
bool IsSoftwareRenderer();

// One of the driver's limits, such as GL_MAX_TEXTURE_SIZE.
int DriverLimit(GLenum name);

// Groups the calls made during its life under a name, in RenderDoc and apitrace.
class NamedPass {
public:
    explicit NamedPass(const std::string& name);
    NamedPass(const NamedPass&) = delete;
    NamedPass& operator=(const NamedPass&) = delete;
    ~NamedPass();
};

// Figures of the frame that is being drawn, mostly for --stats. Like OpenGL's own state, these belong to the thread.
struct FrameCounters {
    int drawCalls = 0;
    int shadowViewsDrawn = 0;
    int screenHeight = 0;       // pixels; 0 without an App
    bool isInteractive = false; // as App::IsInteractive says
};

FrameCounters& Counters();

} // namespace gnomon
