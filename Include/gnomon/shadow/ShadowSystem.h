#pragma once

#include <gnomon/core/LightViews.h>
#include <gnomon/scene/Object.h>
#include <gnomon/shadow/ShadowFilter.h>
#include <gnomon/shadow/ShadowMapFBO.h>
#include <gnomon/shadow/ShadowMapTechnique.h>

#include <optional>

namespace gnomon {

class CameraFocus;
class LampAtlas;
class MomentMaps;
class Penumbrae;
class TextureBuffer;
class TracedScene;
struct MapLayout;
class ShadowCache;
struct StaleRegion;

// The defaults need no tuning for any scene. Biases are in texels.
struct ShadowSettings {
    int mapSize = 2048;
    std::optional<float> slopeBias{}; // for DepthBias; the filter's own if absent
    float normalBias = 0.5f;          // normal offset: how far a point is moved off its surface for the test

    // Splits each map's memory into four of half the width: one for the light's view, and the rest for finer tiles
    // on what the camera sees. They aim at about one texel for each pixel of the picture. Spot lights go without
    // while that would gain little.
    bool isFocused = true;

    // Pixels. 0 takes the height of App's screen, or without an App that of the viewport at the first Update.
    int pictureHeight = 0;

    // False gives the sun a single view around all shadows, which is enough for a small scene, and cheaper.
    bool hasCascades = true;

    // For all maps together, in a scene with lamps. Past it, far maps get coarser, and then the farthest lamps fade
    // out.
    int budgetMib = 320;

    bool operator==(const ShadowSettings&) const = default;
};

// A light view as the LightView struct of Shaders/shadow_test.glsl holds it.
struct ShaderLightView {
    glm::mat4 mapFromWorld;
    glm::vec4 depths;
    glm::vec2 softness;
};

// A lamp's map, or a part of it: a square on one of the layers of ShadowSystem::Maps.
struct AtlasTile {
    std::size_t light = 0;
    int layer = 0;
    glm::ivec2 corner{0}; // texels from the bottom left
    int size = 0;
    View view;
};

struct AtlasReport {
    int firstLayer = 0; // of its pages
    int pages = 0;
    std::vector<AtlasTile> tiles{};
    int coarsenedLights = 0; // by the budget, like the next
    int fadedLights = 0;
};

// A caster that your own code draws, such as particles or tessellated land.
struct CustomCaster {
    Box box; // around all that it draws

    // Called for each light view that sees the box, with the map bound and the bias on; and for the camera's, to focus
    // the maps. It draws depth with any technique, and leaves the framebuffer, the viewport and the scissor test alone.
    std::function<void(const View& lightView)> draw;

    bool changesByItself = true; // if false, its shadow is redrawn only when the box changes
};

// Shadows for any lights, with any filter:
//
//     ShadowSystem shadows(MakeShadowFilter("pcf"));
//     LightingTechnique lighting;
//
// and in each frame:
//
//     shadows.Update(objects, lights, camera);
//     app.BindScreen();                         // and clear it
//     BindLights(lighting, shadows);
//     lighting.Render(objects, camera);
class ShadowSystem {
public:
    // The texture units that it takes; and 34 to 39, for lamps and for traced penumbrae.
    static constexpr int kCompareUnit = 12;
    static constexpr int kDepthsUnit = 13;
    static constexpr int kMomentsUnit = 14;
    static constexpr int kViewsUnit = 32;
    static constexpr int kTracedUnit = 33;

    explicit ShadowSystem(std::shared_ptr<const ShadowFilter> filter);
    ShadowSystem(const ShadowSystem&) = delete;
    ShadowSystem& operator=(const ShadowSystem&) = delete;
    ~ShadowSystem();

    // Fits the views, and draws those parts of the maps that have changed. Leaves another framebuffer bound. Throws an
    // Error, and changes nothing, if the maps would not fit the GPU or kShadowMemoryBudget.
    void Update(std::span<const Object> objects, std::span<const Light> lights, const View& camera,
                const ShadowSettings& settings = {});

    // The same maps for several cameras, such as a mirror's or a second player's, with tiles for what each sees. A
    // camera that Update was not told of gets the right shadows too, but no tiles of its own.
    template <std::convertible_to<std::span<const View>> Views>
    void Update(std::span<const Object> objects, std::span<const Light> lights, const Views& cameras,
                const ShadowSettings& settings = {})
    {
        UpdateFor(objects, lights, cameras, settings);
    }

    // Throws the Error that Update would.
    static void CheckFits(const ShadowFilter& filter, std::span<const Light> lights, const ShadowSettings& settings);

    // Holds the cascades and tiles where they are for this camera, so that one can fly out and look at them.
    // std::nullopt frees them.
    void FitCascadesFor(const std::optional<View>& camera) { m_frozenCamera = camera; }

    // Has the next Update draw everything.
    void Invalidate();

    // For every Update from now on.
    void SetCustomCasters(std::vector<CustomCaster> casters) { m_customCasters = std::move(casters); }
    const std::vector<CustomCaster>& CustomCasters() const { return m_customCasters; }

    // The two halves of what BindLights does for shadows: the files that define LightVisibility, and their uniforms.
    std::vector<std::filesystem::path> VisibilityShaders() const { return m_visibilityShaders; }
    void BindForReading(Technique& technique) const;

    // What the last Update made, with one LightShadow for each light. There are no maps if no light casts a shadow,
    // or if the filter traces rays.
    const std::vector<LightShadow>& Lights() const { return m_lights; }
    const std::vector<Light>& SourceLights() const { return m_sources; }
    const View& CameraView() const { return m_camera; }
    const ShadowMapFBO* Maps() const { return m_maps.get(); }
    ShaderLightView ToShaderView(const LightShadow& light, const View& view) const;
    std::vector<glm::vec4> ToShaderTiles() const; // as Shaders/shadow_test.glsl describes them
    glm::vec3 CascadeCenter() const
    {
        return m_frozenCamera ? m_frozenCamera->Eye() - m_camera.Eye() : glm::vec3(0.0f);
    }
    const ShadowFilter& Filter() const { return *m_filter; }
    const ShadowSettings& Settings() const { return m_settings; }
    std::size_t MemoryBytes() const;

    // A lamp's LightShadow has no views. Its maps are here.
    AtlasReport Atlas() const;

    // False while another Update of the same scene would change the picture: maps are fading, or rays are adding up.
    bool IsSettled() const;

private:
    friend class BoundLights;

    void UpdateFor(std::span<const Object> objects, std::span<const Light> lights, std::span<const View> cameras,
                   const ShadowSettings& settings);
    void RefitFor(const View& camera, bool isOnlyItsEye);
    void Redraw(std::span<const Object> objects, std::span<const Box> boxes);
    int PlanAtlas(std::span<const Object> objects, std::span<const Box> boxes, const MapLayout& layout);
    void Allocate(int size, int layers);
    std::vector<LightShadow> FitViews(std::span<const Object> objects, std::span<const Box> boxes,
                                      const MapLayout& layout);
    std::vector<StaleRegion> FindChanges();
    void UploadViews() const;
    void Draw(const StaleRegion& region, std::span<const Object> objects, std::span<const Box> boxes);

    std::shared_ptr<const ShadowFilter> m_filter;
    std::vector<std::filesystem::path> m_visibilityShaders;
    std::vector<CustomCaster> m_customCasters;
    ShadowSettings m_settings;
    View m_camera; // m_cameras[0]
    std::vector<View> m_cameras;
    std::vector<View> m_otherCameras;        // other cameras that have drawn since the last Update
    std::vector<View> m_earlierOtherCameras; // and before it
    int m_ownLayers = 0;                     // those before the atlas's pages
    bool m_isAllAround = false;              // the cascades serve other cameras than the first
    std::optional<glm::vec3> m_strangeEye;   // what made them so, if it was only an eye
    bool m_getsEyesEarly = false;            // its program calls SetEyeWorldPos before Update
    int m_updates = 0;
    std::shared_ptr<ShadowSystem> m_self; // it owns nothing; a technique keeps a weak_ptr to it
    std::optional<View> m_frozenCamera;
    std::vector<Light> m_sources;
    std::vector<LightShadow> m_lights; // one for each of those

    ShadowMapTechnique m_technique;
    std::unique_ptr<ShadowMapFBO> m_maps;
    ShadowMapFBO m_noMaps{1}; // bound while there are none: a shadow sampler must have a depth texture
    std::unique_ptr<MomentMaps> m_moments;
    std::unique_ptr<ShadowCache> m_cache;
    std::unique_ptr<TextureBuffer> m_views;
    std::unique_ptr<CameraFocus> m_focus;
    std::unique_ptr<TracedScene> m_traced;  // null unless the filter traces rays
    std::unique_ptr<Penumbrae> m_penumbrae; // and a light has a size
    std::unique_ptr<LampAtlas> m_atlas;     // null unless there are lamps with maps
};

} // namespace gnomon
