#include "grade/Export.h"

#include "core/Safekeeping.h"
#include "inspect/WriteObj.h"
#include "truth/Truth.h"
#include <gnomon/core/Error.h>

#include <nlohmann/json.hpp>

#include <bit>
#include <iostream>

namespace gnomon::lab {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

Json ToJson(const glm::dvec3& vector)
{
    return {vector.x, vector.y, vector.z};
}

Json ToJson(const glm::dmat4& matrix)
{
    Json numbers = Json::array();
    for (int i = 0; i < 16; ++i) {
        numbers.push_back(matrix[i / 4][i % 4]);
    }
    return numbers;
}

Json ToJson(const View& view)
{
    return {{"near", view.zNear},
            {"far", view.zFar},
            {"view", ToJson(view.viewFromWorld)},
            {"projection", ToJson(glm::dmat4(view.clipFromView))}};
}

Json Conventions()
{
    return {{"space", "right-handed, +Y up; a view looks along its -Z; angles are in degrees"},
            {"matrices", "16 numbers, column by column, as glUniformMatrix4fv takes them with transpose = GL_FALSE; "
                         "clip = projection * view * (x, y, z, 1)"},
            {"clip", "OpenGL's: x/w, y/w and z/w run from -1 to 1; (u, v, depth) = 0.5 * clip.xyz / clip.w + 0.5, and "
                     "v = 0 is the bottom"},
            {"triangles", "counter-clockwise from the front; both sides cast; a material with map_d has a hole where "
                          "that image is under one half"},
            {"outside", "a point that is outside every view of a light, or behind it, is lit; for a point light, use "
                        "the view along the axis that the point is farthest on"},
            {"cube_maps", "a point light's six views are zoomed on the shadows and are for six 2D maps; they do not "
                          "fit a cube map. For one, use cube_views: the faces from +X to -Z, as OpenGL orients them"},
            {"time", "the seconds at which things that move were caught; give the same --time to --grade"},
            {"depth_files", "PFM: three lines of text, then a 32-bit little-endian float for each texel, from the "
                            "bottom row; no bias; 1 is empty"},
            {"visibility", "visibility.png is ray-traced at pixel centres, from the light's centre: white is lit; "
                           "black is shadow, facing away, or background"}};
}

// One map for the sun, around the shadows that the camera sees.
View SunView(const Frame& frame, const Light& light, const RayTracer& tracer, glm::ivec2 size)
{
    const glm::dmat4 lightFromWorld = ViewFromWorld(frame.camera.Eye(), light.Direction);
    Bounds shadows;
    Bounds all;
    const int step = std::max(size.y / 270, 1);
    for (int i = 0; i < size.x / step * (size.y / step); ++i) {
        if (const std::optional<Hit> hit =
                tracer.HitAtPixel(step * glm::ivec2(i % (size.x / step), i / (size.x / step)), size)) {
            const glm::vec3 place = glm::mat3(lightFromWorld) * hit->position;
            all.Add(place);
            if (glm::dot(hit->faceNormal, light.Direction) < 0.0f && tracer.Blocker(*hit, light)) {
                shadows.Add(place);
            }
        }
    }
    const Bounds wanted = shadows.IsEmpty() ? all : shadows;
    const float halfWidth =
        wanted.IsEmpty() ? 1.0f
                         : 0.6f * std::max({wanted.Size().x, wanted.Size().y, 0.01f * glm::length(wanted.Center())});
    const glm::dvec3 center =
        glm::inverse(lightFromWorld) * glm::dvec4(wanted.IsEmpty() ? glm::vec3(0.0f) : wanted.Center(), 1.0);
    return FitDepthRange(OrthographicView(center, light.Direction, halfWidth, -halfWidth, halfWidth),
                         BoxesOf(frame.objects));
}

// What a first shadow mapper would use: no cascades and no tiles.
std::vector<View> ViewsOf(const Frame& frame, const Light& light, const RayTracer& tracer, glm::ivec2 size)
{
    constexpr float kBorder = 0.005f;
    if (light.Type == LightType::Directional) {
        return {SunView(frame, light, tracer, size)};
    }
    if (light.Type == LightType::Spot) {
        return {FitSpotView(light, BoxesOf(frame.objects), kBorder, Cover::Shadows)};
    }
    const std::array<View, 6> faces = FitCubeViews(light, BoxesOf(frame.objects), kBorder, Cover::Shadows);
    return {faces.begin(), faces.end()};
}

void WriteDepths(const Frame& frame, const View& view, int mapSize, const std::string& stem, ExportFolder& folder)
{
    const ShadowMapFBO map(mapSize);
    ShadowMapTechnique technique;
    map.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const Object& object : frame.objects) {
        if (object.castsShadow) {
            technique.SetWVP(view.ClipFrom(object.WorldMatrix()));
            object.Draw(technique, {.pass = DrawPass::Depth});
        }
    }
    Image picture(mapSize, mapSize);
    std::vector<float> depths(picture.pixels.size());
    glReadPixels(0, 0, mapSize, mapSize, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());

    const float farOverNear = view.IsPerspective() ? view.zFar / view.zNear : 1.0f;
    std::ranges::transform(depths, picture.pixels.begin(), [&](float depth) {
        return glm::u8vec4(glm::vec4(glm::vec3(255.0f * depth / (depth + (1.0f - depth) * farOverNear)), 255.0f));
    });
    folder.Add(stem + ".png", EncodeImage(picture, stem + ".png"));

    static_assert(std::endian::native == std::endian::little);
    const std::string side = std::to_string(mapSize);
    folder.Add(stem + ".pfm",
               "Pf\n" + side + " " + side + "\n-1.0\n" +
                   std::string(reinterpret_cast<const char*>(depths.data()), depths.size() * sizeof(float)));
}

Json CubeViews(const Light& light, std::span<const Box> scene)
{
    View view{.zNear = kLargestNumber, .zFar = 0.0f};
    for (const View& fitted : FitCubeViews(light, scene)) {
        view.zNear = std::min(view.zNear, fitted.zNear);
        view.zFar = std::max(view.zFar, fitted.zFar);
    }
    view.clipFromView = PerspectiveView({}, {0, 0, -1}, 90.0f, 1.0f, view.zNear, view.zFar).clipFromView;
    Json faces = Json::array();
    for (int face = 0; face < 6; ++face) {
        glm::vec3 way(0.0f);
        way[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
        view.viewFromWorld =
            ViewFromWorld(light.Position, way, face / 2 == 1 ? glm::vec3(0, 0, way.y) : glm::vec3(0, -1, 0));
        faces.push_back(ToJson(view));
    }
    return faces;
}

Json ToJson(const Light& light)
{
    Json json = {{"type", LightTypeNames().at(static_cast<std::size_t>(light.Type))},
                 {"casts_shadow", light.CastsShadow}};
    if (light.Type != LightType::Directional) {
        json["position"] = ToJson(glm::dvec3(light.Position));
    }
    if (light.Type != LightType::Point) {
        json["direction"] = ToJson(glm::normalize(glm::dvec3(light.Direction)));
    }
    if (light.Type == LightType::Spot) {
        json["cutoff"] = light.Cutoff;
    }
    return json;
}

void WriteFiles(const Frame& frame, const Scene& scene, glm::ivec2 size, ExportFolder& folder)
{
    RayTracer tracer;
    tracer.SetScene(frame.objects, frame.camera);

    const glm::dmat3 axes = glm::transpose(glm::dmat3(frame.camera.viewFromWorld));
    Json camera = {
        {"position", ToJson(glm::dvec3(frame.camera.Eye()))}, {"direction", ToJson(-axes[2])}, {"up", ToJson(axes[1])}};
    if (const float top = 1.0f / frame.camera.clipFromView[1][1]; frame.camera.IsPerspective()) {
        camera["fov"] = 2.0f * glm::degrees(std::atan(top));
    } else {
        camera["orthographic_height"] = 2.0f * top;
    }
    camera.update(ToJson(frame.camera));
    Json json = {{"about", "Exported by ShadowLab"},
                 {"conventions", Conventions()},
                 {"width", size.x},
                 {"height", size.y},
                 {"time", frame.seconds},
                 {"camera", camera},
                 {"light", frame.light},
                 {"map_size", scene.shadows.settings.mapSize},
                 {"non_casters", Json::array()}};
    for (std::size_t i = 0; i < frame.objects.size(); ++i) {
        if (!frame.objects[i].castsShadow) {
            json["non_casters"].push_back("object_" + std::to_string(i));
        }
        if (!std::ranges::all_of(frame.objects[i].mesh->GetModel().parts, &Part::castsShadow)) {
            json["non_casters"].push_back(NameOfNonCasters(i));
        }
    }
    std::vector<View> views;
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
        Json light = ToJson(frame.lights[i]);
        for (const View& view : ViewsOf(frame, frame.lights[i], tracer, size)) {
            light["views"].push_back(ToJson(view));
            if (i == frame.light) {
                light["views"].back()["depth_file"] = "depth-" + std::to_string(views.size()) + ".pfm";
                views.push_back(view);
            }
        }
        if (frame.lights[i].Type == LightType::Point) {
            light["cube_views"] = CubeViews(frame.lights[i], BoxesOf(frame.objects));
        }
        json["lights"].push_back(light);
    }
    WriteObj(frame.objects, "scene", "Exported by ShadowLab. World space; see scene.json.", ObjMaterials::OnlyHoles,
             [&](const std::string& name, std::string_view bytes) {
                 folder.Add(name, bytes);
                 return name;
             });
    folder.Add("scene.json", json.dump(2) + "\n");
    for (std::size_t i = 0; i < views.size(); ++i) {
        WriteDepths(frame, views[i], scene.shadows.settings.mapSize, "depth-" + std::to_string(i), folder);
    }
    const Image truth = TraceTruth(tracer, WithoutSize(frame.lights[frame.light]), size).ToImage();
    folder.Add("visibility.png", EncodeImage(truth, "visibility.png"));
}

} // namespace

void Export(const Frame& frame, const Scene& scene, glm::ivec2 size, const fs::path& folder)
{
    ExportFolder files(folder);
    WriteFiles(frame, scene, size, files);
    files.Commit();
    std::cout << "Exported to " << fs::absolute(folder).string() << '\n';
}

} // namespace gnomon::lab
