// Buffer views that meshoptimizer has compressed, as gltfpack and glTF-Transform write them.
#pragma once

#include "import/gltf/Asset.h"

#include <array>

namespace gnomon::gltf {

inline constexpr std::array kMeshoptExtensions = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

// False in a build without that library.
bool CanDecodeMeshopt();

// `extension` is the buffer view's, and `bytes` are those that it points to.
std::string DecodeMeshopt(std::string_view bytes, const Json& extension, const Asset& asset);

} // namespace gnomon::gltf
