#pragma once

#include "shadow/traced/Penumbrae.h"

namespace gnomon {

// All that a ShadowSystem knows of the filter "traced", which has triangles in place of maps.
class TracedShadows {
public:
    // Throws an Error, and changes nothing, as TracedScene::Update does.
    void Update(std::span<const Object> objects, std::span<const CustomCaster> custom, std::span<const Light> lights,
                const View& camera, int pictureHeight, int rays)
    {
        m_scene.Update(objects, custom, camera.Eye());
        if (!m_penumbrae && !Penumbrae::ChooseLights(lights, camera).empty()) {
            m_penumbrae.emplace();
        }
        if (m_penumbrae) {
            m_penumbrae->Update(m_scene, objects, lights, camera, pictureHeight, rays);
        }
    }

    void Bind(Technique& technique, const View& camera, int pictureHeight) const
    {
        m_scene.Bind(technique, camera, pictureHeight);
        m_penumbrae ? m_penumbrae->Bind(technique) : technique.SetOptionalUniform("gPenumbraLights", glm::vec4(-1.0f));
    }

    void Invalidate() { m_penumbrae ? m_penumbrae->Invalidate() : void(); }
    bool IsSettled() const { return !m_penumbrae || m_penumbrae->HasConverged(); }
    std::size_t MemoryBytes() const { return m_scene.MemoryBytes() + (m_penumbrae ? m_penumbrae->MemoryBytes() : 0); }

private:
    TracedScene m_scene;
    std::optional<Penumbrae> m_penumbrae; // once a light has a size
};

} // namespace gnomon
