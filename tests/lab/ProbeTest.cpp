#include "probe/Probe.h"
#include "lab/Bench.h"
#include "support/Process.h"
#include "support/Random.h"
#include "truth/BackgroundTruth.h"

namespace gnomon::test::probe {
namespace {

class ProbeOfEachLight : public testing::TestWithParam<int> {};

TEST_P(ProbeOfEachLight, GetsTheGpusAnswerFromTheSameGlsl)
{
    // Small maps, so that many pixels are partly shadowed.
    Bench bench(Yard() + YardLight(GetParam()) + "[shadows]\nsize = 128\nkernel = 5");
    for (const char* filter : {"hard", "pcf"}) {
        const Image lit = bench.Draw(filter, 0, lab::Renderer::Shading::Lit);
        const Image onGpu = bench.Draw(filter);
        lab::RayTracer tracer;
        lab::Probe probe(tracer);

        Random random(GetParam());
        int partly = 0;
        int wrong = 0;
        for (int i = 0; i < 300; ++i) {
            const glm::ivec2 pixel(random.InBox({160, 80, 0}, {480, 280, 0}));
            const Outcome report{
                .out = probe.At(pixel, {640, 360}, bench.Frame(), bench.world.scene, bench.RendererFor(filter)).Text(),
                .err = ""};
            const int expected = onGpu.At(pixel.x, pixel.y).r;
            partly += expected > 0 && expected < 255;
            EXPECT_NEAR(255.0 * report.Number("visibility"), expected, 1.0);
            EXPECT_TRUE(Shows(lit.At(pixel.x, pixel.y), 0.1f + report.Vector("direct_light"), 2.0f));
            wrong += std::abs(255.0 * report.Number("cpu_visibility") - expected) > 3.0;
        }
        EXPECT_GT(partly, 5) << filter;
        EXPECT_LE(wrong, 2) << filter; // the CPU has no neighbouring pixels, which the terminator needs
    }
}

INSTANTIATE_TEST_SUITE_P(Probe, ProbeOfEachLight, testing::Range(0, 3),
                         [](const auto& test) { return KindName(test.param); });

TEST(BackgroundTruth, NeverWaitsAndEndsOnTheFinishedPictureOfTheLatestView)
{
    Bench bench(Yard() + YardLight(0) + "radius = 0.5", {160, 90});
    lab::BackgroundTruth background;
    EXPECT_TRUE(background.Refine(bench.Frame(), {160, 90}).visibility.empty());
    for (int i = 0; i < 20; ++i) {
        bench.camera.position.x += 0.05f;
        background.Refine(bench.Frame(), {160, 90});
        Sleep(0.01);
    }

    Image latest;
    ASSERT_TRUE(Eventually(
        [&] {
            latest = background.Refine(bench.Frame(), {160, 90}).ToImage();
            return background.IsFinished();
        },
        300.0));
    EXPECT_EQ(CountDifferent(latest, bench.Trace(0, lab::kRaysPerPixel).ToImage()), 0);
}

} // namespace
} // namespace gnomon::test::probe
