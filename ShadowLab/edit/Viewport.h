#pragma once

#include <gnomon/core/Lights.h>
#include <gnomon/core/View.h>

#include <optional>

namespace gnomon::lab {

// Between the world and the window. Pixels are counted from the top left.
struct Viewport {
    View camera;
    glm::vec2 size{1.0f};

    // Nothing for what is behind the camera.
    std::optional<glm::vec2> PixelOf(const glm::vec3& point) const;

    // The part of a line that is in front of the camera.
    std::optional<std::array<glm::vec2, 2>> PixelsOf(const glm::vec3& from, const glm::vec3& to) const;

    // From the eye; of unit length.
    glm::vec3 RayThrough(glm::vec2 pixel) const;

    // Where a light's icon is. One that is out of sight stays at the edge of the window. The sun has no place, so its
    // icon lies on a ball in the middle of the view, on the side that it shines from.
    glm::vec2 IconOf(const Light& light) const;
    glm::vec2 SunBallCenter() const { return {0.5f * size.x, 0.45f * size.y}; }
    float SunBallRadius() const { return 0.4f * std::min(size.x, size.y); }

    // The direction that puts the sun's icon at this pixel, on the same half of the ball as now.
    glm::vec3 SunDirectionFor(glm::vec2 pixel, const glm::vec3& now) const;

    // Where a spot light's aiming handle is: on the ground if it shines down, and otherwise a way along its axis.
    glm::vec3 AimOf(const Light& light) const;

    // How far a drag between two pixels moves what was grabbed at `grip`: along the ground, or up and down.
    glm::vec3 DragStep(const glm::vec3& grip, glm::vec2 from, glm::vec2 to, bool isVertical) const;
};

// So many icons would hide the scene.
inline bool HasOnlyADot(std::span<const Light> lights, std::size_t light, bool isSelected)
{
    constexpr std::size_t kMostIcons = 16;
    return lights.size() > kMostIcons && !isSelected && lights[light].Type != LightType::Directional;
}

} // namespace gnomon::lab
