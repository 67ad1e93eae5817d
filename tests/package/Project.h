#pragma once

#include "support/Process.h"

#include <gmock/gmock.h>

namespace gnomon::test {

inline testing::AssertionResult Succeeds(const Words& command)
{
    const Outcome outcome = RunCommand(command);
    return testing::AssertionResult(outcome.status == 0) << outcome.out << outcome.err;
}

// A copy of one of the projects in tests/package, built as its author would build it.
class Project {
public:
    // With no option, it finds an install that has been moved.
    explicit Project(const std::string& name, std::string whereGnomonIs = "")
    {
        if (whereGnomonIs.empty()) {
            EXPECT_TRUE(Succeeds({"cmake", "--install", GNOMON_BUILD_DIR, "--prefix", m_folder / "first"}));
            std::filesystem::rename(m_folder / "first", m_folder / "moved");
            whereGnomonIs = "-DCMAKE_PREFIX_PATH=" + m_folder / "moved";
        }
        std::filesystem::copy(GNOMON_SOURCE_DIR "/tests/package/" + name, m_folder / name);
        EXPECT_TRUE(Succeeds({"cmake", "-S", m_folder / name, "-B", m_folder / "build", "-G", "Ninja", whereGnomonIs,
                              "-DCMAKE_EXE_LINKER_FLAGS_INIT=" GNOMON_LINK_FLAGS})); // in addition to LDFLAGS
        EXPECT_TRUE(Succeeds({"ninja", "-C", m_folder / "build"}));
    }

    // At 320 x 180. It must print no warning.
    Image Shot(const std::string& program, const Words& arguments = {})
    {
        lastRun = RunCommand(Words{"ASAN_OPTIONS=detect_leaks=0", m_folder / ("build/" + program), "--headless",
                                   "--stats", "--size", "320x180", "--screenshot", m_folder / "shot.png"} +
                             arguments);
        EXPECT_EQ(lastRun.status, 0) << program;
        EXPECT_EQ(lastRun.err, "") << program;
        return ReadImage(m_folder / "shot.png");
    }

    std::string operator/(const std::string& name) const { return m_folder / name; }

    Outcome lastRun;

private:
    TempFolder m_folder;
};

} // namespace gnomon::test
