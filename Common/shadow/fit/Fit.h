// Fitting a light's views to a scene. FitLight.cpp has the steps, and the data goes one way through them:
//
//     casters   -> CasterBounds.cpp -> PerspectiveViews.cpp or Cascades.cpp: where a view points, and how wide it is
//     receivers -> DepthRange.cpp: its near and far planes
//
// Focus.h then lays finer tiles over these views, where the camera looks.
#pragma once

#include <gnomon/core/LightViews.h>

namespace gnomon {

struct SceneBounds {
    std::vector<Box> casters;
    std::vector<Box> receivers; // everything that is drawn, casters too
};

struct FitSettings {
    int mapSize = 0;           // texels
    float border = 0.0f;       // see LightViews.h
    bool hasCascades = true;   // for a sun
    bool hasPenumbrae = false; // the filter draws them in the border, and so needs it to be wide enough
    bool isAllAround = false;  // cascades serve every direction from the eye, not only the camera's
};

// How many layers of the map array to keep for a light. A sun may come to use fewer.
int LayersFor(const Light& light, bool hasCascades);

LightShadow FitLight(const Light& light, const SceneBounds& scene, const View& camera, const FitSettings& settings);

struct Sphere {
    glm::dvec3 center; // world space
    double radius;
};

// A sphere stays the same while its object turns on the spot, so whatever is fitted to these does too.
std::vector<Sphere> BoundingSpheres(std::span<const Box> boxes);

// What a light's maps have to cover, so that they hold every shadow.
struct CasterBounds {
    std::vector<Sphere> spheres;
    std::optional<Box> skippedGround; // as in LightShadow
};

CasterBounds BoundCasters(std::span<const Box> casters);
CasterBounds BoundCasters(const SceneBounds& scene, const Light& light, const glm::vec3& eye);

// These zoom in on the spheres. With none, a view stays whole.
View SpotView(const Light& light, std::span<const Sphere> zoomOn, std::span<const Box> receivers, float border);
View CubeFaceView(const Light& light, int face, std::span<const Sphere> zoomOn, std::span<const Box> receivers,
                  float border);

View SunView(const Light& light, std::span<const Sphere> toCover, std::span<const Box> receivers, int mapSize,
             float border);

// No cascade is made larger than the spheres.
std::vector<Cascade> CascadeViews(const Light& light, std::span<const Sphere> toCover, std::span<const Box> receivers,
                                  const View& camera, int mapSize, float border, bool isAllAround = false);

} // namespace gnomon
