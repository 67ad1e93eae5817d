// Autodesk publishes no description of these records. Their meanings are those that the ufbx project has documented.
#include "import/fbx/Curve.h"

#include <algorithm>
#include <bit>
#include <span>

namespace gnomon::fbx {
namespace {

// A key's flags.
constexpr std::uint32_t kStep = 0x2;
constexpr std::uint32_t kCubic = 0x8;
constexpr std::uint32_t kStepsAtOnce = 0x100; // it takes the next key's value
constexpr std::uint32_t kTcb = 0x200;         // tension, continuity and bias
constexpr std::uint32_t kOwnSlopes = 0x400;
constexpr std::uint32_t kFlatBesideEqual = 0x1000;
constexpr std::uint32_t kIgnoresSpacing = 0x2000;
constexpr std::uint32_t kNeverOvershoots = 0x4000;
constexpr std::uint32_t kWeightedAfter = 0x1000000;
constexpr std::uint32_t kNextWeightedBefore = 0x2000000;

std::uint32_t ToBits(double whole)
{
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(whole, -1e18, 1e18)));
}

// The slopes of a cubic key that does not state them. `stored` are its first three numbers.
glm::dvec2 AutomaticSlopes(std::span<const Curve::Key> keys, std::size_t i, const glm::dvec3& stored)
{
    const Curve::Key& key = keys[i];
    const Curve::Key& last = keys[i > 0 ? i - 1 : i];
    const Curve::Key& next = keys[std::min(i + 1, keys.size() - 1)];
    const glm::dvec2 spans(key.time - last.time, next.time - key.time);
    const glm::dvec2 rises(key.value - last.value, next.value - key.value);
    const glm::dvec2 chords(spans.x > 0.0 ? rises.x / spans.x : 0.0, spans.y > 0.0 ? rises.y / spans.y : 0.0);
    const bool isAtAnEnd = spans.x <= 0.0 || spans.y <= 0.0;

    if ((key.flags & kTcb) != 0) { // Kochanek and Bartels 1984
        const glm::dvec2 biased =
            (isAtAnEnd ? 1.0 : 0.5) * (1.0 - stored.x) * glm::dvec2(1.0 + stored.z, 1.0 - stored.z) * chords;
        return {glm::dot(biased, {1.0 - stored.y, 1.0 + stored.y}), glm::dot(biased, {1.0 + stored.y, 1.0 - stored.y})};
    }
    if (isAtAnEnd) {
        return glm::dvec2((key.flags & kNeverOvershoots) != 0 ? 0.0 : chords.x + chords.y);
    }
    if ((key.flags & kFlatBesideEqual) != 0 && (rises.x == 0.0 || rises.y == 0.0)) {
        return glm::dvec2(0.0);
    }
    double slope = (rises.x + rises.y) / (spans.x + spans.y);
    if ((key.flags & kIgnoresSpacing) == 0) { // the stored slope is then a bias, in per cent, towards one chord
        slope = 0.5 * (slope + glm::mix(chords.x, chords.y, spans.x / (spans.x + spans.y)));
        slope = glm::mix(slope, stored.x > 0.0 ? chords.y : chords.x, std::abs(stored.x) / 100.0);
    }
    if ((key.flags & kNeverOvershoots) != 0) {
        const glm::dvec2 steepest = std::copysign(1.0, slope) * chords / glm::max(key.weights, 1e-4);
        slope = std::copysign(std::min(std::abs(slope), std::max(std::min(steepest.x, steepest.y), 0.0)), slope);
    }
    return glm::dvec2(slope);
}

double Bezier(const glm::dvec4& points, double t)
{
    const double u = 1.0 - t;
    return glm::dot(points, {u * u * u, 3.0 * u * u * t, 3.0 * u * t * t, t * t * t});
}

// Those of the span from this key to the next.
void SetTangents(std::span<Curve::Key> keys, std::size_t i, std::uint32_t flags, const glm::vec3& stored)
{
    const auto packed = std::bit_cast<std::uint32_t>(stored.z); // two weights, in ten-thousandths
    Curve::Key& key = keys[i];
    key.flags = flags;
    key.weights.y = (flags & kWeightedAfter) != 0 ? 1e-4 * (packed & 0xFFFFU) : key.weights.y;
    key.slopes.y = stored.x;
    if ((flags & kCubic) != 0 && (flags & (kOwnSlopes | kTcb)) != kOwnSlopes) {
        key.slopes = AutomaticSlopes(keys, i, stored);
    }
    if (i + 1 < keys.size()) {
        keys[i + 1].slopes.x = (flags & kTcb) != 0 ? 0.0f : stored.y;
        keys[i + 1].weights.x = (flags & kNextWeightedBefore) != 0 ? 1e-4 * (packed >> 16U) : 1.0 / 3.0;
    }
}

} // namespace

Curve::Curve(const Record& record, const File& file)
{
    const auto readExtrapolation = [&](const char* name) {
        const Record& from = record.Child(name);
        const Value& type = from.Child("Type").At(0); // a letter, or its code
        return from.children.empty()
                   ? Extrapolation()
                   : Extrapolation{type.whole != 0 || type.bytes.empty() ? static_cast<char>(type.whole)
                                                                         : type.bytes[0],
                                   from.Child("Repetition").At(0).number};
    };
    m_before = readExtrapolation("Pre-Extrapolation");
    m_after = readExtrapolation("Post-Extrapolation");

    const std::vector<double> times = record.List("KeyTime");
    const std::vector<double> values = record.List("KeyValueFloat");
    for (std::size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
        keys.push_back({std::max(times[i] / file.ticksPerSecond, keys.empty() ? -1e300 : keys.back().time), values[i]});
    }

    // A run of keys shares its flags and four numbers: the slope after the key, that before the next, and two weights.
    const std::vector<double> flags = record.List("KeyAttrFlags");
    std::vector<double> runs = record.List("KeyAttrRefCount");
    std::vector<double> numbers = record.List("KeyAttrDataFloat");
    runs.resize(flags.size(), static_cast<double>(keys.size()));
    numbers.resize(4 * flags.size());
    for (std::size_t run = 0, i = 0; run < flags.size(); ++run) {
        glm::vec3 stored(numbers[4 * run], numbers[4 * run + 1], numbers[4 * run + 2]);
        for (int k = 0; k < 3 && file.hasFloatsAsBits; ++k) {
            stored[k] = std::bit_cast<float>(ToBits(numbers[4 * run + static_cast<std::size_t>(k)]));
        }
        for (const std::size_t end = std::min(i + ToIndex(runs[run]), keys.size()); i < end; ++i) {
            SetTangents(keys, i, ToBits(flags[run]), stored);
        }
    }
}

double Curve::Between(double seconds) const
{
    const auto next = std::ranges::upper_bound(keys, seconds, std::less(), &Key::time);
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    const Key& from = next[-1];
    const double span = next->time - from.time;
    const double share = (seconds - from.time) / span;
    if ((from.flags & kStep) != 0) {
        return (from.flags & kStepsAtOnce) != 0 && share > 0.0 ? next->value : from.value;
    }
    if ((from.flags & kCubic) == 0) {
        return glm::mix(from.value, next->value, share);
    }

    // Time is a Bézier curve too. Halving finds the parameter at which it reaches this moment.
    double t = 0.5;
    for (int halvings = 2; halvings < 26; ++halvings) {
        t += std::ldexp(Bezier({0.0, from.weights.y, 1.0 - next->weights.x, 1.0}, t) < share ? 1.0 : -1.0, -halvings);
    }
    return Bezier({from.value, from.value + from.slopes.y * from.weights.y * span,
                   next->value - next->slopes.x * next->weights.x * span, next->value},
                  t);
}

double Curve::At(double seconds) const
{
    const double start = keys.front().time;
    const double length = keys.back().time - start;
    const bool isBefore = seconds < start;
    const auto [type, repeats] = isBefore ? m_before : m_after;
    if (length <= 0.0 || type == 'C' || (!isBefore && seconds <= start + length)) {
        return Between(seconds);
    }
    if (type == 'K') { // it keeps its slope
        const double end = isBefore ? start : start + length;
        const double inside = end + (isBefore ? 1e-4 : -1e-4) * length;
        return Between(end) + (seconds - end) * (Between(end) - Between(inside)) / (end - inside);
    }
    const double most = repeats < 0.0 ? 1e9 : repeats;
    const double rounds = std::clamp(std::floor((seconds - start) / length), -most, most);
    const double into = std::clamp(seconds - start - rounds * length, 0.0, length);
    const bool isMirrored = type == 'M' && std::fmod(rounds, 2.0) != 0.0;
    const double offset = type == 'A' ? rounds * (keys.back().value - keys.front().value) : 0.0; // each round adds up
    return Between(start + (isMirrored ? length - into : into)) + offset;
}

bool Curve::GoesOnPastItsKeys() const
{
    return m_before.type != 'C' || m_after.type != 'C';
}

} // namespace gnomon::fbx
