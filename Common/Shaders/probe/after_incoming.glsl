#undef IncomingLight
#include "record.glsl"

vec3 IncomingLight(int light, Surface surface, vec3 toLight)
{
    vec3 incoming = LessonIncomingLight(light, surface, toLight);
    if (light == gProbedLight) {
        gProbedIncoming = incoming;
        incoming = gProbedForcedAnswer < 0.0 ? incoming : vec3(gProbedForcedAnswer);
    }
    RecordSurface(light, surface);
    return incoming;
}
