#include <gnomon/shadow/ShadowSystem.h>

#include "gl/DrawListener.h"
#include "shadow/MapLimits.h"
#include "shadow/ShadowParts.h"
#include "shadow/ViewTable.h"
#include <gnomon/gl/Driver.h>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

int PictureHeight(const ShadowSettings& settings, int lastHeight)
{
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    for (const int height : {settings.pictureHeight, Counters().screenHeight, lastHeight, viewport[3]}) {
        if (height > 0) {
            return height;
        }
    }
    return 1;
}

} // namespace

ShadowSystem::ShadowSystem(std::shared_ptr<const ShadowFilter> filter)
    : m_filter(filter ? std::move(filter)
                      : throw Error("ShadowSystem: give it a filter, such as MakeShadowFilter(\"pcf\")")),
      m_visibilityShaders{DataPath("Shaders/shadow_point.glsl"), m_filter->ShaderFile(),
                          DataPath("Shaders/shadow_system.glsl")},
      m_parts(std::make_shared<Parts>())
{
    if (m_filter->TracesRays()) {
        m_visibilityShaders.back() = DataPath("Shaders/traced/visibility.glsl");
        m_parts->traced.emplace();
    }
}

void ShadowSystem::CheckFits(const ShadowFilter& filter, std::span<const Light> lights, const ShadowSettings& settings)
{
    CheckLights(lights);
    if (!filter.TracesRays() && std::ranges::any_of(lights, &Light::CastsShadow)) {
        CheckMapSize(settings.mapSize);
        CheckMapsFit(AtlasLimits(settings, filter, lights).pageSize, 1, filter.MomentFormat());
    }
}

void ShadowSystem::Update(std::span<const Object> objects, std::span<const Light> lights, const View& camera,
                          const ShadowSettings& settings)
{
    UpdateFor(objects, lights, std::span(&camera, 1), settings);
}

void ShadowSystem::UpdateFor(std::span<const Object> objects, std::span<const Light> lights,
                             std::span<const View> cameras, ShadowSettings settings)
{
    if (cameras.empty()) {
        throw Error("ShadowSystem::Update: give it at least one camera");
    }
    settings.pictureHeight = PictureHeight(settings, m_settings.pictureHeight);
    CheckFits(*m_filter, lights, settings);

    if (m_parts->traced) {
        m_parts->traced->Update(objects, m_customCasters, lights, cameras[0], settings.pictureHeight,
                                static_cast<int>(m_filter->Get("rays")));
    } else {
        FitViews(objects, lights, m_frozenCamera ? std::span(&*m_frozenCamera, 1) : cameras, settings);
        const std::vector<StaleRegion> stale = FindStale(lights, settings);
        Draw(stale, objects, lights, settings);
    }

    m_lights = std::vector(lights.begin(), lights.end());
    m_camera = cameras[0];
    m_settings = settings;
    ++m_updates;
    m_parts->atlas.SetViewTable(MakeViewTable(m_report, m_lights, *m_filter, m_camera.Eye()));
    if (DrawListener::current != nullptr) {
        DrawListener::current->OnScene(objects, this);
    }
}

// Step 1: decide which views there are, and where in the atlas.
void ShadowSystem::FitViews(std::span<const Object> objects, std::span<const Light> lights,
                            std::span<const View> cameras, const ShadowSettings& settings)
{
    auto& [cache, samples, planner, layout, atlas, traced] = *m_parts;
    cache.TakeChanges(objects, m_customCasters);

    // A person at a window does not notice tiles that come a frame late. A picture that is saved has to be exact.
    const AtlasLimits limits(settings, *m_filter, lights);
    const bool mayLag = Counters().isInteractive;
    bool hasNewPoints = false;
    if (limits.isFocused && std::ranges::any_of(lights, &Light::CastsShadow)) {
        hasNewPoints = samples.Update({objects, m_customCasters, cameras, limits.pictureHeight}, cache,
                                      atlas.DepthTechnique(), mayLag);
    } else {
        samples = {};
    }
    m_report = planner.Plan(
        {lights, cache.Scene(), cache.Changes(), cameras, samples.Points(), samples.PixelsForAPoint(), hasNewPoints},
        limits, *m_filter, !mayLag);
    m_report.pages = layout.Place(m_report.tiles, limits);
}

// Step 2: find the parts of those views that the atlas does not hold yet.
std::vector<StaleRegion> ShadowSystem::FindStale(std::span<const Light> lights, const ShadowSettings& settings)
{
    if (m_parts->atlas.Allocate(*m_filter, m_report.pageSize, m_report.pages)) {
        m_parts->cache.Invalidate();
    }
    std::vector<float> drawing = {settings.slopeBias.value_or(m_filter->SlopeBias()),
                                  static_cast<float>(m_parts->atlas.ReloadIfSaved())};
    std::ranges::transform(m_filter->settings, std::back_inserter(drawing), &FilterSetting::value);
    return m_parts->cache.FindStale(m_report.tiles, lights, m_parts->planner, drawing);
}

// Step 3: draw them.
void ShadowSystem::Draw(std::span<const StaleRegion> stale, std::span<const Object> objects,
                        std::span<const Light> lights, const ShadowSettings& settings)
{
    m_parts->atlas.Draw(stale, {objects, m_customCasters, m_parts->cache.Scene().receivers, lights, m_parts->planner},
                        *m_filter, settings.slopeBias.value_or(m_filter->SlopeBias()));
}

void ShadowSystem::Invalidate()
{
    m_parts->traced ? m_parts->traced->Invalidate() : m_parts->cache.Invalidate();
}

const ShadowMapFBO* ShadowSystem::Maps() const
{
    return m_parts->atlas.Maps();
}

const std::vector<glm::vec4>& ShadowSystem::ViewTable() const
{
    return m_parts->atlas.ViewTable();
}

bool ShadowSystem::IsSettled() const
{
    return m_parts->traced ? m_parts->traced->IsSettled()
                           : m_parts->samples.IsSettled() && m_parts->planner.IsSettled();
}

std::size_t ShadowSystem::MemoryBytes() const
{
    if (m_parts->traced) {
        return m_parts->traced->MemoryBytes();
    }
    return m_report.pages > 0 ? MemoryOf(m_report.pageSize, m_report.pages, m_filter->MomentFormat()) : 0;
}

} // namespace gnomon
