// Faults that depend on where a pixel lies in the light's view, or on what casts its shadow.
#include "grade/Grade.h"

#include <algorithm>
#include <map>

namespace gnomon::lab {
namespace {

// A light's view is a convex region. This one just holds the shadows, or the light, that a picture has kept.
class KeptRegion {
public:
    explicit KeptRegion(const std::vector<const Reference::Pixel*>& kept)
    {
        for (std::size_t side = 0; side < kSides; ++side) {
            std::vector<float> reaches(kept.size());
            std::ranges::transform(kept, reaches.begin(),
                                   [&](const Reference::Pixel* pixel) { return Reach(*pixel, side); });
            std::ranges::sort(reaches);
            m_limits.at(side) = reaches[reaches.size() - 1 - reaches.size() / 300];
        }
    }

    bool Holds(const Reference::Pixel& pixel) const
    {
        for (std::size_t side = 0; side < kSides; ++side) {
            if (Reach(pixel, side) > m_limits.at(side)) {
                return false;
            }
        }
        return true;
    }

private:
    static constexpr std::size_t kSides = 18; // the far plane, the near plane, and then all around

    static float Reach(const Reference::Pixel& pixel, std::size_t side)
    {
        const float angle = glm::radians(22.5f * static_cast<float>(side));
        if (side < 2) {
            return side == 0 ? pixel.inLight.z : pixel.casterDepth * -1.0f;
        }
        return pixel.inLight.x * std::cos(angle) + pixel.inLight.y * std::sin(angle);
    }

    std::array<float, kSides> m_limits{};
};

double FractionOutside(const KeptRegion& region, const std::vector<const Reference::Pixel*>& pixels)
{
    const auto inside =
        std::ranges::count_if(pixels, [&](const Reference::Pixel* pixel) { return region.Holds(*pixel); });
    return 1.0 - static_cast<double>(inside) / static_cast<double>(std::max<std::size_t>(pixels.size(), 1));
}

// Those that are clear of every edge, by the truth and by what the picture shows.
struct SortedPixels {
    std::vector<const Reference::Pixel*> kept;
    std::vector<const Reference::Pixel*> missed;
    std::vector<const Reference::Pixel*> falseShadow;
    std::vector<const Reference::Pixel*> lit;
    std::map<std::size_t, glm::dvec2> byCaster; // how much of its shadow is missed, of how much
};

SortedPixels SortPixels(const Visibilities& seen, const Reference& reference)
{
    SortedPixels sorted;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Reference::Pixel& pixel = reference.pixels[i];
        if (!pixel.isJudged || pixel.toEdge <= (pixel.isLit ? kClearOfEdge : kEdgeBand) * reference.scale) {
            continue;
        }
        const bool isDark = seen[i] < 0.5f;
        if (pixel.isLit) {
            (isDark ? sorted.falseShadow : sorted.lit).push_back(&pixel);
        } else {
            (isDark ? sorted.kept : sorted.missed).push_back(&pixel);
            sorted.byCaster[pixel.caster] += glm::dvec2(!isDark, 1.0);
        }
    }
    return sorted;
}

} // namespace

std::optional<Diagnosis> DiagnosePlacement(const Visibilities& seen, const Reference& reference, double fitOfBias)
{
    const auto [kept, missed, falseShadow, lit, byCaster] = SortPixels(seen, reference);

    // True shadows go on past the far plane, so here it is what stays lit that shows the light's view.
    if (lit.size() >= 30 && 20 * falseShadow.size() > kept.size() && 20 * missed.size() <= kept.size() &&
        !falseShadow.empty() && FractionOutside(KeptRegion(lit), falseShadow) > 0.97) {
        return Diagnosis::OutsideMap;
    }
    if (kept.size() < 30 || 5 * kept.size() < missed.size()) {
        return std::nullopt;
    }
    const KeptRegion region(kept);
    const double missedOutside = missed.empty() ? 1.0 : FractionOutside(region, missed);

    if (20 * falseShadow.size() > kept.size() + missed.size()) {
        const double falseInside =
            (1.0 - FractionOutside(region, falseShadow)) * static_cast<double>(falseShadow.size());
        const double litInside = (1.0 - FractionOutside(region, lit)) * static_cast<double>(lit.size());
        const bool isRightInside =
            falseInside < 0.02 * litInside &&
            (20 * missed.size() < kept.size() || (missedOutside > 0.95 && missed.size() < kept.size()));
        return isRightInside ? std::optional(Diagnosis::OutsideMap) : std::nullopt;
    }
    if (missed.size() < 20 || 10 * falseShadow.size() > missed.size()) {
        return std::nullopt;
    }
    double ofLostCasters = 0.0;
    int lostCasters = 0;
    for (const auto& [caster, tally] : byCaster) {
        ofLostCasters += tally.x > 0.75 * tally.y ? tally.x : 0.0;
        lostCasters += tally.x > 0.75 * tally.y && tally.y >= 20.0 ? 1 : 0;
    }
    const double fitOfCasters = ofLostCasters / static_cast<double>(missed.size());
    if (fitOfCasters > 0.9 && fitOfCasters >= fitOfBias && lostCasters > 0 &&
        (lostCasters == 1 || missedOutside < 0.9)) {
        return Diagnosis::MissingCaster;
    }
    return missedOutside > 0.85 && missedOutside > fitOfBias + 0.02 ? std::optional(Diagnosis::CutOff) : std::nullopt;
}

} // namespace gnomon::lab
