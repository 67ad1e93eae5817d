#include "truth/Surfaces.h"

#include "scene/Pieces.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace gnomon::lab {
namespace {

int WrapTexel(double texel, int size, Wrap wrap)
{
    if (wrap == Wrap::Clamp) {
        return static_cast<int>(std::clamp(texel, 0.0, size - 1.0));
    }
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int wrapped = std::clamp(static_cast<int>(glm::mod(texel, static_cast<double>(period))), 0, period - 1);
    return wrapped < size ? wrapped : period - 1 - wrapped;
}

// From the full-size image.
glm::vec4 Sample(const Material& material, glm::vec2 texCoord)
{
    const Image& image = *material.texture;
    const glm::dvec2 place =
        glm::dvec2(texCoord * material.textureRepeat) * glm::dvec2(image.width, image.height) - 0.5;
    const glm::dvec2 first = glm::floor(place);
    const auto texel = [&](double right, double up) {
        return glm::vec4(image.At(WrapTexel(first.x + right, image.width, material.wrapU),
                                  image.height - 1 - WrapTexel(first.y + up, image.height, material.wrapV)));
    };
    const bool isNearest = material.filters.magnify == TextureFilters::Filter::Nearest;
    const glm::vec2 share(isNearest ? glm::round(place - first) : place - first);
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), share.x), glm::mix(texel(0, 1), texel(1, 1), share.x), share.y) /
           255.0f;
}

} // namespace

SurfacePoint SurfaceAt(const Object& object, std::span<const Vertex> vertices, const glm::dmat4& placement,
                       std::size_t triangle, glm::vec2 barycentric, const glm::dvec3& rayOrigin,
                       const glm::dvec3& rayDirection)
{
    const Model& model = object.mesh->GetModel();
    const Vertex& a = vertices[model.indices[3 * triangle]];
    const Vertex& b = vertices[model.indices[3 * triangle + 1]];
    const Vertex& c = vertices[model.indices[3 * triangle + 2]];
    const auto blend = [&](auto Vertex::* field) {
        return (1.0f - barycentric.x - barycentric.y) * a.*field + barycentric.x * b.*field + barycentric.y * c.*field;
    };

    const glm::dmat3 normalMatrix = glm::transpose(glm::inverse(glm::dmat3(placement)));
    const glm::dvec3 corner(a.position);
    const glm::dvec3 front =
        glm::normalize(normalMatrix * glm::cross(glm::dvec3(b.position) - corner, glm::dvec3(c.position) - corner));
    const glm::dvec3 smooth = glm::normalize(normalMatrix * glm::dvec3(blend(&Vertex::normal)));
    const bool isFront = glm::dot(front, rayDirection) < 0.0;

    // In double precision and from the triangle's plane, since floats would be millimetres out on a large ground.
    const glm::dvec3 placedCorner = placement * glm::dvec4(corner, 1.0);
    const glm::dvec3 position =
        rayOrigin + rayDirection * glm::dot(placedCorner - rayOrigin, front) / glm::dot(rayDirection, front);

    Hit hit;
    hit.position = position;
    hit.faceNormal = isFront ? front : -front;
    hit.normal = glm::dot(glm::vec3(smooth), hit.faceNormal) < 0.0f ? -smooth : smooth;
    hit.clearance = static_cast<float>(
        1e-6 * (glm::length(position) + glm::length(glm::dvec3(placement[3])) + glm::distance(position, placedCorner)));

    const Part& part = PartAt(model, 3 * triangle);
    hit.castsShadow = object.castsShadow && part.castsShadow;
    hit.material = &object.mesh->Materials()[part.material];
    hit.color = hit.material->color * blend(&Vertex::color);
    if (hit.material->texture) {
        hit.color *= glm::convertSRGBToLinear(Sample(*hit.material, blend(&Vertex::texCoord)));
    }
    return {hit, isFront != (object.pose && IsMirroredBy(*object.pose, model, part))};
}

} // namespace gnomon::lab
