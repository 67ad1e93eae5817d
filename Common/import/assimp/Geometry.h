#pragma once

#include "import/Source.h"
#include "import/assimp/Materials.h"

#include <assimp/types.h>

namespace gnomon {

// How many triangles the scene will have, with every instance counted. It works before triangulation too.
std::size_t CountSceneTriangles(const aiScene& scene);

// The scene must be triangulated. `bytes` are the file's, if it is Collada or 3DS.
Source ConvertScene(const MaterialSource& from, std::string_view bytes);

// Only its nodes and their clips.
Source ConvertClips(const aiScene& scene, const std::filesystem::path& file);

// Assimp refers to a node by its name. Of several with one name, this has the first.
using NodesByName = std::map<std::string, std::size_t>;

// The parts of ConvertScene that follow the nodes.
void AddMeshes(const MaterialSource& from, Source& source);
void AddClips(const aiScene& scene, const NodesByName& nodes, Source& source);
void AddLightsAndCameras(const aiScene& scene, const NodesByName& nodes, Source& source);
void AddStudioLightsAndCameras(std::string_view bytes, Source& source);
bool AddColladaLightsAndCameras(std::string_view xml, Source& source); // false if the XML cannot be read

// Assimp reads one frame of an MD2 file. This makes a morph target of each, and a clip of those that share a name.
void AddMd2Frames(const std::string& bytes, Source& source);

inline glm::vec3 ToGlm(const aiVector3D& v)
{
    return {v.x, v.y, v.z};
}

} // namespace gnomon
