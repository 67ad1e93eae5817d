#pragma once

#include "gl/ShaderSource.h"
#include <gnomon/gl/Technique.h>

namespace gnomon {

// Files are given by NumberOfFile.
struct MaterialVariant {
    std::uint32_t surface = 0;
    std::uint32_t reflection = 0;
    bool isMesh = true; // so that no variant's key is that of a plain Technique::Enable
    bool isTextured = false;
    bool isCutOut = false;
    bool isGlossy = false;
    bool isImported = false;            // it has an Appearance, which the next three describe
    bool needsStreams = false;          // tangents, or a second set of texture coordinates
    std::uint8_t shading = 0;           // an Appearance::Shading
    std::array<std::uint8_t, 5> maps{}; // as kModelMaps in Shaders/model/appearance.glsl
};

struct ObjectVariant {
    std::uint32_t deform = 0;
    bool isFlatShaded = false;
    bool isViewMirrored = false;
    std::uint8_t jointsPerVertex = 0; // 0 in the rest pose
    bool hasMorphs = false;
};

// What one draw needs of a technique's shaders. It follows from the object, the part and the pass, and never from the
// draw before. A technique compiles a program for each variant that it meets, and knows it by its bytes.
struct Variant {
    MaterialVariant material;
    ObjectVariant object;
};
static_assert(std::has_unique_object_representations_v<Variant> && sizeof(Variant) == sizeof(VariantKey));

// Adds a variant's stages and defines to a technique's own. `stages` are those that its shaders have.
ShaderRecipe WithVariant(ShaderRecipe recipe, const VariantKey& key, const std::set<std::string>& stages);

} // namespace gnomon
