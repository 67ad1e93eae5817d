#include "shadow/fit/Focus.h"

#include "core/Lamps.h"

#include <algorithm>

namespace gnomon {
namespace {

// The widest that a texel should look, in pixels.
constexpr double kPixelsForATexel = 0.75;

// What a place counts for where no shadow falls now. One may move there before the next samples are taken.
constexpr float kOpenWeight = 0.1f;

// The shortest distance on the plane that a step of one pixel makes, in any direction on the screen. This is the
// smaller singular value of the matrix of the two steps.
double ShortestStep(const glm::dvec2& right, const glm::dvec2& up)
{
    const double squares = glm::dot(right, right) + glm::dot(up, up);
    const double area = right.x * up.y - right.y * up.x;
    return std::sqrt(std::max(0.5 * (squares - std::sqrt(std::max(squares * squares - 4.0 * area * area, 0.0))), 0.0));
}

// As CubeFace in Shaders/shadow_test.glsl.
std::size_t CubeFaceOf(const glm::dvec3& toLight)
{
    const glm::dvec3 size = glm::abs(toLight);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : 2 - static_cast<int>(size.y >= size.z);
    return 2 * static_cast<std::size_t>(axis) + (toLight[axis] < 0.0 ? 0 : 1);
}

// Where a wall with the light behind it meets a surface that faces the light.
bool MayLeak(const SeenPoint& point, const glm::dvec3& toLight)
{
    const auto hasSide = [&](double sign) {
        return std::ranges::any_of(point.creaseNormals,
                                   [&](const glm::dvec3& normal) { return sign * glm::dot(normal, toLight) > 0.0; });
    };
    return hasSide(-1.0) && hasSide(1.0);
}

// The rounding of a large triangle's depths grows with its size. Texels any finer than this would show it.
double FinestTexel(std::span<const Box> receivers, const std::optional<Box>& skippedGround)
{
    float largest = 0.0f;
    for (const Box& box : receivers) {
        largest = std::max(largest, box == skippedGround ? 0.0f : glm::length(box.WorldBounds().Size()));
    }
    return 1e-6 * static_cast<double>(largest);
}

// Tells from the casters' boxes where no shadow can fall.
class ShadowFinder {
public:
    explicit ShadowFinder(std::span<const Box> casters) : m_hasTooMany(casters.size() > 100)
    {
        for (const Box& box : casters.first(m_hasTooMany ? 0 : casters.size())) {
            const glm::dmat3 axes(box.worldFromLocal);
            const glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
            m_casters.push_back({glm::dmat4(box.worldFromLocal) * glm::dvec4(box.bounds.Center(), 1.0),
                                 glm::inverse(glm::dmat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z)),
                                 0.5 * scale * glm::dvec3(box.bounds.Size()), box.isExact});
        }
    }

    // Whether the way to the light, up to `reach` times `toLight`, comes within `margin` of a caster.
    bool MayBeShadowed(const SeenPoint& point, const glm::dvec3& toLight, double reach, double margin) const
    {
        return m_hasTooMany || std::ranges::any_of(m_casters, [&](const Caster& caster) {
                   const glm::dvec3 from = caster.fromWorld * (point.position - caster.center);
                   if (caster.isExact && glm::all(glm::lessThan(glm::abs(from), caster.half + point.pixelWidth))) {
                       return false;
                   }
                   const glm::dvec3 perUnit = 1.0 / (caster.fromWorld * toLight);
                   const glm::dvec3 low = (-caster.half - margin - from) * perUnit;
                   const glm::dvec3 high = (caster.half + margin - from) * perUnit;
                   const glm::dvec3 enters = glm::min(low, high);
                   const glm::dvec3 leaves = glm::max(low, high);
                   return std::max({enters.x, enters.y, enters.z, 0.0}) <=
                          std::min({leaves.x, leaves.y, leaves.z, reach});
               });
    }

private:
    struct Caster {
        glm::dvec3 center;
        glm::dmat3 fromWorld;
        glm::dvec3 half; // in world units
        bool isExact;
    };

    bool m_hasTooMany; // to try them all would cost more than it saves
    std::vector<Caster> m_casters;
};

glm::dvec2 OnPlane(const glm::dvec3& inView, bool isSun)
{
    return glm::dvec2(inView) / (isSun ? 1.0 : -inView.z);
}

bool IsInside(const glm::dvec2& place, const std::optional<Window>& window)
{
    return window &&
           !glm::any(glm::greaterThan(glm::abs(place - glm::dvec2(window->center)), glm::dvec2(window->halfWidth)));
}

// On the light's image plane.
double WantedTexel(const SeenPoint& point, const View& view, bool isSun, bool mayLeak, double finestTexel)
{
    // At grazing light a pixel shrinks to nothing there, hence the limits.
    const glm::dvec3 inView = view.viewFromWorld * glm::dvec4(point.position, 1.0);
    const glm::dvec2 place = OnPlane(inView, isSun);
    const glm::dmat3 rotation(view.viewFromWorld);
    const double planeFromWorld = isSun ? 1.0 : -1.0 / inView.z;
    const double facing = point.pixelWidth * planeFromWorld;
    const double pixel = std::clamp(ShortestStep(OnPlane(inView + rotation * point.stepRight, isSun) - place,
                                                 OnPlane(inView + rotation * point.stepUp, isSun) - place),
                                    0.35 * facing, 1.5 * facing);

    // Bias is counted in texels, and in a crease it lets light through a thin wall. So ask for finer ones there.
    return std::max(
        {kPixelsForATexel * pixel * (mayLeak ? 0.3 : 1.0), finestTexel * planeFromWorld, isSun ? 0.0 : 1e-6});
}

void WeighByBrightness(std::span<ReceiverSamples> samples, float mean)
{
    for (ReceiverSamples& ofFace : samples) {
        for (ReceiverSample& sample : ofFace.points) {
            sample.weight *= std::min(sample.brightness / (mean + 1e-9f), 1.0f);
        }
    }
}

} // namespace

std::vector<ReceiverSamples> FindReceiverSamples(std::span<const SeenPoint> seen, float pixelsForAPoint,
                                                 const Light& light, const LightFit& fit, const SceneBounds& scene,
                                                 const glm::vec3& eye)
{
    const std::vector<Face>& faces = fit.faces;
    const double finestTexel = FinestTexel(fit.Reached(scene).receivers, fit.skippedGround);
    const ShadowFinder shadowFinder(fit.Reached(scene).casters);
    const bool isSun = light.Type == LightType::Directional;
    const glm::dvec3 axis = glm::normalize(glm::dvec3(light.Direction));
    const double cosCutoff = std::cos(glm::radians(double{light.Cutoff}));
    const double range = HasRange(light) ? double{light.Range} : std::numeric_limits<double>::infinity();
    const double reach = isSun ? range : 1.0; // in lengths of `toLight`
    std::vector<ReceiverSamples> samples(faces.size());
    if (isSun) {
        samples.at(0).origin = glm::dmat3(faces[0].whole.viewFromWorld) * glm::dvec3(eye);
    }

    glm::vec2 brightnesses(0.0f); // their sum, and their number
    for (const SeenPoint& point : seen) {
        // 1. Pass over what can have no cast shadow.
        const glm::dvec3 toLight = isSun ? -axis : glm::dvec3(light.Position) - point.position;
        const bool isOutsideCone =
            light.Type == LightType::Spot && glm::dot(-toLight, axis) <= cosCutoff * glm::length(toLight);
        if (glm::dot(toLight, toLight) > range * range || isOutsideCone) {
            continue;
        }
        const bool mayLeak = MayLeak(point, toLight);
        const double cosine =
            glm::dot(glm::normalize(glm::cross(point.stepRight, point.stepUp)), glm::normalize(toLight));
        const std::size_t face = faces.size() > 1 ? CubeFaceOf(toLight) : 0;
        const auto& [whole, shadows] = faces[face];
        const glm::dvec2 place = OnPlane(whole.viewFromWorld * glm::dvec4(point.position, 1.0), isSun);
        if ((!mayLeak && !(cosine > 0.0)) || !IsInside(place, shadows)) {
            continue;
        }

        // 2. Find how wide a texel it wants.
        const double wanted = WantedTexel(point, whole, isSun, mayLeak, finestTexel);
        if (!std::isfinite(wanted) || wanted <= 0.0) {
            continue;
        }
        const double fade = std::pow(1.0 - std::pow(glm::dot(toLight, toLight) / (range * range), 2.0), 2.0);
        const auto brightness = static_cast<float>(fade * (mayLeak ? 1.0 : cosine));
        const bool mayBeShadowed =
            mayLeak ||
            shadowFinder.MayBeShadowed(point, toLight, reach, std::sqrt(double{pixelsForAPoint}) * point.pixelWidth);
        samples[face].points.push_back({place - glm::dvec2(samples[face].origin), static_cast<float>(wanted),
                                        mayBeShadowed ? 1.0f : kOpenWeight, brightness});
        brightnesses += glm::vec2(brightness, 1.0f);
    }

    // 3. What is dim, beside the rest of what this light reaches, counts less.
    WeighByBrightness(samples, brightnesses[0] / std::max(brightnesses[1], 1.0f));
    return samples;
}

} // namespace gnomon
