// A light by its number in the caller's list, whether or not the scene has lamps.
#include "lighting.glsl"

#ifdef HAS_LAMPS
int TypeOfLight(int light)
{
    return LampAt(light).type;
}

Light LightAt(int light)
{
    return LampAt(light).light;
}

// What is left of it by its range.
float RangeFadeOfLight(int light, vec3 position)
{
    return RangeFade(LampAt(light), position);
}
#else
int TypeOfLight(int light)
{
    return kLightTypes[light];
}

Light LightAt(int light)
{
    return gLights[light];
}

float RangeFadeOfLight(int light, vec3 position)
{
    return 1.0;
}
#endif
