// Small helpers for reading text files and for wording messages.
#pragma once

#include <gnomon/core/Runtime.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace gnomon {

inline std::string_view Trim(std::string_view text, std::string_view unwanted = " \t\r\n")
{
    text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

// Removes the first line from `text` and returns it. Lines may end in the Unix, Windows or classic Mac way.
inline std::string_view TakeLine(std::string_view& text)
{
    std::size_t length = 0;
    while (length < text.size() && text[length] != '\n' && text[length] != '\r') {
        ++length;
    }
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

// Removes the first word from `text` and returns it.
inline std::string_view TakeWord(std::string_view& text)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    const auto first = std::ranges::find_if_not(text, isBlank);
    const auto last = std::find_if(first, text.end(), isBlank);
    const std::string_view word(first, last);
    text = {last, text.end()};
    return word;
}

bool IsUtf8(std::string_view text);

// For messages: writes each byte that is not part of a UTF-8 character as \xNN.
std::string EscapeInvalidUtf8(std::string_view text);

constexpr const char* kHowToConvertToUtf8 =
    "Save the file as UTF-8 in a text editor, or convert it with \"iconv -f ENCODING -t UTF-8\", where ENCODING is the "
    "one that it was written in, such as GBK or LATIN1";

// For keywords and extensions. Other letters than A to Z stay as they are.
inline std::string AsciiLower(std::string text)
{
    for (char& c : text) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return text;
}

template <class Strings>
std::string Join(const Strings& parts, std::string_view separator)
{
    std::string joined;
    std::string_view before;
    for (const auto& part : parts) {
        joined.append(before).append(part);
        before = separator;
    }
    return joined;
}

} // namespace gnomon
