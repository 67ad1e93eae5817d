// Puts texels where the camera looks, after Lauritzen, Salvi and Lefohn 2011, "Sample Distribution Shadow Maps".
//
//     what the camera sees -> ReceiverSamples.cpp: how fine the texels should be at each place
//                          -> Tiles.cpp: how large the coarse view should be, and which tiles to lay over it
#pragma once

#include "shadow/fit/Fit.h"

#include <functional>

namespace gnomon {

// The surface at one pixel of a small picture from the camera.
struct SeenPoint {
    glm::dvec3 position;  // world space, like the steps
    glm::dvec3 stepRight; // along the surface, to the next pixel of the real picture
    glm::dvec3 stepUp;
    double pixelWidth;                       // of that picture, at this distance
    std::vector<glm::dvec3> creaseNormals{}; // in a crease, those of the surfaces around it
};

struct ReceiverSample {
    glm::vec2 place;   // on a face's image plane, from `ReceiverSamples::origin`
    float wantedTexel; // a width on that plane
    float weight;      // up to 1; less where there is no shadow now, or too little light for one to show
    float brightness;
};

struct ReceiverSamples {
    std::vector<ReceiverSample> points;
    glm::dvec3 origin{0.0}; // for the sun, the eye in the light's space
};

// One list for each face.
std::vector<ReceiverSamples> FindReceiverSamples(std::span<const SeenPoint> seen, float pixelsForAPoint,
                                                 const Light& light, const LightFit& fit, const SceneBounds& scene,
                                                 const glm::vec3& eye);

// A tile's or a cascade's outermost part fades into what lies under it. This is a share of its half width, as in
// Shaders/shadow_test.glsl.
constexpr float kViewFade = 0.08f;

// What one face has to work with.
struct FocusLimits {
    Window coarse; // at the least size that it may have
    std::vector<Window> cascades;
    int largestSize = 0;
    std::size_t mostTiles = 0;
    float pixelsForASample = 1.0f;
    float widestSingleTexel = 0.0f;   // in wanted widths, as a root mean square: up to this, one view is enough
    std::function<float(int)> border; // of a map of this size
};

struct FocusPlan {
    int coarseSize = 0;
    std::vector<Window> tiles{};

    // How things stood when other tiles were last looked for.
    float cost = 0.0f;
    float demand = 0.0f;
};

// Replaces the plan only for a clear gain. So from frame to frame most tiles stay as they are, and need no drawing.
void ImprovePlan(FocusPlan& plan, const ReceiverSamples& samples, const FocusLimits& limits);

} // namespace gnomon
