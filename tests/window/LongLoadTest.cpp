#include "support/Desktop.h"
#include "support/Pixels.h"

#include <chrono>

namespace gnomon::test::long_load {
namespace {

std::string SlowObj()
{
    std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (int i = 0; i < 9'000'000; ++i) {
        obj += "f 1 2 3\n";
    }
    return obj;
}

TEST(LongLoad, TheWindowCanBeClosedBeforeItEnds)
{
    const TempFolder folder;
    const std::string model = folder.Write("slow.obj", SlowObj());

    Desktop desktop;
    desktop.Start("tutorial24", {"--size", "320x200"});
    desktop.Drop(model);
    ASSERT_TRUE(desktop.App().ComesToPrint("Loading slow.obj"));
    desktop.CloseWindow();
    const Outcome outcome = desktop.App().Wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::Not(testing::HasSubstr("assembling")));
}

TEST(LongLoad, APointerThatMovesMeanwhileDoesNotTurnTheCameraLater)
{
    const TempFolder folder;
    Desktop desktop;
    desktop.Start("tutorial24", {"--size", "480x320"});
    desktop.Drop(folder.Write("slow.obj", SlowObj() + "f 1 2 4\n")); // refused in the end, so the frames stay quick
    ASSERT_TRUE(desktop.App().ComesToPrint("Loading slow.obj"));
    desktop.Do({"mousemove", "--window", desktop.Window(), "300", "280"});
    ASSERT_TRUE(Eventually([&] { return desktop.App().ErrorsSoFar().find("slow.obj") != std::string::npos; }, 300.0));

    desktop.Snap();
    desktop.Do({"key", "Tab"});
    desktop.Snap();
    desktop.Do({"mousemove_relative", "40", "0"});
    const glm::vec3 direction = desktop.Quit().Vector("camera_direction");
    EXPECT_NEAR(glm::degrees(std::atan2(-direction.x, direction.z)), 40.0f * 58.0f / 400.0f, 0.01f);
}

} // namespace
} // namespace gnomon::test::long_load
