// One examination: what it was given, and what it has found so far.
#pragma once

#include "Map.h"
#include "Survey.h"
#include "Target.h"

namespace gnomon::examine {

struct Finding {
    std::string name;
    std::string evidence;
};

struct Case {
    Map map;
    LightSpace light;
    Matrix camera;
    std::function<void()> depthPass;
    std::function<void()> colorPass;
    bool isOneOfSeveral = false; // other layers or faces serve what this one leaves out

    Target target{};
    Grid<float> depths{}; // as the depth pass leaves the map
    Points points{};
    int reach = 2;                      // how many texels around a point its filter reads
    std::optional<double> shaderBias{}; // in world units
    std::vector<double> expected{};     // each point's visibility; negative where it is not judged
    std::vector<Finding> findings{};

    // A whole frame, since a pass may rely on what the other has set. The colour pass gets these depths.
    Grid<float> DrawWith(const Grid<float>& instead) const
    {
        depthPass();
        map.Write(instead, light);
        colorPass();
        return target.Brightness();
    }

    Grid<float> Filled(double depth) const { return {depths.width, depths.height, static_cast<float>(depth)}; }
    double Stored(const Point& point) const
    {
        return depths.At(Floor(point.u * depths.width), Floor(point.v * depths.height));
    }

    // How near a stored depth has to be to a point's, to be of the same surface.
    double Tolerance(const Point& point) const
    {
        return std::abs(point.slopeU) / depths.width + std::abs(point.slopeV) / depths.height + point.doubt +
               light.DepthPerUnit(point.distance) * point.texel + step;
    }
    double step = 0.0; // between two depths that the map can store

    // Returns true, so that a check can end with it.
    template <class... Parts>
    bool Find(const char* name, const Parts&... evidence)
    {
        findings.push_back({name, Text(evidence...)});
        return true;
    }
};

} // namespace gnomon::examine
