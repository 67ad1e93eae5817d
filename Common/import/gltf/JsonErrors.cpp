#include "import/gltf/JsonErrors.h"

namespace gnomon::gltf {
namespace {

constexpr std::size_t kLongestText = 300; // of a place, or of what is quoted from the file

std::string WithStep(const std::string& place, std::string_view step)
{
    const bool isIndex = step.find_first_not_of("0123456789") == std::string_view::npos;
    const std::string name(step);
    return (isIndex ? place + "[" + name + "]" : place + (place.empty() ? "" : ".") + name).substr(0, kLongestText);
}

// From a JSON pointer, such as /accessors/3/byteOffset.
std::string PlaceOfPointer(std::string_view pointer)
{
    std::string place;
    while (!pointer.empty()) {
        const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
        place = WithStep(place, pointer.substr(1, end - 1));
        pointer.remove_prefix(end);
    }
    return place.empty() ? "the file" : place;
}

// The text between two marks, or up to the end. Empty if the first is not there.
std::string Between(std::string_view text, std::string_view before, std::string_view after = "\n")
{
    const std::size_t start = text.find(before);
    text = start == std::string_view::npos ? "" : text.substr(start + before.size());
    return std::string(text.substr(0, text.find(after)));
}

std::string KindInWords(const std::string& kind)
{
    const std::map<std::string, std::string> words = {{"array", "a list"},
                                                      {"object", "an object"},
                                                      {"string", "text"},
                                                      {"number", "a number"},
                                                      {"boolean", "true or false"}};
    return words.contains(kind) ? words.at(kind) : kind;
}

} // namespace

std::string PlaceIn(const Json& root, const Json& value)
{
    std::vector<std::pair<const Json*, std::string>> waiting = {{&root, ""}};
    while (!waiting.empty()) {
        const auto [json, place] = std::move(waiting.back());
        waiting.pop_back();
        if (json == &value) {
            return place;
        }
        if (json->is_structured()) {
            for (const auto& member : json->items()) {
                waiting.emplace_back(&member.value(), WithStep(place, member.key()));
            }
        }
    }
    return "it";
}

// The numbers are those of the library's list of exceptions.
std::string Explain(const Json::exception& error)
{
    const std::string_view text = error.what();
    const std::string place = PlaceOfPointer(Between(text, "] (", ") "));
    switch (error.id) {
    case 101:
        return text.find("unexpected end of input") != std::string_view::npos
                   ? "its JSON is truncated"
                   : "its JSON is not valid at " + Between(text, "error at ", ":");
    case 302:
        return place + " must be " + KindInWords(Between(text, "must be ", ",")) + ", but is " +
               KindInWords(Between(text, "but is "));
    case 304:
        return place + " must be " + (place.ends_with('s') ? "a list or an object" : "an object") + ", but is " +
               KindInWords(Between(text, "at() with "));
    case 401: return place + " has no item " + Between(text, "array index ", " ");
    case 403: return place + " lacks \"" + Between(text, "key '", "'").substr(0, kLongestText) + "\"";
    case 406: return "the number " + Between(text, "parsing '", "'").substr(0, kLongestText) + " is too large";
    default: return place + " is not as the specification asks";
    }
}

} // namespace gnomon::gltf
