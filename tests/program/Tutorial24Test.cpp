#include "support/Pixels.h"
#include "support/Process.h"
#include <gnomon/core/Files.h>
#include <gnomon/core/Text.h>

#include <set>

namespace gnomon::test::tutorial24 {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr Pinhole kEye{{3, 8, -10}, {0, -0.2f, 1}, 58.0f, {640, 360}};
constexpr glm::vec3 kLight(-20, 20, 1);

Image Demo(const Words& arguments = {})
{
    return Screenshot("tutorial24", Words{"--size", "640x360"} + arguments);
}

std::string CubeObj(float size, float offset)
{
    std::string obj;
    for (unsigned i = 0; i < 8; ++i) {
        obj += "v";
        for (const unsigned bit : {1U, 2U, 4U}) {
            obj += " " + std::to_string(offset + ((i & bit) ? size : 0.0f));
        }
        obj += "\n";
    }
    return obj + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

TEST(Tutorial24, IsBrightRepeatableAndLeavesNoTrace)
{
    Process process({Bin("tutorial24"), "--headless", "--stats"});
    const Outcome outcome = process.Wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(std::filesystem::is_empty(process.Folder().Path()));
    EXPECT_TRUE(Near(outcome.Vector("camera_position"), kEye.eye));
    EXPECT_TRUE(Near(outcome.Vector("camera_direction"), glm::normalize(kEye.forward)));
    EXPECT_EQ(outcome.Number("shadow_views_drawn"), 1);
    for (const char* name : {"triangles", "draw_calls", "first_frame_ms", "frame_ms"}) {
        EXPECT_GT(outcome.Number(name), 0) << name;
    }

    EXPECT_GT(MeanBrightness(Demo()), 140.0f);
    EXPECT_EQ(CountDifferent(Demo(), Demo()), 0);
}

TEST(Tutorial24, AHeadlessFrameIsASixtiethOfASecond)
{
    const Image atHalfASecond = Demo({"--time", "0.5"});
    EXPECT_EQ(CountDifferent(Demo({"--frames", "31"}), atHalfASecond), 0);
    EXPECT_GT(CountDifferent(Demo(), atHalfASecond), 1000);
}

TEST(Tutorial24, EachSwitchChangesThePicture)
{
    const Image plain = Demo();
    for (const char* flag : {"--show-map", "--from-light", "--sun", "--lamp", "--samples=4"}) {
        EXPECT_GT(CountDifferent(plain, Demo({flag}), 8), 1000) << flag;
    }
}

TEST(Tutorial24, AShadowLeavesExactlyTheAmbientLight)
{
    const TempFolder folder;
    const Image shadowed = Demo({"--model", folder.Write("cube.obj", CubeObj(1, 0))});
    const Image open = Demo({"--model", folder.Write("pole.obj", "v 0 0 0\nv 0.001 0 0\nv 0 1 0\nf 1 2 3\n")});

    const glm::vec3 point(6.0f, 0.0f, 3.0f); // behind the cube, which is about 5 wide and high
    const glm::ivec2 pixel = kEye.PixelOf(point);
    const float distance = glm::distance(point, kLight);
    const float direct = 0.9f * (kLight.y / distance) / (1.0f + 0.01f * distance);
    EXPECT_TRUE(Shows(shadowed.At(pixel.x, pixel.y), ToLinear(open.At(pixel.x, pixel.y)) * 0.1f / (0.1f + direct)));
}

TEST(Tutorial24, AModelOfAnySizeAndPlaceStandsInTheSameSpot)
{
    const TempFolder folder;
    const Image unit = Demo({"--model", folder.Write("unit.obj", CubeObj(1, 0))});
    EXPECT_GT(CountDifferent(unit, Demo(), 20), 10000);
    EXPECT_LT(CountDifferent(unit, Demo({"--model", folder.Write("tiny.obj", CubeObj(0.001f, -0.5f))}), 8), 30);
    EXPECT_LT(CountDifferent(unit, Demo({"--model", folder.Write("huge.obj", CubeObj(25000, 1e6f))}), 8), 30);
}

struct Mistake {
    const char* name;
    Words environment;
    Words arguments;
    int status;
    const char* message;
};

class BadInput : public testing::TestWithParam<Mistake> {};

TEST_P(BadInput, GivesOneMessageAndTheRightStatus)
{
    const Outcome outcome = RunCommand(GetParam().environment + Words{Bin("tutorial24")} + GetParam().arguments);
    EXPECT_EQ(outcome.status, GetParam().status);
    EXPECT_THAT(outcome.err, AllOf(testing::StartsWith("tutorial24: "), HasSubstr(GetParam().message)));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(
    Tutorial24, BadInput,
    testing::Values(
        Mistake{"NoDisplay", {}, {}, 1, "--headless"},
        Mistake{"NoDisplayForGlut", {}, {"--backend", "glut"}, 1, "--headless"},
        Mistake{
            "OldOpenGL", {"LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=2.1"}, {"--headless"}, 1, "OpenGL 3.3"},
        Mistake{"MissingModel", {}, {"--headless", "--model", "%s%n.obj"}, 1, "%s%n.obj: cannot be read"},
        Mistake{"FolderAsModel", {}, {"--headless", "--model", "."}, 1, "directory"},
        Mistake{"UnwritableScreenshot", {}, {"--headless", "--screenshot", "no/such.png"}, 1, "no/such.png"},
        Mistake{"FullDisk", {}, {"--headless", "--screenshot", "/dev/full"}, 1, "No space"},
        Mistake{"ZeroSize", {}, {"--size", "0x10"}, 2, "--size"},
        Mistake{"HalfASize", {}, {"--size", "640"}, 2, "1280x720"},
        Mistake{"HugeSize", {}, {"--headless", "--size", "99999x10"}, 1, "limit"},
        Mistake{"TooManySamples", {}, {"--headless", "--samples", "999"}, 1, "limit"},
        Mistake{"NoFrames", {}, {"--frames", "0"}, 2, "--frames"},
        Mistake{"NotATime", {}, {"--time", "nan"}, 2, "--time"},
        Mistake{"UnknownBackend", {}, {"--backend", "sdl"}, 2, "glfw, glut"},
        Mistake{"UnknownFlag", {}, {"--shadows"}, 2, "--shadows"}),
    [](const auto& test) { return test.param.name; });

TEST(Tutorial24, AScreenshotsNameIsOnlyAName)
{
    Process process({Bin("tutorial24"), "--headless", "--size", "32x16", "--screenshot", "gif:%d[0].png"});
    EXPECT_EQ(process.Wait().status, 0);
    EXPECT_THAT(ReadBytes(process.Folder() / "gif:%d[0].png"), testing::StartsWith("\x89PNG"));
}

TEST(AnimationFlag, ChoosesABareModelsClipInBothPrograms)
{
    const std::string crane = DataPath("Content/models/crane.glb").string();
    for (const Words& start : {Words{"tutorial24", "--model", crane}, Words{"shadowlab", crane}}) {
        const Words common = Words(start.begin() + 1, start.end()) + Words{"--size", "320x180", "--time", "0.5"};
        const auto shot = [&](const Words& flags) { return Screenshot(start[0], common + flags); };
        const Image first = shot({});
        EXPECT_EQ(CountDifferent(first, shot({"--animation", "dance"})), 0);
        EXPECT_GT(CountDifferent(first, shot({"--animation", "2"})), 200);
        EXPECT_GT(CountDifferent(first, shot({"--animation", "none"})), 200);
        const Outcome wrong = RunCommand(Words{Bin(start[0]), "--headless", "--animation", "3"} + common);
        EXPECT_EQ(wrong.status, 1);
        EXPECT_THAT(wrong.err, testing::HasSubstr("2 \"peck\""));
    }
}

TEST(Diagnose, DescribesTheMachineAndPassesOnASoundDriver)
{
    const Outcome outcome = RunCommand({"MESA_GL_VERSION_OVERRIDE=3.3", Bin("tutorial24"), "--headless", "--diagnose"});
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.Text("opengl"), testing::StartsWith("3.3"));
    EXPECT_THAT(outcome.Text("libraries"), testing::ContainsRegex("glfw3 3\\..*assimp [0-9].*embree [0-9].*imgui 1"));
    EXPECT_GE(outcome.Number("max_texture_size"), 1024);
    EXPECT_THAT(outcome.Text("check traced"), testing::StartsWith("ok"));
    EXPECT_EQ(outcome.Number("failed_checks"), 0);
}

TEST(Diagnose, FailsOnADriverThatDrawsNothingAndStillNamesTheSystemWithNoDriver)
{
    const Outcome broken = RunCommand({"GALLIUM_NOOP=true", Bin("tutorial24"), "--headless", "--diagnose"});
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.Text("check one map"), testing::StartsWith("FAILED"));

    const Outcome old = RunCommand({"MESA_GL_VERSION_OVERRIDE=3.1", Bin("tutorial24"), "--headless", "--diagnose"});
    EXPECT_EQ(old.status, 1);
    EXPECT_NE(old.Text("system"), "unknown");
}

TEST(ShowShaders, WritesEachAsOneFileFromFewPartsWithNoUnusedBranch)
{
    const TempFolder folder;
    const Words command = {Bin("tutorial24"), "--headless", "--size", "32x32", "--show-shaders", folder / "shaders"};
    ASSERT_EQ(RunCommand(command).err, "");
    for (const auto& [name, mostParts] :
         {std::pair("lighting-2.frag", 7U), {"shadow_map.vert", 3U}, {"shadow_map.frag", 2U}}) {
        const std::string text = ReadText(folder / "shaders/" + name);
        std::set<std::string_view> parts;
        for (std::string_view rest = text; !rest.empty();) {
            if (const std::string_view line = TakeLine(rest); line.starts_with("// ---- ")) {
                parts.insert(line.substr(0, line.rfind(':')));
            }
        }
        EXPECT_THAT(parts.size(), testing::AllOf(testing::Ge(2U), testing::Le(mostParts))) << name;
        EXPECT_THAT(text, testing::Not(testing::ContainsRegex("\n#(if|else|include|pragma)|discard;"))) << name;
    }
    EXPECT_THAT(ReadText(folder / "shaders/lighting-2.frag"), testing::HasSubstr("texture(gColorMap"));

    folder.Write("shaders/shadow_map.vert", "my own");
    EXPECT_THAT(RunCommand(command).err, testing::HasSubstr("not replaced"));
    EXPECT_EQ(ReadText(folder / "shaders/shadow_map.vert"), "my own");
}

} // namespace
} // namespace gnomon::test::tutorial24
