// Finds the camera's and the light's matrix among the products of the draws' uniforms. A pair is right if it takes
// points of the screen to texels of the map that hold their depths. No uniform's name plays a part.
#pragma once

#include "Survey.h"
#include "Watcher.h"

namespace gnomon::examine {

// What a map's values are.
struct Encoding {
    enum Kind { Depth, ClipDepth, StraightDistance, DistanceAlongView };
    Kind kind = Depth;
    double scale = 1.0; // of a distance: the value for one unit

    double DepthOf(double value, double u, double v, const LightSpace& light) const
    {
        if (kind < StraightDistance) {
            return kind == Depth ? value : 0.5 * value + 0.5;
        }
        return light.DepthAt(value / scale / (kind == StraightDistance ? light.SlantAt(u, v) : 1.0));
    }

    double ValueOf(double depth, double u, double v, const LightSpace& light) const
    {
        if (kind < StraightDistance) {
            return kind == Depth ? depth : 2.0 * depth - 1.0;
        }
        return scale * light.DistanceOf(depth) * (kind == StraightDistance ? light.SlantAt(u, v) : 1.0);
    }
};

struct Match {
    Matrix camera;
    Matrix light; // to the whole map, of which a view may be a part
    Encoding encoding;
    int score = 0;
    bool knowsEncoding = true;
    bool isSure = true; // enough to blame the program if it does otherwise
};

// From a viewport's clip space to that of the whole map.
inline Matrix ToWholeMap(const MapView& view, const Map& map)
{
    const auto [left, bottom, width, height] = view.viewport;
    return Matrix::Scaling({1.0 * width / map.width, 1.0 * height / map.height, 1.0},
                           {(2.0 * left + width) / map.width - 1.0, (2.0 * bottom + height) / map.height - 1.0});
}

// How far its axes are from right angles. A projection times a view has none of that, and a model matrix may add some.
inline double Skew(const Matrix& matrix)
{
    const Vec ahead = Unit(matrix.rows[matrix.IsPerspective() ? 3 : 2]);
    return std::abs(Dot(Unit(Cross(matrix.rows[0], ahead)), Unit(Cross(matrix.rows[1], ahead)))) +
           std::abs(Dot(Unit(matrix.rows[0]), ahead)) + std::abs(Dot(Unit(matrix.rows[1]), ahead));
}

inline bool AreAlike(const Matrix& a, const Matrix& b)
{
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec gap = a.rows[i] - b.rows[i];
        if (Length(gap) + std::abs(gap.w) > 1e-6 * (Length(a.rows[i]) + std::abs(a.rows[i].w))) {
            return false;
        }
    }
    return true;
}

inline void AddIfNew(std::vector<Matrix>& list, const Matrix& matrix)
{
    if (list.size() < 160 &&
        std::none_of(list.begin(), list.end(), [&](const Matrix& each) { return AreAlike(each, matrix); }) &&
        matrix.Inverse()) {
        list.push_back(matrix);
    }
}

// A matrix as it was meant, if it has been transposed or already leads to 0..1.
inline std::vector<Matrix> Readings(const Matrix& matrix)
{
    const Matrix unmapped = Matrix::Scaling({2, 2, 2}, {-1, -1, -1});
    return {matrix, matrix.Transposed(), unmapped * matrix, unmapped * matrix.Transposed()};
}

// Each matrix, and each times one or two others that could be a view or a model matrix. The shortest come first.
inline std::vector<Matrix> Products(const Draw& draw, bool withOtherReadings = false)
{
    std::vector<Matrix> factors;
    for (const Uniform& uniform : draw.matrices) {
        AddIfNew(factors, uniform.value);
    }
    std::vector<Matrix> products = factors;
    for (std::size_t from = 0; from < factors.size(); ++from) {
        for (std::size_t i = 0; i < factors.size(); ++i) {
            if (i != from && !factors[i].IsPerspective()) {
                AddIfNew(products, factors[from] * factors[i]);
            }
        }
    }
    const std::size_t count = factors.size();
    for (std::size_t i = 0; i < count * count * count; ++i) {
        const std::size_t first = i / count / count;
        const std::size_t second = i / count % count;
        const std::size_t third = i % count;
        if (first != second && first != third && second != third && !factors[second].IsPerspective() &&
            !factors[third].IsPerspective()) {
            AddIfNew(products, factors[first] * factors[second] * factors[third]);
        }
    }
    for (std::size_t i = 0; withOtherReadings && i < factors.size(); ++i) {
        AddIfNew(products, Readings(factors[i])[2]);
    }
    return products;
}

class Matcher {
public:
    Matcher(const Use& use, const Grid<float>& depths, const Grid<std::uint8_t>& numbers,
            const std::vector<Grid<float>>& pictures, std::size_t darkTest)
        : m_use(use)
    {
        // A few points of each of the draws that are seen most, so that a ground that casts nothing does not decide.
        std::map<int, std::vector<Sample>> ofDraws;
        const int stride = StrideFor(use.Surfaces().viewport);
        for (int y = 0; y < depths.height; y += 2 * stride) {
            for (int x = 0; x < depths.width; x += 2 * stride) {
                const auto shown = [&](std::size_t test) { return pictures[test].At(x / stride, y / stride); };
                const int square = 2.0f * shown(CoarseSquares) > shown(Lit) + shown(Dark) ? 1 : -1;
                const bool isServed = darkTest == Dark || shown(Lit) - shown(darkTest) > 0.06f;
                if (numbers.At(x, y) > 0 && depths.At(x, y) < 1.0f && isServed) {
                    ofDraws[numbers.At(x, y)].push_back(
                        {{(2.0 * x + 1.0) / depths.width - 1.0, (2.0 * y + 1.0) / depths.height - 1.0,
                          2.0 * depths.At(x, y) - 1.0, 1.0},
                         shown(Lit) - shown(Dark) < 0.06f ? 0 : square,
                         numbers.At(x, y)});
                }
            }
        }
        std::multimap<std::size_t, int, std::greater<>> bySize;
        for (const auto& [number, points] : ofDraws) {
            bySize.emplace(points.size(), number);
        }
        for (const auto& [size, number] : bySize) {
            const std::size_t wanted = std::max<std::size_t>(24, (use.map.IsCube() ? 400 : 200) / bySize.size());
            for (std::size_t i = 0; i < std::min(size, wanted) && m_seen.size() < 10; ++i) {
                m_points.push_back(ofDraws[number][(2 * i + 1) * size / (2 * std::min(size, wanted))]);
            }
            m_seen.push_back(&use.Surfaces().draws[static_cast<std::size_t>(number - 1)]);
        }
    }

    // `given` are the camera's and the light's matrix, if the program has named them. `others` are the frame's draws.
    std::optional<Match> Find(const MapView& view, const std::vector<Matrix>& given, const std::vector<Draw>& others)
    {
        m_view = view;
        if (!given.empty()) {
            Try(Readings(given[0]), Readings(given[1]), false);
        }
        const std::vector<const Draw*> writers = Writers(others);

        // The two passes may have an object's model matrix multiplied in, so this pairs draws of the same mesh.
        int pairs = 0;
        for (const Draw* seen : m_seen) {
            std::vector<Matrix> lights;
            for (const Draw* writer : writers) {
                for (const Matrix& light :
                     (writer->vertices == seen->vertices || writer == writers[0]) && lights.size() < 60
                         ? Products(*writer)
                         : std::vector<Matrix>()) {
                    AddIfNew(lights, light);
                }
            }
            if (++pairs <= 6 && !m_isRead) {
                Try(Products(*seen), m_use.writers.empty() ? Products(*seen, true) : lights, true);
            }
        }
        return m_best.score >= 8 ? std::optional(InWorldUnits(m_best)) : std::nullopt;
    }

    // The program's own word, where the depths can neither prove nor disprove it.
    Match Trust(const MapView& view, const std::vector<Matrix>& given) const
    {
        return {m_use.Surfaces().convention.ToUsual() * given[0],
                ToWholeMap(view, m_use.map) * LightsWay() * given[1],
                {},
                0};
    }

private:
    struct Sample {
        Vec position; // in the camera's clip space, at first
        int square;   // what the shader has read there: 1 for a far square, -1 for a near one, and 0 if it is not known
        int draw;
    };

    std::vector<const Draw*> Writers(const std::vector<Draw>& others) const
    {
        std::vector<const Draw*> writers;
        for (const Draw& draw : m_use.writers) {
            if ((draw.IsGeometry() || draw.colorTargets == 0) && (draw.layer == m_view.layer || draw.layer < 0) &&
                draw.viewport == m_view.viewport) {
                writers.push_back(&draw);
            }
        }

        // A map that has been blurred was drawn elsewhere.
        const bool isBlurred = !m_use.writers.empty() && !m_use.writers[0].IsGeometry() && !m_use.map.holdsDepths;
        for (const Draw& draw : others) {
            if (isBlurred && draw.IsGeometry() && draw.framebuffer != m_use.stage->framebuffer) {
                writers.push_back(&draw);
            }
        }
        return writers;
    }

    Matrix LightsWay() const
    {
        return (m_use.writers.empty() ? m_use.Surfaces().convention : m_use.writers[0].convention).ToUsual();
    }

    void Try(const std::vector<Matrix>& cameras, const std::vector<Matrix>& lights, bool areDrawnWith)
    {
        const bool hasPerspective = std::any_of(cameras.begin(), cameras.end(), std::mem_fn(&Matrix::IsPerspective));
        const double aspect = 1.0 * m_use.Surfaces().viewport[2] / m_use.Surfaces().viewport[3];
        const auto mayBeOrthographic = [&](const Matrix& camera) {
            return !hasPerspective || std::abs(Length(camera.rows[1]) / Length(camera.rows[0]) / aspect - 1.0) < 0.01;
        };
        std::vector<LightSpace> spaces;
        spaces.reserve(lights.size());
        for (const Matrix& light : lights) {
            spaces.emplace_back(ToWholeMap(m_view, m_use.map) * LightsWay() * light);
        }
        for (const Matrix& given : cameras) {
            const Matrix camera = m_use.Surfaces().convention.ToUsual() * given;
            const std::optional<Matrix> back = camera.Inverse();
            if (!back || !(camera.IsPerspective() || mayBeOrthographic(camera))) {
                continue;
            }
            std::vector<Sample> samples = m_points;
            for (Sample& sample : samples) {
                const Vec position = *back * sample.position;
                sample.position = (1.0 / position.w) * position;
            }
            for (const LightSpace& light : spaces) {
                Score(camera, light, samples, areDrawnWith);
            }
        }
    }

    struct Texel {
        Vec onMap;
        double value;
        double tolerance;
        int draw;
    };

    // For each way to flip the map, how well the shader agrees: in near squares, and in far ones.
    using Agreements = std::array<std::array<Tally, 2>, 4>;

    void Agree(Agreements& agreements, const Sample& sample, int x, int y) const
    {
        const Map& map = m_use.map;
        const Pattern squares = map.Squares(CoarseSquares, m_view.layer);
        for (std::size_t flips = 0; flips < 4 && sample.square != 0; ++flips) {
            const bool isFar = squares.IsFar((flips % 2 == 0 ? x : map.width - 1 - x) / map.shrink,
                                             (flips < 2 ? y : map.height - 1 - y) / map.shrink);
            agreements[flips][isFar ? 1 : 0].Add(isFar == (sample.square > 0));
        }
    }

    // Fills m_texels with those that the samples fall on.
    Agreements FindTexels(const LightSpace& light, const std::vector<Sample>& samples)
    {
        const Map& map = m_use.map;
        const std::array<double, 2> offset = m_use.writers.empty() ? std::array{4.0, 32.0} : m_use.writers[0].offset;
        const double farthest = map.Farthest();
        std::set<std::pair<int, int>> taken;
        Agreements agreements;
        m_texels.clear();
        for (const Sample& sample : samples) {
            const Vec clip = light.matrix * sample.position;
            if (clip.w <= 0.0 || std::abs(clip.x) >= clip.w || std::abs(clip.y) >= clip.w ||
                std::abs(clip.z) >= clip.w) {
                continue;
            }
            const Vec at = OnMap(clip);
            const int x = Floor(at.x * map.width);
            const int y = Floor(at.y * map.height);
            if (!taken.emplace(x / 2, y / 2).second) { // a wrong matrix may take all points to one place
                continue;
            }
            Agree(agreements, sample, x, y);
            if (const double value = map.Value(m_view.layer, x, y); value < farthest) {
                const auto slope = [&](int right, int up) {
                    return std::fmin(std::abs(map.Value(m_view.layer, x + right, y + up) - value),
                                     std::abs(map.Value(m_view.layer, x - right, y - up) - value));
                };
                m_texels.push_back(
                    {at, value,
                     (1.5 + std::abs(offset[0])) * (slope(1, 0) + slope(0, 1)) + (4.0 + std::abs(offset[1])) * map.step,
                     sample.draw});
            }
        }

        return agreements;
    }

    void Score(const Matrix& camera, const LightSpace& light, const std::vector<Sample>& samples, bool isDrawnWith)
    {
        const Map& map = m_use.map;

        // If the shader reads where a matrix of the depth pass leads, that is proof too. The map may hold only back
        // faces. And a floor alone fits its own mirror image.
        int head = 0;
        for (const auto& [inNear, inFar] : FindTexels(light, samples)) {
            if (isDrawnWith && std::min(inNear.count, inFar.count) >= 16 &&
                std::fmin(inNear.Fraction(), inFar.Fraction()) > 0.85) {
                head = 2 * (inNear.count + inFar.count);
            }
        }

        for (const Encoding::Kind kind :
             {Encoding::Depth, Encoding::ClipDepth, Encoding::StraightDistance, Encoding::DistanceAlongView}) {
            if (head + static_cast<int>(m_texels.size()) <= std::max(m_best.score, 7) ||
                (kind == Encoding::ClipDepth && map.holdsDepths) ||
                (kind >= Encoding::StraightDistance && (!light.isPerspective || m_texels.empty()))) {
                continue;
            }
            Weigh({camera,
                   light.matrix,
                   {kind, kind >= Encoding::StraightDistance ? CommonestScale(kind, light) : 1.0},
                   head},
                  light);
        }
    }

    // Keeps the best. A candidate's score so far is for the shader's agreement.
    void Weigh(const Match& candidate, const LightSpace& light)
    {
        const Map& map = m_use.map;
        const Encoding& encoding = candidate.encoding;
        const Encoding::Kind kind = encoding.kind;
        const int head = candidate.score;
        const bool isRead = head > 0;
        int score = 0;
        std::map<int, int> ofDraws;
        int inFront = 0; // which a caster cannot be
        for (const Texel& texel : m_texels) {
            const double gap = encoding.ValueOf(texel.onMap.z, texel.onMap.x, texel.onMap.y, light) - texel.value;
            if (std::abs(gap) < texel.tolerance) {
                ++score;
                ++ofDraws[texel.draw];
            }
            inFront += gap < -texel.tolerance ? 1 : 0;
        }
        score -= inFront / 4;

        // A fitted scale makes chance agreement likelier. And of equal pairs, the first has no model matrix in it.
        const bool isEnough = kind < Encoding::StraightDistance
                                  ? score >= 8 || (isRead && kind == Encoding::Depth)
                                  : score >= 12 && 4 * score > static_cast<int>(m_texels.size());
        if (isEnough && head + score > m_best.score + std::max(m_best.score - head, 0) / 8) {
            // One object alone may have been paired with another of the same mesh.
            const auto agreeing =
                std::count_if(ofDraws.begin(), ofDraws.end(), [](const auto& each) { return each.second >= 4; });
            const bool isSure = 5 * score > static_cast<int>(m_points.size()) && (agreeing > 1 || m_seen.size() == 1);

            // Where the map holds only back faces, no point shows its encoding. But a depth is never over 1.
            const bool isShown = map.holdsDepths ? score >= 8 || !map.IsCube()
                                                 : score >= 8 && 3 * score > static_cast<int>(m_texels.size());
            const bool isDistance = score < 8 && map.IsCube() && map.Nearest() > 1.0;
            m_best = {
                candidate.camera, light.matrix,          isDistance ? Encoding{Encoding::StraightDistance} : encoding,
                head + score,     isShown || isDistance, isSure};
            m_isRead = isRead;
        }
    }

    double CommonestScale(Encoding::Kind kind, const LightSpace& light) const
    {
        std::vector<double> scales;
        scales.reserve(m_texels.size());
        for (const Texel& texel : m_texels) {
            scales.push_back(texel.value / Encoding{kind}.ValueOf(texel.onMap.z, texel.onMap.x, texel.onMap.y, light));
        }
        std::sort(scales.begin(), scales.end());
        const std::size_t span = scales.size() / 4;
        std::size_t best = 0;
        for (std::size_t i = 0; i + span < scales.size(); ++i) {
            best = scales[i + span] * scales[best] < scales[best + span] * scales[i] ? i : best;
        }
        return scales[best + span / 2];
    }

    // Takes a stretched model matrix out of both, or normals and lengths would be wrong.
    Match InWorldUnits(const Match& match) const
    {
        const LightSpace own(match.camera);
        const auto isPlain = [&](const Matrix& camera) {
            const LightSpace other(camera);
            const double aspect = 1.0 * m_use.Surfaces().viewport[2] / m_use.Surfaces().viewport[3];
            return other.isPerspective && Skew(camera) < 1e-3 && std::abs(Length(camera.rows[3]) - 1.0) < 1e-3 &&
                   std::abs(other.a / own.a - 1.0) + std::abs(other.b / own.b - 1.0) < 1e-3 &&
                   std::abs(std::log(other.widths[0] / other.widths[1] / aspect)) < 0.6;
        };
        std::vector<Matrix> cameras = {match.camera};
        for (const Draw* draw : m_seen) {
            for (const Matrix& product : Products(*draw)) {
                const Matrix camera = m_use.Surfaces().convention.ToUsual() * product;
                cameras.push_back(camera);
                for (const Uniform& model : draw->matrices) {
                    cameras.push_back(camera * model.value.Inverse().value_or(Matrix{}));
                }
            }
            if (const auto plain = std::find_if(cameras.begin(), cameras.end(), isPlain); plain != cameras.end()) {
                return {*plain,
                        match.light * match.camera.Inverse().value_or(Matrix{}) * *plain,
                        match.encoding,
                        match.score,
                        match.knowsEncoding,
                        match.isSure};
            }
        }
        const double scale = own.isPerspective ? 1.0 / Length(match.camera.rows[3]) : 1.0;
        const Matrix evenly = Matrix::Scaling({scale, scale, scale});
        return {match.camera * evenly, match.light * evenly, match.encoding,
                match.score,           match.knowsEncoding,  match.isSure};
    }

    const Use& m_use;
    std::vector<Sample> m_points;
    std::vector<const Draw*> m_seen;
    MapView m_view;
    std::vector<Texel> m_texels;
    Match m_best;
    bool m_isRead = false; // the shader agrees with it
};

} // namespace gnomon::examine
