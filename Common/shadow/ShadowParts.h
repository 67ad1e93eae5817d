#pragma once

#include "shadow/AtlasLayout.h"
#include "shadow/CameraSamples.h"
#include "shadow/ShadowAtlas.h"
#include "shadow/traced/TracedShadows.h"

namespace gnomon {

// In the order in which Update uses them.
struct ShadowSystem::Parts {
    ShadowCache cache;
    CameraSamples samples;
    ViewPlanner planner;
    AtlasLayout layout;
    ShadowAtlas atlas;
    std::optional<TracedShadows> traced; // if the filter traces rays, this stands in for all of those
};

} // namespace gnomon
