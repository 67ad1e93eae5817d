#pragma once

#include <gnomon/scene/Model.h>

namespace gnomon {

// Gives a normal to every vertex whose own is zero: smooth over a bend, and sharp at a crease, where the vertex is
// split. Assimp's step for this passes over normals that are present but zero, and goes wrong where faces share
// vertices. Returns, for each vertex, the one that it is a copy of, or itself.
std::vector<std::uint32_t> MakeMissingNormals(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices);

// Whether every vertex has the normal of each triangle that it belongs to.
bool HasOnlyFaceNormals(const Model& model);

// If no triangle at all has an area, the model would be invisible. This gives each a little, with a warning, so that
// one can see where they lie. Throws an Error if they are mere points.
void WidenIfInvisible(Model& model, const std::filesystem::path& file);

} // namespace gnomon
