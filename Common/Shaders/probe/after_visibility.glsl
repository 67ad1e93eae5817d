#undef LightVisibility
#include "record.glsl"

float LightVisibility(int light, Surface surface, vec3 toLight)
{
    float visibility = LessonVisibility(light, surface, toLight);
    if (light == gProbedLight) {
        gProbedAnswersDiffer = gProbedAnswersDiffer || (gProbedVisibility >= 0.0 && gProbedVisibility != visibility);
        gProbedVisibility = visibility;
        visibility = gProbedForcedAnswer < 0.0 ? visibility : gProbedForcedAnswer;
    }
    RecordSurface(light, surface);
    return visibility;
}
