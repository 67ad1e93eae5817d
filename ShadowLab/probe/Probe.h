#pragma once

#include "Renderer.h"
#include "inspect/Inspector.h"
#include "truth/RayTracer.h"

namespace gnomon::lab {

// Why one pixel is lit or shadowed. The last two lines are visibility and true_visibility.
struct ProbeReport : ProbeLines {
    glm::ivec2 pixel{0};
    std::string verdict;

    // Where it is on the shadow maps, if it is.
    std::optional<std::size_t> row; // as AtlasTile has it
    glm::vec2 uv{0.0f};             // on that tile's page

    // In world space, from the surface towards the light.
    struct Ray {
        glm::vec3 from;
        glm::vec3 to;
        std::optional<glm::vec3> blocker;
    };
    std::optional<Ray> ray;
};

// The probe of every program, and beside its answer that of ray tracing.
class Probe {
public:
    explicit Probe(RayTracer& tracer) : m_tracer(tracer) {}

    // About the frame that the renderer was last updated for. `pixel` is counted from the top left. Throws an Error if
    // it is outside the picture. Leaves another framebuffer bound.
    ProbeReport At(glm::ivec2 pixel, glm::ivec2 size, const Frame& frame, const Scene& scene, Renderer& renderer,
                   bool withTutorial24 = false);

private:
    RayTracer& m_tracer;
    gnomon::Inspector m_inspector;
    std::optional<ColorFBO> m_picture;
};

} // namespace gnomon::lab
