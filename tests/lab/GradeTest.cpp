#include "grade/Grade.h"
#include "grade/Export.h"
#include "lab/Bench.h"
#include "lab/StudentRenderer.h"
#include "support/Process.h"
#include "support/Random.h"

#include <cstring>

namespace gnomon::test::grade {
namespace {

using lab::Diagnosis;
using testing::HasSubstr;

constexpr glm::ivec2 kSize(480, 270);

// Boxes and a thin board that stand on the ground, and a ball in the air.
std::string SeededScene(int seed)
{
    Random random(seed);
    const auto above = [&](float lowest, float highest) {
        const float elevation = glm::radians(random.Between(lowest, highest));
        const float azimuth = random.Between(0.0f, 6.283f);
        return glm::vec3(std::cos(elevation) * std::cos(azimuth), std::sin(elevation),
                         std::cos(elevation) * std::sin(azimuth));
    };
    const glm::vec3 eye = 11.0f * above(35, 60);
    std::string toml = CameraAt(eye, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {24, 1, 24});
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 size = random.InBox({0.6f, 1.5f, 0.6f}, {1.6f, 3, 1.6f});
        toml += Shape("box", random.InBox({-3, 0, -3}, {3, 0, 3}) + glm::vec3(0, 0.5f * size.y, 0), size,
                      "rotation = " + Toml({0, random.Between(0, 90), 0}));
    }
    toml += Shape("sphere", random.InBox({-3, 1.5f, -3}, {3, 2, 3}), glm::dvec3(1.5));
    const glm::vec3 toLight = above(30, 55);
    const glm::vec3 place = 4.2f * glm::normalize(glm::vec3(eye.x, 0, eye.z));
    toml += Shape("box", place + glm::vec3(0, 0.35f, 0), {2, 0.7, 0.1},
                  "rotation = " + Toml({0, glm::degrees(std::atan2(toLight.x, toLight.z)), 0}));
    const std::array lights = {Spot(16.0f * toLight, -toLight, 30), Point(13.0f * toLight), Sun(-toLight)};
    return toml + lights.at(static_cast<std::size_t>(seed % 3)) + "[shadows]\nsize = 1024\n";
}

TEST(Grading, NamesTheClassicMistakesAndNeverCallsOneCorrect)
{
    const std::vector<std::pair<Mistake, Diagnosis>> expected = {
        {Mistake::NoBias, Diagnosis::Acne},        {Mistake::TooMuchBias, Diagnosis::Detached},
        {Mistake::SmallMap, Diagnosis::Coarse},    {Mistake::ReversedComparison, Diagnosis::Inverted},
        {Mistake::NoDivide, Diagnosis::Misplaced}, {Mistake::NoRemap, Diagnosis::Misplaced},
        {Mistake::FlippedV, Diagnosis::Misplaced}, {Mistake::OtherMatrix, Diagnosis::Misplaced}};
    int right = 0;
    int tried = 0;
    std::string wrong;
    for (int seed = 0; seed < 12; ++seed) {
        const Bench bench(SeededScene(seed), kSize);
        const TempFolder folder;
        Export(bench.Frame(), bench.world.scene, kSize, folder.Path());
        const StudentRenderer student(folder.Path());
        const lab::Reference reference(bench.Frame(), kSize);
        const lab::Grade good = GradePicture(student.Render(Mistake::None), "good", reference);
        EXPECT_EQ(good.diagnosis, Diagnosis::Correct) << seed << "\n" << good.Text();

        for (const auto& [mistake, diagnosis] : expected) {
            if (mistake == Mistake::NoDivide && seed % 3 == 2) {
                continue; // the sun's w is 1, so this is no mistake
            }
            // A look-up that misses the map can leave a picture with no shadow at all, and that is then what it shows.
            const Image picture = student.Render(mistake);
            const bool isBlank = std::ranges::count(picture.pixels, glm::u8vec4(0, 0, 0, 255)) == 0;
            const Diagnosis found = GradePicture(picture, "faulty", reference).diagnosis;
            EXPECT_NE(found, Diagnosis::Correct) << seed << ", mistake " << static_cast<int>(mistake);
            const bool isRight = found == (isBlank ? Diagnosis::NoShadow : diagnosis);
            right += isRight;
            ++tried;
            wrong += isRight ? ""
                             : std::to_string(seed) + ", mistake " + std::to_string(static_cast<int>(mistake)) + ": " +
                                   NameOf(found) + "\n";
        }
    }
    std::cout << right << " of " << tried << " right\n" << wrong;
    EXPECT_GE(10 * right, 9 * tried);
}

class GradeFlag : public testing::Test {
protected:
    GradeFlag()
    {
        EXPECT_EQ(RunCommand({Bin("shadowlab"), scene, "--size", "480x270", "--export", folder / "export"}).status, 0);
    }

    Outcome Grade(const Image& picture, const std::string& name = "picture.png") const
    {
        WriteImage(picture, folder / name);
        return RunCommand({Bin("shadowlab"), scene, "--grade", folder / name, "--screenshot", folder / "error.png"});
    }

    TempFolder folder;
    std::string scene = folder.Write("scene.toml", SeededScene(0));
};

TEST_F(GradeFlag, TakesPicturesAsPeopleMakeThem)
{
    const Image good = StudentRenderer(folder / "export").Render(Mistake::None);
    Image grey = good;
    Image flipped = good;
    for (int i = 0; i < kSize.x * kSize.y; ++i) {
        glm::u8vec4& pixel = grey.At(i % kSize.x, i / kSize.x);
        pixel = pixel.b == 0 ? glm::u8vec4(110, 110, 110, 255) : pixel;
        flipped.At(i % kSize.x, kSize.y - 1 - i / kSize.x) = pixel;
    }
    const Outcome jpeg = Grade(grey, "grey.jpg");
    EXPECT_EQ(jpeg.status, 0) << jpeg.out << jpeg.err;
    EXPECT_EQ(ReadImage(folder / "error.png").width, 480);
    EXPECT_THAT(Grade(ResizeImage(good, 320, 180)).err, HasSubstr("too small to show a fault"));

    Image framed(kSize.x + 2, kSize.y + 25, {90, 130, 200, 255});
    for (int i = 0; i < kSize.x * kSize.y; ++i) {
        framed.At(1 + i % kSize.x, 24 + i / kSize.x) = good.At(i % kSize.x, i / kSize.x);
    }
    EXPECT_THAT(Grade(framed).out, testing::AllOf(HasSubstr("diagnosis: correct"), HasSubstr("title bar")));
    EXPECT_EQ(Grade(ReadImage(folder / "export/visibility.png")).Number("edge_percent"), 0.0);
    EXPECT_EQ(Grade(Screenshot("shadowlab", {scene, "--size", "400x400", "--view", "visibility"})).Text("diagnosis"),
              "correct");

    const Outcome upsideDown = Grade(flipped);
    EXPECT_EQ(upsideDown.status, 3);
    EXPECT_EQ(upsideDown.Text("diagnosis"), "upside-down");
    EXPECT_EQ(Grade(Image(480, 270, glm::u8vec4(255))).Text("diagnosis"), "no-shadow");
    EXPECT_EQ(Grade(Image(480, 270)).Text("diagnosis"), "unknown");
    EXPECT_EQ(Grade(Screenshot("shadowlab", {scene, "--size", "480x270"})).Text("diagnosis"),
              "unknown"); // grey, but shaded

    const Outcome coloured = Grade(Screenshot("tutorial24", {"--size", "480x270"}));
    EXPECT_EQ(coloured.status, 1);
    EXPECT_THAT(coloured.err, HasSubstr("FragColor = vec4(vec3(visibility), 1.0);"));
}

TEST_F(GradeFlag, MakesATableOfAFolder)
{
    const StudentRenderer student(folder / "export");
    std::filesystem::create_directory(folder / "class");
    WriteImage(student.Render(Mistake::None), folder / "class/Lee, \"A\".PNG");
    WriteImage(student.Render(Mistake::NoBias), folder / "class/=1+1.jpg");
    folder.Write("class/damaged.png", "no picture");
    folder.Write("class/notes.txt", "no picture");
    const Outcome outcome = RunCommand({Bin("shadowlab"), scene, "--grade", folder / "class"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out,
                testing::MatchesRegex(
                    "file,diagnosis,[a-z_,]+\n\"'=1\\+1.jpg\",acne,[0-9.,]+\n\"Lee, \"\"A\"\".PNG\",correct,[0-9.,]+\n"
                    "\"damaged.png\",refused,,,,\"[^\n]+\"\n"));
}

// Each picture is the ray-traced truth, with one fault painted in.
TEST(Grading, TellsTheFaultsOfTheLightsViewApartAndReadsAlpha)
{
    Bench bench(ReadText(DataPath("Content/scenes/first.toml")));
    const lab::Reference reference(bench.Frame(), {640, 360});
    const Image truth = bench.Trace().ToImage();
    const auto diagnosisWith = [&](std::uint8_t grey, const std::function<bool(const glm::vec3&)>& isThere) {
        Image picture = truth;
        for (int i = 0; i < 640 * 360; ++i) {
            glm::u8vec4& pixel = picture.At(i % 640, i / 640);
            pixel = isThere(bench.Eye().OnGround(i % 640, i / 640)) ? glm::u8vec4(grey) : pixel;
        }
        return NameOf(GradePicture(picture, "picture", reference).diagnosis);
    };
    EXPECT_EQ(diagnosisWith(0, [](const glm::vec3& at) { return at.z < -7.0f; }), "outside-map");
    EXPECT_EQ(diagnosisWith(255, [](const glm::vec3& at) { return 0.8f * at.x + 0.5f * at.z > 3.2f; }), "cut-off");

    Image inAlpha = truth;
    std::ranges::for_each(inAlpha.pixels, [](glm::u8vec4& pixel) { pixel = glm::u8vec4(0, 0, 0, 255 - pixel.r); });
    EXPECT_EQ(GradePicture(inAlpha, "picture", bench.Frame()).diagnosis, Diagnosis::Correct);

    bench.world.objects[2].castsShadow = false;
    EXPECT_EQ(NameOf(GradePicture(bench.Trace().ToImage(), "picture", reference).diagnosis), "missing-caster");
}

TEST(Grading, FalseShadowPastASpotLightsFarPlaneIsOutsideTheMap)
{
    for (const int seed : {0, 3, 6, 9}) {
        const Bench bench(SeededScene(seed), kSize);
        const lab::Reference reference(bench.Frame(), kSize);
        const Image truth = bench.Trace().ToImage();
        for (const float farPlane : {15.5f, 17.0f, 18.5f}) {
            Image picture = truth;
            for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
                glm::u8vec4& pixel = picture.At(reference.PlaceOf(i).x, reference.PlaceOf(i).y);
                pixel = reference.pixels[i].inLight.z > farPlane ? glm::u8vec4(0, 0, 0, 255) : pixel;
            }
            EXPECT_EQ(NameOf(GradePicture(picture, "picture", reference).diagnosis), "outside-map")
                << seed << ' ' << farPlane;
        }
    }
}

TEST_F(GradeFlag, TheExportedDepthsAreTheRightAnswerAndNoFileOfTheUsersIsReplaced)
{
    const std::vector<float> expected = StudentRenderer(folder / "export").DepthMap();
    const std::string pfm = ReadBytes(folder / "export/depth-0.pfm");
    const std::string header = "Pf\n1024 1024\n-1.0\n";
    ASSERT_EQ(pfm.size(), header.size() + 4 * expected.size());
    std::vector<float> depths(expected.size());
    std::memcpy(depths.data(), &pfm[header.size()], 4 * depths.size());
    int different = 0;
    for (std::size_t i = 0; i < depths.size(); ++i) {
        different += std::abs(depths[i] - expected[i]) > 1e-3f;
    }
    EXPECT_LT(different, 200); // texel centres on an outline

    EXPECT_EQ(RunCommand({Bin("shadowlab"), scene, "--size", "64x36", "--export", folder / "export"}).status, 0);
    folder.Write("scene.obj", "mine");
    EXPECT_THAT(RunCommand({Bin("shadowlab"), scene, "--export", folder / ""}).err, HasSubstr("not replaced"));
    EXPECT_EQ(ReadBytes(folder / "scene.obj"), "mine");
}

} // namespace
} // namespace gnomon::test::grade
