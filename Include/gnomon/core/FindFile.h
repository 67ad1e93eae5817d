#pragma once

#include <gnomon/core/Runtime.h>

#include <filesystem>
#include <optional>
#include <string>

namespace gnomon {

// Every string here is UTF-8. Some compilers for Windows make a wrong path of one, unless it goes through this.
std::filesystem::path PathFromUtf8(std::string_view name);

// Finds the file that a model means by `name`, which may have been written on another machine and another system: with
// backslashes, a drive letter, quotes, %20 or the wrong letter case. `folder` holds the file that gives the name.
std::optional<std::filesystem::path> FindFile(std::string_view name, const std::filesystem::path& folder);

// The same for a name that the file `namedIn` gives. If that is a symbolic link, it looks beside the real file first.
std::optional<std::filesystem::path> FindFileNamedIn(std::string_view name, const std::filesystem::path& namedIn);

// The folder that really holds a file: for a symbolic link, that of its target.
std::filesystem::path RealFolder(const std::filesystem::path& file);

// For the warning when FindFile finds nothing.
std::string NotFoundMessage(std::string_view name, const std::filesystem::path& folder);

} // namespace gnomon
