#include "import/Limits.h"

#include "core/Numbers.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/core/Text.h>
#include <gnomon/scene/Model.h>

#include <charconv>
#include <fstream>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void RefuseTruncated(const fs::path& file, const std::string& evidence)
{
    throw Error(file.string() + ": the file is truncated: " + evidence);
}

std::size_t ToCount(std::string_view word)
{
    std::size_t count = 0;
    const auto result = std::from_chars(word.data(), word.data() + word.size(), count);
    return result.ec == std::errc::result_out_of_range ? std::numeric_limits<std::size_t>::max() : count;
}

void CheckLength(std::string_view bytes, std::size_t promised, const fs::path& file)
{
    if (bytes.size() < promised) {
        RefuseTruncated(file, "its header promises " + std::to_string(promised) + " bytes, and it has " +
                                  std::to_string(bytes.size()));
    }
}

void CheckLineCount(std::string_view text, std::size_t promised, const fs::path& file)
{
    std::size_t lines = 0;
    while (!text.empty()) {
        lines += Trim(TakeLine(text)).empty() ? 0U : 1U;
    }
    if (lines < promised) {
        RefuseTruncated(file, "its header promises " + std::to_string(promised) + " lines of data, and it has " +
                                  std::to_string(lines));
    }
}

// A binary file may begin with "solid" too, but only binary has a zero byte in its count or soon after.
bool IsBinaryStl(std::string_view bytes)
{
    const std::string start = AsciiLower(std::string(bytes.substr(0, 512)));
    return !Trim(start).starts_with("solid") || start.find('\0') != std::string::npos;
}

void CheckStl(std::string& bytes, const fs::path& file)
{
    if (IsBinaryStl(bytes)) {
        const std::size_t triangles = LittleEndian32(bytes, 80);
        CheckTriangleCount(triangles, file);
        CheckLength(bytes, 84 + 50 * triangles, file);
        bytes.resize(84 + 50 * triangles);
        return;
    }
    bytes = AsciiLower(std::move(bytes));
    const std::size_t end = bytes.rfind("endsolid");
    if (end == std::string_view::npos || bytes.find("endfacet", end) != std::string_view::npos) {
        RefuseTruncated(file, "it does not end with \"endsolid\"");
    }
}

std::size_t PlyTypeSize(std::string_view type)
{
    if (type == "double" || type == "float64") {
        return 8;
    }
    if (type.ends_with("char") || type.ends_with("8")) {
        return 1;
    }
    return type.ends_with("short") || type.ends_with("16") ? 2 : 4;
}

// How much a PLY header says that follows it.
struct PlyPromise {
    bool isText;
    std::size_t lines;
    std::size_t leastBytes;
};

PlyPromise TakePlyHeader(std::string_view& bytes, const fs::path& file)
{
    bool isText = true;
    bool inFaces = false;
    std::size_t count = 0;
    std::size_t lines = 0;
    std::size_t leastBytes = 0;
    for (std::string_view keyword; keyword != "end_header";) {
        if (bytes.empty()) {
            RefuseTruncated(file, "its header has no \"end_header\"");
        }
        std::string_view line = TakeLine(bytes);
        keyword = TakeWord(line);
        const std::string_view first = TakeWord(line);
        if (keyword == "format") {
            isText = first == "ascii";
        } else if (keyword == "element") {
            count = ToCount(TakeWord(line));
            inFaces = first == "face";
            CheckTriangleCount(inFaces ? count : count / 3, file);
            lines += count;
        } else if (keyword == "property" && first == "list") {
            const std::size_t lengthSize = PlyTypeSize(TakeWord(line));
            const std::size_t itemSize = PlyTypeSize(TakeWord(line));
            leastBytes +=
                count * (lengthSize + (inFaces && TakeWord(line).starts_with("vertex_ind") ? 3 * itemSize : 0));
        } else if (keyword == "property") {
            leastBytes += count * PlyTypeSize(first);
        }
    }
    return {isText, lines, leastBytes};
}

void CheckPly(std::string_view whole, const fs::path& file)
{
    std::string_view rest = whole;
    if (const PlyPromise promise = TakePlyHeader(rest, file); promise.isText) {
        CheckLineCount(rest, promise.lines, file);
    } else {
        CheckLength(whole, whole.size() - rest.size() + promise.leastBytes, file);
    }
}

// Takes the header off the text. Returns how many lines of vertices and faces it promises.
std::size_t TakeOffHeader(std::string_view& text, const fs::path& file)
{
    std::vector<std::size_t> counts; // vertices, faces
    while (counts.size() < 2 && !text.empty()) {
        std::string_view line = TakeLine(text);
        line = line.substr(0, line.find('#'));
        for (std::string_view word = TakeWord(line); !word.empty(); word = TakeWord(line)) {
            if (!word.ends_with("OFF")) {
                counts.push_back(ToCount(word));
            }
        }
    }
    counts.resize(2);
    CheckTriangleCount(std::max(counts[0] / 3, counts[1]), file);
    return counts[0] + counts[1];
}

// Counts the triangles of a text STL or an OBJ, a line at a time, and stops at the limit.
void CountTrianglesInText(std::istream& stream, const fs::path& file)
{
    std::size_t triangles = 0;
    for (std::string text; std::getline(stream, text);) {
        std::string_view line = text;
        const std::string_view keyword = TakeWord(line);
        for (int corners = 1; keyword == "f" && !TakeWord(line).empty() && !line.starts_with('#'); ++corners) {
            triangles += corners > 2 ? 1U : 0U;
        }
        triangles += keyword == "endfacet" || keyword == "ENDFACET" ? 1U : 0U;
        CheckTriangleCount(triangles, file);
    }
}

} // namespace

void CheckTriangleCount(std::size_t triangles, const fs::path& file)
{
    if (triangles > kMaxTriangles) {
        throw Error(file.string() + ": the model has more than the limit of " +
                    std::to_string(kMaxTriangles / 1'000'000) + " million triangles");
    }
}

void CheckCount(std::size_t count, std::size_t limit, const char* what, const fs::path& file)
{
    if (count > limit) {
        throw Error(file.string() + ": the model has more than the limit of " + std::to_string(limit) + " " + what);
    }
}

void RefuseNoTriangles(const fs::path& file)
{
    throw Error(file.string() + ": the model has no triangles (points and lines are not drawn)");
}

void CheckSizeBeforeReading(const fs::path& file)
{
    // No triangle takes fewer bytes than this in any format, so a smaller file is quick to read and to refuse.
    constexpr std::size_t kLeastBytes = 4;
    std::error_code unreadable; // ReadBytes has the message for that
    const std::uintmax_t size = fs::file_size(file, unreadable);
    if (unreadable || size < kLeastBytes * kMaxTriangles || size > kMaxFileBytes) {
        return;
    }
    std::ifstream stream(file, std::ios::binary);
    std::string start(65536, '\0');
    stream.read(start.data(), std::ssize(start)).seekg(0);

    const std::string extension = AsciiLower(file.extension().string());
    if (extension == ".stl" && IsBinaryStl(start)) {
        CheckTriangleCount(LittleEndian32(start, 80), file);
    } else if ((extension == ".stl" && size > 80 * kMaxTriangles) ||
               (extension == ".obj" && size > 8 * kMaxTriangles)) {
        CountTrianglesInText(stream, file);
    } else if (std::string_view text = start; extension == ".off") {
        TakeOffHeader(text, file);
    } else if (extension == ".ply" && start.find("end_header") != std::string::npos) {
        TakePlyHeader(text, file);
    }
}

void CheckHeader(std::string& bytes, const fs::path& file)
{
    const std::string extension = AsciiLower(file.extension().string());
    if (Trim(bytes).empty()) {
        throw Error(file.string() + ": the file is empty");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw Error(file.string() + ": this is a Git LFS pointer, not the model; fetch it with \"git lfs pull\"");
    }
    if (extension == ".stl") {
        CheckStl(bytes, file);
    } else if (extension == ".ply" && AsciiLower(bytes.substr(0, 3)) == "ply") {
        CheckPly(bytes, file);
    } else if (extension == ".off") {
        std::string_view text = bytes;
        const std::size_t lines = TakeOffHeader(text, file);
        CheckLineCount(text, lines, file);
    } else if (bytes.starts_with("glTF")) {
        CheckLength(bytes, std::max<std::size_t>(20, LittleEndian32(bytes, 8)), file);
    } else if (extension == ".3ds" && bytes.starts_with("MM")) {
        CheckLength(bytes, LittleEndian32(bytes, 2), file);
    }
}

} // namespace gnomon
