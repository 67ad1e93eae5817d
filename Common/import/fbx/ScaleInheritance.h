#pragma once

#include "import/Source.h"

namespace gnomon {

// How a node takes on the scale of those above it. Its position always follows that scale. Numbered as in FBX.
enum class Inheritance {
    AlongOwnAxes,  // the scale acts after the node's own rotation is undone, so it never shears
    AsAMatrix,     // as in every other format
    NotFromParent, // Maya's "segment scale compensate"
};

// Adds nodes that undo and redo the inherited scale around a node's rotation, so that plain matrix products give the
// same poses. `modes` has one for each node.
void ApplyScaleInheritance(const std::vector<Inheritance>& modes, Source& source);

} // namespace gnomon
