// Chooses the cheapest plan that it can find, one tile at a time. A plan costs its undersampling, summed over the
// picture's pixels, plus a price for each texel. So memory follows the picture, and no light's plan depends on
// another's.
#include "shadow/fit/Focus.h"

#include <algorithm>
#include <numeric>

namespace gnomon {
namespace {

// Prices are counted in pixels whose texels are twice as wide as wanted.
constexpr float kTexelPrice = 0.015f;
constexpr float kTilePrice =
    0.03f; // for each pixel that may search the tile; it also pays for drawing the casters again
constexpr float kManyPoints = 500.0f; // fewer say less of what is needed, and so get their texels cheaper

constexpr int kSmallestTile = 128; // texels
constexpr std::size_t kSteps = 16; // of position, across the largest tile's width

// Texel width / wanted width - 1; and 0 for a texel that is fine enough.
float Undersampling(const ReceiverSample& sample, float texel)
{
    return sample.weight * std::max(texel / sample.wantedTexel - 1.0f, 0.0f);
}

// A summed-area table: the sum over any rectangle of cells takes four reads.
struct GainTable {
    static constexpr std::size_t kSide = 2 * kSteps + 1;
    std::array<std::array<float, kSide>, kSide> sums{};

    void Accumulate()
    {
        for (std::size_t y = 1; y < kSide; ++y) {
            std::partial_sum(sums[y].begin(), sums[y].end(), sums[y].begin());
            std::ranges::transform(sums[y], sums[y - 1], sums[y].begin(), std::plus());
        }
    }

    // The greatest gain of a square that holds the table's middle, and that square's center in cells from there. Of
    // several equally good places it takes the middle one, which leaves the camera the most room to move.
    std::pair<float, glm::vec2> BestSquare(std::size_t width) const
    {
        float best = 0.0f;
        Bounds places;
        for (std::size_t y = kSteps - width; y <= kSteps; ++y) {
            for (std::size_t x = kSteps - width; x <= kSteps; ++x) {
                const float gain = sums[y + width][x + width] - sums[y][x + width] - sums[y + width][x] + sums[y][x];
                if (gain > 1.0001f * best) {
                    best = gain;
                    places = {};
                }
                if (gain >= 0.9999f * best) {
                    places.Add({x, y, 0});
                }
            }
        }
        return {best, glm::vec2(places.Center()) + 0.5f * static_cast<float>(width) - float{kSteps}};
    }
};

class TileSearch {
public:
    TileSearch(const ReceiverSamples& samples, const FocusLimits& limits)
        : m_points(samples.points), m_origin(samples.origin), m_limits(limits),
          m_pixels(limits.pixelsForASample * static_cast<float>(m_points.size())),
          m_texelPrice(kTexelPrice * std::min(std::cbrt(static_cast<float>(m_points.size()) / kManyPoints), 1.0f))
    {
    }

    float Cost(const FocusPlan& plan) const
    {
        const std::vector<float> texels = TexelsOf(plan);
        float cost = PriceOf(plan.coarseSize);
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            cost += m_limits.pixelsForASample * Undersampling(m_points[i], texels[i]);
        }
        for (const Window& tile : plan.tiles) {
            cost += PriceOf(tile.size) + m_tilePrice;
        }
        return cost;
    }

    FocusPlan WithoutTiles() const { return WithBestCoarseSize({}); }

    // With a single view, a shader has nothing to search, and no caster is drawn twice. That is worth wider texels.
    bool IsFineEnough(int coarseSize, float widestTexel) const
    {
        const float texel = TexelOf({{}, m_limits.coarse.halfWidth, coarseSize});
        float squares = 0.0f;
        for (const ReceiverSample& point : m_points) {
            squares += Undersampling(point, texel) * std::max(texel / point.wantedTexel - 1.0f, 0.0f);
        }
        return m_limits.cascades.empty() && 1.0f + std::sqrt(squares / m_weights) < widestTexel;
    }

    // Adds tiles while they pay. Later ones may take over the work of earlier ones, or that of the coarse view.
    FocusPlan Improved(FocusPlan plan) const
    {
        DropUselessTiles(plan);
        while (plan.tiles.size() < m_limits.mostTiles) {
            const Candidate best = BestTile(plan);
            if (best.profit <= 0.0f) {
                break;
            }
            plan.tiles.push_back(best.tile);
        }
        DropUselessTiles(plan);
        return WithBestCoarseSize(plan);
    }

private:
    struct Candidate {
        Window tile;
        float profit = 0.0f; // what it takes off the cost
    };

    float PriceOf(int size) const { return m_texelPrice * static_cast<float>(size) * static_cast<float>(size); }

    float TexelOf(const Window& window) const { return static_cast<float>(window.Texel(m_limits.border(window.size))); }

    // At each point, the texel of the finest view.
    std::vector<float> TexelsOf(const FocusPlan& plan) const
    {
        std::vector<float> texels(m_points.size(), TexelOf({{}, m_limits.coarse.halfWidth, plan.coarseSize}));
        for (const std::vector<Window>* windows : {&m_limits.cascades, &plan.tiles}) {
            for (const Window& window : *windows) {
                const glm::vec2 center = window.center - m_origin;
                const float reach = (1.0f - 0.5f * kViewFade) * static_cast<float>(window.halfWidth);
                const float texel = TexelOf(window);
                for (std::size_t i = 0; i < m_points.size(); ++i) {
                    const glm::vec2 away = glm::abs(m_points[i].place - center);
                    texels[i] = std::max(away.x, away.y) <= reach ? std::min(texels[i], texel) : texels[i];
                }
            }
        }
        return texels;
    }

    void DropUselessTiles(FocusPlan& plan) const
    {
        for (auto i = std::ssize(plan.tiles) - 1; i >= 0; --i) {
            FocusPlan without = plan;
            without.tiles.erase(without.tiles.begin() + i);
            plan = Cost(without) < Cost(plan) ? without : plan;
        }
    }

    FocusPlan WithBestCoarseSize(FocusPlan plan) const
    {
        std::pair best(std::numeric_limits<float>::infinity(), m_limits.coarse.size);
        for (plan.coarseSize = m_limits.largestSize; plan.coarseSize >= m_limits.coarse.size; plan.coarseSize /= 2) {
            best = std::min(best, {Cost(plan), plan.coarseSize});
        }
        plan.coarseSize = best.second;
        return plan;
    }

    // Tries tiles around a few points, the seeds. More of those go where the undersampling is greater.
    Candidate BestTile(const FocusPlan& plan) const
    {
        const std::vector<float> texels = TexelsOf(plan);
        std::vector<float> sums(m_points.size());
        std::ranges::transform(m_points, texels, sums.begin(), Undersampling);
        std::partial_sum(sums.begin(), sums.end(), sums.begin());

        Candidate best;
        const bool mayPay = m_limits.pixelsForASample * sums.back() > PriceOf(kSmallestTile) + m_tilePrice;
        const int seeds = mayPay ? std::clamp(static_cast<int>(m_points.size()) / 20, 4, 12) : 0;
        for (int k = 0; k < seeds; ++k) {
            const float share = (static_cast<float>(k) + 0.5f) / static_cast<float>(seeds);
            const auto seed =
                static_cast<std::size_t>(std::ranges::lower_bound(sums, share * sums.back()) - sums.begin());

            // Texel widths come in fixed steps of half an octave. So a tile that only moves keeps its texels.
            const double finest =
                std::floor(std::log2(double{m_points[seed].wantedTexel}) + 0.5 * (k % 2)) - 0.5 * (k % 2);
            for (int octave = 0; octave < 6 && std::exp2(finest + octave) < double{texels[seed]}; ++octave) {
                TryAround(m_points[seed].place, std::exp2(finest + octave), texels, best);
            }
        }
        return best;
    }

    // Tries three sizes of tile, at every position that holds the seed.
    void TryAround(const glm::vec2& seed, double texel, const std::vector<float>& texels, Candidate& best) const
    {
        int size = m_limits.largestSize;
        while (size >= 2 * kSmallestTile && static_cast<float>(size) > 4.0f * std::sqrt(m_pixels)) {
            size /= 2;
        }
        const float step = 0.86f * static_cast<float>(texel * size) / kSteps; // the rest is border, fade and room
        GainTable table;
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            const glm::vec2 cell = (m_points[i].place - seed) / step + float{kSteps + 1};
            if (double{texels[i]} > texel && std::min(cell.x, cell.y) >= 1.0f &&
                std::max(cell.x, cell.y) < GainTable::kSide) {
                table.sums[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] +=
                    Undersampling(m_points[i], texels[i]) - Undersampling(m_points[i], static_cast<float>(texel));
            }
        }
        table.Accumulate();

        for (std::size_t width = kSteps; width >= kSteps / 4 && size >= kSmallestTile; width /= 2, size /= 2) {
            const auto [gain, center] = table.BestSquare(width);
            if (const float profit = m_limits.pixelsForASample * gain - PriceOf(size) - m_tilePrice;
                profit > best.profit) {
                const double halfWidth = 0.5 * texel * size * Window::InnerShare(size, m_limits.border(size));
                best = {{m_origin + glm::dvec3(seed + step * center, 0.0f), halfWidth, size}, profit};
            }
        }
    }

    const std::vector<ReceiverSample>& m_points;
    glm::dvec3 m_origin;
    const FocusLimits& m_limits;
    float m_weights = std::accumulate(m_points.begin(), m_points.end(), 0.0f,
                                      [](float sum, const ReceiverSample& point) { return sum + point.weight; });
    float m_pixels; // that all the points stand for
    float m_texelPrice;
    float m_tilePrice = kTilePrice * m_limits.pixelsForASample * m_weights;
};

bool Differ(float a, float b, float ratio)
{
    return a > ratio * b || b > ratio * a;
}

} // namespace

void ImprovePlan(FocusPlan& plan, const ReceiverSamples& samples, const FocusLimits& limits)
{
    if (samples.points.empty()) {
        plan = {};
        return;
    }
    const TileSearch search(samples, limits);
    const bool isNew = plan.coarseSize == 0;
    plan.coarseSize = std::max(plan.coarseSize, limits.coarse.size);

    // A search takes milliseconds, so it waits until the picture has changed enough.
    const float cost = search.Cost(plan);
    float demand = 0.0f;
    for (const ReceiverSample& sample : samples.points) {
        demand += 1.0f / sample.wantedTexel;
    }
    if (!Differ(cost, plan.cost, 1.1f) && !Differ(demand, plan.demand, 1.2f)) {
        return;
    }

    // Each choice has to be clearly better than one that changes less, or the plan would change back and forth.
    const auto takeIfBetter = [&](const FocusPlan& other) {
        plan = search.Cost(other) < 0.85f * search.Cost(plan) ? other : plan;
    };
    const FocusPlan plain = search.WithoutTiles();
    if (search.IsFineEnough(plain.coarseSize, (plan.tiles.empty() ? 1.0f : 0.85f) * limits.widestSingleTexel)) {
        plan = isNew || !plan.tiles.empty() ? plain : plan;
        takeIfBetter(plain);
    } else if (isNew) {
        plan = search.Improved(plain);
    } else {
        takeIfBetter(search.Improved(plan));
        takeIfBetter(search.Improved(plain));
    }
    plan.cost = search.Cost(plan);
    plan.demand = demand;
}

} // namespace gnomon
