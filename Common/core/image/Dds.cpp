// DDS files with a DX10 header, and those with one or two channels. The layouts are those of the Khronos Data Format
// Specification. Only the first image counts, and none of its mip levels.
#include "core/image/Formats.h"

#include "core/Numbers.h"
#include <gnomon/core/Error.h>

#include <map>

namespace gnomon {
namespace {

enum class Packing { Older, Bc4, Bc4Signed, Bc5, Bc5Signed, Bc7, Rgba, Bgra, Bgrx };

// From 0 to 1, whether it is stored with a sign or not.
float ChannelOfBc4(std::string_view block, bool isSigned, std::size_t texel)
{
    const auto end = [&](std::size_t i) {
        return isSigned ? 0.5f + std::max<float>(static_cast<std::int8_t>(block[i]), -127.0f) / 254.0f
                        : static_cast<float>(static_cast<std::uint8_t>(block[i])) / 255.0f;
    };
    const std::uint64_t code = LittleEndian(block, 2, 6) >> (3 * texel) & 7U;
    if (code < 2) {
        return end(code);
    }
    if (end(0) <= end(1) && code >= 6) {
        return code == 6 ? 0.0f : 1.0f;
    }
    return glm::mix(end(0), end(1), static_cast<float>(code - 1) / (end(0) > end(1) ? 7.0f : 5.0f));
}

// One channel is grey. Two are the x and y of a normal, whose z follows from its length.
TexelBlock DecodeChannels(std::string_view block, bool isSigned)
{
    TexelBlock texels;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        glm::vec3 color(ChannelOfBc4(block, isSigned, i));
        if (block.size() == 16) {
            color.g = ChannelOfBc4(block.substr(8), isSigned, i);
            const glm::vec2 tilt = 2.0f * glm::vec2(color) - 1.0f;
            color.b = 0.5f + 0.5f * std::sqrt(std::max(1.0f - glm::dot(tilt, tilt), 0.0f));
        }
        texels.at(i) = glm::vec4(glm::round(255.0f * color), 255.0f);
    }
    return texels;
}

Image DecodeTexels(std::string_view data, Packing packing, glm::ivec2 size, const std::string& name)
{
    using enum Packing;
    const int side = packing >= Rgba ? 1 : 4;
    const std::size_t blockBytes = packing == Bc4 || packing == Bc4Signed ? 8 : static_cast<std::size_t>(4 * side);
    const glm::ivec2 blocks = (size + side - 1) / side;
    if (data.size() < blockBytes * static_cast<std::size_t>(blocks.x * blocks.y)) {
        throw Error(name + ": the image is cut short");
    }
    Image image(size.x, size.y);
    for (int i = 0; i < blocks.x * blocks.y; ++i) {
        const std::string_view block = data.substr(blockBytes * static_cast<std::size_t>(i), blockBytes);
        const glm::ivec2 corner = side * glm::ivec2(i % blocks.x, i / blocks.x);
        if (side == 1) {
            const glm::u8vec4 stored(block[0], block[1], block[2], packing == Bgrx ? '\xFF' : block[3]);
            image.At(corner.x, corner.y) =
                packing == Rgba ? stored : glm::u8vec4(stored.b, stored.g, stored.r, stored.a);
            continue;
        }
        const TexelBlock texels = packing == Bc7 ? DecodeBc7Block(block)
                                                 : DecodeChannels(block, packing == Bc4Signed || packing == Bc5Signed);
        for (int k = 0; k < 16; ++k) {
            if (const glm::ivec2 at = corner + glm::ivec2(k % 4, k / 4); at.x < size.x && at.y < size.y) {
                image.At(at.x, at.y) = texels.at(static_cast<std::size_t>(k));
            }
        }
    }
    return image;
}

} // namespace

std::optional<Image> DecodeNewerDds(std::string_view bytes, const std::string& name)
{
    using enum Packing;
    constexpr std::size_t kHeader = 128;
    constexpr std::size_t kDx10Header = kHeader + 20;
    constexpr std::size_t kCodeAt = 84;
    if (!bytes.starts_with("DDS ") || bytes.size() < kHeader) {
        return std::nullopt;
    }
    const std::map<std::string_view, Packing> byCode = {{"ATI1", Bc4}, {"BC4U", Bc4}, {"BC4S", Bc4Signed},
                                                        {"ATI2", Bc5}, {"BC5U", Bc5}, {"BC5S", Bc5Signed}};
    const std::string_view code = bytes.substr(kCodeAt, 4);
    const bool isDx10 = code == "DX10" && bytes.size() >= kDx10Header;
    if (!isDx10 && !byCode.contains(code)) {
        return std::nullopt;
    }
    CheckImageSize(LittleEndian32(bytes, 16), LittleEndian32(bytes, 12), name);
    const glm::ivec2 size(LittleEndian32(bytes, 16), LittleEndian32(bytes, 12));
    if (!isDx10) {
        return DecodeTexels(bytes.substr(kHeader), byCode.at(code), size, name);
    }

    const std::uint64_t format = LittleEndian32(bytes, kHeader); // a DXGI_FORMAT
    if (format >= 70 && format <= 78) { // BC1 to BC3, which ImageMagick knows by their older names
        std::string older = std::string(bytes.substr(0, kHeader)).append(bytes.substr(kDx10Header));
        return DecodeImage(older.replace(kCodeAt, 4, std::array{"DXT1", "DXT3", "DXT5"}.at((format - 70) / 3)), name);
    }
    const std::map<std::uint64_t, Packing> byFormat = {
        {27, Rgba}, {28, Rgba}, {29, Rgba},      {79, Bc4},  {80, Bc4},  {81, Bc4Signed},
        {82, Bc5},  {83, Bc5},  {84, Bc5Signed}, {87, Bgra}, {88, Bgrx}, {90, Bgra},
        {91, Bgra}, {92, Bgrx}, {93, Bgrx},      {97, Bc7},  {98, Bc7},  {99, Bc7}};
    if (!byFormat.contains(format)) {
        throw Error(name + ": DDS images of DXGI format " + std::to_string(format) +
                    " cannot be read; save it as BC1 to BC5, BC7, 8-bit RGBA, PNG or .hdr");
    }
    return DecodeTexels(bytes.substr(kDx10Header), byFormat.at(format), size, name);
}

} // namespace gnomon
