#include "lab/Bench.h"
#include "support/Gltf.h"
#include <gnomon/gl/Driver.h>

#include <utility>

namespace gnomon::test::animation {
namespace {

std::string Cranes()
{
    return CameraAt({1, 7, 8}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {30, 1, 30}) +
           "[[object]]\nmodel = 'gnomon:models/crane.glb'\nscale = 2\nanimation = 'dance'\n"
           "[[object]]\nmodel = 'gnomon:models/crane.glb'\nposition = [-4, 0, 0]\nanimation = 1\nanimation_start = "
           "0.4\n"
           "[[object]]\nmodel = 'gnomon:models/crane.glb'\nposition = [4, 0, 0]\n";
}

class Animated : public testing::TestWithParam<int> {};

// The truth is posed on the CPU, and the shadow maps on the GPU.
TEST_P(Animated, ShadowsFollowThePoseUnderEveryFilter)
{
    Bench bench(Cranes() + YardLight(GetParam()) + "[shadows]\nsize = 1024\n", {320, 180});
    for (const std::string& filter : lab::FilterNames()) {
        bench.world.Animate(0.1f);
        const Image before = bench.Draw(filter);
        bench.world.Animate(0.7f);
        EXPECT_GT(CountDifferent(before, bench.Draw(filter), 200), 300) << filter;
        const Score score = bench.Judge(filter, 0, 2);
        EXPECT_LT(score.acne, 0.1) << filter;
        EXPECT_LT(score.leak, 1.0) << filter;
    }
}

INSTANTIATE_TEST_SUITE_P(Lights, Animated, testing::Range(0, 3), [](const auto& test) { return KindName(test.param); });

TEST(Animation, EachObjectHasItsOwnClipAndTimeAndAPausedOneRedrawsNothing)
{
    Bench bench(Cranes() + YardLight(2), {64, 36});
    bench.world.Animate(0.5f);
    const std::vector<Object>& objects = bench.world.objects;
    EXPECT_EQ(objects[1].mesh, objects[2].mesh);
    EXPECT_EQ(objects[2].pose->clip, 1U);
    EXPECT_FLOAT_EQ(objects[2].pose->seconds, 0.9f);
    EXPECT_EQ(objects[3].pose, nullptr);

    bench.Draw("hard");
    bench.world.pausedAt = {{1, 0.5f}, {2, 0.9f}};
    bench.world.Animate(7.0f);
    Counters() = {};
    bench.Draw("hard");
    EXPECT_EQ(Counters().shadowViewsDrawn, 0);

    const TempFolder folder;
    bench.world.scene.environment = {Sky(), 1.5f};
    WriteScene(bench.world.scene, folder / "saved.toml");
    EXPECT_EQ(lab::ReadScene(folder / "saved.toml").objects, bench.world.scene.objects);
    EXPECT_EQ(lab::ReadScene(folder / "saved.toml").environment, bench.world.scene.environment);

    const std::string wrong =
        folder.Write("wrong.toml", "[[object]]\nmodel = 'gnomon:models/crane.glb'\nanimation = 'fly'\n");
    EXPECT_THAT(ErrorOf([&] { const lab::World world(wrong); }),
                testing::HasSubstr("wrong.toml:3: crane.glb: there is no animation \"fly\"; it has 0 \"dance\""));
}

// Takes the place of GLEW's pointers to the two calls that fill a buffer, and adds up the bytes.
class UploadCounter {
public:
    UploadCounter()
    {
        bytes = 0;
        s_data = std::exchange(glBufferData, Data);
        s_subData = std::exchange(glBufferSubData, SubData);
    }
    UploadCounter(const UploadCounter&) = delete;
    UploadCounter& operator=(const UploadCounter&) = delete;
    ~UploadCounter()
    {
        glBufferData = s_data;
        glBufferSubData = s_subData;
    }

    static inline GLsizeiptr bytes = 0;

private:
    static void GLAPIENTRY Data(GLenum target, GLsizeiptr size, const void* data, GLenum usage)
    {
        bytes += size;
        s_data(target, size, data, usage);
    }

    static void GLAPIENTRY SubData(GLenum target, GLintptr offset, GLsizeiptr size, const void* data)
    {
        bytes += size;
        s_subData(target, offset, size, data);
    }

    static inline PFNGLBUFFERDATAPROC s_data = nullptr;
    static inline PFNGLBUFFERSUBDATAPROC s_subData = nullptr;
};

TEST(Animation, AFrameUploadsJointsAndNoVertices)
{
    Bench bench(Cranes() + YardLight(2), {64, 36});
    bench.Draw("pcf");
    bench.world.Animate(0.5f);
    const UploadCounter uploads;
    bench.Draw("pcf");
    const std::size_t positions = bench.world.objects[1].mesh->GetModel().vertices.size() * sizeof(glm::vec3);
    EXPECT_GT(UploadCounter::bytes, 0);
    EXPECT_LT(UploadCounter::bytes, static_cast<GLsizeiptr>(positions)); // of one crane, though two move
}

// A square that hangs from the last of 300 joints, each a step further along X; and eight influences, and a morph
// target.
TEST(Animation, TheGpuSkinsWithHundredsOfJointsAfterMorphing)
{
    const TempFolder folder;
    Gltf gltf;
    gltf.Add("VEC3", {-1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, -1});
    gltf.Add("VEC3", {0, 0, 3, 0, 0, 3, 0, 0, 3, 0, 0, 3});
    gltf.Add<std::uint16_t>("VEC4", std::vector<std::uint16_t>(16, 299));
    gltf.Add("VEC4", std::vector(16, 0.125f));
    gltf.Add("SCALAR", {0, 2});
    gltf.Add("VEC3", {0, 0, 0, 0, 4, 0});
    gltf.Add("SCALAR", {0, 2});
    std::string nodes = R"([{"mesh": 0, "skin": 0}, {"children": [2]})";
    std::string joints = "1";
    for (int i = 2; i <= 300; ++i) {
        nodes += R"(, {"translation": [0.01, 0, 0])" +
                 (i < 300 ? R"(, "children": [)" + std::to_string(i + 1) + "]}" : "}]");
        joints += "," + std::to_string(i);
    }
    const std::string model = folder.Write(
        "a.gltf", gltf.Text(folder, R"("nodes": )" + nodes + R"(, "skins": [{"joints": [)" + joints + R"(]}],
        "meshes": [{"primitives": [{"mode": 5, "targets": [{"POSITION": 1}],
            "attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3, "JOINTS_1": 2, "WEIGHTS_1": 3}}]}],
        "animations": [{"samplers": [{"input": 4, "output": 5}, {"input": 4, "output": 6}], "channels": [
            {"sampler": 0, "target": {"node": 1, "path": "translation"}}, {"sampler": 1, "target": {"node": 0, "path": "weights"}}]}])"));

    Bench bench(CameraAt({-8, 7, 9}, {3, 0, 2}) + Shape("plane", {0, 0, 0}, {30, 1, 30}) + Sun({0, -1, 0}) +
                    "[[object]]\nanimation = 0\nmodel = '" + model + "'\n",
                {320, 180});
    bench.world.Animate(1.0f); // it is 2 up, and its middle is over (3, 3)
    const Image visibility = bench.Draw("hard");
    const auto at = [&](const glm::vec3& point) {
        return visibility.At(bench.Eye().PixelOf(point).x, bench.Eye().PixelOf(point).y).r;
    };
    EXPECT_EQ(at({2.2f, 0, 2.2f}), 0);
    EXPECT_EQ(at({3.8f, 0, 3.8f}), 0);
    EXPECT_EQ(at({1.7f, 0, 3}), 255);
    EXPECT_EQ(at({3, 0, 1.7f}), 255);
}

TEST(BareModel, BringsItsOwnLightAndCamera)
{
    const Canvas canvas;
    const TempFolder folder;
    Gltf gltf;
    gltf.Add("VEC3", {-1, 0, 0, 1, 0, 0, 0, 2, 0});
    const auto open = [&](const std::string& cameraTurn) {
        return lab::World(
                   folder.Write("a.gltf",
                                gltf.Text(folder, R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "color": [1, 0, 0], "intensity": 54000}]}},
            "nodes": [{"mesh": 0}, {"translation": [0, 1, 4], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                      {"camera": 0, "translation": [0, 1, 9], "rotation": )" +
                                                      cameraTurn + "}]")))
            .scene;
    };
    const lab::Scene scene = open("[0, 0, 0, 1]");
    EXPECT_TRUE(Near(scene.lights.at(0).Position, {0, 1, 4}, 0.01f));
    EXPECT_EQ(scene.lights[0].Color, glm::vec3(1, 0, 0));
    EXPECT_NEAR(scene.lights[0].DiffuseIntensity / 16.0f, 0.55f, 0.05f); // evenly lit
    EXPECT_TRUE(Near(scene.camera.value_or(SceneCamera()).position, {0, 1, 9}, 0.01f));
    EXPECT_FALSE(open("[0, 1, 0, 0]").camera); // it looks away
}

} // namespace
} // namespace gnomon::test::animation
