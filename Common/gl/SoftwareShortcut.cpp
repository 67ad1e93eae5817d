#include "gl/SoftwareShortcut.h"

#include <gnomon/core/Text.h>
#include <gnomon/gl/Driver.h>

namespace gnomon {
namespace {

// Values that the fragment shader has in one stage.
struct FlatInput {
    const char* stage;
    const char* define; // it is carried only while this define has this value
    const char* value;
    const char* inVertex;   // declarations
    const char* inFragment; // in place of the stage
    const char* fields; // a type and a value each. This driver garbles a whole struct on its way between the shaders.
};

constexpr std::array<FlatInput, 4> kFlatInputs = {
    {{"lights", "LIGHT_COUNT", "1",
      "struct CarriedLight { vec3 position, direction, color, attenuation; vec2 cone; };"
      "layout(std140) uniform LightBlock { vec3 gAmbient; CarriedLight gLights[1]; };",
      "const int kLightTypes[] = int[](LIGHT_TYPES); vec3 gAmbient; Light gLights[1];",
      "vec3 gAmbient vec3 gLights[0].position vec3 gLights[0].direction vec3 gLights[0].color "
      "vec3 gLights[0].attenuation vec2 gLights[0].cone"},
     {"views", "VIEW_COUNT", "1",
      "struct CarriedView { mat4 mapFromWorld; vec4 depths; vec2 softness; }; uniform CarriedView gViews[1];",
      "LightView gViews[1]; LightView ViewOfLayer(int layer) { return gViews[0]; }",
      "vec4 gViews[0].mapFromWorld[0] vec4 gViews[0].mapFromWorld[1] vec4 gViews[0].mapFromWorld[2] "
      "vec4 gViews[0].mapFromWorld[3] vec4 gViews[0].depths vec2 gViews[0].softness"},
     {"tiles", "VIEW_COUNT", "1", "",
      "mat4 ParentOfTiles(int layer) { return mat4(1.0); } vec4 TileInSlot(int slot) { return vec4(0.0); }", ""},
     {"tiles", "SHADOW_TILES", "ivec2(1, 3), ivec2(0, 0)", "uniform vec4 gFirstTiles[7];",
      "vec4 gFirstTiles[7]; vec4 TileInSlot(int slot) { return gFirstTiles[3 + slot]; }"
      "mat4 ParentOfTiles(int layer) { return mat4(gFirstTiles[0], gFirstTiles[1], gFirstTiles[2], gFirstTiles[3]); }",
      "vec4 gFirstTiles[0] vec4 gFirstTiles[1] vec4 gFirstTiles[2] vec4 gFirstTiles[3] vec4 gFirstTiles[4] "
      "vec4 gFirstTiles[5] vec4 gFirstTiles[6]"}}};

// False if there is no such stage.
bool MakeVariables(const FlatInput& input, ShaderSource& fragment)
{
    const auto first = std::ranges::find(fragment.lines, input.stage, &ShaderSource::Line::stage);
    for (auto line = first; line != fragment.lines.end(); ++line) {
        if (line->stage == input.stage) {
            line->text = line == first ? input.inFragment : "";
        }
    }
    return first != fragment.lines.end();
}

void WrapMain(const std::string& declarations, const std::string& body, ShaderSource& source)
{
    source.lines.insert(source.lines.begin(), {0, 0, "#define main RenamedMain", ""});
    source.lines.push_back({0, 0, "#undef main\n" + declarations + "\nvoid main() { " + body + " }", ""});
}

} // namespace

std::vector<ShaderSource> WithSoftwareShortcut(std::vector<ShaderSource> sources, const ShaderDefines& defines)
{
    const auto is = [&](const char* name, const char* value) {
        return defines.contains(name) && defines.at(name) == value;
    };
    if (sources.size() != 2 || sources[0].type != GL_FRAGMENT_SHADER || is("SOFTWARE", "0") || !IsSoftwareRenderer()) {
        return sources;
    }
    ShaderSource& fragment = sources[0]; // they are in the order of OpenGL's numbers
    ShaderSource& vertex = sources[1];
    ShaderWords inVertex;
    vertex.CollectWords(inVertex);

    std::array<std::string, 4> code; // outputs, assignments to them, inputs, assignments from them
    for (int number = 0; const FlatInput& input : kFlatInputs) {
        if (!is(input.define, input.value) || inVertex.stages.contains(input.stage) ||
            !MakeVariables(input, fragment)) {
            continue;
        }
        code[0] += input.inVertex;
        for (std::string_view fields = input.fields; !fields.empty();) {
            const std::string type(TakeWord(fields));
            const std::string value(TakeWord(fields));
            const std::string name = " vCarried" + std::to_string(number++);
            code[0].append("flat out ").append(type).append(name).append(";");
            code[1].append(name).append(" = ").append(value).append(";");
            code[2].append("flat in ").append(type).append(name).append(";");
            code[3].append(value).append(" =").append(name).append(";");
        }
    }
    if (!code[0].empty()) {
        WrapMain(code[0], "RenamedMain();" + code[1], vertex);
        WrapMain(code[2], code[3] + "RenamedMain();", fragment);
    }
    return sources;
}

} // namespace gnomon
