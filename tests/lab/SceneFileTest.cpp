#include "lab/Bench.h"
#include <gnomon/core/Files.h>

namespace gnomon::test::scene_file {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class SceneFile : public testing::Test {
protected:
    SceneFile()
    {
        folder.Write("models/a \"b\".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        WriteImage(Image(1, 1), folder / "木.png");
    }

    lab::Scene Read(const std::string& toml) const { return lab::ReadScene(folder.Write("scene.toml", toml)); }

    // The text of tests/lab/version-1.toml, which has every key and must open in every later release.
    static std::string VersionOne() { return ReadText(GNOMON_SOURCE_DIR "/tests/lab/version-1.toml"); }

    static void ExpectSame(lab::Scene a, lab::Scene b)
    {
        for (lab::Scene* scene : {&a, &b}) {
            for (SceneObject& object : scene->objects) {
                object.model = fs::weakly_canonical(object.model);
                object.texture = fs::weakly_canonical(object.texture);
            }
        }
        EXPECT_EQ(a.camera, b.camera);
        EXPECT_EQ(a.objects, b.objects);
        EXPECT_EQ(a.lights, b.lights);
        EXPECT_EQ(a.shadows, b.shadows);
    }

    TempFolder folder;
};

TEST_F(SceneFile, VersionOneOpensWhole)
{
    const lab::Scene scene = Read(VersionOne());
    EXPECT_EQ(scene.camera, (SceneCamera{{1234567.89f, 8, -10}, {1, 0, 2}, 50, 0.1f, 200}));
    EXPECT_EQ(scene.shadows,
              (SceneShadows{"evsm", {1024, 3.5f, 0.75f}, {{"kernel", 5}, {"bleed", 0.3f}, {"taps", 64}}}));
    EXPECT_THAT(scene.objects, testing::ElementsAre(SceneObject{folder / "models/a \"b\".obj",
                                                                "",
                                                                {0, 2, 3},
                                                                {20, 30, 10},
                                                                {-1, 2, 3},
                                                                20,
                                                                {1, 0.5f, 0},
                                                                folder / "木.png",
                                                                2,
                                                                false},
                                                    SceneObject{.shape = "torus", .scale = glm::vec3(2.0f)}));
    EXPECT_THAT(
        scene.lights,
        testing::ElementsAre(
            Light{LightType::Spot,
                  {1, 0.9f, 0.8f},
                  0.2f,
                  0.7f,
                  false,
                  {-20, 20, 1},
                  {1, 0.01f, 0.002f},
                  0.5f,
                  {1, -1, 0},
                  20,
                  0},
            Light{LightType::Directional, {1, 1, 1}, 0.1f, 0.9f, true, {0, 0, 0}, {}, 0, {0, -2, 1}, 30, 0.27f}));
}

TEST_F(SceneFile, OneSavedByNotepadReadsTheSame)
{
    std::string notepad = "\xEF\xBB\xBF";
    for (const char c : VersionOne()) {
        notepad += c == '\n' ? " \r\n\t" : std::string(1, c == '/' ? '\\' : c);
    }
    ExpectSame(Read(notepad), Read(VersionOne()));
}

TEST_F(SceneFile, SavingLosesNoValueEvenInAnotherFolder)
{
    lab::Scene scene = Read(VersionOne());
    scene.lights[0].Position.x = 1.0f / 3.0f;
    scene.lights[0].Type = LightType::Directional;
    scene.lights[1].Direction.x = 1e-9f;
    fs::create_directory(folder / "elsewhere");
    WriteScene(scene, folder / "elsewhere/copy.toml");

    ExpectSame(lab::ReadScene(folder / "elsewhere/copy.toml"), scene);
    EXPECT_THAT(ReadBytes(folder / "elsewhere/copy.toml"),
                AllOf(HasSubstr("[1234567.89, 8, -10]"), HasSubstr("\"../木.png\"")));
}

TEST_F(SceneFile, CommentsAndEditsInProgressAreNeverOverwritten)
{
    const lab::Scene commented = Read("# mine\n" + YardLight(0));
    EXPECT_THAT(ErrorOf([&] { WriteScene(commented, commented.file); }), HasSubstr("comments"));
    folder.Write("scene-1.toml", "");
    EXPECT_EQ(SafePlaceToSave(commented), folder / "scene-2.toml");

    const lab::Scene plain = Read(YardLight(0));
    EXPECT_EQ(SafePlaceToSave(plain), plain.file);
    for (const std::string edit : {"[[light", "[shadows]\nsize = 32768"}) {
        folder.Write("scene.toml", YardLight(0) + edit);
        EXPECT_EQ(SafePlaceToSave(plain), folder / "scene-2.toml") << edit;
    }
}

TEST_F(SceneFile, SavingPutsANewFileInPlaceAndNeverWritesIntoTheOld)
{
    const lab::Scene scene = Read(YardLight(0));
    fs::create_hard_link(scene.file, folder / "old");
    WriteScene(scene, scene.file);
    EXPECT_EQ(ReadBytes(folder / "old"), YardLight(0));
    EXPECT_THAT(ReadBytes(scene.file), testing::StartsWith("version = 1"));
}

TEST_F(SceneFile, OneWhoseModelIsGoneIsSavedWithAWarning)
{
    lab::Scene scene = Read("[[object]]\nmodel = 'models/a \"b\".obj'");
    fs::rename(folder / "models", folder / "renamed");
    scene.objects[0].spin = 7.0f;
    EXPECT_THAT(WriteScene(scene, scene.file).warning, HasSubstr("a \"b\".obj"));
    fs::rename(folder / "renamed", folder / "models");
    ExpectSame(lab::ReadScene(scene.file), scene);
}

TEST_F(SceneFile, AMistakeGivesTheFileTheLineAndTheCause)
{
    std::string nineLights;
    for (int i = 0; i < 9; ++i) {
        nineLights += Sun({0, -1, 0});
    }
    const std::vector<std::tuple<std::string, int, std::string>> mistakes = {
        {"[[object]]\nshape = 'box'\nposiiton = [0, 0, 0]", 3,
         "unknown key \"posiiton\" in [[object]]; valid are model, shape, position"},
        {"[[lights]]", 1, "unknown key \"lights\""},
        {"\n[light]\ntype = 'point'", 2, "two brackets"},
        {"[[object]]\nshape = 'cube'", 2, R"("plane", "box", "sphere", "torus", not "cube")"},
        {"[[object]]\nscale = 2", 1, "needs a line such as shape"},
        {"[[object]]\nshape = 'box'\nmodel = 'a.obj'", 2, "both"},
        {"[[object]]\n\nmodel = 'gone.obj'", 3, "gone.obj"},
        {"[[object]]\nmodel = \"models\\knot.obj\"", 2, "single quotes"},
        {"[[object]]\nmodel = \"models\\teapot.obj\"", 2, "single quotes"},
        {"[[object]]\nshape = 'box'\ntexture = \"maps\\bricks.png\"", 3, "single quotes"},
        {"[[object]]\nshape = 'box'\nscale = .5", 3, "write 0.5"},
        {"[[object]]\nshape = 'box'\nposition = [0, -.5, 1]", 3, "digit before"},
        {"[[object]]\nshape = 'box'\nposition = [0, 5., 1]", 3, "digit after"},
        {"[[object]]\nshape = 'box'\nscale = 0,5", 3, "not a comma"},
        {"[[object]]\nshape = 'box'\nposition = 1 2 3", 3, "brackets"},
        {"[[object]]\nshape = box", 2, "in quotes"},
        {"[[object]]\nshape = “box”", 2, "straight quotes"},
        {"[[object]]\nshape = 'box'\ntexture = '\xC4\xBE\xCE\xC6.png'", 3, "iconv"},
        {"[[object]]\nshape = 'box'\nscale = [1, 0, 1]", 3, "other than 0"},
        {"[[object]]\nshape = 'box'\nposition = [0,\nnan, 0]", 4, "finite"},
        {"[[object]]\nshape = 'box'\nposition = [0, 1]", 3, "three numbers"},
        {"[[object]]\nshape = 'box'\nspin = '20'", 3, "without quotes"},
        {"[[object]]\nshape = 'box'\ncasts_shadow = 1", 3, "true or false"},
        {Sun({0, 0, 0}), 3, "direction must not be zero"},
        {Spot({0, 1, 0}, {0, -1, 0}, 90), 5, "less than 90"},
        {Point({0, 1, 0}) + "attenuation = [0, 0, 0]", 4, "all zero"},
        {"[[light]]\ntype = 'spot'\nposition = [0, 1, 0]", 1, "direction"},
        {nineLights, 26, "too many directional lights; the limit is 8"},
        {CameraAt({1, 1, 1}, {1, 1, 1}), 3, "look_at"},
        {CameraAt({1, 1, 1}, {0, 0, 0}) + "near = 5\nfar = 2", 6, "more than near"},
        {"[shadows]\nkernel = 4", 2, "from 3 to 7 in steps of 2"},
        {"version = 2\nnew_key = 1", 1, "version 2"},
        {"\n\nversion = = 1", 3, "Error while parsing"}};
    for (const auto& [toml, line, cause] : mistakes) {
        const std::string& text = toml;
        EXPECT_THAT(ErrorOf([&] { Read(text); }),
                    AllOf(HasSubstr("scene.toml:" + std::to_string(line) + ": "), HasSubstr(cause)));
    }
}

TEST(World, PlacesAnObjectByItsKeysAndSpinsItAboutTheVertical)
{
    Bench bench(Shape("box", {5, 0, 0}, {1, 2, 1}, "rotation = [0, 0, 90]\nspin = 45"));
    bench.world.Animate(2.0f);
    // +Y is doubled, goes to -X about Z, and to +Z in a quarter turn.
    EXPECT_TRUE(Near(bench.world.objects.at(0).WorldMatrix() * glm::vec4(0, 1, 0, 1), {5, 0, 2}));
}

TEST(World, APlaneMayHaveAHeightOfZero)
{
    Bench bench(CameraAt({0, 5, 5}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {90, 0, 90}) + Sun({0, -1, 0}), {32, 32});
    EXPECT_EQ(MeanBrightness(bench.Draw("hard")), 255.0f);
    EXPECT_EQ(MeanBrightness(bench.Trace().ToImage()), 255.0f);
}

TEST(World, TheCameraFramesTheSceneAndItsSpeedSuitsItsSize)
{
    float speedPerSize = 0.0f;
    for (const float size : {0.001f, 1000.0f}) {
        const Bench bench(Shape("box", {7 * size, 0, 0}, glm::vec3(size)));
        for (const glm::vec3& corner : bench.world.SubjectBounds().Corners()) {
            const glm::ivec2 pixel = bench.Eye().PixelOf(corner);
            EXPECT_EQ(pixel, glm::clamp(pixel, {0, 0}, {639, 359}));
        }
        EXPECT_NEAR(bench.camera.speed / size, speedPerSize > 0.0f ? speedPerSize : 1.0f, 0.5f);
        speedPerSize = bench.camera.speed / size;
    }
}

TEST(World, WatchesEveryFileThatItIsMadeFromAndReloadsWhatHasChanged)
{
    const Canvas canvas;
    const TempFolder folder;
    WriteImage(Image(1, 1), folder / "a.png");
    folder.Write("model.obj", "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    const std::string scene =
        folder.Write("scene.toml", "object = [{model = 'model.obj'}, {shape = 'box', texture = 'b.png'}]");
    auto world = std::make_unique<lab::World>(scene);
    const auto reload = [&](std::size_t object) {
        EXPECT_TRUE(world->files.IsOutOfDate());
        world = std::make_unique<lab::World>(scene, world.get());
        EXPECT_FALSE(world->files.IsOutOfDate());
        return world->objects.at(object).mesh->Materials().at(0);
    };

    folder.Write("model.mtl", "newmtl a\nKd 1 0 0\nmap_Kd a.png\n"); // it was missing
    EXPECT_EQ(reload(0).color, glm::vec4(1, 0, 0, 1));
    WriteImage(Image(3, 1), folder / "b.png");
    EXPECT_EQ(reload(1).texture->width, 3);
    WriteImage(Image(5, 1), folder / "a.png"); // of a model that the last reload took over unread
    EXPECT_EQ(reload(0).texture->width, 5);
    folder.Write("model.mtl", "newmtl a\nKd 0 1 0\n");
    EXPECT_EQ(reload(0).color, glm::vec4(0, 1, 0, 1));
}

} // namespace
} // namespace gnomon::test::scene_file
