#pragma once

#include <gnomon/core/Image.h>
#include <gnomon/gl/GLObject.h>

namespace gnomon {

// A mipmapped 2D texture that repeats. v = 0 is the bottom of the image.
class Texture {
public:
    // Colours are stored in sRGB and a shader reads them as linear. Data, such as a mask, is read as it is stored.
    enum class Content { Color, Data };

    // Throws an Error if the file cannot be read. An image past the GPU's limit is scaled down, with a warning.
    explicit Texture(const std::filesystem::path& file, Content content = Content::Color);
    Texture(const Image& image, const std::string& label, Content content = Content::Color);

    // For a cut-out. Averaging alone would let thin bars fade away with distance; these mip levels keep the fraction of
    // the image whose alpha reaches `alphaCutoff`.
    Texture(const Image& image, const std::string& label, Content content, float alphaCutoff);

    // `unit` counts from 0, like the value of a sampler uniform. It is left as the active unit.
    void Bind(int unit) const;

    GLuint Id() const { return m_texture.Id(); }
    Content GetContent() const { return m_content; }
    float AlphaCutoff() const { return m_alphaCutoff; } // 0 unless it is a cut-out

private:
    Content m_content;
    float m_alphaCutoff;
    GLObject m_texture;
};

// glActiveTexture and glBindTexture, for a texture of any kind. A sampler object that is given here stays on the unit
// only until the next BindTexture there. A unit is its number, from 0, or a name such as GL_TEXTURE1.
void BindTexture(int unit, GLenum target, GLuint texture, GLuint sampler = 0);

} // namespace gnomon
