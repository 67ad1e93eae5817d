#include "support/Pixels.h"
#include "support/Process.h"

namespace gnomon::test::install {
namespace {

namespace fs = std::filesystem;

// The checkout cannot be deleted under a running test. Breaking the copy's own files shows as surely whose it reads.
void ExpectSelfContained(const fs::path& prefix)
{
    const TempFolder folder;
    const Words demo = {
        (prefix / "bin/tutorial24").string(), "--headless", "--size", "160x90", "--screenshot", folder / "shot.png"};
    const Outcome outcome = RunCommand(demo);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(CountDifferent(ReadImage(folder / "shot.png"), Screenshot("tutorial24", {"--size", "160x90"})), 0);
    EXPECT_THAT(RunCommand({"ldd", demo.front()}).out, testing::Not(testing::HasSubstr(GNOMON_BUILD_DIR)));

    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix)) {
        EXPECT_FALSE(entry.is_symlink()) << entry.path();
    }
    for (const char* file : {"share/gnomon/Content/models/sundial.obj", "share/gnomon/Shaders/lights.glsl"}) {
        ASSERT_TRUE(fs::remove(prefix / file));
        const Outcome broken = RunCommand(demo);
        EXPECT_EQ(broken.status, 1);
        EXPECT_THAT(broken.err, testing::HasSubstr(fs::path(file).filename().string()));
    }
}

TEST(Install, RunsAfterBeingMoved)
{
    const TempFolder folder;
    ASSERT_EQ(RunCommand({"cmake", "--install", GNOMON_BUILD_DIR, "--prefix", folder / "first"}).status, 0);
    fs::rename(folder / "first", folder / "moved here");
    ExpectSelfContained(folder / "moved here");
}

TEST(Install, RunsFromACPackArchive)
{
    const TempFolder folder;
    const Outcome packed = RunCommand({"cpack", "--config", GNOMON_BUILD_DIR "/CPackConfig.cmake", "-B",
                                       folder / "packed", "-D", "CPACK_PACKAGE_FILE_NAME=gnomon"});
    ASSERT_EQ(packed.status, 0) << packed.err;
    ASSERT_EQ(RunCommand({"tar", "-xf", folder / "packed/gnomon.tar.gz", "-C", folder / ""}).status, 0);
    for (const fs::directory_entry& program : fs::directory_iterator(folder / "gnomon/bin")) {
        const Words run = program.path().stem() == "gnomon-examine"
                              ? Words{program.path().string(), folder / "gnomon/bin/tutorial24"}
                              : Words{program.path().string()};
        const Outcome other = RunCommand(run + Words{"--headless", "--size", "32x32"});
        EXPECT_EQ(other.status, 0) << program.path();
        EXPECT_EQ(other.err, "");
    }
    ExpectSelfContained(folder / "gnomon");
}

} // namespace
} // namespace gnomon::test::install
