// Edits, with no window and no OpenGL.
#include "edit/Edits.h"
#include "edit/History.h"
#include "edit/SaveScene.h"
#include "edit/Viewport.h"
#include "support/Pixels.h"
#include "support/Process.h"
#include <gnomon/scene/Shapes.h>

namespace gnomon::test::edit {
namespace {

using namespace lab;

constexpr Pinhole kEye{{0, 6, 10}, {0, -6, -10}, 45.0f, {1280, 720}};

Viewport MakeViewport()
{
    return {PerspectiveView(kEye.eye, kEye.forward, kEye.fov, 16.0f / 9.0f, 0.1f, 100.0f), kEye.size};
}

TEST(Edits, EachCanBeUndoneAndRedoneAndTheResultCanBeSaved)
{
    Scene scene = NewScene();
    History history(scene);
    Selection selection;
    const std::vector<std::function<void()>> edits = {
        [&] { selection = AddShape(scene, "box", {{1, 0, 0}, 2.1f}); },
        [&] { Move(scene, selection, {0, 0, 3}); },
        [&] { selection = Duplicate(scene, selection, {5, 0, 0}); },
        [&] { selection = AddLight(scene, LightType::Spot, {}); },
        [&] { AimAt(scene.lights.at(1), scene.lights[1].Position + glm::vec3(0, -2, 0)); },
        [&] { selection = Delete(scene, {Selection::Kind::Object, 1}); },
        [&] { scene.shadows.filter = "vsm"; }};
    std::vector<SceneContent> states = {scene.Content()};
    for (const auto& edit : edits) {
        edit();
        history.Record(scene);
        states.push_back(scene.Content());
    }
    EXPECT_EQ(scene.objects.at(1).position, glm::vec3(6, 1, 3));
    EXPECT_EQ(scene.lights.at(1).Direction, glm::vec3(0, -1, 0));

    const TempFolder folder;
    WriteScene(scene, folder / "scene.toml");
    EXPECT_EQ(ReadScene(folder / "scene.toml").Content(), scene.Content());

    for (std::size_t i = edits.size(); i-- > 0;) {
        EXPECT_FALSE(history.IsSaved(scene));
        history.Undo(scene);
        EXPECT_EQ(scene.Content(), states[i]) << i;
    }
    EXPECT_TRUE(history.IsSaved(scene));
    EXPECT_FALSE(history.CanUndo());
    history.Redo(scene);
    history.Redo(scene);
    EXPECT_EQ(scene.Content(), states[2]);

    scene.objects[0].spin = 5.0f; // a new edit ends what could be redone
    history.Redo(scene);
    EXPECT_EQ(scene.objects[0].spin, 5.0f);
    EXPECT_FALSE(history.CanRedo());
}

TEST(Edits, UndoKeepsOnlyWhatHasChangedInALargeScene)
{
    SceneContent scene;
    scene.objects.resize(kMaxObjects, {.shape = "box"});
    const SceneContent first = scene;
    History history(scene);
    scene.objects.erase(scene.objects.begin() + 7);
    history.Record(scene);
    const double before = ResidentMegabytes();
    for (std::size_t i = 1; i <= 40; ++i) {
        scene.objects[i * 2000].spin = 1.0f;
        history.Record(scene);
    }
    EXPECT_LT(ResidentMegabytes() - before, 120.0); // a copy for each step would be 1,400
    for (int step = 0; step < 41; ++step) {
        history.Undo(scene);
    }
    EXPECT_TRUE(scene == first);
}

TEST(Edits, OneLightTooManyIsRefusedAndAModelOfAnySizeStandsOnTheSpot)
{
    Scene scene = NewScene();
    scene.lights.resize(kMaxLightsWithLamps);
    EXPECT_THAT(ErrorOf([&] { Duplicate(scene, {Selection::Kind::Light, 0}, {1, 0, 0}); }), testing::HasSubstr("512"));
    EXPECT_EQ(scene.lights.size(), kMaxLightsWithLamps);

    Model huge = MakeBox();
    huge.bounds = {{1000, 500, 0}, {2000, 1500, 1000}};
    const SceneObject& added = scene.objects.at(AddModel(scene, "huge.obj", huge, {{1, 2, 3}, 1.0f}).index);
    EXPECT_FLOAT_EQ(added.scale.x, 0.001f);
    EXPECT_TRUE(Near(added.position + added.scale * glm::vec3(1500, 500, 500), {1, 2, 3}));
}

TEST(Edits, WhatIsDraggedStaysUnderThePointer)
{
    const Viewport viewport = MakeViewport();
    const glm::vec3 grip(1, 2, 0);
    const glm::vec2 from = kEye.PixelOf(grip);
    EXPECT_TRUE(Near(viewport.DragStep(grip, from, kEye.PixelOf({-2, 2, 3}), false), {-3, 0, 3}, 0.05f));
    EXPECT_TRUE(Near(viewport.DragStep(grip, from, kEye.PixelOf({1, 4, 0}), true), {0, 2, 0}, 0.05f));
    EXPECT_EQ(viewport.DragStep(grip, from, {640, -5000}, false), glm::vec3(0.0f)); // above the horizon

    Light sun = DirectionalLight();
    sun.Direction = viewport.SunDirectionFor({500, 200}, sun.Direction);
    EXPECT_TRUE(Near({viewport.IconOf(sun), 0}, {500, 200, 0}, 0.1f));
}

TEST(Edits, OrbitingAndFramingKeepTheSelectionInView)
{
    Camera camera{.position = kEye.eye, .direction = kEye.forward, .fov = kEye.fov};
    const glm::vec3 pivot(2, 1, 0);
    Orbit(camera, pivot, 70.0f, -20.0f);
    EXPECT_GT(glm::distance(camera.position, kEye.eye), 5.0f);
    EXPECT_NEAR(glm::distance(camera.position, pivot), glm::distance(kEye.eye, pivot), 1e-3f);
    EXPECT_EQ((Pinhole{camera.position, camera.direction, camera.fov, kEye.size}.PixelOf(pivot)), kEye.PixelOf(pivot));

    const Bounds bounds{{100, 0, 0}, {101, 3, 1}};
    FrameBounds(camera, bounds, 16.0f / 9.0f);
    Bounds outline;
    for (const glm::vec3& corner : bounds.Corners()) {
        outline.Add({Pinhole{camera.position, camera.direction, camera.fov, kEye.size}.PixelOf(corner), 0});
    }
    EXPECT_GT(outline.min.y, 0.0f);
    EXPECT_LT(outline.max.y, 720.0f);
    EXPECT_GT(outline.Size().y, 360.0f);
}

} // namespace
} // namespace gnomon::test::edit
