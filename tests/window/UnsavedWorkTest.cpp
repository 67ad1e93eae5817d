// Nothing that the user has made in ShadowLab's window goes without a question, a refusal or a kept copy.
#include "support/Fbx.h"
#include "window/LabWindow.h"

#include <csignal>

namespace gnomon::test::unsaved_work {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class UnsavedWork : public LabWindow {
protected:
    UnsavedWork() { folder.Write("scene.toml", Plain("box")); }

    // With no comment, so that it may be saved over.
    static std::string Plain(const std::string& shape)
    {
        return SceneWith(shape).substr(SceneWith(shape).find("camera"));
    }

    void StartAndAddASpotLight(const Words& arguments = {}, const std::string& backend = "glfw")
    {
        Start(arguments, backend);
        Click("spot light");
        ASSERT_TRUE(Eventually([&] { return Title().starts_with("*"); }));
    }

    std::size_t CountRecoveryCopies() const
    {
        const auto isCopy = [](const fs::directory_entry& entry) { return entry.path().extension() == ".toml"; };
        return static_cast<std::size_t>(std::ranges::count_if(fs::recursive_directory_iterator(data.Path()), isCopy));
    }

    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
};

TEST_F(UnsavedWork, OutlivesAChangeToTheFileAndBothAreKept)
{
    StartAndAddASpotLight();
    folder.Write("scene.toml", Plain("torus"));
    ASSERT_TRUE(ComesToSay("has changed on disk"));
    EXPECT_THAT(Title(), HasSubstr("*"));
    Press("Escape"); // it asks, and Enter answers "save"
    desktop.Do({"key", "Return"});
    EXPECT_EQ(desktop.App().Wait(30.0).status, 0);
    EXPECT_EQ(ReadBytes(file), Plain("torus"));
    EXPECT_THAT(ReadBytes(folder / "scene-1.toml"), HasSubstr("\"spot\""));
    EXPECT_EQ(CountRecoveryCopies(), 0U);
}

TEST_F(UnsavedWork, OutlivesASignalAndACrashAndIsOfferedAtTheNextStart)
{
    StartAndAddASpotLight();
    for (const int signal : {SIGTERM, SIGKILL}) {
        desktop.App().Signal(signal);
        desktop.App().Wait(30.0);
        ASSERT_EQ(CountRecoveryCopies(), 1U);
        Start({}, "glfw");
        ASSERT_TRUE(ComesToSay("can be recovered"));
        Press("Return");
        ASSERT_TRUE(Eventually([&] { return Title().starts_with("*"); }));
    }

    Desktop other; // a window that is open has lost nothing
    other.Start("shadowlab", {file, "--size", "200x100"}, {"XDG_DATA_HOME=" + data.Path().string()});
    EXPECT_THAT(other.Quit().out, Not(HasSubstr("Unsaved")));

    EXPECT_EQ(ReadBytes(file), Plain("box"));
    Press("ctrl+s");
    ASSERT_TRUE(ComesToSay("Saved " + file));
    EXPECT_THAT(ReadBytes(file), HasSubstr("\"spot\""));
    EXPECT_EQ(desktop.Quit().err, "");
    EXPECT_EQ(CountRecoveryCopies(), 0U);
}

TEST_F(UnsavedWork, ASceneWhoseFileIsDeletedCountsAsUnsaved)
{
    Start({}, "glfw");
    fs::remove(file);
    ASSERT_TRUE(ComesToSay("no longer on disk"));
    ASSERT_TRUE(Eventually([&] { return Title().starts_with("*"); }));
    Press("Escape"); // it asks, and Enter answers "save"
    desktop.Do({"key", "Return"});
    EXPECT_EQ(desktop.App().Wait(30.0).status, 0);
    EXPECT_THAT(ReadBytes(file), HasSubstr("\"box\""));
}

TEST_F(UnsavedWork, IsRecoveredThoughAModelHasBeenRenamed)
{
    folder.Write("tent.obj", triangle);
    folder.Write("scene.toml", "object = [{model = 'tent.obj'}]\nshadows = {size = 256}");
    StartAndAddASpotLight();
    desktop.App().Signal(SIGKILL);
    desktop.App().Wait(30.0);
    fs::rename(folder / "tent.obj", folder / "renamed.obj");
    folder.Write("scene.toml", "object = [{model = 'renamed.obj'}]\nshadows = {size = 256}");

    Start({}, "glfw");
    ASSERT_TRUE(ComesToSay("can be recovered"));
    Press("Return");
    ASSERT_TRUE(ComesToSay("A box stands in"));
    Press("ctrl+s");
    ASSERT_TRUE(ComesToSay("Saved "));
    EXPECT_THAT(ReadBytes(folder / "scene-1.toml"), testing::AllOf(HasSubstr("\"spot\""), HasSubstr("tent.obj")));
}

TEST_F(UnsavedWork, AHeldEnterDoesNotAnswerTheQuestionThatItRaises)
{
    const std::string other = folder.Write("other.toml", Plain("torus"));
    Start({}, "glfw");
    Press("ctrl+shift+s");
    desktop.Step(
        {{"type", "other"}, {"keydown", "Return", "sleep", "1.5", "keyup", "Return"}}); // long enough to repeat
    EXPECT_EQ(ReadBytes(other), Plain("torus"));
    Press("Return");
    ASSERT_TRUE(ComesToSay("Saved " + other));
    EXPECT_THAT(ReadBytes(other), HasSubstr("\"box\""));
}

TEST_F(UnsavedWork, AnEditWhileTheOpenDialogShowsIsAskedAbout)
{
    folder.Write("other.toml", Plain("torus"));
    Start({}, "glfw");
    Press("ctrl+o");
    desktop.Drop(folder.Write("tent.obj", triangle));
    ASSERT_TRUE(Eventually([&] { return Title().starts_with("*"); }));
    desktop.Do({"type", "--delay", "40", "other.toml"});
    Press("Return");
    EXPECT_THAT(Title(), HasSubstr("*scene.toml"));
    Press("Return"); // save
    EXPECT_TRUE(Eventually([&] { return Title().starts_with("other.toml"); }));
    EXPECT_THAT(ReadBytes(file), HasSubstr("tent.obj"));
}

TEST_F(UnsavedWork, ControlSSavesANumberThatIsBeingTypedIntoTheFileOfTheSaveFlag)
{
    StartAndAddASpotLight({"--save", folder / "copy.toml"});
    TypeNumber("position", "4.25");
    desktop.Do({"key", "ctrl+s"});
    EXPECT_TRUE(Eventually([&] { return ReadBytes(folder / "copy.toml").find("[4.25, ") != std::string::npos; }));
    EXPECT_EQ(ReadBytes(file), Plain("box"));
}

TEST_F(UnsavedWork, AClosedGlutWindowSavesThoughAModelIsGone)
{
    folder.Write("tent.obj", triangle);
    folder.Write("scene.toml", "object = [{model = 'tent.obj'}]\nshadows = {size = 256}");
    StartAndAddASpotLight({}, "glut");
    fs::rename(folder / "tent.obj", folder / "renamed.obj");
    desktop.CloseWindow();
    const Outcome outcome = desktop.App().Wait(30.0);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("no longer there"));
    EXPECT_THAT(ReadBytes(folder / "scene-1.toml"), testing::AllOf(HasSubstr("\"spot\""), HasSubstr("tent.obj")));
}

TEST_F(UnsavedWork, AClosedGlutWindowThatCannotSaveFailsAndKeepsTheCopy)
{
    StartAndAddASpotLight({}, "glut");
    fs::remove_all(folder.Path());
    desktop.CloseWindow();
    const Outcome outcome = desktop.App().Wait(30.0);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Your edits are kept in"));
    EXPECT_EQ(CountRecoveryCopies(), 1U);
}

TEST_F(UnsavedWork, AClipThatIsDroppedOnAModelIsPlayedAndSaved)
{
    folder.Write("scene.toml", "object = [{model = 'body.fbx'}]\nshadows = {size = 256}");
    Fbx body;
    body.AddTriangle(body.AddNode("body", 0));
    folder.Write("body.fbx", body.Text());
    Fbx clip;
    clip.AddKeys(clip.AddNode("body", 0), "Lcl Translation", "Y", {0, 4});
    Start({}, "glfw");
    desktop.Drop(folder.Write("rise.fbx", clip.Text()));
    ASSERT_TRUE(Eventually([&] { return Title().starts_with("*"); }));
    Press("ctrl+s");
    ASSERT_TRUE(ComesToSay("Saved " + file));
    EXPECT_THAT(ReadBytes(file), HasSubstr("animation = \"rise.fbx\""));
    const auto at = [&](const char* time) {
        return Screenshot("shadowlab", {file, "--size", "64x36", "--time", time});
    };
    EXPECT_GT(CountDifferent(at("0"), at("1")), 20);
}

} // namespace
} // namespace gnomon::test::unsaved_work
