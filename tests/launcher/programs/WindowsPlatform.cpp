// OwnRenderer on Windows, with the examiner's two lines. The arguments are its habits.
#include <windows.h>

#include "examine/OwnRenderer.h"

#include <gnomon_examine.h>

int main(int argc, char** argv)
{
    HDC device = GetDC(
        CreateWindowA("STATIC", "Own", WS_POPUP | WS_VISIBLE, 0, 0, 400, 300, nullptr, nullptr, nullptr, nullptr));
    PIXELFORMATDESCRIPTOR format{};
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    format.cDepthBits = 24;
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    wglMakeCurrent(device, wglCreateContext(device));
#ifdef WITH_GLAD
    gladLoaderLoadGL();
#else
    glewInit();
#endif
    const gnomon::test::OwnRenderer own({argv + 1, argv + argc});
    for (bool isDone = false; !isDone; SwapBuffers(device)) {
        own.DepthPass();
        own.ColorPass();
        isDone = !gnomon::ExamineFrame().empty();
    }
}
