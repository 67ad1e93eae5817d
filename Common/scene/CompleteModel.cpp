#include "scene/CompleteModel.h"

#include "scene/Normals.h"

#include <numeric>

namespace gnomon {
namespace {

void CheckRanges(const Model& model)
{
    const auto fail = [&](const std::string& cause) { throw Error("Mesh \"" + model.name + "\": " + cause); };
    if (model.indices.size() % 3 != 0) {
        fail("it has " + std::to_string(model.indices.size()) + " indices; give three for each triangle");
    }
    for (std::size_t i = 0; i < model.indices.size(); ++i) {
        if (model.indices[i] >= model.vertices.size()) {
            fail("indices[" + std::to_string(i) + "] is " + std::to_string(model.indices[i]) + ", but there are only " +
                 std::to_string(model.vertices.size()) + " vertices; count them from 0");
        }
    }
    for (const Part& part : model.parts) {
        if (part.firstIndex + part.indexCount > model.indices.size()) {
            fail("a part reaches past its " + std::to_string(model.indices.size()) +
                 " indices; correct it, or leave Model::parts empty");
        }
        if (part.material >= model.materials.size()) {
            fail("a part uses material " + std::to_string(part.material) + "; add it to Model::materials");
        }
    }
}

// Vertex's default is up, with negative zeros: no one writes those.
bool HasDefaultNormal(const Vertex& vertex)
{
    return vertex.normal == Vertex().normal && std::signbit(vertex.normal.x) && std::signbit(vertex.normal.z);
}

void CompleteNormals(Model& model)
{
    if (std::ranges::all_of(model.vertices, HasDefaultNormal)) {
        std::ranges::for_each(model.vertices, [](Vertex& vertex) { vertex.normal = glm::vec3(0.0f); });
    }
    if (std::ranges::find(model.vertices, glm::vec3(0.0f), &Vertex::normal) == model.vertices.end()) {
        return;
    }
    const std::size_t before = model.vertices.size();
    const std::vector<std::uint32_t> originals = MakeMissingNormals(model.vertices, model.indices);
    for (VertexStream& stream : model.streams) { // a crease has split some vertices
        const auto width = static_cast<std::size_t>(stream.components);
        if (!stream.perInstance && stream.values.size() == before * width) {
            for (std::size_t i = before * width; i < originals.size() * width; ++i) {
                stream.values.push_back(stream.values[originals[i / width] * width + i % width]);
            }
        }
    }
}

} // namespace

Model CompleteModel(Model model)
{
    if (model.indices.empty()) {
        model.indices.resize(model.vertices.size());
        std::iota(model.indices.begin(), model.indices.end(), 0U);
    }
    if (model.materials.empty()) {
        model.materials.emplace_back();
    }
    if (model.parts.empty()) {
        model.parts.push_back({.indexCount = model.indices.size()});
    }
    CheckRanges(model);
    if (model.rig) { // its vertices are the rig's, and its bounds those of the rest pose
        return model;
    }
    CompleteNormals(model);
    for (const std::uint32_t index : model.indices) {
        const glm::vec3& position = model.vertices[index].position;
        if (!std::isfinite(position.x + position.y + position.z)) {
            throw Error("Mesh \"" + model.name + "\": the position of vertex " + std::to_string(index) +
                        " is not a number; look for a division by zero");
        }
        model.bounds.Add(position); // given bounds may be wider, for a deform file
    }
    return model;
}

} // namespace gnomon
