// What a shader is compiled for, so that it keeps only the code for the kinds of light that are really there.
#ifndef SHADOW_COUNT
#define SHADOW_COUNT 0
#define SHADOW_LAYOUT ivec2(0)
#define FINER_VIEWS 0
#define OTHER_EYE 0
#endif

#define HAS_SHADOW_SYSTEM

// For each of gLights, its projection and its number in the ShadowSystem. One more entry is for a light with no shadow.
const ivec2 kShadowLayout[] = ivec2[](SHADOW_LAYOUT);
const bool kHasFinerViews = FINER_VIEWS == 1; // without them, there is nothing to search

#include "view_table.glsl"

#include "shadow_test.glsl"

// The maps are relative to the eye of ShadowSystem::Update. This leads there from another camera's.
#if OTHER_EYE
uniform vec3 gEyeOffset;
#else
const vec3 gEyeOffset = vec3(0.0);
#endif
