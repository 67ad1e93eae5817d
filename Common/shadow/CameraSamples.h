#pragma once

#include "shadow/ShadowCache.h"
#include <gnomon/gl/ColorFBO.h>

namespace gnomon {

// What the cameras see, from a small depth picture of each. It is drawn only when a camera or the scene has changed.
class CameraSamples {
public:
    struct Scene {
        std::span<const Object> objects;
        std::span<const CustomCaster> custom;
        std::span<const View> cameras;
        int pictureHeight;
    };

    // Returns whether there are new points. With `mayLag` they are of an earlier frame, and it does not wait for the
    // GPU. Leaves another framebuffer bound.
    bool Update(const Scene& scene, const ShadowCache& changes, ShadowMapTechnique& technique, bool mayLag);

    const std::vector<SeenPoint>& Points() const { return m_points; }
    float PixelsForAPoint() const;
    bool IsSettled() const { return !m_isOutOfDate && m_pictures.empty(); }

private:
    struct DepthPicture {
        View view;
        glm::ivec2 size;
        GLObject buffer; // the GPU copies the depths into this, in its own time
    };

    void Draw(const Scene& scene, const View& camera, ShadowMapTechnique& technique);
    void Read();
    void AddPoints(const DepthPicture& picture, std::span<const float> depths);

    std::optional<ColorFBO> m_target;
    std::vector<DepthPicture> m_pictures; // drawn, and not read yet
    std::shared_ptr<std::remove_pointer_t<GLsync>> m_fence;
    std::vector<SeenPoint> m_points;
    bool m_isOutOfDate = false;

    // The frame before.
    std::vector<View> m_cameras;
    int m_pictureHeight = 0;
    unsigned m_framesInMotion = 0;
};

} // namespace gnomon
