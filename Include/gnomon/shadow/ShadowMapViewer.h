#pragma once

#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/gl/Technique.h>
#include <gnomon/shadow/ShadowMapFBO.h>

namespace gnomon {

struct AtlasTile;

// Shows a shadow map as a picture: dark is near the light, pale is far from it, and blue is nothing at all.
class ShadowMapViewer {
public:
    ShadowMapViewer();

    // Fills the viewport. `view` is the one that the layer was drawn from.
    void Render(const ShadowMapFBO& maps, const View& view, int layer = 0);

    // The same for one view of a ShadowSystem.
    void Render(const ShadowMapFBO& maps, const AtlasTile& tile);

    // In a square along the viewport's bottom edge; `slot` counts from the right.
    void RenderInset(const ShadowMapFBO& maps, const View& view, int layer = 0, int slot = 0);

private:
    Technique m_technique{"ShadowMapViewer"};
    ScreenTriangle m_triangle;
};

} // namespace gnomon
