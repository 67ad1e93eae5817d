#include "gl/Variant.h"

#include "gl/Names.h"

namespace gnomon {
namespace {

// Shaders/model has the code. A technique's or a material's own files work on top of it, or in its place.
void AddImportedMaterial(const Variant& variant, const std::set<std::string>& stages, ShaderRecipe& recipe)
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

ShaderRecipe WithVariant(ShaderRecipe recipe, const Variant& variant, const std::set<std::string>& stages)
{
    // A technique that has been given no shadows has none, whichever file its shader names.
    recipe.stages.try_emplace("visibility", ShaderFiles{DataPath("Shaders/no_shadows.glsl")});
    if (!variant.isMesh) {
        return recipe;
    }
    const auto define = [&](const char* name, int value) { recipe.drawDefines[name] = std::to_string(value); };
    define("TEXTURED", variant.isTextured);
    define("CUT_OUT", variant.isCutOut);
    define("GLOSSY", variant.isGlossy);
    for (const auto& [stage, file] :
         {std::pair("surface", variant.surface), {"reflection", variant.reflection}, {"deform", variant.deform}}) {
        if (file != 0) {
            recipe.stages[stage] = {FileOfNumber(file)};
        }
    }
    if (variant.jointsPerVertex > 0) {
        recipe.stages["pose"] = {DataPath("Shaders/model/posed.glsl")};
        define("POSE_INFLUENCES", variant.jointsPerVertex);
        define("POSE_MORPHS", variant.hasMorphs);
    }
    if (variant.isImported && stages.contains("imported")) {
        AddImportedMaterial(variant, stages, recipe);
    }
    if (variant.isFlatShaded && stages.contains("deform") && !recipe.stages.contains("deform")) {
        define("FLAT_SHADED", 1);
    }
    if (variant.isViewMirrored) {
        define("FACE_SIDE", -1);
    }
    return recipe;
}

} // namespace gnomon
