// The visibility stage, for a fragment shader of a LightingTechnique that does not include lighting.glsl.
#pragma stage(visibility)
#include "no_shadows.glsl"
#pragma end_stage
