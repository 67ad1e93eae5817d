// The lights, as SetLights or BindLights has given them.
#include "lights.glsl"

#pragma stage(lights)
// The number of lights and their types are constants, so the compiler keeps only the code that they need.
#ifndef LIGHT_COUNT
#define LIGHT_COUNT 0
#define LIGHT_TYPES 0
#endif
const int kLightTypes[] = int[](LIGHT_TYPES);

// The uniforms in a block come from one buffer, so one call uploads them all.
layout(std140) uniform LightBlock
{
    vec3 gAmbient;
    Light gLights[LIGHT_COUNT > 0 ? LIGHT_COUNT : 1];
};
#pragma end_stage
