#pragma once

#include "shadow/fit/Focus.h"
#include <gnomon/gl/ColorFBO.h>
#include <gnomon/shadow/ShadowSystem.h>

namespace gnomon {

// Keeps each light's tiles on what the camera sees, which it learns from a small depth picture. Reading that back
// waits for the GPU, so it is done only when the camera or the scene has changed.
class CameraFocus {
public:
    struct Scene {
        std::span<const Object> objects;
        std::span<const CustomCaster> custom;
        std::span<const Box> receivers;
        std::span<const Light> lights;
        std::span<const View> cameras; // the cascades are measured from the first
        int pictureHeight;
        int mapSize;
    };

    // Gives the shadows their tiles. Leaves another framebuffer bound.
    void Update(const Scene& scene, ShadowMapTechnique& technique, std::span<LightShadow> shadows);

    // False if plain maps in the same memory would be about as sharp.
    bool GainsResolution() const { return m_gainsResolution; }

private:
    struct LightTiles {
        std::vector<glm::vec3> gridKey; // all that its texel grid depends on
        TileSlots slots;
        float gain = 1.0f; // see GainOverPlainMap
    };

    std::vector<SeenPoint> ReadSeenPoints(const Scene& scene, const View& camera, ShadowMapTechnique& technique);

    std::optional<ColorFBO> m_depths;
    std::vector<SeenPoint> m_seen;
    std::vector<LightTiles> m_lights;
    bool m_gainsResolution = false;

    // The frame before.
    std::vector<Object> m_objects;
    std::vector<Box> m_receivers;
    std::vector<View> m_cameras;
    int m_pictureHeight = 0;
    unsigned m_framesInMotion = 0;
    bool m_hasUnseenMoves = false;
};

} // namespace gnomon
