#include "import/Limits.h"
#include "import/gltf/JsonErrors.h"
#include "import/gltf/Parts.h"

#include <numeric>

namespace gnomon::gltf {
namespace {

constexpr int kTriangles = 4;
constexpr int kStrip = 5;
constexpr int kFan = 6;

// `decoded` is what Asset::Decompress gave.
std::vector<std::uint32_t> ReadTriangles(Asset& asset, const Json& primitive, std::size_t vertices,
                                         std::optional<std::vector<double>> decoded)
{
    const int mode = decoded ? kTriangles : ValueOr(primitive, "mode", kTriangles);
    std::vector<double> corners(vertices);
    std::iota(corners.begin(), corners.end(), 0.0);
    if (decoded) {
        corners = std::move(*decoded);
    } else if (primitive.contains("indices")) {
        corners = asset.Numbers(primitive.at("indices"));
    }
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 2 < corners.size(); i += mode == kTriangles ? 3 : 1) {
        const std::size_t swap = mode == kStrip ? i % 2 : 0; // every other triangle of a strip runs the other way
        for (const std::size_t corner : {mode == kFan ? 0 : i, i + 1 + swap, i + 2 - swap}) {
            if (!(corners[corner] >= 0.0 && corners[corner] < static_cast<double>(vertices))) {
                asset.Fail("an index of " + PlaceIn(asset.root, primitive) + " refers to a vertex that is not there");
            }
            indices.push_back(static_cast<std::uint32_t>(corners[corner]));
        }
    }
    return indices;
}

glm::vec3 FlatNormal(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c)
{
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    return glm::length(normal) > 0.0 ? glm::vec3(glm::normalize(normal)) : glm::vec3(0.0f);
}

// glTF asks for flat shading where a mesh has no normals.
void MakeFlat(SourceMesh& mesh)
{
    Gather(mesh.vertices, mesh.indices);
    mesh.GatherExtras(mesh.indices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const auto at = [&](std::size_t corner) { return mesh.vertices[i - i % 3 + corner].position; };
        mesh.vertices[i].normal = FlatNormal(at(0), at(1), at(2));
        for (std::vector<MorphTarget::Offset>& target : mesh.targets) {
            const auto moved = [&](std::size_t corner) { return at(corner) + target[i - i % 3 + corner].position; };
            target[i].normal = FlatNormal(moved(0), moved(1), moved(2)) - mesh.vertices[i].normal;
        }
    }
}

// One for each vertex; or none, if the attribute is absent.
class Attributes {
public:
    Attributes(Asset& asset, std::size_t vertices) : m_asset(asset), m_vertices(vertices) {}

    std::vector<glm::vec4> Read(const Json& list, const std::string& name) const
    {
        std::vector<glm::vec4> values = list.contains(name) ? m_asset.Vectors(list.at(name)) : std::vector<glm::vec4>();
        if (list.contains(name) && values.size() != m_vertices) {
            m_asset.Fail(PlaceIn(m_asset.root, list.at(name)) + " does not have one value for each vertex");
        }
        return values;
    }

    std::vector<glm::vec2> TexCoords(const Json& list, int set, const glm::mat3& transform) const
    {
        std::vector<glm::vec2> texCoords;
        for (const glm::vec4& uv : Read(list, "TEXCOORD_" + std::to_string(set))) {
            texCoords.emplace_back(transform * glm::vec3(uv.x, 1.0f - uv.y, 1.0f));
        }
        return texCoords;
    }

    std::vector<Influences> Skin(const Json& list) const
    {
        std::vector<Influences> influences;
        for (int set = 0; list.contains("WEIGHTS_" + std::to_string(set)); ++set) {
            const std::vector<glm::vec4> joints = Read(list, "JOINTS_" + std::to_string(set));
            const std::vector<glm::vec4> weights = Read(list, "WEIGHTS_" + std::to_string(set));
            influences.resize(m_vertices);
            for (std::size_t i = 0; i < joints.size(); ++i) {
                const glm::uvec4 numbers = glm::clamp(joints[i], 0.0f, 65535.0f);
                for (int k = 0; k < 4; ++k) {
                    AddInfluence(influences[i], numbers[k], weights[i][k]);
                }
            }
        }
        return influences;
    }

    std::vector<MorphTarget::Offset> Target(const Json& list) const
    {
        std::vector<MorphTarget::Offset> offsets(m_vertices);
        CopyInto(offsets, &MorphTarget::Offset::position, Read(list, "POSITION"));
        CopyInto(offsets, &MorphTarget::Offset::normal, Read(list, "NORMAL"));
        return offsets;
    }

    template <class Item, class Field, class Value>
    static void CopyInto(std::vector<Item>& items, Field Item::* field, const std::vector<Value>& values)
    {
        for (std::size_t i = 0; i < values.size(); ++i) {
            items[i].*field = values[i];
        }
    }

private:
    Asset& m_asset;
    std::size_t m_vertices;
};

} // namespace

std::size_t CountTriangles(const Asset& asset, const Json& primitive)
{
    const int mode = ValueOr(primitive, "mode", kTriangles);
    const Json& positions = Member(Member(primitive, "attributes"), "POSITION");
    if (mode < kTriangles || mode > kFan || positions.is_null()) {
        return 0;
    }
    const auto corners = asset.Item("accessors", primitive.contains("indices") ? primitive.at("indices") : positions)
                             .at("count")
                             .get<std::size_t>();
    return mode == kTriangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

SourceMesh ReadPrimitive(Asset& asset, const Json& primitive, const MaterialUse& use)
{
    std::optional<std::vector<double>> decoded = asset.Decompress(primitive);
    const Json& list = primitive.at("attributes");
    const std::vector<glm::vec4> positions = asset.Vectors(list.at("POSITION"));
    if (!std::ranges::all_of(positions, [](const glm::vec4& at) { return std::isfinite(at.x + at.y + at.z); })) {
        asset.Fail("a vertex position is not a finite number");
    }
    const Attributes attributes(asset, positions.size());

    SourceMesh mesh{.vertices = std::vector<Vertex>(positions.size()),
                    .indices = ReadTriangles(asset, primitive, positions.size(), std::move(decoded))};
    Attributes::CopyInto(mesh.vertices, &Vertex::position, positions);
    Attributes::CopyInto(mesh.vertices, &Vertex::normal, attributes.Read(list, "NORMAL"));
    Attributes::CopyInto(mesh.vertices, &Vertex::texCoord,
                         attributes.TexCoords(list, use.texCoordSet, use.uvTransform));
    Attributes::CopyInto(mesh.vertices, &Vertex::color, attributes.Read(list, "COLOR_0"));
    for (Vertex& vertex : mesh.vertices) {
        vertex.color = glm::clamp(vertex.color, 0.0f, 1.0f);
        vertex.color.a = use.ignoresAlpha ? 1.0f : vertex.color.a;
    }
    if (use.secondTexCoordSet) {
        mesh.secondTexCoords = attributes.TexCoords(list, *use.secondTexCoordSet, glm::mat3(1.0f));
    }
    if (use.material.appearance && use.material.appearance->normalMap.texture.image && list.contains("NORMAL")) {
        mesh.tangents = attributes.Read(list, "TANGENT");
    }
    mesh.influences = attributes.Skin(list);

    const Json& targets = Member(primitive, "targets");
    CheckCount(targets.size(), kMaxMorphTargets, "morph targets", asset.file);
    CheckCount(targets.size() * (list.contains("NORMAL") ? positions.size() : mesh.indices.size()), kMaxMorphOffsets,
               "vertices in morph targets", asset.file);
    for (const Json& target : targets) {
        mesh.targets.push_back(attributes.Target(target));
    }
    if (!list.contains("NORMAL")) {
        MakeFlat(mesh);
    }
    return mesh;
}

} // namespace gnomon::gltf
