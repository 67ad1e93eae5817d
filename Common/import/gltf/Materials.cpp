#include "import/Textures.h"
#include "import/gltf/Parts.h"
#include <gnomon/core/Error.h>

namespace gnomon::gltf {
namespace {

using Filter = TextureFilters::Filter;

// These codes are OpenGL's.
Wrap ToWrap(int code)
{
    const std::map<int, Wrap> wraps = {{33071, Wrap::Clamp}, {33648, Wrap::Mirror}};
    return wraps.contains(code) ? wraps.at(code) : Wrap::Repeat;
}

TextureFilters ToFilters(const Json& sampler)
{
    const int minify = ValueOr(sampler, "minFilter", 9987);
    const std::optional<Filter> between = minify < 9986 ? Filter::Nearest : Filter::Linear;
    return {.magnify = ValueOr(sampler, "magFilter", 9729) == 9728 ? Filter::Nearest : Filter::Linear,
            .minify = minify % 2 == 0 ? Filter::Nearest : Filter::Linear,
            .betweenMipLevels = minify < 9984 ? std::nullopt : between};
}

int TexCoordSet(const Json& reference)
{
    return ValueOr(Extension(reference, "KHR_texture_transform"), "texCoord", ValueOr(reference, "texCoord", 0));
}

glm::mat3 UvTransform(const Json& reference)
{
    const Json& transform = Extension(reference, "KHR_texture_transform");
    const glm::vec4 offset = VectorOr(transform, "offset", glm::vec4(0.0f));
    const glm::vec4 scale = VectorOr(transform, "scale", glm::vec4(1.0f));
    const float c = std::cos(ValueOr(transform, "rotation", 0.0f));
    const float s = std::sin(ValueOr(transform, "rotation", 0.0f));
    const glm::mat3 flipV(1, 0, 0, 0, -1, 0, 0, 1, 1); // glTF's v runs down
    return flipV * glm::mat3(c * scale.x, -s * scale.x, 0, s * scale.y, c * scale.y, 0, offset.x, offset.y, 1) * flipV;
}

class MaterialReader {
public:
    MaterialReader(Asset& asset, ImageCache& images) : m_asset(asset), m_images(images) {}

    MaterialUse use;

    void ReadColor(const Json& parameters, const char* factor, const char* texture)
    {
        const glm::vec4 color = VectorOr(parameters, factor, glm::vec4(1.0f));
        if (const std::string warning = ColorRangeWarning(color); !warning.empty()) {
            Warn(m_asset.file.string() + ": " + warning);
        }
        use.material.color = glm::clamp(color, 0.0f, 1.0f);

        const Json& reference = Member(parameters, texture);
        const MaterialMap sampling = SamplingOf(reference);
        SetTexture(ImageOf(reference, kDrawingAPlaceholder), std::nullopt, m_images, use.material);
        use.material.color = IsPlaceholder(use.material) ? glm::vec4(1.0f) : use.material.color;
        use.material.wrapU = sampling.wrapU;
        use.material.wrapV = sampling.wrapV;
        use.material.filters = sampling.filters;
        use.texCoordSet = TexCoordSet(reference);
        use.uvTransform = UvTransform(reference);
    }

    // After ReadColor.
    Appearance::Map ReadMap(const Json& reference, bool isColor)
    {
        Appearance::Map map{.texture = SamplingOf(reference)};
        map.texture.image = ImageOf(reference, kLeavingItOut).value_or(NamedImage()).image;
        map.texture.isColor = isColor;
        map.usesSecondTexCoords = map.texture.image && TexCoordSet(reference) != use.texCoordSet;
        map.uvTransform =
            RelativeUvTransform(UvTransform(reference), map.usesSecondTexCoords ? glm::mat3(1.0f) : use.uvTransform);
        if (map.usesSecondTexCoords && !use.secondTexCoordSet) {
            use.secondTexCoordSet = TexCoordSet(reference);
        }
        return map;
    }

private:
    MaterialMap SamplingOf(const Json& reference) const
    {
        const Json& texture = reference.is_null() ? reference : m_asset.Item("textures", reference.at("index"));
        if (!texture.contains("sampler")) {
            return {};
        }
        const Json& sampler = m_asset.Item("samplers", texture.at("sampler"));
        return {.wrapU = ToWrap(ValueOr(sampler, "wrapS", 0)),
                .wrapV = ToWrap(ValueOr(sampler, "wrapT", 0)),
                .filters = ToFilters(sampler)};
    }

    std::optional<NamedImage> ImageOf(const Json& reference, const char* consequence)
    {
        const Json& texture = reference.is_null() ? reference : m_asset.Item("textures", reference.at("index"));
        const Json& webp = Member(Extension(texture, "EXT_texture_webp"), "source");
        const Json& index = webp.is_null() ? Member(texture, "source") : webp;
        if (index.is_null()) { // it may have one in a format that we cannot read, of which CheckExtensions warns
            return texture.contains("extensions") ? std::optional(NamedImage()) : std::nullopt;
        }
        const Json& image = m_asset.Item("images", index);
        const auto uri = ValueOr<std::string>(image, "uri", "");
        if (!uri.empty() && !uri.starts_with("data:")) {
            return LoadImageFile(uri, m_asset.file, m_images, consequence);
        }
        const std::string name = m_asset.file.string() + ": image " + index.dump();
        return CachedImage(name, m_images, consequence, [&] {
            return uri.empty() ? DecodeImage(m_asset.ViewBytes(image.at("bufferView")), name)
                               : DecodeImage(DecodeDataUri(uri).value_or(""), name);
        });
    }

    Asset& m_asset;
    ImageCache& m_images;
};

float Fraction(const Json& object, const char* name, float absent)
{
    return std::clamp(ValueOr(object, name, absent), 0.0f, 1.0f);
}

void ReadMetallicRoughness(const Json& from, MaterialReader& reader, Appearance& to)
{
    const Json& parameters = Member(from, "pbrMetallicRoughness");
    to.shading = Appearance::Shading::MetallicRoughness;
    to.metallic = Fraction(parameters, "metallicFactor", 1.0f);
    to.roughness = Fraction(parameters, "roughnessFactor", 1.0f);
    to.roughnessMap = reader.ReadMap(Member(parameters, "metallicRoughnessTexture"), false);

    const float ior = std::max(ValueOr(Extension(from, "KHR_materials_ior"), "ior", 1.5f), 0.0f);
    const Json& specular = Extension(from, "KHR_materials_specular");
    const glm::vec3 tint = VectorOr(specular, "specularColorFactor", glm::vec4(1.0f));
    to.reflectance = Fraction(specular, "specularFactor", 1.0f) *
                     glm::clamp(std::pow((ior - 1.0f) / (ior + 1.0f), 2.0f) * tint, 0.0f, 1.0f);

    const Json& transmission = Extension(from, "KHR_materials_transmission");
    to.transmission = Fraction(transmission, "transmissionFactor", 0.0f);
    to.transmissionMap = reader.ReadMap(Member(transmission, "transmissionTexture"), false);
}

// Makes every texel and the colour wholly opaque, or wholly clear where their alpha is under the cutoff.
void ApplyCutoff(float cutoff, ImageCache& images, Material& material)
{
    const auto isKept = [&](float alpha) { return material.color.a * alpha >= cutoff; };
    const bool hasAlpha = material.texture && std::ranges::any_of(material.texture->pixels,
                                                                  [](glm::u8vec4 pixel) { return pixel.a < 255; });
    if (hasAlpha) {
        material.textureName += " cut at " + std::to_string(cutoff) + " of " + std::to_string(material.color.a);
        material.texture = CachedImage(material.textureName, images, "", [&] {
                               Image image = *material.texture;
                               for (glm::u8vec4& pixel : image.pixels) {
                                   pixel.a = isKept(static_cast<float>(pixel.a) / 255.0f) ? 255 : 0;
                               }
                               return image;
                           }).image;
    }
    material.color.a = isKept(1.0f) ? 1.0f : 0.0f;
    material.alphaCutoff = 0.5f;
}

void ReadAlpha(const Json& from, const Appearance& appearance, ImageCache& images, MaterialUse& use)
{
    Material& to = use.material;
    const auto mode = ValueOr<std::string>(from, "alphaMode", "OPAQUE");
    to.alphaCutoff = ValueOr(from, "alphaCutoff", 0.5f);
    if (mode != "OPAQUE") {
        to.alphaMode = mode == "MASK" ? AlphaMode::CutOut : AlphaMode::Blend;
    }
    const bool isAllMetal = appearance.metallic == 1.0f && !appearance.roughnessMap.texture.image;
    if (appearance.transmission <= 0.0f || isAllMetal) {
        return;
    }

    // Transmission is drawn by blending, which must not bring in an alpha that the file's mode leaves out.
    if (to.alphaMode != AlphaMode::Blend) {
        use.ignoresAlpha = to.alphaMode == AlphaMode::Opaque;
        ApplyCutoff(use.ignoresAlpha ? 0.0f : to.alphaCutoff, images, to);
    }
    to.alphaMode = AlphaMode::Blend;
    if (appearance.transmission >= 0.5f && !appearance.transmissionMap.texture.image) {
        to.alphaCutoff = 2.0f; // no alpha reaches it, so clear glass casts no shadow
    }
}

} // namespace

MaterialUse ReadMaterial(Asset& asset, const Json& material, ImageCache& images)
{
    MaterialReader reader(asset, images);
    Appearance appearance;
    if (const Json& glossy = Extension(material, "KHR_materials_pbrSpecularGlossiness"); !glossy.is_null()) {
        reader.ReadColor(glossy, "diffuseFactor", "diffuseTexture");
        appearance.shading = Appearance::Shading::SpecularGlossiness;
        appearance.reflectance = glm::clamp(VectorOr(glossy, "specularFactor", glm::vec4(1.0f)), 0.0f, 1.0f);
        appearance.roughness = 1.0f - Fraction(glossy, "glossinessFactor", 1.0f);
        appearance.roughnessMap = reader.ReadMap(Member(glossy, "specularGlossinessTexture"), true);
    } else {
        reader.ReadColor(Member(material, "pbrMetallicRoughness"), "baseColorFactor", "baseColorTexture");
        ReadMetallicRoughness(material, reader, appearance);
    }

    if (!Extension(material, "KHR_materials_unlit").is_null()) {
        appearance = {.shading = Appearance::Shading::Unlit};
    } else {
        appearance.normalMap = reader.ReadMap(Member(material, "normalTexture"), false);
        appearance.normalScale = ValueOr(Member(material, "normalTexture"), "scale", 1.0f);
        appearance.occlusionMap = reader.ReadMap(Member(material, "occlusionTexture"), false);
        appearance.occlusionStrength = Fraction(Member(material, "occlusionTexture"), "strength", 1.0f);
        appearance.emissionMap = reader.ReadMap(Member(material, "emissiveTexture"), true);
        if (appearance.emissionMap.texture.image || !material.contains("emissiveTexture")) {
            appearance.emission =
                glm::max(VectorOr(material, "emissiveFactor", glm::vec4(0.0f)) *
                             ValueOr(Extension(material, "KHR_materials_emissive_strength"), "emissiveStrength", 1.0f),
                         0.0f);
        }
    }

    Material& to = reader.use.material;
    ReadAlpha(material, appearance, images, reader.use);
    to.twoSided = ValueOr(material, "doubleSided", false);
    to.appearance = appearance;

    // For techniques that know only Blinn's highlight. Shaders/model/roughness.glsl has the same formula.
    const float roughness = std::max(appearance.roughness, 0.25f);
    to.shininess = std::max(2.0f / std::pow(roughness, 4.0f) - 2.0f, 1.0f);
    to.specular = glm::vec3(0.6f * (1.0f - roughness) * (1.0f - roughness));
    return reader.use;
}

} // namespace gnomon::gltf
