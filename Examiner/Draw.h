// What OpenGL's state says about one draw call, at the moment of that call.
#pragma once

#include "KeptState.h"

#include <cstring>
#include <map>

namespace gnomon::examine {

struct Uniform {
    std::string name;
    Matrix value;
};

struct Sampler {
    std::string name;
    GLenum type = GL_NONE;
    GLenum target = GL_NONE;
    bool isShadow = false;
    GLint location = -1;
    GLuint unit = 0;
    GLuint texture = 0;
};

// How depths are stored. The checks work in OpenGL's usual way, with 0 near and a clip space from -1 to 1.
struct Convention {
    bool isReversed = false;
    bool isZeroToOne = false; // by glClipControl, like the next
    bool isUpsideDown = false;

    Matrix ToUsual() const
    {
        const double sign = isReversed ? -1.0 : 1.0;
        return Matrix::Scaling({1.0, isUpsideDown ? -1.0 : 1.0, sign * (isZeroToOne ? 2.0 : 1.0)},
                               {0.0, 0.0, isZeroToOne ? -sign : 0.0});
    }
};

using Rectangle = std::array<GLint, 4>; // left, bottom, width and height

struct Draw {
    GLenum mode = GL_NONE;
    int vertices = 0;
    GLuint program = 0;
    GLuint framebuffer = 0;
    Rectangle viewport{};

    bool isComplete = true; // its framebuffer, which the next five describe
    bool hasDepth = false;
    int colorTargets = 0;
    GLuint depthTexture = 0;
    std::vector<GLuint> colorTextures;
    int layer = 0; // or the face of a cube; -1 if a geometry shader chooses it

    bool testsDepth = false;
    bool writesDepth = false;
    bool blends = false;
    Convention convention;
    std::array<double, 2> offset{}; // of glPolygonOffset

    std::vector<Uniform> matrices;
    std::vector<Sampler> samplers;

    // Of triangles that are placed in a scene, and so no debug view or screen pass.
    bool IsGeometry() const
    {
        const bool isPlaced = vertices == 0 || vertices > 6 ||
                              std::any_of(matrices.begin(), matrices.end(),
                                          [](const Uniform& each) { return each.value.IsPerspective(); });
        return mode > GL_LINE_STRIP && hasDepth && testsDepth && isPlaced;
    }
};

// Of the framebuffer that is bound for drawing. 0 if nothing is attached there.
inline GLint Attachment(GLenum attachment, GLenum name)
{
    GLint type = GL_NONE;
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                          &type);
    if (type == GL_TEXTURE || (type != GL_NONE && name == GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    }
    return value;
}

// Reads draws, and remembers what it has learnt of each program.
class DrawReader {
public:
    Draw Read(GLenum mode, int vertices)
    {
        Draw draw;
        draw.mode = mode;
        draw.vertices = vertices;
        draw.program = Name(GL_CURRENT_PROGRAM);
        draw.viewport = Integers(GL_VIEWPORT);
        draw.testsDepth = glIsEnabled(GL_DEPTH_TEST) == GL_TRUE;
        draw.writesDepth = Integer(GL_DEPTH_WRITEMASK) != 0;
        draw.blends = glIsEnabled(GL_BLEND) == GL_TRUE && Integer(GL_BLEND_DST_RGB) == GL_ONE_MINUS_SRC_ALPHA;
        const GLint test = Integer(GL_DEPTH_FUNC);
        m_isReversed = test == GL_EQUAL || test == GL_ALWAYS ? m_isReversed : test == GL_GREATER || test == GL_GEQUAL;
        draw.convention = {m_isReversed, m_hasClipControl && Integer(0x935D) == 0x935F, // GL_CLIP_DEPTH_MODE
                           m_hasClipControl && Integer(0x935C) == GL_UPPER_LEFT};       // GL_CLIP_ORIGIN
        if (glIsEnabled(GL_POLYGON_OFFSET_FILL) == GL_TRUE) {
            draw.offset = {Floats(GL_POLYGON_OFFSET_FACTOR)[0], Floats(GL_POLYGON_OFFSET_UNITS)[0]};
        }
        ReadTarget(draw);
        if (draw.program != 0) {
            ReadUniforms(draw);
        }
        return draw;
    }

private:
    struct MatrixPlace {
        std::string name;
        GLint location; // -1 in a block
        GLint block;
        GLint offset;
        bool isInRows;
    };

    struct Program {
        std::vector<MatrixPlace> matrices;
        std::vector<Sampler> samplers;
    };

    static bool HasClipControl()
    {
        bool has = false;
        for (GLuint i = 0; i < Name(GL_NUM_EXTENSIONS) && !has; ++i) {
            has =
                std::strcmp(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)), "GL_ARB_clip_control") == 0;
        }
        return has;
    }

    static void ReadTarget(Draw& draw)
    {
        draw.framebuffer = Name(GL_DRAW_FRAMEBUFFER_BINDING);
        const GLenum depth = draw.framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
        draw.hasDepth = Attachment(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) > 0;
        if (draw.framebuffer == 0) {
            draw.colorTargets = 1;
            return;
        }
        draw.isComplete = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
        draw.depthTexture = static_cast<GLuint>(Attachment(depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
        GLenum layered = depth;
        for (GLenum i = 0; i < 8; ++i) {
            GLint type = GL_NONE;
            if (const GLenum buffer = Name(GL_DRAW_BUFFER0 + i); buffer != GL_NONE) {
                glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer,
                                                      GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
                layered = type == GL_TEXTURE && i == 0 ? buffer : layered;
                if (type == GL_TEXTURE) {
                    draw.colorTextures.push_back(
                        static_cast<GLuint>(Attachment(buffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)));
                }
            }
            draw.colorTargets += type != GL_NONE ? 1 : 0;
        }
        const GLint face = Attachment(layered, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        const GLint layer = face != 0 ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X
                                      : Attachment(layered, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
        draw.layer = Attachment(layered, GL_FRAMEBUFFER_ATTACHMENT_LAYERED) != 0 ? -1 : layer;
    }

    static Program Reflect(GLuint id)
    {
        constexpr std::array<std::array<GLenum, 3>, 3> kSamplers = {
            {{GL_SAMPLER_2D, GL_SAMPLER_2D_SHADOW, GL_TEXTURE_2D},
             {GL_SAMPLER_2D_ARRAY, GL_SAMPLER_2D_ARRAY_SHADOW, GL_TEXTURE_2D_ARRAY},
             {GL_SAMPLER_CUBE, GL_SAMPLER_CUBE_SHADOW, GL_TEXTURE_CUBE_MAP}}};
        Program program;
        GLint uniforms = 0;
        glGetProgramiv(id, GL_ACTIVE_UNIFORMS, &uniforms);
        for (GLuint index = 0; index < static_cast<GLuint>(uniforms); ++index) {
            std::array<GLchar, 256> letters{};
            GLint elements = 0;
            GLenum type = GL_NONE;
            glGetActiveUniform(id, index, 255, nullptr, &elements, &type, letters.data());
            const auto ask = [&](GLenum question) {
                GLint answer = 0;
                glGetActiveUniformsiv(id, 1, &index, question, &answer);
                return answer;
            };
            const std::string first = letters.data();
            for (int i = 0; i < elements && i < 8 && elements <= 32; ++i) { // a longer array holds joints
                const std::string name = elements > 1 ? Text(first.substr(0, first.rfind('[')), '[', i, ']') : first;
                const GLint location = glGetUniformLocation(id, name.c_str());
                if (const GLint block = ask(GL_UNIFORM_BLOCK_INDEX);
                    type == GL_FLOAT_MAT4 && (location != -1 || block != -1)) {
                    program.matrices.push_back({name, location, block,
                                                ask(GL_UNIFORM_OFFSET) + i * ask(GL_UNIFORM_ARRAY_STRIDE),
                                                ask(GL_UNIFORM_IS_ROW_MAJOR) != 0});
                }
                for (const auto& [plain, shadow, target] : kSamplers) {
                    if (type == plain || type == shadow) {
                        program.samplers.push_back({name, type, target, type == shadow, location});
                    }
                }
            }
        }
        return program;
    }

    static Matrix ReadFromBlock(GLuint program, const MatrixPlace& place)
    {
        std::array<float, 16> numbers{};
        GLint binding = 0;
        std::array<GLint, 4> facts{}; // the buffer, the start of its bound range, its size, and whether it is mapped
        glGetActiveUniformBlockiv(program, static_cast<GLuint>(place.block), GL_UNIFORM_BLOCK_BINDING, &binding);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, static_cast<GLuint>(binding), facts.data());
        glGetIntegeri_v(GL_UNIFORM_BUFFER_START, static_cast<GLuint>(binding), &facts[1]);
        if (const GLuint before = Name(GL_UNIFORM_BUFFER_BINDING); facts[0] != 0) {
            glBindBuffer(GL_UNIFORM_BUFFER, static_cast<GLuint>(facts[0]));
            glGetBufferParameteriv(GL_UNIFORM_BUFFER, GL_BUFFER_SIZE, &facts[2]);
            if (facts[1] + place.offset + 64 <= facts[2]) {
                glGetBufferSubData(GL_UNIFORM_BUFFER, facts[1] + place.offset, 64, numbers.data());
            }
            glBindBuffer(GL_UNIFORM_BUFFER, before);
        }
        const Matrix matrix = Matrix::FromColumns(numbers.data());
        return place.isInRows ? matrix.Transposed() : matrix;
    }

    void ReadUniforms(Draw& draw)
    {
        const auto known = m_programs.find(draw.program);
        const Program& program =
            known != m_programs.end() ? known->second : m_programs[draw.program] = Reflect(draw.program);
        for (const MatrixPlace& place : program.matrices) {
            std::array<float, 16> numbers{};
            if (place.location != -1) {
                glGetUniformfv(draw.program, place.location, numbers.data());
            }
            draw.matrices.push_back({place.name, place.location != -1 ? Matrix::FromColumns(numbers.data())
                                                                      : ReadFromBlock(draw.program, place)});
        }
        const GLuint active = Name(GL_ACTIVE_TEXTURE);
        draw.samplers = program.samplers;
        for (Sampler& sampler : draw.samplers) {
            GLint unit = 0;
            glGetUniformiv(draw.program, sampler.location, &unit);
            sampler.unit = static_cast<GLuint>(unit);
            glActiveTexture(GL_TEXTURE0 + sampler.unit);
            for (const auto& [target, binding] : kTextureBindings) {
                sampler.texture = target == sampler.target ? Name(binding) : sampler.texture;
            }
        }
        glActiveTexture(active);
    }

    std::map<GLuint, Program> m_programs;
    bool m_hasClipControl = HasClipControl();
    bool m_isReversed = false;
};

} // namespace gnomon::examine
