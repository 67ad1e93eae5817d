// Runs the lesson's fragment shader, and writes out what it has found. inspect/probe/DrawRepeater.cpp reads that.
#undef main
#include "record.glsl"

uniform Light gProbedSource;
uniform int gProbedType;
uniform int gProbedRow;        // one run gives one row of the results
uniform float gProbedFarthest; // fragments behind this depth are left out

layout(location = 7) out uvec4 ProbedRow; // the bits of floats, since integers are never blended

// Where a ShadowSystem's shadow test looks: the point on the map with its normal offset, and then the view.
void FindProbedLookup(Surface surface, inout vec4 onMap, inout vec4 view)
{
#ifdef HAS_SHADOW_SYSTEM
    if (LayoutOfLight(gProbedLight).x != kNoViews) {
        surface.position += gEyeOffset;
        InLightSpace seen = ToLightSpace(LayoutOfLight(gProbedLight), surface);
        FoundView found = FindView(seen.firstRow, seen);
        ShadowPoint point = FindOnView(found, seen);
        onMap = vec4(point.uv, point.depth, gNormalBias * TexelWidth(found, seen));
        view = vec4(found.row, found.nextRow > 0 ? FindView(found.nextRow, seen).row : 0, found.weight, point.layer);
    }
#endif
}

void main()
{
#if PROBED_HAS_SURFACE_STAGE
    gProbedSurface = GetUncutSurface(); // in case the shader asks about no light at all
#endif
    LessonMain();

    Surface surface = gProbedSurface;
    vec3 toLight = DirectionToLight(gProbedType, gProbedSource, surface.position);
    vec4 rows[8];
    rows[0] = vec4(surface.position, gProbedHasSurface || PROBED_HAS_SURFACE_STAGE == 1);
    rows[1] = vec4(surface.faceNormal, gl_FragCoord.z);
    rows[2] = vec4(surface.normal, gProbedVisibility);
    rows[3] = vec4(surface.color, surface.alpha);
    rows[4] = vec4(DirectLight(gProbedType, gProbedSource, surface, toLight),
                   Falloff(gProbedType, gProbedSource, surface.position, toLight));
    rows[5] = vec4(gProbedIncoming, gProbedAnswersDiffer);
    rows[6] = rows[7] = vec4(-1.0);
    FindProbedLookup(surface, rows[6], rows[7]);
    ProbedRow = floatBitsToUint(rows[gProbedRow]);
    if (gl_FragCoord.z > gProbedFarthest) {
        discard;
    }
}
