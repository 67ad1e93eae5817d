// OwnRenderer in a GLFW window. The arguments are its habits.
#include "examine/OwnRenderer.h"

#include <GLFW/glfw3.h>

int main(int argc, char** argv)
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(400, 300, "Own", nullptr, nullptr);
    if (window == nullptr) {
        return 1;
    }
    glfwMakeContextCurrent(window);
    glewInit();
    const gnomon::test::OwnRenderer own({argv + 1, argv + argc});
    while (glfwWindowShouldClose(window) == 0) {
        own.DepthPass();
        own.ColorPass();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}
