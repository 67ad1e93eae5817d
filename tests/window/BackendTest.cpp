#include "app/Keys.h"
#include "backend/GlutPointer.h"
#include "support/Desktop.h"
#include "support/Pixels.h"

#include <utility>

namespace gnomon::test::backend {
namespace {

constexpr glm::vec3 kHome(3, 8, -10);

glm::vec3 HomeDirection()
{
    return glm::normalize(glm::vec3(0, -0.2f, 1));
}

// How far the camera has turned to its right from +Z.
float DegreesRight(const Outcome& outcome)
{
    const glm::vec3 direction = outcome.Vector("camera_direction");
    return glm::degrees(std::atan2(-direction.x, direction.z));
}

class Backend : public testing::TestWithParam<const char*> {
protected:
    static void Start(Desktop& desktop, const Words& arguments = {})
    {
        desktop.Start("tutorial24", Words{"--backend", GetParam(), "--size", "480x320", "--time", "0"} + arguments);
    }

    // The demo under gdb. At that function it prints "stopped", and waits for a file named "go".
    static Words StoppingAt(const std::string& function)
    {
        return Words{"ASAN_OPTIONS=detect_leaks=0", "gdb", "-nx", "-batch", "-ex", "set breakpoint pending on"} +
               Words{"-ex", "tbreak " + function, "-ex", "run"} +
               Words{"-ex", "shell echo stopped; while [ ! -e go ]; do sleep 0.1; done", "-ex", "continue"} +
               Words{"--args", Bin("tutorial24"), "--backend", GetParam(), "--size", "480x320"};
    }

    static Image Headless(const std::string& size) { return Screenshot("tutorial24", {"--size", size}); }

    // For a still scene. ImGui hides a new panel for a frame while it measures it, and a look can catch a frame that
    // has only half arrived. So this waits until the panel covers the same part of the picture twice running.
    static Image LookWithPanel(Desktop& desktop)
    {
        Image screen;
        int covered = 0;
        EXPECT_TRUE(Eventually([&] {
            const Image picture = desktop.Snap();
            screen = desktop.Look();
            const int before = std::exchange(covered, CountDifferent(screen, picture, 1));
            return covered == before && covered > 10000 && covered < picture.width * picture.height / 2;
        })) << "the window should show the picture and a panel, but "
            << covered << " pixels differ from the picture";
        return screen;
    }

    static void ExpectStill(Desktop& desktop)
    {
        desktop.Snap();
        const Image before = desktop.Snap();
        desktop.Step({{"getmouselocation"}});
        EXPECT_EQ(CountDifferent(before, desktop.Snap()), 0);
    }
};

TEST_P(Backend, DrawsTheSamePictureAsHeadlessWithTheOverlayOnTop)
{
    Desktop desktop;
    Start(desktop);
    const Image picture = desktop.Snap();
    EXPECT_EQ(CountDifferent(picture, Headless("480x320")), 0);

    // The overlay fills some of the top left; the rest of the window is the picture itself.
    EXPECT_LT(CountDifferent(LookWithPanel(desktop), picture), 480 * 320 / 2);
    EXPECT_EQ(desktop.Quit().err, "");
}

TEST_P(Backend, AScreenshotBeforeTheFirstFrameHasThePicture)
{
    const Desktop desktop;
    const Process program(desktop.Environment() + StoppingAt("gnomon::App::Run") + Words{"--time", "0"});
    ASSERT_TRUE(program.ComesToPrint("stopped", 120.0));
    desktop.Do({"search", "--name", "Tutorial", "mousemove", "--window", "%1", "400", "280"});
    desktop.Do({"key", "F12"});
    program.Folder().Write("go", "");
    ASSERT_TRUE(program.ComesToPrint("screenshot-1.png", 120.0));
    EXPECT_EQ(CountDifferent(ReadImage(program.Folder() / "screenshot-1.png"), Headless("480x320")), 0);
}

TEST_P(Backend, HeldKeysCombine)
{
    Desktop desktop;
    Start(desktop);
    desktop.Do({"keydown", "w", "keydown", "d", "sleep", "0.6", "keyup", "w", "keyup", "d"});
    const glm::vec3 moved = desktop.Quit().Vector("camera_position") - kHome;
    EXPECT_GT(moved.z, 0.5f);
    EXPECT_LT(moved.x, -0.5f); // facing +Z, the right is -X
    EXPECT_LT(glm::length(moved), 15.0f);
}

TEST_P(Backend, RightDragLooksAndAFreeMouseDoesNot)
{
    Desktop desktop;
    Start(desktop);
    desktop.Do({"mousemove",
                "900",
                "700",
                "mousemove",
                "--window",
                desktop.Window(),
                "350",
                "250",
                "sleep",
                "0.3",
                "mousedown",
                "3",
                "mousemove_relative",
                "80",
                "0",
                "mouseup",
                "3",
                "mousemove_relative",
                "--",
                "-30",
                "20"});
    EXPECT_NEAR(DegreesRight(desktop.Quit()), 80.0f * 58.0f / 400.0f, 0.01f);
}

TEST_P(Backend, CapturingDoesNotJumpAndThenTheMouseLooksWithoutEnd)
{
    Desktop desktop;
    Start(desktop);
    desktop.Do({"key", "Tab"});
    for (int i = 0; i < 6; ++i) {
        desktop.Snap();
        desktop.Snap();
        desktop.Do({"mousemove_relative", "100", "0"});
    }
    const Outcome outcome = desktop.Quit();
    EXPECT_NEAR(DegreesRight(outcome), 600.0f * 58.0f / 400.0f, 0.01f);
    EXPECT_NEAR(outcome.Vector("camera_direction").y, HomeDirection().y, 1e-4f);
}

TEST_P(Backend, CapturingAgainDoesNotJump)
{
    Desktop desktop;
    Start(desktop);
    const auto thenSettle = [&](const Words& input) {
        desktop.Do(input);
        desktop.Snap();
        desktop.Snap();
    };
    thenSettle({"key", "Tab"});
    thenSettle({"mousemove_relative", "100", "0"});
    thenSettle({"key", "Tab"});
    thenSettle({"key", "Tab"});
    thenSettle({"mousemove_relative", "1", "0"}); // which may only tell where the pointer is
    thenSettle({"mousemove_relative", "50", "0"});
    EXPECT_NEAR(DegreesRight(desktop.Quit()) * 400.0f / 58.0f, 150.5f, 0.6f); // in pixels
}

TEST_P(Backend, AStopAtABreakpointLeavesTheMouseFreeAndTheViewWhereItWas)
{
    Desktop desktop;
    desktop.StartCommand(StoppingAt("gnomon::App::WheelCB") + Words{"--stats"});
    desktop.Do({"key", "Tab"});
    desktop.Snap();
    desktop.Do({"mousemove_relative", "40", "0"});
    desktop.Snap();
    desktop.Do({"click", "4"});
    ASSERT_TRUE(Eventually([&] { return desktop.App().OutputSoFar().ends_with("stopped\n"); }));
    EXPECT_FALSE(desktop.IsPointerGrabbed());
    desktop.Do({"mousemove_relative", "--", "-150", "-40", "sleep", "1.2"});
    desktop.App().Folder().Write("go", "");
    desktop.Snap();
    desktop.Do({"mousemove_relative", "--", "-50", "0"});
    EXPECT_NEAR(DegreesRight(desktop.Quit()), 40.0f * 58.0f / 400.0f, 0.01f);
}

TEST_P(Backend, TheKeysThatMoveKeepTheirPlacesOnOtherLayouts)
{
    for (const char* layout : {"fr", "ru"}) {
        Desktop desktop;
        ASSERT_EQ(RunCommand(desktop.Environment() + Words{"setxkbmap", layout}).status, 0);
        Start(desktop);
        desktop.Do({"keydown", "25", "sleep", "0.3", "keyup", "25"}); // X11's number for the place of W
        const glm::vec3 moved = desktop.Quit().Vector("camera_position") - kHome;
        EXPECT_TRUE(Near(glm::normalize(moved), HomeDirection())) << layout;
    }
}

TEST_P(Backend, KeysAreLabelledByTheUsersLayout)
{
    const Desktop desktop;
    ASSERT_EQ(RunCommand(desktop.Environment() + Words{"setxkbmap", "fr"}).status, 0);
    SetEnvironment(desktop.Environment());
    Program program("Lesson");
    program.AddKeyHelp("Ctrl+Z, Q", "a shortcut keeps its letter");
    const auto backend = (GetParam() == std::string("glut") ? MakeGlutBackend : MakeGlfwBackend)({"Lesson", {64, 64}});
    const std::vector<KeyHelp> lines = DescribeKeys(program, *backend, false);
    EXPECT_EQ(lines.at(0).keys, "Z Q S D");
    EXPECT_EQ(lines.at(2).keys, "Ctrl+Z, A");
}

TEST_P(Backend, TheWindowAndItsPanelsGrowWithTheDisplaysScale)
{
    // The window's width, and how many pixels the overlay covers.
    const auto measure = [](const std::string& dpi, const Words& arguments) {
        Desktop desktop(false, "2200x1300");
        RunCommand(desktop.Environment() + Words{"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                                                 "RESOURCE_MANAGER", "Xft.dpi: " + dpi});
        desktop.Start("lesson-first-triangle", Words{"--backend", GetParam(), "--time", "0"} + arguments);
        desktop.Do({"mousemove", "790", "590"});
        const Image screen = LookWithPanel(desktop);
        return std::pair(screen.width, static_cast<double>(CountDifferent(screen, desktop.Snap())));
    };
    const auto [usualWidth, usualPanel] = measure("96", {});
    const auto [width, panel] = measure("144", {});
    EXPECT_EQ(usualWidth, 1280);
    EXPECT_EQ(width, 1920);
    EXPECT_NEAR(panel / usualPanel, 1.5 * 1.5, 0.3);
    EXPECT_EQ(measure("192", {}).first, 1980);                                   // 2560 would not fit
    const auto [smallWidth, smallPanel] = measure("192", {"--size", "800x600"}); // no room for larger panels
    EXPECT_EQ(smallWidth, 800);
    EXPECT_NEAR(smallPanel / usualPanel, 1.0, 0.02); // a window rounds the triangle's edges otherwise
}

// Where a blit cannot be trusted with sRGB, as on macOS, the picture reaches the window another way.
TEST_P(Backend, TheWindowShowsTheSameColoursOnOpenGL41)
{
    const auto look = [](const std::string& version) {
        Desktop desktop;
        desktop.Start("tutorial24", {"--backend", GetParam(), "--size", "480x320", "--time", "0", "--samples", "4"},
                      {"MESA_GL_VERSION_OVERRIDE=" + version});
        Image screen = LookWithPanel(desktop);
        std::fill(&screen.At(0, 40), screen.pixels.data() + screen.pixels.size(), glm::u8vec4(0)); // the frame rate
        EXPECT_EQ(desktop.Quit().err, "");
        return screen;
    };
    EXPECT_EQ(CountDifferent(look("4.1"), look("4.5"), 1), 0);
}

TEST_P(Backend, AKeyDoesNotStickAfterShift)
{
    Desktop desktop;
    Start(desktop);
    desktop.Do({"keydown", "w", "keydown", "Shift_L", "keyup", "w"}); // Shift stays down
    ExpectStill(desktop);
}

TEST_P(Backend, AKeyDoesNotStickAfterALossOfFocus)
{
    Desktop desktop;
    Start(desktop);
    const std::string root = desktop.Do({"search", "--maxdepth", "0", "--name", ""});
    desktop.Do({"windowfocus", desktop.Window(), "keydown", "s", "sleep", "0.3", "mousemove", "1000", "760",
                "windowfocus", std::to_string(std::stoul(root)), "sleep", "0.3", "keyup", "s", "sleep", "0.3",
                "windowfocus", desktop.Window()});
    ExpectStill(desktop);
    EXPECT_LT(desktop.Quit().Vector("camera_position").z, kHome.z);
}

TEST_P(Backend, TheWheelZoomsAndRResets)
{
    Desktop desktop;
    Start(desktop);
    const Image first = desktop.Snap();
    desktop.Do({"key", "e", "click", "4"});
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), first) > 10000; }));
    desktop.Do({"key", "r"});
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), first) == 0; }));
    desktop.Do({"click", "4"});
    EXPECT_NEAR(desktop.Quit().Number("camera_fov"), 0.9 * 58.0, 1e-3);
}

TEST_P(Backend, KeysSwitchSettingsAndMoveTheLight)
{
    Desktop desktop;
    Start(desktop);
    desktop.Do({"key", "m", "1"});
    const Image expected = Screenshot("tutorial24", {"--size", "480x320", "--show-map", "--sun"});
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), expected) == 0; }));
    desktop.Do({"keydown", "j", "sleep", "0.4", "keyup", "j"});
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), expected, 20) > 1000; }));
}

TEST_P(Backend, SpacePausesTheAnimation)
{
    Desktop desktop;
    desktop.Start("tutorial24", {"--backend", GetParam(), "--size", "480x320"});
    const Image first = desktop.Snap();
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), first) > 0; }));
    desktop.Do({"key", "space"});
    ExpectStill(desktop);
}

TEST_P(Backend, FollowsAResize)
{
    Desktop desktop;
    Start(desktop);
    desktop.Do(
        {"windowsize", desktop.Window(), "1", "1", "sleep", "0.3", "windowsize", desktop.Window(), "601", "433"});
    ASSERT_TRUE(Eventually([&] { return desktop.Snap().width == 601; }));
    EXPECT_EQ(CountDifferent(desktop.Snap(), Headless("601x433")), 0);
    EXPECT_EQ(desktop.Quit().err, "");
}

TEST_P(Backend, FillsTheScreenAndComesBack)
{
    Desktop desktop(true);
    Start(desktop, {"--fullscreen"});
    EXPECT_TRUE(Eventually([&] { return desktop.Snap().width == 1024; }));
    desktop.Do({"key", "F11"});
    EXPECT_TRUE(Eventually([&] { return desktop.Snap().width == 480; }));
    desktop.Do({"key", "F11"});
    EXPECT_TRUE(Eventually([&] { return desktop.Snap().height == 768; }));
    EXPECT_EQ(desktop.Quit().err, "");
}

TEST_P(Backend, RestsWhileMinimised)
{
    Desktop desktop(true);
    Start(desktop);
    desktop.Do({"windowminimize", "--sync", desktop.Window()});
    EXPECT_TRUE(desktop.ComesToRest());

    desktop.Do({"windowactivate", "--sync", desktop.Window()});
    EXPECT_EQ(CountDifferent(desktop.Snap(), Headless("480x320")), 0);
    EXPECT_EQ(desktop.Quit().err, "");
}

TEST_P(Backend, TheCloseButtonEndsItProperly)
{
    Desktop desktop;
    Start(desktop, {"--frames", "1000000", "--screenshot", "last.png"});
    desktop.CloseWindow();
    const Outcome outcome = desktop.App().Wait(30.0);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(CountDifferent(ReadImage(desktop.App().Folder() / "last.png"), Headless("480x320")), 0);
}

TEST_P(Backend, TooOldAnOpenGLIsOneClearMessage)
{
    const Desktop desktop;
    const Outcome outcome = RunCommand(
        desktop.Environment() + Words{"MESA_GL_VERSION_OVERRIDE=2.1", Bin("tutorial24"), "--backend", GetParam()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("tutorial24: [^\n]*OpenGL 3\\.3[^\n]*\n"));
}

INSTANTIATE_TEST_SUITE_P(Window, Backend, testing::Values("glfw", "glut"), [](const auto& test) { return test.param; });

TEST(GlutPointer, DoesNotSpinWhereWarpsAreRefused)
{
    GlutPointer pointer;
    pointer.Capture(true);
    for (int step = 0; step < 10; ++step) {
        const auto x = static_cast<float>(300 + step);
        EXPECT_EQ(pointer.MoveTo({x, 100.0f}), glm::vec2(x, 100.0f));
        EXPECT_TRUE(pointer.WantsWarp({200.0f, 100.0f}));
    }
}

TEST(Drop, AGoodFileTakesTheModelsPlaceAndABadOneChangesNothing)
{
    const TempFolder folder;
    const std::string good = folder.Write("good.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Desktop desktop;
    desktop.Start("tutorial24", {"--size", "480x320", "--time", "0"});
    const Image expected = Screenshot("tutorial24", {"--size", "480x320", "--model", good});

    desktop.Drop(good);
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), expected) == 0; }));
    desktop.Drop(folder.Write("bad.obj", "v 0 0 0\n"));
    desktop.Snap();
    EXPECT_EQ(CountDifferent(desktop.Snap(), expected), 0);
    EXPECT_THAT(desktop.Quit().err, testing::HasSubstr("bad.obj"));
}

} // namespace
} // namespace gnomon::test::backend
