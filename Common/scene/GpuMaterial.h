#pragma once

#include "gl/Names.h"
#include "scene/MaterialTexture.h"
#include "scene/Variant.h"

namespace gnomon {

// What a material gives a draw in one kind of pass. It is all worked out once, when the mesh is made.
struct GpuMaterial {
    MaterialVariant variant;
    GLuint block = 0; // a buffer with gMaterial; 0 if the pass needs nothing of the material
    std::vector<std::pair<int, GLuint>> textures;    // each with its unit
    std::vector<std::shared_ptr<const void>> owners; // they keep those OpenGL objects alive

    std::vector<std::pair<UniformName, UniformValue>> uniforms; // an Appearance's, the same for all of a variant
    UniformValues ownUniforms;                                  // Material::uniforms, and the samplers of its maps
    bool isOneSided = false;
    bool isPlain = false; // it has none of these three
};

struct GpuMaterials {
    std::shared_ptr<const GpuMaterial> depth;
    std::shared_ptr<const GpuMaterial> color;
};

GpuMaterials UploadMaterial(const Material& material, const std::string& modelName, TextureCache& textures);

} // namespace gnomon
