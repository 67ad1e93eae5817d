#pragma once

#include "shadow/fit/Focus.h"
#include <gnomon/shadow/ShadowSystem.h>

namespace gnomon {

// How the memory for shadow maps is divided, and what it is for.
struct AtlasLimits {
    AtlasLimits(const ShadowSettings& settings, const ShadowFilter& filter, std::span<const Light> lights);

    bool isFocused;
    bool hasCascades;
    int pictureHeight; // what the texels aim at. Past 540 rows it grows slowly, since finer edges are hard to see.
    int pageSize;
    int coarseSize = 0; // of a coarse view, before the lights share their texels
    int pages = 1;      // at most

    bool operator==(const AtlasLimits&) const = default;
};

// Decides which views each light has, and how large each is. It makes no OpenGL call.
//
// Each face of a light has a coarse view of all its shadows, so that any camera can draw. The sun's cascades and the
// tiles of fit/Focus.h are finer views of what the named cameras see.
class ViewPlanner {
public:
    struct Scene {
        std::span<const Light> lights;
        const SceneBounds& bounds;
        std::span<const Box> changes; // since the last Plan
        std::span<const View> cameras;
        std::span<const SeenPoint> seen;
        float pixelsForAPoint;
        bool hasNewPoints;
    };

    // A view that a light is to have.
    struct Planned {
        Window window;
        AtlasTile tile;
    };

    // The tiles have no places yet.
    AtlasReport Plan(const Scene& scene, const AtlasLimits& limits, const ShadowFilter& filter, bool sharpensAtOnce);

    const std::optional<Box>& SkippedGround(std::size_t light) const { return m_lights.at(light).fit.skippedGround; }
    bool IsSettled() const { return m_isSettled; }

private:
    struct FacePlan {
        FocusPlan focus;
        std::vector<Planned> wanted; // the first is the coarse view
        std::vector<Planned> made;   // by the last Plan

        // The coarse view from before a change of size. It fades into the new one.
        std::optional<Planned> earlier;
        int fadeStepsLeft = 0;

        void Want(const FocusLimits& limits, std::span<const Window> tiles);
    };

    struct LightPlan {
        Light light{.CastsShadow = false, .Attenuation = {}};
        LightFit fit;
        bool isRefitted = false; // in this Plan
        std::vector<FacePlan> faces;
        float distance = 0.0f; // from the nearest camera
        int leastSize = 0;     // of its coarse views

        double Texels() const; // of the views that it wants
    };

    void Refit(const Scene& scene, const AtlasLimits& limits, const ShadowFilter& filter);
    void ChooseLeastSizes(const Scene& scene, const AtlasLimits& limits);
    static void ChooseWindows(LightPlan& plan, const Scene& scene, const AtlasLimits& limits,
                              const ShadowFilter& filter);
    void KeepBudget(const AtlasLimits& limits, AtlasReport& report);
    static void ContinueFade(FacePlan& face, bool sharpensAtOnce);

    std::vector<LightPlan> m_lights;
    std::optional<AtlasLimits> m_limits;
    float m_border = 0.0f; // of a page, for a light with no size
    glm::vec3 m_eye{0.0f};
    bool m_isSettled = true;
};

} // namespace gnomon
