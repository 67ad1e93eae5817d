// Ward 1991, "Real Pixels": the red, green and blue of a pixel share one exponent. Debian's ImageMagick cuts such
// pictures off at 1, which takes the sun out of a sky.
#include "core/image/Formats.h"

#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

#include <algorithm>
#include <sstream>

namespace gnomon {
namespace {

std::uint8_t ByteAt(std::string_view bytes, std::size_t i)
{
    return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0;
}

// Each run is a count, and then that many bytes or one to repeat.
bool TakeChannel(std::string_view& bytes, int channel, std::vector<glm::u8vec4>& row)
{
    for (std::size_t x = 0; x < row.size();) {
        const bool repeats = ByteAt(bytes, 0) > 128;
        const std::size_t count = ByteAt(bytes, 0) - (repeats ? 128U : 0U);
        const std::size_t length = repeats ? 2 : 1 + count;
        if (count == 0 || x + count > row.size() || length > bytes.size()) {
            return false;
        }
        for (std::size_t i = 0; i < count; ++i) {
            row[x++][channel] = ByteAt(bytes, repeats ? 1 : 1 + i);
        }
        bytes.remove_prefix(length);
    }
    return true;
}

// A row is plain, or each of its four channels is packed into runs. False if the bytes end too soon.
bool TakeRow(std::string_view& bytes, std::vector<glm::u8vec4>& row)
{
    if (bytes.size() < 4) {
        return false;
    }
    if (bytes.starts_with("\2\2") && 256U * ByteAt(bytes, 2) + ByteAt(bytes, 3) == row.size()) {
        bytes.remove_prefix(4);
        return std::ranges::all_of(std::array{0, 1, 2, 3},
                                   [&](int channel) { return TakeChannel(bytes, channel, row); });
    }
    const std::size_t length = bytes.copy(reinterpret_cast<char*>(row.data()), 4 * row.size());
    bytes.remove_prefix(length);
    return length == 4 * row.size();
}

} // namespace

std::optional<Image> DecodeRadiance(std::string_view bytes, const std::string& name)
{
    if (!bytes.starts_with("#?RADIANCE") && !bytes.starts_with("#?RGBE")) {
        return std::nullopt;
    }
    bool isRgb = true;
    for (std::string_view line = TakeLine(bytes); !line.empty(); line = TakeLine(bytes)) {
        isRgb = isRgb && !line.starts_with("FORMAT=32-bit_rle_xyze");
    }
    std::string down;
    std::string across;
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    std::istringstream(std::string(TakeLine(bytes).substr(0, 100))) >> down >> height >> across >> width;
    CheckImageSize(width, height, name);
    if (!isRgb || (down != "-Y" && down != "+Y") || across != "+X") {
        throw Error(name + ": this .hdr image is turned, or has XYZ colours; save it again as plain RGB");
    }

    std::vector<glm::vec4> light; // it grows, so that a file which is cut short costs no memory
    std::vector<glm::u8vec4> row(width);
    for (std::uint64_t y = 0; y < height; ++y) {
        if (!TakeRow(bytes, row)) {
            throw Error(name + ": the image is damaged or cut short");
        }
        for (std::size_t x = 0; x < row.size(); ++x) {
            const glm::u8vec4 pixel = row[down == "-Y" ? row.size() - 1 - x : x];
            light.emplace_back(glm::vec3(pixel) * (pixel.a == 0 ? 0.0f : std::ldexp(1.0f, pixel.a - 136)), 1.0f);
        }
    }
    if (down == "-Y") { // the rows were mirrored above, so this puts the bottom one first
        std::ranges::reverse(light);
    }
    Image image(static_cast<int>(width), static_cast<int>(height));
    image.isLinear = true;
    image.SetPrecise(std::move(light));
    return image;
}

} // namespace gnomon
