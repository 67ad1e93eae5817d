#include <gnomon/gl/Texture.h>

#include "core/LongTask.h"
#include "gl/Mipmaps.h"
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

// For each texture unit. A sampler that the user has bound with glBindSampler is left alone.
thread_local std::array<bool, 256> hasOurSampler{}; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

// No format with more than 8 bits decodes sRGB, so that is done here.
void UploadPrecise(const Image& image, bool isSrgb)
{
    std::vector<glm::vec4> texels;
    texels.reserve(image.pixels.size());
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x) {
            texels.push_back(isSrgb ? glm::convertSRGBToLinear(image.PreciseAt(x, y)) : image.PreciseAt(x, y));
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, image.isLinear ? GL_RGBA32F : GL_RGBA16, image.width, image.height, 0, GL_RGBA,
                 GL_FLOAT, texels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

void Upload(const Image& image, Texture::Content content, float alphaCutoff)
{
    const bool isSrgb = content == Texture::Content::Color;
    if (!image.precise.empty() && alphaCutoff == 0.0f) {
        UploadPrecise(image, isSrgb && !image.isLinear);
        return;
    }
    std::vector<Image> levels;
    RunLongTask([&] { levels = MakeMipLevels(image, isSrgb, alphaCutoff); });
    for (std::size_t level = 0; level <= levels.size(); ++level) {
        const Image& pixels = level == 0 ? image : levels[level - 1];
        glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(level), isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels.width,
                     pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.pixels.data());
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(levels.size()));
}

} // namespace

Texture::Texture(const std::filesystem::path& file, Content content) : Texture(ReadImage(file), file.string(), content)
{
}

Texture::Texture(const Image& image, const std::string& label, Content content) : Texture(image, label, content, 0.0f)
{
}

Texture::Texture(const Image& image, const std::string& label, Content content, float alphaCutoff)
    : m_content(content), m_alphaCutoff(alphaCutoff), m_texture(GLObject::Texture(GL_TEXTURE_2D, label))
{
    if (image.pixels.empty() || std::cmp_not_equal(image.pixels.size(), std::int64_t{image.width} * image.height)) {
        throw Error("Texture " + label + ": the image needs width x height pixels; make it with Image(columns, rows)");
    }
    const int limit = DriverLimit(GL_MAX_TEXTURE_SIZE);
    if (image.width > limit || image.height > limit) {
        Warn(label + ": scaled down to this GPU's limit of " + std::to_string(limit) + " pixels a side");
        Upload(ResizeImage(image, std::min(image.width, limit), std::min(image.height, limit)), content, alphaCutoff);
    } else {
        Upload(image, content, alphaCutoff);
    }

    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    if (const int anisotropy = DefaultAnisotropy(); anisotropy > 0) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
}

int DefaultAnisotropy()
{
    const bool isOn = GLEW_EXT_texture_filter_anisotropic && !IsSoftwareRenderer();
    return isOn ? std::min(8, DriverLimit(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)) : 0;
}

void Texture::Bind(int unit) const
{
    BindTexture(unit, GL_TEXTURE_2D, m_texture.Id());
}

void BindTexture(int unit, GLenum target, GLuint texture, GLuint sampler)
{
    const auto number = static_cast<GLuint>(unit >= GL_TEXTURE0 ? unit - GL_TEXTURE0 : unit);
    glActiveTexture(GL_TEXTURE0 + number);
    glBindTexture(target, texture);
    if (std::exchange(hasOurSampler[number % hasOurSampler.size()], sampler != 0) || sampler != 0) {
        glBindSampler(number, sampler);
    }
}

} // namespace gnomon
