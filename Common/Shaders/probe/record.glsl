// What the lesson's shader has asked about one light, and the answers that it got. Negative stands for "not asked".
uniform int gProbedLight;
uniform float gProbedForcedAnswer; // unless it is negative, the shader gets this in place of the true answer

float gProbedVisibility = -1.0;
vec3 gProbedIncoming = vec3(-1.0);
bool gProbedAnswersDiffer = false;
bool gProbedHasSurface = false;
Surface gProbedSurface;

// A question about another light will do, if there is none about this one.
void RecordSurface(int light, Surface surface)
{
    if (light == gProbedLight || !gProbedHasSurface) {
        gProbedSurface = surface;
        gProbedHasSurface = true;
    }
}
