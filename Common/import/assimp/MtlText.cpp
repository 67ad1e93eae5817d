#include "import/assimp/ObjText.h"

#include "core/Numbers.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/core/Text.h>

#include <array>
#include <charconv>
#include <set>

namespace gnomon {
namespace {

// Takes up to three numbers off the front of `text`, but leaves its last `wordsToLeave`, which is 0 or 1.
std::vector<float> TakeNumbers(std::string_view& text, int wordsToLeave)
{
    std::vector<float> numbers;
    while (numbers.size() < 3) {
        std::string_view rest = text;
        std::string word(Trim(TakeWord(rest), "+"));
        std::ranges::replace(word, ',', '.'); // some exporters follow the user's language
        const double number = ToNumber(word).value_or(NAN);
        if ((wordsToLeave > 0 && Trim(rest).empty()) || !(std::abs(number) < 1e38)) {
            break;
        }
        numbers.push_back(static_cast<float>(number));
        text = rest;
    }
    return numbers;
}

// Reads "-s 2 2 -clamp on my file.png".
ObjMap ReadMapStatement(std::string_view text)
{
    const std::set<std::string_view> withOneWord = {"-blendu", "-blendv",     "-cc",   "-imfchan",
                                                    "-type",   "-colorspace", "-clamp"};
    const std::set<std::string_view> withNumbers = {"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"};
    ObjMap map;
    glm::mat3 transform(1.0f);
    for (;;) {
        std::string_view rest = text;
        const std::string_view option = TakeWord(rest);
        if (withOneWord.contains(option)) {
            const bool isOn = TakeWord(rest) == "on";
            map.clamp = option == "-clamp" ? isOn : map.clamp;
        } else if (withNumbers.contains(option)) {
            std::vector<float> numbers = TakeNumbers(rest, 1);
            numbers.resize(2, option == "-o" ? 0.0f : 1.0f);
            map.strength = option == "-bm" ? numbers[0] : map.strength;
            if (option == "-s") {
                transform[0][0] = numbers[0];
                transform[1][1] = numbers[1];
            } else if (option == "-o") {
                transform[2] = {numbers[0], numbers[1], 1.0f};
            }
        } else {
            map.name = Trim(text.substr(0, text.find(" # ")));
            map.uvTransform = transform;
            return map;
        }
        text = rest;
    }
}

// One number stands for all three. Nothing for a spectral curve, which is in a file of its own.
std::optional<glm::vec3> ReadNumbers(const std::string& keyword, std::string_view line, const std::string& place)
{
    line = Trim(line.substr(0, line.find('#')));
    std::string_view rest = line;
    const std::string form = AsciiLower(std::string(TakeWord(rest)));
    if (form == "spectral") {
        return std::nullopt;
    }
    rest = form == "xyz" || form == "-halo" ? rest : line;
    const std::vector<float> numbers = TakeNumbers(rest, 0);
    if (numbers.empty()) {
        throw Error(place + ": \"" + keyword + "\" is not followed by numbers");
    }
    if (numbers.size() == 2 && keyword.starts_with('K')) {
        throw Error(place + ": \"" + keyword + " " + std::string(line) +
                    "\" has two numbers; a colour needs three, or one for a grey");
    }
    const glm::vec3 value = numbers.size() == 3 ? glm::vec3(numbers[0], numbers[1], numbers[2]) : glm::vec3(numbers[0]);
    constexpr glm::mat3 kRgbFromXyz(3.2406f, -0.9689f, 0.0557f, -1.5372f, 1.8758f, -0.2040f, -0.4986f, 0.0415f,
                                    1.0570f);
    return form == "xyz" ? kRgbFromXyz * value : value;
}

std::string Spell(float number)
{
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), &digits.back(), number).ptr};
}

// Returns the line for Assimp, if it is one that Assimp reads.
std::string SetNumbers(const std::string& keyword, const glm::vec3& value, ObjMaterial& material)
{
    if (keyword == "Ke") {
        material.emission = glm::max(value, 0.0f);
    } else if (keyword.starts_with('P')) {
        (keyword == "Pr" ? material.roughness : material.metallic) = glm::clamp(value.x, 0.0f, 1.0f);
    } else {
        material.hasColor = material.hasColor || keyword == "Kd";
        return keyword + " " + Spell(value.x) +
               (keyword.starts_with('K') ? " " + Spell(value.y) + " " + Spell(value.z) : "") + "\n";
    }
    return "";
}

} // namespace

std::string Unquoted(std::string_view name)
{
    return std::string(Trim(name, " \t\""));
}

ObjText ReadMtl(const std::filesystem::path& file)
{
    const std::map<std::string, std::string> withNumbers = {{"kd", "Kd"}, {"ks", "Ks"}, {"ke", "Ke"}, {"ns", "Ns"},
                                                            {"d", "d"},   {"tr", "Tr"}, {"pr", "Pr"}, {"pm", "Pm"}};
    const std::map<std::string, ObjMap ObjMaterial::*> withMap = {
        {"map_kd", &ObjMaterial::colorMap}, {"map_d", &ObjMaterial::opacityMap}, {"map_ke", &ObjMaterial::emissionMap},
        {"norm", &ObjMaterial::normalMap},  {"bump", &ObjMaterial::normalMap},   {"map_bump", &ObjMaterial::normalMap}};
    const std::string content = ReadText(file);
    ObjText result;
    ObjMaterial* material = nullptr;
    int number = 0;
    for (std::string_view text = content; !text.empty();) {
        ++number;
        std::string_view line = TakeLine(text);
        const std::string keyword = AsciiLower(std::string(TakeWord(line)));
        if (keyword == "newmtl") {
            material = &result.materials[Unquoted(line)];
            material->file = file;
            result.mtl += "newmtl " + Unquoted(line) + "\n";
        } else if (material == nullptr) {
            continue;
        } else if (withMap.contains(keyword) && (!keyword.ends_with("bump") || material->normalMap.name.empty())) {
            material->*withMap.at(keyword) = ReadMapStatement(line);
            (material->*withMap.at(keyword)).holdsNormals = keyword == "norm";
        } else if (keyword == "illum") {
            const std::vector<float> model = TakeNumbers(line, 0);
            material->hasHighlight = model.empty() || model.front() >= 2.0f;
        } else if (withNumbers.contains(keyword)) {
            if (const auto value =
                    ReadNumbers(withNumbers.at(keyword), line, file.string() + ":" + std::to_string(number))) {
                result.mtl += SetNumbers(withNumbers.at(keyword), *value, *material);
            }
        }
    }
    if (material == nullptr && !Trim(content).starts_with('#')) { // exporters do write a comment and nothing more
        throw Error(file.string() + ": no material is defined in it");
    }
    return result;
}

} // namespace gnomon
