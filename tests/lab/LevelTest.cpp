// Models that bring a whole scene with them.
#include "lab/Bench.h"
#include "support/Gltf.h"
#include <gnomon/scene/Shapes.h>

namespace gnomon::test::lab_level {
namespace {

using testing::HasSubstr;

// All of one box. A sky 2000 wide and a bulb at (-3, 4, 0) glow. A crate floats at (0, 2, 0) over the floor.
std::string WriteLevel(const TempFolder& folder, const std::string& light)
{
    const Model box = MakeBox();
    std::vector<float> corners;
    for (const std::uint32_t index : box.indices) {
        const glm::vec3 corner = box.vertices[index].position / box.bounds.Size();
        corners.insert(corners.end(), {corner.x, corner.y, corner.z});
    }
    Gltf gltf;
    gltf.Add("VEC3", corners);
    return folder.Write("level.gltf", gltf.Text(folder, R"(
        "materials": [{"doubleSided": true, "extensions": {"KHR_materials_unlit": {}}}, {"emissiveFactor": [1, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}, {"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
        "cameras": [{"perspective": {"yfov": 1}}, {"orthographic": {"ymag": 4}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
        "nodes": [{"mesh": 0, "scale": [30, 1, 30], "translation": [0, -0.5, 0]}, {"mesh": 0, "name": "Crate", "translation": [0, 2, 0]},
                  {"mesh": 1, "scale": [2000, 2000, 2000]}, {"mesh": 2, "scale": [0.3, 0.3, 0.3], "translation": [-3, 4, 0]},
                  {"camera": 0, "translation": [2, 1.5, 5]},
                  {"camera": 1, "name": "Map", "translation": [0, 9, 0], "rotation": [-1, 0, 0, 1]})" +
                                                            light + "]"));
}

// Both the shadow maps and the ray tracers must say so.
void ExpectVisibility(Bench& bench, const glm::vec3& point, int expected)
{
    const glm::vec4 clip = bench.Frame().camera.clipFromWorld * glm::vec4(point, 1.0f);
    const glm::ivec2 pixel = glm::vec2(320, 180) * (glm::vec2(clip.x, -clip.y) / clip.w + 1.0f);
    EXPECT_EQ(bench.Draw("pcf").At(pixel.x, pixel.y).r, expected);
    EXPECT_EQ(bench.Draw("traced").At(pixel.x, pixel.y).r, expected);
    EXPECT_EQ(bench.Trace().ToImage().At(pixel.x, pixel.y).r, expected);
}

TEST(LabLevel, OpensWithItsOwnLightsAndCamerasAlone)
{
    const Canvas canvas;
    const TempFolder folder;
    const std::string file =
        WriteLevel(folder, R"(, {"translation": [-3, 4, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    lab::World world(file);
    EXPECT_EQ(world.scene.objects.size(), 1U);
    EXPECT_EQ(world.scene.lights, ImportModel(file).lights);
    EXPECT_LT(world.scene.environment.sky.value_or(Sky()).color.b, 0.05f);
    EXPECT_TRUE(Near(world.StartingCamera(1.0f).position, {2, 1.5f, 5}));
    EXPECT_LT(world.ViewFrom(world.StartingCamera(1.0f), 1.0f).zNear, 1.5f); // the floor is that near

    world.ChooseCamera("Map");
    EXPECT_EQ(world.StartingCamera(1.0f).orthographicHeight, 8.0f);
    EXPECT_THAT(ErrorOf([&] { world.ChooseCamera("2"); }), HasSubstr("1 Map"));

    world.scene.objects[0].noShadow = {"Crate"};
    world.scene.objects[0].alpha = AlphaMode::CutOut;
    world.scene.lights[0].InnerCutoff = 12.0f;
    const lab::Scene saved = lab::ReadScene(folder.Write("saved.toml", ToToml(world.scene, {})));
    EXPECT_EQ(saved.Content(), world.scene.Content());
}

TEST(LabLevel, LightGetsOutOfABulbAndThroughASkyAndPastANamedPart)
{
    const TempFolder folder;
    const std::string level = CameraAt({2, 4, 6}, {2, 0, 0}) + "[[object]]\nmodel = '" + WriteLevel(folder, "") + "'\n";
    for (const std::string& light : {Point({-3, 4, 0}), Sun({3, -2, 0})}) {
        SCOPED_TRACE(light);
        Bench bench(level + light);
        ExpectVisibility(bench, {3, 0, 0.3f}, 0);
        ExpectVisibility(bench, {0, 0, 2}, 255);
        bench.world.scene.objects[0].noShadow = {"Crate"};
        bench.world.Sync();
        ExpectVisibility(bench, {3, 0, 0.3f}, 255);
    }
}

TEST(LabLevel, ATexturesAlphaMakesHolesOnlyIfTheFileOrTheSceneSaysSo)
{
    const TempFolder folder;
    const std::string file =
        folder.Write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    const auto modeOf = [&](const std::string& inMtl, const std::string& inScene) {
        folder.Write("a.mtl", "newmtl m\nmap_Kd " + DataPath("Content/models/trellis.png").string() + "\n" + inMtl);
        return Bench("[[object]]\nmodel = '" + file + "'\n" + inScene)
            .world.objects.at(0)
            .mesh->Materials()
            .at(0)
            .alphaMode;
    };
    EXPECT_EQ(modeOf("", ""), AlphaMode::Opaque);
    EXPECT_EQ(modeOf("", "alpha = 'cut-out'"), AlphaMode::CutOut);
    EXPECT_EQ(modeOf("d 0.5", ""), AlphaMode::Blend);
    EXPECT_EQ(modeOf("d 0.5", "alpha = 'opaque'"), AlphaMode::Opaque);
    testing::internal::CaptureStderr();
    EXPECT_EQ(modeOf("map_d gone.png", ""), AlphaMode::CutOut);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("without this map"));
}

} // namespace
} // namespace gnomon::test::lab_level
