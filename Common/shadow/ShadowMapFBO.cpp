#include <gnomon/shadow/ShadowMapFBO.h>

#include "shadow/MapLimits.h"
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Texture.h>

namespace gnomon {

ShadowMapFBO::ShadowMapFBO(int size, int layers) : m_size(size), m_layers(layers)
{
    CheckMapsFit(size, layers, GL_NONE);

    // The program in use may sample a map that this one replaces. NVIDIA's driver objects to that even in a glClear.
    glUseProgram(0);

    const auto boundBefore = static_cast<GLuint>(DriverLimit(GL_TEXTURE_BINDING_2D_ARRAY));
    m_depths = GLObject::Texture(GL_TEXTURE_2D_ARRAY, "Shadow map");
    m_textureId = m_depths.Id();
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, size, size, layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL); // lit if no deeper than what is stored
    glBindTexture(GL_TEXTURE_2D_ARRAY, boundBefore);

    // Reading a comparing texture as plain numbers is undefined. A sampler object overrides the settings above.
    m_rawSampler = GLObject::Sampler("Shadow map, not compared");
    glSamplerParameteri(m_rawSampler.Id(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(m_rawSampler.Id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(m_rawSampler.Id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(m_rawSampler.Id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    const auto previous = static_cast<GLuint>(DriverLimit(GL_DRAW_FRAMEBUFFER_BINDING));
    m_framebuffer = GLObject::Framebuffer("Shadow map");
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, m_textureId, 0, 0);
    glDrawBuffer(GL_NONE); // there is no colour to write or read
    glReadBuffer(GL_NONE);
    CheckFramebuffer("Shadow map");
    glBindFramebuffer(GL_FRAMEBUFFER, previous);
}

void ShadowMapFBO::BindForWriting(int layer) const
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.Id());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, m_textureId, 0, layer);
    glViewport(0, 0, m_size, m_size);
    ++Counters().shadowViewsDrawn;
}

void ShadowMapFBO::BindForReading(int unit) const
{
    BindTexture(unit, GL_TEXTURE_2D_ARRAY, m_textureId);
}

void ShadowMapFBO::BindDepthsForReading(int unit) const
{
    BindTexture(unit, GL_TEXTURE_2D_ARRAY, m_textureId, m_rawSampler.Id());
}

} // namespace gnomon
