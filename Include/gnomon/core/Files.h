#pragma once

#include <gnomon/core/Runtime.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

// Where a file that ships with Gnomon is, such as "Content/models/sundial.obj" or "Shaders/lighting.frag".
// In a build tree this leads back to the checkout, so editing the file there takes effect.
std::filesystem::path DataPath(const std::filesystem::path& relative);

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{2} << 30U;

// These throw an Error that names the file and the cause.
std::string ReadBytes(const std::filesystem::path& file); // up to kMaxFileBytes
std::string ReadText(const std::filesystem::path& file);  // UTF-8, returned without a byte-order mark

// Writes a new file and puts it in the old one's place in one step, so that a crash or a full disk leaves the old one.
// The permissions stay, and so does a symbolic link. Throws an Error if the file is read-only.
void WriteAtomically(const std::filesystem::path& file, std::string_view bytes);

// Whether this run has read the file, under any name: links count too. No output should replace such a file.
bool IsInputFile(const std::filesystem::path& file);

// Notices when any of some files is saved, made or removed.
class FileWatcher {
public:
    void Watch(const std::filesystem::path& file);
    void Watch(const FileWatcher& other);
    bool IsWatching(const std::filesystem::path& file) const { return m_saveTimes.contains(file); }
    void Forget(const std::filesystem::path& file) { m_saveTimes.erase(file); }

    // Calls `load`, and watches each file that it reads or looks for on this thread, even if it throws.
    void WatchFilesUsedBy(const std::function<void()>& load);

    // True once for each change. Cheap enough for every frame: it looks at the disk four times a second.
    bool Changed();

    // Looks at the disk now, and stays true until Changed has reported the change.
    bool IsOutOfDate() const;

private:
    std::map<std::filesystem::path, std::filesystem::file_time_type> m_saveTimes;
    std::chrono::steady_clock::time_point m_lastLook = std::chrono::steady_clock::now();
};

} // namespace gnomon
