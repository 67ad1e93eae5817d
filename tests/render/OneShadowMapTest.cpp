// The two passes of Tutorial24, against shadows worked out with a line and a box.
#include "support/Canvas.h"
#include "support/Pixels.h"
#include <gnomon/core/LightViews.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowMapFBO.h>
#include <gnomon/shadow/ShadowSystem.h>

namespace gnomon::test::one_shadow_map {
namespace {

constexpr Pinhole kEye{{2, 7, 9}, {-2, -7, -9}, 40.0f, {480, 360}};

class OneShadowMap : public testing::Test {
protected:
    OneShadowMap()
    {
        spot.Position = {-9, 10, -3};
        spot.Direction = -spot.Position;
        spot.Cutoff = 40.0f;
        spot.Color = {1, 0, 0};
        sun.Color = {0, 0.5f, 0};
    }

    Image Draw(bool withDepthPass = true)
    {
        const View lightView = FitSpotView(spot, BoxesOf(objects));
        map.BindForWriting();
        glClear(GL_DEPTH_BUFFER_BIT);
        for (const Object& object : withDepthPass ? objects : std::vector<Object>()) {
            const DepthBias bias;
            depth.SetWVP(lightView.clipFromWorld * object.WorldMatrix());
            object.Draw(depth, {DrawPass::Depth});
        }

        canvas.Clear();
        map.BindForReading(1);
        lighting.SetShadowMapTextureUnit(1);
        lighting.SetSpotLights({&spot, 1});
        lighting.SetDirectionalLights({&sun, 1});
        const View camera = PerspectiveView(kEye.eye, kEye.forward, kEye.fov, 480.0f / 360.0f, 0.1f, 100.0f);
        colorPass(lightView, camera);
        return canvas.Read();
    }

    struct Score {
        int shadowed = 0;
        int wrong = 0;
    };

    // Judges the floor in the bright part of the cone, wherever a box 0.03 larger or smaller would give the same
    // answer.
    Score Judge(const Image& image, const glm::vec3& min, const glm::vec3& max) const
    {
        Score score;
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                const glm::vec3 point = kEye.OnGround(x, y);
                const glm::vec3 fromLight = glm::normalize(point - spot.Position);
                const bool shadowed = CrossesBox(point, spot.Position, min + 0.03f, max - 0.03f);
                if (CrossesBox(kEye.eye, point, min - 0.03f, max + 0.03f) ||
                    shadowed != CrossesBox(point, spot.Position, min - 0.03f, max + 0.03f) ||
                    glm::dot(fromLight, glm::normalize(spot.Direction)) < std::cos(glm::radians(0.8f * spot.Cutoff))) {
                    continue;
                }
                // Red is the spot light's and green the sun's, which the shadow must leave alone.
                score.shadowed += shadowed;
                score.wrong += !Shows(image.At(x, y), {shadowed ? 0.0f : -fromLight.y, 0.5f, 0.0f});
            }
        }
        return score;
    }

    Canvas canvas{kEye.size};
    std::vector<Object> objects = {MakeObject(MakePlane(), glm::vec3(0.0f), glm::vec3(80.0f)),
                                   MakeObject(MakeBox(), {0, 1, 0}, glm::vec3(2.0f))};
    SpotLight spot;
    DirectionalLight sun;
    ShadowMapFBO map;
    ShadowMapTechnique depth;
    LightingTechnique lighting;
    std::function<void(const View&, const View&)> colorPass = [this](const View& lightView, const View& camera) {
        for (const Object& object : objects) {
            lighting.SetLightWVP(lightView.clipFromWorld * object.WorldMatrix());
            lighting.Render({&object, 1}, camera);
        }
    };
};

TEST_F(OneShadowMap, ABoxsShadowFallsWhereGeometrySaysWithNoAcneAndNoGap)
{
    const Score score = Judge(Draw(), {-1, 0, -1}, {1, 2, 1});
    EXPECT_GT(score.shadowed, 3000);
    EXPECT_EQ(score.wrong, 0);
}

TEST_F(OneShadowMap, ThatTestFailsWithoutTheDepthPass)
{
    const Score score = Judge(Draw(false), {-1, 0, -1}, {1, 2, 1});
    EXPECT_GT(score.wrong, 3000);
    EXPECT_EQ(score.wrong, score.shadowed);
}

TEST_F(OneShadowMap, ALightMayPointStraightDownAndWhatIsBehindItCastsNothing)
{
    spot.Position = {0, 9, 0};
    spot.Direction = {0, -1, 0};
    objects[1].position.y = 3.0f;
    objects.push_back(MakeObject(MakeBox(), {0, 12, 0}, {6, 1, 6}));
    const Score score = Judge(Draw(), {-1, 2, -1}, {1, 4, 1});
    EXPECT_GT(score.shadowed, 3000);
    EXPECT_EQ(score.wrong, 0);
}

TEST_F(OneShadowMap, ABareFloorThatFacesTheLightSquarelyHasNoAcne)
{
    objects.pop_back();
    spot.Direction = {0, -1, 0};
    for (const float height : {1.9f, 3.0f, 7.7f, 20.0f}) {
        spot.Position = {0.3f, height, 0.7f};
        EXPECT_EQ(Judge(Draw(), {50, 50, 50}, {51, 51, 51}).wrong, 0) << height;
    }
}

TEST_F(OneShadowMap, ACutOutCastsACutOutShadow)
{
    Image half(64, 1, glm::u8vec4(255));
    std::fill_n(half.pixels.begin(), 32, glm::u8vec4(255, 255, 255, 0));
    objects[1] = MakeObject(MakePlane({.texture = std::make_shared<Image>(half), .alphaMode = AlphaMode::CutOut}),
                            {-2, 3, -2}, glm::vec3(3.0f));
    const Image image = Draw();

    const auto redUnder = [&](const glm::vec3& onSheet) {
        const glm::ivec2 pixel = kEye.PixelOf(spot.Position + (onSheet - spot.Position) * 10.0f / 7.0f);
        return image.At(pixel.x, pixel.y).r;
    };
    EXPECT_GT(redUnder({-2.7f, 3, -2}), 150);
    EXPECT_EQ(redUnder({-1.3f, 3, -2}), 0);
}

TEST_F(OneShadowMap, MapsThatWouldNotFitAreRefused)
{
    EXPECT_THAT(ErrorOf([] { return ShadowMapFBO(0); }), testing::HasSubstr("limits"));
    EXPECT_THAT(ErrorOf([] { return ShadowMapFBO(1 << 20); }), testing::HasSubstr("limits"));
    EXPECT_THAT(ErrorOf([] { return ShadowMapFBO(8192, 48); }),
                testing::HasSubstr("12288 MiB, past the budget of 2048 MiB"));
}

TEST_F(OneShadowMap, RenderGivesEachObjectItsOwnLightMatrix)
{
    colorPass = [&](const View& lightView, const View& camera) {
        lighting.SetLightView(lightView);
        lighting.Render(objects, camera);
    };
    const Score score = Judge(Draw(), {-1, 0, -1}, {1, 2, 1});
    EXPECT_GT(score.shadowed, 3000);
    EXPECT_EQ(score.wrong, 0);
}

TEST_F(OneShadowMap, TheSettersForEachKindOfLightKeepEachWithItsOwnShadow)
{
    sun.CastsShadow = false;
    ShadowSystem shadows(MakeShadowFilter("hard"));
    LightingTechnique byKind({.visibility = shadows.VisibilityShaders()});
    const View camera = PerspectiveView(kEye.eye, kEye.forward, kEye.fov, 480.0f / 360.0f, 0.1f, 100.0f);
    shadows.Update(objects, std::vector<Light>{spot, sun}, camera);

    canvas.Clear();
    byKind.SetSpotLights({&spot, 1});
    shadows.BindForReading(byKind);
    byKind.SetDirectionalLights({&sun, 1});
    byKind.Render(objects, camera);
    EXPECT_EQ(Judge(canvas.Read(), {-1, 0, -1}, {1, 2, 1}).wrong, 0);
}

TEST_F(OneShadowMap, AMeshLeavesBlendingAndCullingAsItFoundThem)
{
    objects = {MakeObject(MakeBox({.alphaMode = AlphaMode::Blend, .twoSided = false}), {0, 1, 0}, glm::vec3(2.0f))};
    colorPass = [&](const View& /*lightView*/, const View& camera) {
        glBlendFuncSeparate(GL_ONE, GL_DST_COLOR, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
        glEnable(GL_CULL_FACE);
        lighting.Render(objects, camera);
    };
    Draw();
    for (const auto& [name, value] : std::map<GLenum, int>{{GL_BLEND, 0},
                                                           {GL_BLEND_SRC_RGB, GL_ONE},
                                                           {GL_BLEND_DST_RGB, GL_DST_COLOR},
                                                           {GL_BLEND_SRC_ALPHA, GL_ZERO},
                                                           {GL_BLEND_DST_ALPHA, GL_ONE},
                                                           {GL_DEPTH_WRITEMASK, 0},
                                                           {GL_CULL_FACE, 1}}) {
        EXPECT_EQ(DriverLimit(name), value) << std::hex << name;
    }
}

} // namespace
} // namespace gnomon::test::one_shadow_map
