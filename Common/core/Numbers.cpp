#include "core/Numbers.h"

#include <glib.h>

#include <string>

namespace gnomon {

// Apple's standard library has no std::from_chars for fractions.
std::optional<double> ToNumber(std::string_view word)
{
    const std::string text(word);
    char* end = nullptr;
    const double number = g_ascii_strtod(text.c_str(), &end);
    return !text.empty() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::uint64_t LittleEndian(std::string_view bytes, std::size_t offset, std::size_t count)
{
    std::uint64_t value = 0;
    for (std::size_t i = count; i-- > 0;) {
        value = value * 256 + (offset + i < bytes.size() ? static_cast<unsigned char>(bytes[offset + i]) : 0U);
    }
    return value;
}

} // namespace gnomon
