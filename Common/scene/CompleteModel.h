#pragma once

#include <gnomon/scene/Model.h>

namespace gnomon {

// Works out what a model that was made in code has left out: indices, a material, a part, normals and bounds. Throws an
// Error for an index or a part that is out of range.
Model CompleteModel(Model model);

class Mesh;

// Throws the Error for an Object with no mesh.
[[noreturn]] const Mesh& MissingMesh();

} // namespace gnomon
