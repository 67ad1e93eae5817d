#pragma once

#include <gnomon/scene/Model.h>

namespace gnomon {

// The middle of these bounds if they are so far from the origin that floats would blur them, and otherwise zero.
// A float holds it exactly, so that adding it back adds no rounding.
glm::dvec3 NearOrigin(const glm::dvec3& min, const glm::dvec3& max);

// Adds `step` to every point of the model, and then scales it about the origin.
void MoveModel(Model& model, const glm::dvec3& step, double scale);

// Moves the vertices so that they are counted from `origin`.
void MoveOrigin(Model& model, const glm::dvec3& origin);

} // namespace gnomon
