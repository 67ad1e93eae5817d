#include "import/Lighting.h"

#include "core/Lamps.h"
#include "scene/Pieces.h"

#include <algorithm>

namespace gnomon {
namespace {

// False if it gives no light.
bool Tidy(Light& light)
{
    light.Color = glm::max(light.Color, 0.0f);
    if (const float brightest = std::max({light.Color.r, light.Color.g, light.Color.b}); brightest > 1.0f) {
        light.Color /= brightest;
        light.DiffuseIntensity *= brightest;
    }
    const glm::vec3 fade =
        glm::max(glm::vec3(light.Attenuation.Constant, light.Attenuation.Linear, light.Attenuation.Exp), 0.0f);
    const bool fades = light.Type != LightType::Directional && IsDirection(fade);
    light.Attenuation = fades ? LightAttenuation{fade.x, fade.y, fade.z} : LightAttenuation();
    light.Range = HasRange(light) ? light.Range : 0.0f;
    if (light.Type == LightType::Spot) {
        light.Cutoff = light.Cutoff > 1.0f ? std::min(light.Cutoff, 89.0f) : 1.0f;
        if (light.InnerCutoff) {
            light.InnerCutoff = *light.InnerCutoff > 0.0f ? std::min(*light.InnerCutoff, light.Cutoff) : 0.0f;
        }
    } else {
        light.Cutoff = Light().Cutoff;
        light.InnerCutoff.reset();
    }
    const bool isAimed = light.Type != LightType::Point && IsDirection(light.Direction);
    light.Direction = isAimed ? glm::normalize(light.Direction) : Light().Direction;
    return IsDirection(light.Color) && light.DiffuseIntensity > 0.0f && (isAimed || light.Type == LightType::Point) &&
           std::isfinite(light.DiffuseIntensity + glm::length(light.Position));
}

void KeepWithinLimits(std::vector<Light>& lights, const std::filesystem::path& file)
{
    std::vector<std::pair<float, std::size_t>> order; // the suns first, and then the brightest
    order.reserve(lights.size());
    for (const Light& light : lights) {
        order.emplace_back(-light.DiffuseIntensity * glm::length(light.Color), order.size());
    }
    std::ranges::sort(order);
    const auto lamps = std::ranges::stable_partition(
        order, [&](const auto& each) { return lights[each.second].Type == LightType::Directional; });
    order.erase(std::min(order.begin() + std::min<std::ptrdiff_t>(kMaxLights, std::ssize(order)), lamps.begin()),
                lamps.begin());
    order.resize(std::min(order.size(), kMaxLightsWithLamps));
    if (order.size() < lights.size()) {
        Warn(file.string() + ": only the " + std::to_string(order.size()) + " brightest of its " +
             std::to_string(lights.size()) + " lights are used; the limit is " + std::to_string(kMaxLightsWithLamps) +
             ", of which " + std::to_string(kMaxLights) + " may be directional");
        std::ranges::sort(order, std::less(), [](const auto& each) { return each.second; });
        std::vector<Light> kept(order.size());
        std::ranges::transform(order, kept.begin(), [&](const auto& each) { return lights[each.second]; });
        lights = std::move(kept);
    }
}

// False if it cannot be looked through.
bool Tidy(Camera& camera, const Bounds& bounds)
{
    const float size = glm::length(bounds.Size());
    camera.zFar = glm::distance(camera.position, bounds.Center()) + size;
    camera.zNear = 1e-4f * camera.zFar;
    camera.speed = 0.25f * size;
    camera.fov = camera.fov > 1.0f ? std::min(camera.fov, 170.0f) : 1.0f;
    if (!IsDirection(camera.direction) || !std::isfinite(camera.zFar + camera.orthographicHeight) ||
        !(camera.zNear > 0.0f)) {
        return false;
    }
    camera.orthographicHeight = std::abs(camera.orthographicHeight);
    camera.direction = glm::normalize(camera.direction);

    // Most cameras are level, and need no up of their own.
    const glm::vec3 up = IsDirection(camera.up) ? glm::normalize(camera.up) : Camera().up;
    const glm::dmat3 turn = glm::dmat3(ViewFromWorld({}, camera.direction, up)) *
                            glm::transpose(glm::dmat3(ViewFromWorld({}, camera.direction)));
    camera.up = turn[1][1] > 1.0 - 1e-7 ? Camera().up : up;
    return true;
}

// Some exporters leave a camera that looks at nothing.
bool Sees(Camera camera, const Bounds& bounds)
{
    camera.Zoom(3.0f);
    return camera.zFar < 50.0f * glm::length(bounds.Size()) && camera.GetView(1.0f).MaySee({bounds});
}

// Its author meant a bulb to shine, and a sky to let the sun in.
void LetLightOut(Model& model)
{
    std::vector<glm::vec3> points;
    for (const Light& light : model.lights) {
        if (light.Type != LightType::Directional) {
            points.push_back(light.Position);
        }
    }
    if (model.camera) {
        points.push_back(model.camera->position);
    }
    for (std::size_t i = 0; i < model.pieces.size(); i += 1 + model.pieces.size() / 64) {
        if (!Glows(model, model.pieces[i])) {
            points.push_back(model.pieces[i].bounds.Center());
        }
    }
    SwitchOffShadows(model, GlowingPiecesAround(model, points));
}

} // namespace

void PrepareLightsAndCameras(Model& model, const std::filesystem::path& file)
{
    std::vector<Light> lights;
    for (Light& light : model.lights) {
        if (Tidy(light)) {
            lights.push_back(light);
        }
    }
    KeepWithinLimits(lights, file);
    model.lights = std::move(lights);

    std::vector<NamedCamera> cameras;
    for (NamedCamera& named : model.cameras) {
        if (Tidy(named.camera, model.bounds)) {
            cameras.push_back(named);
            model.camera = model.camera || !Sees(named.camera, model.bounds) ? model.camera : named.camera;
        }
    }
    model.cameras = std::move(cameras);

    LetLightOut(model);
    const double exposure = model.lights.empty() ? 1.0 : ChooseExposure(model);
    for (Light& light : model.lights) {
        light.DiffuseIntensity = static_cast<float>(exposure * static_cast<double>(light.DiffuseIntensity));
    }
}

float LightArriving(const Light& light, const glm::vec3& point)
{
    const ShaderLight from = ToShaderLight(light, point);
    float arriving = std::max({from.color.r, from.color.g, from.color.b});
    if (light.Type == LightType::Directional) {
        return arriving;
    }
    const float d = glm::length(from.position);
    arriving /= glm::dot(from.attenuation, glm::vec3(1.0f, d, d * d));
    if (light.Type == LightType::Spot) {
        arriving *= glm::smoothstep(from.cone.x, from.cone.y, glm::dot(-from.position / d, from.direction));
    }
    const float left = HasRange(light) ? 1.0f - std::pow(std::min(d / light.Range, 1.0f), 4.0f) : 1.0f;
    return std::isfinite(arriving) ? arriving * left * left : 0.0f;
}

} // namespace gnomon
