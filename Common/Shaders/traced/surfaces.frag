#version 330 core
// A G-buffer for penumbra.frag and denoise.frag.
#include "../surface.glsl"

#include "terminator.glsl"

layout(location = 0) out vec4 Position; // camera-relative; and the radius of curvature
layout(location = 1) out vec4 FaceNormal;
layout(location = 2) out vec4 Normal;

void main()
{
    Surface surface = WithMeshNormal(GetUncutSurface());
    Position = vec4(surface.position, RadiusOfCurvature(surface));
    FaceNormal = vec4(surface.faceNormal, 1.0);
    Normal = vec4(surface.normal, 1.0);
    DiscardIfHole();
}
