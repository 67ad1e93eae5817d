#version 330 core
// Finds the bounds of a deformed mesh. Each vertex is drawn as a point on one pixel, and blending keeps the maximum.
#include "deformed_vertex.glsl"

flat out vec3 vMeasuredPosition; // model space

void main()
{
    vMeasuredPosition = GetVertex().position;
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
