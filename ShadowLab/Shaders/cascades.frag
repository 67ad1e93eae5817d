#version 330 core
#include "one_light.glsl"

// One for each cascade, cube face or tile. Neighbours differ in more than red against green.
const vec3 kTints[6] = vec3[](vec3(0.95, 0.5, 0.1), vec3(0.15, 0.5, 0.95), vec3(0.9, 0.85, 0.2), vec3(0.7, 0.3, 0.65),
                              vec3(0.1, 0.65, 0.45), vec3(0.85, 0.85, 0.85));

// A light's own rows come in turn. The other views are paler.
vec3 Tint(int row)
{
    int number = row - 7 * LIGHT - 1;
    return mix(kTints[max(number, 0) % 6], vec3(1.0), 0.3 * float(number / 6 % 3));
}

void main()
{
    Surface surface = GetUncutSurface();
    OnMaps found = FindOnChosenMaps(surface);
    FragColor = vec4(mix(Tint(found.secondRow), Tint(found.first.row), found.first.weight) * Clay(surface), 1.0);
    DiscardIfHole();
}
