// Joins a ShadowSystem's maps to any technique.
#include "shadow_layout.glsl"
#include "terminator.glsl"

#pragma stage(lookup) // a scene with lamps has lamps/mapped.glsl here
ivec2 LayoutOfLight(int light)
{
    return kShadowLayout[min(light, SHADOW_COUNT)];
}

float LightVisibility(int light, Surface surface, vec3 toLight)
{
    surface.position += gEyeOffset + TerminatorLift(surface, toLight) * surface.faceNormal;
    return ShadowVisibility(LayoutOfLight(light), WithMeshNormal(surface), toLight);
}
#pragma end_stage
