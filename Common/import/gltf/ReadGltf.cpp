#include "import/gltf/ReadGltf.h"

#include "core/Numbers.h"
#include "import/Limits.h"
#include "import/gltf/JsonErrors.h"
#include "import/gltf/Parts.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace gnomon {
namespace gltf {
namespace {

glm::quat ToRotation(const glm::vec4& value)
{
    return glm::normalize(glm::quat(value.w, glm::vec3(value)));
}

class SceneReader {
public:
    SceneReader(Asset& asset, ImageCache& images) : m_asset(asset), m_images(images), m_source{.file = asset.file} {}

    Source Read(Wanted wanted)
    {
        // Joints and the targets of clips may lie outside the scene that is shown, so all nodes are listed.
        std::vector<std::size_t> shown = ListTrees(ShownRoots());
        ListTrees(AllRoots());
        std::set<std::optional<std::size_t>> hidden; // a node hides all that is under it
        for (const std::size_t number : shown) {
            if (wanted == Wanted::OnlyClips || hidden.contains(m_source.nodes[m_places.at(number)].parent) ||
                !ValueOr(Extension(m_asset.Item("nodes", number), "KHR_node_visibility"), "visible", true)) {
                hidden.insert(m_places.at(number));
            }
        }
        const std::vector<glm::mat4> modelFromNodes = RootFromNodes(m_source.nodes);
        for (const std::size_t number : shown) { // a hidden camera still works
            AddCamera(m_asset, m_asset.Item("nodes", number), modelFromNodes[m_places.at(number)], m_source);
        }
        std::erase_if(shown, [&](std::size_t number) { return hidden.contains(m_places.at(number)); });
        CheckTriangles(shown);
        for (const std::size_t number : shown) {
            const Json& node = m_asset.Item("nodes", number);
            AddInstances(node, m_places.at(number));
            AddLight(m_asset, node, modelFromNodes[m_places.at(number)], m_source);
        }
        for (const Json& skin : Member(m_asset.root, "skins")) {
            AddSkin(skin);
        }
        for (const Json& animation : Member(m_asset.root, "animations")) {
            m_source.clips.push_back({.name = ValueOr<std::string>(animation, "name", "")});
            for (const Json& channel : animation.at("channels")) {
                AddChannel(channel.at("target"), animation.at("samplers").at(channel.at("sampler").get<std::size_t>()));
            }
        }
        return std::move(m_source);
    }

private:
    std::vector<std::size_t> AllRoots() const
    {
        std::set<std::size_t> children;
        for (const Json& node : Member(m_asset.root, "nodes")) {
            std::ranges::copy(ValueOr<std::vector<std::size_t>>(node, "children", {}),
                              std::inserter(children, children.end()));
        }
        std::vector<std::size_t> roots;
        for (std::size_t i = 0; i < Member(m_asset.root, "nodes").size(); ++i) {
            if (!children.contains(i) && !m_places.contains(i)) {
                roots.push_back(i);
            }
        }
        return roots;
    }

    std::vector<std::size_t> ShownRoots() const
    {
        if (Member(m_asset.root, "scenes").empty()) {
            return AllRoots();
        }
        return ValueOr<std::vector<std::size_t>>(m_asset.Item("scenes", ValueOr(m_asset.root, "scene", 0)), "nodes",
                                                 {});
    }

    // Adds the nodes of these trees, parents first, and returns their numbers in the file.
    std::vector<std::size_t> ListTrees(const std::vector<std::size_t>& roots)
    {
        std::vector<std::pair<std::size_t, std::optional<std::size_t>>> waiting;
        std::ranges::for_each(roots.rbegin(), roots.rend(),
                              [&](std::size_t root) { waiting.emplace_back(root, std::nullopt); });
        std::vector<std::size_t> listed;
        while (!waiting.empty()) {
            const auto [number, parent] = waiting.back();
            waiting.pop_back();
            const Json& from = m_asset.Item("nodes", number);
            if (!m_places.try_emplace(number, m_source.nodes.size()).second) {
                continue; // the specification forbids a second parent, and a loop
            }
            Node& node =
                m_source.nodes.emplace_back(Node{.name = ValueOr<std::string>(from, "name", ""),
                                                 .parent = parent,
                                                 .translation = VectorOr(from, "translation", glm::vec4(0.0f)),
                                                 .rotation = ToRotation(VectorOr(from, "rotation", {0, 0, 0, 1})),
                                                 .scale = VectorOr(from, "scale", glm::vec4(1.0f))});
            if (from.contains("matrix")) {
                node.matrix = glm::make_mat4(from.at("matrix").get<std::array<float, 16>>().data());
            }
            listed.push_back(number);
            const auto children = ValueOr<std::vector<std::size_t>>(from, "children", {});
            std::ranges::for_each(children.rbegin(), children.rend(),
                                  [&](std::size_t child) { waiting.emplace_back(child, m_source.nodes.size() - 1); });
        }
        return listed;
    }

    std::size_t CountCopies(const Json& node) const
    {
        const Json& attributes = Member(Extension(node, "EXT_mesh_gpu_instancing"), "attributes");
        return attributes.empty() ? 1 : m_asset.Item("accessors", attributes.front()).at("count").get<std::size_t>();
    }

    const Json& Primitives(const Json& node) const
    {
        return node.contains("mesh") ? m_asset.Item("meshes", node.at("mesh")).at("primitives") : Member(node, "mesh");
    }

    // Before any buffer is read.
    void CheckTriangles(const std::vector<std::size_t>& shown) const
    {
        std::size_t triangles = 0;
        for (const std::size_t number : shown) {
            const Json& node = m_asset.Item("nodes", number);
            for (const Json& primitive : Primitives(node)) {
                CheckTriangleCount(triangles += CountCopies(node) * CountTriangles(m_asset, primitive), m_asset.file);
            }
        }
    }

    std::vector<glm::mat4> ReadCopies(const Json& node)
    {
        const Json& attributes = Member(Extension(node, "EXT_mesh_gpu_instancing"), "attributes");
        const auto read = [&](const char* name, const glm::vec4& absent) {
            std::vector<glm::vec4> values =
                attributes.contains(name) ? m_asset.Vectors(attributes.at(name)) : std::vector<glm::vec4>();
            values.resize(CountCopies(node), absent);
            return values;
        };
        const std::vector<glm::vec4> translations = read("TRANSLATION", glm::vec4(0.0f));
        const std::vector<glm::vec4> rotations = read("ROTATION", {0, 0, 0, 1});
        const std::vector<glm::vec4> scales = read("SCALE", glm::vec4(1.0f));
        std::vector<glm::mat4> copies(translations.size());
        for (std::size_t i = 0; i < copies.size(); ++i) {
            copies[i] = Node{.translation = translations[i], .rotation = ToRotation(rotations[i]), .scale = scales[i]}
                            .ParentFromNode();
        }
        return copies;
    }

    // A primitive and a material are each read once, however often they are used.
    std::size_t MeshOf(const Json& primitive)
    {
        const auto [mesh, isNewMesh] = m_meshes.try_emplace(&primitive, m_source.meshes.size());
        if (isNewMesh) {
            const Json& material = primitive.contains("material") ? m_asset.Item("materials", primitive.at("material"))
                                                                  : Member(primitive, "material");
            const auto [place, isNewMaterial] = m_materials.try_emplace(&material, m_uses.size());
            if (isNewMaterial) {
                m_uses.push_back(ReadMaterial(m_asset, material, m_images));
                m_source.materials.push_back(m_uses.back().material);
            }
            SourceMesh& read = m_source.meshes.emplace_back(ReadPrimitive(m_asset, primitive, m_uses[place->second]));
            read.material = place->second;
            if (std::optional<Appearance>& appearance = m_source.materials[read.material].appearance) {
                appearance->hasTangents = appearance->hasTangents || !read.tangents.empty();
            }
        }
        return mesh->second;
    }

    void AddInstances(const Json& node, std::size_t place)
    {
        SourceInstance instance{.node = place, .firstWeight = m_source.weights.size()};
        if (node.contains("skin")) {
            m_asset.Item("skins", node.at("skin"));
            instance.skin = node.at("skin").get<std::size_t>();
        }
        std::size_t targets = 0;
        for (const Json& primitive : Primitives(node)) {
            if (CountTriangles(m_asset, primitive) > 0) {
                instance.mesh = MeshOf(primitive);
                targets = std::max(targets, m_source.meshes[instance.mesh].targets.size());
                for (const glm::mat4& copy : ReadCopies(node)) {
                    instance.nodeFromMesh = copy;
                    m_source.instances.push_back(instance);
                }
            }
        }
        if (targets > 0) {
            auto weights = ValueOr(node, "weights",
                                   ValueOr<std::vector<float>>(m_asset.Item("meshes", node.at("mesh")), "weights", {}));
            weights.resize(targets);
            m_source.weights.insert(m_source.weights.end(), weights.begin(), weights.end());
            m_weights[place] = {instance.firstWeight, targets};
        }
    }

    std::size_t PlaceOf(const Json& node) const
    {
        m_asset.Item("nodes", node);
        if (!m_places.contains(node.get<std::size_t>())) {
            m_asset.Fail("node " + node.dump() + " is its own ancestor");
        }
        return m_places.at(node.get<std::size_t>());
    }

    void AddSkin(const Json& skin)
    {
        CheckCount(skin.at("joints").size(), kMaxJoints, "joints and moving nodes", m_asset.file);
        const std::vector<glm::vec4> columns = skin.contains("inverseBindMatrices")
                                                   ? m_asset.Vectors(skin.at("inverseBindMatrices"))
                                                   : std::vector<glm::vec4>();
        std::vector<Joint>& joints = m_source.skins.emplace_back();
        for (const Json& node : skin.at("joints")) {
            const std::size_t first = 4 * joints.size();
            joints.push_back({.node = PlaceOf(node)});
            if (first + 3 < columns.size()) {
                joints.back().inverseBind = {columns[first], columns[first + 1], columns[first + 2],
                                             columns[first + 3]};
            }
        }
    }

    void AddChannel(const Json& target, const Json& sampler)
    {
        const std::map<std::string, Channel::Property> properties = {{"translation", Channel::Property::Translation},
                                                                     {"rotation", Channel::Property::Rotation},
                                                                     {"scale", Channel::Property::Scale},
                                                                     {"weights", Channel::Property::Weight}};
        const auto property = properties.find(target.at("path").get<std::string>());
        if (property == properties.end() || !target.contains("node")) {
            return; // it belongs to an extension
        }
        Channel channel{property->second, PlaceOf(target.at("node"))};
        const auto interpolation = ValueOr<std::string>(sampler, "interpolation", "LINEAR");
        if (interpolation != "LINEAR") {
            channel.interpolation =
                interpolation == "STEP" ? Channel::Interpolation::Step : Channel::Interpolation::Cubic;
        }
        const bool isWeight = channel.property == Channel::Property::Weight;
        const auto [firstWeight, count] =
            isWeight ? m_weights[channel.target] : std::pair<std::size_t, std::size_t>(0, 1);
        m_keys += count * m_asset.Item("accessors", sampler.at("input")).at("count").get<std::size_t>();
        CheckCount(m_keys, kMaxKeys, "animation keys", m_asset.file);

        std::ranges::transform(m_asset.Vectors(sampler.at("input")), std::back_inserter(channel.times),
                               [](const glm::vec4& time) { return time.x; });
        const std::vector<glm::vec4> values = m_asset.Vectors(sampler.at("output"));
        for (std::size_t k = 0; k < count;
             ++k) { // the weights of a node share a channel in the file, and have one each here
            Channel& added = m_source.clips.back().channels.emplace_back(channel);
            added.target = isWeight ? firstWeight + k : channel.target;
            for (std::size_t i = k; i < values.size(); i += count) {
                added.values.push_back(values[i]);
            }
        }
    }

    Asset& m_asset;
    ImageCache& m_images;
    Source m_source;
    std::map<std::size_t, std::size_t> m_places; // from a node's number in the file to that in the source
    std::map<std::size_t, std::pair<std::size_t, std::size_t>> m_weights; // each node's first, and how many
    std::map<const Json*, std::size_t> m_meshes;
    std::map<const Json*, std::size_t> m_materials;
    std::vector<MaterialUse> m_uses;
    std::size_t m_keys = 0;
};

} // namespace
} // namespace gltf

std::optional<Source> ReadGltf2(std::string_view bytes, const std::filesystem::path& file, ImageCache& images,
                                Wanted wanted)
{
    const bool isBinary = bytes.starts_with("glTF");
    if (isBinary ? LittleEndian32(bytes, 4) == 1 : AsciiLower(file.extension().string()) != ".gltf") {
        return std::nullopt;
    }
    try {
        gltf::Asset asset(bytes, file);
        const gltf::Json& version = gltf::Member(gltf::Member(asset.root, "asset"), "version");
        if (!version.is_string() || !version.get<std::string>().starts_with("2.")) {
            return std::nullopt;
        }
        if (wanted == Wanted::Everything) {
            gltf::CheckExtensions(asset);
        }
        return gltf::SceneReader(asset, images).Read(wanted);
    } catch (const gltf::Json::exception& error) {
        throw Error(file.string() + ": cannot be read as a model: " + gltf::Explain(error));
    }
}

} // namespace gnomon
