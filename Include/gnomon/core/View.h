#pragma once

#include <gnomon/core/Bounds.h>

#include <span>
#include <utility>

namespace gnomon {

// What a camera or a light sees. View space looks along -Z, and distances along that axis are called depths.
struct View {
    // Double precision, because far from the origin this translation must cancel an object's almost exactly.
    glm::dmat4 viewFromWorld{1.0};
    glm::mat4 clipFromView{1.0f};
    glm::mat4 clipFromWorld{1.0f};
    float zNear = 0.0f;
    float zFar = 1.0f;

    // clipFromWorld * worldFromLocal, but as exact a long way from the origin as next to it.
    glm::mat4 ClipFrom(const glm::mat4& worldFromLocal) const;

    glm::vec3 Eye() const;

    // Camera-relative space is world space with its origin moved to the camera's eye. The lighting shaders work in it,
    // since its numbers stay small and exact however far from the origin the scene is.
    glm::mat4 WorldFromCameraRelative() const;

    bool IsPerspective() const { return clipFromView[2][3] != 0.0f; }

    // As MirroredView makes it: triangles then run the other way round.
    bool IsMirrored() const
    {
        return glm::determinant(viewFromWorld) * double{clipFromView[0][0] * clipFromView[1][1]} < 0.0;
    }

    // The start and the direction, in camera-relative space, of the ray through a place in the picture, which runs from
    // -1 to 1. One step along it is one unit of depth.
    std::pair<glm::vec3, glm::vec3> RayThrough(const glm::vec2& place) const;

    // False only if the box lies wholly beyond one side of the view.
    bool MaySee(const Box& box) const;

    bool operator==(const View&) const = default;
};

// The view matrix. `direction` may have any length but zero, and may be parallel to `up`.
glm::dmat4 ViewFromWorld(const glm::dvec3& eye, const glm::vec3& direction, const glm::vec3& up = {0, 1, 0});

// `fov` is vertical, in degrees.
View PerspectiveView(const glm::vec3& eye, const glm::vec3& direction, float fov, float aspect, float zNear,
                     float zFar);

// A square view that reaches `halfWidth` world units to each side. Depths may be negative.
View OrthographicView(const glm::dvec3& eye, const glm::vec3& direction, float halfWidth, float zNear, float zFar);

// What is seen in a mirror through `point`. A thing's reflection is at the same pixel as the place in the mirror that
// shows it. Clip the result by the same plane, or what lies behind the mirror is in the way.
View MirroredView(View view, const glm::vec3& point, const glm::vec3& normal);

// Sees only what lies on the side of a plane that `normal` points to. The plane becomes the near or the far plane, so
// it works with any shader; but depths are no longer those of the plain view, and zNear and zFar do not describe them.
View ClippedView(View view, const glm::vec3& point, const glm::vec3& normal);

// The same view, with its near and far planes drawn in around the parts of the boxes that it sees. In a
// perspective view, zNear / zFar is no less than `minNearOverFar`.
View FitDepthRange(const View& view, std::span<const Box> boxes, double minNearOverFar = 1e-5);

} // namespace gnomon
