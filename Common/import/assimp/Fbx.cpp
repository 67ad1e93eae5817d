#include "import/assimp/Fbx.h"

#include "import/assimp/Geometry.h"

#include <assimp/scene.h>

#include <algorithm>

namespace gnomon {
namespace {

// Assimp puts helper nodes of its own between some of the file's.
void ListRealChildren(const aiNode& node, std::vector<const aiNode*>& children)
{
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        const bool isHelper = std::string_view(child->mName.C_Str()).find("_$AssimpFbx$_") != std::string_view::npos;
        isHelper ? ListRealChildren(*child, children) : children.push_back(child);
    }
}

// Skins and shapes are about the geometry's control points. Assimp's faces are those of its polygons that have one
// material, in the same order, so walking both lists finds the control point of each vertex.
std::vector<std::uint32_t> FindControlPoints(const aiMesh& mesh, const fbx::Record& geometry)
{
    const std::vector<double> coordinates = geometry.List("Vertices");
    const std::vector<double> corners = geometry.List("PolygonVertexIndex"); // a polygon's last is -1 - its index
    const auto pointOf = [](double corner) { return fbx::ToIndex(corner < 0.0 ? -1.0 - corner : corner); };
    const auto isAt = [&](double corner, unsigned vertex) {
        const std::size_t first = 3 * pointOf(corner);
        if (first + 2 >= coordinates.size()) {
            return false;
        }
        const glm::vec3 position(coordinates[first], coordinates[first + 1], coordinates[first + 2]);
        return glm::distance(position, ToGlm(mesh.mVertices[vertex])) <= 1e-5f * glm::length(position) + 1e-12f;
    };

    std::vector<std::uint32_t> points(mesh.mNumVertices);
    std::span<const aiFace> faces(mesh.mFaces, mesh.mNumFaces);
    for (auto start = corners.begin(); start != corners.end() && !faces.empty();) {
        const auto last = std::find_if(start, corners.end() - 1, [](double corner) { return corner < 0.0; });
        const std::span polygon(start, last + 1);
        const std::span vertices(faces.front().mIndices, faces.front().mNumIndices);
        if (std::ranges::equal(polygon, vertices, isAt)) {
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                points[vertices[i]] = static_cast<std::uint32_t>(pointOf(polygon[i]));
            }
            faces = faces.subspan(1);
        }
        start = last + 1;
    }
    return points;
}

// Assimp's own step would also join two control points that lie in one place, such as those of closed lips.
void JoinVertices(SourceMesh& mesh, std::vector<std::uint32_t>& controlPoints)
{
    controlPoints.resize(mesh.vertices.size());
    std::map<std::pair<std::uint32_t, std::array<float, 12>>, std::uint32_t> joined;
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : mesh.indices) {
        const std::pair key(controlPoints[index], std::bit_cast<std::array<float, 12>>(mesh.vertices[index]));
        const auto [entry, isNew] = joined.try_emplace(key, static_cast<std::uint32_t>(kept.size()));
        if (isNew) {
            kept.push_back(index);
        }
        index = entry->second;
    }
    Gather(mesh.vertices, kept);
    Gather(controlPoints, kept);
    mesh.GatherExtras(kept);
}

// One that a clip shows and hides stays, since a Clip cannot do that.
bool IsHidden(const fbx::Element& model)
{
    return model.Number("Visibility", 1.0) == 0.0 &&
           std::ranges::count(model.children, "Visibility", &fbx::Element::Link::property) == 0;
}

} // namespace

FbxScene::FbxScene(std::string bytes, const std::filesystem::path& path, const aiScene* polygons)
    : m_file(std::move(bytes), path), m_source{.file = path}
{
    fbx::AddNodes(m_scene);
    if (polygons != nullptr) {
        FindMeshes(*polygons);
    }
}

// Assimp keeps the order of a node's children. It leaves out a few kinds, and adds digits to a name that is taken.
void FbxScene::FindMeshes(const aiScene& polygons)
{
    const bool needsPoints = HasDeformers();
    std::map<const fbx::Element*, const aiNode*> twins = {{m_scene.models.front(), polygons.mRootNode}};
    for (std::size_t node = 0; node < m_scene.models.size(); ++node) {
        const fbx::Element& model = *m_scene.models[node];
        if (!twins.contains(&model)) {
            continue;
        }
        const aiNode& twin = *twins.at(&model);
        std::vector<const aiNode*> theirs;
        ListRealChildren(twin, theirs);
        const std::vector<const fbx::Element*> ours = model.Children("Model");
        for (auto next = theirs.begin(); const fbx::Element* child : ours) {
            if (next != theirs.end() &&
                (ours.size() == theirs.size() || std::string_view((*next)->mName.C_Str()).starts_with(child->Name()))) {
                twins[child] = *next++;
            }
        }

        const std::vector<const fbx::Element*> geometries = model.Children("Geometry", "Mesh");
        for (const unsigned mesh :
             std::span(twin.mMeshes, geometries.empty() || IsHidden(model) ? 0 : twin.mNumMeshes)) {
            m_uses.push_back({node, mesh});
            if (needsPoints && !m_controlPoints.contains(mesh)) {
                m_controlPoints[mesh] = FindControlPoints(*polygons.mMeshes[mesh], *geometries.front()->record);
            }
        }
    }
}

Source FbxScene::Finish(const MaterialSource* triangles)
{
    if (triangles != nullptr) {
        AddMeshes(*triangles, m_source);
        for (SourceMesh& mesh : m_source.meshes) {
            mesh.targets.clear();
        }
        for (auto& [mesh, points] : m_controlPoints) {
            JoinVertices(m_source.meshes.at(mesh), points);
        }
        for (const auto& [node, mesh] : m_uses) {
            const fbx::Element& model = *m_scene.models[node];
            SourceInstance instance{.mesh = mesh, .node = node, .nodeFromMesh = fbx::GeometricTransform(model)};
            fbx::AddDeformers(*model.Children("Geometry", "Mesh").front(), m_controlPoints[mesh], instance, m_scene);
            m_source.instances.push_back(instance);
        }
        fbx::AddLightsAndCameras(m_scene);
    }
    fbx::AddClips(m_scene);
    fbx::ApplyInheritance(m_scene);
    return std::move(m_source);
}

} // namespace gnomon
