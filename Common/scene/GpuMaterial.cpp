#include "scene/GpuMaterial.h"

#include <gnomon/core/Error.h>

namespace gnomon {
namespace {

void Add(const char* name, const UniformValue& value, GpuMaterial& to)
{
    to.uniforms.emplace_back(UniformName(name), value);
}

void AddTexture(int unit, const std::shared_ptr<const Texture>& texture, GpuMaterial& to)
{
    to.textures.emplace_back(unit, texture->Id());
    to.owners.push_back(texture);
}

// The Material of Shaders/material.glsl, by the rules of the layout std140.
struct MaterialBlock {
    glm::vec4 color;
    glm::vec3 specular;
    float shininess;
    float alphaCutoff;
    float textureRepeat;
    glm::vec2 padding{0.0f};
};

// Everything that alpha is made of, too: the colour, the texture and the cutoff.
void AddColor(const Material& material, const std::string& modelName, TextureCache& textures, GpuMaterial& to)
{
    const MaterialBlock block{material.color, material.specular, material.shininess, material.alphaCutoff,
                              material.textureRepeat};
    const auto buffer = std::make_shared<GLObject>(GLObject::Buffer(GL_UNIFORM_BUFFER, modelName + " material"));
    glBufferData(GL_UNIFORM_BUFFER, sizeof(block), &block, GL_STATIC_DRAW);
    to.block = buffer->Id();
    to.owners.push_back(buffer);
    if (material.texture) {
        const bool isCutOut = material.alphaMode == AlphaMode::CutOut && material.color.a > 0.0f;
        const MaterialMap map{"gColorMap", material.texture, true, material.wrapU, material.wrapV, material.filters};
        AddTexture(Mesh::kColorUnit,
                   UploadMap(map, material.textureName.empty() ? modelName : material.textureName, textures,
                             isCutOut ? material.alphaCutoff / material.color.a : 0.0f),
                   to);
        to.variant.isTextured = true;
    }
}

// For Shaders/model/appearance.glsl, in the order of its maps.
void AddAppearance(const Appearance& appearance, const std::string& modelName, TextureCache& textures, GpuMaterial& to)
{
    constexpr int kFirstUnit = 24;
    const std::array<std::pair<const Appearance::Map*, const char*>, 5> maps = {
        {{&appearance.normalMap, "gModelNormalMap"},
         {&appearance.roughnessMap, "gModelRoughnessMap"},
         {&appearance.emissionMap, "gModelEmissionMap"},
         {&appearance.occlusionMap, "gModelOcclusionMap"},
         {&appearance.transmissionMap, "gModelTransmissionMap"}}};
    to.variant.isImported = true;
    to.variant.shading = static_cast<std::uint8_t>(appearance.shading);
    to.variant.needsStreams = appearance.hasTangents;
    std::vector<glm::mat3> uvTransforms;
    for (const auto& [map, sampler] : maps) {
        if (const int unit = kFirstUnit + static_cast<int>(uvTransforms.size()); map->texture.image) {
            AddTexture(unit, UploadMap(map->texture, modelName + " " + sampler, textures, 0.0f), to);
            Add(sampler, unit, to);
            to.variant.maps.at(uvTransforms.size()) = map->usesSecondTexCoords ? 2 : 1;
            to.variant.needsStreams = to.variant.needsStreams || map->usesSecondTexCoords;
        }
        uvTransforms.push_back(map->uvTransform);
    }
    Add("gModelUvTransforms", uvTransforms, to);
    Add("gModel.metallic", appearance.metallic, to);
    Add("gModel.roughness", appearance.roughness, to);
    Add("gModel.reflectance", appearance.reflectance, to);
    Add("gModel.emission", appearance.emission, to);
    Add("gModel.normalScale", appearance.normalScale, to);
    Add("gModel.occlusionStrength", appearance.occlusionStrength, to);
    Add("gModel.transmission", appearance.transmission, to);
}

} // namespace

GpuMaterials UploadMaterial(const Material& material, const std::string& modelName, TextureCache& textures)
{
    if (material.maps.size() > kMaxMaterialMaps) {
        throw Error(modelName + ": a material has more than the limit of " + std::to_string(kMaxMaterialMaps) +
                    " maps");
    }
    // The depth pass gets these too, since a deform file may read them.
    GpuMaterial solid;
    solid.ownUniforms = material.uniforms;
    for (int unit = Mesh::kFirstMapUnit; const MaterialMap& map : material.maps) {
        AddTexture(unit, UploadMap(map, modelName, textures, 0.0f), solid);
        solid.ownUniforms.try_emplace(map.sampler, unit++);
    }

    // Looking for holes costs a texture read for every texel of the map, so solid parts get a shader that does not.
    GpuMaterial color = solid;
    AddColor(material, modelName, textures, color);
    GpuMaterial depth = material.alphaMode == AlphaMode::Opaque ? solid : color;
    depth.variant.isCutOut = material.alphaMode != AlphaMode::Opaque;
    depth.block = material.alphaMode == AlphaMode::Opaque && material.maps.empty() ? 0 : color.block;
    depth.owners = color.owners;

    color.variant.isCutOut = material.alphaMode == AlphaMode::CutOut;
    color.variant.isGlossy = material.specular != glm::vec3(0.0f);
    color.variant.surface = NumberOfFile(material.surface);
    color.variant.reflection = NumberOfFile(material.reflection);
    color.isOneSided = !material.twoSided;
    if (material.appearance) {
        AddAppearance(*material.appearance, modelName, textures, color);
    }
    for (GpuMaterial* each : {&depth, &color}) {
        each->isPlain = each->uniforms.empty() && each->ownUniforms.empty() && !each->isOneSided;
    }
    return {std::make_shared<GpuMaterial>(std::move(depth)), std::make_shared<GpuMaterial>(std::move(color))};
}

} // namespace gnomon
