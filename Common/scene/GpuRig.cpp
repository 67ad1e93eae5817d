#include "scene/GpuRig.h"

#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Texture.h>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

constexpr int kPoseUnit = 30;
constexpr int kOffsetsUnit = 31;

void DescribeAttribute(GLuint location, GLint count, GLenum type, std::size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, GL_FALSE, sizeof(RigVertex), reinterpret_cast<void*>(offset));
}

} // namespace

GpuRig::GpuRig(const Model& model, const std::function<void()>& describeMesh)
    : m_vertexArray(GLObject::VertexArray(model.name + " posed")), m_offsets(model.name + " morph targets"),
      m_pose(model.name + " pose")
{
    if (!model.rig || model.rig->vertices.size() != model.vertices.size()) {
        throw Error(model.name + ": its rig needs one vertex for each of the model's");
    }
    const Rig& rig = *model.rig;
    m_jointCount = rig.joints.size();

    describeMesh();
    m_vertices = GLObject::Buffer(GL_ARRAY_BUFFER, model.name + " bind pose");
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(rig.vertices.size() * sizeof(RigVertex)), rig.vertices.data(),
                 GL_STATIC_DRAW);
    constexpr std::size_t kJoints = offsetof(RigVertex, influences) + offsetof(Influences, joints);
    constexpr std::size_t kWeights = offsetof(RigVertex, influences) + offsetof(Influences, weights);
    DescribeAttribute(0, 3, GL_FLOAT, offsetof(RigVertex, position));
    DescribeAttribute(1, 3, GL_FLOAT, offsetof(RigVertex, normal));
    DescribeAttribute(kTangentLocation, 4, GL_FLOAT, offsetof(RigVertex, tangent));
    DescribeAttribute(12, 4, GL_UNSIGNED_SHORT, kJoints);
    DescribeAttribute(13, 4, GL_UNSIGNED_SHORT, kJoints + 4 * sizeof(std::uint16_t));
    DescribeAttribute(14, 4, GL_FLOAT, kWeights);
    DescribeAttribute(15, 4, GL_FLOAT, kWeights + 4 * sizeof(float));
    for (const RigVertex& vertex : rig.vertices) {
        m_influences =
            std::max(m_influences, 8 - static_cast<int>(std::ranges::count(vertex.influences.weights, 0.0f)));
    }

    std::vector<glm::vec4> offsets;
    for (const MorphTarget& target : rig.targets) {
        m_targets.push_back(
            {target.weight, {target.firstVertex, target.firstVertex + target.offsets.size(), offsets.size() / 2}});
        for (const MorphTarget::Offset& offset : target.offsets) {
            offsets.insert(offsets.end(), {{offset.position, 0.0f}, {offset.normal, 0.0f}});
        }
    }
    if (const int limit = DriverLimit(GL_MAX_TEXTURE_BUFFER_SIZE); std::cmp_greater(offsets.size(), limit)) {
        throw Error(model.name + ": its morph targets move more vertices than this GPU's limit of " +
                    std::to_string(limit / 2));
    }
    m_offsets.Upload(offsets, GL_STATIC_DRAW);
}

// Three rows for each joint's matrix, and then one texel for each target that shows.
void GpuRig::UploadPose(const Pose& pose)
{
    if (pose.joints.size() != m_jointCount) {
        throw Error("an object has the pose of another model; call SetPose after changing its mesh");
    }
    std::vector<glm::vec4> texels;
    for (const glm::mat4& joint : pose.joints) {
        const glm::mat4 rows = glm::transpose(joint);
        texels.insert(texels.end(), {rows[0], rows[1], rows[2]});
    }
    for (const Target& target : m_targets) {
        if (const float weight = pose.weights.at(target.weight); weight != 0.0f) {
            texels.emplace_back(target.range, weight);
        }
    }
    m_pose.Upload(texels);
    m_activeTargets = static_cast<int>(texels.size() - 3 * m_jointCount);
    m_uploaded = pose;
}

void GpuRig::AddTo(ObjectVariant& variant) const
{
    variant.jointsPerVertex = static_cast<std::uint8_t>(m_influences);
    variant.hasMorphs = !m_targets.empty();
}

void GpuRig::Bind(ShaderProgram& program, const std::shared_ptr<const Pose>& pose)
{
    static const std::array kNames = {UniformName("gPose"), UniformName("gPoseOffsets"),
                                      UniformName("gPoseFirstTarget"), UniformName("gPoseTargets")};
    if (*pose != m_uploaded) {
        UploadPose(*pose);
    }
    glBindVertexArray(m_vertexArray.Id());
    m_pose.Bind(kPoseUnit);
    m_offsets.Bind(kOffsetsUnit);
    program.Override(kNames[0], kPoseUnit);
    program.Override(kNames[1], kOffsetsUnit);
    program.Override(kNames[2], static_cast<int>(3 * m_jointCount));
    program.Override(kNames[3], m_activeTargets);
}

} // namespace gnomon
