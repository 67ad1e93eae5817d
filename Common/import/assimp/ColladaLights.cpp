// Assimp makes up a spot light's cone, and takes an orthographic camera for a perspective one. So this reads both from
// the XML.
#include "core/Numbers.h"
#include "import/assimp/Geometry.h"
#include <gnomon/core/Text.h>

#include <glib.h>
#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace gnomon {
namespace {

// The text of every element inside a <light> or a <camera>, by its name. Of several with one name, the first counts.
struct ColladaItem {
    std::map<std::string, std::string, std::less<>> texts;

    bool Has(const char* name) const { return texts.contains(name); }
    float Number(const char* name, float absent) const { return Vector(name, absent).x; }

    glm::vec3 Vector(const char* name, float absent) const
    {
        std::string_view words = Has(name) ? std::string_view(texts.at(name)) : "";
        const auto take = [&] { return static_cast<float>(ToNumber(TakeWord(words)).value_or(absent)); };
        return {take(), take(), take()};
    }
};

struct ColladaFile {
    struct Use {
        std::string nodeId; // Assimp names a node by it
        std::string nodeName;
        std::string item;
    };

    std::map<std::string, ColladaItem> items; // by "#id"
    std::vector<Use> uses;
    bool isFromBlender = false;
    std::vector<Use> openNodes;
    ColladaItem* openItem = nullptr;
};

void OnColladaStart(GMarkupParseContext* /*context*/, const gchar* element, const gchar** names, const gchar** values,
                    gpointer user, GError** /*error*/)
{
    ColladaFile& file = *static_cast<ColladaFile*>(user);
    std::map<std::string, std::string> attributes;
    for (; *names != nullptr; ++names, ++values) {
        attributes[*names] = *values;
    }
    if (const std::string_view name = element; name == "light" || name == "camera") {
        file.openItem = &file.items["#" + attributes["id"]];
    } else if (name == "node") {
        file.openNodes.push_back(
            {attributes["id"].empty() ? attributes["sid"] : attributes["id"], attributes["name"], ""});
    } else if ((name == "instance_light" || name == "instance_camera") && !file.openNodes.empty()) {
        file.uses.emplace_back(file.openNodes.back()).item = attributes["url"];
    } else if (file.openItem != nullptr) {
        file.openItem->texts.try_emplace(element);
    }
}

void OnColladaEnd(GMarkupParseContext* /*context*/, const gchar* element, gpointer user, GError** /*error*/)
{
    ColladaFile& file = *static_cast<ColladaFile*>(user);
    if (const std::string_view name = element; name == "light" || name == "camera") {
        file.openItem = nullptr;
    } else if (name == "node") {
        file.openNodes.pop_back();
    }
}

void OnColladaText(GMarkupParseContext* context, const gchar* text, gsize length, gpointer user, GError** /*error*/)
{
    ColladaFile& file = *static_cast<ColladaFile*>(user);
    const std::string element = g_markup_parse_context_get_element(context);
    if (element == "authoring_tool") {
        file.isFromBlender = file.isFromBlender || std::string_view(text, length).starts_with("Blender");
    } else if (file.openItem != nullptr && file.openItem->texts[element].empty()) {
        file.openItem->texts[element].assign(text, length);
    }
}

Light ToLight(const ColladaItem& item, bool isFromBlender)
{
    Light light;
    light.Type = item.Has("point") ? LightType::Point : LightType::Spot;
    light.Type = item.Has("directional") ? LightType::Directional : light.Type;
    light.Color = item.Vector("color", 1.0f);
    light.DiffuseIntensity = item.Number("intensity", 1.0f);
    light.Attenuation = {item.Number("constant_attenuation", 1.0f), item.Number("linear_attenuation", 0.0f),
                         item.Number("quadratic_attenuation", 0.0f)};
    light.Cutoff = 0.5f * item.Number("falloff_angle", 180.0f);

    // Blender writes the watts of a lamp as its colour, an attenuation that its renderers do not use, and the soft
    // share of the cone as its exponent.
    if (isFromBlender && light.Type != LightType::Directional) {
        light.DiffuseIntensity /= 4.0f * glm::pi<float>();
        light.Attenuation = {0.0f, 0.0f, 1.0f};
        light.InnerCutoff = light.Cutoff * (1.0f - item.Number("falloff_exponent", 0.0f));
    }
    return light;
}

// Its size is given across, or up, or both. An orthographic one gives half of it.
Camera ToCamera(const ColladaItem& item)
{
    const float aspect = item.Number("aspect_ratio", 1.0f);
    const float slope = std::tan(glm::radians(0.5f * item.Number("xfov", 60.0f))) / aspect;
    return {.fov = item.Number("yfov", glm::degrees(2.0f * std::atan(slope))),
            .orthographicHeight = 2.0f * item.Number("ymag", item.Number("xmag", 0.0f) / aspect)};
}

} // namespace

bool AddColladaLightsAndCameras(std::string_view xml, Source& source)
{
    ColladaFile file;
    const GMarkupParser parser{OnColladaStart, OnColladaEnd, OnColladaText, nullptr, nullptr};
    const std::unique_ptr<GMarkupParseContext, decltype(&g_markup_parse_context_free)> context(
        g_markup_parse_context_new(&parser, {}, &file, nullptr), g_markup_parse_context_free);
    if (g_markup_parse_context_parse(context.get(), xml.data(), static_cast<gssize>(xml.size()), nullptr) == FALSE) {
        return false;
    }

    // Both look along their node's -Z.
    const std::vector<glm::mat4> places = RootFromNodes(source.nodes);
    for (std::size_t node = 0; node < places.size(); ++node) {
        for (const ColladaFile::Use& use : file.uses) {
            if ((use.nodeId.empty() ? use.nodeName : use.nodeId) != source.nodes[node].name) {
                continue;
            }
            if (const ColladaItem& item = file.items[use.item]; item.Has("optics")) {
                Camera camera = ToCamera(item);
                camera.position = places[node][3];
                camera.direction = -places[node][2];
                camera.up = places[node][1];
                source.cameras.push_back({use.nodeName.empty() ? use.nodeId : use.nodeName, camera});
            } else if (item.Has("point") || item.Has("spot") || item.Has("directional")) {
                Light& light = source.lights.emplace_back(ToLight(item, file.isFromBlender));
                light.Position = places[node][3];
                light.Direction = -places[node][2];
            }
        }
    }
    if (file.isFromBlender) { // it writes its objects to Collada from last to first
        std::ranges::reverse(source.lights);
        std::ranges::reverse(source.cameras);
    }
    return true;
}

} // namespace gnomon
