// Images with more than 8 bits, and packed ones, on their way to a texture.
#include "support/Canvas.h"
#include "support/Pixels.h"
#include "support/TempFolder.h"

#include <random>

namespace gnomon::test::image_formats {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string Words(const std::vector<std::uint32_t>& words)
{
    return {reinterpret_cast<const char*>(words.data()), 4 * words.size()};
}

std::string Dds(std::uint32_t format, std::uint32_t side, const std::string& data)
{
    return "DDS " + Words({124, 0x81007, side, side}) + std::string(56, '\0') + Words({32, 4}) + "DX10" +
           std::string(20, '\0') + Words({0x1000, 0, 0, 0, 0, format, 3, 0, 1, 0}) + data;
}

std::vector<glm::vec4> TexelsOfBound(std::size_t count)
{
    std::vector<glm::vec4> texels(count);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels.data());
    return texels;
}

// Any bytes are a valid block, and OpenGL has decoders of its own.
TEST(ImageFormats, RandomBlocksDecodeAsTheDriverDecodesThem)
{
    constexpr int kSide = 256;
    const Canvas canvas;
    std::mt19937 random(
        1); // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed): the same in each run
    std::string data(std::size_t{kSide} * kSide, '\0');
    for (std::size_t i = 0; i < data.size(); ++i) { // each of BC7's modes gets its share
        data[i] = static_cast<char>(i % 16 == 0 ? (random() | 1U) << (i / 16 % 8) : random());
    }
    for (const auto& [dxgi, format, channels, tolerance] : {std::tuple(98U, GL_COMPRESSED_RGBA_BPTC_UNORM, 4, 0.6f),
                                                            {83U, GL_COMPRESSED_RG_RGTC2, 2, 2.1f},
                                                            {80U, GL_COMPRESSED_RED_RGTC1, 1, 2.1f}}) {
        const Image ours = DecodeImage(Dds(dxgi, kSide, data), "a.dds");
        const GLObject texture = GLObject::Texture(GL_TEXTURE_2D, "packed");
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLenum>(format), kSide, kSide, 0,
                               kSide * kSide / (channels == 1 ? 2 : 1), data.data());
        for (int i = 0; const glm::vec4& theirs : TexelsOfBound(data.size())) {
            for (int channel = 0; channel < channels; ++channel) {
                ASSERT_NEAR(ours.At(i % kSide, i / kSide)[channel], 255.0f * theirs[channel], tolerance)
                    << dxgi << " at " << i;
            }
            ++i;
        }
    }
}

TEST(ImageFormats, Bc5GetsItsZAndWhatCannotBeReadSaysWhy)
{
    const std::string channel = "\xCC\xCC\0\0\0\0\0\0"s; // 0.6, as a part of a normal
    EXPECT_EQ(DecodeImage(Dds(83, 3, channel + "\x80\x80\0\0\0\0\0\0"s), "a.dds").At(2, 2),
              glm::u8vec4(204, 128, 229, 255));
    EXPECT_THAT(ErrorOf([&] { DecodeImage(Dds(83, 4, channel), "a.dds"); }), HasSubstr("cut short"));
    EXPECT_THAT(ErrorOf([&] { DecodeImage(Dds(95, 4, channel), "a.dds"); }), HasSubstr("format 95"));
    EXPECT_THAT(ErrorOf([&] { DecodeImage(Dds(98, 20000, channel), "a.dds"); }), HasSubstr("limit"));
#ifndef GNOMON_GRAPHICSMAGICK
    EXPECT_EQ(DecodeImage(Dds(72, 4, "\0\xF8\0\0\0\0\0\0"s), "a.dds").At(0, 0), glm::u8vec4(255, 0, 0, 255));
#endif
}

TEST(ImageFormats, ASkyKeepsItsSun)
{
    const Canvas canvas;
    const std::string head = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n";
    const std::string top =
        "\2\2\0\x08"s + "\x01\x80\x87\x40" + "\x88\x20" + "\x88\x10" + "\x88\x95"; // in runs, times 2^13
    const Image sky = DecodeImage(head + top + std::string(32, '\x80'), "a.hdr");
    EXPECT_EQ(sky.PreciseAt(0, 0), glm::vec4(128 * 8192, 32 * 8192, 16 * 8192, 1));
    EXPECT_EQ(sky.At(0, 1), glm::u8vec4(188, 188, 188, 255));
    const Texture texture(sky, "sky");
    EXPECT_EQ(TexelsOfBound(16).at(0).r, 0.5f);
    EXPECT_EQ(TexelsOfBound(16).at(9).r, 64.0f * 8192.0f);
    EXPECT_THAT(ErrorOf([&] { DecodeImage(head + top, "a.hdr"); }), HasSubstr("cut short"));
}

TEST(ImageFormats, AHeightMapKeepsItsSixteenBitsButForPixelsThatAreChanged)
{
    const Canvas canvas;
    std::string tiff = "II*\0\x0C\0\0\0"s + "\x10\x27\x11\x27" + "\x07\0"s; // heights of 10000 and 10001
    for (const auto& [tag, value] :
         {std::pair(256U, 2U), {257, 1}, {258, 16}, {262, 1}, {273, 8}, {278, 1}, {279, 4}}) {
        tiff += Words({tag + 0x30000, 1, value});
    }
    Image heights = DecodeImage(tiff + Words({0}), "a.tif");
    const Texture whole(heights, "heights", Texture::Content::Data);
    EXPECT_NEAR(65535.0f * TexelsOfBound(2)[0].r, 10000.0f, 0.1f);
    EXPECT_NEAR(65535.0f * TexelsOfBound(2)[1].g, 10001.0f, 0.1f);
    EXPECT_NEAR(65535.0f * ResizeImage(heights, 1, 1).PreciseAt(0, 0).r, 10000.5f, 0.1f);

    heights.At(0, 0).r = 255;
    const Texture changed(heights, "heights", Texture::Content::Data);
    EXPECT_EQ(TexelsOfBound(2)[0].r, 1.0f);
}

} // namespace
} // namespace gnomon::test::image_formats
