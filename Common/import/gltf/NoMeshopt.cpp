// In place of Meshopt.cpp, for a build without meshoptimizer. Files that have an uncompressed copy still open.
#include "import/gltf/Meshopt.h"

namespace gnomon::gltf {

bool CanDecodeMeshopt()
{
    return false;
}

std::string DecodeMeshopt(std::string_view /*bytes*/, const Json& /*extension*/, const Asset& asset)
{
    asset.Fail("this build has no meshoptimizer");
}

} // namespace gnomon::gltf
