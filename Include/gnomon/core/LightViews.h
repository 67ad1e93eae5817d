// Projections: the views from which a light's shadow maps are drawn. Plain maths, with no OpenGL.
//
// A `border` is the fraction of a map's width that is kept spare along each edge, so that a filter which reads a
// texel's neighbours never runs off the map.
#pragma once

#include <gnomon/core/Camera.h>
#include <gnomon/core/Lights.h>

#include <optional>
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

// The views of one light, which are consecutive layers of the shadow maps.
struct LightShadow {
    enum class Projection { None, Single, Cube, Cascades }; // numbered as in Shaders/shadow_test.glsl

    Projection projection = Projection::None;
    int firstLayer = 0;
    std::vector<View> views;
    glm::vec4 cascadeReach{0.0f}; // from the eye; 0 for a cascade that is not in use
    float border = 0.0f;
    float lightSize = 0.0f; // its radius, or for the sun the tangent of its angular radius

    // A vast flat ground whose shadow falls on nothing in sight. It is left out of the maps, where the rounding of its
    // depths would be coarser than the texels.
    std::optional<Box> skippedGround;

    // A part of one of those views, drawn again with finer texels where the camera needs them.
    struct Tile {
        View view;
        int layer = 0;          // it comes after those of the views
        std::size_t parent = 0; // the view that it zooms in on; for the sun, always the first
    };
    std::vector<Tile> tiles; // from the coarsest to the finest
    int firstTileLayer = 0;
    int tileLayers = 0; // how many are kept for tiles, in use or not

    // Its views and then its tiles, each with its layer.
    std::vector<std::pair<int, View>> Layers() const;
};

} // namespace gnomon
