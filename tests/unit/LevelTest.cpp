// The lights and cameras of model files.
#include "support/Fbx.h"
#include "support/Gltf.h"
#include "unit/ImportTest.h"

#include <bit>

namespace gnomon::test::level {
namespace {

using testing::HasSubstr;

class Levels : public ImportTest {
protected:
    // Node 0 is a floor that reaches `reach` to each side. Node 1 is a camera 3 above its middle that looks down.
    Model Level(const std::string& nodes, const std::string& lights, float reach = 5.0f)
    {
        Gltf gltf;
        gltf.Add("VEC3", {-reach, 0, reach, reach, 0, reach, -reach, 0, -reach, reach, 0, -reach});
        return Import("a.gltf",
                      gltf.Text(folder, R"("meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0}}]}],
            "cameras": [{"perspective": {"yfov": 0.5}}, {"orthographic": {"xmag": 9, "ymag": 2}}],
            "extensionsUsed": ["KHR_lights_punctual", "KHR_node_visibility"],
            "extensions": {"KHR_lights_punctual": {"lights": [)" +
                                            lights + R"(]}},
            "nodes": [{"mesh": 0, "name": "Floor"}, {"camera": 0, "translation": [0, 3, 0], "rotation": [-1, 0, 0, 1]})" +
                                            nodes + "]"));
    }

    // It shines straight down.
    static std::string Lamp(int light, const std::string& position = "0, 2, 0")
    {
        return R"(, {"rotation": [-1, 0, 0, 1], "translation": [)" + position +
               R"(], "extensions": {"KHR_lights_punctual": {"light": )" + std::to_string(light) + "}}}";
    }
};

TEST_F(Levels, LightsKeepTheirRatiosRangeAndCones)
{
    const Model model = Level(Lamp(0) + Lamp(1), R"({"type": "point", "intensity": 3000, "range": 7},
        {"type": "spot", "intensity": 1000, "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.6}})");
    ASSERT_EQ(model.lights.size(), 2U);
    EXPECT_NEAR(model.lights[0].DiffuseIntensity / model.lights[1].DiffuseIntensity, 3.0f, 1e-4f);
    EXPECT_EQ(model.lights[0].Range, 7.0f);
    EXPECT_NEAR(model.lights[1].Cutoff, 34.377f, 1e-2f);
    EXPECT_NEAR(model.lights[1].InnerCutoff.value_or(0.0f), 11.459f, 1e-2f);
    EXPECT_TRUE(Near(model.lights[1].Direction, {0, -1, 0}));
}

TEST_F(Levels, TheExposureIsForWhatTheCameraSeesWhateverTheUnitsAndTheFloor)
{
    const auto underLamp = [&](const std::string& intensity, float reach) {
        return Level(Lamp(0), R"({"type": "point", "intensity": )" + intensity + "}", reach)
                   .lights.at(0)
                   .DiffuseIntensity /
               4.0f;
    };
    const float usual = underLamp("1", 5.0f);
    EXPECT_THAT(usual, testing::AllOf(testing::Gt(0.5f), testing::Lt(1.0f)));
    EXPECT_NEAR(underLamp("50000", 5.0f), usual, 0.01f);
    EXPECT_NEAR(underLamp("1", 500.0f), usual, 0.02f);
}

TEST_F(Levels, AllLightsUpToTheLimitAreKept)
{
    std::string nodes;
    for (std::size_t i = 0; i < kMaxLightsWithLamps; ++i) {
        nodes += Lamp(0);
    }
    const std::string lights = R"({"type": "point"}, {"type": "directional", "intensity": 0.01})";
    EXPECT_EQ(Level(nodes, lights).lights.size(), kMaxLightsWithLamps);
    EXPECT_EQ(warnings, "");
    const Model crowded = Level(nodes + Lamp(1), lights);
    EXPECT_EQ(crowded.lights.size(), kMaxLightsWithLamps);
    EXPECT_EQ(crowded.lights.back().Type, LightType::Directional);
    EXPECT_THAT(warnings, HasSubstr("512 brightest of its 513"));
}

TEST_F(Levels, EachCameraIsOffered)
{
    const Model model =
        Level(R"(, {"camera": 1, "name": "Map", "translation": [0, 9, 0], "rotation": [-0.5, 0.5, 0.5, 0.5]})", "");
    ASSERT_EQ(model.cameras.size(), 2U);
    EXPECT_NEAR(model.camera.value_or(Camera()).fov, 28.648f, 1e-2f);
    EXPECT_EQ(model.cameras[1].name, "Map");

    // It looks down, with -X at the top of its picture, which is 4 high.
    const glm::vec4 clip = model.cameras[1].camera.GetView(2.0f).clipFromWorld * glm::vec4(-1, 0, -2, 1);
    EXPECT_TRUE(Near(glm::vec3(clip.x, clip.y, clip.w), {0.5f, 0.5f, 1.0f}));
}

TEST_F(Levels, AHiddenNodeHidesItsMeshesAndLightsAndThoseUnderIt)
{
    const Model model = Level(
        R"(, {"mesh": 0, "children": [3, 4], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0})" +
            Lamp(0),
        R"({"type": "point"})");
    EXPECT_EQ(model.indices.size(), 6U);
    EXPECT_TRUE(model.lights.empty());
    EXPECT_EQ(warnings, "");
}

TEST_F(Levels, APartsShadowIsSwitchedOffByItsNameOrItsGroups)
{
    Model model = Level(R"(, {"name": "House", "children": [3]}, {"mesh": 0, "name": "Roof"}, {"mesh": 0})", "");
    ASSERT_EQ(model.parts.size(), 1U);
    EXPECT_EQ(FindPieces(model, "House"), FindPieces(model, "Roof"));
    SwitchOffShadow(model, "Roof");
    ASSERT_EQ(model.parts.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(model.parts[i].firstIndex, 6 * i);
        EXPECT_EQ(model.parts[i].castsShadow, i != 1);
    }
    EXPECT_THAT(ErrorOf([&] { SwitchOffShadow(model, "roof"); }), HasSubstr(R"("Floor", "Roof")"));
}

TEST_F(Levels, FbxGivesWholeAnglesAndThePowerOfItsFading)
{
    Fbx fbx;
    fbx.AddTriangle(fbx.AddNode("body", 0));
    fbx.AddAttribute(fbx.AddNode("spot", 0, Fbx::Vector("Lcl Translation", "0,4,1")), "Light",
                     Fbx::Number("LightType", "2") + Fbx::Number("OuterAngle", "80") + Fbx::Number("DecayType", "2"));
    fbx.AddAttribute(fbx.AddNode("eye", 0, Fbx::Vector("Lcl Translation", "-4,0,0")), "Camera",
                     Fbx::Number("ApertureMode", "2") + Fbx::Number("FieldOfView", "33"));
    const Model model = Import("a.fbx", fbx.Text());
    EXPECT_EQ(model.lights.at(0).Cutoff, 40.0f);
    EXPECT_EQ(model.lights[0].Attenuation, (LightAttenuation{0, 0, 1}));
    EXPECT_TRUE(Near(model.lights[0].Direction, {0, -1, 0}));
    EXPECT_NEAR(model.cameras.at(0).camera.fov, 33.0f, 1e-3f);
    EXPECT_TRUE(Near(model.cameras[0].camera.direction, {1, 0, 0}));
}

TEST_F(Levels, ColladaGivesItsConeAndAnOrthographicCamera)
{
    const Model model = Import("a.dae", R"(<COLLADA version="1.4.1">
        <library_lights><light id="l"><technique_common><spot><color>1 1 1</color><falloff_angle>80</falloff_angle></spot>
        </technique_common></light></library_lights>
        <library_cameras><camera id="c"><optics><technique_common><orthographic><xmag>6</xmag><aspect_ratio>2</aspect_ratio>
        </orthographic></technique_common></optics></camera></library_cameras>
        <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">0 0 0 2 0 0 0 1 0</float_array>
        <technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node id="a"><instance_geometry url="#g"/></node>
        <node id="b"><translate>0 0 5</translate><instance_camera url="#c"/><instance_light url="#l"/></node>
        </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_EQ(model.lights.at(0).Cutoff, 40.0f);
    EXPECT_TRUE(Near(model.lights[0].Position, {0, 0, 5}));
    EXPECT_EQ(model.camera.value_or(Camera()).orthographicHeight, 6.0f);
}

// Its +Z is up.
TEST_F(Levels, A3dsCameraHasATargetAndAFocalLength)
{
    using namespace std::string_literals;
    const auto bytesOf = [](auto number) {
        return std::string(std::bit_cast<std::array<char, sizeof(number)>>(number).data(), sizeof(number));
    };
    const auto chunk = [&](std::uint16_t kind, const std::string& content) {
        return bytesOf(kind) + bytesOf(static_cast<std::uint32_t>(content.size() + 6)) + content;
    };
    const auto floats = [&](const std::vector<float>& numbers) {
        std::string bytes;
        std::ranges::for_each(numbers, [&](float number) { bytes += bytesOf(number); });
        return bytes;
    };
    const std::string triangle =
        chunk(0x4110, "\3\0"s + floats({0, 0, 0, 2, 0, 0, 0, 1, 0})) + chunk(0x4120, "\1\0\0\0\1\0\2\0\0\0"s);
    const Model model = Import(
        "a.3ds",
        chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, "body\0"s + chunk(0x4100, triangle)) +
                                        chunk(0x4000, "eye\0"s + chunk(0x4700, floats({0, -3, 4, 0, 0, 0, 0, 13.5f}))) +
                                        chunk(0x4000, "lamp\0"s + chunk(0x4600, floats({1, 2, 3}))))));
    EXPECT_TRUE(Near(model.cameras.at(0).camera.position, {0, 4, 3}));
    EXPECT_TRUE(Near(model.cameras[0].camera.direction, {0, -0.8f, -0.6f}));
    EXPECT_NEAR(model.cameras[0].camera.fov, 90.0f, 1e-3f);
    EXPECT_TRUE(Near(model.lights.at(0).Position, {1, 3, -2}));
    EXPECT_EQ(model.lights[0].Attenuation, LightAttenuation());
}

} // namespace
} // namespace gnomon::test::level
