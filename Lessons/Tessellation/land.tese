#version 400 core
// Displacement mapping: each new vertex is raised by the height that a texture gives.
#include "evaluation.glsl"

uniform sampler2D gLandMap;
uniform float gLandHeight;

void main()
{
    vec2 texCoord = BlendedTexCoord();
    vec3 position = Blend(corners[0].position, corners[1].position, corners[2].position);
    position.y += gLandHeight * textureLod(gLandMap, texCoord, 0.0).r;

    // The shadow test needs this normal. For the lighting, sand.glsl reads a finer one for each pixel.
    vec2 lean = 2.0 * textureLod(gLandMap, texCoord, 0.0).gb - 1.0;
    Emit(position, vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.01)), lean.y), texCoord);
}
