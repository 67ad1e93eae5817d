#include "import/assimp/ObjText.h"

#include "core/Numbers.h"
#include "import/Limits.h"
#include "scene/Origin.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/core/Text.h>

#include <array>
#include <charconv>
#include <set>
#include <utility>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

std::size_t CountWords(std::string_view text)
{
    std::size_t words = 0;
    while (!TakeWord(text).empty()) {
        ++words;
    }
    return words;
}

// The statement may name one file with blanks in its name, or several files.
std::vector<fs::path> FindLibraries(std::string_view names, const fs::path& objFile)
{
    if (const auto whole = FindFileNamedIn(names, objFile)) {
        return {*whole};
    }
    std::vector<fs::path> found;
    for (std::string_view rest = names; !Trim(rest).empty();) {
        if (const auto one = FindFileNamedIn(TakeWord(rest), objFile)) {
            found.push_back(*one);
        }
    }
    if (!found.empty()) {
        return found;
    }
    // People rename a model and its material file together, and leave the name inside as it was.
    if (const auto namesake = FindFileNamedIn(objFile.stem().string() + ".mtl", objFile)) {
        return {*namesake};
    }
    throw Error(objFile.string() + ": " + NotFoundMessage(names, RealFolder(objFile)));
}

void ReadMaterials(const std::set<std::string>& libraries, const std::set<std::string>& used, const fs::path& objFile,
                   ObjText& result)
{
    bool warned = false;
    for (const std::string& names : libraries) {
        try {
            for (const fs::path& library : FindLibraries(names, objFile)) {
                ObjText read = ReadMtl(library); // all of a file or none
                result.mtl += read.mtl;
                result.materials.merge(read.materials);
            }
        } catch (const Error& error) {
            Warn(std::string(error.what()) + "; drawing a placeholder");
            warned = true;
        }
    }

    const std::set<std::string> meansNone = {"", "(null)", "none", "default"};
    for (const std::string& name : used) {
        if (!libraries.empty() && !result.materials.contains(name) && !meansNone.contains(AsciiLower(name))) {
            result.materials[name].isMissing = true;
            result.mtl += "newmtl " + name + "\n";
            if (!std::exchange(warned, true)) {
                std::string message =
                    objFile.string() + ": the material \"" + name + "\" is not in " + Join(libraries, " or ");
                if (!IsUtf8(name)) {
                    message.append(", and its name is not UTF-8. ").append(kHowToConvertToUtf8);
                }
                Warn(message + "; drawing a placeholder");
            }
        }
    }
}

// Takes three numbers off the front of `text`, if it has them.
std::optional<glm::dvec3> TakePosition(std::string_view& text)
{
    glm::dvec3 position(0.0);
    for (int i = 0; i < 3; ++i) {
        position[i] = ToNumber(TakeWord(text)).value_or(NAN);
        if (!(std::abs(position[i]) < 1e30)) {
            return std::nullopt;
        }
    }
    return position;
}

glm::dvec3 FindOrigin(std::string_view text)
{
    glm::dvec3 min(std::numeric_limits<double>::max());
    glm::dvec3 max(std::numeric_limits<double>::lowest());
    while (!text.empty()) {
        std::string_view line = TakeLine(text);
        if (TakeWord(line) == "v") {
            const std::optional<glm::dvec3> position = TakePosition(line);
            min = glm::min(min, position.value_or(glm::dvec3(0.0)));
            max = glm::max(max, position.value_or(glm::dvec3(0.0)));
            if (!position || CountWords(line.substr(0, line.find('#'))) == 1 ||
                NearOrigin(min, max) == glm::dvec3(0.0)) {
                return glm::dvec3(0.0); // the last is usual, and known after a few lines
            }
        }
    }
    return min.x <= max.x ? NearOrigin(min, max) : glm::dvec3(0.0);
}

std::string MovedVertex(std::string_view rest, const glm::dvec3& origin)
{
    const glm::vec3 position = TakePosition(rest).value_or(origin) - origin;
    std::string line;
    for (int i = 0; i < 3; ++i) {
        std::array<char, 32> digits{};
        std::to_chars(digits.data(), &digits.back(), position[i]);
        line.append(" ").append(digits.data());
    }
    return line.append(rest);
}

// Appends a line of the kinds "v", "vt" and "vn". Assimp drops or misreads these unless they are in its own dialect.
void AppendVertexLine(std::string_view keyword, std::string_view rest, std::string& obj)
{
    obj += keyword;
    for (int count = 0; count < 6; ++count) { // a seventh number is the colour's alpha, which has no use
        const std::string_view word = TakeWord(rest);
        const std::size_t hash = word.find('#');
        // How old Windows programs print what is not a number: -1.#IND00, 1.#QNAN0, 1.#INF.
        if (hash != std::string_view::npos && Trim(word, "+-").starts_with("1.#")) {
            obj += " nan";
            continue;
        }
        obj.append(word.starts_with('.') ? " 0" : " ").append(word.substr(0, hash));
        if (word.empty() || hash != std::string_view::npos) {
            break;
        }
    }
    obj.resize(obj.find_last_not_of(' ') + 1);
    obj += '\n';
}

// OBJ has no header and no end mark, so the only sign of a cut is a last line that stops halfway.
void CheckLastLine(std::string_view text, const fs::path& file)
{
    std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
    const std::string_view keyword = TakeWord(line);
    bool isCut = keyword.starts_with('v') || (keyword == "f" && CountWords(line) < 3); // faces follow their vertices
    if (keyword == "f" && !isCut) {
        line = Trim(line.substr(0, line.find('#')));
        const std::string_view last = line.substr(line.find_last_of(" \t") + 1);
        isCut = std::ranges::count(last, '/') < std::ranges::count(TakeWord(line), '/');
    }
    if (isCut) {
        throw Error(file.string() + ": the file is truncated: its last line is incomplete");
    }
}

} // namespace

ObjText TidyObj(std::string_view text, const fs::path& file)
{
    const std::string_view whole = text;
    ObjText result;
    result.origin = FindOrigin(text);
    result.obj.reserve(text.size() + 64);
    result.obj.append("mtllib ").append(ObjText::kLibraryName).append("\n");
    std::set<std::string> libraries;
    std::set<std::string> used;
    std::size_t triangles = 0;

    // Assimp's time grows with the square of the number of named parts. They matter only for sorting blended ones.
    constexpr int kMostNames = 2000;
    int names = 0;
    while (!text.empty()) {
        const std::string_view line = Trim(TakeLine(text));
        std::string_view rest = line;
        const std::string_view keyword = TakeWord(rest);
        if (keyword == "mtllib") {
            libraries.emplace(Trim(rest.substr(0, rest.find(" # "))));
        } else if (keyword == "usemtl") {
            result.obj += "usemtl " + *used.insert(Unquoted(rest)).first + "\n";
        } else if (keyword == "v" && result.origin != glm::dvec3(0.0)) {
            AppendVertexLine(keyword, MovedVertex(rest, result.origin), result.obj);
        } else if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            AppendVertexLine(keyword, rest, result.obj);
        } else if ((keyword != "o" && keyword != "g") || ++names <= kMostNames) {
            result.obj.append(Trim(line.substr(0, line.find('#')))).push_back('\n');
        }
        if (keyword == "f") {
            triangles += std::max<std::size_t>(CountWords(rest), 2) - 2;
            CheckTriangleCount(triangles, file);
        }
    }
    if (triangles > 0) {
        CheckLastLine(whole, file);
    }
    ReadMaterials(libraries, used, file, result);
    result.mtl += "# Assimp refuses a file shorter than this line\n";
    return result;
}

} // namespace gnomon
