// How a ShadowSystem has arranged its maps, in the order of gLights, with one more entry for a light that has none.
// These are constants, so the compiler keeps only the code for the kinds of light that are really there.
#ifndef SHADOW_COUNT
#define SHADOW_COUNT 0
#define SHADOW_LAYOUT ivec2(0)
#define SHADOW_TILES ivec2(0)
#define VIEW_COUNT 2
#define OTHER_EYE 0
#endif

#define HAS_SHADOW_SYSTEM

#include "view_list.glsl"

#include "shadow_test.glsl"

const ivec2 kShadowLayout[] = ivec2[](SHADOW_LAYOUT); // for each light, its projection and its first layer
const ivec2 kShadowTiles[] = ivec2[](SHADOW_TILES);   // its first layer for tiles, and how many it has
uniform vec4 gCascadeReach[SHADOW_COUNT + 1];

// The maps are relative to the eye of ShadowSystem::Update. This leads there from another camera's.
#if OTHER_EYE
uniform vec3 gEyeOffset;
#else
const vec3 gEyeOffset = vec3(0.0);
#endif
