// The lookup stage with lamps, for the filters that read maps.
#include "list.glsl"

ivec2 LayoutOfLight(int light)
{
    return SunOf(light) < 0 ? ivec2(LampAt(light).projection, light) : kShadowLayout[min(SunOf(light), SHADOW_COUNT)];
}

float LightVisibility(int light, Surface surface, vec3 toLight)
{
    bool isReached = SunOf(light) >= 0 || RangeFade(LampAt(light), surface.position) > 0.0;
    surface = WithMeshNormal(surface);
    surface.position += gEyeOffset + LiftInLoop(light, surface, toLight) * surface.faceNormal;
    float visibility = ShadowVisibility(LayoutOfLight(light), surface, toLight);
    return isReached || LayoutOfLight(light).x == kNoViews ? visibility : 0.0; // its maps end at its range
}
