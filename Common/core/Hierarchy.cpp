#include "core/Hierarchy.h"

#include <algorithm>
#include <numeric>

namespace gnomon {
namespace {

constexpr std::size_t kBins = 12;
constexpr int kDeepestUnevenSplit = 48; // below that the halves are equal, which bounds the depth

struct Group {
    Bounds bounds;
    std::size_t count = 0;

    void Add(const Bounds& more, std::size_t items)
    {
        bounds = {glm::min(bounds.min, more.min), glm::max(bounds.max, more.max)};
        count += items;
    }

    // Half the area of the box's surface.
    double Area() const
    {
        const glm::dvec3 size = bounds.Size();
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }

    // The surface area heuristic: a ray meets a box about in proportion to its area.
    double Cost() const { return count == 0 ? 0.0 : Area() * static_cast<double>(count); }
};

// Reorders the items into two groups, and returns the size of the first.
std::size_t Split(std::span<const Bounds> items, std::span<std::uint32_t> order)
{
    Bounds centers;
    for (const std::uint32_t item : order) {
        centers.Add(items[item].Center());
    }
    const auto binOf = [&](std::uint32_t item, int axis) {
        const float along = (items[item].Center()[axis] - centers.min[axis]) / centers.Size()[axis];
        return std::min(static_cast<std::size_t>(along * kBins), kBins - 1);
    };

    std::tuple<double, int, std::size_t> best(std::numeric_limits<double>::infinity(), -1,
                                              0); // a cost, an axis and a bin
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Group, kBins> below{};
        for (std::size_t i = 0; centers.Size()[axis] > 0.0f && i < order.size(); ++i) {
            below.at(binOf(order[i], axis)).Add(items[order[i]], 1);
        }
        std::array<Group, kBins> above = below;
        for (std::size_t bin = 1; bin < kBins; ++bin) {
            below.at(bin).Add(below.at(bin - 1).bounds, below.at(bin - 1).count);
            above.at(kBins - 1 - bin).Add(above.at(kBins - bin).bounds, above.at(kBins - bin).count);
        }
        for (std::size_t bin = 1; bin < kBins; ++bin) {
            if (below.at(bin - 1).count > 0 && above.at(bin).count > 0) {
                best = std::min(best, {below.at(bin - 1).Cost() + above.at(bin).Cost(), axis, bin});
            }
        }
    }
    if (std::get<1>(best) < 0) {
        return order.size() / 2;
    }
    const auto isBelow = [&](std::uint32_t item) { return binOf(item, std::get<1>(best)) < std::get<2>(best); };
    return order.size() - std::ranges::partition(order, isBelow).size();
}

void AppendNode(std::span<const Bounds> items, std::span<std::uint32_t> order, int depth, double parentArea,
                const std::function<void(std::size_t)>& appendItem, Texels& texels)
{
    Group all;
    for (const std::uint32_t item : order) {
        all.Add(items[item], 1);
    }
    const auto appendChildren = [&](double area) {
        const std::size_t first =
            order.size() > 2 && depth < kDeepestUnevenSplit ? Split(items, order) : order.size() / 2;
        AppendNode(items, order.first(first), depth + 1, area, appendItem, texels);
        AppendNode(items, order.subspan(first), depth + 1, area, appendItem, texels);
    };

    // A box costs one test, and saves two for a ray that misses it. So leave it out if most of the rays that meet its
    // parent would meet it too. Its children then belong to that parent.
    if (order.size() > 1 && all.Area() > 0.5 * parentArea) {
        appendChildren(parentArea);
        return;
    }

    const glm::vec3 margin(1e-6f *
                           glm::length(glm::max(glm::abs(all.bounds.min), glm::abs(all.bounds.max)))); // for rounding
    const std::size_t node = texels.size();
    texels.push_back(ToTexel(all.bounds.min - margin, 0));
    texels.push_back(ToTexel(all.bounds.max + margin, order.size() == 1 ? 1 : 0));
    if (order.size() == 1) {
        appendItem(order.front());
    } else {
        appendChildren(all.Area());
    }
    texels[node].w = static_cast<int>(texels.size() - node);
}

} // namespace

void AppendHierarchy(std::span<const Bounds> items, const std::function<void(std::size_t)>& appendItem, Texels& texels)
{
    std::vector<std::uint32_t> order(items.size());
    std::iota(order.begin(), order.end(), 0U);
    if (!order.empty()) {
        AppendNode(items, order, 0, std::numeric_limits<double>::infinity(), appendItem, texels);
    }
}

} // namespace gnomon
