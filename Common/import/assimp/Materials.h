#pragma once

#include "import/assimp/ObjText.h"
#include <gnomon/scene/Model.h>

#include <optional>

// NOLINTBEGIN(readability-identifier-naming): Assimp's names
struct aiMaterial;
struct aiScene;
// NOLINTEND(readability-identifier-naming)

namespace gnomon {

// A material, and how the texture coordinates of its vertices are to be made.
struct ImportedMaterial {
    Material material;
    unsigned uvChannel = 0;
    glm::mat3 uvTransform{1.0f};
    bool colorIsDefault = false; // the file gave none, so vertex colours should not be dimmed by it
};

struct MaterialSource {
    const aiScene& scene;
    std::filesystem::path file;
    std::map<std::string, ObjMaterial> objMaterials;
    ImageCache& images;
};

ImportedMaterial ImportMaterial(const aiMaterial& from, const MaterialSource& source);

} // namespace gnomon
