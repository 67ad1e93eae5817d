// Animation in the formats that Assimp reads.
#include "support/Fbx.h"
#include "support/Gltf.h"
#include "unit/ImportTest.h"
#include <gnomon/core/Files.h>

#include <cstring>

namespace gnomon::test::other_animations {
namespace {

using OtherAnimations = ImportTest;

Bounds BoundsAt(const Model& model, std::size_t clip, float seconds)
{
    Bounds bounds;
    for (const RigVertex& vertex :
         model.rig ? model.rig->PosedVertices(model.rig->PoseAt(clip, seconds)) : std::vector<RigVertex>()) {
        bounds.Add(vertex.position);
    }
    return bounds;
}

// The third corner follows a joint that rises by 4 in 2 seconds, and the others one that stays.
TEST_F(OtherAnimations, ColladaSkinsToItsJoints)
{
    const auto source = [](const std::string& id, const std::string& type, int count, int stride,
                           const std::string& params, const std::string& values) {
        return "<source id='" + id + "'><" + type + "_array id='" + id + "-a' count='" +
               std::to_string(count * stride) + "'>" + values + "</" + type +
               "_array><technique_common><accessor source='#" + id + "-a' count='" + std::to_string(count) +
               "' stride='" + std::to_string(stride) + "'>" + params + "</accessor></technique_common></source>";
    };
    const auto raised = [](const std::string& y) { return "1 0 0 0 0 1 0 " + y + " 0 0 1 0 0 0 0 1 "; };
    const std::string matrix = "<param name='TRANSFORM' type='float4x4'/>";
    const Model model = Import(
        "a.dae",
        "<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>" +
            source("p", "float", 3, 3, "<param name='X'/><param name='Y'/><param name='Z'/>", "0 0 0 2 0 0 0 1 0") +
            "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
            "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
            "2</p></triangles></mesh></geometry></library_geometries>"
            "<library_controllers><controller id='c'><skin source='#g'><bind_shape_matrix>" +
            raised("0") + "</bind_shape_matrix>" +
            source("j", "Name", 2, 1, "<param name='JOINT' type='name'/>", "root tip") +
            source("b", "float", 2, 16, matrix, raised("0") + raised("-1")) +
            source("w", "float", 1, 1, "<param name='WEIGHT' type='float'/>", "1") +
            "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#b'/></joints>"
            "<vertex_weights count='3'><input semantic='JOINT' source='#j' offset='0'/>"
            "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>1 1 1</vcount><v>0 0 0 0 1 0</v></vertex_weights>"
            "</skin></controller></library_controllers><library_animations><animation id='rise'>" +
            source("t", "float", 2, 1, "<param name='TIME' type='float'/>", "0 2") +
            source("m", "float", 2, 16, matrix, raised("1") + raised("5")) +
            "<sampler id='s'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' source='#m'/></sampler>"
            "<channel source='#s' target='tip/pose'/></animation></library_animations>"
            "<library_visual_scenes><visual_scene id='scene'><node id='root' sid='root' name='root' type='JOINT'>"
            "<node id='tip' sid='tip' name='tip' type='JOINT'><matrix sid='pose'>" +
            raised("1") +
            "</matrix></node></node><node id='body'><instance_controller url='#c'/></node></visual_scene>"
            "</library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>");
    EXPECT_TRUE(Near(model.bounds.max, {2, 1, 0}));
    EXPECT_TRUE(Near(BoundsAt(model, 0, 0.5f).max, {2, 2, 0}));
    EXPECT_TRUE(Near(BoundsAt(model, 0, 0.5f).min, {0, 0, 0}));
}

TEST_F(OtherAnimations, FbxMovesItsNodes)
{
    Fbx fbx;
    const int body = fbx.AddNode("body", 0);
    fbx.AddTriangle(body);
    fbx.AddKeys(body, "Lcl Translation", "Y", {0, 4});
    const Model model = Import("a.fbx", fbx.Text());
    EXPECT_EQ(FindClip(model, "rise"), 0U);
    EXPECT_TRUE(Near(BoundsAt(model, 0, 0.5f).min, {0, 1, 0}));
    EXPECT_TRUE(Near(BoundsAt(model, 0, 1.5f).max, {2, 4, 0}));
    EXPECT_EQ(warnings, "");
}

// With level tangents at both keys, a cubic curve is 3 t^2 - 2 t^3.
TEST_F(OtherAnimations, FbxFollowsTheCurveBetweenItsKeys)
{
    Fbx fbx;
    const int body = fbx.AddNode("body", 0);
    fbx.AddTriangle(body);
    fbx.AddKeys(body, "Lcl Translation", "Y", {0, 4}, true);
    const Model model = Import("a.fbx", fbx.Text());
    EXPECT_EQ(warnings, "");
    for (const float t : {0.1f, 0.25f, 0.8f}) {
        EXPECT_NEAR(BoundsAt(model, 0, 2.0f * t).min.y, 4.0f * t * t * (3.0f - 2.0f * t), 0.01f);
    }
}

// At 1 second the parent is 3 times as wide. Its child is at x = 1, and turned so that the triangle's side of 2 is
// upright and its side of 1 lies along -X.
TEST_F(OtherAnimations, FbxInheritsScaleInItsThreeWays)
{
    const std::array<Bounds, 3> expected = {{{{2, 0, 0}, {3, 6, 0}}, {{0, 0, 0}, {3, 2, 0}}, {{2, 0, 0}, {3, 2, 0}}}};
    for (const char* turn : {"Lcl Rotation", "PreRotation"}) {
        for (int type = 0; const Bounds& bounds : expected) {
            Fbx fbx;
            const int parent = fbx.AddNode("parent", 0);
            fbx.AddTriangle(fbx.AddNode("child", parent,
                                        Fbx::Vector("Lcl Translation", "1,0,0") + Fbx::Vector(turn, "0,0,90"), type++));
            fbx.AddKeys(parent, "Lcl Scaling", "X", {1, 5});
            const Bounds posed = BoundsAt(Import("a.fbx", fbx.Text()), 0, 1.0f);
            EXPECT_TRUE(Near(posed.min, bounds.min, 0.01f)) << turn << type;
            EXPECT_TRUE(Near(posed.max, bounds.max, 0.01f)) << turn << type;
        }
    }
}

TEST_F(OtherAnimations, AnFbxSkinKeepsItsGeometricTransformAndOnlyInMayaFollowsItsNode)
{
    Fbx fbx;
    const int joint = fbx.AddNode("joint", 0);
    const int body = fbx.AddNode("body", 0, Fbx::Vector("GeometricTranslation", "0,0,5"));
    fbx.AddSkin(fbx.AddTriangle(body), joint);
    fbx.AddKeys(joint, "Lcl Translation", "Y", {0, 4});
    EXPECT_TRUE(Near(BoundsAt(Import("a.fbx", fbx.Text()), 0, 1.0f).min, {0, 2, 5}));
    EXPECT_EQ(warnings, "");

    fbx.AddKeys(body, "Lcl Translation", "X", {0, 4});
    EXPECT_TRUE(Near(BoundsAt(Import("a.fbx", fbx.Text()), 0, 1.0f).min, {0, 2, 5}));
    EXPECT_TRUE(Near(BoundsAt(Import("a.fbx", fbx.Text("Maya")), 0, 1.0f).min, {2, 2, 5}));
    EXPECT_EQ(warnings, "");
}

// At 1 second the slider is at 50 per cent.
TEST_F(OtherAnimations, AnFbxShapeShowsWholeAtItsFullWeight)
{
    for (const auto& [fullAt, shown] : {std::pair("100", 0.5f), {"62.5", 0.8f}}) {
        Fbx fbx;
        fbx.AddKeys(fbx.AddShapeKey(fbx.AddTriangle(fbx.AddNode("body", 0)), fullAt), "DeformPercent", "DeformPercent",
                    {0, 100});
        EXPECT_NEAR(BoundsAt(Import("a.fbx", fbx.Text()), 0, 1.0f).max.z, shown, 1e-3f);
        EXPECT_EQ(warnings, "");
    }
}

// The clip turns the hips about Z. Only one of the files keeps a part of that turn in a helper node.
TEST_F(OtherAnimations, AClipWithNoMeshPlaysOnACharacterByItsJointsNames)
{
    Fbx clip;
    const int hips = clip.AddNode("mixamorig1:Hips", 0, Fbx::Vector("Lcl Translation", "0,3,0"));
    clip.AddKeys(hips, "Lcl Rotation", "Z", {90, 250});
    const std::string clipFile = folder.Write("turn.fbx", clip.Text());
    EXPECT_THROW(ImportModel(clipFile), OnlyAnimationError);

    Fbx character;
    const int joint = character.AddNode("mixamorig:Hips", 0, Fbx::Vector("PreRotation", "0,0,90"));
    character.AddSkin(character.AddTriangle(character.AddNode("body", 0)), joint);
    Gltf gltf;
    gltf.Add("VEC3", {0, 0, 0, 2, 0, 0, 0, 1, 0});
    const std::string rigid = gltf.Text(folder, R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                                                   "nodes": [{"name": "mixamorigHips", "mesh": 0}])");
    for (const std::string& file : {folder.Write("a.fbx", character.Text()), folder.Write("a.gltf", rigid)}) {
        const Model model = ImportModel(file, ModelOrigin::AsInFile, clipFile);
        const Bounds posed = BoundsAt(model, FindClip(model, clipFile).value_or(99), 1.125f); // at 180 degrees
        EXPECT_TRUE(Near(posed.min, {-2, 2, 0}, 0.01f)) << file;
        EXPECT_TRUE(Near(posed.max, {0, 3, 0}, 0.01f)) << file;
    }

    const std::string stranger = folder.Write("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_THAT(ErrorOf([&] { ImportModel(stranger, ModelOrigin::AsInFile, clipFile); }),
                testing::HasSubstr("b.obj lacks all the joints that this clip moves, such as \"mixamorig1:Hips\""));
}

TEST_F(OtherAnimations, ABlendFileThatCannotBeReadSaysToExportGltf)
{
    ExpectRefused("a.blend", "\x28\xB5\x2F\xFD compressed, as Blender 3 saves it", "Export > glTF");
}

TEST_F(OtherAnimations, Md5TakesItsClipFromTheFileBesideIt)
{
    // The joint rises along MD5's Z, which is our Y, by 4 in each frame.
    folder.Write("a.md5anim",
                 "MD5Version 10\ncommandline \"\"\n\nnumFrames 3\nnumJoints 1\nframeRate 2\nnumAnimatedComponents 1\n\n"
                 "hierarchy {\n\"root\" -1 4 0\n}\n\nbaseframe {\n( 0 0 0 ) ( 0 0 0 )\n}\n\nframe 0 {\n0\n}\n\nframe 1 "
                 "{\n4\n}\n\nframe 2 {\n8\n}\n\n");
    WritePaint("skin_d.tga");
    const Model model = Import(
        "a.md5mesh", "MD5Version 10\ncommandline \"\"\n\nnumJoints 1\nnumMeshes 1\n\njoints {\n\"root\" -1 ( 0 0 0 ) ( "
                     "0 0 0 )\n}\n\n"
                     "mesh {\nshader \"skin\"\nnumverts 3\nvert 0 ( 0 0 ) 0 1\nvert 1 ( 1 0 ) 1 1\nvert 2 ( 0 1 ) 2 "
                     "1\nnumtris 1\ntri 0 0 1 2\n"
                     "numweights 3\nweight 0 0 1 ( 0 0 0 )\nweight 1 0 1 ( 2 0 0 )\nweight 2 0 1 ( 0 0 1 )\n}\n\n");
    ExpectPainted(model);
    EXPECT_TRUE(Near(model.bounds.max, {2, 1, 0}));
    EXPECT_TRUE(Near(BoundsAt(model, 0, 0.75f).max, {2, 7, 0}));
}

TEST_F(OtherAnimations, Md2FramesThatShareANameAreAClip)
{
    std::string bytes = "IDP2";
    const auto put = [&](const auto& numbers) {
        bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(numbers[0]));
    };
    put(std::vector<std::int32_t>{8, 2, 2, 52, 0, 3, 1, 1, 0, 3, 68, 68, 72, 84, 240, 240});
    put(std::vector<std::int16_t>{0, 0, 0, 1, 2, 0, 0, 0});
    for (const auto& [name, height] : {std::pair("stand01", 1), {"jump1", 2}, {"jump2", 6}}) {
        put(std::vector<float>{1, 1, 1, 0, 0, 0});
        bytes += std::string(name).append(16 - std::strlen(name), '\0');
        put(std::vector<std::uint8_t>{0, 0, 0, 0, 3, 0, 0, 0, 0, 0, static_cast<std::uint8_t>(height), 0});
    }
    WritePaint("a.png");
    const Model model = Import("a.md2", bytes + std::string(4, '\0'));
    EXPECT_EQ(FindClip(model, "jump"), 1U);
    EXPECT_TRUE(Near(model.bounds.max, {3, 1, 0}));
    EXPECT_TRUE(Near(BoundsAt(model, 1, 0.025f).max, {3, 3, 0}));
    EXPECT_TRUE(Near(BoundsAt(model, 1, 0.15f).max, {3, 4, 0})); // on the way back to its first frame
}

} // namespace
} // namespace gnomon::test::other_animations
