// Shadow maps against ray tracing, at default settings.
#include "lab/Bench.h"
#include "support/Random.h"

#include <numbers>

namespace gnomon::test::accuracy {
namespace {

// Flat facets that lean every way, as on a studded wall.
void AddNormalMaps(std::vector<Object>& objects)
{
    Random random(1);
    Image facets(16, 16);
    std::ranges::generate(facets.pixels, [&] {
        return glm::vec4(127.5f * glm::normalize(random.Direction() + glm::vec3(0, 0, 1.2f)) + 127.5f, 255.0f);
    });
    Appearance studded;
    studded.normalMap.texture = {.image = std::make_shared<Image>(facets),
                                 .filters = {TextureFilters::Filter::Nearest}};
    TextureCache textures;
    for (Object& object : objects) {
        object.mesh = std::make_shared<Mesh>(*object.mesh, std::vector{Material{.appearance = studded}}, textures);
    }
}

void ExpectAccurate(const std::string& toml, bool hasNormalMaps = false)
{
    Bench bench(toml, {960, 540});
    if (hasNormalMaps) {
        AddNormalMaps(bench.world.objects);
    }
    for (std::size_t light = 0; light < bench.world.scene.lights.size(); ++light) {
        SCOPED_TRACE("light " + std::to_string(light));
        const Score hard = bench.Judge("hard", light, 2);
        EXPECT_GT(hard.shadowed, 2000);
        EXPECT_LE(hard.acne, 0.02);
        EXPECT_LE(hard.leak, 0.1);
        EXPECT_LE(hard.edge, 6.0);
    }
    for (std::size_t light = 0; light < bench.world.scene.lights.size(); ++light) {
        SCOPED_TRACE("light " + std::to_string(light));
        const Score pcf = bench.Judge("pcf", light, 6);
        EXPECT_LE(pcf.acne, 0.1);
        EXPECT_LE(pcf.leak, 0.5);
        EXPECT_LE(pcf.edge, 10.0);
    }
}

TEST(Truth, IsWhatALineAndABoxSay)
{
    Bench bench(CameraAt({2, 7, 9}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {200, 1, 200}) +
                Shape("box", {0, 2, 0}, {2, 2, 2}) + Point({-4, 8, -3}));
    const Image truth = bench.Trace().ToImage();
    int wrong = 0;
    int shadowed = 0;
    for (int i = 0; i < 640 * 360; ++i) {
        const glm::vec3 point = bench.Eye().OnGround(i % 640, i / 640);
        if (!CrossesBox(bench.camera.position, point, {-1, 1, -1}, {1, 3, 1})) {
            const bool isShadowed = CrossesBox(point, {-4, 8, -3}, {-1, 1, -1}, {1, 3, 1});
            shadowed += isShadowed;
            wrong += truth.At(i % 640, i / 640).r != (isShadowed ? 0 : 255);
        }
    }
    EXPECT_GT(shadowed, 5000);
    EXPECT_LE(wrong, 2);
}

TEST(Truth, APenumbraIsTheShareOfTheDiscPastAStraightEdge)
{
    // A roof 4 high ends at x = 0. The sun overhead has a radius of 10 degrees.
    Bench bench(CameraAt({0, 2, 2}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {40, 1, 40}) +
                    Shape("plane", {-10, 4, 0}, {20, 1, 20}) + Sun({0, -1, 0}) + "angular_radius = 10",
                {160, 90});
    const Image truth = bench.Trace(0, 512).ToImage();
    for (int x = 0; x < 160; ++x) {
        const float s = std::clamp(bench.Eye().OnGround(x, 45).x / (4.0f * std::tan(glm::radians(10.0f))), -1.0f, 1.0f);
        const float segment = 0.5f + (std::asin(s) + s * std::sqrt(1.0f - s * s)) / std::numbers::pi_v<float>;
        ASSERT_NEAR(truth.At(x, 45).r, 255.0f * segment, 4.0f) << x;
    }
}

TEST(Accuracy, TheScoreNoticesAcneAndLeaks)
{
    Bench bench(Yard() + YardLight(0));
    bench.world.scene.shadows.settings = {.slopeBias = 0.0f, .normalBias = 0.0f};
    EXPECT_GT(bench.Judge("hard", 0, 2).acne, 5.0);
    bench.world.scene.shadows.settings = {.slopeBias = 500.0f};
    EXPECT_GT(bench.Judge("hard", 0, 2).leak, 5.0);
}

TEST(Accuracy, EightLightsEachHaveTheirOwnShadows)
{
    ExpectAccurate(Yard() + YardLight(0) + YardLight(1) + YardLight(2) + Spot({6, 9, 0}, {-6, -9, 0}, 40) +
                   Spot({0, 10, 0}, {0, -1, 0}, 30) + Spot({-6, 5, 4}, {1, -0.6, -0.5}, 75) + Sun({0, -1, 0}) +
                   Spot({0, 9, -9}, {0, -1, 1}, 12));
}

TEST(Accuracy, APointLightHasNoSeamsInsideARoom)
{
    std::string room =
        CameraAt({4.5, 3, 5.5}, {0, 2.5, 0}, 90) + Shape("box", {0, 3, 0}, {12, 6, 12}) + Point({0, 3, 0});
    for (const glm::vec3& corner : Bounds{glm::vec3(-1.0f), glm::vec3(1.0f)}.Corners()) { // where three faces meet
        room += Shape("box", corner + glm::vec3(0, 3, 0), {0.4, 0.4, 0.4}, "rotation = [20, 30, 0]");
    }
    ExpectAccurate(room);
}

TEST(Accuracy, SheetsMirrorsCutOutsAndUnseenCasters)
{
    const std::string trellis = "texture = '" + DataPath("Content/models/trellis.png").string() + "'";
    ExpectAccurate(CameraAt({2, 7, 9}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {30, 1, 30}) +
                   Shape("torus", {1, 1.5, -3}, {-3, 3, 3}) +
                   Shape("plane", {-5, 9, 5}, {1, 1, 1}, "rotation = [180, 0, 0]") +
                   Shape("plane", {-1, 2, 1}, {4, 1, 4}, trellis) +
                   Shape("box", {2, 1, 2}, {1, 1, 1}, "casts_shadow = false") + YardLight(0) + YardLight(2));
}

TEST(Accuracy, ALargeBareGroundThatFacesTheLightSquarelyHasNoAcne)
{
    for (const double size : {90.0, 3000.0}) {
        Bench bench(CameraAt({0, 5, 5}, {0, 0, 0}) + Shape("plane", {1, 0, 2}, glm::dvec3(size)) + Sun({0, -1, 0}) +
                        Point({0, 4, 0}) + Spot({0, 3, 0}, {0, -1, 0}, 40),
                    {160, 90});
        for (std::size_t light = 0; light < 3; ++light) {
            EXPECT_EQ(MeanBrightness(bench.Draw("hard", light)), 255.0f) << size << ", light " << light;
        }
    }
}

TEST(Accuracy, TheSunDownALongStreet)
{
    std::string street =
        CameraAt({1, 3, 8}, {0, 1, -10}) + Shape("plane", {0, 0, 0}, {800, 1, 800}) + Sun({0.9, -0.8, -0.5});
    for (int i = 0; i < 20; ++i) {
        street += Shape("box", {-4, 2.5, 6 - 9 * i}, {0.8, 5, 0.8});
    }
    ExpectAccurate(street);
}

TEST(Accuracy, FarLightsOverASmallSceneOnAWideGround)
{
    ExpectAccurate(CameraAt({2, 6, 7}, {0, 0, 0}) + Shape("plane", {0, 0, 0}, {1000, 1, 1000}) +
                   Shape("box", {-2, 1, 0}, {1.5, 2, 1.5}) + Shape("plane", {1, 2, 1}, {2, 1, 2}) +
                   Point({-90, 100, 30}) + Spot({60, 90, -40}, {-0.3, -1, 0}, 44) + Sun({1, -0.4, 0.2}));
}

TEST(Accuracy, TheGroundStillCastsOnWhatIsUnderIt)
{
    ExpectAccurate(CameraAt({12, -1, 7}, {8, -4, 0}) + Shape("plane", {0, 0, 0}, {16, 1, 60}) +
                   Shape("box", {8, -5, 0}, {5, 2, 5}) + Point({4, 90, 5}) + Sun({0.1, -1, 0}));
}

TEST(Accuracy, ANormalMapChangesNoShadowWithAnyFilter)
{
    for (const std::string& light : {YardLight(0), YardLight(2), YardLight(1) + "range = 40"}) {
        for (const std::string& filter : lab::FilterNames()) {
            Bench bench(Yard() + light, {320, 180});
            const Image plain = bench.Draw(filter);
            AddNormalMaps(bench.world.objects);
            const Image mapped = bench.Draw(filter);
            int changed = 0;
            for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
                changed += std::abs(plain.pixels[i].r - mapped.pixels[i].r) > 2;
            }
            EXPECT_LE(changed, 3) << filter << light;
        }
    }
}

TEST(Accuracy, ThroughAnOrthographicCamera)
{
    const std::string things = Yard().substr(Yard().find("[[object]]"));
    ExpectAccurate(CameraAt({20, 20, 20}, {0, 0, 0}) + "orthographic_height = 10\n" + things + YardLight(0) +
                   YardLight(1) + YardLight(2));
    ExpectAccurate(CameraAt({0, 30, 0}, {0, 0, 0}) + "orthographic_height = 12\nup = [1, 0, 0]\n" + things +
                   YardLight(2));
}

TEST(Accuracy, AnOrthographicCameraGetsACascadeAroundWhatItSees)
{
    ExpectAccurate(CameraAt({20, 20, 20}, {0, 0, 0}) + "orthographic_height = 10\n" +
                   Yard().substr(Yard().find("[[object]]")) + Shape("box", {900, 5, -900}, {10, 10, 10}) +
                   YardLight(2) + "[shadows]\nfocus = false\n");
}

class RandomScenes : public testing::TestWithParam<int> {};

TEST_P(RandomScenes, AtAnyScalePlaceAndLightDirection)
{
    Random random(GetParam());
    const double scale = std::pow(10.0, random.Between(-4, 4));
    const glm::dvec3 origin = glm::dvec3(random.Direction()) * scale * std::pow(10.0, random.Between(0, 4));
    const auto place = [&](const glm::vec3& point) { return origin + scale * glm::dvec3(point); };
    const auto above = [&](float lowest, float highest) { // degrees over the horizon
        const float elevation = glm::radians(random.Between(lowest, highest));
        const float azimuth = random.Between(0.0f, 6.283f);
        return glm::vec3(std::cos(elevation) * std::cos(azimuth), std::sin(elevation),
                         std::cos(elevation) * std::sin(azimuth));
    };

    std::string toml =
        CameraAt(place(13.0f * above(20, 60)), origin) + Shape("plane", origin, glm::dvec3(40.0 * scale));
    for (std::size_t i = 0; i < 6; ++i) {
        const glm::vec3 position = random.InBox({-4, 0.5f, -4}, {4, 3, 4});
        const glm::vec3 size = random.InBox(glm::vec3(1.0f), glm::vec3(3.0f));
        toml += Shape(std::array{"box", "sphere", "torus"}.at(i % 3), place(position), scale * glm::dvec3(size),
                      "rotation = " + Toml(random.InCube(180)));
    }
    const glm::vec3 toLight = above(20, 90);
    const float farther = GetParam() % 2 == 0 ? 1.0f : random.Between(1, 20);
    const std::array lights = {Spot(place(14.0f * farther * toLight), -toLight, random.Between(20, 80)),
                               Point(place(11.0f * farther * toLight)), Sun(-toLight)};
    toml += lights.at(static_cast<std::size_t>(GetParam() % 3));
    if (GetParam() >= 24) { // from just enough to reach all of the ground, to vast
        toml += "\nrange = " + testing::PrintToString(scale * (30.0 + 15.0 * double{farther}) *
                                                      std::pow(10.0, 3 * (GetParam() / 3 % 4)));
    }
    ExpectAccurate(toml, GetParam() % 4 >= 2);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomScenes, testing::Range(0, 42));

} // namespace
} // namespace gnomon::test::accuracy
