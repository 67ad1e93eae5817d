#include "shadow/lamps/Lamp.h"

#include "core/Lamps.h"
#include "shadow/fit/Fit.h"

namespace gnomon {
namespace {

// A cube can split its faces, and so is the finer choice for a wider cone than this.
constexpr float kWidestSingleLamp = 30.0f;

Bounds Overlap(const Bounds& a, const Bounds& b)
{
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

// A box around the part of `bounds` that a cube's face sees. Along the face's axis, a point is at least as far from the
// lamp as it is across it.
Bounds WithinFace(Bounds bounds, const glm::vec3& lamp, int face)
{
    const int axis = face / 2;
    const glm::vec3 gap = glm::abs(glm::clamp(lamp, bounds.min, bounds.max) - lamp);
    const float nearest = std::max(gap[(axis + 1) % 3], gap[(axis + 2) % 3]);
    const float farthest = face % 2 == 0 ? bounds.max[axis] - lamp[axis] : lamp[axis] - bounds.min[axis];
    Bounds seen{lamp - farthest, lamp + farthest};
    (face % 2 == 0 ? seen.min : seen.max)[axis] = lamp[axis] + (face % 2 == 0 ? nearest : -nearest);
    return Overlap(bounds, seen);
}

bool MeetsCone(const Light& light, const View& face)
{
    constexpr float kToCorner = 55.0f; // degrees from a face's axis
    const glm::vec3 direction = glm::mat3(face.viewFromWorld) * glm::normalize(light.Direction);
    return light.Type == LightType::Point || -direction.z > std::cos(glm::radians(light.Cutoff + kToCorner));
}

} // namespace

bool IsInRange(const Light& light, const Bounds& bounds)
{
    return !HasRange(light) || DistanceTo(bounds, light.Position) <= light.Range;
}

void FitFaces(Lamp& lamp, std::span<const Box> boxes, std::span<const Bounds> worldBounds,
              const std::vector<bool>& casts)
{
    const Light& light = lamp.light;
    std::vector<std::size_t> inRange;
    std::vector<Box> receivers;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (IsInRange(light, worldBounds[i])) {
            inRange.push_back(i);
            receivers.push_back(boxes[i]);
        }
    }

    const bool isCube = lamp.faces.size() == 6;
    for (int number = 0; LampFace & face : lamp.faces) {
        face.view = isCube ? CubeFaceView(light, number, {}, receivers, 0.0f) : SpotView(light, {}, receivers, 0.0f);
        if (HasRange(light) && face.view.zFar > 1.1f * light.Range) { // a wide ground goes on long past the range
            const float zFar = 1.1f * light.Range;
            const float zNear = std::min(face.view.zNear, 0.25f * zFar);
            face.view.clipFromView[2][2] = -(zFar + zNear) / (zFar - zNear);
            face.view.clipFromView[3][2] = -2.0f * zFar * zNear / (zFar - zNear);
            face.view.zNear = zNear;
            face.view.zFar = zFar;
        }
        face.lit.clear();
        face.hasCasters = false;
        for (const std::size_t i : inRange) {
            Bounds lit = HasRange(light) ? Overlap(worldBounds[i], AroundRange(light)) : worldBounds[i];
            lit = isCube ? WithinFace(lit, light.Position, number) : lit;
            if (glm::all(glm::lessThanEqual(lit.min, lit.max)) && face.view.MaySee(boxes[i]) &&
                MeetsCone(light, face.view)) {
                face.lit.push_back(lit);
                face.hasCasters = face.hasCasters || casts[i];
            }
        }
        ++number;
    }
    lamp.isOutOfDate = false;
}

std::size_t FacesOf(const Light& light)
{
    if (!light.CastsShadow || light.Type == LightType::Directional) {
        return 0;
    }
    return light.Type == LightType::Spot && light.Cutoff <= kWidestSingleLamp ? 1 : 6;
}

} // namespace gnomon
