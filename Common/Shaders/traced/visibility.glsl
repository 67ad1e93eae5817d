// The visibility stage of the filter "traced": the fraction of the rays to a light that nothing blocks.
#ifndef TRACED_LIGHTS
#define TRACED_LIGHTS ivec3(0)
#define TRACED_CUT_OUTS 0
#endif

#include "rays.glsl"
#include "shadow_layout.glsl"
#include "terminator.glsl"

const ivec3 kTracedLights[] = ivec3[](TRACED_LIGHTS); // whether each casts a shadow, is the sun, and has a size
uniform vec4 gTracedLights[SHADOW_COUNT + 1];         // its position, or the way to the sun; and its radius there
uniform int gTracedRays;

// What shadow/traced/Penumbrae.cpp has found for the camera's pixels: a channel for each of four lights.
uniform sampler2D gPenumbrae;
uniform sampler2D gPenumbraPositions;
uniform mat4 gPenumbraClipFromWorld;
uniform vec4 gPenumbraLights = vec4(-1.0); // their numbers

// Negative if there is nothing for this light, or if that camera sees another surface there. `isSamePixel` says whether
// the rays were for this very pixel.
float AccumulatedVisibility(int light, vec3 position, vec3 faceNormal, out bool isSamePixel)
{
    vec4 clip = gPenumbraClipFromWorld * vec4(position, 1.0);
    ivec2 size = textureSize(gPenumbrae, 0);
    ivec2 pixel = clamp(ivec2((0.5 * clip.xy / clip.w + 0.5) * vec2(size)), ivec2(0), size - 1);
    vec3 away = (texelFetch(gPenumbraPositions, pixel, 0).xyz - position) / length(position);
    vec4 channel = vec4(equal(gPenumbraLights, vec4(light)));
    isSamePixel = channel != vec4(0.0) && pixel == ivec2(gl_FragCoord.xy);
    bool isThere = channel != vec4(0.0) && length(away) < 0.02 && abs(dot(away, faceNormal)) < 0.001;
    return isThere ? dot(channel, texelFetch(gPenumbrae, pixel, 0)) : -1.0;
}

float TracedVisibility(int light, vec4 source, bool isSun, bool hasSize, float lift, Surface surface, vec3 toLight)
{
    vec3 position = surface.position + gEyeOffset;
    bool isSamePixel = false;
    float known = hasSize ? AccumulatedVisibility(light, position, surface.faceNormal, isSamePixel) : -1.0;
    if (known >= 0.0) {
        return known;
    }
    // A solid surface that those rays missed is hidden, or just past its triangle's edge, and so hardly shows. Any
    // other gets at most 16 rays, since more could make one draw call take seconds.
    int rays = hasSize ? min(gTracedRays, isSamePixel && surface.alpha >= 1.0 ? 2 : 16) : 1;
    vec3 origin = position + (lift + gTracedOffset * length(surface.position)) * surface.faceNormal;
    float open =
        OpenFraction(origin, surface.faceNormal, lift, vec4(source.xyz, hasSize ? source.w : 0.0), isSun, 0, rays);
    return !hasSize && FacesAway(WithMeshNormal(surface), toLight) ? 0.0 : open;
}

// There are no maps.
ivec2 LayoutOfLight(int light)
{
    return ivec2(kNoViews, 0);
}

#pragma stage(lookup)
float LightVisibility(int light, Surface surface, vec3 toLight)
{
    ivec3 kind = kTracedLights[min(light, SHADOW_COUNT)];
    if (kind.x == 0) {
        return 1.0;
    }
    return TracedVisibility(light, gTracedLights[min(light, SHADOW_COUNT)], kind.y == 1, kind.z == 1,
                            TerminatorLift(surface, toLight), surface, toLight);
}
#pragma end_stage
