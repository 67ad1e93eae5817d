// Joins a ShadowSystem's maps to any technique.
#include "shadow_layout.glsl"
#include "terminator.glsl"

#pragma stage(lookup) // a scene with lamps has lamps/atlas.glsl here
float LightVisibility(int light, Surface surface, vec3 toLight)
{
    int shadow = min(light, SHADOW_COUNT);
    surface.position += gEyeOffset + TerminatorLift(surface, toLight) * surface.faceNormal;
    return FocusedVisibility(kShadowLayout[shadow].x, kShadowLayout[shadow].y, kShadowTiles[shadow],
                             gCascadeReach[shadow], WithMeshNormal(surface), toLight);
}
#pragma end_stage
