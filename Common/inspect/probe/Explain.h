#pragma once

#include "inspect/SeenDraw.h"
#include "inspect/probe/ProbeAnswer.h"

namespace gnomon {

// Puts into words what the technique's shader has found for one of its lights, and adds what the shadow maps hold at
// that point. `ownMaps` are the lesson's own maps that the shader reads.
LightAnswer Explain(const Technique& technique, const BoundLights& lights, std::size_t number,
                    const ProbedFragment& fragment, std::span<const HandMadeMap> ownMaps);

// The name of its main fragment shader file.
std::string ShaderNameOf(const Technique& technique);

} // namespace gnomon
