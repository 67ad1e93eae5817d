// Apart from ImportModel.cpp so that the benchmark can ask the same of Assimp alone.
#pragma once

#include <assimp/postprocess.h>

namespace gnomon {

constexpr unsigned kAssimpSteps = aiProcess_Triangulate | aiProcess_GenUVCoords | aiProcess_JoinIdenticalVertices;

} // namespace gnomon
