#include <gnomon/shadow/ShadowMapViewer.h>

#include <gnomon/gl/Driver.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <glm/gtc/type_ptr.hpp>

namespace gnomon {

ShadowMapViewer::ShadowMapViewer()
{
    m_technique.AddShader(GL_VERTEX_SHADER, DataPath("Shaders/screen.vert"));
    m_technique.AddShader(GL_FRAGMENT_SHADER, DataPath("Shaders/show_shadow_map.frag"));
    m_technique.Finalize();
}

void ShadowMapViewer::Render(const ShadowMapFBO& maps, const View& view, int layer)
{
    Render(maps, {.layer = layer, .size = maps.Size(), .view = view});
}

void ShadowMapViewer::Render(const ShadowMapFBO& maps, const AtlasTile& tile)
{
    const View& view = tile.view;
    constexpr int kUnit = 15; // the last one that every driver has, out of everybody's way
    const NamedPass pass("Show the shadow map");
    maps.BindDepthsForReading(kUnit);
    m_technique.Enable();
    m_technique.SetUniform("gDepths", kUnit);
    m_technique.SetUniform("gLayer", static_cast<float>(tile.layer));
    m_technique.SetUniform("gSquare", glm::vec3(tile.corner, tile.size) / static_cast<float>(maps.Size()));
    m_technique.SetUniform("gFarOverNear", view.IsPerspective() ? view.zFar / view.zNear : 1.0f);
    m_triangle.Render();
    glActiveTexture(GL_TEXTURE0);
}

void ShadowMapViewer::RenderInset(const ShadowMapFBO& maps, const View& view, int layer, int slot)
{
    glm::ivec4 viewport(0); // x, y, width, height
    glGetIntegerv(GL_VIEWPORT, glm::value_ptr(viewport));
    const int side = std::min(viewport[3] / 3, viewport[2] / std::max(maps.Layers() + 1, 3));
    const int margin = side / 16;

    glViewport(viewport.x + viewport[2] - (slot + 1) * (side + margin), viewport.y + margin, side, side);
    Render(maps, view, layer);
    glViewport(viewport.x, viewport.y, viewport[2], viewport[3]);
}

} // namespace gnomon
