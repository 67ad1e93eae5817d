// Projections: the views from which a light's shadow maps are drawn. Plain maths, with no OpenGL.
//
// A `border` is the fraction of a map's width that is kept spare along each edge, so that a filter which reads a
// texel's neighbours never runs off the map.
#pragma once

#include <gnomon/core/Camera.h>
#include <gnomon/core/Lights.h>

#include <vector>

namespace gnomon {

// What the texels are spread over.
enum class Cover {
    Everything, // all that the light reaches
    Shadows,    // only where shadows can be, which makes them sharper. The shader must take what is off the map as lit.
};

// One view along a spot light's cone.
View FitSpotView(const Light& light, std::span<const Box> scene, float border = 0.0f, Cover cover = Cover::Everything);

// One orthographic view along a directional light, around the scene. It does not depend on the camera.
View FitSunView(const Light& light, std::span<const Box> scene, int mapSize = 2048, float border = 0.0f,
                Cover cover = Cover::Shadows);

// Six views from the light's position, along +X, -X, +Y, -Y, +Z and -Z.
std::array<View, 6> FitCubeViews(const Light& light, std::span<const Box> scene, float border = 0.0f,
                                 Cover cover = Cover::Everything);

constexpr std::size_t kMaxCascades = 4;

// A cascade fades into the next one over this last fraction of its reach.
constexpr float kCascadeBlend = 0.1f;

struct Cascade {
    View view;
    float reach = 0.0f; // it serves what the camera sees up to this distance from the eye
};

// Up to kMaxCascades views along a directional light, nearest to the camera first. Their texels stay at the same places
// in the world while the camera moves and turns. `mapSize` is in texels.
std::vector<Cascade> FitCascades(const Light& light, std::span<const Box> scene, const View& camera, int mapSize,
                                 float border = 0.0f, Cover cover = Cover::Everything);

} // namespace gnomon
