// The look-up is right. Are the shadows?
#pragma once

#include "Case.h"
#include "Casters.h"

namespace gnomon::examine {

using Casters = std::vector<std::optional<double>>;

// What the map says, where all the texels that a filter may read agree.
inline void FindExpected(Case& exam, const Casters& casters)
{
    for (const Point& point : exam.points.values) {
        Tally blocked;
        const double tolerance = point.IsJudged() ? exam.Tolerance(point) : 0.0;
        const int u = Floor(point.u * exam.map.width);
        const int v = Floor(point.v * exam.map.height);
        const int stride = exam.reach > 2 ? (exam.reach + 1) / 2 : 2;
        const int reach = exam.reach > 2 ? 2 * stride : 2;
        for (int y = -reach; y <= reach && tolerance > 0.0 && point.IsOnMap(); y += stride) {
            for (int x = -reach; x <= reach; x += stride) {
                const double surface =
                    point.depth + point.slopeU * x / exam.map.width + point.slopeV * y / exam.map.height;
                const double stored = exam.StoredAt(u + x, v + y);
                blocked.Add(stored < 1.0 && stored < surface - tolerance);
            }
        }
        const bool isCastOnScreen = casters[exam.expected.size()].has_value();
        const double byMap = blocked.count > 0 ? 1.0 - blocked.Fraction() : static_cast<double>(!isCastOnScreen);
        exam.expected.push_back(point.IsJudged() ? byMap : -1.0);
    }
}

// How the program shows what is off its map: 0 for dark and 1 for lit. The map may change nothing there, so this
// compares each such point with the nearest one on the same plane that is on the map. Negative where there is none.
inline std::vector<double> VisibilityOffMap(const Case& exam)
{
    const double margin = (exam.reach + 1.0) / exam.map.width;
    std::vector<double> visibility(exam.points.values.size(), -1.0);
    for (int i = 0; i < exam.points.width * exam.points.height; ++i) {
        const Point& point = exam.points.values[static_cast<std::size_t>(i)];
        double& found = visibility[static_cast<std::size_t>(i)];
        if (!point.IsJudged() || !(point.IsBeside(margin) || point.depth > 1.0 || point.depth < 0.0)) {
            continue;
        }
        found = point.Responds() ? point.Visibility() : -1.0;
        for (int way = 0; way < 4 && found < 0.0; ++way) {
            const int right = std::array{1, -1, 0, 0}[static_cast<std::size_t>(way)];
            const int up = std::array{0, 0, 1, -1}[static_cast<std::size_t>(way)];
            const auto at = [&](int length) -> const Point& {
                return exam.points.At(i % exam.points.width + length * right, i / exam.points.width + length * up);
            };
            int length = 1;
            while (length < 24 && !at(length).IsOnMap(margin)) {
                ++length;
            }
            const Point& inside = at(length + 1);
            if (inside.IsJudged() && inside.IsOnMap(margin) && inside.lit > 1.3f * inside.dark && inside.Responds() &&
                Dot(inside.normal, point.normal) > 0.99) {
                found = inside.VisibilityOf(point.shown);
            }
        }
    }
    return visibility;
}

// Of a point that is off the map: 0 behind the light, 1 beside the map, and 2 outside its planes.
inline std::size_t ZoneOf(const Point& point)
{
    const std::size_t inFront = point.IsBeside() ? 1 : 2;
    return point.clip.w <= 0.0 ? 0 : inFront;
}

// Returns whether it is dark there.
inline bool CheckFalseShadowOffMap(Case& exam, const Casters& casters)
{
    const std::vector<Point>& points = exam.points.values;
    const std::vector<double> visibility = VisibilityOffMap(exam);
    const int fewest = FewestPoints(exam.points);

    constexpr std::array kZones = {"behind the light", "beside the map", "outside the light's near and far planes"};

    // A texture can make single points look dark, so those that the map does not change are judged together.
    // Beside a spot light's cone it is dark by right. A cone shows in the corners of the map, which then change
    // nothing.
    Tally inCorners;
    for (const Point& point : points) {
        if (exam.light.isPerspective && point.IsJudged() && point.IsOnMap() &&
            std::hypot(point.u - 0.5, point.v - 0.5) > 0.52) {
            inCorners.Add(point.Responds());
        }
    }
    const bool hasCone = inCorners.of > 0 && inCorners.Fraction() < 0.3;
    std::array<Tally, 3> dark;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (visibility[i] >= 0.0 && !casters[i] && !points[i].Responds() && !(hasCone && points[i].IsBeside())) {
            dark[ZoneOf(points[i])].Add(visibility[i] < 0.25);
        }
    }
    for (std::size_t zone = 0; zone < kZones.size(); ++zone) {
        const int falseShadow = CountPatches(exam.points, [&](std::size_t i) {
            const bool isTrueShadow = casters[i] || (zone == 2 && exam.Stored(points[i]) < 1.0);
            return visibility[i] >= 0.0 && visibility[i] < 0.3 && points[i].Responds() && ZoneOf(points[i]) == zone &&
                   !isTrueShadow;
        });
        if (falseShadow >= 2 * fewest || (dark[zone].count >= 2 * fewest && dark[zone].Fraction() > 0.55)) {
            const bool repeats = zone == 1 && exam.map.repeats;
            exam.Find("outside-map", "What lies ", kZones[zone], " is in false shadow.",
                      repeats ? " The map's wrap mode is GL_REPEAT." : "");
            break;
        }
    }

    return dark[1].Fraction() > 0.55 || dark[2].Fraction() > 0.55;
}

inline void CheckCutOff(Case& exam, const Casters& casters, bool isDarkOutside)
{
    const std::vector<Point>& points = exam.points.values;

    // Where the map changes nothing, a missing shadow is as bright as what lies around it. So it counts only if it has
    // more than the ambient light, as the program's own shadows show that.
    std::vector<double> ambient;
    std::vector<double> direct;
    for (const Point& point : points) {
        if (point.IsJudged() && point.IsOnMap() && point.Responds()) {
            ambient.push_back(point.dark);
            direct.push_back(point.lit);
        }
    }
    const double leastLit = 0.5 * (Quantile(ambient, 0.75) + Quantile(direct, 0.25));

    const auto isShownLit = [&](const Point& point) {
        return point.Responds() ? point.Visibility() > 0.7 : !isDarkOutside && point.shown > leastLit;
    };
    const int beside = CountPatches(
        exam.points, [&](std::size_t i) { return casters[i] && points[i].IsBeside() && isShownLit(points[i]); });
    const int pastFar = CountPatches(exam.points, [&](std::size_t i) {
        return casters[i] && !points[i].IsBeside() && points[i].depth >= 1.0 && isShownLit(points[i]);
    });
    const int beforeNear = CountPatches(exam.points, [&](std::size_t i) {
        return casters[i].value_or(1.0) < 0.0 && !points[i].IsBeside() && isShownLit(points[i]) &&
               exam.Stored(points[i]) > points[i].depth - exam.Tolerance(points[i]);
    });
    if (beside + pastFar + beforeNear >= FewestPoints(exam.points)) {
        const char* byPlanes = pastFar >= beforeNear ? "they lie past the light's far plane."
                                                     : "their casters are in front of the light's near plane.";
        exam.Find("cut-off", "Shadows are missing, because ",
                  beside >= std::max(pastFar, beforeNear) ? "they lie beside the light's view." : byPlanes);
    }
}

// Shadows that the screen proves, and that the map lacks. Returns how many points of them a bias explains.
inline int CheckCasters(Case& exam, const Casters& casters, double storedBias)
{
    const std::vector<Point>& points = exam.points.values;
    std::vector<double> gaps;
    const int missing = CountPatches(exam.points, [&](std::size_t i) {
        const Point& point = points[i];
        if (!point.IsJudged() || !point.IsOnMap() || !point.Responds()) {
            return false;
        }
        const bool isMissing = casters[i].value_or(-1.0) >= 0.0 && point.Visibility() > 0.7 &&
                               exam.Stored(point) > point.depth - exam.Tolerance(point);
        if (isMissing) {
            gaps.push_back(point.distance - exam.light.DistanceOf(casters[i].value_or(0.0)));
        }
        return isMissing;
    });
    const auto isCutOff = [](const Finding& finding) { return finding.name == "cut-off"; };
    if (missing < FewestPoints(exam.points) || std::any_of(exam.findings.begin(), exam.findings.end(), isCutOff)) {
        return 0;
    }
    if (storedBias > 0.5 * Quantile(gaps, 0.5)) {
        return missing;
    }
    exam.Find("missing-caster", "Something on the screen is in the way of the light, about ", Quantile(gaps, 0.5),
              " units above its shadow, but it is not in the map.");
    return 0;
}

// Shadows whose casters the camera looks right through.
inline void CheckExtraCasters(Case& exam)
{
    const Matrix worldFromMap = exam.light.matrix.Inverse().value_or(Matrix{});
    const Grid<float>& screen = exam.everything;
    const LightSpace camera(exam.camera);
    Tally shadowed;
    const int unseen = CountPatches(exam.points, [&](std::size_t i) {
        const Point& point = exam.points.values[i];
        if (exam.expected[i] != 0.0 || !point.IsOnMap() || !point.Responds() || point.Visibility() > 0.3 ||
            exam.Stored(point) > point.depth - exam.Tolerance(point)) {
            return false;
        }
        const Vec caster =
            worldFromMap * Vec{2.0 * point.u - 1.0, 2.0 * point.v - 1.0, 2.0 * exam.Stored(point) - 1.0, 1.0};
        const Vec clip = exam.camera * ((1.0 / caster.w) * caster);
        const Vec at = OnMap(clip);
        const double pixel = camera.WidthAt(clip.w) / screen.width;
        const int reach = 3 + Floor(3.0 * point.texel / pixel);
        bool isSeenThrough = clip.w > 0.0 && at.z > 0.0 && at.z < 1.0 &&
                             std::fmax(std::abs(at.x - 0.5), std::abs(at.y - 0.5)) < 0.48 && reach < 12 &&
                             exam.Stored(point) > 0.0;
        for (int k = 0; isSeenThrough && k < (2 * reach + 1) * (2 * reach + 1); ++k) {
            const float depth = screen.At(Floor(at.x * screen.width) + k % (2 * reach + 1) - reach,
                                          Floor(at.y * screen.height) + k / (2 * reach + 1) - reach);
            isSeenThrough =
                depth >= 1.0f || camera.DistanceOf(depth) > camera.DistanceOf(at.z) + 8.0 * (pixel + point.texel);
        }
        shadowed.Add(isSeenThrough);
        return isSeenThrough;
    });
    if (unseen >= 2 * FewestPoints(exam.points) && shadowed.Fraction() > 0.05) {
        exam.Find("extra-caster", shadowed.Percent(),
                  " of the shadow is cast by something that the camera sees right through. It is drawn in the depth "
                  "pass only, or it is solid there and has holes in the colour pass.");
    }
}

// With an empty map, the surfaces that face the light should be the ones that get it.
inline bool CheckLightDirection(Case& exam)
{
    if (exam.pictures.size() > FirstView) {
        return false; // a point that this view does not light may be another's
    }
    const std::vector<Point>& points = exam.points.values;
    std::vector<double> direct;
    Grid<char> isReached(16, 16); // which parts of the map the light is seen to shine on, since it may have a cone
    for (const Point& point : points) {
        if (point.isSmooth && point.IsOnMap() && point.Responds()) {
            direct.push_back(point.lit - point.dark);
            isReached.At(Floor(16.0 * point.u), Floor(16.0 * point.v)) = 1;
        }
    }
    const double usual = Quantile(direct, 0.5);
    const int litFromBehind = CountPatches(exam.points, [&](std::size_t i) {
        return points[i].isSmooth && points[i].IsOnMap() && points[i].facing < -0.2 &&
               points[i].lit - points[i].dark > 0.2 * usual;
    });
    const int unlitInFront = CountPatches(exam.points, [&](std::size_t i) {
        const Point& point = points[i];
        return point.isSmooth && point.IsOnMap(0.1) && point.facing > 0.35 && point.lit - point.dark < 0.02 * usual &&
               point.dark > 0.0f && isReached.At(Floor(16.0 * point.u), Floor(16.0 * point.v)) != 0;
    });
    const int behind = CountPatches(exam.points, [&](std::size_t i) {
        return points[i].isSmooth && points[i].IsOnMap() && points[i].facing < -0.2;
    });
    return 2 * litFromBehind > behind && std::min(litFromBehind, unlitInFront) >= FewestPoints(exam.points) &&
           20 * std::min(litFromBehind, unlitInFront) > std::max(litFromBehind, unlitInFront) &&
           exam.Find(
               "light-direction",
               "With an empty map, some surfaces that face the map's light get none of it, and some that face away are "
               "lit. So the shading and the shadows have the light in different places, or the normals are wrong.");
}

// And so not in the true shadow of a low ledge.
inline bool IsInTheOpen(const Case& exam, std::size_t i)
{
    const int x = static_cast<int>(i) % exam.points.width;
    const int y = static_cast<int>(i) / exam.points.width;
    return exam.points.At(x - 2, y).isSmooth && exam.points.At(x + 2, y).isSmooth &&
           exam.points.At(x, y - 2).isSmooth && exam.points.At(x, y + 2).isSmooth;
}

inline void CheckShadows(Case& exam)
{
    const Casters casters = FindCasters(exam.points, !exam.isOneOfSeveral);
    const std::vector<Point>& points = exam.points.values;
    FindExpected(exam, casters);
    if (!exam.isOneOfSeveral) {
        CheckCutOff(exam, casters, CheckFalseShadowOffMap(exam, casters));
    }

    const double margin = (exam.reach + 1.0) / exam.map.width;
    const auto isClear = [&](std::size_t i) {
        return exam.expected[i] >= 0.0 && points[i].IsOnMap(margin) && points[i].Responds();
    };
    const auto isBlocked = [&](std::size_t i) {
        return exam.Stored(points[i]) < points[i].depth - exam.Tolerance(points[i]);
    };

    Tally acne;
    Tally leaks;
    std::vector<double> offsets;
    std::vector<double> texels;
    std::vector<double> edgeTexels;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point& point = points[i];
        if (isClear(i) && exam.expected[i] == 1.0) {
            acne.Add(point.Visibility() < 0.85 && IsInTheOpen(exam, i));
            texels.push_back(point.texel);
            offsets.push_back(exam.Stored(point) < 1.0 ? exam.light.DistanceOf(exam.Stored(point)) - point.distance
                                                       : 0.0);
        } else if (isClear(i) && exam.expected[i] == 0.0 && isBlocked(i)) {
            leaks.Add(point.Visibility() > 0.6);
        } else if (isClear(i) && exam.expected[i] > 0.0) {
            edgeTexels.push_back(point.texelInPixels);
        }
    }
    const int fewest = FewestPoints(exam.points);
    const int lost = CheckCasters(exam, casters, Quantile(offsets, 0.5));
    if (Quantile(offsets, 0.5) < 8.0 * Quantile(texels, 0.5)) { // or the map has moved its casters
        CheckExtraCasters(exam);
    }
    const double texel = Quantile(edgeTexels, 0.5);
    const bool isCoarse =
        static_cast<int>(edgeTexels.size()) >= fewest && texel > 4.5 * std::fmax(exam.everything.height / 540.0, 0.5);
    if (isCoarse) { // it causes the next two, since a bias has to grow with the texels
        exam.Find("coarse", "At the shadows' edges, one texel covers ", texel, " x ", texel, " pixels.");
    }
    const int leaking = CountPatches(exam.points, [&](std::size_t i) {
        return isClear(i) && exam.expected[i] == 0.0 && isBlocked(i) && points[i].Visibility() > 0.6;
    });
    if (lost > 0 || (2 * leaking >= fewest && leaks.Fraction() > 0.02)) {
        exam.Find("detached", "Shadows are missing close behind their casters. The depth pass moves surfaces back by ",
                  Quantile(offsets, 0.5), " units",
                  exam.shaderBias ? Text(", and the shader's bias is ", *exam.shaderBias, " units.") : ".");
    }
    if (acne.count >= 2 * fewest && acne.Fraction() > 0.01) {
        exam.Find("acne", acne.Percent(),
                  " of the surfaces that the map shows as lit are darkened: they shadow themselves.");
    }
}

} // namespace gnomon::examine
