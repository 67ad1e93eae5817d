// Fernando 2005, "Percentage-Closer Soft Shadows", in three steps.
//
// Everything is in the lamp's view space, where a point's depth is d = -z. Offsets and radii on the map are tangents:
// world units to the side for each unit of depth.

// Constants, so that the compiler can drop the unused filters and work out the sines of Tap in advance.
#ifndef TAPS
#define TAPS 16
#endif
#ifndef FILTER
#define FILTER kPcss
#endif

const int kHard = 0;
const int kFixed = 1;
const int kPcss = 2;

uniform sampler2DArray gDepths;           // for the search: the stored depths
uniform sampler2DArrayShadow gShadowMaps; // for the filter: comparisons with them
uniform float gLampRadius;                // world units
uniform mat4 gLampFromEye;
uniform mat4 gClipFromLamp;
uniform float gNear;
uniform float gFar;

struct Receiver {
    float depth;
    vec3 onMap;    // (u, v, stored depth)
    mat2x3 slopes; // how onMap changes along the receiver's plane, for each unit of offset in x and in y
    mat2 rotation; // each pixel rotates its taps by a different angle, which replaces banding with noise
};

struct Blockers {
    float fraction; // of the taps that found one
    float depth;    // their mean, or the receiver's own if there are none
};

// The (u, v, stored depth) of the plane through `position`, at an offset from that point.
vec3 PlaneOnMap(vec3 position, vec3 normal, vec2 offset)
{
    vec3 ray = position / -position.z + vec3(offset, 0.0);
    float inverseDepth = dot(normal, ray) / dot(normal, position);
    vec4 clip = gClipFromLamp * vec4(ray, inverseDepth); // the same point as vec4(ray * depth, 1.0)
    return 0.5 * clip.xyz / clip.w + 0.5;
}

Receiver ToReceiver(Surface surface)
{
    vec3 position = vec3(gLampFromEye * vec4(surface.position, 1.0));
    vec3 normal = mat3(gLampFromEye) * surface.faceNormal;

    // A plane is still flat on the map, so three of its points give all the others.
    vec3 onMap = PlaneOnMap(position, normal, vec2(0.0));
    vec3 slopeX = PlaneOnMap(position, normal, vec2(1.0, 0.0)) - onMap;
    vec3 slopeY = PlaneOnMap(position, normal, vec2(0.0, 1.0)) - onMap;

    float angle = radians(360.0) * fract(dot(gl_FragCoord.xy, vec2(0.618034, 0.414214)));
    mat2 rotation = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    return Receiver(-position.z, onMap, mat2x3(slopeX, slopeY), rotation);
}

// A Vogel disc: points on a spiral, one golden angle apart, which cover a disc of radius 1 evenly.
vec2 Tap(Receiver receiver, int i)
{
    float angle = radians(137.50776) * float(i);
    return receiver.rotation * (sqrt((float(i) + 0.5) / float(TAPS)) * vec2(cos(angle), sin(angle)));
}

// Receiver plane depth bias: the (u, v, stored depth) of the receiver's plane at an offset. If every tap used the
// depth in the middle, half of any slanted surface would count as its own blocker.
vec3 SurfaceAt(Receiver receiver, vec2 offset)
{
    vec3 onMap = receiver.onMap + receiver.slopes * offset;

    // No deeper than the receiver, or a wall's plane would run on under the floor and be shadowed by it.
    return vec3(onMap.xy, min(onMap.z, receiver.onMap.z));
}

// Step 2, by similar triangles: the radius of the lamp's disc as it covers the map at a blocker's depth.
float PenumbraRadius(Receiver receiver, float blockerDepth)
{
    return gLampRadius * (1.0 / blockerDepth - 1.0 / receiver.depth);
}

// Linearises a stored depth: the result is in world units.
float LinearDepth(float stored)
{
    return gNear * gFar / mix(gFar, gNear, stored);
}

// Step 1. Nothing is nearer than the near plane, so nothing beyond that plane's penumbra can hide any of the lamp.
Blockers FindBlockers(Receiver receiver)
{
    float radius = PenumbraRadius(receiver, gNear);
    float count = 0.0;
    float sum = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        vec3 onMap = SurfaceAt(receiver, radius * Tap(receiver, i));
        float stored = textureLod(gDepths, vec3(onMap.xy, 0.0), 0.0).r;
        if (stored < min(onMap.z, 1.0)) {
            count += 1.0;
            sum += LinearDepth(stored);
        }
    }
    return Blockers(count / float(TAPS), count > 0.0 ? sum / count : receiver.depth);
}

float IsLit(Receiver receiver, vec2 offset)
{
    vec3 onMap = SurfaceAt(receiver, offset);
    return texture(gShadowMaps, vec4(onMap.xy, 0.0, min(onMap.z, 1.0)));
}

// Step 3: percentage-closer filtering over a disc.
float FilterDisc(Receiver receiver, float radius)
{
    float sum = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        sum += IsLit(receiver, radius * Tap(receiver, i));
    }
    return sum / float(TAPS);
}

float ChooseRadius(Receiver receiver)
{
    if (FILTER == kPcss) {
        return PenumbraRadius(receiver, FindBlockers(receiver).depth);
    }
    // Plain filtering has to guess: here, that every blocker is 85% of the way from the lamp.
    return FILTER == kFixed ? PenumbraRadius(receiver, 0.85 * receiver.depth) : 0.0;
}

float LightVisibility(int light, Surface surface, vec3 toLight)
{
    Receiver receiver = ToReceiver(surface);
    if (receiver.depth <= gNear) { // nothing can be in the way, and behind the lamp the map has no meaning
        return 1.0;
    }
    float radius = ChooseRadius(receiver);
    return radius > 0.0 ? FilterDisc(receiver, radius) : IsLit(receiver, vec2(0.0));
}
