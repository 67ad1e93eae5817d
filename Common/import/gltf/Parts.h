// The parts of ReadGltf2.
#pragma once

#include "import/Source.h"
#include "import/gltf/Asset.h"

namespace gnomon::gltf {

// A material, and the texture coordinates that it wants of its vertices.
struct MaterialUse {
    Material material;
    int texCoordSet = 0;
    glm::mat3 uvTransform{1.0f}; // applies once v runs up
    std::optional<int> secondTexCoordSet;
    bool ignoresAlpha = false; // it is blended only to let light through
};

// Refuses a file whose shapes need an extension that is not known here, and warns once of those that change the look.
void CheckExtensions(const Asset& asset);

// `material` may be null, for the default one.
MaterialUse ReadMaterial(Asset& asset, const Json& material, ImageCache& images);

// Zero for points and lines.
std::size_t CountTriangles(const Asset& asset, const Json& primitive);

SourceMesh ReadPrimitive(Asset& asset, const Json& primitive, const MaterialUse& use);

// Each adds the node's own, if it has one. Both look along the node's -Z.
void AddLight(const Asset& asset, const Json& node, const glm::mat4& modelFromNode, Source& source);
void AddCamera(const Asset& asset, const Json& node, const glm::mat4& modelFromNode, Source& source);

} // namespace gnomon::gltf
