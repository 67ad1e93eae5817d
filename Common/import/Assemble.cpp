#include "import/Source.h"

#include "import/Lighting.h"
#include "import/Limits.h"
#include "import/RigBuilder.h"
#include "scene/Normals.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Transform.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

// Zero for a vector with no direction to speak of.
glm::vec3 UnitOrZero(const glm::dvec3& vector)
{
    const double length = glm::length(vector);
    return length > 0.0 && std::isfinite(length) ? glm::vec3(vector / length) : glm::vec3(0.0f);
}

// Making normals splits vertices. Where a vertex has more data than its Vertex, that has to be done mesh by mesh.
void MakeMissingNormals(SourceMesh& mesh)
{
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = UnitOrZero(vertex.normal);
    }
    mesh.GatherExtras(MakeMissingNormals(mesh.vertices, mesh.indices));
}

// With the tangents, which are kept apart until the end.
struct Assembly {
    Model model;
    std::vector<glm::vec4> tangents;
    std::vector<glm::vec2> secondTexCoords;
};

void AppendVertices(const SourceMesh& mesh, const glm::mat4& modelFromMesh, Assembly& to)
{
    const glm::mat3 normalMatrix = NormalMatrix(modelFromMesh);
    const float mirror = glm::determinant(glm::dmat3(modelFromMesh)) < 0.0 ? -1.0f : 1.0f;
    const std::size_t first = to.model.vertices.size();
    for (Vertex vertex : mesh.vertices) {
        vertex.position = modelFromMesh * glm::vec4(vertex.position, 1.0f);
        vertex.normal = UnitOrZero(normalMatrix * vertex.normal);
        vertex.texCoord = std::isfinite(vertex.texCoord.x + vertex.texCoord.y) ? vertex.texCoord : glm::vec2(0.0f);
        to.model.vertices.push_back(vertex);
    }
    if (!mesh.tangents.empty()) {
        to.tangents.resize(first);
        for (const glm::vec4& tangent : mesh.tangents) {
            to.tangents.emplace_back(UnitOrZero(glm::mat3(modelFromMesh) * glm::vec3(tangent)), mirror * tangent.w);
        }
    }
    if (!mesh.secondTexCoords.empty()) {
        to.secondTexCoords.resize(first);
        to.secondTexCoords.insert(to.secondTexCoords.end(), mesh.secondTexCoords.begin(), mesh.secondTexCoords.end());
    }
}

void AppendPart(const SourceMesh& mesh, std::size_t firstVertex, bool isMirrored, bool staysApart, Model& model)
{
    const std::size_t material = model.materials.size() - 1;
    // One draw call for each material, except that blended parts stay apart to be sorted.
    if (model.parts.empty() || model.parts.back().material != material || staysApart ||
        model.materials.back().alphaMode == AlphaMode::Blend) {
        model.parts.push_back({model.indices.size(), 0, material});
    }
    model.parts.back().indexCount += mesh.indices.size();
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        model.indices.push_back(static_cast<std::uint32_t>(firstVertex) +
                                mesh.indices[isMirrored ? i + 2 - 2 * (i % 3) : i]);
    }
}

std::vector<std::string> NamesOf(const std::vector<Node>& nodes, std::size_t node)
{
    constexpr int kMostLevels = 16;
    std::vector<std::string> names;
    std::optional<std::size_t> at = node;
    for (int level = 0; at && level < kMostLevels; ++level, at = RealParent(nodes, *at)) {
        if (!nodes[*at].name.empty()) {
            names.push_back(nodes[*at].name);
        }
    }
    return names;
}

// Each part is a run of whole pieces.
void MeasurePieces(Model& model, const std::filesystem::path& file)
{
    auto piece = model.pieces.begin();
    for (Part& part : model.parts) {
        Bounds bounds;
        for (; piece != model.pieces.end() && piece->firstIndex < part.firstIndex + part.indexCount; ++piece) {
            for (const std::uint32_t index : std::span(model.indices).subspan(piece->firstIndex, piece->indexCount)) {
                const glm::vec3& position = model.vertices.at(index).position;
                if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z)) {
                    throw Error(file.string() + ": a vertex position is not a finite number");
                }
                piece->bounds.Add(position);
            }
            bounds.Add(piece->bounds.min);
            bounds.Add(piece->bounds.max);
        }
        part.center = bounds.Center();
        model.bounds.Add(bounds.min);
        model.bounds.Add(bounds.max);
    }
}

template <class Vector>
void AddStream(int location, std::vector<Vector> values, Model& model)
{
    if (!values.empty()) {
        values.resize(model.vertices.size());
        VertexStream& stream = model.streams.emplace_back(VertexStream{location, Vector::length()});
        for (const Vector& value : values) {
            stream.values.insert(stream.values.end(), glm::value_ptr(value), glm::value_ptr(value) + Vector::length());
        }
    }
}

// The model's own vertices are the rig's at rest. Without a clip, the rig has no further use.
void ApplyRig(Rig rig, Assembly& to)
{
    const std::vector<RigVertex> atRest = rig.PosedVertices(rig.PoseAt(std::nullopt, 0.0f));
    for (std::size_t i = 0; i < atRest.size(); ++i) {
        to.model.vertices[i].position = atRest[i].position;
        to.model.vertices[i].normal = atRest[i].normal;
        if (i < to.tangents.size()) {
            to.tangents[i] = {UnitOrZero(glm::vec3(atRest[i].tangent)), atRest[i].tangent.w};
        }
    }
    if (!rig.clips.empty()) {
        to.model.rig = std::move(rig);
    }
}

} // namespace

Model Assemble(Source source)
{
    const auto meshOf = [&](const SourceInstance& instance) -> const SourceMesh& {
        return source.meshes.at(instance.mesh);
    };
    std::erase_if(source.instances, [&](const SourceInstance& instance) { return meshOf(instance).indices.empty(); });
    std::ranges::stable_sort(source.instances, std::less(),
                             [&](const SourceInstance& instance) { return meshOf(instance).material; });
    if (source.instances.empty() && !source.clips.empty()) {
        throw OnlyAnimationError(source.file.string() +
                                 ": it has an animation but no triangles. Open the character's "
                                 "model, and give it this file with --animation, or drop it there");
    }
    if (source.instances.empty()) {
        RefuseNoTriangles(source.file);
    }

    std::optional<RigBuilder> rig;
    if (NeedsRig(source)) {
        rig.emplace(source);
    }
    const bool hasExtras = rig || std::ranges::any_of(source.meshes, [](const SourceMesh& mesh) {
                               return !mesh.tangents.empty() || !mesh.secondTexCoords.empty();
                           });
    if (hasExtras) {
        std::ranges::for_each(source.meshes, [](SourceMesh& mesh) { MakeMissingNormals(mesh); });
    }

    const bool canBeMirrored = CanBeMirrored(source); // then each instance may need its own winding
    Assembly assembly;
    Model& model = assembly.model;
    const std::vector<glm::mat4> modelFromNodes = RootFromNodes(source.nodes);
    for (std::optional<std::size_t> material; const SourceInstance& instance : source.instances) {
        const SourceMesh& mesh = meshOf(instance);
        if (std::exchange(material, mesh.material) != mesh.material) {
            model.materials.push_back(source.materials.at(mesh.material));
        }
        const glm::mat4 modelFromMesh = modelFromNodes.at(instance.node) * instance.nodeFromMesh;
        model.pieces.push_back({NamesOf(source.nodes, instance.node), model.indices.size(), mesh.indices.size()});
        AppendPart(mesh, model.vertices.size(), glm::determinant(glm::dmat3(modelFromMesh)) < 0.0, canBeMirrored,
                   model);
        AppendVertices(mesh, modelFromMesh, assembly);
        if (rig) {
            rig->Append(instance, modelFromMesh);
        }
    }
    if (rig) {
        ApplyRig(rig->Finish(), assembly);
    }
    source.meshes = {};

    MeasurePieces(model, source.file);
    if (model.rig && model.bounds.Size() == glm::vec3(0.0f)) { // it grows from nothing
        model.bounds = model.rig->clips.front().bounds;
    }
    if (!hasExtras || model.bounds.Size() == glm::vec3(0.0f)) {
        WidenIfInvisible(model, source.file);
        MakeMissingNormals(model.vertices, model.indices);
    }
    AddStream(kTangentLocation, std::move(assembly.tangents), model);
    AddStream(kSecondTexCoordLocation, std::move(assembly.secondTexCoords), model);
    model.name = source.file.filename().string();
    model.origin = source.origin;
    model.lights = std::move(source.lights);
    model.cameras = std::move(source.cameras);
    PrepareLightsAndCameras(model, source.file);
    return std::move(model);
}

} // namespace gnomon
