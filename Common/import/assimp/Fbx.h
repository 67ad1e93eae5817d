// Joins the triangles and materials that Assimp reads from an FBX file to the rest, which import/fbx reads.
#pragma once

#include "import/assimp/Materials.h"
#include "import/fbx/Scene.h"

namespace gnomon {

class FbxScene {
public:
    // `polygons` is what Assimp has read, before any later step; null if only the clips are wanted.
    FbxScene(std::string bytes, const std::filesystem::path& path, const aiScene* polygons);

    // If so, Assimp must keep each corner of each polygon as a vertex of its own.
    bool HasDeformers() const { return !m_file.AllOf("Deformer").empty(); }

    // `triangles` is the same scene after those steps; null for the clips alone. Call it once.
    Source Finish(const MaterialSource* triangles);

private:
    struct MeshUse {
        std::size_t node;
        unsigned mesh;
    };

    void FindMeshes(const aiScene& polygons);

    fbx::File m_file;
    Source m_source;
    fbx::Scene m_scene{m_file, m_source};
    std::vector<MeshUse> m_uses;
    std::map<unsigned, std::vector<std::uint32_t>> m_controlPoints; // of each mesh's vertices
};

} // namespace gnomon
