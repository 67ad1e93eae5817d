#include "shadow/ViewPlanner.h"

#include "core/Lamps.h"
#include "shadow/MapLimits.h"
#include "shadow/fit/Budget.h"

#include <numeric>
#include <utility>

namespace gnomon {
namespace {

constexpr int kFadeSteps = 8;

// A light's colour and attenuation leave its maps as they are.
bool HasSameMaps(const Light& a, const Light& b)
{
    const auto values = [](const Light& of) {
        return std::tie(of.Type, of.CastsShadow, of.Position, of.Direction, of.Cutoff, of.Range, of.Radius,
                        of.AngularRadius);
    };
    return values(a) == values(b);
}

// A filter that wants more border than its kernel needs draws penumbrae there.
float PenumbraRoom(const ShadowFilter& filter, const Light& light, int mapSize)
{
    const float border = filter.Border(light, mapSize);
    return border > filter.ShadowFilter::Border(light, mapSize) ? border : 0.0f;
}

bool MayBeSeen(const Light& light, std::span<const View> cameras)
{
    return !HasRange(light) ||
           std::ranges::any_of(cameras, [&](const View& camera) { return camera.MaySee({AroundRange(light)}); });
}

std::vector<Window> CascadesOfSize(int size, const Face& face, const SceneBounds& scene, const View& camera)
{
    std::vector<Window> windows;
    for (auto [window, reach] : CascadeWindows(face.whole, face.shadows.value_or(Window()), scene.receivers, camera)) {
        window.size = size;
        windows.push_back(window);
    }
    return windows;
}

} // namespace

AtlasLimits::AtlasLimits(const ShadowSettings& settings, const ShadowFilter& filter, std::span<const Light> lights)
    : isFocused(settings.isFocused && settings.mapSize >= 512), // a smaller tile would be mostly border and fade
      hasCascades(settings.hasCascades),
      pictureHeight(std::min(settings.pictureHeight, static_cast<int>(std::sqrt(540.0 * settings.pictureHeight)))),
      pageSize(settings.mapSize)
{
    // OpenGL 3.3 promises 256 layers, and some drivers take no texture of a whole GiB.
    const std::size_t budget = static_cast<std::size_t>(std::clamp(settings.budgetMib, 0, 1000)) << 20U;
    const auto fits = [&](int layers) { return MemoryOf(pageSize, layers, filter.MomentFormat()) <= budget; };

    while (isFocused && pageSize >= 512 && !fits(2)) {
        pageSize /= 2;
    }
    coarseSize = isFocused ? pageSize / 2 : pageSize;

    // A small picture needs only small pages, unless a light with penumbrae has to do without tiles.
    const bool hasTiles =
        std::ranges::none_of(lights, [&](const Light& light) { return PenumbraRoom(filter, light, pageSize) > 0.0f; });
    while (isFocused && hasTiles && pageSize > std::max(4 * settings.pictureHeight, 1024)) {
        pageSize /= 2;
    }
    coarseSize = std::min(coarseSize, pageSize);
    while (pages < 256 && fits(pages + 1)) {
        ++pages;
    }
}

AtlasReport ViewPlanner::Plan(const Scene& scene, const AtlasLimits& limits, const ShadowFilter& filter,
                              bool sharpensAtOnce)
{
    // 1. Choose windows, and sizes for them.
    Refit(scene, limits, filter);
    ChooseLeastSizes(scene, limits);
    for (LightPlan& plan : m_lights) {
        ChooseWindows(plan, scene, limits, filter);
    }
    AtlasReport report{.pageSize = limits.pageSize};
    KeepBudget(limits, report);

    // 2. Make the views through them. Fitting a depth range is the slow part, so most views are kept.
    m_isSettled = true;
    for (std::size_t light = 0; light < m_lights.size(); ++light) {
        LightPlan& plan = m_lights[light];
        const auto texelOf = [&](const Planned& view) {
            return view.window.Texel(filter.Border(plan.light, view.window.size));
        };
        for (std::size_t number = 0; number < plan.faces.size(); ++number) {
            FacePlan& face = plan.faces[number];
            ContinueFade(face, sharpensAtOnce);
            m_isSettled = m_isSettled && !face.earlier;
            std::vector<Planned> views = face.wanted;
            std::erase_if(views, [&](const Planned& view) { // the budget may have made a tile useless
                return view.tile.kind != AtlasTile::Kind::Coarse && texelOf(view) >= texelOf(face.wanted.front());
            });
            if (face.earlier) {
                Planned& earlier = views.emplace_back(*face.earlier);
                const float left = static_cast<float>(face.fadeStepsLeft) / kFadeSteps;
                earlier.window.size > views.front().window.size ? earlier.tile.opacity = left
                                                                : views.front().tile.opacity = 1.0f - left;
            }
            std::ranges::sort(views, {}, texelOf);
            for (auto& [window, tile] : views) {
                const auto made = std::ranges::find(face.made, window, &Planned::window);
                tile.light = light;
                tile.face = static_cast<int>(number);
                tile.size = window.size;
                tile.view = made != face.made.end() && !plan.isRefitted
                                ? made->tile.view
                                : FitDepthRange(ViewThrough(plan.fit.faces[number].whole, window,
                                                            filter.Border(plan.light, window.size)),
                                                plan.light, plan.fit, scene.bounds);
                report.tiles.push_back(tile);
            }
            face.made = std::move(views);
        }
    }
    return report;
}

// Fits again the lights that have changed, or in whose range something has.
void ViewPlanner::Refit(const Scene& scene, const AtlasLimits& limits, const ShadowFilter& filter)
{
    const float border = filter.Border(PointLight(), limits.pageSize);
    const bool hasOtherBorder = std::exchange(m_border, border) != border;
    if (const std::optional<AtlasLimits> before = std::exchange(m_limits, limits);
        hasOtherBorder || !before || before->pageSize != limits.pageSize || before->isFocused != limits.isFocused) {
        m_lights.clear();
    }
    const bool hasEyeMoved = std::exchange(m_eye, scene.cameras[0].Eye()) != scene.cameras[0].Eye();
    std::vector<Bounds> changed(scene.changes.size());
    if (std::ranges::any_of(scene.lights, HasRange)) { // any other light is reached by every change
        std::ranges::transform(scene.changes, changed.begin(), &Box::WorldBounds);
    }

    m_lights.resize(scene.lights.size());
    for (std::size_t i = 0; i < m_lights.size(); ++i) {
        LightPlan& plan = m_lights[i];
        const Light& light = scene.lights[i];
        if (ProjectionOf(plan.light) != ProjectionOf(light)) {
            plan = {};
        }
        plan.isRefitted = !HasSameMaps(std::exchange(plan.light, light), light) ||
                          (hasEyeMoved && plan.fit.dependsOnEye) ||
                          std::ranges::any_of(changed, [&](const Bounds& each) { return IsInRange(light, each); });
        if (plan.isRefitted) {
            plan.fit = FitLight(light, scene.bounds, m_eye, PenumbraRoom(filter, light, limits.pageSize));
            plan.faces.resize(plan.fit.faces.size());
        }
    }
}

// The coarse views serve other cameras, and what is too small for the samples to find. Together they may take a fixed
// number of texels for each pixel. The samples can still make any of them larger.
void ViewPlanner::ChooseLeastSizes(const Scene& scene, const AtlasLimits& limits)
{
    constexpr double kTexelsForAPixel = 12.5;
    std::vector<Claim> claims;
    float nearest = std::numeric_limits<float>::infinity();
    for (LightPlan& plan : m_lights) {
        const int last = std::exchange(plan.leastSize, limits.coarseSize);
        if (plan.light.Type != LightType::Directional) {
            plan.distance = std::numeric_limits<float>::max();
            for (const View& camera : scene.cameras) {
                plan.distance = std::min(plan.distance, glm::distance(camera.Eye(), plan.light.Position));
            }
            plan.distance *= MayBeSeen(plan.light, scene.cameras) ? 1.0f : 4.0f;
            nearest = std::min(nearest, plan.distance);
            const auto faces =
                std::ranges::count_if(plan.fit.faces, [](const Face& face) { return face.shadows.has_value(); });
            claims.push_back({&plan.leastSize, static_cast<int>(faces), plan.distance, last});
        }
    }
    for (LightPlan& plan : m_lights) {
        if (plan.light.Type == LightType::Directional) { // it lights all that the nearest lamp does
            plan.distance = claims.empty() ? 1.0f : nearest;
        }
    }
    if (limits.isFocused) {
        const double pixels = 16.0 / 9.0 * limits.pictureHeight * limits.pictureHeight;
        HalveToFit(std::move(claims), kTexelsForAPixel * pixels, std::max(limits.pageSize / 32, 32));
    }
}

void ViewPlanner::ChooseWindows(LightPlan& plan, const Scene& scene, const AtlasLimits& limits,
                                const ShadowFilter& filter)
{
    const Light& light = plan.light;
    const bool isSun = light.Type == LightType::Directional;
    const bool hasPenumbrae = PenumbraRoom(filter, light, limits.pageSize) > 0.0f; // those need a wide view

    const int cascadeSize = hasPenumbrae || !limits.isFocused ? limits.pageSize : limits.pageSize / 2;
    const unsigned mostTiles = hasPenumbrae ? 0U : 3U + (isSun ? 4U : 0U);
    std::vector<ReceiverSamples> samples;
    if (limits.isFocused && !plan.faces.empty() && (scene.hasNewPoints || plan.isRefitted)) {
        samples = FindReceiverSamples(MayBeSeen(light, scene.cameras) ? scene.seen : scene.seen.first(0),
                                      scene.pixelsForAPoint, light, plan.fit, scene.bounds, scene.cameras[0].Eye());
    }

    for (std::size_t number = 0; number < plan.faces.size(); ++number) {
        FacePlan& face = plan.faces[number];
        const auto& [whole, shadows] = plan.fit.faces[number];
        face.wanted.clear();
        if (!shadows) {
            continue;
        }
        FocusLimits focus{.coarse = {shadows->center, shadows->halfWidth, plan.leastSize},
                          .cascades = {},
                          .largestSize = limits.pageSize,
                          .mostTiles = mostTiles,
                          .pixelsForASample = scene.pixelsForAPoint,
                          .widestSingleTexel = plan.faces.size() == 1
                                                   ? std::max(static_cast<float>(limits.pictureHeight), 540.0f) / 300.0f
                                                   : 0.0f,
                          .border = [&](int size) { return filter.Border(light, size); }};
        if (isSun && limits.hasCascades) {
            focus.cascades = CascadesOfSize(cascadeSize, plan.fit.faces[number], scene.bounds, scene.cameras[0]);
        }
        if (!samples.empty()) {
            ImprovePlan(face.focus, samples[number], focus);
        }

        face.Want(focus, std::span(face.focus.tiles).first(hasPenumbrae ? 0 : face.focus.tiles.size()));
    }
}

void ViewPlanner::FacePlan::Want(const FocusLimits& limits, std::span<const Window> tiles)
{
    wanted.push_back({limits.coarse, {.kind = AtlasTile::Kind::Coarse}});
    wanted.back().window.size = std::max(limits.coarse.size, focus.coarseSize);
    for (const Window& cascade : limits.cascades) {
        wanted.push_back({cascade, {.kind = AtlasTile::Kind::Cascade}});
    }
    for (const Window& tile : tiles) {
        wanted.push_back({tile, {.kind = AtlasTile::Kind::Focused}});
    }
}

double ViewPlanner::LightPlan::Texels() const
{
    double texels = 0.0;
    for (const FacePlan& face : faces) {
        for (const Planned& view : face.wanted) {
            texels += static_cast<double>(view.window.size) * view.window.size;
        }
    }
    return texels;
}

void ViewPlanner::KeepBudget(const AtlasLimits& limits, AtlasReport& report)
{
    std::vector<Claim> claims;
    std::vector<double> asked;

    for (LightPlan& plan : m_lights) {
        asked.push_back(plan.Texels());
        for (FacePlan& face : plan.faces) {
            for (auto& [window, tile] : face.wanted) {
                const auto made = std::ranges::find(face.made, window.halfWidth,
                                                    [](const Planned& view) { return view.window.halfWidth; });
                const bool isSeen = face.focus.coarseSize > 0 || !limits.isFocused;
                claims.push_back({&window.size, 1, plan.distance * (isSeen ? 1.0f : 4.0f),
                                  made != face.made.end() ? made->window.size : window.size});
            }
        }
    }
    const double room = static_cast<double>(limits.pages) * limits.pageSize * limits.pageSize;
    if (TexelsOf(claims) <= room) {
        return;
    }

    // 1. Halve views. Some room stays free, or each small change would need all of them packed and drawn again.
    HalveToFit(claims, 0.85 * room, 16);

    // 2. A budget can be too small even for the smallest views. The farthest lights then go dark, and shine through
    // nothing.
    double texels = TexelsOf(claims);
    std::vector<std::size_t> farthestFirst(m_lights.size());
    std::iota(farthestFirst.begin(), farthestFirst.end(), 0);
    std::ranges::stable_sort(farthestFirst, std::greater(), [&](std::size_t i) { return m_lights[i].distance; });
    for (const std::size_t i : farthestFirst) {
        LightPlan& plan = m_lights[i];
        report.coarsenedLights += plan.Texels() < asked[i] ? 1 : 0;
        if (texels > room && asked[i] > 0.0) {
            report.darkLights.push_back(i);
            texels -= plan.Texels();
            std::ranges::for_each(plan.faces, [](FacePlan& face) { face.wanted.clear(); });
        }
    }
}

// A change of the coarse view's size is spread over several frames, or it would show as a jump.
void ViewPlanner::ContinueFade(FacePlan& face, bool sharpensAtOnce)
{
    const int size = face.wanted.empty() ? 0 : face.wanted.front().window.size;
    if (!face.earlier && !face.made.empty() && face.made.back().window.size != size) {
        face.earlier = face.made.back();
        face.fadeStepsLeft = kFadeSteps;
    }
    if (face.earlier && (--face.fadeStepsLeft == 0 || size == 0 || size == face.earlier->window.size ||
                         (sharpensAtOnce && size > face.earlier->window.size))) {
        face.earlier.reset();
    }
}

} // namespace gnomon
