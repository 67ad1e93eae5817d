#pragma once

#include <gnomon/core/Runtime.h>

#include <glm/glm.hpp>

#include <array>
#include <limits>

namespace gnomon {

// A box along the axes of its own space. It starts empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    void Add(const glm::vec3& point)
    {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    bool IsEmpty() const { return min.x > max.x; }
    glm::vec3 Center() const { return 0.5f * (min + max); }
    glm::vec3 Size() const { return max - min; }

    // Bits 0, 1 and 2 of a corner's index choose the greater x, y and z.
    std::array<glm::vec3, 8> Corners() const;

    bool operator==(const Bounds&) const = default;
};

// An object's bounds, placed in the world. This is all that fitting and culling know of a scene.
struct Box {
    Bounds bounds;
    glm::mat4 worldFromLocal{1.0f};

    // Under 1 if it holds things that are far smaller than itself, as a level under a sky dome does. What is fitted to
    // the box's thickness, such as a near plane, is then fitted to this share of it.
    float fineness = 1.0f;

    bool isExact = false; // the object is this very box, or a flat sheet, and so casts no shadow on itself

    Bounds WorldBounds() const;

    bool operator==(const Box&) const = default;
};

} // namespace gnomon
