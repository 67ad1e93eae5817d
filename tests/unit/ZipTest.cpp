#include "unit/ImportTest.h"

#include <zlib.h>

namespace gnomon::test::zipped {
namespace {

using Zips = ImportTest;
using Files = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kTriangle = "mtllib tree.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl bark\nf 1/1 2/1 3/1\n";

std::string Little(std::size_t number, int bytes)
{
    std::string text;
    for (; bytes > 0; --bytes, number /= 256) {
        text += static_cast<char>(number % 256);
    }
    return text;
}

// With no compression. Each file claims `claimed` bytes, unless that is 0.
std::string Zip(const Files& files, std::size_t claimed = 0)
{
    std::string body;
    std::string list;
    for (const auto& [name, bytes] : files) {
        const std::string facts = Little(20, 2) + Little(0, 8) +
                                  Little(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), 4) +
                                  Little(bytes.size(), 4) + Little(claimed > 0 ? claimed : bytes.size(), 4) +
                                  Little(name.size(), 4);
        list.append("PK\1\2")
            .append(Little(20, 2))
            .append(facts)
            .append(Little(0, 10))
            .append(Little(body.size(), 4))
            .append(name);
        body.append("PK\3\4").append(facts).append(name).append(bytes);
    }
    return body + list + "PK\5\6" + Little(0, 4) + Little(files.size(), 2) + Little(files.size(), 2) +
           Little(list.size(), 4) + Little(body.size(), 4) + Little(0, 2);
}

TEST_F(Zips, AModelFindsItsFilesAsItWouldOnDisk)
{
    const std::string paint = EncodeImage(Image(2, 2, kPaint), "a.png");
    const Files model = {{"tree.obj", kTriangle}, {"tree.mtl", "newmtl bark\nmap_Kd C:\\work\\BARK.png\n"}};
    ExpectPainted(Import(
        "a.zip", Zip({model[0], model[1], {"bark.png", paint}, {"__MACOSX/._tree.obj", "x"}, {"tree.stl", "x"}})));
    ExpectPainted(Import("b.ZIP", Zip({{"source/upload.zip", Zip(model)}, {"textures/bark.png", paint}})));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "."), {}), 2);
}

TEST_F(Zips, OfSeveralModelsOneHasToBeNamed)
{
    ExpectRefused("a.zip", Zip({{"x/oak.obj", "v 0 0 0\nv 7 0 0\nv 0 1 0\nf 1 2 3\n"}, {"x/elm.obj", ""}}),
                  "2 models: x/elm.obj, x/oak.obj");
    EXPECT_EQ(ImportModel(folder / "a.zip/x/oak.obj").bounds.max.x, 7.0f);
    EXPECT_THAT(ErrorOf([&] { ImportModel(folder / "a.zip/x/ash.obj"); }),
                testing::HasSubstr("no such file in the zip"));
}

TEST_F(Zips, ABadOneIsRefusedWithTheCause)
{
    std::string zip = Zip({{"tree.obj", kTriangle}});
    ExpectRefused("a.zip", zip.substr(0, zip.size() / 2), "cut short");
    ExpectRefused("a.zip", zip.replace(zip.find("v 1"), 3, "v 2"), "damaged");
    ExpectRefused("a.zip", Zip({{"notes.txt", "x"}}), "no model");
    ExpectRefused("a.zip", Zip({{"tree.obj", kTriangle}}, 3'000'000'000), "2 GiB");
}

} // namespace
} // namespace gnomon::test::zipped
