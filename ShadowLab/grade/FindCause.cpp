// Each classic mistake leaves its own pattern of wrong pixels. A pattern that fits none is called unknown.
#include "grade/Grade.h"

#include <algorithm>

namespace gnomon::lab {
namespace {

struct Tally {
    double sum = 0.0;
    double count = 0.0;

    void Add(double value)
    {
        sum += value;
        ++count;
    }
    double Mean() const { return sum / std::max(count, 1.0); }
};

// Of the judged pixels. "Clear" ones are far from every true shadow edge.
struct Evidence {
    Tally falseShadow; // over the lit pixels
    Tally missed;      // over the shadowed ones
    Tally clearFalseShadow;
    Tally clearMissed;
    Tally falseAroundShadows; // over the lit pixels in a ring around the true shadows
    Tally speckled;           // over the darkened clear ones: whether the picture changes sharply nearby
    Tally smoothGrey;         // over all clear ones: neither lit nor shadowed, and even
};

float GreatestChangeNear(std::size_t i, const Visibilities& seen, const Reference& reference)
{
    const int reach = static_cast<int>(5.0f * reference.scale);
    float change = 0.0f;
    for (int step = -reach; step <= reach; ++step) {
        for (const glm::ivec2& offset : {glm::ivec2(step, 0), glm::ivec2(0, step)}) {
            const std::size_t other = reference.IndexOf(reference.PlaceOf(i) + offset);
            change = std::max(change, reference.pixels[other].isJudged ? std::abs(seen[other] - seen[i]) : 0.0f);
        }
    }
    return change;
}

void GatherEvenness(std::size_t i, const Visibilities& seen, const Reference& reference, Evidence& evidence)
{
    const float change = seen[i] < 1.0f ? GreatestChangeNear(i, seen, reference) : 0.0f;
    evidence.smoothGrey.Add(seen[i] > 0.0f && seen[i] < 1.0f && change < 0.04f ? 1.0 : 0.0);
    if (reference.pixels[i].isLit && seen[i] < 1.0f) {
        evidence.speckled.Add(change >= 0.04f ? 1.0 : 0.0);
    }
}

Evidence Gather(const Visibilities& seen, const Reference& reference)
{
    Evidence evidence;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Reference::Pixel& pixel = reference.pixels[i];
        if (!pixel.isJudged) {
            continue;
        }
        const double error = pixel.isLit ? 1.0f - seen[i] : seen[i];
        (pixel.isLit ? evidence.falseShadow : evidence.missed).Add(error);
        if (pixel.isLit && pixel.toEdge > kEdgeBand * reference.scale && pixel.toEdge < 15.0f * reference.scale) {
            evidence.falseAroundShadows.Add(error);
        }
        if (pixel.toEdge <= kClearOfEdge * reference.scale || pixel.isInPenumbra) {
            continue;
        }
        (pixel.isLit ? evidence.clearFalseShadow : evidence.clearMissed).Add(error);
        GatherEvenness(i, seen, reference, evidence);
    }
    return evidence;
}

// Of each shadowed pixel that is off the edge, how far it lies behind its caster and whether it is lit. Nearest first.
std::vector<std::pair<float, bool>> ShadowsByDepth(const Visibilities& seen, const Reference& reference)
{
    std::vector<std::pair<float, bool>> shadowed;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Reference::Pixel& pixel = reference.pixels[i];
        if (pixel.isJudged && !pixel.isLit && pixel.toEdge > kEdgeBand * reference.scale) {
            shadowed.emplace_back(pixel.depthInShadow, seen[i] > 0.5f);
        }
    }
    std::ranges::sort(shadowed);
    return shadowed;
}

// Too much bias loses exactly those shadows that lie close behind their casters. This is how well some one depth tells
// the missed pixels from the rest, from 0 for no better than chance to 1.
double MissedCloseToCasters(const Visibilities& seen, const Reference& reference)
{
    const std::vector<std::pair<float, bool>> shadowed = ShadowsByDepth(seen, reference);
    const auto missed = static_cast<double>(std::ranges::count(shadowed, true, &std::pair<float, bool>::second));
    double lead = 0.0;
    double best = 0.0;
    for (const auto& [depth, isMissed] : shadowed) {
        lead += isMissed ? 1.0 / missed : -1.0 / (static_cast<double>(shadowed.size()) - missed);
        best = std::max(best, lead);
    }
    return best;
}

// Coarse texels err to both sides of an edge by turns, so their errors cancel over a stretch of it. A shadow in the
// wrong place errs to one side all along. This is the fraction of the error that is left after such cancelling.
double OneSidedness(const Visibilities& seen, const Reference& reference)
{
    constexpr int kCellsAcross = 9;
    std::map<std::array<int, 3>, double> cells;
    double total = 0.0;
    const int side = std::max(reference.size.y / kCellsAcross, 1);
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Reference::Pixel& pixel = reference.pixels[i];
        const double error = static_cast<double>(seen[i] > 0.5f) - static_cast<double>(pixel.isLit);
        if (!pixel.isJudged || error == 0.0) {
            continue;
        }
        // The two sides of a shadow are kept apart by the way in which their edges face.
        const glm::ivec2 place = reference.PlaceOf(i);
        const auto outward = [&](glm::ivec2 offset) {
            return reference.At(place + offset).toEdge * (reference.At(place + offset).isLit ? 1.0f : -1.0f);
        };
        const glm::vec2 facing(outward({1, 0}) - outward({-1, 0}), outward({0, 1}) - outward({0, -1}));
        const int quarter = std::abs(facing.x) > std::abs(facing.y) ? static_cast<int>(facing.x > 0.0f)
                                                                    : 2 + static_cast<int>(facing.y > 0.0f);
        cells[{place.x / side, place.y / side, quarter}] += error;
        ++total;
    }
    double left = 0.0;
    for (const auto& [cell, error] : cells) {
        left += std::abs(error);
    }
    return left / std::max(total, 1.0);
}

} // namespace

bool LacksContactShadows(const Visibilities& seen, const Reference& reference)
{
    const std::vector<std::pair<float, bool>> shadowed = ShadowsByDepth(seen, reference);
    const auto nearest = std::span(shadowed).first(
        std::min(shadowed.size(), static_cast<std::size_t>(12.0f * reference.scale * reference.scale)));
    const auto missed = std::ranges::count(nearest, true, &std::pair<float, bool>::second);
    return nearest.size() >= 12 && 6 * missed >= 5 * std::ssize(nearest);
}

Diagnosis Diagnose(const Visibilities& seen, const Reference& reference)
{
    const Evidence evidence = Gather(seen, reference);
    const double area = std::max(evidence.missed.count, 1.0); // of the true shadows
    const double missed = evidence.missed.Mean();
    const bool isSpeckled = evidence.speckled.Mean() > 0.6;

    if (missed > 0.85 && evidence.falseAroundShadows.Mean() > 0.7) {
        return Diagnosis::Inverted;
    }
    if (missed > 0.97 && evidence.falseShadow.sum < 0.03 * area) {
        return Diagnosis::NoShadow;
    }
    if (evidence.smoothGrey.Mean() > 0.3 || (evidence.falseShadow.Mean() > 0.97 && missed < 0.03)) {
        return Diagnosis::Unknown; // it is shaded, or all dark
    }
    const double fitOfBias = MissedCloseToCasters(seen, reference);
    if (const std::optional<Diagnosis> placement = DiagnosePlacement(seen, reference, fitOfBias)) {
        return *placement;
    }
    const bool hasItsShadows = evidence.clearMissed.Mean() < 0.05 && missed < 0.25;
    if (hasItsShadows && isSpeckled && evidence.clearFalseShadow.Mean() > 0.001 &&
        evidence.clearFalseShadow.sum > 0.3 * (evidence.falseShadow.sum + evidence.missed.sum)) {
        return Diagnosis::Acne;
    }
    const bool isMostlyMissed =
        evidence.falseShadow.sum < 0.6 * evidence.missed.sum || LacksContactShadows(seen, reference);
    if (evidence.clearFalseShadow.sum < 0.05 * evidence.missed.sum && isMostlyMissed && fitOfBias > 0.75) {
        return Diagnosis::Detached;
    }

    const double wrong = (evidence.falseShadow.sum + evidence.missed.sum) / area;
    const double oneSidedness = OneSidedness(seen, reference);
    const bool isOnlyAtEdges = evidence.clearMissed.Mean() < 0.05 && evidence.clearFalseShadow.sum < 0.05 * area;
    if (wrong < 0.6 && (oneSidedness < 0.75 || isOnlyAtEdges)) {
        return Diagnosis::Coarse;
    }
    const double farFalse = evidence.clearFalseShadow.sum / area;
    const bool isElsewhere = farFalse > 0.25 || missed > 0.6 || (farFalse > 0.03 && evidence.clearMissed.Mean() > 0.15);
    if (isElsewhere && oneSidedness > 0.75 && !(isSpeckled && evidence.falseShadow.Mean() > 0.3)) {
        return Diagnosis::Misplaced;
    }
    return wrong < 0.6 && evidence.clearMissed.Mean() < 0.15 && farFalse < 0.15 ? Diagnosis::Coarse
                                                                                : Diagnosis::Unknown;
}

} // namespace gnomon::lab
