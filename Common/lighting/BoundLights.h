#pragma once

#include "lighting/LampList.h"
#include "scene/EyeListener.h"
#include <gnomon/core/Lights.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <span>

namespace gnomon {

// The lights and shadows that a technique has been given. They may come in either order, and from different eyes, so it
// keeps both, and sets the uniforms again whenever one changes.
class BoundLights : public EyeListener {
public:
    static BoundLights& Of(Technique& technique);
    explicit BoundLights(Technique& technique);

    // Returns whether the list differs from the last one in more than its numbers.
    bool SetLights(std::span<const Light> lights);

    // A ShadowSystem has its lights in the caller's order. Until the next SetLights, these are taken to be sorted by
    // kind, so that the second spot light of each list is the same.
    void MatchShadowsByKind();

    void SetShadows(const ShadowSystem& shadows);
    void MoveEye(const glm::vec3& to) override;

    // For the probe and the usage checks.
    std::shared_ptr<const ShadowSystem> System() const { return m_system.lock(); }
    bool HasMissedAnUpdate() const { return System() && System()->Updates() != m_updatesSeen; }
    bool WereLightsEverGiven() const { return m_timesGiven > 1 || !m_lights.empty(); } // a constructor gives none

    const std::vector<Light>& Lights() const { return m_lights; }

    glm::vec3 eye{0.0f}; // MoveEye sets it

private:
    std::optional<std::size_t> ShadowOf(std::size_t light) const;
    void CompileFor(std::span<const Light> lights);
    void UploadLights();
    void UploadShadows();
    void UploadEyeOffset();

    Technique& m_technique;
    GLObject m_block; // the LightBlock of Shaders/light_list.glsl
    GLuint m_blockId = m_block.Id();
    std::vector<Light> m_lights;
    std::unique_ptr<LampList> m_lamps; // null if there are none
    int m_timesGiven = 0;              // 0 if its owner sets them by hand
    bool m_areSortedByKind = false;
    std::vector<Light> m_shadowed;        // the ShadowSystem's lights
    std::optional<glm::vec3> m_shadowEye; // none without a ShadowSystem
    bool m_isTraced = false;
    std::weak_ptr<const ShadowSystem> m_system;
    int m_updatesSeen = 0;
};

} // namespace gnomon
