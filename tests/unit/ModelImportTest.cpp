#include "import/Progress.h"
#include "support/Process.h"
#include "unit/ImportTest.h"
#include <gnomon/core/Files.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <cstring>

namespace gnomon::test::model_import {
namespace {

using namespace std::string_literals;

template <class Number>
std::string Bytes(const std::vector<Number>& numbers)
{
    std::string bytes(numbers.size() * sizeof(Number), '\0');
    std::memcpy(bytes.data(), numbers.data(), bytes.size());
    return bytes;
}

class Formats : public ImportTest {
protected:
    // A wedge 2 x 3 x 1, by way of Assimp's exporter.
    std::string Export(const std::string& format, const std::string& name)
    {
        const std::string wedge = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
        Assimp::Importer importer;
        const aiScene* scene = importer.ReadFile(folder.Write("wedge.obj", wedge), aiProcess_GenNormals);
        EXPECT_EQ(Assimp::Exporter().Export(scene, format, folder / name), AI_SUCCESS);
        return ReadBytes(folder / name);
    }

    // One triangle (0,0,0) (1,0,0) (0,1,0), with glTF's texture coordinates (0,0) (1,0) (0,1).
    Model Gltf(const std::string& nodes, const std::string& material = "{}", const std::string& attributes = "",
               const std::string& more = "")
    {
        const std::vector<float> inverseBind = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1};
        folder.Write("My Data.bin", Bytes<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1}) +
                                        std::string(24, '\0') + Bytes<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) +
                                        Bytes(inverseBind));
        WritePaint("paint.png");
        return Import("model.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "extensionsUsed": ["KHR_texture_transform"],
            "buffers": [{"uri": "my%20data.bin", "byteLength": 196}], "bufferViews": [{"buffer": 0, "byteLength": 196}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                          {"bufferView": 0, "byteOffset": 60, "componentType": 5123, "count": 3, "type": "VEC4"},
                          {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 3, "type": "VEC4"},
                          {"bufferView": 0, "byteOffset": 132, "componentType": 5126, "count": 1, "type": "MAT4"}],
            "images": [{"uri": "paint.png"}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
            "textures": [{"source": 0, "sampler": 0}],
            "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1)" +
                                        attributes + "}}]}], \"materials\": [" + material + "], \"nodes\": " + nodes +
                                        more + "}");
    }
};

TEST_F(Formats, EachGivesTheSameShapeAndIsRefusedWhenCutShort)
{
    const std::vector<std::pair<std::string, std::string>> formats = {
        {"stl", "text.stl"}, {"stlb", "binary.stl"}, {"ply", "text.ply"}, {"plyb", "binary.ply"}, {"glb2", "a.glb"},
        {"gltf2", "a.gltf"}, {"collada", "a.dae"},   {"fbxa", "a.fbx"},   {"3ds", "a.3ds"},       {"x", "a.x"}};
    for (const auto& [format, name] : formats) {
        SCOPED_TRACE(format);
        const std::string bytes = Export(format, name);
        const Model model = Import(name, bytes);
        EXPECT_EQ(warnings, "");
        EXPECT_EQ(model.indices.size(), 12U);
        EXPECT_NEAR(glm::length(model.bounds.Size()), std::sqrt(14.0f), 1e-4f);
        ExpectRefused(name, bytes.substr(0, bytes.size() * 3 / 4), ": ");
    }
}

TEST_F(Formats, TextFormatsSavedByNotepadReadTheSame)
{
    for (const auto& [format, name] :
         {std::pair("stl", "a.stl"), {"ply", "a.ply"}, {"gltf2", "a.gltf"}, {"collada", "a.dae"}}) {
        std::string saved = "\xEF\xBB\xBF";
        for (const char c : Export(format, name)) {
            saved += c == '\n' ? "\r\n" : std::string(1, c);
        }
        EXPECT_EQ(Import(name, saved).indices.size(), 12U) << format;
    }
}

TEST_F(Formats, AHeaderPastTheLimitIsRefusedBeforeAnyMemoryIsTaken)
{
    ExpectRefused("a.stl", std::string(80, ' ') + Bytes<std::uint32_t>({20'000'001}), "20 million");
    ExpectRefused("a.ply", "ply\nformat ascii 1.0\nelement face 99999999999999999999\nend_header\n", "20 million");
    ExpectRefused("a.off", "OFF\n3 30000000 0\n", "20 million");
    ExpectRefused("a.gltf", R"({"accessors": [{"count" : 900000000}]})", "20 million");
}

TEST_F(Formats, VertexColoursAreMadeLinear)
{
    const Model model =
        Import("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                        "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                        "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                        "0 0 0 255 128 0\n1 0 0 255 128 0\n0 1 0 255 128 0\n3 0 1 2\n");
    EXPECT_TRUE(Near(model.vertices.at(0).color * model.materials.at(0).color, ToLinear({255, 128, 0, 255}), 1e-3f));
}

TEST_F(Formats, NodesPlaceAndMirrorTheirInstances)
{
    const Model model = Gltf(R"([{"translation": [0, 10, 0], "children": [1, 2]}, {"mesh": 0, "scale": [2, 2, 2]},
                                 {"mesh": 0, "scale": [-3, 1, 1]}])");
    ASSERT_EQ(model.indices.size(), 6U);
    EXPECT_TRUE(Near(model.bounds.min, {-3, 10, 0}));
    EXPECT_TRUE(Near(model.bounds.max, {2, 12, 0}));
    for (const std::size_t first : {0U, 3U}) { // both still face +Z, by their winding and by their normals
        const auto corner = [&](std::size_t i) { return model.vertices.at(model.indices[first + i]); };
        EXPECT_GT(glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position).z, 0.0f);
        EXPECT_TRUE(Near(corner(0).normal, {0, 0, 1}));
    }
}

TEST_F(Formats, ASkinIsPlacedByItsJointsAndNotByItsNode)
{
    const Model model =
        Gltf(R"([{"children": [1, 2]}, {"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
                                 {"name": "joint", "translation": [0, 5, 0]}])",
             "{}", R"(, "JOINTS_0": 2, "WEIGHTS_0": 3)", R"(, "skins": [{"joints": [2], "inverseBindMatrices": 4}])");
    EXPECT_TRUE(Near(model.bounds.min, {0, 4, 0}));
}

TEST_F(Formats, GltfMaterialsAreTakenAtTheirWord)
{
    const Model model = Gltf(R"([{"mesh": 0}])", R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {
        "baseColorFactor": [0.5, 1, 1, 0.75], "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {
            "offset": [0.1, 0.2], "rotation": 1.5707963, "scale": [2, 3]}}}}})");
    ExpectPainted(model);
    const Material& material = model.materials[0];
    EXPECT_EQ(material.color, glm::vec4(0.5f, 1, 1, 0.75f));
    EXPECT_EQ(material.alphaMode, AlphaMode::CutOut);
    EXPECT_EQ(material.alphaCutoff, 0.25f);
    EXPECT_EQ(material.wrapU, Wrap::Clamp);
    EXPECT_EQ(material.wrapV, Wrap::Mirror);
    EXPECT_FALSE(material.twoSided);
    // (1, 0) is scaled to (2, 0), turned to (0, -2) and moved to (0.1, -1.8); our v is 1 minus glTF's.
    EXPECT_TRUE(Near({model.vertices.at(1).texCoord, 0}, {0.1f, 2.8f, 0}));
    EXPECT_TRUE(Near({model.vertices.at(2).texCoord, 0}, {3.1f, 0.8f, 0}));
}

TEST_F(Formats, AnEmbeddedTextureNeedsNoFile)
{
    Gltf(R"([{"mesh": 0}])", R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
    std::string gltf = ReadBytes(folder / "model.gltf");
    const std::string png = ReadBytes(folder / "paint.png");
    std::filesystem::remove(folder / "paint.png");
    folder.Write("image.bin", png);
    const auto replace = [&](const std::string& from, const std::string& to) {
        gltf.replace(gltf.find(from), from.size(), to);
    };
    const std::string length = R"("byteLength": )" + std::to_string(png.size()) + "}";
    replace(R"({"uri": "paint.png"})", R"({"bufferView": 1, "mimeType": "image/png"})");
    replace(R"(], "bufferViews")", R"(, {"uri": "image.bin", )" + length + R"(], "bufferViews")");
    replace("196}],\n", R"(196}, {"buffer": 1, )" + length + "],\n");
    ExpectPainted(Import("model.gltf", gltf));
}

TEST(Progress, ShowsOnlyAfterASecond)
{
    const auto printedOver = [](double seconds) {
        testing::internal::CaptureStdout();
        {
            const Progress progress("big.obj");
            Sleep(seconds);
        }
        return testing::internal::GetCapturedStdout();
    };
    EXPECT_EQ(printedOver(0.0), "");
    EXPECT_THAT(printedOver(1.6), testing::StartsWith("Loading big.obj (reading, 1 s)\n"));
}

TEST_F(Formats, AnStlMayBePaddedOrInCapitals)
{
    EXPECT_EQ(Import("a.stl", Export("stlb", "a.stl") + "\r\n").indices.size(), 12U);
    std::string capitals = Export("stl", "a.stl");
    std::ranges::transform(capitals, capitals.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
    EXPECT_EQ(Import("a.stl", capitals).indices.size(), 12U);
}

TEST_F(Formats, AnFbxIsTurnedUprightAndKeepsItsOwnUnits)
{
    std::string text = Export("fbxa", "a.fbx");
    for (const auto& [key, value] :
         {std::pair("UpAxis", "2"), {"FrontAxis", "1"}, {"FrontAxisSign", "-1"}, {"UnitScaleFactor", "100"}}) {
        const std::size_t end = text.find('\n', text.find('"' + std::string(key) + '"'));
        const std::size_t start = text.rfind(',', end) + 1;
        text.replace(start, end - start, value);
    }
    const Model model = Import("a.fbx", text);
    EXPECT_TRUE(Near(model.bounds.max, {2, 1, 0}));
    EXPECT_TRUE(Near(model.bounds.min, {0, 0, -3}));
}

TEST_F(Formats, ObjNumbersMayBeWrittenInAnyUsualWay)
{
    folder.Write("a.mtl", "newmtl a\nKd xyz 0.9505 1 1.089\nKs spectral curve.rfl\nKe .5 0,25 0\nd -halo .5\n");
    const Model model =
        Import("a.obj",
               "mtllib a.mtl\nusemtl a\nv .5 0 0 1 1 1 1\nv 2 0 0 1 1 1 1 # red\nv .5 +1. 0 1 1 1 1#\nvt .25 1.#QNAN0\n"
               "vn -1.#IND00 -1.#IND00 -1.#IND00\nf 1/1/1 2/1/1 3/1/1\n");
    EXPECT_EQ(warnings, "");
    EXPECT_TRUE(Near(model.bounds.min, {0.5f, 0, 0}));
    EXPECT_TRUE(Near(model.bounds.max, {2, 1, 0}));
    EXPECT_TRUE(Near(model.vertices.at(0).normal, {0, 0, 1}));
    EXPECT_TRUE(Near(model.materials.at(0).color, {1, 1, 1}, 1e-3f));
    EXPECT_EQ(model.materials[0].color.a, 0.5f);
    EXPECT_EQ(model.materials[0].appearance.value_or(Appearance()).emission, glm::vec3(0.5f, 0.25f, 0));
}

} // namespace
} // namespace gnomon::test::model_import
