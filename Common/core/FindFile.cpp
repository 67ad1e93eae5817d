#include <gnomon/core/FindFile.h>

#include "core/InputFiles.h"
#include "core/PackedFiles.h"
#include <gnomon/core/Text.h>

#include <glib.h>

#include <memory>
#include <vector>

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using GlibText = std::unique_ptr<char, decltype(&g_free)>;

// Equal for names that Windows or macOS would take for the same: in any letter case, with accents composed or not.
std::string Folded(const std::string& name)
{
    const GlibText normalised(g_utf8_normalize(name.c_str(), -1, G_NORMALIZE_NFD), g_free);
    return normalised ? GlibText(g_utf8_casefold(normalised.get(), -1), g_free).get() : AsciiLower(name);
}

std::optional<fs::path> FindEntry(const fs::path& folder, const fs::path& name)
{
    std::error_code unreadable;
    if (fs::exists(folder / name, unreadable)) {
        return folder / name;
    }
    const std::string wanted = Folded(name.string());
    std::optional<fs::path> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        // Of several, the first by name, so that the choice does not depend on the file system.
        if (Folded(entry.path().filename().string()) == wanted && (!found || entry.path() < *found)) {
            found = entry.path();
        }
    }
    return found;
}

std::optional<fs::path> FindPacked(const fs::path& path)
{
    fs::path wanted = path.lexically_normal();
    if (OpenPackedFiles().contains(wanted)) {
        return wanted;
    }
    const std::string folded = Folded(wanted.generic_string());
    for (const auto& [packed, unpack] : OpenPackedFiles()) {
        if (Folded(packed.generic_string()) == folded) {
            return packed;
        }
    }
    return std::nullopt;
}

std::optional<fs::path> Follow(fs::path place, const fs::path& steps)
{
    if (std::optional<fs::path> packed = FindPacked(place / steps)) {
        return packed;
    }
    for (const fs::path& step : steps) {
        const std::optional<fs::path> next = FindEntry(place, step);
        if (!next) {
            return std::nullopt;
        }
        place = *next;
    }
    std::error_code unreadable;
    return fs::is_regular_file(place, unreadable) ? std::optional(place) : std::nullopt;
}

std::optional<fs::path> FindByPath(const fs::path& written, const fs::path& folder)
{
    if (std::error_code unreadable; written.is_absolute() && fs::is_regular_file(written, unreadable)) {
        return written;
    }
    // The whole path, then ever less of it: "C:/work/maps/a.png" may now be "maps/a.png", or just "a.png".
    for (auto start = written.begin(); start != written.end(); ++start) {
        fs::path tail;
        for (auto step = start; step != written.end(); ++step) {
            tail /= *step;
        }
        if (std::optional<fs::path> found = Follow(folder, tail)) {
            return found;
        }
    }
    // Where downloads usually keep their images.
    for (const char* usual : {"textures", "../textures"}) {
        if (std::optional<fs::path> found = Follow(folder, usual / written.filename())) {
            return found;
        }
    }
    return std::nullopt;
}

// The name just as it is written. Blanks, quotes and backslashes can all be part of a real name.
std::optional<fs::path> FindExactly(std::string_view name, const fs::path& folder)
{
    fs::path file = (folder.empty() ? "." : folder) / PathFromUtf8(name);
    const bool isInClosedZip = OpenPackedFiles().empty() && ZipOf(file); // whoever opens it will look inside
    if (std::error_code unreadable; !fs::is_regular_file(file, unreadable) && !isInClosedZip) {
        return std::nullopt;
    }
    NoteInputFile(file);
    return file;
}

} // namespace

fs::path PathFromUtf8(std::string_view name)
{
    // On Linux a name may be any bytes. On Windows one that is not Unicode can belong to no file.
    const std::string valid = std::is_same_v<fs::path::value_type, char> ? std::string(name) : EscapeInvalidUtf8(name);
    return std::u8string(valid.begin(), valid.end());
}

std::optional<fs::path> FindFile(std::string_view name, const fs::path& folder)
{
    if (std::optional<fs::path> exact = FindExactly(name, folder)) {
        return exact;
    }
    std::string plain(Trim(name));
    if (plain.size() >= 2 && plain.front() == plain.back() && (plain.front() == '"' || plain.front() == '\'')) {
        plain = std::string(Trim(std::string_view(plain).substr(1, plain.size() - 2)));
    }
    if (plain.size() > 4096) {
        return std::nullopt;
    }
    std::ranges::replace(plain, '\\', '/');
    if (plain.starts_with("//")) { // Blender's way to say "beside this file"
        plain.erase(0, 2);
    }

    const fs::path start = folder.empty() ? "." : folder;
    std::optional<fs::path> found = FindByPath(PathFromUtf8(plain), start);
    const GlibText unescaped(g_uri_unescape_string(plain.c_str(), nullptr), g_free);
    if (!found && unescaped && plain != unescaped.get()) {
        found = FindByPath(PathFromUtf8(unescaped.get()), start);
    }

    if (found) {
        NoteInputFile(*found);
    } else { // where the user is likely to put it
        NoteInputFile(start / PathFromUtf8(plain));
        NoteInputFile(start / PathFromUtf8(plain).filename());
    }
    return found;
}

std::optional<fs::path> FindFileNamedIn(std::string_view name, const fs::path& namedIn)
{
    for (const auto find : {FindExactly, FindFile}) {
        for (const fs::path& folder : {RealFolder(namedIn), namedIn.parent_path()}) {
            if (std::optional<fs::path> found = find(name, folder)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

fs::path RealFolder(const fs::path& file)
{
    std::error_code missing;
    const fs::path target = fs::is_symlink(file, missing) ? fs::canonical(file, missing) : file;
    return (target.empty() ? file : target).parent_path();
}

std::string NotFoundMessage(std::string_view name, const fs::path& folder)
{
    const std::string written(Trim(name));
    if (!IsUtf8(written)) {
        return "the name \"" + EscapeInvalidUtf8(written) + "\" is not UTF-8. " + kHowToConvertToUtf8;
    }
    return "cannot find \"" + written + "\"; looked in " + (fs::current_path() / folder / "").string() +
           " and in a textures folder there or beside it, in any letter case";
}

} // namespace gnomon
