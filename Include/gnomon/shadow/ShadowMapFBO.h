#pragma once

#include <gnomon/core/View.h>
#include <gnomon/gl/GLObject.h>

namespace gnomon {

constexpr std::size_t kShadowMemoryBudget = std::size_t{2} << 30U; // bytes

// Square depth maps to draw into and then read from. Each is a layer of one texture array; often there is just one.
class ShadowMapFBO {
public:
    // `size` is in texels, and has nothing to do with the window's. Throws an Error, before it takes any memory, if the
    // maps would be past the GPU's limits or kShadowMemoryBudget.
    explicit ShadowMapFBO(int size = 2048, int layers = 1);

    // Sets the viewport too.
    void BindForWriting(int layer = 0) const;

    // For a sampler2DArrayShadow: the GPU compares a depth with the four nearest texels and blends the answers.
    void BindForReading(int unit) const;

    // For a sampler2DArray: the stored depths themselves, unfiltered.
    void BindDepthsForReading(int unit) const;

    int Size() const { return m_size; }
    int Layers() const { return m_layers; }
    GLuint TextureId() const { return m_textureId; }

private:
    int m_size;
    int m_layers;
    GLObject m_depths;
    GLuint m_textureId = 0; // its number
    GLObject m_rawSampler;
    GLObject m_framebuffer;
};

} // namespace gnomon
