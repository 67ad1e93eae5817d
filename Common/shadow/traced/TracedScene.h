#pragma once

#include "core/Hierarchy.h"
#include <gnomon/shadow/ShadowSystem.h>

namespace gnomon {

// The casters in one texture buffer, as a hierarchy of objects over a hierarchy of triangles for each model.
//
// Its first part holds the models at rest, the materials and the cut-outs' alpha, and changes only when the meshes do.
// The second holds the posed models and the objects, and is made again when anything moves.
class TracedScene {
public:
    // Throws an Error, and changes nothing, for a caster that cannot be traced or a scene past the driver's limit.
    void Update(std::span<const Object> objects, std::span<const CustomCaster> custom, const glm::vec3& eye);

    void Bind(Technique& technique, const View& camera, int pictureHeight) const;

    std::size_t MemoryBytes() const { return m_capacity * sizeof(glm::ivec4); }

private:
    struct Place {
        int tree = 0;
        int materials = 0;
    };

    void BuildStillPart(std::span<const Object> casters);
    void AppendMovingPart(std::span<const Object> casters, const glm::vec3& eye);
    void Upload(std::size_t firstChanged);

    std::vector<Object> m_casters;
    glm::vec3 m_eye{0.0f};
    std::map<std::shared_ptr<const Mesh>, Place> m_places;
    bool m_hasCutOuts = false;

    Texels m_texels;
    std::size_t m_stillTexels = 0;
    int m_objectTree = 0;

    std::size_t m_capacity = 0; // texels
    GLObject m_buffer;
    GLObject m_texture;
};

} // namespace gnomon
