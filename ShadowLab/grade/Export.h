#pragma once

#include "Renderer.h"

namespace gnomon::lab {

// Writes what another renderer needs to draw this frame's shadows, and the right answer of each stage. docs/grading.md
// describes the files. Throws an Error rather than replace a file that is not as an earlier export left it.
void Export(const Frame& frame, const Scene& scene, glm::ivec2 size, const std::filesystem::path& folder);

} // namespace gnomon::lab
