// A second opinion that owes nothing to the program's map: the shadows that the surfaces on the screen must cast.
#pragma once

#include "Survey.h"

namespace gnomon::examine {

// A bulb that marks the light is meant to cast no shadow. It floats free, in one flat colour that the map never
// changes.
inline std::vector<bool> FindBulbs(const Points& points)
{
    std::vector<bool> isBulb(points.values.size());
    std::vector<bool> isReached(points.values.size());
    for (std::size_t first = 0; first < isBulb.size(); ++first) {
        if (isReached[first] || !points.values[first].isSurface) {
            continue;
        }
        std::vector<std::size_t> part = {first};
        isReached[first] = true;
        Tally responding;
        std::vector<double> colors;
        for (std::size_t next = 0; next < part.size(); ++next) {
            const Point& point = points.values[part[next]];
            responding.Add(point.Responds());
            colors.push_back(point.lit);
            const int x = static_cast<int>(part[next]) % points.width;
            const int y = static_cast<int>(part[next]) / points.width;
            for (const std::size_t other :
                 {points.Index(x - 1, y), points.Index(x + 1, y), points.Index(x, y - 1), points.Index(x, y + 1)}) {
                if (!isReached[other] && AreJoined(point, points.values[other])) {
                    isReached[other] = true;
                    part.push_back(other);
                }
            }
        }
        const bool isFlat = Quantile(colors, 0.8) - Quantile(colors, 0.3) < 0.02 && Quantile(colors, 0.5) > 1.0;
        for (const std::size_t i : part) {
            isBulb[i] = isFlat && responding.Fraction() < 0.3;
        }
    }
    return isBulb;
}

// A shadow map of those surfaces, over a square of the light's view that may reach past the program's own map.
class ScreenCasters {
public:
    ScreenCasters(const Points& points, const std::vector<bool>& isBulb, double reach)
    {
        std::fill(m_depths.values.begin(), m_depths.values.end(), 1e30f);

        // Only what has an outline against another surface can cast a shadow that is seen.
        std::array<std::vector<double>, 2> outlines;
        for (int i = 0; i < points.width * points.height; ++i) {
            const auto at = [&](int right, int up) -> const Point& {
                return points.At(i % points.width + right, i / points.width + up);
            };
            const bool isInner = at(-3, 0).isSurface && at(3, 0).isSurface && at(0, -3).isSurface &&
                                 at(0, 3).isSurface && at(-2, -2).x != at(-3, -3).x &&
                                 at(-2, -2).y != at(-3, -3).y && // not at the picture's edge
                                 at(2, 2).x != at(3, 3).x && at(2, 2).y != at(3, 3).y;
            if (isInner && at(0, 0).isSurface && !at(0, 0).isSmooth && !at(0, 0).IsBeside(reach)) {
                outlines[0].push_back(at(0, 0).u);
                outlines[1].push_back(at(0, 0).v);
            }
        }
        m_low = {Quantile(outlines[0], 0.0), Quantile(outlines[1], 0.0)};
        m_width =
            std::fmax(std::fmax(Quantile(outlines[0], 1.0) - m_low.x, Quantile(outlines[1], 1.0) - m_low.y), 1e-6);
        for (int i = 0; i < points.width * points.height; ++i) {
            const int x = i % points.width;
            const int y = i / points.width;
            if (!isBulb[points.Index(x, y)]) {
                Draw(points.At(x, y), points.At(x + 1, y), points.At(x + 1, y + 1));
                Draw(points.At(x, y), points.At(x + 1, y + 1), points.At(x, y + 1));
            }
        }
    }

    // The depth of what shadows the point, if it is clearly in a shadow.
    std::optional<double> CasterOf(const Point& point) const
    {
        const Vec place = Place(point);
        const double margin =
            3.0 * point.doubt + 4.0 * (std::abs(point.slopeU) + std::abs(point.slopeV)) * m_width / kSize;
        if (point.clip.w <= 0.0 || std::fmin(place.x, place.y) < 1.0 || std::fmax(place.x, place.y) > kSize - 2.0) {
            return std::nullopt;
        }
        for (int i = 0; i < 9; ++i) {
            if (m_depths.At(Floor(place.x) + i % 3 - 1, Floor(place.y) + i / 3 - 1) > point.depth - margin) {
                return std::nullopt;
            }
        }
        return m_depths.At(Floor(place.x), Floor(place.y));
    }

private:
    static constexpr int kSize = 768;

    Vec Place(const Point& point) const
    {
        return {(point.u - m_low.x) / m_width * kSize, (point.v - m_low.y) / m_width * kSize, point.depth};
    }

    void Draw(const Point& first, const Point& second, const Point& third)
    {
        if (!AreJoined(first, second) || !AreJoined(second, third) || !AreJoined(first, third) ||
            std::fmin(std::fmin(first.clip.w, second.clip.w), third.clip.w) <= 0.0) {
            return;
        }
        const Vec a = Place(first);
        const Vec b = Place(second);
        const Vec c = Place(third);
        const double area = Cross(b - a, c - a).z;
        const auto span = [&](double Vec::* axis) {
            return std::pair(Floor(std::fmax(std::fmin(std::fmin(a.*axis, b.*axis), c.*axis) + 0.5, 0.0)),
                             Floor(std::fmin(std::fmax(std::fmax(a.*axis, b.*axis), c.*axis) + 0.5, kSize)));
        };
        const auto [left, right] = span(&Vec::x);
        const auto [bottom, top] = span(&Vec::y);
        for (int y = bottom; y < top && area != 0.0; ++y) {
            for (int x = left; x < right; ++x) {
                const Vec here{x + 0.5, y + 0.5};
                const double ofA = Cross(b - here, c - here).z / area;
                const double ofB = Cross(c - here, a - here).z / area;
                if (ofA >= 0.0 && ofB >= 0.0 && ofA + ofB <= 1.0) {
                    float& nearest = m_depths.At(x, y);
                    nearest = std::fmin(nearest, static_cast<float>(ofA * a.z + ofB * b.z + (1.0 - ofA - ofB) * c.z));
                }
            }
        }
    }

    Vec m_low;
    double m_width = 1.0;
    Grid<float> m_depths{kSize, kSize};
};

// For each point, the depth of a surface on the screen that shadows it.
inline std::vector<std::optional<double>> FindCasters(const Points& points, bool withOffMap)
{
    const std::vector<bool> isBulb = FindBulbs(points);
    const ScreenCasters onMap(points, isBulb, 0.0);
    const auto isBeside = [](const Point& point) { return point.IsJudged() && point.IsBeside(); };
    std::optional<ScreenCasters> beside;
    if (withOffMap && std::any_of(points.values.begin(), points.values.end(), isBeside)) {
        beside.emplace(points, isBulb, 3.0);
    }
    std::vector<std::optional<double>> casters;
    casters.reserve(points.values.size());
    for (const Point& point : points.values) {
        const ScreenCasters* seen = &onMap;
        if (point.IsBeside()) {
            seen = beside ? &*beside : nullptr;
        }
        casters.push_back(point.IsJudged() && seen != nullptr ? seen->CasterOf(point) : std::nullopt);
    }
    return casters;
}

} // namespace gnomon::examine
