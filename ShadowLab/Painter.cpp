#include "Painter.h"

#include <gnomon/gl/Driver.h>

namespace gnomon::lab {

Painter::Painter()
{
    m_pictureTechnique.AddShader(GL_VERTEX_SHADER, DataPath("Shaders/screen.vert"));
    m_pictureTechnique.AddShader(GL_FRAGMENT_SHADER, DataPath("LabShaders/picture.frag"));
    m_pictureTechnique.Finalize();
}

void Painter::DrawPicture(const Image& picture)
{
    BindTexture(0, GL_TEXTURE_2D, m_picture.Id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 picture.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    m_pictureTechnique.Enable();
    m_triangle.Render();
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void Painter::DrawMaps(const ShadowSystem& shadows, std::size_t light, const ProbeReport& probe, glm::ivec2 screen)
{
    glClearColor(0.01f, 0.01f, 0.012f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);

    std::vector<AtlasTile> tiles = shadows.Atlas().tiles;
    std::erase_if(tiles, [&](const AtlasTile& tile) { return tile.light != light; });
    const int count = std::max(static_cast<int>(tiles.size()), 1);
    const int rows = 1 + static_cast<int>(count > 3) + static_cast<int>(count > 8);
    const int columns = (count + rows - 1) / rows;
    const int cell = std::min(screen.x / columns, screen.y / rows);
    const glm::ivec2 margin = (screen - cell * glm::ivec2(columns, rows)) / 2;
    for (int i = 0; const AtlasTile& tile : tiles) {
        const glm::ivec2 corner = margin + cell * glm::ivec2(i % columns, rows - 1 - i / columns);
        DrawMap(shadows, tile, probe, corner + cell / 100, cell - cell / 50);
        ++i;
    }
    glViewport(0, 0, screen.x, screen.y);
}

void Painter::DrawAtlas(const ShadowSystem& shadows, glm::ivec2 screen)
{
    glClearColor(0.01f, 0.01f, 0.012f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    const std::vector<AtlasTile>& tiles = shadows.Atlas().tiles;
    std::map<int, int> places; // of the pages that are in use
    std::ranges::for_each(tiles, [&](const AtlasTile& tile) { places.emplace(tile.layer, places.size()); });

    const int count = std::max(static_cast<int>(places.size()), 1);
    int cell = std::min(screen.x, screen.y);
    while (cell > 1 && (screen.x / cell) * (screen.y / cell) < count) {
        --cell;
    }
    const int columns = std::min(screen.x / cell, count);
    const int rows = (count + columns - 1) / columns;
    const glm::ivec2 margin = (screen - cell * glm::ivec2(columns, rows)) / 2;
    for (const AtlasTile& tile : tiles) {
        const int place = places.at(tile.layer);
        const glm::ivec2 page = margin + cell * glm::ivec2(place % columns, rows - 1 - place / columns);
        const int side = cell - 3;
        const glm::ivec2 from = page + tile.corner * side / shadows.Maps()->Size();
        const glm::ivec2 size =
            glm::max(page + (tile.corner + tile.size) * side / shadows.Maps()->Size() - from - 1, 1);
        glViewport(from.x, from.y, size.x, size.y);
        m_viewer.Render(*shadows.Maps(), tile);
    }
    glViewport(0, 0, screen.x, screen.y);
}

void Painter::DrawProbeInset(const ShadowSystem& shadows, const ProbeReport& probe, glm::ivec2 screen)
{
    const int side = InsetSide(screen);
    for (const AtlasTile& tile : shadows.Atlas().tiles) {
        if (probe.row == tile.row) {
            DrawMap(shadows, tile, probe, {8, 8}, side);
        }
    }
    glViewport(0, 0, screen.x, screen.y);
}

void Painter::DrawMap(const ShadowSystem& shadows, const AtlasTile& tile, const ProbeReport& probe, glm::ivec2 corner,
                      int side)
{
    glViewport(corner.x, corner.y, side, side);
    m_viewer.Render(*shadows.Maps(), tile);
    if (probe.row == tile.row) { // cross-hairs that leave the texel itself in sight
        const glm::vec2 onTile = probe.uv * static_cast<float>(shadows.Maps()->Size()) - glm::vec2(tile.corner);
        const glm::ivec2 texel = corner + glm::ivec2(onTile) * side / tile.size;
        for (const int from : {-14, 4}) {
            Fill(texel + glm::ivec2(from, -1), {11, 3});
            Fill(texel + glm::ivec2(-1, from), {3, 11});
        }
    }
}

void Painter::DrawFrusta(const ShadowSystem& shadows, std::size_t light, const std::optional<View>& fittedFor,
                         const View& camera)
{
    // As in cascades.frag.
    constexpr std::array<glm::vec3, 6> kColors = {{{0.95f, 0.5f, 0.1f},
                                                   {0.15f, 0.5f, 0.95f},
                                                   {0.9f, 0.85f, 0.2f},
                                                   {0.7f, 0.3f, 0.65f},
                                                   {0.1f, 0.65f, 0.45f},
                                                   {0.85f, 0.85f, 0.85f}}};
    const NamedPass pass("Frusta");
    for (const AtlasTile& tile : shadows.Atlas().tiles) {
        if (tile.light == light) {
            m_lines.AddFrustum(tile.view, 0.6f * kColors.at((tile.row - 7 * light - 1) % kColors.size()));
        }
    }
    if (fittedFor && *fittedFor != camera) {
        m_lines.AddFrustum(*fittedFor, glm::vec3(0.0f));
    }
    glEnable(GL_DEPTH_CLAMP); // they reach beyond the scene that the camera's planes are fitted to
    glDepthFunc(GL_LEQUAL);
    m_lines.Render(camera);
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_CLAMP);
}

void Painter::Fill(glm::ivec2 corner, glm::ivec2 size)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(corner.x, corner.y, size.x, size.y);
    glClearColor(1.0f, 0.25f, 0.0f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace gnomon::lab
