// A ShadowSystem's views, in the form that shaders read.
#include <gnomon/shadow/ShadowSystem.h>

#include "gl/TextureBuffer.h"

#include <glm/gtc/matrix_transform.hpp>

namespace gnomon {

// As Shaders/view_list.glsl reads them.
void ShadowSystem::UploadViews() const
{
    std::vector<glm::vec4> texels;
    for (const glm::vec4& tile : ToShaderTiles()) {
        texels.insert(texels.end(), 7, tile);
    }
    for (const LightShadow& light : m_lights) {
        for (const auto& [layer, view] : light.Layers()) {
            const auto [matrix, depths, softness] = ToShaderView(light, view);
            std::ranges::copy(
                std::array{matrix[0], matrix[1], matrix[2], matrix[3], depths, glm::vec4(softness, 0.0f, 0.0f)},
                texels.begin() + std::ptrdiff_t{7} * layer);
        }
    }
    m_views->Upload(texels);
}

ShaderLightView ShadowSystem::ToShaderView(const LightShadow& light, const View& view) const
{
    const glm::mat4 mapFromClip = glm::scale(glm::translate(glm::mat4(1.0f), glm::vec3(0.5f)), glm::vec3(0.5f));
    const float width = 2.0f / view.clipFromView[0][0]; // in the world; for a perspective view, at a depth of 1
    return {
        .mapFromWorld = mapFromClip * view.ClipFrom(m_camera.WorldFromCameraRelative()),
        .depths = {view.zNear, view.zFar, view.IsPerspective() ? view.zFar / view.zNear : 1.0f,
                   m_settings.normalBias * width / static_cast<float>(m_maps ? m_maps->Size() : m_settings.mapSize)},
        .softness = {light.lightSize / width, light.border}};
}

std::vector<glm::vec4> ShadowSystem::ToShaderTiles() const
{
    constexpr float kViewSpacing = 4.0f;                  // as in the shader
    constexpr glm::vec4 kUnused(0.0f, 2.0f, 2.0f, -1.0f); // it holds no point
    std::vector<glm::vec4> packed(static_cast<std::size_t>(m_ownLayers), kUnused);
    for (const LightShadow& light : m_lights) {
        for (auto slot = static_cast<std::size_t>(light.firstTileLayer); const LightShadow::Tile& tile : light.tiles) {
            // Where the middle of the parent's map is in the tile, which runs from -1 to 1 inside its border.
            const View& parent = light.views.at(tile.parent);
            const glm::dvec4 middle = glm::dmat4(tile.view.clipFromView) * tile.view.viewFromWorld *
                                      glm::inverse(glm::dmat4(parent.clipFromView) * parent.viewFromWorld)[3];
            const float inside = 1.0f - 2.0f * light.border;
            const float scale = 2.0f * tile.view.clipFromView[0][0] / parent.clipFromView[0][0] / inside;
            const glm::vec2 start(0.5f + kViewSpacing * static_cast<float>(tile.parent), 0.5f);
            packed.at(slot++) = {scale, glm::vec2(glm::dvec2(middle) / middle.w) / inside - scale * start, tile.layer};
        }
    }
    return packed;
}

} // namespace gnomon
