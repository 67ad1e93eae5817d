// The kinds of image that ImageMagick, as it is usually built, cannot read or would cut down.
#pragma once

#include <gnomon/core/Image.h>

#include <array>
#include <optional>

namespace gnomon {

// Throws an Error for a size of zero, or past kMaxImageSide.
void CheckImageSize(std::uint64_t width, std::uint64_t height, const std::string& name);

// Each gives nothing if the bytes are not of its kind, and throws an Error if they are damaged.
std::optional<Image> DecodeRadiance(std::string_view bytes, const std::string& name);
std::optional<Image> DecodeNewerDds(std::string_view bytes, const std::string& name);

// A square of 4 x 4 texels, row by row from the top.
using TexelBlock = std::array<glm::u8vec4, 16>;
TexelBlock DecodeBc7Block(std::string_view sixteenBytes);

} // namespace gnomon
