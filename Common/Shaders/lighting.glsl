// The lights and their shadows, for any fragment shader: include this file, and call BindLights on the technique.
// Nothing here reads a vertex input, so a screen pass can use it too.

#include "light_list.glsl"

#pragma stage(ambient)
// The light that leaves a surface and does not come straight from a light. No shadow affects it.
vec3 AmbientLight(Surface surface)
{
    return gAmbient * surface.color;
}
#pragma end_stage

#pragma stage(visibility)
#include "no_shadows.glsl"
#pragma end_stage

#pragma stage(incoming)
// How much of a light's red, green and blue arrives. A shadow takes away its own light, and nothing else.
vec3 IncomingLight(int light, Surface surface, vec3 toLight)
{
    return vec3(LightVisibility(light, surface, toLight));
}
#pragma end_stage

#pragma stage(direct)
vec3 TotalDirectLight(Surface surface)
{
    vec3 color = vec3(0.0);
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        vec3 toLight = DirectionToLight(kLightTypes[i], gLights[i], surface.position);
        color += IncomingLight(i, surface, toLight) * DirectLight(kLightTypes[i], gLights[i], surface, toLight);
    }
    return color;
}
#pragma end_stage

#pragma stage(total)
// All the light that the surface sends to the eye.
vec3 TotalLight(Surface surface)
{
    return AmbientLight(surface) + TotalDirectLight(surface);
}
#pragma end_stage
