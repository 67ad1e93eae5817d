#include "import/RigBuilder.h"

#include "import/Limits.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Transform.h>

#include <algorithm>
#include <numeric>

namespace gnomon {
namespace {

bool IsFinite(const glm::vec4& value)
{
    return std::isfinite(value.x + value.y + value.z + value.w);
}

} // namespace

void CheckChannel(const Channel& channel, const std::filesystem::path& file)
{
    const std::size_t valuesForAKey = channel.interpolation == Channel::Interpolation::Cubic ? 3 : 1;
    if (channel.times.empty() || channel.values.size() != valuesForAKey * channel.times.size()) {
        throw Error(file.string() + ": an animation does not have one value for each of its keys");
    }
    if (!std::ranges::all_of(channel.values, IsFinite) ||
        !std::isfinite(std::accumulate(channel.times.begin(), channel.times.end(), 0.0f))) {
        throw Error(file.string() + ": a key of an animation is not a finite number");
    }
    if (!std::ranges::is_sorted(channel.times)) {
        throw Error(file.string() + ": the keys of an animation are not in the order of their times");
    }
}

void AddInfluence(Influences& influences, std::size_t joint, float weight)
{
    auto carried = static_cast<std::uint16_t>(joint);
    for (std::size_t i = 0; i < influences.weights.size() && weight > 0.0f; ++i) {
        if (weight > influences.weights.at(i)) {
            std::swap(weight, influences.weights.at(i));
            std::swap(carried, influences.joints.at(i));
        }
    }
}

bool NeedsRig(const Source& source)
{
    return !source.clips.empty() || std::ranges::any_of(source.instances, [&](const SourceInstance& instance) {
        return instance.skin || !source.meshes.at(instance.mesh).targets.empty();
    });
}

bool CanBeMirrored(const Source& source)
{
    const auto isMirror = [](const glm::vec3& scale) { return scale.x * scale.y * scale.z < 0.0f; };
    return std::ranges::any_of(source.clips, [&](const Clip& clip) {
        return std::ranges::any_of(clip.channels, [&](const Channel& channel) {
            return channel.property == Channel::Property::Scale &&
                   (isMirror(source.nodes.at(channel.target).scale) || std::ranges::any_of(channel.values, isMirror));
        });
    });
}

RigBuilder::RigBuilder(const Source& source) : m_source(source), m_nodeMoves(source.nodes.size())
{
    m_rig.nodes = source.nodes;
    m_rig.weights = source.weights;
    m_rig.clips = source.clips;
    m_rig.joints.emplace_back(); // for all that stands still

    std::size_t keys = 0;
    for (Clip& clip : m_rig.clips) {
        for (const Channel& channel : clip.channels) {
            CheckCount(keys += channel.times.size(), kMaxKeys, "animation keys", source.file);
            CheckChannel(channel, source.file);
            clip.seconds = std::max(clip.seconds, channel.times.back());
            if (channel.property != Channel::Property::Weight) {
                m_nodeMoves.at(channel.target) = true;
                m_rig.nodes.at(channel.target).matrix.reset();
            }
        }
    }
    for (std::size_t i = 0; i < m_rig.nodes.size(); ++i) {
        const std::optional<std::size_t> parent = m_rig.nodes[i].parent;
        m_nodeMoves[i] = m_nodeMoves[i] || (parent && m_nodeMoves.at(*parent));
    }
}

std::uint16_t RigBuilder::AddJoints(const std::vector<Joint>& joints)
{
    const std::size_t first = m_rig.joints.size();
    CheckCount(first - 1 + joints.size(), kMaxJoints, "joints and moving nodes", m_source.file);
    m_rig.joints.insert(m_rig.joints.end(), joints.begin(), joints.end());
    return static_cast<std::uint16_t>(first);
}

std::uint16_t RigBuilder::JointOf(std::size_t node)
{
    if (!m_nodeJoints.contains(node)) {
        m_nodeJoints[node] = AddJoints({{.node = node}});
    }
    return m_nodeJoints[node];
}

std::uint16_t RigBuilder::FirstJointOfSkin(std::size_t skin)
{
    if (!m_skinJoints.contains(skin)) {
        m_skinJoints[skin] = AddJoints(m_source.skins.at(skin));
    }
    return m_skinJoints[skin];
}

void RigBuilder::Append(const SourceInstance& instance, const glm::mat4& modelFromMesh)
{
    const SourceMesh& mesh = m_source.meshes.at(instance.mesh);
    const bool isSkinned = instance.skin && !mesh.influences.empty();
    const bool followsNode = isSkinned || m_nodeMoves.at(instance.node);
    const glm::mat4 bindFromMesh = followsNode ? instance.nodeFromMesh : modelFromMesh;
    const glm::mat3 normalMatrix = NormalMatrix(bindFromMesh);
    const float mirror = glm::determinant(glm::dmat3(bindFromMesh)) < 0.0 ? -1.0f : 1.0f;

    for (std::size_t weight = instance.firstWeight; const std::vector<MorphTarget::Offset>& offsets : mesh.targets) {
        CheckCount(m_rig.targets.size() + 1, kMaxMorphTargets, "morph targets", m_source.file);
        CheckCount(m_offsetCount += offsets.size(), kMaxMorphOffsets, "vertices in morph targets", m_source.file);
        m_rig.targets.push_back({weight++, m_rig.vertices.size(), offsets});
        for (MorphTarget::Offset& offset : m_rig.targets.back().offsets) {
            offset = {glm::mat3(bindFromMesh) * offset.position, normalMatrix * offset.normal};
        }
    }

    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        RigVertex& vertex = m_rig.vertices.emplace_back();
        vertex.position = bindFromMesh * glm::vec4(mesh.vertices[i].position, 1.0f);
        vertex.normal = normalMatrix * mesh.vertices[i].normal;
        if (!mesh.tangents.empty()) {
            vertex.tangent = {glm::mat3(bindFromMesh) * glm::vec3(mesh.tangents[i]), mirror * mesh.tangents[i].w};
        }

        Influences& influences = vertex.influences;
        influences = isSkinned ? mesh.influences[i] : Influences();
        const float sum = std::accumulate(influences.weights.begin(), influences.weights.end(), 0.0f);
        if (!instance.skin || !(sum > 0.0f)) {
            influences = {{followsNode ? JointOf(instance.node) : std::uint16_t{0}}, {1.0f}};
            continue;
        }
        const std::uint16_t firstJoint = FirstJointOfSkin(*instance.skin);
        for (std::size_t k = 0; k < influences.joints.size(); ++k) {
            if (influences.joints.at(k) >= m_source.skins.at(*instance.skin).size()) {
                throw Error(m_source.file.string() + ": a vertex names a joint that its skin does not have");
            }
            influences.joints.at(k) = static_cast<std::uint16_t>(influences.joints.at(k) + firstJoint);
            influences.weights.at(k) /= sum;
        }
    }
}

Rig RigBuilder::Finish()
{
    FindBounds(m_rig);
    const Pose rest = m_rig.PoseAt(std::nullopt, 0.0f);
    for (std::size_t i = 0; i < m_rig.joints.size(); ++i) {
        m_rig.joints[i].isMirroredAtRest = glm::determinant(glm::dmat3(rest.joints[i])) < 0.0;
    }
    return std::move(m_rig);
}

} // namespace gnomon
