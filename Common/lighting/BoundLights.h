#pragma once

#include "gl/Variant.h"
#include "shadow/lamps/LampList.h"
#include <gnomon/core/Lights.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <span>

namespace gnomon {

// What a shader needs to know of one light's shadow.
struct BoundShadow {
    Light light{.CastsShadow = false, .Attenuation = {}};
    glm::ivec2 layout{0}; // as in Shaders/shadow_layout.glsl, like the next two
    glm::ivec2 tiles{0};
    glm::vec4 cascadeReach{0.0f};
};

// The lights and shadows that a technique has been given. They may come in either order, and from different eyes, so it
// keeps both, and sets the uniforms again whenever one changes.
class BoundLights : public EyeListener {
public:
    static BoundLights& Of(Technique& technique);
    explicit BoundLights(Technique& technique);

    // A ShadowSystem has its lights in the caller's order. If these are sorted by kind, the second spot light of each
    // list is taken to be the same.
    // Returns whether the list differs from the last one in more than its numbers.
    bool SetLights(std::span<const Light> lights, bool areSortedByKind = false);
    void SetShadows(std::vector<BoundShadow> shadows, const glm::vec3& eye, bool isTraced);
    void MoveEye(const glm::vec3& eye) override;
    void SeeFrom(const View& camera) override;

    // From now on, a later Update of this system reaches the technique without another BindLights.
    void Follow(const ShadowSystem& shadows, bool withItsLights);
    static std::weak_ptr<const ShadowSystem> Handle(const ShadowSystem& shadows) { return shadows.m_self; }
    std::shared_ptr<const ShadowSystem> System() const { return m_system.lock(); }
    bool WereLightsEverGiven() const { return m_timesGiven > 1 || !m_lights.empty(); } // a constructor gives none

    const std::vector<Light>& Lights() const { return m_lights; }
    glm::vec3 Eye() const { return m_eye.value_or(glm::vec3(0.0f)); }

private:
    void CatchUp(const View& camera, bool isOnlyItsEye);
    void SetEye(const glm::vec3& eye);
    BoundShadow ShadowOf(std::size_t light) const;
    void CompileFor(std::span<const Light> lights);
    void UploadLights();
    void UploadShadows();
    void UploadEyeOffset();

    Technique& m_technique;
    GLObject m_block; // the LightBlock of Shaders/light_list.glsl
    std::vector<Light> m_lights;
    std::unique_ptr<LampList> m_lamps; // null if there are none
    int m_timesGiven = 0;              // 0 if its owner sets them by hand
    bool m_areSortedByKind = false;
    std::optional<glm::vec3> m_eye;
    std::vector<BoundShadow> m_shadows;
    std::optional<glm::vec3> m_shadowEye; // none without a ShadowSystem
    bool m_isTraced = false;
    std::weak_ptr<ShadowSystem> m_system;
    int m_updateSeen = 0;
    bool m_hasItsLights = false;
};

} // namespace gnomon
