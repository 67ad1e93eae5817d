#include "import/fbx/Scene.h"

#include <glm/gtc/constants.hpp>

namespace gnomon::fbx {
namespace {

double UnitsInAMetre(const File& file)
{
    return 100.0 / file.Root().Number("UnitScaleFactor", 1.0); // that is centimetres in a unit
}

// The way that the node looks: at another node if it names one, and otherwise along this axis of its own.
glm::vec3 DirectionOf(std::size_t node, const glm::vec3& axis, std::span<const glm::mat4> places, const Scene& scene)
{
    for (const auto& [target, property] : scene.models[node]->children) {
        if (property == "LookAtProperty" && scene.nodeOf.contains(target)) {
            return places[scene.nodeOf.at(target)][3] - places[node][3];
        }
    }
    return glm::mat3(places[node]) * axis;
}

// Nothing for an area light.
std::optional<Light> ReadLight(const Element& from, const File& file)
{
    constexpr std::array kTypes = {LightType::Point, LightType::Directional, LightType::Spot};
    const std::size_t type = ToIndex(from.Number("LightType", 0.0));
    if (type >= kTypes.size() || from.Number("CastLight", 1.0) == 0.0) {
        return std::nullopt;
    }
    Light light;
    light.Type = kTypes.at(type);
    light.Color = from.Vector("Color", glm::dvec3(1.0));
    double intensity = from.Number("Intensity", 100.0) / 100.0;
    double decay = from.Number("DecayType", 0.0); // the power of the distance

    // Blender writes the watts of a lamp, which spread over a sphere, and its renderers ignore the decay.
    if (file.isFromBlender && light.Type != LightType::Directional) {
        intensity *= UnitsInAMetre(file) * UnitsInAMetre(file) / (4.0 * glm::pi<double>());
        decay = 2.0;
    }
    light.DiffuseIntensity = static_cast<float>(intensity);
    light.Attenuation = {decay < 1.0 ? 1.0f : 0.0f, decay == 1.0 ? 1.0f : 0.0f, decay > 1.0 ? 1.0f : 0.0f};
    if (from.Number("EnableFarAttenuation", 0.0) != 0.0) {
        light.Range = static_cast<float>(from.Number("FarAttenuationEnd", 0.0));
    }
    if (light.Type == LightType::Spot) { // these are whole angles
        light.Cutoff = static_cast<float>(0.5 * from.Number("OuterAngle", 45.0));
        light.InnerCutoff = static_cast<float>(0.5 * from.Number("InnerAngle", 0.0));
    }
    return light;
}

// The tangent of half the picture's vertical angle.
double VerticalSlope(const Element& from, double pictureAspect)
{
    const auto slopeOf = [&](const char* angle) { return std::tan(glm::radians(0.5 * from.Number(angle, 40.0))); };
    const glm::dvec2 film(from.Number("FilmWidth", 0.816), from.Number("FilmHeight", 0.612)); // inches
    glm::dvec2 slopes = 0.5 * 25.4 * film / from.Number("FocalLength", 35.0);
    switch (ToIndex(from.Number("ApertureMode", 2.0))) { // which of its numbers counts
    case 0: slopes = {slopeOf("FieldOfViewX"), slopeOf("FieldOfViewY")}; break;
    case 1: slopes = slopeOf("FieldOfView") * film / film.x; break;
    case 2: slopes = slopeOf("FieldOfView") * film / film.y; break;
    default: break;
    }
    switch (ToIndex(from.Number("GateFit", 0.0))) { // how the picture lies on the film, if their shapes differ
    case 2: return slopes.x / pictureAspect;
    case 3: return std::min(slopes.x / pictureAspect, slopes.y);
    case 4: return std::max(slopes.x / pictureAspect, slopes.y);
    default: return slopes.y;
    }
}

Camera ReadCamera(const Element& from, const File& file)
{
    const double aspect = from.Number("AspectWidth", 320.0) / from.Number("AspectHeight", 200.0);
    Camera camera;
    camera.fov = static_cast<float>(glm::degrees(2.0 * std::atan(VerticalSlope(from, aspect))));
    if (from.Number("CameraProjectionType", 0.0) == 1.0) { // Autodesk's programs count the width in 30 units
        const double width = from.Number("OrthoZoom", 1.0) * (file.isFromBlender ? UnitsInAMetre(file) : 30.0);
        camera.orthographicHeight = static_cast<float>(width / std::max(aspect, 1.0));
    }
    return camera;
}

} // namespace

// A light shines along its node's -Y, and a camera looks along +X.
void AddLightsAndCameras(const Scene& scene)
{
    const std::vector<glm::mat4> places = RootFromNodes(scene.source.nodes);
    for (std::size_t node = 1; node < places.size(); ++node) {
        for (const Element* attribute : scene.models[node]->Children("NodeAttribute", "Light")) {
            if (std::optional<Light> light = ReadLight(*attribute, scene.file)) {
                light->Position = places[node][3];
                light->Direction = DirectionOf(node, {0, -1, 0}, places, scene);
                scene.source.lights.push_back(*light);
            }
        }
        for (const Element* attribute : scene.models[node]->Children("NodeAttribute", "Camera")) {
            Camera camera = ReadCamera(*attribute, scene.file);
            camera.position = places[node][3];
            camera.direction = DirectionOf(node, {1, 0, 0}, places, scene);
            camera.up = camera.direction == glm::vec3(places[node][0]) ? places[node][1] : glm::vec3(0, 1, 0);
            scene.source.cameras.push_back({scene.source.nodes[node].name, camera});
        }
    }
}

} // namespace gnomon::fbx
