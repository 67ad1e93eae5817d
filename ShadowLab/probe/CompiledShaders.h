// Shadow tests that are compiled into ShadowLab as C++. Any debugger, Visual Studio's too, can step through them for
// the probed pixel: `break pcf.glsl:39` stops there.
#pragma once

#include "Renderer.h"
#include "inspect/probe/DrawRepeater.h"

namespace gnomon::lab {

// The visibility of the frame's light. Nothing unless the filter is hard or pcf, and the light is no lamp.
std::optional<float> RunFilterOnCpu(const Frame& frame, const ShadowSystem& shadows, const ProbedFragment& fragment);

// Draws the one shadow map of Tutorial24, and runs that program's test. Throws an Error unless the light is a spot.
float RunTutorial24OnCpu(const Frame& frame, const ProbedFragment& fragment);

} // namespace gnomon::lab
