// Runs the lesson's fragment shader, and writes out what it has found. inspect/probe/DrawRepeater.cpp reads that.
#undef main
#include "record.glsl"

uniform Light gProbedSource;
uniform int gProbedType;
uniform int gProbedRow;        // one run gives one row of the results
uniform float gProbedFarthest; // fragments behind this depth are left out

layout(location = 7) out uvec4 ProbedRow; // the bits of floats, since integers are never blended

// Where a ShadowSystem's shadow test looks: the point on the map with its normal offset, and then the layers.
void FindProbedLookup(Surface surface, vec3 toLight, inout vec4 onMap, inout vec4 layers)
{
#ifdef HAS_SHADOW_SYSTEM
#ifdef HAS_LAMPS
    int shadow = min(SunOf(gProbedLight), SHADOW_COUNT);
#else
    int shadow = min(gProbedLight, SHADOW_COUNT);
#endif
    if (shadow >= 0 && kShadowLayout[shadow].x != kNoViews) {
        surface.position += gEyeOffset;
        LayerBlend blend = ChooseLayers(kShadowLayout[shadow].x, kShadowLayout[shadow].y, kShadowTiles[shadow],
                                        gCascadeReach[shadow], surface.position, toLight);
        ShadowPoint point = FindOnMap(blend.first, surface);
        onMap = vec4(point.uv, point.depth, NormalOffsetInWorld(ViewOfLayer(blend.first), surface.position));
        layers = vec4(blend.first, blend.second, blend.weight, 1.0);
    }
#endif
#ifdef HAS_LAMP_ATLAS
    if (SunOf(gProbedLight) < 0) {
        surface.position -= gProbedSource.position;
        int slot = int(SlotOf(gProbedLight, surface.position, 0));
        ShadowPoint point = FindOnTile(slot, surface);
        onMap = vec4(point.uv, point.depth, NormalOffsetInWorld(ViewOfTile(slot), surface.position));
        layers = vec4(slot > int(kNoCaster) ? point.layer : -2.0 - float(slot), -1.0, 1.0,
                      texelFetch(gLampTiles, 13 * gProbedLight).x);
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
    FindProbedLookup(surface, toLight, rows[6], rows[7]);
    ProbedRow = floatBitsToUint(rows[gProbedRow]);
    if (gl_FragCoord.z > gProbedFarthest) {
        discard;
    }
}
