#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gnomon {

// Nothing unless the whole word is a number. The decimal mark is a point in every locale.
std::optional<double> ToNumber(std::string_view word);

// A whole number of up to 8 bytes, the lowest first. Bytes past the end count as zero.
std::uint64_t LittleEndian(std::string_view bytes, std::size_t offset, std::size_t count);

inline std::size_t LittleEndian32(std::string_view bytes, std::size_t offset)
{
    return LittleEndian(bytes, offset, 4);
}

} // namespace gnomon
