#include "scene/Normals.h"

#include <gnomon/core/Error.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace gnomon {
namespace {

constexpr float kCosCrease = 0.42f; // 65 degrees: a cube keeps its edges, and a hexagonal prism is round
constexpr std::size_t kLargestFan =
    512; // a tip where more triangles meet is left sharp, as the work grows by the square

// A corner is an index into Model::indices.
struct Corner {
    std::uint32_t index;
    glm::vec3 faceNormal{0.0f}; // of unit length, or zero for a triangle with no area
    float weight = 0.0f;
};

struct Triangles {
    std::vector<Vertex>& vertices;
    std::vector<std::uint32_t>& indices;
};

// The two edges that leave a corner.
std::array<glm::dvec3, 2> EdgesFrom(const Triangles& model, std::size_t corner)
{
    const auto at = [&](std::size_t step) {
        return glm::dvec3(model.vertices[model.indices[corner - corner % 3 + (corner + step) % 3]].position);
    };
    return {at(1) - at(0), at(2) - at(0)};
}

// Weighted by angle, so that the result does not depend on how a flat face was cut into triangles.
Corner Measure(const Triangles& model, std::uint32_t index)
{
    const auto [first, second] = EdgesFrom(model, index);
    const glm::dvec3 normal = glm::cross(first, second);
    const double sine = glm::length(normal);
    if (sine == 0.0) {
        return {index};
    }
    const double cosine = glm::dot(first, second);
    const double quarterTurns = 1.0 - cosine / (sine + std::abs(cosine)); // close to the angle, and far cheaper
    return {index, normal / sine, static_cast<float>(quarterTurns)};
}

// For each vertex, the first of those that share its position and have no normal.
std::vector<std::uint32_t> Weld(const std::vector<Vertex>& vertices)
{
    std::vector<std::pair<std::array<float, 3>, std::uint32_t>> sorted;
    for (std::uint32_t i = 0; i < vertices.size(); ++i) {
        if (const Vertex& vertex = vertices[i]; vertex.normal == glm::vec3(0.0f)) {
            sorted.emplace_back(std::array{vertex.position.x, vertex.position.y, vertex.position.z}, i);
        }
    }
    std::ranges::sort(sorted);
    std::vector<std::uint32_t> places(vertices.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const bool isNew = i == 0 || sorted[i].first != sorted[i - 1].first;
        places[sorted[i].second] = isNew ? sorted[i].second : places[sorted[i - 1].second];
    }
    return places;
}

void SetNormalsAtOnePlace(std::span<const Corner> corners, const Triangles& model, std::vector<std::uint32_t>& origins)
{
    for (const Corner& corner : corners) {
        glm::vec3 sum(0.0f);
        for (const Corner& other : corners.size() <= kLargestFan ? corners : std::span(&corner, 1)) {
            if (glm::dot(corner.faceNormal, other.faceNormal) > kCosCrease) {
                sum += other.weight * other.faceNormal;
            }
        }
        const glm::vec3 normal = glm::length(sum) > 1e-12f ? glm::normalize(sum) : glm::vec3(0, 1, 0);

        std::uint32_t& vertex = model.indices[corner.index];
        if (const glm::vec3 had = model.vertices[vertex].normal; had != glm::vec3(0.0f) && had != normal) {
            const Vertex copy = model.vertices[vertex];
            model.vertices.push_back(copy);
            origins.push_back(vertex);
            vertex = static_cast<std::uint32_t>(model.vertices.size() - 1);
        }
        model.vertices[vertex].normal = normal;
    }
}

} // namespace

std::vector<std::uint32_t> MakeMissingNormals(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices)
{
    const Triangles model{vertices, indices};
    std::vector<std::uint32_t> origins(vertices.size());
    std::iota(origins.begin(), origins.end(), 0U);
    if (std::ranges::count(model.vertices, glm::vec3(0.0f), &Vertex::normal) == 0) {
        return origins;
    }

    // The corners at one place form a chain: `last` gives its end, and `previous` each step back.
    constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();
    const std::vector<std::uint32_t> places = Weld(model.vertices);
    std::vector<std::uint32_t> last(model.vertices.size(), kNone);
    std::vector<std::uint32_t> previous(model.indices.size(), kNone);
    for (std::uint32_t corner = 0; corner < model.indices.size(); ++corner) {
        if (const std::uint32_t vertex = model.indices[corner]; model.vertices[vertex].normal == glm::vec3(0.0f)) {
            previous[corner] = last[places[vertex]];
            last[places[vertex]] = corner;
        }
    }

    std::vector<Corner> corners;
    for (const std::uint32_t end : last) {
        corners.clear();
        for (std::uint32_t corner = end; corner != kNone; corner = previous[corner]) {
            corners.push_back(Measure(model, corner));
        }
        SetNormalsAtOnePlace(corners, model, origins);
    }
    return origins;
}

bool HasOnlyFaceNormals(const Model& model)
{
    for (std::size_t first = 0; first + 2 < model.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return model.vertices.at(model.indices[first + i]); };
        const glm::dvec3 origin = corner(0).position;
        const glm::dvec3 face =
            glm::cross(glm::dvec3(corner(1).position) - origin, glm::dvec3(corner(2).position) - origin);
        for (std::size_t i = 0; i < 3; ++i) {
            if (glm::length(glm::cross(face, glm::dvec3(corner(i).normal))) > 1e-3 * glm::length(face)) {
                return false;
            }
        }
    }
    return true;
}

void WidenIfInvisible(Model& model, const std::filesystem::path& file)
{
    bool hasLength = false;
    for (std::size_t corner = 0; corner < model.indices.size(); corner += 3) {
        const auto [first, second] = EdgesFrom({model.vertices, model.indices}, corner);
        if (glm::cross(first, second) != glm::dvec3(0.0)) {
            return;
        }
        hasLength = hasLength || first != glm::dvec3(0.0) || second != glm::dvec3(0.0);
    }
    if (!hasLength) {
        throw Error(file.string() + ": no triangle of the model has any area");
    }

    Warn(file.string() + ": no triangle of the model has any area; drawing them as thin strips");
    for (std::size_t corner = 0; corner < model.indices.size(); ++corner) {
        const auto [first, second] = EdgesFrom({model.vertices, model.indices}, corner);
        if (glm::dot(first, second) <= 0.0) { // the corner that lies between the other two
            const glm::vec3 along(second - first);
            Vertex moved = model.vertices[model.indices[corner]];
            moved.position +=
                0.03f * glm::cross(along, std::abs(along.z) > glm::length(glm::vec2(along)) ? glm::vec3(1, 0, 0)
                                                                                            : glm::vec3(0, 0, 1));
            model.indices[corner] = static_cast<std::uint32_t>(model.vertices.size());
            model.vertices.push_back(moved);
            model.bounds.Add(moved.position);
            corner += 2 - corner % 3;
        }
    }
}

} // namespace gnomon
