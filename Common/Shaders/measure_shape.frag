#version 330 core
flat in vec3 vMeasuredPosition;

layout(location = 0) out vec4 Greatest;
layout(location = 1) out vec4 MinusLeast;

void main()
{
    if (!all(lessThan(abs(vMeasuredPosition), vec3(1e30)))) {
        discard; // infinite, or not a number
    }
    Greatest = vec4(vMeasuredPosition, 0.0);
    MinusLeast = -Greatest;
}
