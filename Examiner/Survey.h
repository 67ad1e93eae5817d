// What the camera sees, worked out from the screen's depths and the two matrices alone.
#pragma once

#include "Maths.h"

namespace gnomon::examine {

struct Point {
    int x = 0; // its pixel
    int y = 0;
    int draw = 0; // which one is seen there, from 1
    bool isSurface = false;
    bool isSmooth = false; // clear of outlines and creases
    Vec position;
    std::array<Vec, 2> steps; // along the surface, by a pixel to the right and up
    Vec normal;               // on the camera's side
    double pixel = 0.0;       // a pixel's width there, in world units like the next three
    double off = 0.0;         // how far the position may be off its surface
    double texel = 0.0;
    double distance = 0.0; // as in LightSpace

    Vec clip;       // in the light's clip space
    double u = 0.0; // on the map, from 0 to 1 like the next two
    double v = 0.0;
    double depth = 0.0;
    double slopeU = 0.0; // how the depth changes with u, along the surface
    double slopeV = 0.0;
    double doubt = 0.0;  // how far the depth may be off
    double facing = 0.0; // the cosine of the angle to the light
    double texelInPixels = 0.0;

    // What the program has drawn: with an empty map, with a full one, and with its own.
    float lit = 0.0f;
    float dark = 0.0f;
    float shown = 0.0f;

    bool Responds() const { return lit - dark > 0.06f; }
    double VisibilityOf(float brightness) const { return std::clamp((brightness - dark) / (lit - dark), 0.0f, 1.0f); }
    double Visibility() const { return VisibilityOf(shown); }
    bool IsJudged() const { return isSmooth && facing > 0.2; }
    bool IsBeside(double margin = 0.0) const
    {
        return clip.w <= 0.0 || std::fmax(std::abs(u - 0.5), std::abs(v - 0.5)) > 0.5 + margin;
    }
    bool IsOnMap(double margin = 0.0) const { return !IsBeside(-margin) && depth > 0.0 && depth < 1.0; }
};

using Points = Grid<Point>;

inline Vec OnMap(const Vec& clip)
{
    return {0.5 * clip.x / clip.w + 0.5, 0.5 * clip.y / clip.w + 0.5, 0.5 * clip.z / clip.w + 0.5, 1.0};
}

inline void PlaceInLight(Point& point, const LightSpace& light, int mapWidth)
{
    const auto& [right, up] = point.steps;
    point.clip = light.matrix * point.position;
    const Vec here = OnMap(point.clip);
    const Vec first = OnMap(light.matrix * (point.position - right)) - here;
    const Vec second = OnMap(light.matrix * (point.position - up)) - here;
    const Vec across = Cross(first, second);
    point.u = here.x;
    point.v = here.y;
    point.depth = here.z;
    point.slopeU = -across.x / across.z;
    point.slopeV = -across.y / across.z;
    point.distance = light.isPerspective ? point.clip.w : light.DistanceOf(here.z);
    point.texel = light.WidthAt(point.distance) / mapWidth;
    point.facing = point.clip.w > 0.0 || light.isPerspective ? Dot(point.normal, light.ToLight(point.position)) : 0.0;
    point.texelInPixels = 1.0 / (mapWidth * std::sqrt(std::abs(across.z)));
    point.doubt = light.DepthPerUnit(point.distance) * point.off / std::fmax(std::abs(point.facing), 0.1) + 2e-7;
}

inline Points Survey(const Grid<float>& depths, int stride, const Matrix& worldFromCamera)
{
    const auto unproject = [&](int x, int y, double depth) {
        const Vec world = worldFromCamera * Vec{(2.0 * x + 1.0) / depths.width - 1.0,
                                                (2.0 * y + 1.0) / depths.height - 1.0, 2.0 * depth - 1.0, 1.0};
        return (1.0 / world.w) * world;
    };
    Points points((depths.width + stride - 1) / stride, (depths.height + stride - 1) / stride);
    for (int i = 0; i < points.width * points.height; ++i) {
        Point& point = points.values[static_cast<std::size_t>(i)];
        const int x = point.x = i % points.width * stride;
        const int y = point.y = i / points.width * stride;
        const double depth = depths.At(x, y);
        point.isSurface = depth < 1.0 - 1e-6;
        if (!point.isSurface) {
            continue;
        }
        point.position = unproject(x, y, depth);
        point.pixel = Length(unproject(x + 1, y, depth) - point.position);
        point.isSmooth = x >= 2 && y >= 2 && x + 2 < depths.width && y + 2 < depths.height;
        std::array<Vec, 2>& steps = point.steps;
        for (const int axis : {0, 1}) {
            const int right = 2 - 2 * axis;
            const int up = 2 * axis;
            const Vec before = unproject(x - right, y - up, depths.At(x - right, y - up));
            const Vec after = unproject(x + right, y + up, depths.At(x + right, y + up));
            const Vec back = point.position - before;
            const Vec on = after - point.position;
            point.isSmooth = point.isSmooth && Dot(Unit(back), Unit(on)) > 0.96 && Length(back) < 1.5 * Length(on) &&
                             Length(on) < 1.5 * Length(back);
            steps[static_cast<std::size_t>(axis)] = 0.25 * (after - before);
        }
        const Vec toEye = unproject(x, y, 0.0) - point.position;
        point.normal = Unit(Cross(steps[0], steps[1]));
        point.normal = Dot(point.normal, toEye) < 0.0 ? -1.0 * point.normal : point.normal;
        point.off = 0.5 * point.pixel + std::abs(Dot(unproject(x, y, depth - 2e-7) - point.position, point.normal));
    }
    return points;
}

inline bool AreJoined(const Point& a, const Point& b)
{
    const double pixels = std::abs(a.x - b.x) + std::abs(a.y - b.y);
    return a.isSurface && b.isSurface &&
           ((a.isSmooth && b.isSmooth) || Length(a.position - b.position) < 4.0 * pixels * a.pixel);
}

// Fewer points than this are no evidence.
inline int FewestPoints(const Points& points)
{
    return 12 + points.width * points.height / 8000;
}

// How many points have a property, and have four neighbours that do too. Lone ones are noise.
template <class Has>
int CountPatches(const Points& points, Has has)
{
    Grid<char> marks(points.width, points.height);
    for (std::size_t i = 0; i < marks.values.size(); ++i) {
        marks.values[i] = has(i) ? 1 : 0;
    }
    int count = 0;
    for (int i = 0; i < marks.width * marks.height; ++i) {
        const int x = i % marks.width;
        const int y = i / marks.width;
        count += marks.At(x, y) + marks.At(x - 1, y) + marks.At(x + 1, y) + marks.At(x, y - 1) + marks.At(x, y + 1) == 5
                     ? 1
                     : 0;
    }
    return count;
}

} // namespace gnomon::examine
