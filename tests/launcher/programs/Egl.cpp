// OwnRenderer with no display. It draws a few frames, and ends.
#include "examine/OwnRenderer.h"

#include <EGL/egl.h>

int main(int argc, char** argv)
{
    constexpr EGLenum kSurfaceless = 0x31DD;
    EGLDisplay display = eglGetPlatformDisplay(kSurfaceless, nullptr, nullptr);
    const std::array wanted = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_DEPTH_SIZE, 24, EGL_NONE};
    const std::array size = {EGL_WIDTH, 400, EGL_HEIGHT, 300, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, wanted.data(), &config, 1, &count);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
    eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, nullptr, nullptr));
    glewInit();
    const gnomon::test::OwnRenderer own({argv + 1, argv + argc});
    for (int frame = 0; frame < 3; ++frame) {
        own.DepthPass();
        own.ColorPass();
        eglSwapBuffers(display, surface);
    }
}
