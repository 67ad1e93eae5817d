// The files of an archive that is open in memory. FindFile and ReadBytes take them for files in a folder that has the
// archive's name, so no reader needs to know of archives.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

namespace gnomon {

// By their lexically normal paths. Each function unpacks one, or throws an Error.
using PackedFiles = std::map<std::filesystem::path, std::function<std::string()>>;

// Those that are open on this thread.
PackedFiles& OpenPackedFiles();

// For a path such as pack.zip or pack.zip/models/tree.obj, the archive.
std::optional<std::filesystem::path> ZipOf(const std::filesystem::path& path);

} // namespace gnomon
