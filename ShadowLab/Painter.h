#pragma once

#include "probe/Probe.h"
#include <gnomon/gl/Lines.h>
#include <gnomon/shadow/ShadowMapViewer.h>

namespace gnomon::lab {

// Draws what is not the scene itself, into the bound framebuffer.
class Painter {
public:
    Painter();

    // Over the whole viewport, with its codes as they are.
    void DrawPicture(const Image& picture);

    // All views of one light side by side, with the probed texel marked.
    void DrawMaps(const ShadowSystem& shadows, std::size_t light, const ProbeReport& probe, glm::ivec2 screen);

    // The pages of the atlas.
    void DrawAtlas(const ShadowSystem& shadows, glm::ivec2 screen);

    // Only the map that the probe read, in a corner.
    static int InsetSide(glm::ivec2 screen) { return std::min(screen.x, screen.y) / 4; }
    void DrawProbeInset(const ShadowSystem& shadows, const ProbeReport& probe, glm::ivec2 screen);

    // `fittedFor` is the camera that cascades were fitted for, if that is not the present one.
    void DrawFrusta(const ShadowSystem& shadows, std::size_t light, const std::optional<View>& fittedFor,
                    const View& camera);

    // A rectangle in the colour of marks. Leaves the scissor test off.
    static void Fill(glm::ivec2 corner, glm::ivec2 size);

private:
    void DrawMap(const ShadowSystem& shadows, const AtlasTile& tile, const ProbeReport& probe, glm::ivec2 corner,
                 int side);

    Technique m_pictureTechnique{"Picture"};
    GLObject m_picture = GLObject::Texture(GL_TEXTURE_2D, "Picture");
    ScreenTriangle m_triangle;
    ShadowMapViewer m_viewer;
    Lines m_lines;
};

} // namespace gnomon::lab
