// What a learner plausibly writes either works, or gives one message that names the cure.
#include "support/Canvas.h"
#include "support/Pixels.h"
#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

namespace gnomon::test::own_lesson {
namespace {

using testing::HasSubstr;

Light Sun()
{
    return {.Type = LightType::Directional, .Attenuation = {}, .Direction = {1.0f, -1.0f, 0.0f}};
}

TEST(MeshesMadeInCode, NeedOnlyTheirVertices)
{
    const Canvas canvas;
    Model ramp;
    ramp.vertices = {{{0, 0, 0}}, {{1, 1, 0}}, {{0, 0, -1}}};
    const Model made = Mesh(ramp).GetModel();
    EXPECT_EQ(made.bounds, (Bounds{{0, 0, -1}, {1, 1, 0}}));
    EXPECT_EQ(made.parts.at(0).indexCount, 3U);
    EXPECT_TRUE(Near(made.vertices[0].normal, glm::vec3(-1, 1, 0) / std::sqrt(2.0f)));

    // Grass is often given normals that point up, and keeps them.
    std::ranges::for_each(ramp.vertices, [](Vertex& vertex) { vertex.normal = {0, 1, 0}; });
    EXPECT_TRUE(Near(Mesh(ramp).GetModel().vertices[0].normal, {0, 1, 0}));

    Model slope = MakeGrid({}, 4, 2);
    std::ranges::for_each(slope.vertices, [](Vertex& vertex) { vertex.position.y = vertex.position.z; });
    const Model tilted = Mesh(slope).GetModel();
    EXPECT_EQ(tilted.indices.size(), 4U * 2U * 6U);
    EXPECT_EQ(tilted.bounds.max.y, 0.5f);
    EXPECT_TRUE(Near(tilted.vertices[7].normal, glm::vec3(0, 1, -1) / std::sqrt(2.0f)));

    ramp.indices = {1, 2, 3};
    EXPECT_THAT(ErrorOf([&] { Mesh{ramp}; }), HasSubstr("indices[2] is 3, but there are only 3 vertices"));
    ramp.indices = {0, 1};
    EXPECT_THAT(ErrorOf([&] { Mesh{ramp}; }), HasSubstr("three for each triangle"));
    EXPECT_THAT(ErrorOf([] { BoxesOf(std::array{Object()}); }), HasSubstr("an Object has no mesh"));
}

// Boxes stand far apart on all sides, so that the first camera's cascades hold only one of them.
TEST(SeveralCameras, EachSeesTheShadowsWhetherOrNotUpdateWasToldOfIt)
{
    const Canvas canvas({160, 120});
    std::vector objects = {MakeObject(MakePlane(), {0, 0, 0}, glm::vec3(300.0f))};
    for (const float z : {-60.0f, -8.0f, 8.0f, 60.0f}) {
        objects.push_back(MakeObject(MakeBox(), {-3, 3, z}, glm::vec3(2.0f)));
    }
    const View first = PerspectiveView({0, 4, 0}, {0, -0.4f, -1}, 30.0f, 4.0f / 3.0f, 0.1f, 200.0f);
    for (const char* filter : {"hard", "traced"}) {
        for (const auto& [z, isNamed] : {std::pair(8.0f, false), {60.0f, false}, {60.0f, true}}) {
            const Pinhole pinhole{{0, 6, z - 5}, {0, -6, 5}, 50.0f, {160, 120}};
            const View second = PerspectiveView(pinhole.eye, pinhole.forward, 50.0f, 4.0f / 3.0f, 0.1f, 200.0f);
            ShadowSystem shadows(MakeShadowFilter(filter));
            LightingTechnique lighting;
            for (int frame = 0; frame < 2; ++frame) {
                Counters() = {};
                shadows.Update(objects, std::array{Sun()}, isNamed ? std::vector{first, second} : std::vector{first});
                canvas.Clear();
                BindLights(lighting, shadows);
                lighting.Render(objects, second);
                const Image image = canvas.Read();
                const auto at = [&](float x) {
                    return image.At(pinhole.PixelOf({x, 0, z}).x, pinhole.PixelOf({x, 0, z}).y);
                };
                EXPECT_TRUE(Shows(at(0.0f), glm::vec3(0.0f))) << filter << " " << z;
                EXPECT_TRUE(Shows(at(3.0f), glm::vec3(std::sqrt(0.5f)))) << filter << " " << z;
            }
            EXPECT_EQ(Counters().shadowViewsDrawn, 0);
        }
    }
}

TEST(Mirrors, ShowWhatIsInFrontOfThemLitAndNothingBehind)
{
    const Canvas canvas({160, 120});
    const Pinhole pinhole{{0, 3, 8}, {0, -3, -8}, 50.0f, {160, 120}};
    const View camera = PerspectiveView(pinhole.eye, pinhole.forward, 50.0f, 4.0f / 3.0f, 0.1f, 100.0f);
    const std::array objects = {MakeObject(MakeBox({.color = {1, 0, 0, 1}}), {2, 1, 0}, glm::vec3(1.0f)),
                                MakeObject(MakeBox({.color = {0, 1, 0, 1}}), {-2, -1, 0}, glm::vec3(1.0f))};
    LightingTechnique lighting;
    lighting.SetLights(std::array{Light{.Type = LightType::Directional, .Attenuation = {}, .Direction = {0, 0, -1}}});
    const auto shows = [&](const View& view, const glm::vec3& point, const glm::vec3& color) {
        canvas.Clear();
        lighting.Render(objects, view);
        return Shows(canvas.Read().At(pinhole.PixelOf(point).x, pinhole.PixelOf(point).y), color);
    };
    const View mirrored = MirroredView(camera, {5, 0, 5}, {0, 2, 0});
    EXPECT_TRUE(shows(mirrored, {-2, 1, 0.5f}, {0, 1, 0}));
    EXPECT_TRUE(shows(ClippedView(mirrored, {}, {0, 1, 0}), {2, -1, 0.5f}, {1, 0, 0}));
    EXPECT_TRUE(shows(ClippedView(mirrored, {}, {0, 1, 0}), {-2, 1, 0.5f}, {0, 0, 0}));

    // From the side that is kept, the plane cuts the red box in half.
    EXPECT_TRUE(shows(ClippedView(camera, {0, 1, 0}, {0, 1, 0}), {2, 1.2f, 0.5f}, {1, 0, 0}));
    EXPECT_TRUE(shows(ClippedView(camera, {0, 1, 0}, {0, 1, 0}), {2, 0.7f, 0.5f}, {0, 0, 0}));
}

// One shadow map by hand, without the call that is named.
struct Forgetful : ICallbacks {
    Forgetful(App& running, std::string left) : app(running), forgotten(std::move(left))
    {
        app.SetCamera({.position = {0, 7, 9}, .direction = {0, -7, -9}});
    }

    void RenderSceneCB() override
    {
        const auto call = [&](const char* name, const std::function<void()>& action) {
            if (name != forgotten) {
                action();
            }
        };
        const View sun = FitSunView(Sun(), BoxesOf(objects), 256);
        const View camera = app.CameraView();
        call("BindForWriting", [&] { map.BindForWriting(); });
        glClear(GL_DEPTH_BUFFER_BIT);
        for (const DepthBias bias; const Object& object : objects) {
            depth.SetWVP(sun.ClipFrom(object.WorldMatrix()));
            object.Draw(depth, {DrawPass::Depth});
        }
        call("BindScreen", [&] { app.BindScreen(); });
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        call("BindForReading", [&] { map.BindForReading(GL_TEXTURE2); });
        call("SetShadowMapTextureUnit", [&] { lighting.SetShadowMapTextureUnit(2); });
        call("SetLights", [&] { lighting.SetLights(std::array{Sun()}); });
        call("SetEyeWorldPos", [&] { lighting.SetEyeWorldPos(camera.Eye()); });
        for (const Object& object : objects) {
            call("SetWorldMatrix", [&] { lighting.SetWorldMatrix(object.WorldMatrix()); });
            call("SetWVP", [&] { lighting.SetWVP(camera.ClipFrom(object.WorldMatrix())); });
            call("SetLightWVP", [&] { lighting.SetLightWVP(sun.ClipFrom(object.WorldMatrix())); });
            lighting.Enable();
            forgotten == "Mesh::Draw" ? object.mesh->Render() : object.Draw(lighting);
        }
        EXPECT_EQ(app.FrameSeconds(), 1.0f / 60.0f);
    }

    App& app;
    std::string forgotten;
    std::array<Object, 2> objects = {MakeObject(MakePlane(), {0, 0, 0}, glm::vec3(20.0f)),
                                     MakeObject(MakeBox(), {-3, 3, 0}, glm::vec3(2.0f))};
    ShadowMapFBO map{256};
    ShadowMapTechnique depth;
    LightingTechnique lighting;
};

std::pair<std::string, std::string> RunForgetting(const std::string& call, std::string pixel = "32,32")
{
    std::array<std::string, 8> words = {"mine",     "--headless", "--size",  "65x65",
                                        "--frames", "2",          "--probe", std::move(pixel)};
    std::array<char*, 8> arguments{};
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    Program("Mine").Run<Forgetful>(int{arguments.size()}, arguments.data(), call);
    return {testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

TEST(Slips, EachForgottenCallGivesOneMessageThatNamesIt)
{
    EXPECT_EQ(RunForgetting("").second, "");
    for (const char* call : {"BindForWriting", "BindScreen", "BindForReading", "SetShadowMapTextureUnit", "SetLights",
                             "SetEyeWorldPos", "SetWorldMatrix", "SetWVP", "SetLightWVP", "Mesh::Draw"}) {
        const std::string messages = RunForgetting(call).second;
        EXPECT_THAT(messages, HasSubstr(call));
        EXPECT_EQ(std::ranges::count(messages, '\n'), 1) << messages;
    }
}

// It binds its lights once, and not after each Update.
struct BindsOnce : Forgetful {
    BindsOnce(App& running, const std::string& left) : Forgetful(running, left) { BindLights(lighting, shadows); }

    void RenderSceneCB() override
    {
        shadows.Update(objects, std::array{Sun()}, app.CameraView());
        app.BindScreen();
        lighting.Render(objects, app.CameraView());
    }

    ShadowSystem shadows{MakeShadowFilter("hard")};
};

TEST(Slips, BindingLightsOnlyOnceIsNamed)
{
    std::array<std::string, 4> words = {"mine", "--headless", "--size", "65x65"};
    std::array<char*, 4> arguments{};
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    testing::internal::CaptureStderr();
    const std::string nothing;
    Program("Mine").Run<BindsOnce>(int{arguments.size()}, arguments.data(), nothing);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("call BindLights after each ShadowSystem::Update"));
}

struct Crowded : Forgetful {
    using Forgetful::Forgetful;

    void RenderSceneCB() override
    {
        map.BindForWriting();
        depth.SetWVP(glm::mat4(1.0f));
        for (int i = 0; i < 5000; ++i) {
            objects[1].Draw(depth, {DrawPass::Depth});
        }
        Forgetful::RenderSceneCB();
    }
};

TEST(Slips, OneIsStillFoundAfterThousandsOfDraws)
{
    std::array<std::string, 3> words = {"mine", "--headless", "--size=65x65"};
    std::array arguments = {words[0].data(), words[1].data(), words[2].data()};
    for (std::string call : {"", "BindScreen"}) {
        testing::internal::CaptureStderr();
        Program("Mine").Run<Crowded>(int{arguments.size()}, arguments.data(), call);
        const std::string messages = testing::internal::GetCapturedStderr();
        EXPECT_THAT(messages, HasSubstr(call));
        EXPECT_EQ(messages.empty(), call.empty()) << messages;
    }
}

// The middle pixel shows the origin, which is in the middle of the box's shadow.
TEST(ProbeOfALesson, FindsThePointOnAMapThatIsDrawnByHand)
{
    EXPECT_THAT(RunForgetting("").first,
                testing::AllOf(HasSubstr("object: plane"), HasSubstr("map_size: 256"),
                               testing::ContainsRegex("texel: 12[6-9] 12[6-9]"),
                               HasSubstr("verdict: shadowed; the light saw something nearer")));
    EXPECT_THAT(RunForgetting("", "32,50").first, HasSubstr("verdict: lit"));
    EXPECT_THAT(RunForgetting("", "32,0").first, HasSubstr("verdict: background"));
    EXPECT_THAT(RunForgetting("", "65,0").second, HasSubstr("outside the image"));
}

} // namespace
} // namespace gnomon::test::own_lesson
