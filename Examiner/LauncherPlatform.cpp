// gnomon-examine: starts a program with the examiner's library loaded ahead of OpenGL.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <span>
#include <string>

namespace {

constexpr const char* kUsage = R"(Says what is wrong with the shadows of an OpenGL program, which needs no change.
Usage: gnomon-examine [--walk] PROGRAM [ARGUMENTS]

It examines the first frames, prints its findings, writes gnomon_examine.html, and ends the program.
  --walk   Waits until you press F9 in the window, or Enter here
)";

} // namespace

int main(int argc, char** argv)
{
    std::span<char*> words = std::span(argv, static_cast<std::size_t>(argc)).subspan(1);
    const auto startsWith = [&](const char* word) { return !words.empty() && std::strcmp(words[0], word) == 0; };
    if (startsWith("--walk")) {
        setenv("GNOMON_EXAMINE_WALK", "1", 1);
        words = words.subspan(1);
    }
    if (words.empty() || words[0][0] == '-') {
        const bool isAsked = startsWith("--help") || startsWith("-h");
        (isAsked ? std::cout : std::cerr) << kUsage;
        return isAsked ? 0 : 2;
    }

    // LD_PRELOAD cannot hold a path with a space in it. The number of an open file has none.
    std::error_code ignored;
    const std::filesystem::path library =
        std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / GNOMON_PRELOAD;
    const int file = open(library.c_str(), O_RDONLY); // NOLINT(cppcoreguidelines-pro-type-vararg)
    if (file < 0) {
        std::cerr << "gnomon-examine: cannot open " << library << ": " << std::strerror(errno) << '\n';
        return 1;
    }
    const char* others = std::getenv("LD_PRELOAD");
    const std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file);
    setenv("LD_PRELOAD", (others != nullptr ? others + (":" + path) : path).c_str(), 1);
    execvp(words[0], words.data());
    std::cerr << "gnomon-examine: cannot start " << words[0] << ": " << std::strerror(errno)
              << (errno == ENOENT && std::strchr(words[0], '/') == nullptr
                      ? "; for a program in this folder, write ./ in front"
                      : "")
              << '\n';
    return 1;
}
