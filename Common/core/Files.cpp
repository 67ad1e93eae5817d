#include <gnomon/core/Files.h>

#include <gnomon/core/FindFile.h>

#include "core/InputFiles.h"
#include "core/PackedFiles.h"
#include "core/Platform.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <mutex>
#include <set>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

struct InputFiles {
    std::mutex mutex; // models are loaded on other threads too
    std::set<fs::path> files;
};

InputFiles& Inputs()
{
    static InputFiles inputs;
    return inputs;
}

} // namespace

std::vector<FileWatcher*>& ListeningWatchers()
{
    thread_local std::vector<FileWatcher*> watchers;
    return watchers;
}

PackedFiles& OpenPackedFiles()
{
    thread_local PackedFiles files;
    return files;
}

std::optional<fs::path> ZipOf(const fs::path& path)
{
    for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
        std::error_code missing;
        if (AsciiLower(above.extension().string()) == ".zip" && fs::is_regular_file(above, missing)) {
            return above;
        }
    }
    return std::nullopt;
}

void NoteInputFile(const fs::path& file)
{
    for (FileWatcher* watcher : ListeningWatchers()) {
        if (!watcher->IsWatching(file)) { // or a change that it has yet to report would be lost
            watcher->Watch(file);
        }
    }
    const std::scoped_lock lock(Inputs().mutex);
    Inputs().files.insert(file);
}

void WatchInputFiles(FileWatcher& watcher)
{
    const std::scoped_lock lock(Inputs().mutex);
    for (const fs::path& file : Inputs().files) {
        if (!watcher.IsWatching(file)) {
            watcher.Watch(file);
        }
    }
}

bool IsInputFile(const fs::path& file)
{
    const std::scoped_lock lock(Inputs().mutex);
    return std::ranges::any_of(Inputs().files, [&](const fs::path& input) {
        std::error_code missing;
        return fs::equivalent(input, file, missing);
    });
}

// A build folder has no copy of the data. For each folder it has a file, such as Shaders.path, that says where it is.
fs::path DataPath(const fs::path& relative)
{
    static const fs::path data = LibraryFolder() / GNOMON_DATA_FROM_LIBRARY;
    const fs::path top = relative.empty() ? fs::path() : *relative.begin();
    const fs::path pointer = (data / top) += ".path";
    const fs::path found = relative.is_relative() && fs::exists(pointer)
                               ? PathFromUtf8(PeekBytes(pointer)) / relative.lexically_relative(top)
                               : data / relative;
    return fs::weakly_canonical(found.filename() == "." ? found.parent_path() : found);
}

std::string ReadBytes(const fs::path& file)
{
    NoteInputFile(file);
    return PeekBytes(file);
}

std::string PeekBytes(const fs::path& file)
{
    if (const auto packed = OpenPackedFiles().find(file.lexically_normal()); packed != OpenPackedFiles().end()) {
        return packed->second();
    }
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(file, failure);
    if (failure) {
        throw Error(file.string() + ": cannot be read: " + failure.message());
    }
    if (size > kMaxFileBytes) {
        throw Error(file.string() + ": the file is larger than the limit of 2 GiB");
    }

    std::ifstream stream(file, std::ios::binary);
    std::string bytes(stream ? size : 0, '\0');
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw Error(file.string() + ": cannot be read: " + std::strerror(errno));
    }
    return bytes;
}

std::string ReadText(const fs::path& file)
{
    std::string text = ReadBytes(file);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error(file.string() + ": the text is saved as UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    }
    return text;
}

void FileWatcher::Watch(const fs::path& file)
{
    m_saveTimes[file] = TimeSaved(file);
}

void FileWatcher::Watch(const FileWatcher& other)
{
    m_saveTimes.insert(other.m_saveTimes.begin(), other.m_saveTimes.end());
}

void FileWatcher::WatchFilesUsedBy(const std::function<void()>& load)
{
    ListeningWatchers().push_back(this);
    try {
        load();
    } catch (...) {
        ListeningWatchers().pop_back();
        throw;
    }
    ListeningWatchers().pop_back();
}

bool FileWatcher::IsOutOfDate() const
{
    return std::ranges::any_of(m_saveTimes, [](const auto& entry) { return TimeSaved(entry.first) != entry.second; });
}

bool FileWatcher::Changed()
{
    const auto now = std::chrono::steady_clock::now();
    if (now - m_lastLook < std::chrono::milliseconds(250)) {
        return false;
    }
    m_lastLook = now;

    bool changed = false;
    for (auto& [file, known] : m_saveTimes) {
        const fs::file_time_type saved = TimeSaved(file);
        changed = changed || saved != known;
        known = saved;
    }
    return changed;
}

} // namespace gnomon
