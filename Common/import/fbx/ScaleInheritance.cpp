#include "import/fbx/ScaleInheritance.h"

#include "import/Limits.h"

#include <algorithm>
#include <set>

namespace gnomon {
namespace {

// The scale to take away before a node's rotation, and the one to apply after it.
struct Correction {
    glm::vec3 before{1.0f};
    glm::vec3 after{1.0f};

    bool HasEffect() const
    {
        const glm::vec3 uniform(before.x); // it commutes with a rotation
        return glm::distance(before * after, glm::vec3(1.0f)) > 1e-4f ||
               glm::distance(before, uniform) > 1e-4f * std::abs(before.x);
    }
};

glm::vec3 Reciprocal(const glm::vec3& scale)
{
    return 1.0f / glm::mix(scale, glm::vec3(1.0f), glm::lessThan(glm::abs(scale), glm::vec3(1e-12f)));
}

std::vector<Correction> CorrectionsOf(const std::vector<Node>& nodes, const std::vector<Inheritance>& modes)
{
    std::vector<glm::vec3> local(nodes.size(), glm::vec3(1.0f));
    std::vector<glm::vec3> global = local;
    std::vector<Correction> corrections(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::optional<std::size_t> above = nodes[i].parent;
        if (!above) {
            continue; // the root's matrix only turns the file's axes into ours
        }
        const std::size_t parent = *above;
        local[i] = nodes[i].scale;
        global[i] = global[parent] * local[i];
        if (modes[i] == Inheritance::AlongOwnAxes) {
            corrections[i] = {Reciprocal(global[parent]), global[parent]};
        } else if (modes[i] == Inheritance::NotFromParent) {
            corrections[i] = {.before = Reciprocal(local[parent])};
            global[i] *= corrections[i].before;
        }
    }
    return corrections;
}

// Where each node has gone in the new list. All three are the same for a node that has not been split.
struct Places {
    std::size_t translated; // it takes the translation and its keys, and Correction::before
    std::size_t rotated;    // the rotation and the scale
    std::size_t whole;      // Correction::after; children, meshes and joints hang here
};

std::vector<Places> SplitNodes(const std::set<std::size_t>& corrected, const std::vector<Correction>& atRest,
                               Source& source)
{
    std::vector<Node> nodes;
    std::vector<Places> places;
    for (std::size_t i = 0; i < source.nodes.size(); ++i) {
        Node node = source.nodes[i];
        node.parent = node.parent ? std::optional(places[*node.parent].whole) : std::nullopt;
        const std::size_t first = nodes.size();
        if (!corrected.contains(i)) {
            places.push_back({first, first, first});
            nodes.push_back(node);
            continue;
        }
        const std::string helper = node.name + std::string(kHelperMark);
        places.push_back({first, first + 1, first + 2});
        nodes.push_back(
            {.name = helper, .parent = node.parent, .translation = node.translation, .scale = atRest[i].before});
        nodes.push_back({.name = helper, .parent = first, .rotation = node.rotation, .scale = node.scale});
        nodes.push_back({.name = node.name, .parent = first + 1, .scale = atRest[i].after});
    }
    source.nodes = std::move(nodes);

    for (SourceInstance& instance : source.instances) {
        instance.node = places[instance.node].whole;
    }
    for (std::vector<Joint>& skin : source.skins) {
        for (Joint& joint : skin) {
            joint.node = joint.node ? std::optional(places[*joint.node].whole) : std::nullopt;
            joint.carrier = joint.carrier ? std::optional(places[*joint.carrier].whole) : std::nullopt;
        }
    }
    return places;
}

// The corrections through one clip.
struct Samples {
    std::vector<float> times;
    std::vector<std::vector<Correction>> corrections; // for each time
};

Samples SampleCorrections(const Source& source, const Clip& clip, const std::vector<Inheritance>& modes)
{
    Clip scaling;
    for (const Channel& channel : clip.channels) {
        const auto differs = [&](const glm::vec4& value) {
            return glm::distance(glm::vec3(value), source.nodes[channel.target].scale) > 1e-4f * glm::length(value);
        };
        if (channel.property == Channel::Property::Scale && std::ranges::any_of(channel.values, differs)) {
            scaling.channels.push_back(channel);
        }
    }
    Samples samples{SampleTimes(scaling), {}};
    CheckCount(samples.times.size() * source.nodes.size(), kMaxKeys, "animation keys", source.file);
    for (const float time : samples.times) {
        samples.corrections.push_back(CorrectionsOf(NodesAt(source.nodes, scaling, time), modes));
    }
    return samples;
}

void AddScaleKeys(const Samples& samples, std::size_t node, glm::vec3 Correction::* part, std::size_t target,
                  Clip& clip)
{
    Channel channel{.property = Channel::Property::Scale, .target = target, .times = samples.times};
    for (const std::vector<Correction>& moment : samples.corrections) {
        channel.values.emplace_back(moment[node].*part, 0.0f);
    }
    if (!channel.times.empty()) {
        clip.channels.push_back(std::move(channel));
    }
}

} // namespace

void ApplyScaleInheritance(const std::vector<Inheritance>& modes, Source& source)
{
    if (std::ranges::all_of(modes, [](Inheritance mode) { return mode == Inheritance::AsAMatrix; })) {
        return;
    }
    std::set<std::size_t> corrected;
    const auto note = [&](const std::vector<Correction>& corrections) {
        for (std::size_t i = 0; i < corrections.size(); ++i) {
            if (corrections[i].HasEffect()) {
                corrected.insert(i);
            }
        }
    };
    const std::vector<Correction> atRest = CorrectionsOf(source.nodes, modes);
    note(atRest);
    std::vector<Samples> samples;
    for (const Clip& clip : source.clips) {
        std::ranges::for_each(samples.emplace_back(SampleCorrections(source, clip, modes)).corrections, note);
    }

    const std::vector<Places> places = SplitNodes(corrected, atRest, source);
    for (std::size_t i = 0; i < source.clips.size(); ++i) {
        for (Channel& channel : source.clips[i].channels) {
            if (channel.property != Channel::Property::Weight) {
                const Places& place = places[channel.target];
                channel.target = channel.property == Channel::Property::Translation ? place.translated : place.rotated;
            }
        }
        for (const std::size_t node : corrected) {
            AddScaleKeys(samples[i], node, &Correction::before, places[node].translated, source.clips[i]);
            AddScaleKeys(samples[i], node, &Correction::after, places[node].whole, source.clips[i]);
        }
    }
}

} // namespace gnomon
