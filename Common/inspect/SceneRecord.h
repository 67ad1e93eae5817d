#pragma once

#include "inspect/SceneContent.h"
#include "inspect/SeenDraw.h"

#include <set>

namespace gnomon {

// One frame's objects, lights and camera, to be saved as a scene for ShadowLab.
class SceneRecord {
public:
    // Throws an Error if saving would replace a file that is not as --save-scene left it.
    static void CheckFile(const std::filesystem::path& file);

    void Add(const Object& object);
    void AddCaster(const Object& object); // one that a depth pass draws, or that a ShadowSystem is given
    void OnDraw(const SeenDraw& draw, const FrameSoFar& frame);
    void OnShaders(const Technique& technique);
    void OnSystem(const ShadowSystem& shadows);

    // Writes the meshes into a folder beside it, and warns of what a scene cannot hold.
    void Save(const std::filesystem::path& file) const;

private:
    using Placed = std::pair<const Mesh*, std::array<float, 16>>;

    std::vector<Object> m_objects;
    std::set<Placed> m_placed; // each mesh and matrix that is among those
    std::set<Placed> m_casters;
    SceneContent m_scene; // all but the objects
    bool m_hasSystem = false;
    std::set<std::string> m_leftOut;
};

} // namespace gnomon
