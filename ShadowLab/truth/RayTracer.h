#pragma once

#include <gnomon/core/Lights.h>
#include <gnomon/core/View.h>
#include <gnomon/scene/Object.h>

#include <optional>

namespace gnomon::lab {

// Where a ray meets an object. Positions are in camera-relative space, as in the shaders.
struct Hit {
    std::size_t object = 0;
    const Material* material = nullptr;
    bool castsShadow = true;
    glm::vec3 position{0.0f};
    glm::vec3 faceNormal{0.0f}; // both normals are on the side that the ray came from
    glm::vec3 normal{0.0f};
    glm::vec4 color{1.0f};  // linear, with the texture
    float clearance = 0.0f; // how far off the surface a new ray has to start, so as not to meet it again by rounding
};

// Answers by Embree, with no shadow map and no OpenGL. After SetScene, any number of threads may ask at once.
class RayTracer {
public:
    RayTracer();
    RayTracer(const RayTracer&) = delete;
    RayTracer& operator=(const RayTracer&) = delete;
    ~RayTracer();

    // A model's tree is kept from one call to the next. This may free the last call's meshes; so on a thread without
    // OpenGL, keep them alive until it has returned.
    void SetScene(std::span<const Object> objects, const View& camera);

    // What the camera sees through the centre of a pixel, counted from the top left.
    std::optional<Hit> HitAtPixel(glm::ivec2 pixel, glm::ivec2 size) const;

    // From a hit to the middle of a light.
    glm::vec3 DirectionToLight(const Hit& hit, const Light& light) const;

    // The share of a light's disc that no object hides. A light with no size takes one ray, whatever `rays` is.
    // `seed` turns the pattern, so that neighbouring pixels do not all err the same way.
    float Visibility(const Hit& hit, const Light& light, int rays, glm::ivec2 seed) const;

    // The first caster between a hit and the middle of a light.
    std::optional<Hit> Blocker(const Hit& hit, const Light& light) const;

    // How far it is from a hit to the caster nearest the light, which is the one that a shadow map holds. 0 if none.
    float DepthInShadow(const Hit& hit, const Light& light) const;

    glm::vec3 Eye() const { return m_eye; } // what a Hit's position is measured from

private:
    struct Embree;
    struct Ray;

    std::optional<Hit> Trace(Ray ray, bool isShadowRay) const;
    bool IsBlocked(const Ray& ray) const;
    Ray RayToLight(const Hit& hit, const Light& light, glm::vec2 onDisc) const;

    std::unique_ptr<Embree> m_embree;
    std::vector<Object> m_objects;
    std::vector<glm::dmat4> m_placements;            // relative to the eye
    std::vector<std::span<const Vertex>> m_vertices; // in each object's pose
    View m_camera;
    glm::vec3 m_eye{0.0f};
    bool m_everyTriangleCasts = true;
};

bool HasSize(const Light& light);
Light WithoutSize(Light light);

} // namespace gnomon::lab
