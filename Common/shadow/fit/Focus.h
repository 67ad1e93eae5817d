// Puts texels where the camera looks, after Lauritzen, Salvi and Lefohn 2011, "Sample Distribution Shadow Maps".
//
// A light's view is treated as one huge map at every power-of-two zoom, of which only a few tiles are drawn. A tile
// lies on that map's texel grid, so moving it changes no texel, and shadow edges do not crawl.
//
//     what the camera sees -> ReceiverSamples.cpp: how fine the texels should be at each place -> Tiles.cpp: which
//     tiles
#pragma once

#include "shadow/fit/Fit.h"

namespace gnomon {

// The surface at one pixel of a small picture from the camera.
struct SeenPoint {
    glm::dvec3 position;  // world space, like the steps
    glm::dvec3 stepRight; // along the surface, to the next pixel of the real picture
    glm::dvec3 stepUp;
    double pixelWidth; // of that picture, at this distance
    bool isInCrease;
};

// A light's plane is where its tiles lie: for a perspective view it runs from -1 to 1 across that view, and for the
// sun it is in world units, across the light's direction.
struct ReceiverSample {
    std::size_t parent; // which of the light's views
    glm::vec2 place;    // on its plane, from `ReceiverSamples::origin`
    float wantedTexel;  // a width on that plane, like the next
    float parentTexel;
};

struct ReceiverSamples {
    std::vector<ReceiverSample> points;
    glm::dvec3 origin{0.0}; // for the sun, the eye in the light's space
};

// `finestTexel` is in world units: finer ones would show the rounding of large triangles.
ReceiverSamples FindReceiverSamples(std::span<const SeenPoint> seen, const Light& light, const LightShadow& shadow,
                                    const View& camera, int mapSize, double finestTexel);

struct FocusTile {
    std::size_t parent = 0;
    int level = 0;          // its width on the plane is 2 to this power
    glm::dvec3 center{0.0}; // on the plane; for the sun, z is a depth near the scene
};

// One for each layer that is kept for tiles.
using TileSlots = std::vector<std::optional<FocusTile>>;

// A tile's outermost part fades into what lies under it. This is a fraction of its half width, as in the shader.
constexpr float kTileFade = 0.08f;

// Starts from the tiles that there are, and replaces one only for a clear gain. So most stay as they are from frame
// to frame, and need no drawing.
void ImproveTiles(TileSlots& slots, const ReceiverSamples& samples, int mapSize, float border);

// How many times wider the seen texels would be with one plain map of twice the size, and no tiles. Texels that are
// finer than wanted count as just right.
float GainOverPlainMap(const TileSlots& slots, const ReceiverSamples& samples, int mapSize, float border);

// Sets shadow.tiles.
void PlaceTiles(const TileSlots& slots, const Light& light, std::span<const Box> receivers, LightShadow& shadow);

} // namespace gnomon
