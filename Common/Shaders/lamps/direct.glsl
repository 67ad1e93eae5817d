// The direct stage with lamps: every sun, and only those lamps that reach the surface.
#include "list.glsl"

vec3 TotalDirectLight(Surface surface)
{
    vec3 color = vec3(0.0);
    gLoopCurvature = RadiusOfCurvature(surface);
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        gLoopLight = gSunNumbers[i];
        gLoopSun = i;
        vec3 toLight = -gLights[i].direction;
        color += IncomingLight(gLoopLight, surface, toLight) * DirectLight(kDirectional, gLights[i], surface, toLight);
    }

    // A lamp behind the surface adds nothing, unless another reflection stage lets light through.
#ifdef REPLACED_reflection
    vec3 facing = vec3(0.0);
#else
    vec3 facing = surface.normal;
#endif
    gLoopSun = -1;
    int place = NextLampFrom(FirstPlaceInGrid(surface.position), surface.position, facing);
    gLoopLight = GridNumber(place);
    if (gLoopLight >= 0) {
        do {
            Lamp lamp = LampAt(gLoopLight);
            vec3 toLight = normalize(lamp.light.position - surface.position);
            color += IncomingLight(gLoopLight, surface, toLight) * RangeFade(lamp, surface.position) *
                     DirectLight(lamp.type, lamp.light, surface, toLight);
            place = NextLampFrom(place + 1, surface.position, facing);
            gLoopLight = GridNumber(place);
        } while (gLoopLight >= 0);
    }
    return color;
}
