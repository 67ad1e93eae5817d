#include "lessons/NearestHits.h"
#include "support/Process.h"
#include <gnomon/core/Files.h>

#include <array>
#include <iostream>

namespace gnomon::test::area_lights {
namespace {

constexpr Pinhole kCamera{{0.5f, 6, 10.5f}, {0, -0.5f, -1}, 30, {240, 135}};
constexpr glm::vec3 kLamp(-12, 8, 3);
constexpr float kRadius = 1.2f;

struct Caster {
    Bounds bounds;
    NearestHits triangles;
};

Caster Place(const std::string& name, const glm::vec3& position, float scale)
{
    Caster caster;
    Model model = ImportModel(DataPath("Content/models/" + name + ".obj"));
    for (Vertex& vertex : model.vertices) {
        vertex.position = position + scale * vertex.position;
        caster.bounds.Add(vertex.position);
    }
    caster.triangles.Add(model);
    return caster;
}

bool IsBlocked(const glm::vec3& from, const glm::vec3& to)
{
    static const std::array casters = {
        Place("railway-engine", {2.5f, 0, 2.9f}, 0.55f), Place("railway-wagon", {0.85f, 0, 2.9f}, 0.55f),
        Place("vase", {-3.9f, 0, -1.8f}, 1.1f),          Place("stall_teapot", {0.9f, 0, -1.8f}, 1.6f),
        Place("stall_ewer", {4.2f, 0, -2.3f}, 1.5f),     Place("chess_king", {-1.6f, 0, 0.8f}, 1.3f),
        Place("chess_pawn", {-3.3f, 0, 2.9f}, 1.3f)};
    return std::ranges::any_of(casters, [&](const Caster& caster) {
        return CrossesBox(from, to, caster.bounds.min, caster.bounds.max) &&
               caster.triangles.Along(from, glm::normalize(to - from), glm::distance(from, to));
    });
}

// The share of the lamp that a point sees, from a square grid that is cut to the disc.
float TrueVisibility(const glm::vec3& point, int halfGrid)
{
    const glm::vec3 axis = glm::normalize(kLamp - point);
    const glm::vec3 first = glm::normalize(glm::cross(axis, glm::vec3(0, 1, 0.4f))); // askew to the upright casters
    const glm::vec3 second = glm::cross(axis, first);
    float seen = 0;
    float all = 0;
    for (int y = -halfGrid; y <= halfGrid; ++y) {
        for (int x = -halfGrid; x <= halfGrid; ++x) {
            if (const glm::vec2 at = glm::vec2(x, y) / (static_cast<float>(halfGrid) + 0.5f); glm::length(at) < 1) {
                seen += IsBlocked(point, kLamp + kRadius * (at.x * first + at.y * second)) ? 0.0f : 1.0f;
                ++all;
            }
        }
    }
    return seen / all;
}

struct Truth {
    glm::ivec2 pixel;
    float visibility;
};

struct Regions {
    std::vector<Truth> penumbra;
    std::vector<Truth> even;    // fully lit, or in the umbra
    std::vector<Truth> outline; // those even pixels that are beside a caster in the picture
    std::vector<Truth> hard;    // all pixels, under a lamp with no size
};

// Of a ninth of the pixels that show the table.
Regions Trace()
{
    Regions regions;
    const auto isHidden = [](int x, int y) { return IsBlocked(kCamera.eye, kCamera.OnGround(x, y)); };
    for (int y = 53; y < kCamera.size.y; y += 3) { // the wall is above these rows
        for (int x = 0; x < kCamera.size.x; x += 3) {
            if (isHidden(x, y)) {
                continue;
            }
            const glm::vec3 point = kCamera.OnGround(x, y);
            regions.hard.push_back({{x, y}, TrueVisibility(point, 0)});
            if (const float rough = TrueVisibility(point, 3); rough > 0 && rough < 1) {
                regions.penumbra.push_back({{x, y}, TrueVisibility(point, 12)});
            } else {
                regions.even.push_back({{x, y}, rough});
                if (isHidden(x - 1, y) || isHidden(x + 1, y)) {
                    regions.outline.push_back({{x, y}, rough});
                }
            }
        }
    }
    return regions;
}

const Regions& Table()
{
    static const Regions regions = Trace();
    return regions;
}

Image Shot(const Words& flags)
{
    return Screenshot("lesson-area-lights", Words{"--size", "240x135", "--show", "visibility"} + flags);
}

// The mean error, in percent of full light.
float MeanError(const Image& image, const std::vector<Truth>& truths, bool isSrgb = true)
{
    EXPECT_GT(truths.size(), 20U);
    float sum = 0;
    for (const Truth& truth : truths) {
        const glm::u8vec4 pixel = image.At(truth.pixel.x, truth.pixel.y);
        sum += std::abs((isSrgb ? ToLinear(pixel).r : static_cast<float>(pixel.r) / 255) - truth.visibility);
    }
    return 100 * sum / static_cast<float>(truths.size());
}

// It prints the chapter's table.
TEST(AreaLights, TheErrorFallsWithMoreRaysAndFasterForTheSunflower)
{
    for (const int rays : {4, 16, 64}) {
        const Words frames{"--frames", std::to_string(rays / 4)};
        const Image sharp = Shot(frames + Words{"--blur", "off"});
        const float sunflower = MeanError(sharp, Table().penumbra);
        const float random = MeanError(Shot(frames + Words{"--blur", "off", "--pattern", "random"}), Table().penumbra);
        std::cout << rays << " rays: random " << random << "%, sunflower " << sunflower << "%\n";

        // Independent rays have a binomial spread, and the mean size of a normal error is 0.8 of its spread.
        float expected = 0;
        for (const Truth& truth : Table().penumbra) {
            expected += 80 * std::sqrt(truth.visibility * (1 - truth.visibility) / static_cast<float>(rays));
        }
        expected /= static_cast<float>(Table().penumbra.size());
        EXPECT_NEAR(random, expected, 0.15f * expected);
        EXPECT_LT(sunflower, (rays == 64 ? 0.5f : 0.85f) * expected);
        EXPECT_LT(MeanError(sharp, Table().even), 0.1f);
    }
}

// It compares the whole picture, with its thin casters: handles, a spout and the king's cross.
TEST(AreaLights, TheScoutsLoseNoShadow)
{
    const Words converged{"--frames", "16", "--blur", "off"};
    const Image adaptive = Shot(converged);
    const Image full = Shot(converged + Words{"--no-adaptive"});
    float sum = 0;
    int clearlyWrong = 0;
    for (int y = 0; y < full.height; ++y) {
        for (int x = 0; x < full.width; ++x) {
            const float error = std::abs(ToLinear(adaptive.At(x, y)).r - ToLinear(full.At(x, y)).r);
            sum += error;
            clearlyWrong += error > 0.05f ? 1 : 0;
        }
    }
    EXPECT_GT(sum, 0); // some rays were left out
    EXPECT_LT(sum / static_cast<float>(full.pixels.size()), 0.0002f);
    EXPECT_LE(clearlyWrong, 10); // a penumbra of a single pixel has only one scout to find it
}

TEST(AreaLights, ALampWithNoSizeCastsHardShadows)
{
    EXPECT_LT(MeanError(Shot({"--radius", "0", "--rays", "1", "--blur", "off"}), Table().hard), 0.5f);
}

TEST(AreaLights, WithoutJitterNeighboursAgreeAndMakeBands)
{
    const auto steps = [](const Image& image) {
        return std::ranges::count_if(Table().penumbra, [&](const Truth& truth) {
            return image.At(truth.pixel.x, truth.pixel.y) != image.At(truth.pixel.x + 1, truth.pixel.y);
        });
    };
    EXPECT_LT(2 * steps(Shot({"--blur", "off", "--no-jitter"})), steps(Shot({"--blur", "off"})));
}

TEST(AreaLights, TheGuidedBlurRemovesNoiseAndStopsAtOutlines)
{
    const Image guided = Shot({});
    EXPECT_LT(MeanError(guided, Table().penumbra), 0.7f * MeanError(Shot({"--blur", "off"}), Table().penumbra));
    EXPECT_LT(2 * MeanError(guided, Table().outline), MeanError(Shot({"--blur", "plain"}), Table().outline));
}

TEST(AreaLights, AMoveRestartsTheMeanOrElseLeavesATrail)
{
    const Words drive{"--drive", "--rays", "1", "--blur", "off", "--size", "120x68"};
    const Image fresh = Shot(drive + Words{"--time", "0.5"});
    EXPECT_LT(CountDifferent(Shot(drive + Words{"--frames", "31"}), fresh), 5);

    // The train has backed 1.2 units. Without a restart, the table that it has uncovered stays too dark.
    const Image trail = Shot(drive + Words{"--frames", "31", "--no-restart"});
    const Image right = Shot(drive + Words{"--time", "0.5", "--frames", "31"});
    float tooDark = 0;
    for (const float x : {4.0f, 4.2f, 4.4f, 4.6f}) {
        const glm::ivec2 pixel = kCamera.PixelOf({x, 0, 2.9f}) / 2;
        tooDark += (ToLinear(right.At(pixel.x, pixel.y)).r - ToLinear(trail.At(pixel.x, pixel.y)).r) / 4;
    }
    EXPECT_GT(tooDark, 0.1f);
}

TEST(AreaLights, TheProbeFindsTheTeapotsUmbra)
{
    const glm::ivec2 pixel = kCamera.PixelOf({2.6f, 0, -2.4f});
    ASSERT_EQ(TrueVisibility(kCamera.OnGround(pixel.x, pixel.y), 3), 0);
    const Outcome outcome = RunCommand({Bin("lesson-area-lights"), "--headless", "--size", "240x135", "--probe",
                                        std::to_string(pixel.x) + "," + std::to_string(pixel.y)});
    EXPECT_LT(outcome.Number("visibility"), 0.05);
}

TEST(AreaLights, TracingStopsAt256Rays)
{
    const Outcome outcome = RunCommand(
        {Bin("lesson-area-lights"), "--headless", "--size", "32x18", "--rays", "16", "--frames", "20", "--stats"});
    EXPECT_EQ(outcome.Number("rays_so_far"), 256);
}

TEST(AreaLights, TheSceneFileForShadowLabIsTheSameScene)
{
    const Image truth = Screenshot(
        "shadowlab", {DataPath("Lessons/AreaLights/table.toml").string(), "--size", "240x135", "--view", "truth"});
    EXPECT_LT(MeanError(truth, Table().penumbra, false), 1.5f);
    EXPECT_LT(MeanError(truth, Table().even, false), 0.1f);
}

} // namespace
} // namespace gnomon::test::area_lights
