#version 330 core
// How many lights reach each pixel: grey for none, and then from blue through green and yellow to red at twelve.
#include "lighting.glsl"

out vec4 FragColor;

void main()
{
    Surface surface = GetUncutSurface();
    int count = LIGHT_COUNT;
#ifdef HAS_LAMPS
    for (int place = NextLampFrom(FirstPlaceInGrid(surface.position), surface.position, vec3(0.0));
         GridNumber(place) >= 0; place = NextLampFrom(place + 1, surface.position, vec3(0.0))) {
        ++count;
    }
#endif
    const vec3 kScale[5] = vec3[](vec3(0.02, 0.03, 0.4), vec3(0.0, 0.45, 0.7), vec3(0.15, 0.7, 0.15),
                                  vec3(0.95, 0.8, 0.05), vec3(0.9, 0.08, 0.03));
    float along = min(float(count - 1) / 2.75, 4.0);
    vec3 color = count == 0 ? vec3(0.2)
                            : mix(kScale[clamp(int(along), 0, 4)], kScale[clamp(int(along) + 1, 0, 4)], fract(along));
    FragColor = vec4(color * (0.75 + 0.2 * surface.normal.y + 0.05 * surface.normal.x), 1.0);
    DiscardIfHole();
}
