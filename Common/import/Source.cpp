#include "import/Source.h"

#include <algorithm>

namespace gnomon {

void SourceMesh::GatherExtras(std::span<const std::uint32_t> from)
{
    Gather(tangents, from);
    Gather(secondTexCoords, from);
    Gather(influences, from);
    for (std::vector<MorphTarget::Offset>& target : targets) {
        Gather(target, from);
    }
}

std::optional<std::size_t> RealParent(const std::vector<Node>& nodes, std::size_t node)
{
    std::optional<std::size_t> parent = nodes[node].parent;
    while (parent && IsHelper(nodes[*parent])) {
        parent = nodes[*parent].parent;
    }
    return parent;
}

std::vector<Node> NodesAt(std::vector<Node> nodes, const Clip& clip, float seconds)
{
    for (const Channel& channel : clip.channels) {
        if (channel.property == Channel::Property::Weight) {
            continue;
        }
        Node& node = nodes.at(channel.target);
        const glm::vec4 value = channel.At(seconds);
        node.matrix.reset();
        if (channel.property == Channel::Property::Rotation) {
            node.rotation = glm::normalize(glm::quat(value.w, glm::vec3(value)));
        } else {
            (channel.property == Channel::Property::Scale ? node.scale : node.translation) = value;
        }
    }
    return nodes;
}

std::vector<float> SampleTimes(const Clip& clip)
{
    constexpr float kLongestStep = 0.05f; // seconds
    constexpr float kMostSteps = 32.0f;   // between two keys
    std::vector<float> keys;
    for (const Channel& channel : clip.channels) {
        keys.insert(keys.end(), channel.times.begin(), channel.times.end());
    }
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());

    std::vector<float> times;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const float span = i + 1 < keys.size() ? keys[i + 1] - keys[i] : 0.0f;
        const float steps = std::clamp(std::ceil(span / kLongestStep), 1.0f, kMostSteps);
        for (int step = 0; step < static_cast<int>(steps); ++step) {
            times.push_back(keys[i] + span * static_cast<float>(step) / steps);
        }
    }
    return times;
}

} // namespace gnomon
