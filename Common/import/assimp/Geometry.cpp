#include "import/assimp/Geometry.h"

#include "import/Limits.h"

#include <assimp/scene.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <span>

namespace gnomon {
namespace {

glm::mat4 ToMatrix(const aiMatrix4x4& m)
{
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

// Parents first, each with the place of its own parent in the list.
std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> ListNodes(const aiScene& scene)
{
    std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> nodes;
    for (auto waiting = decltype(nodes){{scene.mRootNode, std::nullopt}};
         !waiting.empty() && scene.mRootNode != nullptr;) {
        nodes.push_back(waiting.back());
        waiting.pop_back();
        for (unsigned i = nodes.back().first->mNumChildren; i-- > 0;) {
            waiting.emplace_back(nodes.back().first->mChildren[i], nodes.size() - 1);
        }
    }
    return nodes;
}

Node ToNode(const aiNode& from, std::optional<std::size_t> parent)
{
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D translation;
    from.mTransformation.Decompose(scale, rotation, translation);
    return {.name = from.mName.C_Str(),
            .parent = parent,
            .translation = ToGlm(translation),
            .rotation = glm::quat(rotation.w, {rotation.x, rotation.y, rotation.z}),
            .scale = ToGlm(scale),
            .matrix = ToMatrix(from.mTransformation)};
}

Vertex ToVertex(const aiMesh& mesh, unsigned i, const ImportedMaterial& material)
{
    Vertex vertex{.position = ToGlm(mesh.mVertices[i]),
                  .normal = mesh.HasNormals() ? ToGlm(mesh.mNormals[i]) : glm::vec3(0.0f)};
    if (const aiVector3D* uvs =
            mesh.mTextureCoords[mesh.HasTextureCoords(material.uvChannel) ? material.uvChannel : 0]) {
        vertex.texCoord = material.uvTransform * glm::vec3(uvs[i].x, uvs[i].y, 1.0f);
    }
    if (mesh.HasVertexColors(0)) { // they are colours as seen on a screen, and alpha is often left at 0
        const aiColor4D& color = mesh.mColors[0][i];
        vertex.color = {glm::convertSRGBToLinear(glm::clamp(glm::vec3(color.r, color.g, color.b), 0.0f, 1.0f)), 1.0f};
    }
    return vertex;
}

// Points and lines are left out.
SourceMesh ToMesh(const aiMesh& from, const ImportedMaterial& material)
{
    SourceMesh mesh{.material = from.mMaterialIndex};
    const bool hasNormalMap = material.material.appearance && material.material.appearance->normalMap.texture.image;
    mesh.vertices.reserve(from.mNumVertices);
    for (unsigned i = 0; i < from.mNumVertices; ++i) {
        mesh.vertices.push_back(ToVertex(from, i, material));
        if (hasNormalMap && from.HasTangentsAndBitangents() && from.HasNormals()) {
            const float side = (from.mNormals[i] ^ from.mTangents[i]) * from.mBitangents[i];
            mesh.tangents.emplace_back(ToGlm(from.mTangents[i]), side < 0.0f ? -1.0f : 1.0f);
        }
    }
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + (face.mNumIndices == 3 ? 3 : 0));
    }

    // Assimp's targets are whole shapes, and ours are offsets.
    for (const aiAnimMesh* target : std::span(from.mAnimMeshes, from.mNumAnimMeshes)) {
        std::vector<MorphTarget::Offset>& offsets = mesh.targets.emplace_back(from.mNumVertices);
        for (unsigned i = 0; target->HasPositions() && i < std::min(target->mNumVertices, from.mNumVertices); ++i) {
            offsets[i].position = ToGlm(target->mVertices[i] - from.mVertices[i]);
            if (target->HasNormals() && from.HasNormals()) {
                offsets[i].normal = ToGlm(target->mNormals[i] - from.mNormals[i]);
            }
        }
    }
    return mesh;
}

std::vector<Joint> ReadSkin(const aiMesh& from, const NodesByName& nodes, SourceMesh& mesh)
{
    std::vector<Joint> joints;
    for (const aiBone* bone : std::span(from.mBones, from.mNumBones)) {
        const auto node = nodes.find(bone->mName.C_Str());
        if (node == nodes.end()) {
            continue;
        }
        mesh.influences.resize(from.mNumVertices);
        std::vector<aiVertexWeight> weights(bone->mWeights, bone->mWeights + bone->mNumWeights);
        std::ranges::sort(weights, std::less(), &aiVertexWeight::mVertexId);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            if (i == 0 || weights[i].mVertexId != weights[i - 1].mVertexId) { // joining vertices can repeat a weight
                AddInfluence(mesh.influences.at(weights[i].mVertexId), joints.size(), weights[i].mWeight);
            }
        }
        joints.push_back({.node = node->second, .inverseBind = ToMatrix(bone->mOffsetMatrix)});
    }
    return joints;
}

std::size_t CountMeshTriangles(const aiMesh& mesh)
{
    std::size_t triangles = 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        triangles += std::max(face.mNumIndices, 2U) - 2;
    }
    return triangles;
}

NodesByName AddNodes(const aiScene& scene, Source& source)
{
    NodesByName nodesByName;
    for (const auto& [node, parent] : ListNodes(scene)) {
        nodesByName.try_emplace(node->mName.C_Str(), source.nodes.size());
        source.nodes.push_back(ToNode(*node, parent));
    }
    return nodesByName;
}

} // namespace

std::size_t CountSceneTriangles(const aiScene& scene)
{
    std::size_t triangles = 0;
    for (const auto& [node, parent] : ListNodes(scene)) {
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            triangles += triangles <= kMaxTriangles ? CountMeshTriangles(*scene.mMeshes[mesh]) : 0;
        }
    }
    return triangles;
}

// It reads only the materials that triangles use, so that no other gives a warning.
void AddMeshes(const MaterialSource& from, Source& source)
{
    std::map<unsigned, ImportedMaterial> materials;
    source.materials.resize(from.scene.mNumMaterials);
    for (const aiMesh* mesh : std::span(from.scene.mMeshes, from.scene.mNumMeshes)) {
        const unsigned index = mesh->mMaterialIndex;
        if (CountMeshTriangles(*mesh) > 0 && !materials.contains(index)) {
            materials[index] = ImportMaterial(*from.scene.mMaterials[index], from);
            source.materials.at(index) = materials[index].material;
            if (materials[index].colorIsDefault && mesh->HasVertexColors(0)) {
                source.materials[index].color = glm::vec4(1.0f);
            }
        }
        source.meshes.push_back(materials.contains(index) ? ToMesh(*mesh, materials[index]) : SourceMesh());
        if (std::optional<Appearance>& appearance = source.materials.at(index).appearance) {
            appearance->hasTangents = appearance->hasTangents || !source.meshes.back().tangents.empty();
        }
    }
}

Source ConvertScene(const MaterialSource& from, std::string_view bytes)
{
    Source source{.file = from.file};
    const NodesByName nodesByName = AddNodes(from.scene, source);
    const auto nodes = ListNodes(from.scene);
    AddMeshes(from, source);
    for (const aiMesh* mesh : std::span(from.scene.mMeshes, from.scene.mNumMeshes)) {
        CheckCount(mesh->mNumBones, kMaxJoints, "joints and moving nodes", from.file);
        source.skins.push_back(ReadSkin(*mesh, nodesByName, source.meshes.at(source.skins.size())));
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const unsigned mesh : std::span(nodes[node].first->mMeshes, nodes[node].first->mNumMeshes)) {
            source.instances.push_back(
                {.mesh = mesh,
                 .node = node,
                 .skin = source.skins.at(mesh).empty() ? std::nullopt : std::optional<std::size_t>(mesh),
                 .firstWeight = source.weights.size()});
            source.weights.resize(source.weights.size() + source.meshes[mesh].targets.size());
        }
    }
    AddClips(from.scene, nodesByName, source);
    if (bytes.starts_with("MM")) {
        AddStudioLightsAndCameras(bytes, source);
    } else if (bytes.empty() || !AddColladaLightsAndCameras(bytes, source)) {
        AddLightsAndCameras(from.scene, nodesByName, source);
    }
    return source;
}

Source ConvertClips(const aiScene& scene, const std::filesystem::path& file)
{
    Source source{.file = file};
    AddClips(scene, AddNodes(scene, source), source);
    return source;
}

} // namespace gnomon
