#include "lab/Bench.h"

namespace gnomon::test::filter {
namespace {

class EachLight : public testing::TestWithParam<int> {};

TEST_P(EachLight, PcssHasAtMostHalfOfHardsErrorInThePenumbra)
{
    Bench bench(Yard() + YardLight(GetParam()) + "radius = 0.4\nangular_radius = 2", {480, 270});
    const lab::Truth truth = bench.Trace();
    const double hard = CompareWithTruth(bench.Draw("hard"), truth).inPenumbra;
    EXPECT_GT(hard, 15.0);
    EXPECT_LE(CompareWithTruth(bench.Draw("pcss"), truth).inPenumbra, 0.5 * hard);
}

TEST_P(EachLight, PcssKeepsItsLeadUnderAFarLightAndLeavesNoMarkAtTheMapsEdge)
{
    const std::array lights = {Spot({-80, 120, 30}, {8, -12, -3}, 40), Point({-80, 120, 30}), Sun({8, -12, -3})};
    Bench bench(Yard() + lights.at(static_cast<std::size_t>(GetParam())) + "radius = 3\nangular_radius = 1",
                {480, 270});
    const lab::Truth truth = bench.Trace();
    const double hard = CompareWithTruth(bench.Draw("hard"), truth).inPenumbra;
    EXPECT_GT(hard, 15.0);
    EXPECT_LE(CompareWithTruth(bench.Draw("pcss"), truth).inPenumbra, 0.5 * hard);

    bench.camera = {.position = {0, 40, 1}, .direction = {0, -40, -1}};
    const Image seen = bench.Draw("pcss");
    int judged = 0;
    int marks = 0;
    for (int i = 0; i < 480 * 270; ++i) {
        const glm::vec3 ground = glm::abs(bench.Eye().OnGround(i % 480, i / 480));
        const float fromMiddle = std::max(ground.x, ground.z);
        const bool isOpenGround = fromMiddle > 6.0f && fromMiddle < 14.5f;
        judged += isOpenGround;
        marks += isOpenGround && seen.At(i % 480, i / 480).r != 255;
    }
    EXPECT_GT(judged, 10000);
    EXPECT_EQ(marks, 0);
}

TEST_P(EachLight, NoFilterHasAcneAndEachHasItsShadows)
{
    Bench bench(Yard() + YardLight(GetParam()), {480, 270});
    bench.world.scene.shadows.settings.mapSize = 1024;
    for (const std::string& filter : lab::FilterNames()) {
        const Score score = bench.Judge(filter, 0, 4);
        EXPECT_GT(score.judgedForAcne, 20000) << filter;
        EXPECT_GT(score.judgedForLeaks, 500) << filter;
        EXPECT_LE(score.acne, 0.02) << filter;
        EXPECT_LE(score.leak, 0.5) << filter;
    }
}

INSTANTIATE_TEST_SUITE_P(Filters, EachLight, testing::Range(0, 3),
                         [](const auto& test) { return KindName(test.param); });

TEST(Filters, VsmBleedsUnderStackedCastersAndEvsmAndMsmAQuarterAsMuchAtMost)
{
    // The camera is under the lower sheet, and sees only ground that this hides from the light.
    Bench bench(CameraAt({0, 0.9, 1.5}, {0, 0, 0.5}, 40) + Shape("plane", {0, 0, 0}, {12, 1, 12}) +
                Shape("plane", {0, 1, 0}, {8, 1, 8}) + Shape("plane", {-1, 7, 0}, {2, 1, 4}) +
                Spot({0, 12, 0}, {0, -1, 0}, 30));
    bench.world.scene.shadows.settings = {.mapSize = 512, .isFocused = false}; // the bleeding is as wide as the texels
    ASSERT_EQ(MeanBrightness(bench.Trace().ToImage()), 0.0f);

    const float vsm = MeanBrightness(bench.Draw("vsm"));
    EXPECT_GT(vsm, 1.0f);
    EXPECT_LE(MeanBrightness(bench.Draw("evsm")), vsm / 4.0f);
    EXPECT_LE(MeanBrightness(bench.Draw("msm")), vsm / 4.0f);

    bench.world.scene.shadows.filterSettings["bleed"] = 0.9f;
    EXPECT_LT(MeanBrightness(bench.Draw("vsm")), vsm / 2.0f);
}

TEST(Filters, PcfTurnsAStraightEdgeIntoARampAsWideAsItsKernel)
{
    Bench bench(CameraAt({0, 1, 0.01}, {0, 0, 0}, 60) + Shape("plane", {0, 0, 0}, {20, 1, 20}) +
                Shape("plane", {-2, 5, 0}, {4, 1, 4}) + Spot({0, 10, 0}, {0, -1, 0}, 30) + "[shadows]\nsize = 128");
    for (const int kernel : {3, 5, 7}) {
        bench.world.scene.shadows.filterSettings["kernel"] = static_cast<float>(kernel);
        const Image seen = bench.Draw("pcf");
        const float texel =
            10.0f * 2.0f / bench.RendererFor("pcf").Shadows().Atlas().tiles.at(0).view.clipFromView[0][0] / 128.0f;
        for (int x = 0; x < 640; x += 7) {
            const float ramp = 0.5f + bench.Eye().OnGround(x, 180).x / (static_cast<float>(kernel) * texel);
            ASSERT_NEAR(seen.At(x, 180).r, 255.0f * std::clamp(ramp, 0.0f, 1.0f), 2.5f)
                << "kernel " << kernel << " at " << x;
        }
    }
}

} // namespace
} // namespace gnomon::test::filter
