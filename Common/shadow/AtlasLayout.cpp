#include "shadow/AtlasLayout.h"

#include <utility>

namespace gnomon {
namespace {

double PagesOf(std::span<const AtlasTile> tiles, int pageSize)
{
    double pages = 0.0;
    for (const AtlasTile& tile : tiles) {
        pages += std::pow(0.25, std::round(std::log2(static_cast<double>(pageSize) / tile.size)));
    }
    return pages;
}

// Of two coarse views that fade into each other, this keeps the smaller.
bool IsFading(const AtlasTile& tile)
{
    return tile.opacity < 1.0f;
}

} // namespace

int AtlasLayout::Place(std::vector<AtlasTile>& tiles, const AtlasLimits& limits)
{
    if (PagesOf(tiles, limits.pageSize) > limits.pages) {
        std::erase_if(tiles, IsFading);
    }

    // Another number of pages means a new texture, and every view drawn again. So they change with room to spare.
    const double needed = PagesOf(tiles, limits.pageSize);
    const int ample = std::min(static_cast<int>(std::max(std::ceil(needed), 1.25 * needed)), limits.pages);
    if (m_pageSize != limits.pageSize || m_pages > limits.pages || 2.5 * needed < m_pages - 0.5 || tiles.empty() ||
        !TryToPlace(tiles)) {
        m_pages = std::max(m_pages == 0 ? 0 : ample, static_cast<int>(std::ceil(needed)));
        m_pageSize = limits.pageSize;
        m_space = AtlasSpace(m_pages);
        m_placed.clear();
        TryToPlace(tiles); // on empty pages, the squares pack with no gaps
    }
    return m_pages;
}

bool AtlasLayout::TryToPlace(std::span<AtlasTile> tiles)
{
    // 1. Keep the squares of the views that are still there, and give back the others.
    std::vector<Placed> before = std::exchange(m_placed, {});
    std::vector<std::size_t> homeless;
    for (const AtlasTile& tile : tiles) {
        const auto ofLight = std::ranges::equal_range(before, tile.light, {}, &Placed::light);
        const auto same = std::ranges::find_if(ofLight, [&](const Placed& placed) {
            return placed.size == tile.size && placed.clipFromWorld == tile.view.clipFromWorld;
        });
        if (same != ofLight.end()) {
            m_placed.push_back(*same);
            same->size = 0;
        } else {
            homeless.push_back(m_placed.size());
            m_placed.push_back({tile.light, tile.view.clipFromWorld, tile.size, {}});
        }
    }
    for (const Placed& gone : before) {
        if (gone.size > 0) {
            m_space.GiveBack(gone.square);
        }
    }

    // 2. Large squares come before small ones, which could break them up.
    std::ranges::stable_sort(homeless, std::greater(), [&](std::size_t i) { return tiles[i].size; });
    for (const std::size_t i : homeless) {
        const auto square = m_space.Take(static_cast<int>(std::lround(std::log2(m_pageSize / tiles[i].size))));
        if (!square) {
            return false;
        }
        m_placed[i].square = *square;
    }
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        tiles[i].layer = m_placed[i].square.Page();
        tiles[i].corner = m_placed[i].square.Corner(m_pageSize);
    }
    return true;
}

} // namespace gnomon
