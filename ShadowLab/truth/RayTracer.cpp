#include "truth/RayTracer.h"

#include "truth/Surfaces.h"
#include <gnomon/core/Error.h>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>

#if GNOMON_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <utility>

namespace gnomon::lab {
namespace {

using Tree = std::shared_ptr<RTCSceneTy>;

constexpr float kForEver = std::numeric_limits<float>::infinity();

#if GNOMON_EMBREE >= 4
void Intersect(RTCScene tree, RTCRayHit& query)
{
    rtcIntersect1(tree, &query);
}

void Occlude(RTCScene tree, RTCRay& ray)
{
    rtcOccluded1(tree, &ray);
}
#else
void Intersect(RTCScene tree, RTCRayHit& query)
{
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    rtcIntersect1(tree, &context, &query);
}

void Occlude(RTCScene tree, RTCRay& ray)
{
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    rtcOccluded1(tree, &context, &ray);
}
#endif

Tree NewTree(RTCDevice device)
{
    Tree tree(rtcNewScene(device), rtcReleaseScene);
    rtcSetSceneFlags(tree.get(), RTC_SCENE_FLAG_ROBUST); // no ray slips between two triangles
    return tree;
}

void Attach(RTCScene tree, RTCGeometry geometry)
{
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(tree, geometry);
    rtcReleaseGeometry(geometry);
}

// Empty for the rest pose, which the model has already.
std::vector<Vertex> PosedVertices(const Model& model, const Pose* pose)
{
    if (pose == nullptr || !model.rig) {
        return {};
    }
    std::vector<Vertex> vertices = model.vertices;
    for (std::size_t i = 0; const RigVertex& posed : model.rig->PosedVertices(*pose)) {
        vertices[i].position = posed.position;
        vertices[i++].normal = posed.normal;
    }
    return vertices;
}

Tree BuildTree(RTCDevice device, const Model& model, std::span<const Vertex> vertices)
{
    RTCGeometry triangles = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, vertices.data(),
                               offsetof(Vertex, position), sizeof(Vertex), vertices.size());
    rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, model.indices.data(), 0,
                               3 * sizeof(std::uint32_t), model.indices.size() / 3);
    Tree tree = NewTree(device);
    Attach(tree.get(), triangles);
    rtcCommitScene(tree.get());
    return tree;
}

} // namespace

struct RayTracer::Embree {
    // A model in one pose.
    struct Shape {
        Shape(RTCDevice device, const Model& model, const Pose* pose)
            : posed(PosedVertices(model, pose)), vertices(posed.empty() ? model.vertices : posed),
              tree(BuildTree(device, model, vertices))
        {
        }

        std::vector<Vertex> posed;
        std::span<const Vertex> vertices;
        Tree tree;
    };

    using Shapes = std::map<std::pair<const Model*, const Pose*>, std::shared_ptr<const Shape>>;

    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    Shapes shapes;
    Tree world;
};

struct RayTracer::Ray {
    glm::vec3 origin;
    glm::vec3 direction;
    float from;
    float to;

    RTCRay ToEmbree() const
    {
        return {origin.x, origin.y, origin.z, from, direction.x, direction.y, direction.z, 0.0f, to, ~0U, 0, 0};
    }
};

RayTracer::RayTracer() : m_embree(std::make_unique<Embree>())
{
    if (!m_embree->device) {
        throw Error("Embree, the ray tracer, does not run on this processor");
    }
}

RayTracer::~RayTracer() = default;

void RayTracer::SetScene(std::span<const Object> objects, const View& camera)
{
    // The last meshes live until the end of this call, so that no new model can have an old one's address.
    const std::vector<Object> previous = std::exchange(m_objects, {objects.begin(), objects.end()});
    m_camera = camera;
    m_eye = camera.Eye();
    m_placements.clear();
    m_vertices.clear();
    m_everyTriangleCasts = true;

    RTCDevice device = m_embree->device.get();
    Embree::Shapes shapes;
    Tree world = NewTree(device);
    for (const Object& object : objects) {
        const Embree::Shapes::key_type key(&object.mesh->GetModel(), object.pose.get());
        if (!shapes.contains(key)) {
            shapes[key] = m_embree->shapes.contains(key)
                              ? m_embree->shapes.at(key)
                              : std::make_shared<Embree::Shape>(device, *key.first, key.second);
        }
        m_vertices.push_back(shapes.at(key)->vertices);
        glm::mat4 placement = object.WorldMatrix();
        placement[3] -= glm::vec4(m_eye, 0.0f);
        m_placements.emplace_back(placement);

        RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, shapes.at(key)->tree.get());
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, glm::value_ptr(placement));
        Attach(world.get(), instance);

        const auto isOpaque = [](const Material& material) { return material.alphaMode == AlphaMode::Opaque; };
        m_everyTriangleCasts = m_everyTriangleCasts && object.castsShadow &&
                               std::ranges::all_of(object.mesh->Materials(), isOpaque) &&
                               std::ranges::all_of(key.first->parts, &Part::castsShadow);
    }
    rtcCommitScene(world.get());
    m_embree->world = std::move(world);
    m_embree->shapes = std::move(shapes);
}

std::optional<Hit> RayTracer::HitAtPixel(glm::ivec2 pixel, glm::ivec2 size) const
{
    const glm::vec2 clip = 2.0f * (glm::vec2(pixel) + 0.5f) / glm::vec2(size) - 1.0f;
    const auto [start, way] = m_camera.RayThrough({clip.x, -clip.y});
    return Trace({start, way, m_camera.zNear, m_camera.zFar}, false);
}

glm::vec3 RayTracer::DirectionToLight(const Hit& hit, const Light& light) const
{
    return RayToLight(hit, light, glm::vec2(0.0f)).direction;
}

float RayTracer::Visibility(const Hit& hit, const Light& light, int rays, glm::ivec2 seed) const
{
    if (!light.CastsShadow) {
        return 1.0f;
    }
    const int count = HasSize(light) ? rays : 1;
    const glm::vec2 jitter = glm::fract(glm::vec2(seed) * glm::mat2(0.7548777f, 0.5698403f, 0.4142136f, 0.7320508f));
    int open = 0;
    for (int i = 0; i < count; ++i) {
        // A sunflower pattern: equal areas of the disc, a golden angle apart.
        const float radius = std::sqrt((static_cast<float>(i) + jitter.y) / static_cast<float>(count));
        const float angle = glm::two_pi<float>() * (jitter.x + 0.381966f * static_cast<float>(i));
        const Ray ray = RayToLight(hit, light, radius * glm::vec2(std::cos(angle), std::sin(angle)));
        open += glm::dot(ray.direction, hit.faceNormal) > 0.0f && !IsBlocked(ray) ? 1 : 0;
    }
    return static_cast<float>(open) / static_cast<float>(count);
}

std::optional<Hit> RayTracer::Blocker(const Hit& hit, const Light& light) const
{
    return Trace(RayToLight(hit, light, glm::vec2(0.0f)), true);
}

float RayTracer::DepthInShadow(const Hit& hit, const Light& light) const
{
    Ray ray = RayToLight(hit, light, glm::vec2(0.0f));
    float depth = 0.0f;
    for (std::optional<Hit> caster = Trace(ray, true); caster; caster = Trace(ray, true)) {
        depth = glm::distance(caster->position, hit.position);
        ray.from = 1.001f * std::max(depth, ray.from) + hit.clearance;
    }
    return depth;
}

// A glowing ball looks like a disc from wherever it is seen.
RayTracer::Ray RayTracer::RayToLight(const Hit& hit, const Light& light, glm::vec2 onDisc) const
{
    const bool isSun = light.Type == LightType::Directional;
    const glm::vec3 origin = hit.position + hit.clearance * hit.faceNormal;
    const glm::vec3 toMiddle =
        isSun ? glm::vec3(-glm::normalize(glm::dvec3(light.Direction))) : light.Position - m_eye - origin;
    const float radius = isSun ? std::tan(glm::radians(light.AngularRadius)) : light.Radius;

    const glm::vec3 axis = glm::normalize(toMiddle);
    const glm::vec3 right =
        glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    const glm::vec3 toPoint = toMiddle + radius * (onDisc.x * right + onDisc.y * glm::cross(axis, right));
    return {origin, glm::normalize(toPoint), 0.0f, isSun ? kForEver : glm::length(toPoint)};
}

bool RayTracer::IsBlocked(const Ray& ray) const
{
    if (!m_everyTriangleCasts) {
        return Trace(ray, true).has_value();
    }
    RTCRay query = ray.ToEmbree();
    Occlude(m_embree->world.get(), query);
    return query.tfar < 0.0f;
}

// Goes on past whatever the GPU would not have drawn in that pass.
std::optional<Hit> RayTracer::Trace(Ray ray, bool isShadowRay) const
{
    for (;;) {
        RTCRayHit query{};
        query.ray = ray.ToEmbree();
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        Intersect(m_embree->world.get(), query);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
            return std::nullopt;
        }

        const std::size_t index = query.hit.instID[0];
        const Object& object = m_objects[index];
        auto [hit, isFront] = SurfaceAt(object, m_vertices[index], m_placements[index], query.hit.primID,
                                        {query.hit.u, query.hit.v}, ray.origin, ray.direction);
        hit.object = index;

        const Material& material = *hit.material;
        const bool isHole =
            hit.color.a < material.alphaCutoff &&
            (isShadowRay ? material.alphaMode != AlphaMode::Opaque : material.alphaMode == AlphaMode::CutOut);
        if (!isHole && (isShadowRay ? hit.castsShadow : isFront || material.twoSided)) {
            return hit;
        }
        ray.from = std::nextafter(std::max(ray.from, query.ray.tfar) * 1.000001f, kForEver);
    }
}

Light WithoutSize(Light light)
{
    light.Radius = light.AngularRadius = 0.0f;
    return light;
}

bool HasSize(const Light& light)
{
    return (light.Type == LightType::Directional ? light.AngularRadius : light.Radius) > 0.0f;
}

} // namespace gnomon::lab
