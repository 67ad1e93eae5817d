#include "shadow/CameraSamples.h"

#include <gnomon/gl/Driver.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

constexpr int kRows = 45;
constexpr unsigned kFramesBetweenPictures = 8; // while objects move in front of a still camera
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

} // namespace

bool CameraSamples::Update(const Scene& scene, const ShadowCache& changes, ShadowMapTechnique& technique, bool mayLag)
{
    const bool isMoving = !changes.Changes().empty();
    const unsigned frames = std::exchange(m_framesInMotion, isMoving ? m_framesInMotion + 1 : 0);
    const bool hasUnseenMoves = frames > 0 && frames % kFramesBetweenPictures != 1;
    m_isOutOfDate = m_isOutOfDate || (isMoving ? frames % kFramesBetweenPictures == 0 : hasUnseenMoves) ||
                    changes.HasOtherMeshes() || !std::ranges::equal(scene.cameras, m_cameras) ||
                    scene.pictureHeight != m_pictureHeight;
    const bool mustWait = !mayLag || m_cameras.empty();
    m_cameras.assign(scene.cameras.begin(), scene.cameras.end());
    m_pictureHeight = scene.pictureHeight;

    bool hasNewPoints = false;
    if (!m_pictures.empty() &&
        (mustWait || glClientWaitSync(m_fence.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED)) {
        Read();
        hasNewPoints = true;
    }
    if (m_pictures.empty() && std::exchange(m_isOutOfDate, false)) {
        const NamedPass pass("FocusPass");
        std::ranges::for_each(scene.cameras, [&](const View& camera) { Draw(scene, camera, technique); });
        if (mustWait) {
            Read();
            return true;
        }
        m_fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), [](GLsync fence) { glDeleteSync(fence); });
    }
    return hasNewPoints;
}

float CameraSamples::PixelsForAPoint() const
{
    return std::pow(kOverscan * static_cast<float>(m_pictureHeight) / kRows, 2.0f);
}

void CameraSamples::Draw(const Scene& scene, const View& camera, ShadowMapTechnique& technique)
{
    View view = camera;
    view.clipFromView = glm::scale(glm::mat4(1.0f), {1.0f / kOverscan, 1.0f / kOverscan, 1.0f}) * view.clipFromView;
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    const glm::dvec2 scale(view.clipFromView[0][0], view.clipFromView[1][1]);
    const glm::ivec2 size(std::clamp(std::abs(kRows * scale.y / scale.x), 8.0, 3.0 * kRows), kRows);
    if (!m_target || m_target->Size() != size) {
        m_target.emplace("What the camera sees", size,
                         FramebufferLayout{.targets = {}, .depth = DepthFormat::Depth32F});
    }
    m_target->Clear();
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
    m_pictures.push_back({view, size, GLObject::Buffer(GL_PIXEL_PACK_BUFFER, "What the camera sees")});
    glBufferData(GL_PIXEL_PACK_BUFFER, GLsizeiptr{sizeof(float)} * size.x * size.y, nullptr, GL_STREAM_READ);
    glReadPixels(0, 0, size.x, size.y, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void CameraSamples::Read()
{
    m_points.clear();
    for (const DepthPicture& picture : std::exchange(m_pictures, {})) {
        std::vector<float> depths(static_cast<std::size_t>(picture.size.x * picture.size.y));
        glBindBuffer(GL_PIXEL_PACK_BUFFER, picture.buffer.Id());
        glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(std::span(depths).size_bytes()),
                           depths.data());
        AddPoints(picture, depths);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void CameraSamples::AddPoints(const DepthPicture& picture, std::span<const float> depths)
{
    // 1. Turn the depths back into positions.
    const View& view = picture.view;
    const glm::ivec2 size = picture.size;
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

    // 2. Find each one's slope from its neighbours.
    const glm::dmat4 worldFromView = glm::inverse(view.viewFromWorld);
    const glm::dvec2 scale(view.clipFromView[0][0], view.clipFromView[1][1]);
    std::vector<glm::dvec3> normals(positions.size(), glm::dvec3(0.0));
    std::vector<std::pair<std::size_t, glm::ivec2>> creases; // a point and its pixel
    for (int i = 0; i < size.x * size.y; ++i) {
        const int x = i % size.x;
        const int y = i / size.x;
        if (const Position here = at(x, y)) {
            const double depth = view.IsPerspective() ? -here->z : 1.0;
            const glm::dvec2 spacing = 2.0 * depth / scale / glm::dvec2(size);
            const double pixel = 2.0 * depth / (scale.y * double{kOverscan}) / m_pictureHeight;
            const Step right = StepAlongSurface(at(x - 1, y), *here, at(x + 1, y), {spacing.x, 0.0, 0.0});
            const Step up = StepAlongSurface(at(x, y - 1), *here, at(x, y + 1), {0.0, spacing.y, 0.0});
            m_points.push_back({worldFromView * glm::dvec4(*here, 1.0),
                                glm::dmat3(worldFromView) * right.along * (pixel / spacing.x),
                                glm::dmat3(worldFromView) * up.along * (pixel / spacing.y), std::abs(pixel)});
            normals[static_cast<std::size_t>(i)] = glm::cross(m_points.back().stepRight, m_points.back().stepUp);
            if (right.isInCrease || up.isInCrease) {
                creases.emplace_back(m_points.size() - 1, glm::ivec2(x, y));
            }
        }
    }

    // 3. Note which way the sides of each crease face.
    constexpr std::array<glm::ivec2, 8> kAround = {
        {{-2, 0}, {-1, 0}, {1, 0}, {2, 0}, {0, -2}, {0, -1}, {0, 1}, {0, 2}}};
    for (const auto& [point, pixel] : creases) {
        for (const glm::ivec2 step : kAround) {
            const glm::ivec2 beside = glm::clamp(pixel + step, glm::ivec2(0), size - 1);
            const int place = beside.y * size.x + beside.x;
            m_points[point].creaseNormals.push_back(normals[static_cast<std::size_t>(place)]);
        }
    }
}

} // namespace gnomon
