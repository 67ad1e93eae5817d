#include "lessons/NearestHits.h"
#include "support/Process.h"
#include <gnomon/core/Files.h>

#include <sstream>

namespace gnomon::test::many_lights {
namespace {

constexpr Pinhole kCamera{{1.8f, 4.8f, 4}, {-0.18f, -0.16f, -1}, 52, {320, 180}};

struct StreetLamp {
    glm::vec3 position;
    float range;
    glm::vec3 color;
    float strength;
};

std::vector<StreetLamp> ReadLamps()
{
    std::istringstream file(ReadText(DataPath("Content/models/street_lamps.txt")));
    std::vector<StreetLamp> lamps;
    for (StreetLamp l{}; file >> l.position.x >> l.position.y >> l.position.z >> l.range >> l.color.r >> l.color.g >>
                         l.color.b >> l.strength;) {
        lamps.push_back(l);
    }
    return lamps;
}

Image Shot(const Words& flags)
{
    return Screenshot("lesson-many-lights", Words{"--size", "320x180"} + flags);
}

// Follows rays through the street's triangles, with no map and no grid.
class StreetRays {
public:
    StreetRays()
    {
        Add(m_casters, "block_a", {0, 0, 0});
        Add(m_casters, "block_b", {0, 0, -18});
        Add(m_casters, "block_a", {0, 0, -36});
        Add(m_casters, "block_b", {0, 0, -54});
        Add(m_casters, "end", {0, 0, 0});
        Add(m_casters, "cyclist", {-0.5f, 0, -7});
        Add(m_glass, "glow", {0, 0, 0});
    }

    // Calls visit(pixel, point) for some pixels that clearly show the paving.
    template <class Visit>
    void ForEachOnPaving(Visit visit) const
    {
        for (int y = 90; y < kCamera.size.y; y += 2) {
            for (int x = 0; x < kCamera.size.x; x += 2) {
                const glm::vec3 point = kCamera.OnGround(x, y);
                if (point.x < 4.1f && IsInSight(point)) {
                    visit(glm::ivec2(x, y), point);
                }
            }
        }
    }

    // Nothing if a point `margin` away would get the other answer, since filtering mixes those.
    std::optional<bool> Sees(const glm::vec3& point, const glm::vec3& target, float margin) const
    {
        const auto isOpen = [&](const glm::vec3& from) {
            return !m_casters.Along(from, glm::normalize(target - from), glm::distance(from, target));
        };
        const glm::vec3 middle = point + glm::vec3(0, 0.001f, 0);
        const bool answer = isOpen(middle);
        for (int i = 0; i < 12; ++i) {
            const glm::vec3 aside(i % 2 == 0 ? margin : 0.5f * margin, 0, 0);
            if (isOpen(middle + TurnAbout(1, 30.0f * static_cast<float>(i)) * aside) != answer) {
                return std::nullopt;
            }
        }
        return answer;
    }

private:
    // With a margin, since a driver may round an edge onto the next pixel.
    bool IsInSight(const glm::vec3& point) const
    {
        return std::ranges::all_of(
            std::array{glm::vec3(0.01f, 0, 0.02f), glm::vec3(-0.01f, 0, 0.02f), glm::vec3(0, 0, -0.02f)},
            [&](const glm::vec3& aside) {
                const glm::vec3 ray = glm::normalize(point + aside - kCamera.eye);
                const float reach = glm::distance(point + aside, kCamera.eye) - 0.01f;
                return !m_casters.Along(kCamera.eye, ray, reach) && !m_glass.Along(kCamera.eye, ray, reach);
            });
    }

    static void Add(NearestHits& hits, const std::string& name, const glm::vec3& offset)
    {
        Model model = ImportModel(DataPath("Content/models/street_" + name + ".obj"));
        for (Vertex& vertex : model.vertices) {
            vertex.position += offset;
        }
        hits.Add(model);
    }

    NearestHits m_casters;
    NearestHits m_glass;
};

// The red light that falls on the paving at a point, by the chapter's formulae.
struct RedLight {
    float shadowed = 0;
    float unshadowed = 0; // by the lamps; the moon keeps its shadow
    float unfaded = 0;    // and with a range that ends at once
    bool isClear = true;
};

RedLight LightOn(const glm::vec3& point, const std::vector<StreetLamp>& lamps, const StreetRays& street)
{
    const glm::vec3 toMoon = glm::normalize(glm::vec3(0.1f, 0.25f, -1));
    const std::optional<bool> seesMoon = street.Sees(point, point + 100.0f * toMoon, 0.3f);
    const float night = 0.06f + (seesMoon == true ? 0.5f * 0.3f * toMoon.y : 0.0f);
    RedLight light{night, night, night, seesMoon.has_value()};
    for (const StreetLamp& lamp : lamps) {
        const float d = glm::distance(point, lamp.position);
        if (light.isClear && d < lamp.range + 0.05f) {
            const float full = lamp.color.r * lamp.strength / (4 + d * d) * lamp.position.y / d;
            const float faded = full * std::pow(1 - std::pow(d / lamp.range, 4.0f), 2.0f);
            const std::optional<bool> sees = street.Sees(point, lamp.position, 0.08f);
            light.isClear = sees.has_value() && d < lamp.range - 0.05f;
            light.shadowed += sees == true ? faded : 0.0f;
            light.unshadowed += faded;
            light.unfaded += full;
        }
    }
    return light;
}

TEST(ManyLights, ThePavingGetsTheFadedLightOfEachLampThatItSees)
{
    const Image shadowed = Shot({});
    const Image unshadowed = Shot({"--no-lamp-shadows"});
    const Image unfaded = Shot({"--no-lamp-shadows", "--no-fade"});
    const std::vector<StreetLamp> lamps = ReadLamps();
    const StreetRays street;

    int tested = 0;
    int inShadow = 0;
    int wrongShadows = 0;
    int wrongFades = 0;
    street.ForEachOnPaving([&](glm::ivec2 pixel, const glm::vec3& point) {
        const auto red = [&](const Image& image) { return ToLinear(image.At(pixel.x, pixel.y)).r; };
        const RedLight light = LightOn(point, lamps, street);
        if (light.isClear && red(unfaded) < 0.75f) { // brighter light is tone mapped
            // The paving's own colour cancels in a ratio.
            const auto isWrong = [&](const Image& image, float expected) {
                return std::abs(red(image) / red(unshadowed) * light.unshadowed / expected - 1) > 0.06f;
            };
            ++tested;
            inShadow += light.shadowed < 0.8f * light.unshadowed ? 1 : 0;
            wrongShadows += isWrong(shadowed, light.shadowed) ? 1 : 0;
            wrongFades += isWrong(unfaded, light.unfaded) ? 1 : 0;
        }
    });
    EXPECT_GT(tested, 500);
    EXPECT_GT(inShadow, 50);
    EXPECT_LT(wrongShadows, tested / 50); // a few are beside the railings, whose bars are thin
    EXPECT_EQ(wrongFades, 0);
}

TEST(ManyLights, TheGridFindsEveryLampThatReachesAPoint)
{
    // The colours of 0, 2, 4, 6, 8 and 10 lamps.
    const std::array<glm::vec3, 6> scale = {{{0.02f, 0.03f, 0.25f},
                                             {0.05f, 0.4f, 0.8f},
                                             {0.1f, 0.65f, 0.2f},
                                             {0.95f, 0.8f, 0.05f},
                                             {0.9f, 0.08f, 0.03f},
                                             {1, 1, 1}}};
    const Image image = Shot({"--show", "lamps", "--no-lamp-shadows"});
    const std::vector<StreetLamp> lamps = ReadLamps();

    int tested = 0;
    StreetRays().ForEachOnPaving([&](glm::ivec2 pixel, const glm::vec3& point) {
        const auto countWithin = [&](float margin) {
            return static_cast<std::size_t>(std::ranges::count_if(lamps, [&](const StreetLamp& lamp) {
                return glm::distance(point, lamp.position) < lamp.range + margin;
            }));
        };
        if (const std::size_t count = countWithin(-0.03f); count == countWithin(0.03f)) {
            ++tested;
            EXPECT_TRUE(Shows(image.At(pixel.x, pixel.y), 0.5f * (scale.at(count / 2) + scale.at((count + 1) / 2))))
                << count << " lamps";
        }
    });
    EXPECT_GT(tested, 1000);
}

Outcome StatsOfSecondFrame(const Words& flags)
{
    return RunCommand(Words{Bin("lesson-many-lights"), "--headless", "--size", "160x90", "--frames", "2", "--stats"} +
                      flags);
}

TEST(ManyLights, OnlyTheViewsThatSeeTheCyclistAreDrawnAgain)
{
    EXPECT_EQ(StatsOfSecondFrame({"--no-ride"}).Number("shadow_views_drawn"), 0);

    // The cyclist fits in a ball of 1.5 m, so is in at most four faces of a lamp. The moon has four cascades.
    const auto near = std::ranges::count_if(ReadLamps(), [](const StreetLamp& lamp) {
        return glm::distance(lamp.position, glm::vec3(-0.5f, 1, -7)) < lamp.range + 1.5f;
    });
    const double drawn = StatsOfSecondFrame({}).Number("shadow_views_drawn");
    EXPECT_GT(drawn, 4);
    EXPECT_LE(drawn, 4 + 4 * near);
}

TEST(ManyLights, WithNoCacheEveryTileIsDrawnAndTheBudgetHolds)
{
    const Outcome stats = StatsOfSecondFrame({"--no-cache", "--atlas", "--budget-mib", "8"});
    EXPECT_GT(stats.Number("tiles"), 100);
    EXPECT_EQ(stats.Number("shadow_views_drawn"), stats.Number("tiles"));
    EXPECT_LE(stats.Number("shadow_mib"), 8);
    EXPECT_GT(stats.Number("lights_coarsened"), 0);
}

} // namespace
} // namespace gnomon::test::many_lights
