// What the views that are about one light share.
#include "any_light.glsl"

#ifndef LIGHT
#define LIGHT 0
#endif

out vec4 FragColor;

vec3 ToChosenLight(Surface surface)
{
    return DirectionToLight(TypeOfLight(LIGHT), LightAt(LIGHT), surface.position);
}

// Which of the light's views serve a surface, and where it is on the first of those.
struct OnMaps {
    FoundView first;
    int secondRow;
    ShadowPoint point;
    bool hasTexels;
};

OnMaps FindOnChosenMaps(Surface surface)
{
    InLightSpace seen = ToLightSpace(LayoutOfLight(LIGHT), surface);
    FoundView first = FindView(seen.firstRow, seen);
    bool isReached = LayoutOfLight(LIGHT).x != kNoViews && RangeFadeOfLight(LIGHT, surface.position) > 0.0;
    return OnMaps(first, first.nextRow > 0 ? FindView(first.nextRow, seen).row : first.row, FindOnView(first, seen),
                  isReached && first.weight > 0.0);
}

// Enough shading to make out the shapes and the shadows under a tint.
float Clay(Surface surface)
{
    vec3 toLight = ToChosenLight(surface);
    float direct = LightVisibility(LIGHT, surface, toLight) * sqrt(max(dot(surface.normal, toLight), 0.0));
    return 0.2 + 0.05 * surface.normal.y + 0.75 * direct;
}
