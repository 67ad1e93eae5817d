// The named pieces of a model, and which of them cast a shadow.
#pragma once

#include <gnomon/scene/Model.h>

namespace gnomon {

// Whether its material shines by itself all over, as that of a bulb or a sky does.
bool Glows(const Model& model, const Piece& piece);

// The glowing pieces that still cast a shadow, and close around one of these points. A dome needs no floor for that.
std::vector<std::size_t> GlowingPiecesAround(const Model& model, std::span<const glm::vec3> points);

// The pieces get parts of their own, which cast no shadow.
void SwitchOffShadows(Model& model, std::span<const std::size_t> pieces);

// How many steps along `direction` the ray meets the triangle that starts at this index. Negative if it never does.
float StepsToTriangle(const Model& model, std::size_t firstIndex, const glm::vec3& origin, const glm::vec3& direction);

// See Box::fineness.
float FinenessOf(const Model& model);

const Part& PartAt(const Model& model, std::size_t index);

} // namespace gnomon
