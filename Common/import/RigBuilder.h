#pragma once

#include "import/Source.h"

namespace gnomon {

// Whether it has a clip, a skin or a morph target.
bool NeedsRig(const Source& source);

// Whether a clip can turn any of it inside out, by a negative scale.
bool CanBeMirrored(const Source& source);

// Throws an Error if its keys are not finite, not in order, or lack values.
void CheckChannel(const Channel& channel, const std::filesystem::path& file);

// Sets the bounds of its joints and of its clips.
void FindBounds(Rig& rig);

// Makes one rig of all of a file's instances. A node that moves a mesh becomes a joint, so one shader does it all.
class RigBuilder {
public:
    explicit RigBuilder(const Source& source);

    // In the order of the model's vertices.
    void Append(const SourceInstance& instance, const glm::mat4& modelFromMesh);

    Rig Finish();

private:
    std::uint16_t AddJoints(const std::vector<Joint>& joints);
    std::uint16_t JointOf(std::size_t node);
    std::uint16_t FirstJointOfSkin(std::size_t skin);

    const Source& m_source;
    Rig m_rig;
    std::vector<bool> m_nodeMoves;
    std::map<std::size_t, std::uint16_t> m_nodeJoints;
    std::map<std::size_t, std::uint16_t> m_skinJoints;
    std::size_t m_offsetCount = 0;
};

} // namespace gnomon
