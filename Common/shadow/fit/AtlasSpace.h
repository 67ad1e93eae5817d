#pragma once

#include <glm/glm.hpp>

#include <array>
#include <optional>
#include <set>

namespace gnomon {

// Hands out the squares of an atlas's pages. A square of level 0 is a whole page, and each level splits one into four.
// This is a buddy allocator: four free quarters join up again.
class AtlasSpace {
public:
    struct Square {
        int level = 0;
        int number = 0; // among those of its level: the quarters of number n are 4n to 4n + 3

        int Page() const { return number >> (2 * level); }

        // In texels, from the page's bottom left.
        glm::ivec2 Corner(int pageSize) const
        {
            glm::ivec2 corner(0);
            for (int bit = 0; bit < level; ++bit) {
                corner += (glm::ivec2(number >> (2 * bit), number >> (2 * bit + 1)) & 1) * (pageSize >> (level - bit));
            }
            return corner;
        }
    };

    explicit AtlasSpace(int pages = 0)
    {
        for (int page = 0; page < pages; ++page) {
            m_free[0].insert(page);
        }
    }

    std::optional<Square> Take(int level)
    {
        std::set<int>& unused = m_free.at(static_cast<std::size_t>(level));
        if (unused.empty()) {
            const std::optional<Square> larger = level > 0 ? Take(level - 1) : std::nullopt;
            if (!larger) {
                return std::nullopt;
            }
            unused = {4 * larger->number, 4 * larger->number + 1, 4 * larger->number + 2, 4 * larger->number + 3};
        }
        return Square{level, unused.extract(unused.begin()).value()};
    }

    void GiveBack(const Square& square)
    {
        std::set<int>& unused = m_free.at(static_cast<std::size_t>(square.level));
        unused.insert(square.number);
        const auto first = unused.lower_bound(square.number / 4 * 4);
        const auto last = unused.lower_bound(square.number / 4 * 4 + 4);
        if (square.level > 0 && std::distance(first, last) == 4) {
            unused.erase(first, last);
            GiveBack({square.level - 1, square.number / 4});
        }
    }

private:
    std::array<std::set<int>, 12> m_free;
};

} // namespace gnomon
