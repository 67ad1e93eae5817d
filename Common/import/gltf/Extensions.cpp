#include "import/gltf/Meshopt.h"
#include "import/gltf/Parts.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <set>

namespace gnomon::gltf {
namespace {

using Names = std::set<std::string>;

Names KnownExtensions()
{
    Names known = {"EXT_mesh_gpu_instancing",
                   "EXT_texture_webp",
                   "KHR_draco_mesh_compression",
                   "KHR_lights_punctual",
                   "KHR_materials_emissive_strength",
                   "KHR_materials_ior",
                   "KHR_materials_pbrSpecularGlossiness",
                   "KHR_materials_specular",
                   "KHR_materials_transmission",
                   "KHR_materials_unlit",
                   "KHR_materials_variants",
                   "KHR_mesh_quantization",
                   "KHR_node_visibility",
                   "KHR_texture_transform"};
    if (CanDecodeMeshopt()) {
        known.insert(kMeshoptExtensions.begin(), kMeshoptExtensions.end());
    }
    return known;
}

void AddExtensionsOf(const Json& object, Names& names)
{
    for (const auto& extension : Member(object, "extensions").items()) {
        names.insert(extension.key());
    }
}

// Of every item of these lists.
Names ExtensionsIn(const Json& root, std::initializer_list<const char*> lists)
{
    Names names;
    for (const char* list : lists) {
        for (const Json& item : Member(root, list)) {
            AddExtensionsOf(item, names);
        }
    }
    return names;
}

bool IsNamedForTheLook(const std::string& name)
{
    constexpr std::array kMarks = {"_materials_", "_lights_", "_technique", "_animation_pointer"};
    return std::ranges::any_of(kMarks, [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

// An extension that is not known can only be judged by its name, and by what the file attaches it to.
bool LeavesShapesReadable(const std::string& name, const Asset& asset)
{
    Names onShapes = ExtensionsIn(asset.root, {"buffers", "bufferViews", "accessors"});
    Names onOthers = ExtensionsIn(
        asset.root, {"materials", "textures", "images", "samplers", "nodes", "scenes", "cameras", "animations"});
    AddExtensionsOf(asset.root, onOthers);
    AddExtensionsOf(Member(asset.root, "asset"), onOthers);
    for (const Json& mesh : Member(asset.root, "meshes")) {
        AddExtensionsOf(mesh, onOthers);
        for (const Json& primitive : Member(mesh, "primitives")) {
            const Json& positions = Member(Member(primitive, "attributes"), "POSITION");
            const bool isReadable = positions.is_null() || asset.Item("accessors", positions).contains("bufferView");
            AddExtensionsOf(primitive, isReadable ? onOthers : onShapes);
        }
    }
    return IsNamedForTheLook(name) || name.find("_texture_") != std::string::npos ||
           (onOthers.contains(name) && !onShapes.contains(name));
}

// Those of textures that have no image in a format that we read.
Names UnreadableImageFormats(const Json& root)
{
    Names names;
    for (const Json& texture : Member(root, "textures")) {
        if (!texture.contains("source") && Extension(texture, "EXT_texture_webp").is_null()) {
            AddExtensionsOf(texture, names);
        }
    }
    return names;
}

// Whether each material that has this extension gives it a strength of zero, so that nothing is missed without it.
bool IsSwitchedOff(const std::string& name, const Json& root)
{
    const auto isZero = [](const Json& value) {
        return std::ranges::all_of(value,
                                   [](const Json& part) { return part.is_number() && part.get<double>() == 0.0; });
    };
    constexpr std::array kStrengths = {"clearcoatFactor",    "sheenColorFactor", "iridescenceFactor",
                                       "anisotropyStrength", "dispersion",       "diffuseTransmissionFactor"};
    bool isUsed = false;
    for (const Json& material : Member(root, "materials")) {
        const Json& extension = Extension(material, name.c_str());
        const auto isOff = [&](const char* key) { return extension.contains(key) && isZero(extension.at(key)); };
        if (!extension.is_null() && std::ranges::none_of(kStrengths, isOff)) {
            return false;
        }
        isUsed = isUsed || !extension.is_null();
    }
    return isUsed;
}

} // namespace

void CheckExtensions(const Asset& asset)
{
    const Names known = KnownExtensions();
    const Names imageFormats = UnreadableImageFormats(asset.root);
    Names missed = imageFormats;
    for (const auto& name : ValueOr<std::vector<std::string>>(asset.root, "extensionsRequired", {})) {
        if (known.contains(name)) {
            continue;
        }
        if (!LeavesShapesReadable(name, asset)) {
            throw Error(asset.file.string() + ": it requires the glTF extension " + name +
                        ", which is not supported; export it without that");
        }
        missed.insert(name);
    }
    for (const auto& name : ValueOr<std::vector<std::string>>(asset.root, "extensionsUsed", {})) {
        if (!known.contains(name) && IsNamedForTheLook(name)) {
            missed.insert(name);
        }
    }
    for (const Json& material : Member(asset.root, "materials")) {
        const Json& specular = Extension(material, "KHR_materials_specular");
        if (specular.contains("specularTexture") || specular.contains("specularColorTexture")) {
            missed.insert("the textures of KHR_materials_specular");
        }
    }

    std::erase_if(missed, [&](const std::string& name) { return IsSwitchedOff(name, asset.root); });

    std::string cure;
    if (!imageFormats.empty()) {
        cure = ". A placeholder is drawn for its textures. To see them, export it with PNG or JPEG images";
        cure += imageFormats.contains("KHR_texture_basisu")
                    ? ", or convert it with \"gltf-transform ktxdecompress in.glb out.glb\""
                    : "";
    }
    if (!missed.empty()) {
        Warn(asset.file.string() + ": it will not look quite as intended, without " + Join(missed, ", ") + cure);
    }
}

} // namespace gnomon::gltf
