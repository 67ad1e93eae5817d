// Says where in a glTF file a fault is, as a program would reach it: accessors[3].byteOffset.
#pragma once

#include "import/gltf/Asset.h"

namespace gnomon::gltf {

// "it", if `value` is not a part of `root`.
std::string PlaceIn(const Json& root, const Json& value);

// The place and the fault, in place of the JSON library's own words.
std::string Explain(const Json::exception& error);

} // namespace gnomon::gltf
