// Files give their lights in units that differ a thousandfold. So this does what a photographer's meter does: it
// measures the light that arrives where the camera looks.
#include "core/Hierarchy.h"
#include "import/Lighting.h"
#include "scene/Pieces.h"

#include <algorithm>
#include <numeric>

namespace gnomon {
namespace {

struct Spot {
    glm::vec3 position;
    glm::vec3 normal; // on the side that is seen
};

class Meter {
public:
    explicit Meter(const Model& model) : m_model(model)
    {
        std::vector<Bounds> runs((model.indices.size() + kRun - 1) / kRun);
        for (std::size_t i = 0; i < model.indices.size(); ++i) {
            runs[i / kRun].Add(Corner(i));
        }
        AppendHierarchy(runs, [&](std::size_t run) { m_tree.emplace_back(static_cast<int>(run)); }, m_tree);
    }

    std::vector<Spot> SpotsSeenBy(const Camera& camera) const
    {
        constexpr glm::ivec2 kRays(48, 27);
        const View view = camera.GetView(static_cast<float>(kRays.x) / kRays.y);
        std::vector<Spot> spots;
        for (int i = 0; i < kRays.x * kRays.y; ++i) {
            const auto [start, way] = view.RayThrough(
                2.0f * (glm::vec2(glm::ivec2(i % kRays.x, i / kRays.x)) + 0.5f) / glm::vec2(kRays) - 1.0f);
            const auto [index, steps] = Trace(camera.position + start, way, kFar, false);
            if (steps < kFar && !IsUnlit(index)) {
                spots.push_back(
                    {camera.position + start + steps * way, glm::faceforward(Normal(index), way, Normal(index))});
            }
        }
        return spots;
    }

    // Spread evenly over the triangles' area.
    std::vector<Spot> SpotsAllOver() const
    {
        constexpr double kSpots = 1000.0;
        const auto areaOf = [&](std::size_t i) {
            return IsUnlit(i) ? 0.0
                              : glm::length(glm::cross(glm::dvec3(Corner(i + 1) - Corner(i)),
                                                       glm::dvec3(Corner(i + 2) - Corner(i))));
        };
        double total = 0.0;
        for (std::size_t i = 0; i < m_model.indices.size(); i += 3) {
            total += areaOf(i);
        }
        std::vector<Spot> spots;
        double due = 0.0;
        for (std::size_t i = 0; i < m_model.indices.size(); i += 3) {
            for (due += kSpots * areaOf(i) / total; static_cast<double>(spots.size()) + 0.5 < due;) {
                glm::vec2 at = glm::fract(static_cast<float>(spots.size() + 1) * glm::vec2(0.7548777f, 0.5698403f));
                at = at.x + at.y > 1.0f ? 1.0f - at : at;
                spots.push_back(
                    {Corner(i) + at.x * (Corner(i + 1) - Corner(i)) + at.y * (Corner(i + 2) - Corner(i)), Normal(i)});
            }
        }
        return spots;
    }

    // Only those that get any.
    std::vector<float> LightAt(const std::vector<Spot>& spots) const
    {
        std::vector<float> readings;
        for (const Spot& spot : spots) {
            const glm::vec3 start =
                spot.position + 1e-5f * (glm::length(m_model.bounds.Size()) + glm::length(spot.position)) * spot.normal;
            float sum = 0.0f;
            for (const Light& light : m_model.lights) {
                const bool isSun = light.Type == LightType::Directional;
                const glm::vec3 way = isSun ? -light.Direction : light.Position - start;
                const float given = LightArriving(light, start) * glm::dot(spot.normal, glm::normalize(way));
                const float reach = isSun ? kFar : 1.0f;
                sum += given > 0.002f * sum && Trace(start, way, reach, true).second == reach ? given : 0.0f;
            }
            if (sum > 0.0f) {
                readings.push_back(sum);
            }
        }
        return readings;
    }

private:
    static constexpr std::size_t kRun = 24; // the indices in a leaf. Triangles next in the list are mostly close by.
    static constexpr float kFar = std::numeric_limits<float>::max();

    glm::vec3 Corner(std::size_t index) const { return m_model.vertices[m_model.indices[index]].position; }

    glm::vec3 Normal(std::size_t i) const
    {
        return glm::normalize(glm::cross(glm::dvec3(Corner(i + 1) - Corner(i)), glm::dvec3(Corner(i + 2) - Corner(i))));
    }

    bool IsUnlit(std::size_t index) const
    {
        const Part& part = PartAt(m_model, index);
        const std::optional<Appearance>& look = m_model.materials[part.material].appearance;
        return !part.castsShadow || (look && look->shading == Appearance::Shading::Unlit);
    }

    bool Stops(std::size_t index, bool isShadowRay) const
    {
        const Part& part = PartAt(m_model, index);
        return m_model.materials[part.material].alphaMode != AlphaMode::Blend && (part.castsShadow || !isShadowRay);
    }

    // The first index of the nearest triangle, and the steps to it; or `reach` steps if there is none before that.
    std::pair<std::size_t, float> Trace(const glm::vec3& start, const glm::vec3& way, float reach,
                                        bool isShadowRay) const
    {
        std::pair<std::size_t, float> nearest(0, reach);
        for (std::size_t node = 0; node < m_tree.size() && !(isShadowRay && nearest.second < reach);) {
            const glm::vec3 a = (glm::intBitsToFloat(glm::ivec3(m_tree[node])) - start) / way;
            const glm::vec3 b = (glm::intBitsToFloat(glm::ivec3(m_tree[node + 1])) - start) / way;
            const glm::vec3 in = glm::min(a, b);
            const glm::vec3 out = glm::max(a, b);
            const bool isMet = std::max({0.0f, in.x, in.y, in.z}) <= std::min({nearest.second, out.x, out.y, out.z});
            const bool isLeaf = m_tree[node + 1].w == 1;
            const std::size_t first =
                isMet && isLeaf ? kRun * static_cast<std::size_t>(m_tree[node + 2].x) : m_model.indices.size();
            for (std::size_t i = first; i < std::min(first + kRun, m_model.indices.size()); i += 3) {
                if (const float steps = StepsToTriangle(m_model, i, start, way);
                    steps > 0.0f && steps < nearest.second && Stops(i, isShadowRay)) {
                    nearest = {i, steps};
                }
            }
            node += isMet && !isLeaf ? 2 : static_cast<std::size_t>(m_tree[node].w);
        }
        return nearest;
    }

    const Model& m_model;
    Texels m_tree;
};

} // namespace

double ChooseExposure(const Model& model)
{
    constexpr std::size_t kFewestReadings = 10;
    const Meter meter(model);
    std::vector<float> readings = model.camera ? meter.LightAt(meter.SpotsSeenBy(*model.camera)) : std::vector<float>();
    if (readings.size() < kFewestReadings) {
        readings = meter.LightAt(meter.SpotsAllOver());
    }
    if (readings.empty()) { // no light reaches the model as it stands
        const auto brightest = std::ranges::max(model.lights, std::less(), &Light::DiffuseIntensity);
        return 1.0 / static_cast<double>(brightest.DiffuseIntensity);
    }

    // White is 1. The first limit keeps the bright places from burning out, and the second an evenly lit scene.
    std::ranges::sort(readings);
    const double bright = readings[readings.size() * 98 / 100];
    const double mean = std::accumulate(readings.begin(), readings.end(), 0.0) / static_cast<double>(readings.size());
    return std::min(0.9 / bright, 0.55 / mean);
}

} // namespace gnomon
