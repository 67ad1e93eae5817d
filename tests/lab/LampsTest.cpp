#include "lab/Bench.h"
#include "support/Random.h"
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>

namespace gnomon::test::lamps {
namespace {

using Shading = lab::Renderer::Shading;

// Every third lamp is a spot light, narrow or wide. Objects 1 to 3 belong to light 1, and so on.
std::string Street(int lamps, int seed = 0)
{
    Random random(seed);
    std::string toml =
        CameraAt({0.5, 3, 9}, {0, 0.5, -4}) + Shape("plane", {0, 0, 0}, {900, 1, 900}) + Sun({0.3, -1, 0.4});
    for (int i = 0; i < lamps; ++i) {
        const double side = i % 2 == 0 ? -1.0 : 1.0;
        const glm::dvec3 lamp(3.5 * side, random.Between(3.5f, 5.0f), 2.0 - 3.0 * i);
        toml += Shape("box", {2.2 * side, 0.5, lamp.z + 0.5}, {0.7, 1, 1.2}) +
                Shape("sphere", {1.6 * side, 1.4, lamp.z - 1}, glm::dvec3(0.9)) +
                Shape("box", {8 * side, 3, lamp.z}, {2, 6, 5});
        toml += (i % 3 == 1 ? Spot(lamp, {-0.5 * side, -1, 0}, i % 2 == 0 ? 55 : 28) : Point(lamp)) + "\nrange = 10\n";
    }
    return toml;
}

TEST(Lamps, TheirShadowsAgreeWithRayTracing)
{
    Bench bench(Street(24));
    for (const auto& [filter, clearance, edge] :
         {std::tuple("hard", 2, 6.0), {"pcf", 6, 10.0}, {"pcss", 6, 10.0}, {"traced", 2, 1.0}}) {
        for (const std::size_t light : {0U, 1U, 2U, 5U}) {
            const Score score = bench.Judge(filter, light, clearance);
            EXPECT_GT(score.shadowed, 30) << light;
            EXPECT_LT(score.acne, 0.1) << filter << " " << light;
            EXPECT_LT(score.leak, 0.5) << filter << " " << light;
            EXPECT_LT(score.edge, edge) << filter << " " << light;
        }
    }
}

TEST(Lamps, AVastRangeLightsAsNoRangeDoes)
{
    const auto draw = [](const std::string& range) {
        return Bench(Yard() + Point({-3, 4, 2}) + "casts_shadow = false\nrange = 9\n" + Point({2.3, 5.1, 0.7}) +
                         "casts_shadow = false\n" + range,
                     {160, 90})
            .Draw("hard", 0, lab::Renderer::Shading::Lit);
    };
    const float without = MeanBrightness(draw(""));
    EXPECT_GT(without, 40.0f);
    EXPECT_NEAR(MeanBrightness(draw("range = 1e8")), without, 0.1f);
}

TEST(Lamps, HundredsAddUpAsTheFormulaSaysAndOneMoreCompilesNothing)
{
    const Canvas canvas({8, 8});
    const TempFolder folder;
    Technique screenPass(DataPath("Shaders/screen.vert"), folder.Write("deferred.frag", R"(#version 330 core
        #include "lighting.glsl"
        out vec4 FragColor;
        void main() { FragColor = vec4(TotalLight(Surface(vec3(0, -5, 0), vec3(0, 1, 0), vec3(0, 1, 0), vec3(1), 1.0, vec3(0), 1.0)), 1); })"));
    const View camera = PerspectiveView({100, 5, 0}, {0, -1, 0}, 60.0f, 1.0f, 0.1f, 50.0f);
    Random random(1);
    std::vector<Light> lights;
    float expected = 0.0f;
    std::set<int> programs;
    while (lights.size() < 300) {
        Light& lamp = lights.emplace_back(PointLight());
        const glm::vec3 way = random.InBox({-12, 1, -12}, {12, 4, 12});
        lamp.Position = glm::vec3(100, 0, 0) + way;
        lamp.Range = lights.size() == 7 ? 0.0f : random.Between(3.0f, 9.0f);
        lamp.DiffuseIntensity = 0.03f;
        const float share = lamp.Range > 0.0f ? std::min(glm::length(way) / lamp.Range, 1.0f) : 0.0f;
        expected += 0.03f * way.y / glm::length(way) * std::pow(1.0f - std::pow(share, 4.0f), 2.0f);
        if (lights.size() % 100 <= 1) {
            BindLights(screenPass, lights, camera);
            canvas.Clear();
            screenPass.Enable();
            ScreenTriangle().Render();
            EXPECT_TRUE(Shows(canvas.Read().At(4, 4), glm::vec3(expected))) << lights.size();
            programs.insert(DriverLimit(GL_CURRENT_PROGRAM));
        }
    }
    EXPECT_GT(expected, 0.1f);
    EXPECT_EQ(programs.size(), 1U);
}

TEST(Lamps, OnlyMapsThatAChangeReachesAreDrawnAgainAndAnyCameraCanDraw)
{
    Bench bench(Street(30) + Shape("box", {2, 2, 40}, {1, 0.1, 1}) + Point({0, 4, 40}) + "\nrange = 10\n", {320, 180});
    std::vector<Object> objects = bench.world.objects;
    const lab::Frame frame = bench.Frame();
    std::vector lamps(frame.lights.begin() + 1, frame.lights.end());
    std::ranges::for_each(lamps, [](Light& lamp) { lamp.AmbientIntensity = 0.0f; });
    ShadowSystem shadows(MakeShadowFilter("hard"));
    const auto update = [&] {
        Counters() = {};
        shadows.Update(objects, lamps, frame.camera, {.pictureHeight = 180});
        return Counters().shadowViewsDrawn;
    };
    const int all = update();
    EXPECT_EQ(std::ssize(shadows.Atlas().tiles), all);
    EXPECT_EQ(update(), 0);
    objects[2].position.y += 0.01f;
    const int again = update();
    EXPECT_GT(again, 0);
    EXPECT_LT(again, all / 8);

    // The last lamp is behind the camera that Update knows of. Another one sees its shadow, and draws no map for that.
    LightingTechnique lighting;
    bench.Draw("hard");
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    Counters() = {};
    BindLights(lighting, shadows);
    const Pinhole other{{2, 6, 34}, {0, -1, 1}, 60.0f, {320, 180}};
    lighting.Render(objects, PerspectiveView({2, 6, 34}, {0, -1, 1}, 60.0f, 16.0f / 9.0f, 0.1f, 50.0f));
    const auto groundAt = [&, picture = bench.Read()](float x) {
        const glm::ivec2 pixel = other.PixelOf({x, 0, 40});
        return picture.At(pixel.x, pixel.y).r;
    };
    EXPECT_GT(groundAt(2.7f), groundAt(3.3f) + 80); // the shadow runs from 3 to 5
    EXPECT_GT(groundAt(5.3f), groundAt(4.7f) + 50);
    EXPECT_EQ(Counters().shadowViewsDrawn, 0);
}

// The floor lies outside a sealed box for each lamp, so any light on it has come through a wall.
TEST(Lamps, PastTheBudgetTheyGetCoarserAndThenGoDarkButNeverShineThrough)
{
    std::string toml = CameraAt({0, 6, 12}, {0, 0, -10}) + Shape("plane", {0, 0, 0}, {800, 1, 800});
    for (int i = 0; i < 240; ++i) {
        const glm::dvec3 place(4 * (i % 4) - 6, 2, -1.5 * i);
        toml += Shape("box", place, glm::dvec3(0.5)) + Point(place) + "\nrange = 8\nambient = 0\n";
    }
    Bench bench(toml + "[shadows]\nsize = 512\n", {320, 180});
    for (const int budget : {2, 1}) {
        bench.world.scene.shadows.settings.budgetMib = budget;
        const Image picture = bench.Draw("pcf", 0, Shading::Lit);
        const ShadowSystem& shadows = bench.RendererFor("pcf").Shadows();
        EXPECT_LE(shadows.MemoryBytes(), static_cast<std::size_t>(budget) << 20U);
        EXPECT_GT(shadows.Atlas().coarsenedLights, 0);
        EXPECT_EQ(shadows.Atlas().darkLights.empty(), budget > 1);
        EXPECT_GT(std::ranges::count(shadows.Atlas().tiles, 0U, &AtlasTile::light), 0); // the nearest stay
        EXPECT_EQ(std::ranges::count_if(picture.pixels,
                                        [](const glm::u8vec4& pixel) { return pixel.r > 0 && pixel.r == pixel.b; }),
                  0);
    }
}

TEST(Lamps, AtTheLimitNoneGoesDarkAndTheBudgetIsKept)
{
    std::string toml =
        CameraAt({0, 40, 60}, {0, 0, 0}) + Shape("box", {0, 2, 0}, {120, 4, 120}) + Sun({1, -1, 0}) + Sun({0, -1, 1});
    for (int i = 0; i < 510; ++i) {
        toml += Point({5 * (i % 23) - 55, 2, i / 23 * 5 - 55}) + "\nrange = 7\n";
    }
    const Bench bench(toml, {960, 540});
    ShadowSystem shadows(MakeShadowFilter("evsm"));
    shadows.Update(bench.Frame().objects, bench.Frame().lights, bench.Frame().camera,
                   {.pictureHeight = 540, .budgetMib = 120});
    EXPECT_TRUE(shadows.Atlas().darkLights.empty());
    EXPECT_GT(shadows.Atlas().tiles.size(), 3060U);
    EXPECT_LE(shadows.MemoryBytes(), 120U << 20U);
}

TEST(Lamps, MemoryFollowsThePictureAndNotTheRange)
{
    const auto mibFor = [](int height, float range) {
        Bench bench(Street(6), {height * 16 / 9, height});
        for (Light& light : bench.world.scene.lights) {
            light.Range = range;
        }
        bench.Draw("pcf");
        return static_cast<double>(bench.RendererFor("pcf").Shadows().MemoryBytes()) / (1U << 20U);
    };
    const double mib = mibFor(360, 10.0f);
    EXPECT_LE(mib, 64.0);
    EXPECT_LE(mibFor(90, 10.0f), mib / 3.0);
    EXPECT_EQ(mibFor(360, 1e6f), mibFor(360, 0.0f));
}

TEST(Lamps, AChangeOfSizeIsSpreadOverSeveralFrames)
{
    Bench bench(Street(1) + "radius = 0.001", {320, 180}); // with penumbrae, it has only coarse views
    lab::Frame frame = bench.Frame(1);
    lab::Renderer renderer("pcss");
    const auto draw = [&] {
        renderer.Update(frame, {});
        return renderer.ReadVisibility(frame, {320, 180});
    };
    const Image fine = draw();
    frame.height = 20;
    Image last = fine;
    for (int i = 0; i == 0 || !renderer.Shadows().IsSettled(); ++i) {
        ASSERT_LT(i, 20);
        const Image next = draw();
        EXPECT_EQ(CountDifferent(std::exchange(last, next), next, 40), 0);
    }
    EXPECT_GT(CountDifferent(fine, last, 80), 20);
}

TEST(AreaLights, RaysAddUpToTheTruthAndAMoveLeavesNoTrail)
{
    Bench bench(Yard() + YardLight(0) + "\nradius = 1\n[shadows]\nrays = 4\n", {240, 135});
    const auto errorAfter = [&](int frames) {
        for (int i = 1; i < frames; ++i) {
            bench.RendererFor("traced").Update(bench.Frame(), bench.world.scene.shadows);
        }
        return CompareWithTruth(bench.Draw("traced"), bench.Trace(0, 1024));
    };
    EXPECT_LT(errorAfter(1).inPenumbra, 8.0); // four rays with no blur give about 10
    EXPECT_LT(errorAfter(31).inPenumbra, 2.0);
    errorAfter(32);
    EXPECT_TRUE(bench.RendererFor("traced").Shadows().IsSettled());
    Counters() = {};
    bench.RendererFor("traced").Update(bench.Frame(), bench.world.scene.shadows);
    EXPECT_EQ(Counters().drawCalls, 0);

    bench.world.scene.lights[0].Position.x += 4.0f;
    EXPECT_LT(errorAfter(1).inPenumbra, 8.0);
}

} // namespace
} // namespace gnomon::test::lamps
