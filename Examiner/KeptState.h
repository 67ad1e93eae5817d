// OpenGL's state, put back as it was.
#pragma once

#include "Maths.h"

#include <functional>

namespace gnomon::examine {

inline GLint Integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

inline GLuint Name(GLenum name)
{
    return static_cast<GLuint>(Integer(name));
}

inline std::array<GLint, 4> Integers(GLenum name)
{
    std::array<GLint, 4> values{};
    glGetIntegerv(name, values.data());
    return values;
}

inline std::array<GLfloat, 4> Floats(GLenum name)
{
    std::array<GLfloat, 4> values{};
    glGetFloatv(name, values.data());
    return values;
}

inline std::array<GLboolean, 4> ColorMask(GLuint buffer)
{
    std::array<GLboolean, 4> mask{};
    glGetBooleani_v(GL_COLOR_WRITEMASK, buffer, mask.data());
    return mask;
}

inline std::array<GLuint, 4> BlendFunction()
{
    return {Name(GL_BLEND_SRC_RGB), Name(GL_BLEND_DST_RGB), Name(GL_BLEND_SRC_ALPHA), Name(GL_BLEND_DST_ALPHA)};
}

inline void Switch(GLenum name, bool isOn)
{
    isOn ? glEnable(name) : glDisable(name);
}

inline GLuint TextureUnits()
{
    return std::clamp(Name(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS), 1U, 32U);
}

constexpr std::array<std::pair<GLenum, GLenum>, 3> kTextureBindings = {
    {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
     {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
     {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP}}};

// Keeps what the examiner or a pass may change.
class KeptState {
public:
    // Of the textures' bindings, it keeps those of the first `units` units.
    explicit KeptState(GLuint units = 1)
    {
        KeepBindings(units);
        KeepSettings();
    }
    KeptState(const KeptState&) = delete;
    KeptState& operator=(const KeptState&) = delete;
    ~KeptState()
    {
        for (const std::function<void()>& restore : m_restores) {
            restore();
        }
    }

    // So that pixels go to and from plain arrays.
    static void UsePlainPixels()
    {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (const GLenum name : kPixelStores) {
            glPixelStorei(name, name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 4 : 0);
        }
        glActiveTexture(GL_TEXTURE0); // whose bindings are kept
        glDisable(GL_SCISSOR_TEST);
    }

private:
    static constexpr std::array<GLenum, 14> kPixelStores = {
        GL_PACK_ALIGNMENT,      GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
        GL_PACK_SKIP_IMAGES,    GL_PACK_IMAGE_HEIGHT,  GL_PACK_SWAP_BYTES,  GL_UNPACK_ALIGNMENT,
        GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES};

    static constexpr std::array<std::pair<GLenum, std::array<GLenum, 7>>, 2> kStencils = {
        {{GL_FRONT,
          {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
           GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK}},
         {GL_BACK,
          {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
           GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK}}}};

    void KeepBindings(GLuint units)
    {
        const GLuint active = Name(GL_ACTIVE_TEXTURE);
        for (GLuint unit = 0; unit < units; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            Later([unit, sampler = Name(GL_SAMPLER_BINDING)] {
                glActiveTexture(GL_TEXTURE0 + unit);
                glBindSampler(unit, sampler);
            });
            for (const auto& binding : kTextureBindings) {
                Later([target = binding.first, texture = Name(binding.second)] { glBindTexture(target, texture); });
            }
        }
        glActiveTexture(active);
        Later([active] { glActiveTexture(active); });
        Later([id = Name(GL_DRAW_FRAMEBUFFER_BINDING)] { glBindFramebuffer(GL_DRAW_FRAMEBUFFER, id); });
        Later([id = Name(GL_READ_FRAMEBUFFER_BINDING)] { glBindFramebuffer(GL_READ_FRAMEBUFFER, id); });
        Later([id = Name(GL_RENDERBUFFER_BINDING)] { glBindRenderbuffer(GL_RENDERBUFFER, id); });
        Later([id = Name(GL_CURRENT_PROGRAM)] { glUseProgram(id); });
        Later([id = Name(GL_VERTEX_ARRAY_BINDING)] { glBindVertexArray(id); });
        Later([id = Name(GL_ARRAY_BUFFER_BINDING)] { glBindBuffer(GL_ARRAY_BUFFER, id); });
        Later([id = Name(GL_UNIFORM_BUFFER_BINDING)] { glBindBuffer(GL_UNIFORM_BUFFER, id); });
        Later([id = Name(GL_PIXEL_PACK_BUFFER_BINDING)] { glBindBuffer(GL_PIXEL_PACK_BUFFER, id); });
        Later([id = Name(GL_PIXEL_UNPACK_BUFFER_BINDING)] { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, id); });
    }

    void KeepSettings()
    {
        for (const GLenum name : std::initializer_list<GLenum>{
                 GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL,
                 GL_FRAMEBUFFER_SRGB, GL_MULTISAMPLE, GL_RASTERIZER_DISCARD}) {
            Later([name, isOn = glIsEnabled(name)] { Switch(name, isOn == GL_TRUE); });
        }
        for (const auto& [face, names] : kStencils) {
            Later([side = face, v = std::array{Name(names[0]), Name(names[1]), Name(names[2]), Name(names[3]),
                                               Name(names[4]), Name(names[5]), Name(names[6])}] {
                glStencilFuncSeparate(side, v[0], static_cast<GLint>(v[1]), v[2]);
                glStencilOpSeparate(side, v[3], v[4], v[5]);
                glStencilMaskSeparate(side, v[6]);
            });
        }
        for (const GLenum name : kPixelStores) {
            Later([name, value = Integer(name)] { glPixelStorei(name, value); });
        }
        Later([r = Integers(GL_VIEWPORT)] { glViewport(r[0], r[1], r[2], r[3]); });
        Later([r = Integers(GL_SCISSOR_BOX)] { glScissor(r[0], r[1], r[2], r[3]); });
        for (GLuint buffer = 0; buffer < 8; ++buffer) {
            Later([buffer, mask = ColorMask(buffer), blends = glIsEnabledi(GL_BLEND, buffer)] {
                glColorMaski(buffer, mask[0], mask[1], mask[2], mask[3]);
                blends == GL_TRUE ? glEnablei(GL_BLEND, buffer) : glDisablei(GL_BLEND, buffer);
            });
        }
        Later([c = Floats(GL_COLOR_CLEAR_VALUE)] { glClearColor(c[0], c[1], c[2], c[3]); });
        Later([depth = Floats(GL_DEPTH_CLEAR_VALUE)[0]] { glClearDepth(depth); });
        Later([range = Floats(GL_DEPTH_RANGE)] { glDepthRange(range[0], range[1]); });
        Later([mask = Integer(GL_DEPTH_WRITEMASK)] { glDepthMask(mask != 0); });
        Later([function = Name(GL_DEPTH_FUNC)] { glDepthFunc(function); });
        Later([face = Name(GL_CULL_FACE_MODE)] { glCullFace(face); });
        Later([winding = Name(GL_FRONT_FACE)] { glFrontFace(winding); });
        Later([factor = Floats(GL_POLYGON_OFFSET_FACTOR)[0], units = Floats(GL_POLYGON_OFFSET_UNITS)[0]] {
            glPolygonOffset(factor, units);
        });
        Later([f = BlendFunction()] {
            if (f != BlendFunction()) { // to set it would lose those of single draw buffers
                glBlendFuncSeparate(f[0], f[1], f[2], f[3]);
            }
        });
    }

    void Later(std::function<void()> restore) { m_restores.push_back(std::move(restore)); }

    std::vector<std::function<void()>> m_restores;
};

// The first of the errors that OpenGL has noted. It forgets them all.
inline GLenum TakeErrors()
{
    const GLenum first = glGetError();
    for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR; ++i) {
    }
    return first;
}

} // namespace gnomon::examine
