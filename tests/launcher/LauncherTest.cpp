// gnomon-examine, on programs that know nothing of it.
#include "support/Desktop.h"
#include <gnomon/core/Files.h>

#include <gmock/gmock.h>

namespace gnomon::test::launcher {
namespace {

using testing::HasSubstr;

std::string Own(const std::string& name)
{
    return GNOMON_BUILD_DIR "/tests/Own" + name;
}

TEST(Launcher, ExaminesAnUnchangedProgramWithEachWindowLibrary)
{
    const Desktop desktop;
    for (const char* library : {"Glfw", "Glut", "Egl"}) {
        for (const auto& [habit, finding] : {std::pair("minimap", "none"), {"flipped_v", "wrong-lookup"}}) {
            Process process(desktop.Environment() + Words{Bin("gnomon-examine"), Own(library), "window", habit});
            const Outcome outcome = process.Wait(100.0);
            EXPECT_EQ(outcome.status, 0) << outcome.err;
            EXPECT_EQ(outcome.Text("finding"), finding) << library << '\n' << outcome.out;
            EXPECT_THAT(ReadText(process.Folder() / "gnomon_examine.html"), HasSubstr(finding));
        }
    }
}

TEST(Launcher, WaitsForAKeyIfTheUserWalks)
{
    const Desktop desktop;
    Process process(desktop.Environment() + Words{Bin("gnomon-examine"), "--walk", Own("Glfw"), "window", "no_bias"});
    ASSERT_TRUE(process.ComesToPrint("F9"));
    EXPECT_FALSE(process.ComesToPrint("finding", 2.0));
    desktop.Do({"keydown", "F9"});
    EXPECT_EQ(process.Wait(100.0).Text("finding"), "acne");
}

TEST(Launcher, SaysWhyItCannotStartAProgram)
{
    const Outcome outcome = RunCommand({Bin("gnomon-examine"), "my-shadows"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("write ./ in front"));
    EXPECT_EQ(RunCommand({Bin("gnomon-examine")}).status, 2);
}

TEST(Launcher, TheHeaderGivesOneErrorUnderAnOldStandard)
{
    const std::string header = GNOMON_SOURCE_DIR "/Include/gnomon_examine.h";
    const std::string errors = RunCommand({"g++", "-std=c++11", "-fsyntax-only", "-include", "GL/glew.h", header}).err;
    EXPECT_THAT(errors, HasSubstr("needs C++17"));
    EXPECT_EQ(errors.find("error:"), errors.rfind("error:"));
}

} // namespace
} // namespace gnomon::test::launcher
