// No run may cost users a file.
#include "support/Pixels.h"
#include "support/Process.h"
#include <gnomon/core/Files.h>

namespace gnomon::test::users_files {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class UsersFiles : public testing::Test {
protected:
    UsersFiles() { WriteImage(Image(2, 2, {0, 200, 0, 255}), folder / "paint.png"); }

    Outcome Lab(const Words& arguments) const
    {
        return RunCommand(Words{"env", "-C", folder / "", Bin("shadowlab"), "--headless", "--size", "64x36"} +
                          arguments);
    }

    void ExpectKept(const std::string& name, const Words& arguments, const std::string& cause) const
    {
        const std::string before = ReadBytes(folder / name);
        const Outcome outcome = Lab(arguments);
        EXPECT_EQ(outcome.status, 1) << name;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(name), HasSubstr(cause)));
        EXPECT_EQ(ReadBytes(folder / name), before);
    }

    std::ptrdiff_t CountFiles() const { return std::distance(fs::recursive_directory_iterator(folder.Path()), {}); }

    TempFolder folder;
    std::string mtl = folder.Write("model.mtl", "newmtl a\nmap_Kd paint.png\n");
    std::string model = folder.Write("model.obj", "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    std::string scene = folder.Write("scene.toml", "object = [{model = 'model.obj'}]\nshadows = {size = 64}\n"
                                                   "light = [{type = 'directional', direction = [1, -1, 0]}]\n");
};

TEST_F(UsersFiles, APictureReplacesOnlyAPictureThatTheRunHasNotRead)
{
    folder.Write("notes.png", "BMW parts to model next: wheels, doors, and everything else that is still missing");
    fs::create_symlink("paint.png", folder / "link.png");
    fs::create_hard_link(folder / "paint.png", folder / "twin.png");
    for (const char* flag : {"--screenshot", "--compare"}) {
        for (const char* name : {"scene.toml", "model.obj", "model.mtl", "notes.png"}) {
            ExpectKept(name, {"scene.toml", flag, name}, "not a picture");
        }
        for (const char* name : {"paint.png", "link.png", "twin.png"}) {
            ExpectKept(name, {"scene.toml", flag, name}, "has read");
        }
    }

    WriteImage(Image(1, 1), folder / "old.png");
    EXPECT_EQ(Lab({"scene.toml", "--screenshot", "old.png"}).status, 0);
    EXPECT_EQ(ReadImage(folder / "old.png").width, 64);
    fs::permissions(folder / "old.png", fs::perms::owner_read);
    ExpectKept("old.png", {"scene.toml", "--screenshot", "old.png"}, "read-only");
}

TEST_F(UsersFiles, SavingKeepsPermissionsAndSparesWhatIsReadOnlyOrNoScene)
{
    for (const auto mode : {fs::perms{0600}, fs::perms{0666}, fs::perms{0775}}) {
        fs::permissions(scene, mode);
        ASSERT_EQ(Lab({"scene.toml", "--save", "scene.toml"}).err, "");
        EXPECT_EQ(fs::status(scene).permissions(), mode);
    }
    fs::permissions(scene, fs::perms{0444});
    ExpectKept("scene.toml", {"scene.toml", "--filter", "vsm", "--save", "scene.toml"}, "read-only");
    folder.Write("Cargo.toml", "[package]\nname = 'mine'\n");
    ExpectKept("Cargo.toml", {"scene.toml", "--save", "Cargo.toml"}, "does not open as a scene");
}

TEST_F(UsersFiles, ASceneSavedFromABareModelOpensAfterItsFolderHasMoved)
{
    fs::rename(model, folder / "part #2.obj");
    for (int twice = 0; twice < 2; ++twice) { // the # is no comment, so the second save goes through too
        ASSERT_EQ(Lab({"part #2.obj", "--save", "saved.toml"}).err, "");
    }
    EXPECT_THAT(ReadBytes(folder / "saved.toml"), HasSubstr("\"gnomon:models/paving.png\""));
    const Image bare = Screenshot("shadowlab", {folder / "part #2.obj", "--size", "64x36"});

    const TempFolder other;
    fs::create_directories(other / "deeper/still");
    fs::copy(folder.Path(), other / "deeper/still");
    EXPECT_EQ(CountDifferent(bare, Screenshot("shadowlab", {other / "deeper/still/saved.toml", "--size", "64x36"})), 0);
}

TEST_F(UsersFiles, ReleaseOnesPathsIntoACheckoutThatIsGoneStillOpen)
{
    folder.Write("old.toml", "object = [{shape = 'plane', texture = '../gone/gnomon/Content/models/paving.png'}]");
    EXPECT_EQ(Lab({"old.toml"}).err, "");
}

TEST_F(UsersFiles, ASceneThatWouldNotOpenIsNotSaved)
{
    folder.Write("vast.obj", "v 0 0 0\nv 1e13 0 0\nv 0 1e13 0\nf 1 2 3\n");
    const Outcome outcome = Lab({"vast.obj", "--save", "saved.toml"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("could not be opened again"));
    EXPECT_FALSE(fs::exists(folder / "saved.toml"));
}

TEST_F(UsersFiles, AModelOfAnyNameIsSavedAndFoundAgain)
{
    const std::string bytes = ReadBytes(model);
    const Image expected = Screenshot("shadowlab", {model, "--size", "64x36"});
    folder.Write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"); // what a tidied name would lead to
    for (const char* name : {" model.obj", "a\\model.obj", "caf\xE9.obj", "a\tb.obj", "gnomon:a.obj", "100%41.obj"}) {
        folder.Write(name, bytes);
        ASSERT_EQ(Lab({name, "--save", "saved.toml"}).err, "") << name;
        EXPECT_EQ(CountDifferent(expected, Screenshot("shadowlab", {folder / "saved.toml", "--size", "64x36"})), 0)
            << name;
    }
}

TEST_F(UsersFiles, SavingOverASceneKeepsTheOldOneAndSaysWhere)
{
    const std::string before = ReadBytes(scene);
    EXPECT_THAT(Lab({"--save", "scene.toml"}).out, HasSubstr(folder / "scene-old-1.toml")); // the input is forgotten
    const std::string showcase = ReadBytes(scene);
    EXPECT_THAT(Lab({"model.obj", "--save", "scene.toml"}).out, HasSubstr(folder / "scene-old-2.toml"));
    EXPECT_EQ(ReadBytes(folder / "scene-old-1.toml"), before);
    EXPECT_EQ(ReadBytes(folder / "scene-old-2.toml"), showcase);
    EXPECT_THAT(ReadBytes(scene), HasSubstr("model.obj"));

    EXPECT_EQ(Lab({"model.obj", "--save", "scene.toml"}).status, 0); // the same again, so there is nothing to keep
    EXPECT_FALSE(fs::exists(folder / "scene-old-3.toml"));
}

TEST_F(UsersFiles, ARunThatFailsWritesNothing)
{
    const Words outputs = {"scene.toml", "--save",    "new.toml",     "--export", "out",
                           "--compare",  "sheet.png", "--screenshot", "shot.png"};
    const auto before = CountFiles();
    for (const Words& fault : {Words{"--light", "5"},
                               {"--probe", "999,0"},
                               {"--screenshot", "gone/shot.png"},
                               {"--compare", "paint.png"},
                               {"--save", "gone/new.toml"},
                               {"--export", "model.obj"}}) {
        EXPECT_EQ(Lab(outputs + fault).status, 1) << fault[0];
        EXPECT_EQ(CountFiles(), before) << fault[0];
    }
}

TEST_F(UsersFiles, ASecondExportSparesWhatWasChangedOrReadAndLeavesNothingStale)
{
    folder.Write("lamp.toml",
                 "object = [{shape = 'box', position = [0, 1.5, 0]}, {shape = 'plane', scale = [5, 1, 5]}]\n"
                 "shadows = {size = 64}\nlight = [{type = 'point', position = [0, 3, 0]}]\n");
    ASSERT_EQ(Lab({"lamp.toml", "--export", "out"}).err, "");
    folder.Write("out/depth-4.pfm", "my own");
    ASSERT_EQ(Lab({"scene.toml", "--export", "out"}).err, "");
    EXPECT_FALSE(fs::exists(folder / "out/depth-5.pfm"));
    EXPECT_EQ(ReadBytes(folder / "out/depth-4.pfm"), "my own");

    ExpectKept("out/scene.obj", {"out/scene.obj", "--export", "out"}, "has read");
    fs::remove(folder / "out/depth-4.pfm");
    ASSERT_EQ(Lab({"scene.toml", "--size", "480x270", "--export", "out"}).err, "");
    ExpectKept("out/visibility.png", {"lamp.toml", "--grade", "out/visibility.png", "--export", "out"}, "has read");
    folder.Write("out/scene.mtl", ReadBytes(folder / "out/scene.mtl") + "Ks 1 1 1\n");
    const std::string json = ReadBytes(folder / "out/scene.json");
    ExpectKept("out/scene.mtl", {"lamp.toml", "--export", "out"}, "not as an export left it");
    EXPECT_EQ(ReadBytes(folder / "out/scene.json"), json);
}

TEST_F(UsersFiles, SavingALessonSparesTheMeshesOfOtherScenesAndEveryEdit)
{
    const auto save = [&](const char* program) {
        return RunCommand({Bin(program), "--headless", "--size", "64x36", "--save-scene", folder / "mine.toml"});
    };
    ASSERT_EQ(save("lesson-picking").err, "");
    ASSERT_EQ(Lab({"mine.toml", "--filter", "vsm", "--save", "copy.toml"}).err, "");
    const Image chessboard = Screenshot("shadowlab", {folder / "copy.toml", "--size", "64x36"});
    folder.Write("mine-meshes/mesh-sundial.obj", "my own");

    ASSERT_EQ(save("tutorial24").err, "");
    EXPECT_EQ(CountDifferent(chessboard, Screenshot("shadowlab", {folder / "copy.toml", "--size", "64x36"})), 0);
    EXPECT_EQ(ReadBytes(folder / "mine-meshes/mesh-sundial.obj"), "my own");
    EXPECT_THAT(ReadBytes(folder / "mine.toml"), HasSubstr("mesh-sundial-2.obj"));

    const auto files = CountFiles();
    ASSERT_EQ(save("tutorial24").err, ""); // the same again needs no new file
    EXPECT_EQ(CountFiles(), files);

    const std::string edited = ReadBytes(folder / "mine.toml") + "[[object]]\nshape = 'box'\n";
    folder.Write("mine.toml", edited);
    EXPECT_THAT(save("tutorial24").err, HasSubstr("has been edited"));
    EXPECT_EQ(ReadBytes(folder / "mine.toml"), edited);
}

TEST_F(UsersFiles, ShowingShadersSparesAnEdit)
{
    for (int twice = 0; twice < 2; ++twice) {
        ASSERT_EQ(Lab({"scene.toml", "--show-shaders", "shaders"}).err, "");
    }
    folder.Write("shaders/lighting.frag", ReadBytes(folder / "shaders/lighting.frag") + "// my note\n");
    ExpectKept("shaders/lighting.frag", {"scene.toml", "--show-shaders", "shaders"}, "has been edited");
}

// The limit on a file's size makes a write fail part of the way, as a full disk does.
TEST_F(UsersFiles, AFullDiskLeavesNothingBehindAndLosesNothing)
{
    folder.Write("large.toml", ReadBytes(scene) + std::string(3000, '\n'));
    const auto files = CountFiles();
    const std::string picture = ReadBytes(folder / "paint.png");
    for (const Words& command : {Words{Bin("tutorial24"), "--save-scene", "new.toml"},
                                 {Bin("tutorial24"), "--screenshot", "paint.png"},
                                 {Bin("tutorial24"), "--show-shaders", "new/shaders"},
                                 {Bin("shadowlab"), "--export", "new/export"},
                                 {Bin("shadowlab"), "scene.toml", "--save", "large.toml"},
                                 {Bin("shadowlab"), "--save", "new.toml"}}) {
        const Outcome outcome =
            RunCommand(Words{"MESA_SHADER_CACHE_DISABLE=true", "env", "-u", "GNOMON_DUMP_SHADERS", "-C", folder / "",
                             "sh", "-c", R"(trap "" XFSZ; ulimit -f 1; exec "$@")", "sh"} +
                       command + Words{"--headless", "--size", "64x36"});
        EXPECT_EQ(outcome.status, 1) << command[1];
        EXPECT_THAT(outcome.err, HasSubstr("cannot be written"));
        EXPECT_EQ(CountFiles(), files) << command[1];
    }
    EXPECT_EQ(ReadBytes(folder / "paint.png"), picture);
}

TEST_F(UsersFiles, AModelPastTheLimitIsRefusedWithoutBeingRead)
{
    const std::string stlHeader = std::string(80, ' ') + std::string("\x40\x6F\x40\x01", 4); // 21 million
    for (const auto& [name, header] :
         {std::pair("vast.stl", stlHeader),
          {"vast.ply", "ply\nformat binary_little_endian 1.0\nelement face 21000000\nend_header\n"},
          {"vast.off", "OFF\n3 21000000 0\n"}}) {
        fs::resize_file(folder.Write(name, header), 84 + 50 * std::uintmax_t{21'000'000}); // it takes no room
        const Outcome outcome = Lab({name});
        EXPECT_THAT(outcome.err, HasSubstr("limit of 20 million triangles")) << name;
        EXPECT_LT(outcome.peakKilobytes, 500'000) << name;
    }
}

TEST_F(UsersFiles, ThroughALinkFilesAreBesideTheRealOne)
{
    fs::create_directory(folder / "elsewhere");
    fs::create_symlink(scene, folder / "elsewhere/link.toml");
    fs::create_symlink(model, folder / "elsewhere/link.obj");
    EXPECT_EQ(Lab({"elsewhere/link.obj"}).err, "");
    ASSERT_EQ(Lab({"elsewhere/link.toml", "--save", "elsewhere/link.toml"}).err, "");
    EXPECT_THAT(ReadBytes(scene), HasSubstr("model = \"model.obj\""));
    EXPECT_TRUE(fs::exists(folder / "scene-old-1.toml"));

    folder.Write("elsewhere/beside.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.Write("scene.toml", "object = [{model = 'beside.obj'}]"); // as release 2 saved it through the link
    EXPECT_EQ(Lab({"elsewhere/link.toml"}).err, "");
}

TEST_F(UsersFiles, ACoordinatePastTheLimitIsRefusedByName)
{
    folder.Write("huge.obj", "v 0 0 0\nv 1 0 0\nv 0 1e20 0\nf 1 2 3\n");
    folder.Write("huge.toml", "object = [{model = 'huge.obj'}]");
    for (const char* name : {"huge.obj", "huge.toml"}) {
        const Outcome outcome = Lab({name});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("huge.obj: it has a coordinate of 1e+20"));
    }
}

TEST_F(UsersFiles, WhatIsMissingIsNamedWhenTheFileHasABareName)
{
    fs::remove(mtl);
    const Outcome noMaterials = Lab({"model.obj"});
    EXPECT_EQ(noMaterials.status, 0);
    EXPECT_THAT(noMaterials.err, AllOf(HasSubstr("cannot find \"model.mtl\""), HasSubstr(folder.Path().string())));
    fs::remove(model);
    EXPECT_THAT(Lab({"scene.toml"}).err, HasSubstr("scene.toml:1: model is missing: cannot find \"model.obj\""));
}

TEST_F(UsersFiles, APictureTooLargeToSaveIsRefusedBeforeItIsRendered)
{
    const Outcome outcome =
        RunCommand({Bin("tutorial24"), "--headless", "--size", "12000x12000", "--screenshot", "a.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("limit for saving"));
    EXPECT_LT(outcome.peakKilobytes, 300'000);
}

TEST(SavingThroughALink, KeepsTheLink)
{
    const TempFolder folder;
    const std::string scene = folder.Write("scene.toml", "[[object]]\nshape = 'box'");
    std::filesystem::create_symlink(scene, folder / "link.toml");
    EXPECT_EQ(
        RunCommand({Bin("shadowlab"), scene, "--headless", "--size", "8x8", "--save", folder / "link.toml"}).status, 0);
    EXPECT_THAT(ReadBytes(scene), testing::StartsWith("version = 1"));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "link.toml"));
}

} // namespace
} // namespace gnomon::test::users_files
