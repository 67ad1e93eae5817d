#include "gl/SoftwareShortcut.h"

#include <gnomon/gl/Driver.h>

namespace gnomon {

bool AddSoftwareShortcut(ShaderRecipe& recipe, const ShaderWords& inVertex, const ShaderWords& inFragment)
{
    const auto define = [&](const char* name) { return recipe.defines.contains(name) ? recipe.defines.at(name) : ""; };
    const auto mayCarry = [&](const char* stage) {
        return inFragment.stages.contains(stage) && !inVertex.stages.contains(stage) && !recipe.stages.contains(stage);
    };
    const bool carriesLight = define("LIGHT_COUNT") == "1" && mayCarry("lights");
    const bool carriesViews = !define("VIEW_ROWS").empty() && define("VIEW_ROWS") != "0" && mayCarry("views");
    if (!(carriesLight || carriesViews) || recipe.files.size() != 2 || define("SOFTWARE") == "0" ||
        !IsSoftwareRenderer()) {
        return false;
    }
    ShaderFiles& vertex = recipe.files.at(GL_VERTEX_SHADER);
    vertex.insert(vertex.begin(), DataPath("Shaders/software/before_main.vert"));
    vertex.push_back(DataPath("Shaders/software/after_main.vert"));
    recipe.defines["CARRIES_LIGHT"] = carriesLight ? "1" : "0";
    recipe.defines["CARRIES_VIEWS"] = carriesViews ? "1" : "0";
    if (carriesLight) {
        recipe.stages["lights"] = {DataPath("Shaders/software/one_light.glsl")};
    }
    if (carriesViews) {
        recipe.stages["views"] = {DataPath("Shaders/software/few_views.glsl")};
    }
    return true;
}

} // namespace gnomon
