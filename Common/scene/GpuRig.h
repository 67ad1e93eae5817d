#pragma once

#include "gl/ShaderProgram.h"
#include "gl/TextureBuffer.h"
#include "scene/Variant.h"
#include <gnomon/scene/Model.h>

namespace gnomon {

// A rig on the GPU, for Shaders/model/posed.glsl. Its vertices are uploaded once; a draw sends only the joints'
// matrices and the targets' weights.
class GpuRig {
public:
    // It has a vertex array of its own. `describeMesh` gives that the attributes of the mesh at rest.
    GpuRig(const Model& model, const std::function<void()>& describeMesh);

    void AddTo(ObjectVariant& variant) const;

    // Binds its vertex array too.
    void Bind(ShaderProgram& program, const std::shared_ptr<const Pose>& pose);

private:
    struct Target {
        std::size_t weight;
        glm::vec3 range; // its first vertex, the one after its last, and its first offset
    };

    void UploadPose(const Pose& pose);

    GLObject m_vertexArray;
    GLObject m_vertices;
    TextureBuffer m_offsets;
    TextureBuffer m_pose; // uniforms would hold too few joints
    std::vector<Target> m_targets;
    std::size_t m_jointCount = 0;
    int m_influences = 1;           // the most that a vertex has
    std::optional<Pose> m_uploaded; // a copy, since a pose may be changed in place
    int m_activeTargets = 0;
};

} // namespace gnomon
