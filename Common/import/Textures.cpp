#include "import/Textures.h"

#include "core/InputFiles.h"
#include "core/LongTask.h"
#include "import/Progress.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/core/Text.h>

#include <algorithm>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPlaceholderName = "(placeholder)";

// A mask keeps its meaning in its alpha if it has any, and otherwise in its brightness.
Image WithAlphaFrom(const Image* color, const Image& mask)
{
    Image result = color != nullptr ? *color : Image(1, 1, glm::u8vec4(255));
    const int width = std::max(result.width, mask.width);
    const int height = std::max(result.height, mask.height);
    result = ResizeImage(result, width, height);
    const Image alpha = ResizeImage(mask, width, height);
    const bool hasAlpha = std::ranges::any_of(mask.pixels, [](const glm::u8vec4& pixel) { return pixel.a < 255; });
    for (std::size_t i = 0; i < result.pixels.size(); ++i) {
        result.pixels[i].a = hasAlpha ? alpha.pixels[i].a : alpha.pixels[i].g;
    }
    return result;
}

// These formats have one kind of opacity map for leaves and for glass.
AlphaMode ModeOfMask(const Image& image)
{
    std::size_t holes = 0;
    std::size_t veils = 0;
    for (const glm::u8vec4& pixel : image.pixels) {
        holes += pixel.a < 128 ? 1U : 0U;
        veils += pixel.a >= 16 && pixel.a < 240 ? 1U : 0U;
    }
    if (veils > image.pixels.size() / 4) {
        return AlphaMode::Blend;
    }
    return holes > 0 ? AlphaMode::CutOut : AlphaMode::Opaque;
}

// Normals are of unit length, and over a whole surface they lean no way in particular. A photograph does neither.
bool HoldsNormals(const Image& image)
{
    glm::dvec3 sum(0.0);
    std::size_t used = 0;
    std::size_t units = 0;
    for (const glm::u8vec4& pixel : image.pixels) {
        if (const glm::dvec3 vector = glm::dvec3(pixel) / 127.5 - 1.0; vector.z > 0.0) { // or it is an unused corner
            const bool isGrey = glm::distance(vector, glm::dvec3(vector.z)) < 0.1;
            sum += isGrey ? glm::dvec3(0.0) : vector;
            units += !isGrey && std::abs(glm::length(vector) - 1.0) < 0.2 ? 1U : 0U;
            used += isGrey ? 0U : 1U;
        }
    }
    return units > image.pixels.size() / 10 && units > used / 2 && glm::length(glm::dvec2(sum)) < 0.35 * sum.z;
}

Image NormalsFromHeights(const Image& heights)
{
    constexpr float kRelief = 0.01f; // white is this much above black, as a fraction of the image's width
    const auto at = [&](int x, int y) {
        return static_cast<float>(
                   heights.At((x + heights.width) % heights.width, (y + heights.height) % heights.height).g) /
               255.0f;
    };
    Image normals(heights.width, heights.height);
    for (int y = 0; y < normals.height; ++y) {
        for (int x = 0; x < normals.width; ++x) {
            const glm::vec2 slope = 0.5f * kRelief * glm::vec2(heights.width, heights.height) *
                                    glm::vec2(at(x + 1, y) - at(x - 1, y), at(x, y - 1) - at(x, y + 1));
            normals.At(x, y) = glm::vec4(glm::round(127.5f * glm::normalize(glm::vec3(-slope, 1.0f)) + 127.5f), 255.0f);
        }
    }
    return normals;
}

} // namespace

NamedImage CachedImage(const std::string& key, ImageCache& images, const char* consequence,
                       const std::function<Image()>& read)
{
    const auto [entry, isNew] = images.try_emplace(key);
    if (isNew) {
        try {
            Image image = read();
            image.precise = std::vector<glm::vec4>(); // a surface's maps gain nothing by it, at five times the memory
            entry->second = std::make_shared<Image>(std::move(image));
        } catch (const Error& error) {
            Warn(std::string(error.what()) + consequence);
        }
    }
    return {key, entry->second};
}

NamedImage LoadImageFile(const std::string& name, const fs::path& namedIn, ImageCache& images, const char* consequence)
{
    const std::optional<fs::path> file = FindFileNamedIn(name, namedIn);
    return CachedImage(file ? fs::weakly_canonical(*file).string() : namedIn.string() + ": " + name, images,
                       consequence, [&] {
                           if (!file) {
                               throw Error(namedIn.string() + ": " + NotFoundMessage(name, RealFolder(namedIn)));
                           }
                           return ReadImage(*file);
                       });
}

std::shared_ptr<const Image> AsNormalMap(const NamedImage& bumps, ImageCache& images)
{
    if (HoldsNormals(*bumps.image)) {
        return bumps.image;
    }
    return CachedImage(bumps.name + " as normals", images, "", [&] { return NormalsFromHeights(*bumps.image); }).image;
}

glm::mat3 RelativeUvTransform(const glm::mat3& wanted, const glm::mat3& applied)
{
    return wanted == applied || glm::determinant(applied) == 0.0f ? glm::mat3(1.0f) : wanted * glm::inverse(applied);
}

void SetTexture(const std::optional<NamedImage>& colorMap, const std::optional<NamedImage>& opacity, ImageCache& images,
                Material& material)
{
    NamedImage color = colorMap.value_or(NamedImage());
    const NamedImage mask = opacity.value_or(NamedImage());
    if (colorMap && !color.image) {
        UsePlaceholder(images, material);
        return;
    }

    if (mask.image && mask.image != color.image) {
        color.name += " through " + mask.name;
        std::shared_ptr<const Image>& masked = images[color.name];
        if (!masked) {
            masked = std::make_shared<Image>(WithAlphaFrom(color.image.get(), *mask.image));
        }
        color.image = masked;
    }
    material.texture = color.image;
    material.textureName = color.name;
    if (opacity && color.image) {
        material.alphaMode = ModeOfMask(*color.image);
    }
}

Material ImportTexture(const fs::path& file, ImageCache& images, const std::string& context)
{
    NoteInputFile(file);
    std::error_code missing; // ReadImage has the better message for that
    const fs::path realFile = fs::canonical(file, missing);
    Material material{.textureName = (missing ? file : realFile).string()};

    const auto [entry, isNew] = images.try_emplace(material.textureName);
    try {
        if (isNew) {
            const Progress progress(file.filename().string());
            RunLongTask([&file, &image = entry->second] { image = std::make_shared<Image>(ReadImage(file)); });
        }
    } catch (const Error& error) {
        Warn(context + error.what() + "; drawing a placeholder");
    }
    material.texture = entry->second;
    if (!material.texture) {
        UsePlaceholder(images, material);
    }
    if (std::ranges::any_of(material.texture->pixels, [](glm::u8vec4 pixel) { return pixel.a < 128; })) {
        material.alphaMode = AlphaMode::CutOut;
    }
    return material;
}

void UsePlaceholder(ImageCache& images, Material& material)
{
    std::shared_ptr<const Image>& placeholder = images[kPlaceholderName];
    if (!placeholder) {
        Image check(64, 64);
        for (int y = 0; y < check.height; ++y) {
            for (int x = 0; x < check.width; ++x) {
                // Half a cell off, so that a model with no texture coordinates is plain magenta.
                const bool isDark = ((x + 4) / 8 + (y + 4) / 8) % 2 == 1;
                check.At(x, y) = isDark ? glm::u8vec4(60, 20, 60, 255) : glm::u8vec4(255, 0, 255, 255);
            }
        }
        placeholder = std::make_shared<Image>(std::move(check));
    }
    material.texture = placeholder;
    material.textureName = kPlaceholderName;
}

bool IsPlaceholder(const Material& material)
{
    return material.textureName == kPlaceholderName;
}

} // namespace gnomon
