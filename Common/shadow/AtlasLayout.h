#pragma once

#include "shadow/ViewPlanner.h"
#include "shadow/fit/AtlasSpace.h"

namespace gnomon {

// Gives each view a square of the atlas. A view that stays the same keeps its square, and so its texels.
class AtlasLayout {
public:
    // Sets each tile's layer and corner, and returns how many pages they take. If there is no room for a view that is
    // fading, it is taken off the list.
    int Place(std::vector<AtlasTile>& tiles, const AtlasLimits& limits);

private:
    struct Placed {
        std::size_t light;
        glm::mat4 clipFromWorld;
        int size;
        AtlasSpace::Square square;
    };

    bool TryToPlace(std::span<AtlasTile> tiles);

    std::vector<Placed> m_placed; // in the order of their lights
    AtlasSpace m_space;
    int m_pageSize = 0;
    int m_pages = 0;
};

} // namespace gnomon
