// Where the shader reads the map, and what it compares. Test patterns in the map show both, whatever the scene is.
#pragma once

#include "Case.h"

namespace gnomon::examine {

struct Slip {
    const char* words;
    std::function<Vec(const Point&)> onMap;
};

inline std::vector<Slip> UsualSlips(const Matrix& light)
{
    const auto half = [](const Vec& v) { return Vec{0.5 * v.x + 0.5, 0.5 * v.y + 0.5, 0.5 * v.z + 0.5, v.w}; };
    return {{"does not divide by w", [=](const Point& p) { return half(p.clip); }},
            {"does not remap from -1..1 to 0..1", [](const Point& p) { return (1.0 / p.clip.w) * p.clip; }},
            {"neither divides by w nor remaps from -1..1 to 0..1", [](const Point& p) { return p.clip; }},
            {"remaps before it divides by w", [=](const Point& p) { return (1.0 / p.clip.w) * half(p.clip); }},
            {"remaps from -1..1 to 0..1 twice", [=](const Point& p) { return half(OnMap(p.clip)); }},
            {"flips v", [](const Point& p) { return Vec{p.u, 1.0 - p.v, p.depth}; }},
            {"flips u", [](const Point& p) { return Vec{1.0 - p.u, p.v, p.depth}; }},
            {"swaps u and v", [](const Point& p) { return Vec{p.v, p.u, p.depth}; }},
            {"has the light's matrix transposed",
             [other = light.Transposed()](const Point& p) { return OnMap(other * p.position); }},
            {"has never been given the light's matrix, or has the identity",
             [](const Point& p) { return OnMap(p.position); }}};
}

// Squares that are far or near at random.
struct Pattern {
    int side; // in texels

    bool IsFar(int x, int y) const
    {
        const auto mixed =
            static_cast<unsigned>(x / side) * 0x9E3779B1U ^ static_cast<unsigned>(y / side) * 0x85EBCA77U;
        return ((mixed ^ (mixed >> 15U)) * 0x2C1B3C6DU) >> 31U == 0;
    }

    // In texels, to the nearest side of a square.
    double ToSide(double x, double y) const
    {
        return std::fmin(std::abs(std::remainder(x, side)), std::abs(std::remainder(y, side)));
    }
};

inline bool CheckResponse(Case& exam, const Tally& responding, const Tally& reversed)
{
    if (reversed.count > responding.count && reversed.count >= FewestPoints(exam.points)) {
        return exam.Find("wrong-lookup",
                         "The picture is dark with an empty map and lit with a full one. The comparison is reversed, "
                         "or the shader uses the amount of shadow as the amount of light.");
    }
    if (responding.count >= FewestPoints(exam.points)) {
        return false;
    }
    for (const Slip& slip : UsualSlips(exam.light.matrix)) {
        Tally inside;
        for (const Point& point : exam.points.values) {
            if (point.IsJudged() && point.IsOnMap()) {
                const Vec at = slip.onMap(point);
                inside.Add(at.z > 0.0 && at.z < 1.0 && std::fmax(std::abs(at.x - 0.5), std::abs(at.y - 0.5)) < 0.5);
            }
        }
        if (inside.Fraction() < 0.01) {
            return exam.Find(
                "wrong-lookup",
                "The map is bound rightly, but changes nothing: every look-up misses it. That happens if the shader ",
                slip.words, ".");
        }
    }
    return exam.Find("wrong-lookup", "The map is bound rightly, but changes nothing. The shader's light matrix may "
                                     "never have been set, or its bias is 1 or more.");
}

inline bool CheckPlace(Case& exam)
{
    std::vector<double> us;
    for (const Point& point : exam.points.values) {
        if (point.IsJudged() && point.IsOnMap()) {
            us.push_back(point.u);
        }
    }
    const int width = exam.depths.width;
    const int height = exam.depths.height;
    const Pattern pattern{std::clamp(Floor((Quantile(us, 0.9) - Quantile(us, 0.1)) * width / 10.0),
                                     std::clamp(width / 8, 4, 20), width + 20)};
    Grid<float> squares = exam.Filled(0.0);
    for (int i = 0; i < width * height; ++i) {
        squares.values[static_cast<std::size_t>(i)] = pattern.IsFar(i % width, i / width) ? 1.0f : 0.0f;
    }
    const Grid<float> picture = exam.DrawWith(squares);

    std::vector<double> blurred; // how far from a side its filter mixes two squares
    const auto agreement = [&](const std::function<Vec(const Point&)>& onMap) {
        Tally agrees;
        blurred.clear();
        for (const Point& point : exam.points.values) {
            const Vec at = point.isSmooth && point.facing > 0.2 && point.Responds() ? onMap(point) : Vec{-1.0};
            if (!(at.x > 0.0 && at.x < 1.0 && at.y > 0.0 && at.y < 1.0)) {
                continue;
            }
            const double seen = point.VisibilityOf(picture.At(point.x, point.y));
            const double toSide = pattern.ToSide(at.x * width, at.y * height);
            if (seen > 0.1 && seen < 0.9) {
                blurred.push_back(toSide);
            } else if (toSide > std::fmin(2.5 + 1.0 / point.texelInPixels, 0.35 * pattern.side)) {
                agrees.Add((seen > 0.5) == pattern.IsFar(Floor(at.x * width), Floor(at.y * height)));
            }
        }
        return agrees;
    };
    const Tally own = agreement([](const Point& point) { return point.clip.w > 0.0 ? OnMap(point.clip) : Vec{-1.0}; });
    exam.reach = std::clamp(Floor(Quantile(blurred, 0.97)) + 2, 2, 16);
    if (own.of >= FewestPoints(exam.points) && own.Fraction() > 0.96) {
        return false;
    }
    for (const Slip& slip : UsualSlips(exam.light.matrix)) {
        if (const Tally other = agreement(slip.onMap);
            other.of >= FewestPoints(exam.points) && other.Fraction() > 0.95) {
            return exam.Find("wrong-lookup", "The shader ", slip.words,
                             ". With a test pattern in the map, that slip reproduces ", other.Percent(),
                             " of the picture, and the right look-up ", own.Percent(), ".");
        }
    }
    const auto isTelling = [](const Point& point) { return point.IsJudged() && point.Responds(); };
    if (own.of < FewestPoints(exam.points) && std::count_if(exam.points.values.begin(), exam.points.values.end(),
                                                            isTelling) < 20 * FewestPoints(exam.points)) {
        return exam.Find(
            "unsupported",
            "The camera sees too little that faces the light and is on the map. Look at a shadow from nearby.");
    }
    return exam.Find("wrong-lookup", "With a test pattern in the map, the right look-up reproduces only ",
                     own.Percent(),
                     " of the picture, and so does none of the usual slips. "
                     "The shader may have another light matrix than this one, or a position that is not in world "
                     "space: check that it has each model matrix.");
}

// A map of one depth cuts the scene in two, where the depth that the shader compares passes it. That shows its bias.
inline bool CheckComparedDepth(Case& exam)
{
    std::vector<const Point*> points;
    std::vector<double> depths;
    for (const Point& point : exam.points.values) {
        if (point.IsJudged() && point.IsOnMap(0.02) && point.Responds()) {
            points.push_back(&point);
            depths.push_back(point.depth);
        }
    }
    const auto litFraction = [&](double stored) {
        const Grid<float> picture = exam.DrawWith(exam.Filled(std::clamp(stored, 0.0, 1.0)));
        Tally lit;
        for (const Point* point : points) {
            lit.Add(point->VisibilityOf(picture.At(point->x, point->y)) > 0.5);
        }
        return lit.Fraction();
    };
    const double low = Quantile(depths, 0.25);
    const double high = Quantile(depths, 0.75);
    if (high - low < 100.0 * exam.step) {
        return false; // all of it faces the light squarely
    }
    const double lit = litFraction(low);
    if (lit > 0.01 && lit < 0.99) {
        exam.shaderBias = exam.light.DistanceOf(Quantile(depths, lit)) - exam.light.DistanceOf(low);
    }
    if (std::abs(lit - 0.25) > 0.1 && high > 0.5 && std::abs(litFraction(2.0 * high - 1.0) - 0.75) < 0.1 &&
        std::abs(litFraction(Quantile(depths, 0.5) * 2.0 - 1.0) - 0.5) < 0.1) {
        return exam.Find("wrong-lookup",
                         "The shader reads the right texel, but does not remap the point's depth from -1..1 to 0..1.");
    }
    if (lit < 0.01 && litFraction(high) < 0.01) {
        return exam.Find("wrong-lookup",
                         "The shader reads the right texel, but the depth that it compares is far too great. It may "
                         "lack the divide by w, be remapped twice, or have a large bias added to it.");
    }
    return false;
}

} // namespace gnomon::examine
