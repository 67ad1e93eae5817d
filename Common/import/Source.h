// What a reader makes of a file, whatever its format. Assemble turns it into a Model.
#pragma once

#include <gnomon/scene/Model.h>

namespace gnomon {

// Triangles with one material. Each list after `indices` is empty, or has an entry for each vertex.
struct SourceMesh {
    std::size_t material = 0;
    std::vector<Vertex> vertices{}; // a normal is zero where the file has none
    std::vector<std::uint32_t> indices{};
    std::vector<glm::vec4> tangents{};
    std::vector<glm::vec2> secondTexCoords{};
    std::vector<Influences> influences{};                    // joints are counted within the instance's skin
    std::vector<std::vector<MorphTarget::Offset>> targets{}; // each of these has one

    // Makes vertex i a copy of what was vertex `from[i]`, in all lists but `vertices`.
    void GatherExtras(std::span<const std::uint32_t> from);
};

// One use of a mesh by a node.
struct SourceInstance {
    std::size_t mesh = 0;
    std::size_t node = 0;
    std::optional<std::size_t> skin{};
    std::size_t firstWeight = 0; // that of the mesh's first target
    glm::mat4 nodeFromMesh{1.0f};
};

struct Source {
    std::filesystem::path file;
    std::vector<Material> materials{};
    std::vector<SourceMesh> meshes{};
    std::vector<SourceInstance> instances{};
    std::vector<Node> nodes{};
    std::vector<std::vector<Joint>> skins{};
    std::vector<float> weights{};
    std::vector<Clip> clips{};
    std::vector<Light> lights{};
    std::vector<NamedCamera> cameras{};
    glm::dvec3 origin{0.0};
};

// An FBX node may need helper nodes above it: see fbx/ScaleInheritance.h. Their names are that node's, and then this.
constexpr std::string_view kHelperMark = " (helper)";

inline bool IsHelper(const Node& node)
{
    return node.name.ends_with(kHelperMark);
}

// The nearest node above this one that is no helper.
std::optional<std::size_t> RealParent(const std::vector<Node>& nodes, std::size_t node);

// The nodes as they are at a moment of a clip, which does not loop here.
std::vector<Node> NodesAt(std::vector<Node> nodes, const Clip& clip, float seconds);

// Moments at which to sample a clip: its keys, and more between those that are far apart.
std::vector<float> SampleTimes(const Clip& clip);

// What a reader is to take from a file. Clips come with the nodes that they move.
enum class Wanted { Everything, OnlyClips };

// Keeps the eight strongest. The weights need not add up to 1 yet.
void AddInfluence(Influences& influences, std::size_t joint, float weight);

// Throws an Error for a model that is empty, not finite, or past a limit.
Model Assemble(Source source);

template <class Item>
void Gather(std::vector<Item>& items, std::span<const std::uint32_t> from)
{
    std::vector<Item> gathered;
    for (std::size_t i = 0; i < from.size() && !items.empty(); ++i) {
        gathered.push_back(items.at(from[i]));
    }
    items = std::move(gathered);
}

} // namespace gnomon
