// One view of one map, and what has been found about it.
#pragma once

#include "Matrices.h"

namespace gnomon::examine {

struct Finding {
    std::string name;
    std::string evidence;
    std::string cure{}; // in place of the usual one
};

struct Findings : std::vector<Finding> {
    // Returns true, so that a check can end with it.
    template <class... Parts>
    bool Add(const char* name, const Parts&... evidence)
    {
        push_back({name, Text(evidence...)});
        return true;
    }
};

struct Case {
    const Use& use;
    const Map& map;
    MapView view;
    Matrix camera;
    LightSpace light;
    Encoding encoding;
    const std::vector<Grid<float>>& pictures; // one for each Test
    const Grid<float>& everything;            // the depths of all that the camera draws
    bool isOneOfSeveral;                      // other views or maps serve what this one leaves out

    Points points{};
    bool isMatchSure = true;
    int reach = 2;                      // how many texels around a point its filter reads
    std::optional<double> shaderBias{}; // in world units
    std::vector<double> expected{};     // each point's visibility; negative where it is not judged
    Findings findings{};

    // The depth in a texel; 1 if it is empty.
    double StoredAt(int x, int y) const
    {
        const double value = map.Value(view.layer, x, y);
        return value < map.Farthest() ? encoding.DepthOf(value, (x + 0.5) / map.width, (y + 0.5) / map.height, light)
                                      : 1.0;
    }
    double Stored(const Point& point) const
    {
        return StoredAt(Floor(point.u * map.width), Floor(point.v * map.height));
    }

    // How near a stored depth has to be to a point's, to be of the same surface.
    double Tolerance(const Point& point) const
    {
        const double perUnit = light.DepthPerUnit(point.distance);
        return std::abs(point.slopeU) / map.width + std::abs(point.slopeV) / map.height + point.doubt +
               perUnit * point.texel +
               (encoding.kind < Encoding::StraightDistance ? map.step : perUnit * map.step / encoding.scale);
    }

    template <class... Parts>
    bool Find(const char* name, const Parts&... evidence)
    {
        return findings.Add(name, evidence...);
    }
};

} // namespace gnomon::examine
