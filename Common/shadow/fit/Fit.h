// Fitting a light's views to a scene. FitLight.cpp has the steps, and the data goes one way through them:
//
//     casters   -> CasterBounds.cpp -> PerspectiveViews.cpp or Cascades.cpp: where a view points, and how wide it is
//     receivers -> core/DepthRange.cpp: its near and far planes
//
// Focus.h then lays finer tiles over these views, where the camera looks.
#pragma once

#include <gnomon/core/LightViews.h>

#include <optional>

namespace gnomon {

enum class Projection { None, Perspective, Cube, Orthographic }; // numbered as in Shaders/shadow_test.glsl

Projection ProjectionOf(const Light& light);

// A square on a light's image plane, and how many texels it gets. A perspective view's plane lies at a depth of 1. The
// sun's is in world units, across its direction.
struct Window {
    glm::dvec3 center{0.0}; // for the sun, z is a place near the scene, from which depths are measured
    double halfWidth = 1.0; // without the border
    int size = 0;           // texels along a side, with the border

    // The share of its width that is neither border nor room for texel snapping.
    static double InnerShare(int size, float border) { return 1.0 - 2.0 * (double{border} + 1.0 / std::max(size, 8)); }

    double Texel(float border) const { return 2.0 * halfWidth / (InnerShare(size, border) * size); }
    bool operator==(const Window&) const = default;
};

// What a light sees through a window on the image plane of `whole`. The depth range is not fitted yet.
View ViewThrough(const View& whole, const Window& window, float border);

struct SceneBounds {
    std::vector<Box> casters;
    std::vector<Box> receivers; // everything that is drawn, casters too
};

std::vector<Box> InRange(const Light& light, std::span<const Box> boxes);

// One side of a cube of views, or the only one of a spot light or the sun.
struct Face {
    View whole;                    // 90 degrees wide; for the sun, at the origin
    std::optional<Window> shadows; // around all shadows in it, if there can be any. It has no size yet.
};

struct LightFit {
    std::vector<Face> faces;
    std::optional<SceneBounds> inRange; // none for a light with no range

    // A vast flat ground whose shadow falls on nothing in sight. It is left out of the maps, where the rounding of its
    // depths would be coarser than the texels.
    std::optional<Box> skippedGround;
    bool dependsOnEye = false; // by whether that ground is seen from above

    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the scene outlives the fit's use
    const SceneBounds& Reached(const SceneBounds& scene) const { return inRange ? *inRange : scene; }
};

// `penumbraRoom` is the border that a filter draws penumbrae in; 0 if it draws none.
LightFit FitLight(const Light& light, const SceneBounds& scene, const glm::vec3& eye, float penumbraRoom);

// The same view, with its depth range fitted to the receivers that the light reaches.
View FitDepthRange(const View& view, const Light& light, const LightFit& fit, const SceneBounds& scene);

struct Sphere {
    glm::dvec3 center; // world space
    double radius;
};

// A sphere stays the same while its object turns on the spot, so whatever is fitted to these does too.
std::vector<Sphere> BoundingSpheres(std::span<const Box> boxes);

// What a light's maps have to cover, so that they hold every shadow.
struct CasterBounds {
    std::vector<Sphere> spheres;
    std::optional<Box> skippedGround{}; // as in LightFit, like the next
    bool dependsOnEye = false;
};

CasterBounds BoundCasters(std::span<const Box> casters);
CasterBounds BoundCasters(const SceneBounds& scene, const Light& light, const glm::vec3& eye);

// These zoom in on the spheres. With none, a view stays whole.
View SpotView(const Light& light, std::span<const Sphere> zoomOn, std::span<const Box> receivers, float border);
View CubeFaceView(const Light& light, int face, std::span<const Sphere> zoomOn, std::span<const Box> receivers,
                  float border);

View WholeSunView(const Light& light);
Window SunWindow(const View& whole, std::span<const Sphere> toCover);

// Around ever farther slices of what the camera sees, each with the distance that it reaches. The list ends before the
// first that would be as wide as `everything`.
std::vector<std::pair<Window, float>> CascadeWindows(const View& whole, const Window& everything,
                                                     std::span<const Box> receivers, const View& camera);

} // namespace gnomon
