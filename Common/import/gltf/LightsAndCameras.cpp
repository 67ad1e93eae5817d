#include "import/gltf/Parts.h"

namespace gnomon::gltf {

void AddLight(const Asset& asset, const Json& node, const glm::mat4& modelFromNode, Source& source)
{
    const Json& reference = Extension(node, "KHR_lights_punctual");
    if (reference.is_null()) {
        return;
    }
    const Json& from =
        Extension(asset.root, "KHR_lights_punctual").at("lights").at(reference.at("light").get<std::size_t>());
    Light& light = source.lights.emplace_back();
    if (const auto type = from.at("type").get<std::string>(); type != "spot") {
        light.Type = type == "point" ? LightType::Point : LightType::Directional;
    }
    light.Color = VectorOr(from, "color", glm::vec4(1.0f));
    light.DiffuseIntensity = ValueOr(from, "intensity", 1.0f);
    light.Position = modelFromNode[3];
    light.Direction = -modelFromNode[2];
    light.Attenuation = {0.0f, 0.0f, 1.0f};
    light.Range = ValueOr(from, "range", 0.0f);
    light.Cutoff = glm::degrees(ValueOr(Member(from, "spot"), "outerConeAngle", glm::radians(45.0f)));
    light.InnerCutoff = glm::degrees(ValueOr(Member(from, "spot"), "innerConeAngle", 0.0f));
}

void AddCamera(const Asset& asset, const Json& node, const glm::mat4& modelFromNode, Source& source)
{
    if (!node.contains("camera")) {
        return;
    }
    const Json& from = asset.Item("cameras", node.at("camera"));
    source.cameras.push_back(
        {ValueOr(node, "name", ValueOr<std::string>(from, "name", "")),
         {.position = modelFromNode[3],
          .direction = -modelFromNode[2],
          .fov = glm::degrees(ValueOr(Member(from, "perspective"), "yfov", glm::radians(Camera().fov))),
          .orthographicHeight = 2.0f * ValueOr(Member(from, "orthographic"), "ymag", 0.0f),
          .up = modelFromNode[1]}});
}

} // namespace gnomon::gltf
