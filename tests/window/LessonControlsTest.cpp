// What only a window can show of the lessons: the wheel, and options that change while they run.
#include "support/Desktop.h"
#include "support/Pixels.h"

#include <numbers>

namespace gnomon::test::lesson_controls {
namespace {

// Pressing the keys must give the picture that the flags give, which each lesson's own tests check.
void ExpectKeysMatchFlags(const std::string& lesson, const Words& keys, const Words& flags)
{
    const Words common{"--size", "480x320", "--time", "2", "--samples", "0"};
    const Image expected = Screenshot(lesson, common + flags);
    Desktop desktop;
    desktop.Start(lesson, common);
    EXPECT_GT(CountDifferent(desktop.Snap(), expected), 0);
    desktop.Do(Words{"key"} + keys);
    EXPECT_TRUE(Eventually([&] { return CountDifferent(desktop.Snap(), expected) == 0; })) << lesson;
}

TEST(LessonControls, KeysDoWhatFlagsDo)
{
    ExpectKeysMatchFlags("lesson-transforms", {"p", "o", "h", "f", "c", "l"},
                         {"--projection", "orthographic", "--order", "move-turn", "--no-pop", "--no-axes", "--camera",
                          "drone", "--light", "eye"});
    ExpectKeysMatchFlags(
        "lesson-lighting-terms", {"1", "l", "h", "g", "i"},
        {"--no-ambient", "--light", "directional", "--highlight", "blinn", "--shading", "flat", "--no-insets"});
    ExpectKeysMatchFlags("lesson-lit-texture", {"m", "h", "n"}, {"--no-mipmaps", "--highlight", "before", "--no-spin"});
    ExpectKeysMatchFlags("lesson-normal-matrix", {"m", "n", "3", "t"},
                         {"--matrix", "model", "--normals", "all", "--no-specular", "--no-texture"});
    ExpectKeysMatchFlags("lesson-toon-and-dissolve", {"b", "p", "h", "g"},
                         {"--bands", "5", "--no-pulse", "--no-erode-shadow", "--no-glow"});
}

TEST(LessonControls, KeysDoWhatFlagsDoInTheFirstShadowLessons)
{
    ExpectKeysMatchFlags("lesson-depth-map", {"v", "f"}, {"--show", "stored", "--fit"});
    ExpectKeysMatchFlags("lesson-shadow-artefacts", {"n", "n", "n", "c", "m"},
                         {"--artefact", "back-projection", "--show", "fault", "--show-map"});
    ExpectKeysMatchFlags("lesson-percentage-closer-filtering", {"f", "f", "f", "k", "n", "b", "g", "m"},
                         {"--average", "answers", "--kernel", "7", "--map-size", "512", "--no-bilinear",
                          "--no-grow-bias", "--show-map"});
    ExpectKeysMatchFlags("lesson-point-shadows", {"t", "m", "c"}, {"--no-tint", "--no-show-maps", "--no-cull"});
}

TEST(LessonControls, ShiftAndAClickProbesThatPixel)
{
    Desktop desktop;
    desktop.Start("tutorial24", {"--size", "640x360", "--time", "0"});
    const Process& program = desktop.App();
    desktop.Step({{"mousemove", "--window", desktop.Window(), "560", "330"},
                  {"keydown", "shift"},
                  {"click", "1"},
                  {"keyup", "shift"}});
    EXPECT_TRUE(program.ComesToPrint("verdict: lit"));
    EXPECT_THAT(program.OutputSoFar(), testing::HasSubstr("\npixel: 560 330\n"));
}

TEST(LessonControls, TheWheelZoomsLightingTerms)
{
    Desktop desktop;
    desktop.Start("lesson-lighting-terms", {"--size", "640x320", "--time", "0", "--no-insets"});
    const auto showsFov = [&](float degrees) {
        // A sphere of radius 1 from 4 away fills a cone whose tangent is 1 / sqrt(15).
        const float radius = 160.0f / std::sqrt(15.0f) / std::tan(glm::radians(degrees) / 2.0f);
        const Image image = desktop.Snap();
        const int covered = CountDifferent(image, Image(640, 320, image.At(0, 0)));
        return std::abs(std::sqrt(static_cast<float>(covered) / std::numbers::pi_v<float>) - radius) < 1.5f;
    };
    EXPECT_TRUE(showsFov(35.0f));
    desktop.Step({{"mousemove", "--window", desktop.Window(), "620", "300"}, {"click", "4"}});
    EXPECT_TRUE(Eventually([&] { return showsFov(0.9f * 35.0f); }));
}

} // namespace
} // namespace gnomon::test::lesson_controls
