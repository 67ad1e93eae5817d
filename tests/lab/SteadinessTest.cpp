#include "lab/Bench.h"
#include "support/Random.h"
#include <gnomon/gl/Driver.h>

namespace gnomon::test::steadiness {
namespace {

TEST(Cascades, AStillShadowsEdgeDoesNotCrawlAsTheCameraMovesAndTurns)
{
    // Texels of several pixels, so that a slip of a fraction of one would show. The far box makes the scene too large
    // for one map that stays where it is.
    Bench bench(CameraAt({0, 3, 3}, {0, 0, 0}, 40) + Shape("plane", {0, 0, 0}, {400, 1, 400}) +
                    Shape("box", {-10.3, 6, -3.4}, {1, 12, 1}, "rotation = [0, 20, 0]") +
                    Shape("box", {150, 1, -150}, {1, 2, 1}) + Sun({1, -1, 0.3}) + "[shadows]\nsize = 64",
                {960, 540});
    const auto edgeAsSeen = [&] {
        const Image seen = bench.Draw("hard");
        std::vector<int> visibilities;
        for (int i = 0; i < 40 * 40; ++i) {
            const glm::ivec2 pixel = bench.Eye().PixelOf(0.03f * glm::vec3(i % 40 - 20, 0, i / 40 - 10));
            visibilities.push_back(seen.At(pixel.x, pixel.y).r);
        }
        return visibilities;
    };
    const std::vector<int> first = edgeAsSeen();
    ASSERT_GE(bench.RendererFor("hard").Shadows().Atlas().tiles.size(), kMaxCascades);
    ASSERT_GT(std::ranges::count(first, 0), 200);
    ASSERT_GT(std::ranges::count(first, 255), 200);

    const Camera start = bench.camera;
    Random random(5);
    for (int step = 0; step < 12; ++step) {
        bench.camera = start;
        bench.camera.position += random.InCube(0.25f);
        bench.camera.Turn(random.Between(-12, 12), random.Between(-4, 4));
        const std::vector<int> now = edgeAsSeen();
        for (std::size_t i = 0; i < now.size(); ++i) {
            ASSERT_NEAR(now[i], first[i], 20) << "step " << step; // what rounding a point to a pixel accounts for
        }
    }
}

TEST(Cascades, AreBlendedWhereTheyMeet)
{
    // The middle column of pixels runs just inside the edge of a long shadow, where each cascade has another opinion.
    Bench bench(CameraAt({0, 2.5, 0}, {0, 0, -8}) + Shape("plane", {0, 0, 0}, {400, 1, 400}) +
                    Shape("plane", {-100.3, 30, 0}, {200, 1, 400}) + Sun({0, -1, 0}) +
                    "[shadows]\nsize = 64\nkernel = 7",
                {3, 2000});
    bench.camera.fov = 60.0f;
    const Image seen = bench.Draw("pcf");
    const int farthest = bench.Eye().PixelOf({0, 0, -40}).y;
    EXPECT_GT(seen.At(1, 1999).r - seen.At(1, farthest).r, 40);
    for (int y = farthest; y < 1999; ++y) {
        ASSERT_NEAR(seen.At(1, y).r, seen.At(1, y + 1).r, 12) << y;
    }
}

class Caching : public testing::TestWithParam<const char*> {
protected:
    // Draws a frame, checks that it is the same as with every map drawn afresh, and returns how many views it drew.
    int Frame()
    {
        Counters() = {};
        const Image kept = bench.Draw(GetParam(), 0, lab::Renderer::Shading::Lit);
        const int drawn = Counters().shadowViewsDrawn;
        bench.RendererFor(GetParam()).Shadows().Invalidate();
        EXPECT_EQ(CountDifferent(kept, bench.Draw(GetParam(), 0, lab::Renderer::Shading::Lit)), 0);
        return drawn;
    }

    Bench bench{Yard() + YardLight(0) + YardLight(1) + YardLight(2) + "[shadows]\nsize = 256", {320, 180}};
};

TEST_P(Caching, OnlyWhatHasChangedIsDrawnAgainAndThePixelsAreTheSame)
{
    const int all = Frame();
    EXPECT_GE(all, 8);
    EXPECT_EQ(Frame(), 0);

    bench.world.objects[3].turn = 40.0f;
    EXPECT_THAT(Frame(), testing::AllOf(testing::Gt(0), testing::Lt(all)));
    bench.world.objects[1].position.x += 3.0f;
    EXPECT_GT(Frame(), 0);
    bench.world.objects[2].castsShadow = false;
    EXPECT_GT(Frame(), 0);
    bench.world.objects.pop_back();
    EXPECT_GT(Frame(), 0);

    bench.world.scene.lights[0].Color.r = 0.5f;
    EXPECT_EQ(Frame(), 0);
    bench.world.scene.lights[0].Position.x += 1.0f;
    EXPECT_EQ(Frame(), 1);
    bench.camera.position.x += 1.0f;
    EXPECT_LE(Frame(), 4); // the cascades at most
    bench.world.scene.shadows.filterSettings["kernel"] = 5.0f;
    EXPECT_GE(Frame(), 8);
    bench.world.scene.lights.erase(bench.world.scene.lights.begin());
    EXPECT_GE(Frame(), 7);
}

INSTANTIATE_TEST_SUITE_P(Maps, Caching, testing::Values("pcf", "vsm"), [](const auto& test) { return test.param; });

TEST(Culling, WhatNoViewSeesIsNotDrawnAndAShapeUsedTwiceIsStoredOnce)
{
    Bench bench(Yard() + Shape("box", {0, 50, 50}, {1, 1, 1}, "color = [1, 0, 0]") + YardLight(0) +
                "[shadows]\nfocus = false");
    Counters() = {};
    bench.Draw("hard");
    EXPECT_EQ(Counters().drawCalls, 8); // four objects in two passes
    EXPECT_EQ(&bench.world.objects[1].mesh->GetModel(), &bench.world.objects[4].mesh->GetModel());
}

} // namespace
} // namespace gnomon::test::steadiness
