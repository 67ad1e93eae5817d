#include <gnomon/shadow/ShadowSystem.h>

#include "core/Clipping.h"
#include "gl/DrawListener.h"
#include "gl/SavedState.h"
#include "gl/TextureBuffer.h"
#include "shadow/CameraFocus.h"
#include "shadow/MapLayout.h"
#include "shadow/MapLimits.h"
#include "shadow/MomentMaps.h"
#include "shadow/ShadowCache.h"
#include "shadow/lamps/LampAtlas.h"
#include "shadow/traced/Penumbrae.h"
#include <gnomon/gl/Driver.h>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

bool IsAt(const View& camera, const glm::vec3& eye)
{
    return glm::distance(camera.Eye(), eye) <= 1e-6f * glm::length(eye);
}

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
      m_self(this, [](ShadowSystem*) {}), m_cache(std::make_unique<ShadowCache>()),
      m_views(std::make_unique<TextureBuffer>("Light views")), m_focus(std::make_unique<CameraFocus>())
{
    if (m_filter->TracesRays()) {
        m_visibilityShaders.back() = DataPath("Shaders/traced/visibility.glsl");
        m_traced = std::make_unique<TracedScene>();
    }
}

ShadowSystem::~ShadowSystem() = default;

void ShadowSystem::CheckFits(const ShadowFilter& filter, std::span<const Light> lights, const ShadowSettings& settings)
{
    CheckLights(lights);
    for (const MapLayout& layout : {CheaperLayout(filter, lights, settings), MapLayout(filter, lights, settings)}) {
        if (const int layers = layout.layers + (HasLamps(lights) && !filter.TracesRays() ? 1 : 0); layers > 0) {
            CheckMapSize(settings.mapSize);
            CheckMapsFit(layout.size, layers, filter.MomentFormat());
        }
    }
}

void ShadowSystem::Update(std::span<const Object> objects, std::span<const Light> lights, const View& camera,
                          const ShadowSettings& settings)
{
    UpdateFor(objects, lights, std::span(&camera, 1), settings);
}

void ShadowSystem::UpdateFor(std::span<const Object> objects, std::span<const Light> lights,
                             std::span<const View> cameras, const ShadowSettings& settings)
{
    if (cameras.empty()) {
        throw Error("ShadowSystem::Update: give it at least one camera");
    }
    const View camera = cameras.front();
    const std::vector<Box> boxes = BoxesOf(objects);
    CheckFits(*m_filter, lights, settings);
    if (m_traced) {
        m_traced->Update(objects, m_customCasters, camera.Eye());
    }
    m_sources = std::vector(lights.begin(), lights.end());
    m_camera = camera;
    m_cameras = std::vector(cameras.begin(), cameras.end());
    if (m_strangeEye && IsAt(camera, *m_strangeEye)) { // it was no other camera, but this one's next place
        m_getsEyesEarly = true;
        m_isAllAround = false;
        m_strangeEye.reset();
    }
    m_isAllAround = m_isAllAround || cameras.size() > 1;
    const int pictureHeight = PictureHeight(settings, m_settings.pictureHeight);
    m_settings = settings;
    m_settings.pictureHeight = pictureHeight;
    m_earlierOtherCameras = std::exchange(m_otherCameras, {});
    Redraw(objects, boxes);

    if (m_traced && !m_penumbrae && !Penumbrae::ChooseLights(m_sources, camera).empty()) {
        m_penumbrae = std::make_unique<Penumbrae>();
    }
    if (m_penumbrae) {
        m_penumbrae->Update(*m_traced, objects, m_sources, camera, pictureHeight,
                            static_cast<int>(m_filter->Get("rays")));
    }
    if (DrawListener::current != nullptr) {
        DrawListener::current->OnScene(objects, this);
    }
}

void ShadowSystem::Redraw(std::span<const Object> objects, std::span<const Box> boxes)
{
    ++m_updates;
    m_cache->TakeChanges(objects, boxes, m_customCasters);
    MapLayout layout(*m_filter, m_sources, m_settings);
    m_lights = FitViews(objects, boxes, layout);
    if (!m_focus->GainsResolution()) {
        layout = CheaperLayout(*m_filter, m_sources, m_settings); // the views stay, and so does their texel grid
        layout.AssignLayers(m_lights);
    }
    m_ownLayers = layout.layers;
    Allocate(layout.size, layout.layers + PlanAtlas(objects, boxes, layout));
    const std::vector<StaleRegion> changes = FindChanges();

    const NamedPass pass("ShadowMapPass");
    for (const StaleRegion& region : changes) {
        Draw(region, objects, boxes);
    }
    UploadViews();
}

// Returns how many pages the lamps need.
int ShadowSystem::PlanAtlas(std::span<const Object> objects, std::span<const Box> boxes, const MapLayout& layout)
{
    if (m_traced || !HasLamps(m_sources)) {
        m_atlas.reset();
        return 0;
    }
    if (!m_atlas) {
        m_atlas = std::make_unique<LampAtlas>();
    }
    std::vector<Box> all(boxes.begin(), boxes.end());
    std::vector<bool> casts(objects.size() + m_customCasters.size(), true);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        casts[i] = objects[i].castsShadow;
    }
    std::ranges::transform(m_customCasters, std::back_inserter(all), &CustomCaster::box);
    std::vector<View> cameras = m_frozenCamera ? std::vector{*m_frozenCamera} : m_cameras;
    cameras.insert(cameras.end(), m_otherCameras.begin(), m_otherCameras.end());
    cameras.insert(cameras.end(), m_earlierOtherCameras.begin(), m_earlierOtherCameras.end());

    // OpenGL 3.3 promises 256 layers, and some drivers take no texture of a whole GiB.
    const std::size_t budget = static_cast<std::size_t>(std::clamp(m_settings.budgetMib, 0, 1000)) << 20U;
    int pages = 1;
    while (layout.layers + pages < 256 &&
           MemoryOf(layout.size, layout.layers + pages + 1, m_filter->MomentFormat()) <= budget) {
        ++pages;
    }
    return m_atlas->Plan({m_sources, all, casts, m_cache->Changes(), cameras},
                         {layout.size, pages, m_settings.pictureHeight}, *m_filter);
}

// Cascades and lamps' maps cover only what the known cameras see. When another one draws with them, they are fitted
// again.
void ShadowSystem::RefitFor(const View& camera, bool isOnlyItsEye)
{
    const auto holdsIt = [&](const View& known) {
        const auto isWithin = [&](int axis) {
            return std::abs(camera.clipFromView[axis][axis]) >= 0.99f * std::abs(known.clipFromView[axis][axis]);
        };
        return isOnlyItsEye ? m_getsEyesEarly || IsAt(known, camera.Eye())
                            : camera.viewFromWorld == known.viewFromWorld && isWithin(0) && isWithin(1);
    };
    const bool hasNarrowCascades =
        !m_isAllAround && std::ranges::count(m_lights, LightShadow::Projection::Cascades, &LightShadow::projection) > 0;
    if (!(hasNarrowCascades || m_atlas) || m_frozenCamera || std::ranges::any_of(m_cameras, holdsIt) ||
        std::ranges::any_of(m_otherCameras, holdsIt)) {
        return;
    }
    m_isAllAround = true;
    m_strangeEye = isOnlyItsEye ? std::optional(camera.Eye()) : std::nullopt;
    if (isOnlyItsEye) { // it may look any way
        std::ranges::copy(FitCubeViews({.Position = camera.Eye(), .Attenuation = {}}, BoxesOf(m_cache->Objects())),
                          std::back_inserter(m_otherCameras));
    } else {
        m_otherCameras.push_back(camera);
    }
    const SavedTarget target;
    const std::vector<Object> objects = m_cache->Objects();
    Redraw(objects, BoxesOf(objects));
}

std::vector<LightShadow> ShadowSystem::FitViews(std::span<const Object> objects, std::span<const Box> boxes,
                                                const MapLayout& layout)
{
    SceneBounds scene{.casters = {}, .receivers = {boxes.begin(), boxes.end()}};
    scene.casters.reserve(boxes.size());
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (objects[i].castsShadow) {
            scene.casters.push_back(boxes[i]);
        }
    }
    for (const CustomCaster& caster : m_customCasters) {
        scene.casters.push_back(caster.box);
        scene.receivers.push_back(caster.box);
    }

    const View camera = m_frozenCamera.value_or(m_camera);
    std::vector<LightShadow> shadows(m_sources.size());
    for (std::size_t i = 0; i < shadows.size(); ++i) {
        const Light& light = m_sources[i];
        if (layout.lights[i].views > 0) {
            shadows[i] = FitLight(light, scene, camera,
                                  {layout.size, m_filter->Border(light, layout.size), m_settings.hasCascades,
                                   DrawsPenumbrae(*m_filter, light, layout.size), m_isAllAround});
        }
    }
    layout.AssignLayers(shadows);
    if (layout.isFocused && layout.layers > 0) {
        m_focus->Update({objects, m_customCasters, scene.receivers, m_sources,
                         m_frozenCamera ? std::span(&camera, 1) : m_cameras, m_settings.pictureHeight, layout.size},
                        m_technique, shadows);
    }
    return shadows;
}

std::vector<StaleRegion> ShadowSystem::FindChanges()
{
    DrawingSettings settings{
        m_settings, {}, m_technique.ReloadIfSaved() + (m_moments ? m_moments->ReloadIfSaved() : 0)};
    settings.shadows.mapSize = m_maps ? m_maps->Size() : 0;
    settings.shadows.pictureHeight = 0; // it changes only the tiles
    std::ranges::transform(m_filter->settings, std::back_inserter(settings.filter), &FilterSetting::value);
    if (m_atlas && settings != m_cache->Settings()) {
        m_atlas->Invalidate();
    }
    std::vector<StaleRegion> changes = m_cache->Update(m_lights, settings);
    if (m_atlas) {
        std::ranges::copy(m_atlas->Place(m_ownLayers, *m_filter, m_settings.normalBias), std::back_inserter(changes));
    }
    return changes;
}

void ShadowSystem::Draw(const StaleRegion& region, std::span<const Object> objects, std::span<const Box> boxes)
{
    const TexelRectangle& texels = region.texels;
    const glm::vec4 corners(texels.left - 2, texels.bottom - 2, texels.right + 2,
                            texels.top + 2); // with room for rounding
    const glm::vec4 rectangle =
        region.lamp != nullptr ? glm::vec4(-1, -1, 1, 1) : 2.0f * corners / static_cast<float>(m_maps->Size()) - 1.0f;

    m_maps->BindForWriting(region.layer);
    if (region.lamp != nullptr) {
        glViewport(texels.left, texels.bottom, texels.right - texels.left, texels.top - texels.bottom);
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(texels.left, texels.bottom, texels.right - texels.left, texels.top - texels.bottom);
    glClear(GL_DEPTH_BUFFER_BIT);
    {
        const DepthBias bias(m_settings.slopeBias.value_or(m_filter->SlopeBias()));
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const glm::mat4 wvp = region.view.ClipFrom(boxes[i].worldFromLocal);
            if (objects[i].castsShadow && MayBeInClipSpace(wvp, boxes[i].bounds, rectangle) &&
                (region.lamp != nullptr ? IsInRange(*region.lamp, boxes[i].WorldBounds())
                                        : boxes[i] != region.light->skippedGround)) {
                m_technique.SetWVP(wvp);
                objects[i].Draw(m_technique, {.pass = DrawPass::Depth});
            }
        }
        for (const CustomCaster& caster : m_customCasters) {
            if (MayBeInClipSpace(region.view.ClipFrom(caster.box.worldFromLocal), caster.box.bounds, rectangle)) {
                caster.draw(region.view);
            }
        }
    }
    if (m_moments) {
        glViewport(0, 0, m_maps->Size(), m_maps->Size());
        m_moments->Prefilter(*m_filter, *m_maps, region.view, region.layer,
                             {texels.left, texels.bottom, texels.right, texels.top});
    }
    glDisable(GL_SCISSOR_TEST);
}

void ShadowSystem::Invalidate()
{
    m_cache->Invalidate();
    if (m_atlas) {
        m_atlas->Invalidate();
    }
    if (m_penumbrae) {
        m_penumbrae->Invalidate();
    }
}

AtlasReport ShadowSystem::Atlas() const
{
    return m_atlas ? m_atlas->Report() : AtlasReport();
}

bool ShadowSystem::IsSettled() const
{
    return (!m_atlas || m_atlas->IsSettled()) && (!m_penumbrae || m_penumbrae->HasConverged());
}

void ShadowSystem::Allocate(int size, int layers)
{
    if (m_maps ? m_maps->Size() == size && m_maps->Layers() == layers : layers == 0) {
        return;
    }
    const GLenum format = m_filter->MomentFormat();
    Invalidate();
    glUseProgram(0); // it may sample the maps that go now
    m_maps.reset();  // first, so that the old and the new never need room together
    m_moments.reset();
    if (layers > 0) {
        m_moments = format == GL_NONE ? nullptr : std::make_unique<MomentMaps>(*m_filter, size, layers);
        m_maps = std::make_unique<ShadowMapFBO>(size, layers);
    }
}

std::size_t ShadowSystem::MemoryBytes() const
{
    if (m_traced) {
        return m_traced->MemoryBytes() + (m_penumbrae ? m_penumbrae->MemoryBytes() : 0);
    }
    return m_maps ? MemoryOf(m_maps->Size(), m_maps->Layers(), m_filter->MomentFormat()) : 0;
}

} // namespace gnomon
