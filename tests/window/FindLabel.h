#pragma once

#include "support/Desktop.h"

#include <imgui.h>

namespace gnomon::test {

// The pixels that ImGui's own font lights for a text, from its top left.
inline std::vector<glm::ivec2> PixelsOfText(const std::string& text)
{
    ImFontAtlas atlas;
    ImFont* font = atlas.AddFontDefault();
    unsigned char* texels = nullptr;
    glm::ivec2 size(0);
    atlas.GetTexDataAsAlpha8(&texels, &size.x, &size.y);
    std::vector<glm::ivec2> pixels;
    for (float pen = 0.0f; const char letter : text) {
        const ImFontGlyph& glyph = *font->FindGlyph(static_cast<ImWchar>(letter));
        const glm::ivec2 corner = glm::round(glm::vec2(glyph.U0, glyph.V0) * glm::vec2(size));
        for (int y = 0; y < static_cast<int>(glyph.Y1 - glyph.Y0); ++y) {
            for (int x = 0; x < static_cast<int>(glyph.X1 - glyph.X0); ++x) {
                if (texels[(corner.y + y) * size.x + corner.x + x] > 200) {
                    pixels.push_back(glm::ivec2(pen + glyph.X0, glyph.Y0) + glm::ivec2(x, y));
                }
            }
        }
        pen += glyph.AdvanceX;
    }
    return pixels;
}

// A pixel on the topmost widget that shows this text. Throws if none comes to show.
inline glm::ivec2 FindLabel(const Desktop& desktop, const std::string& text)
{
    const std::vector<glm::ivec2> letters = PixelsOfText(text);
    glm::ivec2 at(0);
    const auto isShown = [&] {
        const Image screen = desktop.Look();
        const auto isWhite = [&](glm::ivec2 pixel) {
            pixel += at;
            return pixel.x < screen.width && pixel.y < screen.height && screen.At(pixel.x, pixel.y).r > 240;
        };
        const auto isWhiteBelow = [&](glm::ivec2 pixel) {
            return isWhite(pixel + glm::ivec2(0, 1));
        }; // a bright surface
        for (at.y = 0; at.y < screen.height; ++at.y) {
            for (at.x = 0; at.x < screen.width; ++at.x) {
                if (std::ranges::all_of(letters, isWhite) &&
                    4 * std::ranges::count_if(letters, isWhiteBelow) < 3 * std::ssize(letters)) {
                    return true;
                }
            }
        }
        return false;
    };
    return Eventually(isShown) ? at + glm::ivec2(5, 6) : throw std::runtime_error("no widget shows " + text);
}

} // namespace gnomon::test
