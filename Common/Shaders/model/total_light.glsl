// The total stage of an imported material.
#include "material_light.glsl"

vec3 TotalLight(Surface surface)
{
    return IndirectLight(surface, GetMaterialExtras()) + TotalDirectLight(surface);
}

// Shaders that add up the light themselves expect this call to bring the extras.
#define AmbientLight(surface) IndirectLight(surface, GetMaterialExtras())
