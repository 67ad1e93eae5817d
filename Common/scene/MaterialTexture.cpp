#include "scene/MaterialTexture.h"

#include "gl/Mipmaps.h"
#include <gnomon/core/Error.h>

#include <algorithm>

namespace gnomon {
namespace {

using Filter = TextureFilters::Filter;

GLint ToOpenGL(Wrap wrap)
{
    switch (wrap) {
    case Wrap::Clamp: return GL_CLAMP_TO_EDGE;
    case Wrap::Mirror: return GL_MIRRORED_REPEAT;
    default: return GL_REPEAT;
    }
}

GLint ToOpenGL(Filter filter, std::optional<Filter> betweenMipLevels)
{
    const bool isLinear = filter == Filter::Linear;
    if (!betweenMipLevels) {
        return isLinear ? GL_LINEAR : GL_NEAREST;
    }
    if (betweenMipLevels == Filter::Nearest) {
        return isLinear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    }
    return isLinear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
}

bool IsSetOnBoundTexture(const std::pair<GLenum, GLint>& parameter)
{
    GLint value = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, parameter.first, &value);
    return value == parameter.second;
}

} // namespace

std::shared_ptr<const Texture> UploadMap(const MaterialMap& map, const std::string& label, TextureCache& textures,
                                         float alphaCutoff)
{
    if (!map.image) {
        throw Error(label + ": the map " + map.sampler + " has no image");
    }
    const std::array<std::pair<GLenum, GLint>, 4> sampling = {
        {{GL_TEXTURE_WRAP_S, ToOpenGL(map.wrapU)},
         {GL_TEXTURE_WRAP_T, ToOpenGL(map.wrapV)},
         {GL_TEXTURE_MAG_FILTER, ToOpenGL(map.filters.magnify, std::nullopt)},
         {GL_TEXTURE_MIN_FILTER, ToOpenGL(map.filters.minify, map.filters.betweenMipLevels)}}};
    const Texture::Content content = map.isColor ? Texture::Content::Color : Texture::Content::Data;
    std::shared_ptr<const Texture>& texture = textures[map.image];
    if (texture && texture->GetContent() == content && texture->AlphaCutoff() == alphaCutoff) {
        glBindTexture(GL_TEXTURE_2D, texture->Id());
        if (std::ranges::all_of(sampling, IsSetOnBoundTexture)) {
            return texture;
        }
    }

    texture = std::make_shared<Texture>(*map.image, label, content, alphaCutoff);
    for (const auto& [name, value] : sampling) {
        glTexParameteri(GL_TEXTURE_2D, name, value);
    }
    // On some drivers anisotropy blurs a texture that asks for the nearest texel. On all, it averages texels of a
    // finer mip level, and so undoes the work that keeps a cut-out's coverage.
    const bool isNearest = map.filters.magnify == Filter::Nearest || map.filters.minify == Filter::Nearest;
    if ((isNearest || alphaCutoff > 0.0f) && DefaultAnisotropy() > 0) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 1);
    }
    return texture;
}

} // namespace gnomon
