// Focused and traced shadows where one walks: close up, zoomed in, on hills and in rooms.
#include "lab/Bench.h"
#include "support/Random.h"
#include <gnomon/gl/Driver.h>
#include <gnomon/scene/Shapes.h>

namespace gnomon::test::places {
namespace {

// 400 wide, and level only at the origin.
std::string WriteHills(const TempFolder& folder)
{
    std::ostringstream obj;
    constexpr int kSide = 41;
    for (int i = 0; i < kSide * kSide; ++i) {
        const glm::vec2 at = 10.0f * glm::vec2(glm::ivec2(i % kSide, i / kSide) - kSide / 2);
        obj << "v " << at.x << ' ' << 2.0f * (1.0f - std::cos(0.05f * at.x) * std::cos(0.04f * at.y)) << ' ' << at.y
            << '\n';
        if (i % kSide > 0 && i >= kSide) {
            obj << "f " << i - kSide << ' ' << i << ' ' << i + 1 << ' ' << i - kSide + 1 << '\n';
        }
    }
    return "[[object]]\nmodel = '" + folder.Write("hills.obj", obj.str()) + "'\n";
}

// 8 x 3 x 8, of walls 2 cm thick. With a window, it has a gap in the wall at -X.
std::string Room(bool hasWindow)
{
    return Shape("box", {0, 3.01, 0}, {8.04, 0.02, 8.04}) + Shape("box", {4.01, 1.5, 0}, {0.02, 3, 8}) +
           Shape("box", {-4.01, hasWindow ? 0.5 : 1.5, 0}, {0.02, hasWindow ? 1 : 3, 8}) +
           Shape("box", {0, 1.5, -4.01}, {8.04, 3, 0.02}) + Shape("box", {0, 1.5, 4.01}, {8.04, 3, 0.02});
}

// Far houses, so that the maps cannot simply be fitted to what is near.
std::string Town()
{
    return Shape("box", {-150, 10, 140}, {12, 20, 12}) + Shape("box", {140, 10, -150}, {12, 20, 12}) +
           Shape("box", {150, 10, 150}, {12, 20, 12});
}

std::string FarLight(int kind, const glm::vec3& toLight, float distance)
{
    return std::array{Spot(distance * toLight, -toLight, 44), Point(distance * toLight), Sun(-toLight)}.at(
        static_cast<std::size_t>(kind));
}

class RandomPlaces : public testing::TestWithParam<int> {};

TEST_P(RandomPlaces, HaveSharpShadowsAndExactOnes)
{
    Random random(100 + GetParam());
    const TempFolder folder;
    const int place = GetParam() / 3 % 3;
    const glm::vec3 side = glm::normalize(random.InBox({0.2f, 0.4f, 0.5f}, {1, 0.8f, 1}));
    const std::array cameras = {CameraAt(2.0f * side, {0.3, 0, 0}), CameraAt(120.0f * side, {0, 0, 0}, 2),
                                CameraAt({3, 1.7, 3}, {-1, 0, -1}, 70)};
    std::string toml = cameras.at(static_cast<std::size_t>(place)) + Town() +
                       (place == 2 ? Shape("plane", {0, 0, 0}, {400, 1, 400}) + Room(true) : WriteHills(folder));
    for (std::size_t i = 0; i < 4; ++i) {
        toml += Shape(i % 2 == 0 ? "box" : "torus", random.InBox({-1, 0.3f, -0.7f}, {0.2f, 0.7f, 0.7f}),
                      glm::dvec3(0.45), "rotation = " + Toml(random.InCube(180)));
    }
    const glm::vec3 toLight = glm::normalize(random.InBox({-1, 0.45f, -0.3f}, {-0.9f, 0.6f, 0.3f}));
    toml += FarLight(GetParam() % 3, toLight, random.Between(30, 150));
    Bench bench(toml + (GetParam() >= 9 ? "\nrange = 900" : ""), {960, 540});

    for (const auto& [filter, clearance, limits] : {std::tuple("hard", 2, glm::dvec3(0.02, 0.1, 6)),
                                                    {"pcf", 6, {0.1, 0.5, 10}},
                                                    {"traced", 2, {0.005, 0.005, 1}}}) {
        const Score score = bench.Judge(filter, 0, clearance);
        EXPECT_GT(score.shadowed, 2000) << filter;
        EXPECT_LE(score.acne, limits[0]) << filter;
        EXPECT_LE(score.leak, limits[1]) << filter;
        EXPECT_LE(score.edge, limits[2]) << filter;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomPlaces, testing::Range(0, 17));

class Focus : public testing::TestWithParam<int> {};

// Every pixel counts here, creases too.
TEST_P(Focus, NoLightGetsIntoASealedRoom)
{
    Bench bench(CameraAt({3, 1.7, 3}, {-2, 1.2, -2}, 75) + Shape("plane", {0, 0, 0}, {600, 1, 600}) + Room(false) +
                    Town() + FarLight(GetParam(), glm::normalize(glm::vec3(-1, 0.7f, -0.5f)), 40),
                {960, 540});
    for (const char* filter : {"hard", "pcf", "traced"}) {
        EXPECT_LE(CountDifferent(bench.Draw(filter), Image(960, 540), 25), 20) << filter;
    }
}

TEST(Hut, NoLightGetsOutOfItWithARangeOrWithout)
{
    for (const glm::dvec3 eye : {glm::dvec3(30, 14, 34), {9, 2, 12}}) {
        for (const char* range : {"", "range = 12"}) {
            Bench bench(CameraAt(eye, {0, 1, 0}, 60) + Shape("plane", {0, 0, 0}, {90, 1, 90}) + Room(false) +
                            Point({0.3, 2.5, 0.2}) + "\nambient = 0\n" + range,
                        {960, 540});
            for (const char* filter : {"hard", "pcf"}) {
                EXPECT_LE(CountDifferent(bench.Draw(filter), Image(960, 540), 25), 20) << filter << " " << range;
            }
        }
    }
}

std::vector<AtlasTile> FocusedTiles(const ShadowSystem& shadows)
{
    std::vector<AtlasTile> tiles = shadows.Atlas().tiles;
    std::erase_if(tiles, [](const AtlasTile& tile) { return tile.kind != AtlasTile::Kind::Focused; });
    return tiles;
}

TEST_P(Focus, EdgesNeitherCrawlNorPopAndMostFramesDrawNoTile)
{
    Bench bench(CameraAt({0, 1.5, 2}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {400, 1, 400}) + Town() +
                    Shape("box", {-10.3, 6, -3.4}, {1, 12, 1}, "rotation = [0, 20, 0]") +
                    FarLight(GetParam(), glm::normalize(glm::vec3(-1, 1, -0.33f)), 60),
                {480, 270});
    bench.Draw("pcf");
    const ShadowSystem& shadows = bench.RendererFor("pcf").Shadows();
    constexpr std::array<std::size_t, 3> kUnfocusedLayers = {1, 6, 4};
    EXPECT_LE(shadows.MemoryBytes(), kUnfocusedLayers.at(static_cast<std::size_t>(GetParam())) << 24U);
    ASSERT_FALSE(FocusedTiles(shadows).empty());

    int tilesDrawn = 0;
    for (int step = 0; step < 24; ++step) {
        const std::vector<AtlasTile> before = FocusedTiles(shadows);
        bench.camera.position += glm::vec3(0.02f, -0.02f, -0.02f);
        bench.camera.Turn(0.4f, 0.0f);
        bench.camera.Zoom(0.2f);
        // An edge that stays this close to the true one in every frame cannot jump by more than a fraction of a pixel.
        EXPECT_LE(bench.Judge("pcf", 0, 6).edge, 4.0) << step;

        // Whatever its zoom, a tile's texels have a corner where the world's origin would have one.
        for (const AtlasTile& tile : FocusedTiles(shadows)) {
            const glm::dvec2 center = GetParam() == 2 ? glm::dvec2(tile.view.viewFromWorld[3]) *
                                                            static_cast<double>(tile.view.clipFromView[0][0])
                                                      : glm::dvec2(tile.view.clipFromView[2]);
            const glm::dvec2 texels = 0.5 * tile.size * center;
            EXPECT_LT(glm::distance(texels, glm::round(texels)), 0.01) << step;
            tilesDrawn += std::ranges::count(before, tile.view, &AtlasTile::view) == 0;
        }
    }
    EXPECT_LT(tilesDrawn, 12);
    Counters() = {};
    bench.Draw("pcf");
    EXPECT_EQ(Counters().shadowViewsDrawn, 0);
}

TEST_P(Focus, FindsAnObjectThatMovesIntoViewAndStops)
{
    // The camera sees only sky until a table with a post on it comes up from below.
    Bench bench(CameraAt({0, 31, 1.5}, {0, 30, 0}) + "near = 0.1\nfar = 10\n" + Shape("box", {0, 0, 0}, {3, 0.1, 3}) +
                    Shape("box", {-0.5, 0.3, 0}, {0.1, 0.5, 0.1}, "rotation = [0, 20, 0]") + Town() +
                    FarLight(GetParam(), glm::normalize(glm::vec3(-1, 1, -0.33f)), 300),
                {480, 270});
    for (int step = 0; step < 3; ++step) {
        bench.Draw("hard");
        bench.world.objects[0].position.y += 10.0f;
        bench.world.objects[1].position.y += 10.0f;
    }
    bench.Draw("hard");
    const Score score = bench.Judge("hard", 0, 2);
    EXPECT_GT(score.shadowed, 500);
    EXPECT_LE(score.edge, 6.0);
    Counters() = {};
    bench.Draw("hard");
    EXPECT_EQ(Counters().shadowViewsDrawn, 0);
}

TEST_P(Focus, TracedPenumbraeAndCutOutsMatchTheTruth)
{
    const std::string trellis = "texture = 'gnomon:models/trellis.png'\ntexture_repeat = 1.5";
    Bench bench(Yard() + Shape("plane", {3, 2, 1}, {-3, 1, 3}, trellis) +
                    Shape("box", {2, 1, 4}, {1, 1, 1}, "casts_shadow = false") + YardLight(GetParam()) +
                    "radius = 0.3\nangular_radius = 2\n[shadows]\nrays = 32",
                {320, 180});
    const lab::ShadowError error = CompareWithTruth(bench.Draw("traced"), bench.Trace());
    EXPECT_LT(error.inPenumbra, 4.0);
    EXPECT_LT(error.falseShadow + error.missedShadow, 0.5);
}

INSTANTIATE_TEST_SUITE_P(Lights, Focus, testing::Range(0, 3), [](const auto& test) { return KindName(test.param); });

TEST(SpotLight, HasOnePlainMapUntilTheCameraComesCloseAndThenKeepsItsTiles)
{
    Bench bench(CameraAt({0, 12, 16}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {60, 1, 60}) +
                    Shape("box", {-1, 1, 0}, {1, 2, 1}, "rotation = [0, 20, 0]") + Shape("box", {4, 1, -6}, {1, 2, 1}) +
                    FarLight(0, glm::normalize(glm::vec3(-1, 1, -0.33f)), 30),
                {480, 270});
    std::vector<int> hasTiles;
    for (int step = 0; step < 24; ++step) {
        EXPECT_LE(bench.Judge("pcf", 0, 6).edge, 4.0) << step;
        hasTiles.push_back(!FocusedTiles(bench.RendererFor("pcf").Shadows()).empty());
        bench.camera.position *= 0.88f;
    }
    EXPECT_FALSE(hasTiles.front());
    EXPECT_TRUE(hasTiles.back());
    EXPECT_TRUE(std::ranges::is_sorted(hasTiles));
}

TEST_P(Focus, InAWindowTilesComeLateAndAreThenSharp)
{
    const std::string toml = CameraAt({90, 40, 60}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {400, 1, 400}) + Town() +
                             Shape("torus", {0, 0.4, 0}, glm::dvec3(1)) +
                             FarLight(GetParam(), glm::normalize(glm::vec3(-1, 1, -0.33f)), 120);
    Bench bench(toml, {480, 270});
    const ShadowSystem& shadows = bench.RendererFor("hard").Shadows();
    Counters().isInteractive = true;
    bench.Draw("hard");
    bench.camera.position /= 50.0f;
    bench.Draw("hard");
    EXPECT_FALSE(shadows.IsSettled());
    for (int frame = 0; !shadows.IsSettled(); ++frame) {
        ASSERT_LT(frame, 12);
        bench.Draw("hard");
    }
    const Score score = bench.Judge("hard", 0, 2);
    EXPECT_GT(score.shadowed, 2000);
    EXPECT_LE(score.edge, 6.0);
    Counters() = {};
}

TEST(Terminator, IsAsSmoothAsTheShading)
{
    Bench bench(CameraAt({0, 0.5, 3.2}, {0, 0, 0}) + Sun({1, -0.7, 0.05}), {480, 270});
    // The box is inside the ball and is drawn first, with the shader that has no lift.
    bench.world.objects = {MakeObject(MakeSphere({}, 14, 7), glm::vec3(0.0f), glm::vec3(2.0f)),
                           MakeObject(MakeBox(), glm::vec3(0.0f), glm::vec3(0.1f))};
    EXPECT_FALSE(bench.world.objects[0].mesh->IsFlatShaded());
    EXPECT_TRUE(bench.world.objects[1].mesh->IsFlatShaded());
    bench.world.scene.lights[0].CastsShadow = false;
    const Image shaded = bench.Draw("hard", 0, lab::Renderer::Shading::Lit);
    bench.world.scene.lights[0].CastsShadow = true;
    for (const char* filter : {"hard", "pcf", "traced"}) {
        EXPECT_LE(CountDifferent(bench.Draw(filter, 0, lab::Renderer::Shading::Lit), shaded, 6), 10) << filter;
    }
}

TEST(EdgeOnFace, IsInShadowWithoutStripes)
{
    for (const float turn : {0.0f, 45.0f}) {
        const glm::vec3 along(std::cos(glm::radians(turn)), 0.0f, -std::sin(glm::radians(turn)));
        const glm::vec3 facing = glm::cross(along, glm::vec3(0, 1, 0));
        Bench bench(CameraAt(3.0f * facing + glm::vec3(0, 1, 0), facing, 15) +
                        Shape("box", {0, 0, 0}, {2, 2, 2}, "rotation = " + Toml({0, turn, 0})) +
                        Sun(along - glm::vec3(0, 1, 0)),
                    {200, 200});
        for (const char* filter : {"hard", "pcf", "traced"}) {
            EXPECT_EQ(CountDifferent(bench.Draw(filter), Image(200, 200)), 0) << filter << " at " << turn;
        }
    }
}

TEST(Traced, SaysWhatItCannotTrace)
{
    Bench bench(Yard() + YardLight(0), {64, 36});
    bench.world.objects[1].deform = "wave.glsl";
    EXPECT_THAT(ErrorOf([&] { bench.Draw("traced"); }), testing::HasSubstr("moved on the GPU by wave.glsl"));

    // Each pose has a hierarchy of its own.
    bench.world.objects.assign(2400, MakeObject(MakeSphere(), glm::vec3(0.0f), glm::vec3(1.0f)));
    for (Object& object : bench.world.objects) {
        object.pose = std::make_shared<Pose>();
    }
    ShadowSystem shadows(MakeShadowFilter("traced"));
    EXPECT_THAT(ErrorOf([&] { shadows.Update(bench.world.objects, bench.world.scene.lights, {}); }),
                testing::HasSubstr("past the limit"));
}

} // namespace
} // namespace gnomon::test::places
