// BC7, as ARB_texture_compression_bptc defines it. A block's texels fall into up to three subsets, and each texel lies
// on the line between its subset's two colours.
#include "core/image/Formats.h"

#include <bit>

namespace gnomon {
namespace {

// All but `subsets` count bits.
struct Bc7Mode {
    unsigned subsets, partition, rotation, selection, color, alpha, extraPerEnd, extraPerSubset, index, secondIndex;
};

constexpr std::array<Bc7Mode, 8> kBc7Modes = {{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                               {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                               {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                               {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                               {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                               {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                               {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                               {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

// An anchor is a texel whose index has one bit less. Texel 0 is always one.
struct Partition {
    std::uint32_t subsets =
        0; // of the 16 texels, from the lowest bits: one bit each for two subsets, and two for three
    unsigned anchor = 0;
    unsigned secondAnchor = 0;
};

// clang-format off
constexpr std::array<Partition, 64> kTwoSubsets = {{
    {0xCCCC, 15}, {0x8888, 15}, {0xEEEE, 15}, {0xECC8, 15}, {0xC880, 15}, {0xFEEC, 15}, {0xFEC8, 15}, {0xEC80, 15},
    {0xC800, 15}, {0xFFEC, 15}, {0xFE80, 15}, {0xE800, 15}, {0xFFE8, 15}, {0xFF00, 15}, {0xFFF0, 15}, {0xF000, 15},
    {0xF710, 15}, {0x008E, 2}, {0x7100, 8}, {0x08CE, 2}, {0x008C, 2}, {0x7310, 8}, {0x3100, 8}, {0x8CCE, 15},
    {0x088C, 2}, {0x3110, 8}, {0x6666, 2}, {0x366C, 2}, {0x17E8, 8}, {0x0FF0, 8}, {0x718E, 2}, {0x399C, 2},
    {0xAAAA, 15}, {0xF0F0, 15}, {0x5A5A, 6}, {0x33CC, 8}, {0x3C3C, 2}, {0x55AA, 8}, {0x9696, 15}, {0xA55A, 15},
    {0x73CE, 2}, {0x13C8, 8}, {0x324C, 2}, {0x3BDC, 2}, {0x6996, 2}, {0xC33C, 15}, {0x9966, 15}, {0x0660, 6},
    {0x0272, 6}, {0x04E4, 2}, {0x4E40, 6}, {0x2720, 8}, {0xC936, 15}, {0x936C, 15}, {0x39C6, 2}, {0x639C, 2},
    {0x9336, 15}, {0x9CC6, 15}, {0x817E, 15}, {0xE718, 15}, {0xCCF0, 15}, {0x0FCC, 2}, {0x7744, 2}, {0xEE22, 15}}};
constexpr std::array<Partition, 64> kThreeSubsets = {{
    {0xAA685050, 3, 15}, {0x6A5A5040, 3, 8}, {0x5A5A4200, 15, 8}, {0x5450A0A8, 15, 3}, {0xA5A50000, 8, 15},
    {0xA0A05050, 3, 15}, {0x5555A0A0, 15, 3}, {0x5A5A5050, 15, 8}, {0xAA550000, 8, 15}, {0xAA555500, 8, 15},
    {0xAAAA5500, 6, 15}, {0x90909090, 6, 15}, {0x94949494, 6, 15}, {0xA4A4A4A4, 5, 15}, {0xA9A59450, 3, 15},
    {0x2A0A4250, 3, 8}, {0xA5945040, 3, 15}, {0x0A425054, 3, 8}, {0xA5A5A500, 8, 15}, {0x55A0A0A0, 15, 3},
    {0xA8A85454, 3, 15}, {0x6A6A4040, 3, 8}, {0xA4A45000, 6, 15}, {0x1A1A0500, 10, 8}, {0x0050A4A4, 5, 3},
    {0xAAA59090, 8, 15}, {0x14696914, 8, 6}, {0x69691400, 6, 10}, {0xA08585A0, 8, 15}, {0xAA821414, 5, 15},
    {0x50A4A450, 15, 10}, {0x6A5A0200, 15, 8}, {0xA9A58000, 8, 15}, {0x5090A0A8, 15, 3}, {0xA8A09050, 3, 15},
    {0x24242424, 5, 10}, {0x00AA5500, 6, 10}, {0x24924924, 10, 8}, {0x24499224, 8, 9}, {0x50A50A50, 15, 10},
    {0x500AA550, 15, 6}, {0xAAAA4444, 3, 15}, {0x66660000, 15, 8}, {0xA5A0A5A0, 5, 15}, {0x50A050A0, 15, 3},
    {0x69286928, 15, 6}, {0x44AAAA44, 15, 6}, {0x66666600, 15, 8}, {0xAA444444, 3, 15}, {0x54A854A8, 15, 3},
    {0x95809580, 5, 15}, {0x96969600, 5, 15}, {0xA85454A8, 5, 15}, {0x80959580, 8, 15}, {0xAA141414, 5, 15},
    {0x96960000, 10, 15}, {0xAAAA1414, 5, 15}, {0xA05050A0, 10, 15}, {0xA0A5A5A0, 8, 15}, {0x96000000, 13, 15},
    {0x40804080, 15, 3}, {0xA9A8A9A8, 12, 15}, {0xAAAAAA44, 3, 15}, {0x2A4A5254, 3, 8}}};
// clang-format on

struct Bits {
    std::string_view bytes;
    unsigned next = 0;

    unsigned Take(unsigned count)
    {
        unsigned value = 0;
        for (unsigned i = 0; i < count; ++i, ++next) {
            value |= (static_cast<unsigned>(static_cast<std::uint8_t>(bytes[next / 8])) >> next % 8 & 1U) << i;
        }
        return value;
    }
};

// Two for each subset, with 8 bits a channel.
std::array<glm::uvec4, 6> TakeEnds(const Bc7Mode& mode, Bits& bits)
{
    std::array<glm::uvec4, 6> ends{};
    glm::uvec4 widths(glm::uvec3(mode.color), mode.alpha);
    for (int channel = 0; channel < 4; ++channel) {
        for (unsigned end = 0; end < 2 * mode.subsets; ++end) {
            ends.at(end)[channel] = bits.Take(widths[channel]);
        }
    }
    const unsigned extraWidth = mode.extraPerEnd + mode.extraPerSubset;
    widths += extraWidth;
    for (unsigned end = 0, extra = 0; end < 2 * mode.subsets; ++end) {
        extra = mode.extraPerEnd == 1 || end % 2 == 0 ? bits.Take(extraWidth) : extra;
        const glm::uvec4 high = (ends.at(end) << extraWidth | extra) << (8U - widths);
        ends.at(end) = high | high >> widths;
        ends.at(end).a = mode.alpha == 0 ? 255 : ends.at(end).a;
    }
    return ends;
}

// From 0 to 64.
std::array<unsigned, 16> TakeWeights(unsigned width, const Partition& partition, Bits& bits)
{
    std::array<unsigned, 16> weights{};
    const unsigned last = (1U << width) - 1;
    for (unsigned i = 0; i < 16; ++i) {
        const bool isAnchor = i == 0 || i == partition.anchor || i == partition.secondAnchor;
        weights.at(i) = (64 * bits.Take(width - (isAnchor ? 1 : 0)) + last / 2) / last;
    }
    return weights;
}

} // namespace

TexelBlock DecodeBc7Block(std::string_view sixteenBytes)
{
    TexelBlock texels{};
    const auto number = static_cast<unsigned>(std::countr_zero(static_cast<std::uint8_t>(sixteenBytes.front())));
    if (number >= kBc7Modes.size()) {
        return texels;
    }
    const Bc7Mode& mode = kBc7Modes.at(number);
    Bits bits{sixteenBytes, number + 1};
    const unsigned shape = bits.Take(mode.partition);
    const Partition partition =
        mode.subsets == 1 ? Partition() : (mode.subsets == 2 ? kTwoSubsets : kThreeSubsets).at(shape);
    const unsigned rotation = bits.Take(mode.rotation);
    const bool areSwapped = bits.Take(mode.selection) == 1;
    const std::array<glm::uvec4, 6> ends = TakeEnds(mode, bits);
    std::array<unsigned, 16> ofColor = TakeWeights(mode.index, partition, bits);
    std::array<unsigned, 16> ofAlpha = mode.secondIndex == 0 ? ofColor : TakeWeights(mode.secondIndex, partition, bits);
    if (areSwapped) {
        std::swap(ofColor, ofAlpha);
    }

    const unsigned width = mode.subsets - 1;
    for (unsigned i = 0; i < 16; ++i) {
        const std::size_t subset = partition.subsets >> (width * i) & ((1U << width) - 1);
        const glm::uvec4 weight(glm::uvec3(ofColor.at(i)), ofAlpha.at(i));
        glm::uvec4 texel = ((64U - weight) * ends.at(2 * subset) + weight * ends.at(2 * subset + 1) + 32U) >> 6U;
        if (rotation > 0) {
            std::swap(texel.a, texel[static_cast<int>(rotation) - 1]);
        }
        texels.at(i) = texel;
    }
    return texels;
}

} // namespace gnomon
