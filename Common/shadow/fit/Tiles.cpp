// Chooses tiles greedily, to minimise the mean undersampling at the points that the camera sees.
#include "shadow/fit/Focus.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace gnomon {
namespace {

constexpr std::size_t kSeeds = 10;  // the places around which a new tile is tried
constexpr std::size_t kSteps = 16;  // of position, across a tile's width
constexpr float kLeastGain = 0.01f; // in the mean undersampling. Less is not worth drawing a tile for.

// Texel width / wanted width - 1; and 0 for a texel that is fine enough.
float Undersampling(const ReceiverSample& sample, float texel)
{
    return std::max(texel / sample.wantedTexel - 1.0f, 0.0f);
}

struct Candidate {
    FocusTile tile;
    float gain = 0.0f;
};

class Planner {
public:
    Planner(const ReceiverSamples& samples, int mapSize, float border)
        : m_points(samples.points), m_origin(samples.origin), m_mapSize(mapSize),
          m_usable((1.0f - 2.0f * border) * (1.0f - kTileFade))
    {
    }

    // The texel of the finest tile over each point, or 0 where there is none.
    std::vector<float> TileTexels(const TileSlots& slots) const
    {
        std::vector<float> texels(m_points.size());
        for (const std::optional<FocusTile>& tile : slots) {
            if (!tile) {
                continue;
            }
            const glm::vec2 center = tile->center - m_origin;
            const float texel = TexelAt(tile->level);
            const std::size_t parent = tile->parent;
            const float reach = 0.5f * m_usable * texel * static_cast<float>(m_mapSize);
            for (std::size_t i = 0; i < m_points.size(); ++i) {
                const glm::vec2 away = glm::abs(m_points[i].place - center);
                if (m_points[i].parent == parent && std::max(away.x, away.y) <= reach &&
                    (texels[i] == 0.0f || texel < texels[i])) {
                    texels[i] = texel;
                }
            }
        }
        return texels;
    }

    float MeanUndersampling(const TileSlots& slots) const
    {
        const std::vector<float> undersampling = UndersamplingOfEach(TileTexels(slots));
        return std::accumulate(undersampling.begin(), undersampling.end(), 0.0f) / static_cast<float>(m_points.size());
    }

    // The best one to add to these.
    Candidate BestTile(const TileSlots& slots) const
    {
        const std::vector<float> texels = TileTexels(slots);
        const std::vector<float> undersampling = UndersamplingOfEach(texels);
        std::vector<float> sums(undersampling.size());
        std::partial_sum(undersampling.begin(), undersampling.end(), sums.begin());

        Candidate best;
        for (std::size_t k = 0; k < kSeeds && sums.back() > 0.0f;
             ++k) { // more seeds go where the undersampling is greater
            const auto seed = static_cast<std::size_t>(
                std::ranges::lower_bound(sums, sums.back() * (static_cast<float>(k) + 0.5f) / kSeeds) - sums.begin());
            const int finest = std::ilogb(m_points[seed].wantedTexel * static_cast<float>(m_mapSize));
            for (int level = finest;
                 level < finest + 6 && Undersampling(m_points[seed], TexelAt(level)) < undersampling[seed]; ++level) {
                const Candidate candidate = BestAround(m_points[seed], level, texels, undersampling);
                best = candidate.gain > best.gain ? candidate : best;
            }
        }
        return best;
    }

private:
    float TexelAt(int level) const { return std::ldexp(1.0f / static_cast<float>(m_mapSize), level); }

    std::vector<float> UndersamplingOfEach(const std::vector<float>& tileTexels) const
    {
        std::vector<float> undersampling(m_points.size());
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            undersampling[i] =
                Undersampling(m_points[i], tileTexels[i] > 0.0f ? tileTexels[i] : m_points[i].parentTexel);
        }
        return undersampling;
    }

    // Tries every position at which a tile holds the seed, by way of a summed-area table of the gains around it.
    Candidate BestAround(const ReceiverSample& seed, int level, const std::vector<float>& texels,
                         const std::vector<float>& undersampling) const
    {
        constexpr std::size_t kSide = 2 * kSteps + 1;
        const float texel = TexelAt(level);
        const float step = 0.95f * std::ldexp(m_usable, level) / kSteps; // with room for what lies between the points
        const glm::vec2 corner = seed.place - step * kSteps;
        std::array<std::array<float, kSide>, kSide> sums{};
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            const glm::vec2 cell = (m_points[i].place - corner) / step + 1.0f;
            const bool isHidden = texels[i] > 0.0f && texels[i] <= texel;
            if (m_points[i].parent == seed.parent && !isHidden && std::min(cell.x, cell.y) >= 1.0f &&
                std::max(cell.x, cell.y) < kSide) {
                sums[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] +=
                    undersampling[i] - Undersampling(m_points[i], texel);
            }
        }
        for (std::size_t y = 1; y < kSide; ++y) {
            std::partial_sum(sums[y].begin(), sums[y].end(), sums[y].begin());
            std::ranges::transform(sums[y], sums[y - 1], sums[y].begin(), std::plus());
        }

        // Of several equally good positions it takes the middle, which leaves the camera the most room to move.
        float best = 0.0f;
        Bounds places;
        for (std::size_t y = 0; y <= kSteps; ++y) {
            for (std::size_t x = 0; x <= kSteps; ++x) {
                const float gain =
                    sums[y + kSteps][x + kSteps] - sums[y][x + kSteps] - sums[y + kSteps][x] + sums[y][x];
                if (gain > 1.0001f * best) {
                    best = gain;
                    places = {};
                }
                if (gain >= 0.9999f * best) {
                    places.Add({x, y, 0});
                }
            }
        }
        const glm::dvec2 center =
            glm::dvec2(m_origin) + glm::dvec2(corner + step * (glm::vec2(places.Center()) + 0.5f * kSteps));
        const double exactTexel = std::ldexp(1.0 / m_mapSize, level);
        return {{seed.parent, level, {glm::round(center / exactTexel) * exactTexel, m_origin.z}},
                best / static_cast<float>(m_points.size())};
    }

    const std::vector<ReceiverSample>& m_points;
    glm::dvec3 m_origin;
    int m_mapSize;
    float m_usable; // the fraction of a tile's width that is neither border nor fade
};

// How much worse it would be without each tile; infinite for an empty slot.
std::vector<float> Losses(const Planner& planner, TileSlots slots)
{
    const float now = planner.MeanUndersampling(slots);
    std::vector<float> losses;
    for (std::optional<FocusTile>& slot : slots) {
        const std::optional<FocusTile> tile = std::exchange(slot, std::nullopt);
        losses.push_back(tile ? planner.MeanUndersampling(slots) - now : std::numeric_limits<float>::infinity());
        slot = tile;
    }
    return losses;
}

View TileView(const FocusTile& tile, const Light& light, const View& parent)
{
    const float halfWidth = std::ldexp(0.5f, tile.level);
    if (light.Type == LightType::Directional) {
        return OrthographicView(tile.center * glm::dmat3(parent.viewFromWorld), light.Direction, halfWidth, -halfWidth,
                                halfWidth);
    }
    View view = parent;
    const glm::mat4 zoom = glm::scale(glm::mat4(1.0f), {1.0f / halfWidth, 1.0f / halfWidth, 1.0f});
    view.clipFromView = glm::translate(zoom, {-glm::vec2(tile.center), 0.0f}) * parent.clipFromView;
    view.clipFromWorld = view.ClipFrom(glm::mat4(1.0f));
    return view;
}

} // namespace

void ImproveTiles(TileSlots& slots, const ReceiverSamples& samples, int mapSize, float border)
{
    if (samples.points.empty() || slots.empty()) {
        return;
    }
    const Planner planner(samples, mapSize, border);
    for (std::size_t round = 0; round < 3 * slots.size() && planner.MeanUndersampling(slots) > kLeastGain; ++round) {
        // Into an empty slot; or else in place of the tile that is missed least.
        TileSlots tried = slots;
        auto slot = std::ranges::find_if(tried, [](const std::optional<FocusTile>& tile) { return !tile; });
        if (slot == tried.end()) {
            const std::vector<float> losses = Losses(planner, slots);
            slot = tried.begin() + (std::ranges::min_element(losses) - losses.begin());
            slot->reset();
        }
        const Candidate best = planner.BestTile(tried);
        if (best.gain <= 0.0f) {
            break;
        }
        *slot = best.tile;
        if (const float now = planner.MeanUndersampling(slots);
            planner.MeanUndersampling(tried) > 0.97f * now - kLeastGain) {
            break;
        }
        slots = std::move(tried);
    }
}

float GainOverPlainMap(const TileSlots& slots, const ReceiverSamples& samples, int mapSize, float border)
{
    float plain = 0.0f;
    for (const ReceiverSample& sample : samples.points) {
        plain += Undersampling(sample, 0.5f * sample.parentTexel) / static_cast<float>(samples.points.size());
    }
    return (1.0f + plain) / (1.0f + Planner(samples, mapSize, border).MeanUndersampling(slots));
}

void PlaceTiles(const TileSlots& slots, const Light& light, std::span<const Box> receivers, LightShadow& shadow)
{
    for (int layer = shadow.firstTileLayer; const std::optional<FocusTile>& tile : slots) {
        if (tile && tile->parent < shadow.views.size()) {
            shadow.tiles.push_back(
                {FitDepthRange(TileView(*tile, light, shadow.views[tile->parent]), receivers), layer, tile->parent});
        }
        ++layer;
    }
    std::ranges::stable_sort(shadow.tiles, std::less(),
                             [](const LightShadow::Tile& tile) { return tile.view.clipFromView[0][0]; });
}

} // namespace gnomon
