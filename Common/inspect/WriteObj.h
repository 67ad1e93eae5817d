#pragma once

#include <gnomon/scene/Object.h>

namespace gnomon {

enum class ObjMaterials {
    Whole,     // colours, highlights and textures
    OnlyHoles, // grey, with a mask where light passes
};

// Stores a file that would like this name. Returns the name that it got.
using StoreFile = std::function<std::string(const std::string& name, std::string_view bytes)>;

// What an object's parts that cast no shadow are called in the file.
inline std::string NameOfNonCasters(std::size_t object)
{
    return "object_" + std::to_string(object) + "_no_shadow";
}

// Writes the objects in world space and in their poses, each as the part "object_N". It stores the pictures, then
// NAME.mtl and then NAME.obj, and returns the name that the last one got. `comment` is the first line of both texts.
std::string WriteObj(std::span<const Object> objects, const std::string& name, const std::string& comment,
                     ObjMaterials materials, const StoreFile& store);

} // namespace gnomon
