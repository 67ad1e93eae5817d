#pragma once

#include "gl/ShaderSource.h"
#include <gnomon/core/View.h>

#include <glm/glm.hpp>

#include <array>
#include <bit>

namespace gnomon {

// What one draw needs of a technique's shaders. It follows from the object, the part and the pass, and never from the
// draw before. A technique compiles a program for each variant that it meets.
struct Variant {
    // Files, by NumberOfFile. Two are the material's, and one is the object's.
    std::uint32_t surface = 0;
    std::uint32_t reflection = 0;
    std::uint32_t deform = 0;

    bool isMesh = false; // false for Technique::Enable(), which takes the technique just as it is

    // From the material.
    bool isTextured = false;
    bool isCutOut = false;
    bool isGlossy = false;
    bool isImported = false;            // it has an Appearance, which the next three describe
    bool needsStreams = false;          // tangents, or a second set of texture coordinates
    std::uint8_t shading = 0;           // an Appearance::Shading
    std::array<std::uint8_t, 5> maps{}; // as kModelMaps in Shaders/model/appearance.glsl

    // From the object and the view.
    std::uint8_t jointsPerVertex = 0; // 0 in the rest pose
    bool hasMorphs = false;
    bool isFlatShaded = false;
    bool isViewMirrored = false;

    using Words = std::array<std::uint32_t, 7>;
    bool operator<(const Variant& other) const { return std::bit_cast<Words>(*this) < std::bit_cast<Words>(other); }
};
static_assert(std::has_unique_object_representations_v<Variant>);

// Adds a variant's stages and defines to a technique's own. `stages` are those that its shaders have.
ShaderRecipe WithVariant(ShaderRecipe recipe, const Variant& variant, const std::set<std::string>& stages);

// What a technique tells when it is to draw from another eye, since its lights are in camera-relative space.
class EyeListener {
public:
    virtual ~EyeListener() = default;
    virtual void MoveEye(const glm::vec3& eye) = 0;
    virtual void SeeFrom(const View& camera) = 0;
};

} // namespace gnomon
