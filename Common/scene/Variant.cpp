#include "scene/Variant.h"

#include "gl/Names.h"

#include <bit>

namespace gnomon {
namespace {

// Shaders/model has the code. A technique's or a material's own files work on top of it, or in its place.
void AddImportedMaterial(const MaterialVariant& variant, const std::set<std::string>& stages, ShaderRecipe& recipe)
{
    const bool hasStreams = variant.needsStreams && stages.contains("pose");
    recipe.stages["imported"] = {DataPath("Shaders/model/appearance.glsl")};
    recipe.stages["extras"] = {};
    recipe.stages.try_emplace("total", ShaderFiles{DataPath("Shaders/model/total_light.glsl")});
    if (variant.shading != 0) {
        recipe.stages.try_emplace("reflection", ShaderFiles{DataPath("Shaders/model/microfacet.glsl")});
    }
    if (variant.maps.front() != 0) {
        recipe.stages.try_emplace("incoming", ShaderFiles{DataPath("Shaders/model/incoming.glsl")});
    }
    if (hasStreams) { // posed.glsl passes them on too
        recipe.stages.try_emplace("pose", ShaderFiles{DataPath("Shaders/model/still.glsl")});
    }
    std::string maps;
    for (const std::uint8_t set : variant.maps) {
        maps += (maps.empty() ? "" : ", ") + std::to_string(set);
    }
    recipe.drawDefines.insert({{"MODEL_SHADING", std::to_string(variant.shading)},
                               {"MODEL_MAPS", maps},
                               {"MODEL_STREAMS", hasStreams ? "1" : "0"}});
}

} // namespace

ShaderRecipe WithVariant(ShaderRecipe recipe, const VariantKey& key, const std::set<std::string>& stages)
{
    const auto [material, object] = std::bit_cast<Variant>(key);
    const auto define = [&](const char* name, int value) { recipe.drawDefines[name] = std::to_string(value); };
    define("TEXTURED", material.isTextured);
    define("CUT_OUT", material.isCutOut);
    define("GLOSSY", material.isGlossy);
    for (const auto& [stage, file] :
         {std::pair("surface", material.surface), {"reflection", material.reflection}, {"deform", object.deform}}) {
        if (file != 0) {
            recipe.stages[stage] = {FileOfNumber(file)};
        }
    }
    if (object.jointsPerVertex > 0) {
        recipe.stages["pose"] = {DataPath("Shaders/model/posed.glsl")};
        define("POSE_INFLUENCES", object.jointsPerVertex);
        define("POSE_MORPHS", object.hasMorphs);
    }
    if (material.isImported && stages.contains("imported")) {
        AddImportedMaterial(material, stages, recipe);
    }
    if (object.isFlatShaded && stages.contains("deform") && !recipe.stages.contains("deform")) {
        define("FLAT_SHADED", 1);
    }
    if (object.isViewMirrored) {
        define("FACE_SIDE", -1);
    }
    return recipe;
}

} // namespace gnomon
