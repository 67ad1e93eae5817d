#include "shadow/CameraFocus.h"

#include <gnomon/gl/Driver.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace gnomon {
namespace {

constexpr int kRows = 45;
constexpr unsigned kFramesBetweenReadbacks =
    8;                             // while objects move in front of a still camera, and once when they stop
constexpr float kOverscan = 1.08f; // the picture reaches past the screen, so that what comes into view is ready

using Position = std::optional<glm::dvec3>; // view space; none for the background

struct Step {
    glm::dvec3 along; // the surface, to the next sample
    bool isInCrease;
};

// Of the two neighbours, the nearer one is more likely to be on the same surface.
Step StepAlongSurface(const Position& before, const glm::dvec3& here, const Position& after, const glm::dvec3& facing)
{
    if (!before || !after) {
        return {before ? here - *before : after.value_or(here + facing) - here, false};
    }
    const glm::dvec3 back = here - *before;
    const glm::dvec3 on = *after - here;
    const bool isJoined = std::max(glm::length(back), glm::length(on)) < 8.0 * glm::length(facing);
    const glm::dvec3 bend =
        glm::normalize(on) - glm::normalize(back); // it points at the eye where the surface is concave
    return {glm::length(back) < glm::length(on) ? back : on, isJoined && glm::dot(bend, glm::normalize(here)) < -0.3};
}

// The rounding of a large triangle's depths grows with its size.
double FinestTexel(std::span<const Box> receivers, const LightShadow& shadow)
{
    float largest = 0.0f;
    for (const Box& box : receivers) {
        largest = std::max(largest, box == shadow.skippedGround ? 0.0f : glm::length(box.WorldBounds().Size()));
    }
    return 1e-6 * static_cast<double>(largest);
}

std::vector<glm::vec3> GridKeyOf(const Light& light, const LightShadow& shadow, const CameraFocus::Scene& scene)
{
    std::vector<glm::vec3> gridKey = {light.Position,
                                      light.Direction,
                                      {shadow.border, shadow.tileLayers, scene.mapSize},
                                      {static_cast<int>(light.Type), scene.pictureHeight, scene.objects.size()}};
    for (const View& view : shadow.views) {
        if (view.IsPerspective()) {
            gridKey.emplace_back(view.clipFromView[0][0], view.clipFromView[2][0], view.clipFromView[2][1]);
        }
    }
    return gridKey;
}

} // namespace

void CameraFocus::Update(const Scene& scene, ShadowMapTechnique& technique, std::span<LightShadow> shadows)
{
    const bool hasOtherMeshes =
        !std::ranges::equal(scene.objects, m_objects, std::equal_to(), &Object::mesh, &Object::mesh);
    const bool hasMoved =
        !std::ranges::equal(scene.objects, m_objects) || !std::ranges::equal(scene.receivers, m_receivers);
    const bool isReadbackDue = hasMoved ? m_framesInMotion % kFramesBetweenReadbacks == 0 : m_hasUnseenMoves;
    const bool hasChanged = hasOtherMeshes || !std::ranges::equal(scene.cameras, m_cameras) ||
                            scene.pictureHeight != m_pictureHeight || isReadbackDue;
    m_hasUnseenMoves = hasMoved && !hasChanged;
    m_framesInMotion = hasMoved ? m_framesInMotion + 1 : 0;
    m_objects = Snapshots(scene.objects);
    m_receivers.assign(scene.receivers.begin(), scene.receivers.end());
    m_cameras.assign(scene.cameras.begin(), scene.cameras.end());
    m_pictureHeight = scene.pictureHeight;
    if (hasChanged) {
        m_seen.clear();
        for (const View& camera : scene.cameras) {
            std::ranges::copy(ReadSeenPoints(scene, camera, technique), std::back_inserter(m_seen));
        }
    }

    m_lights.resize(shadows.size());
    for (std::size_t i = 0; i < shadows.size(); ++i) {
        LightShadow& shadow = shadows[i];
        std::vector<glm::vec3> gridKey = GridKeyOf(scene.lights[i], shadow, scene);
        const bool startsAfresh = hasOtherMeshes || gridKey != m_lights[i].gridKey;
        if (startsAfresh) {
            m_lights[i] = {std::move(gridKey), TileSlots(static_cast<std::size_t>(shadow.tileLayers))};
        }
        if (startsAfresh || hasChanged) {
            const ReceiverSamples samples = FindReceiverSamples(m_seen, scene.lights[i], shadow, scene.cameras[0],
                                                                scene.mapSize, FinestTexel(scene.receivers, shadow));
            ImproveTiles(m_lights[i].slots, samples, scene.mapSize, shadow.border);
            if (!samples.points.empty()) {
                m_lights[i].gain = GainOverPlainMap(m_lights[i].slots, samples, scene.mapSize, shadow.border);
            }
        }
        PlaceTiles(m_lights[i].slots, scene.lights[i], scene.receivers, shadow);
    }

    // It takes more gain to start than to go on, or the maps would change back and forth.
    const float leastGain = m_gainsResolution && !hasOtherMeshes ? 1.03f : 1.2f;
    m_gainsResolution = std::ranges::any_of(m_lights, [&](const LightTiles& light) { return light.gain > leastGain; });
}

std::vector<SeenPoint> CameraFocus::ReadSeenPoints(const Scene& scene, const View& camera,
                                                   ShadowMapTechnique& technique)
{
    // 1. Draw the depths.
    View view = camera;
    view.clipFromView = glm::scale(glm::mat4(1.0f), {1.0f / kOverscan, 1.0f / kOverscan, 1.0f}) * view.clipFromView;
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    const glm::dvec2 scale(view.clipFromView[0][0], view.clipFromView[1][1]);
    const glm::ivec2 size(std::clamp(std::abs(kRows * scale.y / scale.x), 8.0, 3.0 * kRows), kRows);
    if (!m_depths || m_depths->Size() != size) {
        m_depths.emplace("What the camera sees", size,
                         FramebufferLayout{.targets = {}, .depth = DepthFormat::Depth32F});
    }
    const NamedPass pass("FocusPass");
    m_depths->Clear();
    for (const Object& object : scene.objects) {
        if (const Box box = object.GetBox(); view.MaySee(box)) {
            technique.SetWVP(view.ClipFrom(box.worldFromLocal));
            object.Draw(technique, {.pass = DrawPass::Opaque});
        }
    }
    for (const CustomCaster& caster : scene.custom) {
        if (view.MaySee(caster.box)) {
            caster.draw(view);
        }
    }

    // 2. Turn them back into positions.
    std::vector<float> depths(static_cast<std::size_t>(size.x * size.y));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    const glm::dmat4 viewFromClip = glm::inverse(glm::dmat4(view.clipFromView));
    std::vector<Position> positions;
    for (int i = 0; const float depth : depths) {
        const glm::dvec2 across = (glm::dvec2(i % size.x, i / size.x) + 0.5) / glm::dvec2(size);
        const glm::dvec4 position = viewFromClip * glm::dvec4(2.0 * glm::dvec3(across, depth) - 1.0, 1.0);
        positions.push_back(depth < 1.0f && position.w > 0.0 ? Position(glm::dvec3(position) / position.w)
                                                             : std::nullopt);
        ++i;
    }
    const auto at = [&](int x, int y) {
        const int index = y * size.x + x;
        return x >= 0 && x < size.x && y >= 0 && y < size.y ? positions[static_cast<std::size_t>(index)] : std::nullopt;
    };

    // 3. Find each one's slope from its neighbours.
    const glm::dmat4 worldFromView = glm::inverse(view.viewFromWorld);
    std::vector<SeenPoint> seen;
    for (int i = 0; i < size.x * size.y; ++i) {
        const int x = i % size.x;
        const int y = i / size.x;
        if (const Position here = at(x, y)) {
            const double depth = view.IsPerspective() ? -here->z : 1.0;
            const glm::dvec2 spacing = 2.0 * depth / scale / glm::dvec2(size);
            const double pixel = 2.0 * depth / static_cast<double>(camera.clipFromView[1][1]) / scene.pictureHeight;
            const Step right = StepAlongSurface(at(x - 1, y), *here, at(x + 1, y), {spacing.x, 0.0, 0.0});
            const Step up = StepAlongSurface(at(x, y - 1), *here, at(x, y + 1), {0.0, spacing.y, 0.0});
            seen.push_back({worldFromView * glm::dvec4(*here, 1.0),
                            glm::dmat3(worldFromView) * right.along * (pixel / spacing.x),
                            glm::dmat3(worldFromView) * up.along * (pixel / spacing.y), std::abs(pixel),
                            right.isInCrease || up.isInCrease});
        }
    }
    return seen;
}

} // namespace gnomon
