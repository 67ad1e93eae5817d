#include "import/BorrowedClip.h"

#include "import/Limits.h"
#include "import/RigBuilder.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <algorithm>
#include <set>

namespace gnomon {
namespace {

using Matches = std::map<std::size_t, std::size_t>; // from a node of the lender to that of the model

// Mixamo calls one joint "mixamorig:Hips", "mixamorig1:Hips" or "mixamorigHips", by character and by exporter.
std::string BareName(const std::string& name)
{
    std::string bare = AsciiLower(name.substr(name.find_last_of(":|") + 1));
    if (constexpr std::string_view kMixamo = "mixamorig"; bare.starts_with(kMixamo)) {
        bare.erase(0, bare.find_first_not_of("0123456789_", kMixamo.size()));
    }
    return bare;
}

const Clip& FirstClipThatMoves(const Source& lender)
{
    const auto lasts = [](const Clip& clip) { return SampleTimes(clip).size() > 1; };
    const auto clip = std::ranges::find_if(lender.clips, lasts);
    if (lender.clips.empty()) {
        throw Error(lender.file.string() + ": there is no animation in it");
    }
    return clip != lender.clips.end() ? *clip : lender.clips.front();
}

// The names of the nodes that the clip has keys for, their helpers' keys included.
std::set<std::string> KeyedNames(const Source& lender, const Clip& clip)
{
    std::set<std::string> names;
    for (const Channel& channel : clip.channels) {
        if (channel.property != Channel::Property::Weight) {
            const std::string& name = lender.nodes.at(channel.target).name;
            names.insert(name.substr(0, name.find(kHelperMark)));
        }
    }
    return names;
}

Matches MatchByName(const Source& lender, const Clip& clip, const Source& model)
{
    std::map<std::string, std::size_t> exact;
    std::map<std::string, std::size_t> bare;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        exact.try_emplace(model.nodes[i].name, i);
        bare.try_emplace(BareName(model.nodes[i].name), i);
    }
    Matches matches;
    std::set<std::string> keyed = KeyedNames(lender, clip);
    std::vector<std::string> missing;
    for (std::size_t i = 0; i < lender.nodes.size(); ++i) {
        const std::string& name = lender.nodes[i].name;
        if (keyed.erase(name) == 0) {
            continue;
        }
        if (!name.empty() && (exact.contains(name) || bare.contains(BareName(name)))) {
            matches[i] = exact.contains(name) ? exact.at(name) : bare.at(BareName(name));
        } else {
            missing.push_back(name);
        }
    }

    const std::string lacks = lender.file.string() + ": " + model.file.filename().string() + " lacks ";
    const std::string example = missing.empty() ? "" : ", such as \"" + missing.front() + "\"";
    if (matches.empty()) {
        throw Error(lacks + "all the joints that this clip moves" + example + "; it was made for another skeleton");
    }
    if (!missing.empty()) {
        Warn(lacks + std::to_string(missing.size()) + " of the joints that this clip moves" + example);
    }
    return matches;
}

// From a node to its real parent, through its helpers.
glm::mat4 ThroughHelpers(const std::vector<Node>& nodes, std::optional<std::size_t> node, glm::mat4 matrix)
{
    for (; node && IsHelper(nodes[*node]); node = nodes[*node].parent) {
        matrix = nodes[*node].ParentFromNode() * matrix;
    }
    return matrix;
}

glm::mat4 RealParentFromNode(const std::vector<Node>& nodes, std::size_t node)
{
    return ThroughHelpers(nodes, nodes[node].parent, nodes[node].ParentFromNode());
}

// The keys of one node, from matrices.
struct Track {
    std::array<Channel, 3> channels;

    void Add(float time, const glm::mat4& matrix)
    {
        const Node node = Decompose(matrix);
        const std::array<glm::vec4, 3> values = {glm::vec4(node.translation, 0.0f),
                                                 {node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w},
                                                 glm::vec4(node.scale, 0.0f)};
        for (std::size_t i = 0; i < channels.size(); ++i) {
            channels.at(i).times.push_back(time);
            channels.at(i).values.push_back(values.at(i));
        }
    }

    static Node Decompose(const glm::mat4& matrix)
    {
        glm::mat3 axes(matrix);
        const float sign = glm::determinant(axes) < 0.0f ? -1.0f : 1.0f;
        const glm::vec3 scale(sign * glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
        for (int i = 0; i < 3; ++i) {
            axes[i] = scale[i] != 0.0f ? axes[i] / scale[i] : glm::mat3(1.0f)[i];
        }
        return {.translation = matrix[3], .rotation = glm::normalize(glm::quat_cast(axes)), .scale = scale};
    }
};

// The model's unit of length over the lender's, judged by the bones. Skeletons of like size count as having one unit.
float UnitRatio(const Source& lender, const Matches& matches, const Source& model)
{
    glm::vec2 lengths(0.0f);
    for (const auto& [theirs, ours] : matches) {
        if (const std::optional<std::size_t> parent = RealParent(lender.nodes, theirs);
            parent && matches.contains(*parent)) {
            lengths += glm::vec2(glm::length(glm::vec3(RealParentFromNode(model.nodes, ours)[3])),
                                 glm::length(glm::vec3(RealParentFromNode(lender.nodes, theirs)[3])));
        }
    }
    const float ratio = lengths.x > 0.0f && lengths.y > 0.0f ? lengths.x / lengths.y : 1.0f;
    return ratio > 0.5f && ratio < 2.0f ? 1.0f : ratio;
}

// How the space above a node is turned, at rest.
glm::mat4 TurnAbove(const std::vector<Node>& nodes, std::size_t node)
{
    const std::optional<std::size_t> parent = RealParent(nodes, node);
    return parent ? glm::mat4_cast(Track::Decompose(RootFromNodes(nodes)[*parent]).rotation) : glm::mat4(1.0f);
}

} // namespace

void BorrowClip(const Source& lender, const std::string& name, Source& model)
{
    for (const Clip& each : lender.clips) {
        std::ranges::for_each(each.channels, [&](const Channel& channel) { CheckChannel(channel, lender.file); });
    }
    const Clip& clip = FirstClipThatMoves(lender);
    const Matches matches = MatchByName(lender, clip, model);
    const std::vector<float> times = SampleTimes(clip);
    CheckCount(times.size() * lender.nodes.size(), kMaxKeys, "animation keys", lender.file);
    const float unitRatio = UnitRatio(lender, matches, model);
    const bool isConverted =
        AsciiLower(lender.file.extension().string()) != AsciiLower(model.file.extension().string());

    // The two files need not have the same helpers, so each joint's whole transform is sampled, and the model's helpers
    // are taken out of it. A converter may also have turned the space above the skeleton, as from +Y up to +Z up.
    std::map<std::size_t, std::pair<glm::mat4, Track>> tracks;
    for (const auto& [theirs, ours] : matches) {
        glm::mat4 correction = glm::inverse(ThroughHelpers(model.nodes, model.nodes[ours].parent, glm::mat4(1.0f)));
        if (const auto parent = RealParent(lender.nodes, theirs);
            isConverted && !(parent && matches.contains(*parent))) {
            correction *= glm::transpose(TurnAbove(model.nodes, ours)) * TurnAbove(lender.nodes, theirs);
        }
        using enum Channel::Property;
        tracks[theirs] = {correction, {{Channel{Translation, ours}, Channel{Rotation, ours}, Channel{Scale, ours}}}};
    }
    for (const float time : times) {
        const std::vector<Node> posed = NodesAt(lender.nodes, clip, time);
        for (auto& [theirs, entry] : tracks) {
            glm::mat4 local = RealParentFromNode(posed, theirs);
            local[3] *= glm::vec4(glm::vec3(unitRatio), 1.0f);
            entry.second.Add(time, entry.first * local);
        }
    }

    Clip& added = model.clips.emplace_back(Clip{.name = name});
    for (const auto& [theirs, entry] : tracks) {
        added.channels.insert(added.channels.end(), entry.second.channels.begin(), entry.second.channels.end());
        if (Node& node = model.nodes[matches.at(theirs)]; node.matrix) { // a node that moves needs its three parts
            const Node parts = Track::Decompose(*node.matrix);
            node = {node.name, node.parent, parts.translation, parts.rotation, parts.scale};
        }
    }
}

} // namespace gnomon
