#version 330 core
// One frame's shadow rays. Cook, Porter and Carpenter 1984, "Distributed Ray Tracing".
#ifndef PATTERN
#define PATTERN kSunflower
#define JITTER 1
#define SCOUTING 0
#define TRACED_CUT_OUTS 0
#endif

#include "lighting.glsl"
#include "traced/traverse.glsl"

const int kRandom = 0;
const int kSunflower = 1;
const float kOffset = 0.003; // world units: rounding must not put a ray's start under its own surface

uniform sampler2D gPositions;
uniform sampler2D gNormals;
uniform sampler2D gPenumbraTiles;
uniform float gLampRadius;
uniform int gFirstRay; // how many rays the earlier frames have traced
uniform int gRays;     // how many this frame adds

out vec4 Fractions; // of this draw's rays: red for those that reach the lamp, and green for those that are blocked

// Mixes the bits of a number, so that similar inputs give unrelated results.
uint Hash(uint bits)
{
    for (int i = 0; i < 3; ++i) {
        bits = (bits ^ (bits >> 15u)) * 2654435761u + 1u;
    }
    return bits;
}

// Both patterns give two numbers from 0 to 1, for ray i of this frame.
vec2 RandomPoint(ivec2 pixel, int i)
{
    uint bits = Hash(Hash(uint(pixel.x + 65536 * pixel.y)) + uint(gFirstRay + i));
    return vec2(bits >> 16u, bits & 65535u) / 65536.0;
}

// The steps are irrational numbers, so that no pixel or frame repeats the points of the one before.
vec2 SunflowerPoint(ivec2 pixel, int i)
{
    vec2 jitter = fract(vec2(pixel) * mat2(0.754878, 0.569840, 0.414214, 0.732051));
    vec2 shift = fract(jitter + float(gFirstRay / gRays) * vec2(0.732051, 0.414214));
    float turn = fract(shift.x + 0.381966 * float(i)); // 137.5 degrees for each ray
    return vec2(turn, (float(i) + shift.y) / float(gRays));
}

// From a square to a disc of radius 1. Equal areas stay equal.
vec2 OnDisc(vec2 point)
{
    float angle = radians(360.0) * point.x;
    return sqrt(point.y) * vec2(cos(angle), sin(angle));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (SCOUTING == 0 && texelFetch(gPenumbraTiles, pixel / 4, 0).r == 0.0) {
        discard; // the scout's answer stays
    }
    vec4 position = texelFetch(gPositions, pixel, 0);
    vec3 normal = texelFetch(gNormals, pixel, 0).xyz;
    vec3 origin = position.xyz + kOffset * normal;
    vec3 toCenter = gLights[0].position - origin;
    if (position.w == 0.0 || dot(normal, toCenter) < -gLampRadius) {
        discard; // there is no surface, or the whole lamp is behind it
    }

    // A glowing ball looks like a disc that faces the point.
    vec3 axis = normalize(toCenter);
    vec3 right = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 up = cross(right, axis);

    // This draw traces the scout, or else all the rays after it. Chance decides which ray is the scout.
    int scout = int(float(gRays) * RandomPoint(pixel, gRays).x);
    int first = SCOUTING == 1 ? scout : scout + 1;
    int count = SCOUTING == 1 ? 1 : gRays - 1;

    ivec2 seed = JITTER == 1 ? pixel : ivec2(0);
    float open = 0.0;
    for (int k = 0; k < count; ++k) {
        int i = (first + k) % gRays;
        vec2 onLamp = gLampRadius * OnDisc(PATTERN == kRandom ? RandomPoint(seed, i) : SunflowerPoint(seed, i));
        vec3 toPoint = toCenter + onLamp.x * right + onLamp.y * up;
        open += IsBlocked(TracedRay(origin, toPoint, 1.0)) ? 0.0 : 1.0;
    }
    Fractions = vec4(open, float(count) - open, 0.0, 0.0) / float(count);
}
