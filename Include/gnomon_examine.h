// clang-format off
// gnomon_examine.h says what is wrong with the shadows in your own OpenGL 3.3 program. Copy this one file, and include it
// after GLAD or GLEW. It needs C++17 and nothing else. Call it once, in place of a frame, while nothing moves:
//
//     gnomon::Examine(shadowMap,              // your GL_TEXTURE_2D depth texture
//                     &lightFromWorld[0][0],  // the light's projection times view: 16 floats, in columns
//                     &cameraFromWorld[0][0], // the same for the camera
//                     [&] { DepthPass(); },   // each binds, sets the viewport, clears and draws, as in every frame;
//                     [&] { ColorPass(); });  // it is called many times, and must not swap buffers
//
// It prints a line `finding: NAME` for each fault, the cause first, with the evidence and the line to change. It returns those
// names, and writes pictures to gnomon_examine.html; a last argument names another file, or is nullptr for none. OpenGL's
// state is left as it was, but errors that glGetError has not yet reported are lost.
//
//     gnomon::ExamineLayer(array, layer, lightFromWorld, cameraFromWorld, depthPass, colorPass);
//     gnomon::ExamineCube(cube, facesFromWorld, farPlane, cameraFromWorld, depthPass, colorPass);
//
// `facesFromWorld` is six matrices, from +X to -Z. If the cube holds the distance from the light divided by a far plane, give
// that plane; if it holds plain depths, give 0. The full manual is docs/examiner.md.
//
// This file is made from Examiner by join.py. Edit those.
//
// MIT License
//
// Copyright (c) 2026 The Gnomon contributors
//
// Permission is hereby granted, free of charge, to any person obtaining a copy
// of this software and associated documentation files (the "Software"), to deal
// in the Software without restriction, including without limitation the rights
// to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
// copies of the Software, and to permit persons to whom the Software is
// furnished to do so, subject to the following conditions:
//
// The above copyright notice and this permission notice shall be included in all
// copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
// IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
// FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
// AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
// LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
// OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
// SOFTWARE.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

// What to change for each finding, and where to read about it. ShadowLab's grader gives the same advice.

namespace gnomon::examine {

struct Cure {
    std::string_view finding;
    const char* text;
    const char* chapter;
};

constexpr std::array<Cure, 14> kCures = {{
    {"none", "", "PercentageCloserFiltering"},
    {"unsupported", "", "ShadowFromScratch"},
    {"bad-matrix",
     "A lookAt fails when the light looks along its up vector: for a light straight above, use up = (0, 0, -1). Check "
     "too that "
     "the light is not at its target, that near > 0 for a perspective, and that near and far differ.",
     "Transforms"},
    {"viewport", "Begin each pass with glViewport(0, 0, width, height), with the size of what that pass draws into.",
     "DepthMap"},
    {"empty-map",
     "In the depth pass: bind the map's framebuffer, with glDrawBuffer(GL_NONE) and glReadBuffer(GL_NONE), and check "
     "glCheckFramebufferStatus. Then glEnable(GL_DEPTH_TEST), glDepthMask(GL_TRUE) and glClear(GL_DEPTH_BUFFER_BIT). "
     "Call "
     "glUseProgram before you set the light's matrix.",
     "DepthMap"},
    {"not-cleared",
     "Call glClear(GL_DEPTH_BUFFER_BIT) after you bind the map's framebuffer, and with glDepthMask(GL_TRUE).",
     "DepthMap"},
    {"map-not-read",
     "Bind it with glActiveTexture(GL_TEXTURE0 + unit) and glBindTexture, and set the sampler with "
     "glUniform1i(location, unit). "
     "Give it GL_NEAREST or GL_LINEAR as its GL_TEXTURE_MIN_FILTER. A sampler2DShadow needs GL_TEXTURE_COMPARE_MODE = "
     "GL_COMPARE_REF_TO_TEXTURE, and a sampler2D needs GL_NONE.",
     "ShadowFromScratch"},
    {"wrong-lookup",
     "With the same matrix in both passes, the test is:\n    vec4 clip = lightFromWorld * vec4(worldPosition, 1.0);\n"
     "    vec3 onMap = 0.5 * clip.xyz / clip.w + 0.5;\n    bool isLit = onMap.z - bias <= texture(map, onMap.xy).r;",
     "ShadowFromScratch"},
    {"outside-map",
     "Give the map GL_CLAMP_TO_BORDER, with a GL_TEXTURE_BORDER_COLOR of 1. And before you read it:\n"
     "    if (clip.w <= 0.0 || onMap.z > 1.0) return 1.0; // lit",
     "ShadowArtefacts"},
    {"cut-off",
     "Widen the light's box or its field of view, or move its near and far planes, until it holds the casters and "
     "their shadows. "
     "Do not change the bias.",
     "CascadedShadows"},
    {"missing-caster",
     "Draw the same objects in both passes, with the same model matrices. If the depth pass culls faces, call "
     "glDisable(GL_CULL_FACE) for flat and open ones.",
     "ShadowFromScratch"},
    {"acne",
     "A texel holds one depth for a sloping patch, so the test needs a bias that grows with the slope. In the depth "
     "pass:\n"
     "    glEnable(GL_POLYGON_OFFSET_FILL);\n    glPolygonOffset(2.0f, 16.0f);",
     "ShadowArtefacts"},
    {"detached",
     "The bias is too large. A perspective depth is not a distance, and 0.005 can mean metres. Check too that the "
     "depth pass "
     "culls no faces.",
     "ShadowArtefacts"},
    {"coarse",
     "Make the light's view no wider than it has to be, or the map larger. Check that the viewport of the depth pass "
     "is as large "
     "as the map.",
     "FocusedShadows"},
}};

inline std::string AdviceFor(std::string_view finding)
{
    for (const Cure& cure : kCures) {
        if (cure.finding == finding) {
            const std::string text = cure.text;
            return (text.empty() ? text : text + "\n") + "The lesson to read" + (finding == "none" ? " next" : "") +
                   " is Lessons/" + cure.chapter + "/README.md\n";
        }
    }
    return "";
}

} // namespace gnomon::examine

// Vectors, matrices and a light's depths, so that the examiner needs no library.

namespace gnomon::examine {

struct Vec {
    double x = 0.0;
    double y = 0.0;
    double z = 0.0;
    double w = 0.0;
};

inline Vec operator-(const Vec& a, const Vec& b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

inline Vec operator*(double factor, const Vec& v)
{
    return {factor * v.x, factor * v.y, factor * v.z, factor * v.w};
}

// These four ignore w.
inline double Dot(const Vec& a, const Vec& b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec Cross(const Vec& a, const Vec& b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0.0};
}

inline double Length(const Vec& v)
{
    return std::sqrt(Dot(v, v));
}

inline Vec Unit(const Vec& v)
{
    return (1.0 / std::fmax(Length(v), 1e-300)) * v;
}

struct Matrix {
    std::array<Vec, 4> rows;

    static Matrix FromColumns(const float* numbers)
    {
        Matrix matrix;
        for (std::size_t i = 0; i < 4; ++i) {
            matrix.rows[i] = {numbers[i], numbers[4 + i], numbers[8 + i], numbers[12 + i]};
        }
        return matrix;
    }

    Vec operator*(const Vec& v) const
    {
        const auto times = [&](const Vec& row) { return Dot(row, v) + row.w * v.w; };
        return {times(rows[0]), times(rows[1]), times(rows[2]), times(rows[3])};
    }

    Matrix Transposed() const
    {
        return {{*this * Vec{1, 0, 0, 0}, *this * Vec{0, 1, 0, 0}, *this * Vec{0, 0, 1, 0}, *this * Vec{0, 0, 0, 1}}};
    }

    // By Gauss and Jordan. Nothing if there is none, or if a number is not finite.
    std::optional<Matrix> Inverse() const
    {
        constexpr std::array kColumns = {&Vec::x, &Vec::y, &Vec::z, &Vec::w};
        std::array<Vec, 4> left = rows;
        std::array<Vec, 4> right = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
        for (std::size_t i = 0; i < 4; ++i) {
            for (std::size_t j = i + 1; j < 4; ++j) {
                if (std::abs(left[j].*kColumns[i]) > std::abs(left[i].*kColumns[i])) {
                    std::swap(left[i], left[j]);
                    std::swap(right[i], right[j]);
                }
            }
            const double pivot = left[i].*kColumns[i];
            if (!std::isfinite(Length(rows[i]) + rows[i].w + pivot) || std::abs(pivot) < 1e-7 * Length(rows[i]) ||
                pivot == 0.0) {
                return std::nullopt;
            }
            left[i] = (1.0 / pivot) * left[i];
            right[i] = (1.0 / pivot) * right[i];
            for (std::size_t j = 0; j < 4; ++j) {
                const double factor = j == i ? 0.0 : left[j].*kColumns[i];
                left[j] = left[j] - factor * left[i];
                right[j] = right[j] - factor * right[i];
            }
        }
        return Matrix{right};
    }
};

// A depth runs from 0 to 1, as in a map. A distance is in world units along the view: from a perspective light, or from
// an orthographic light's near plane.
struct LightSpace {
    explicit LightSpace(const Matrix& lightFromWorld) : matrix(lightFromWorld)
    {
        const Vec& z = matrix.rows[2];
        const Vec& w = matrix.rows[3];
        isPerspective = Length(w) > 1e-9;
        a = isPerspective ? Dot(z, w) / Dot(w, w) : 0.0;
        b = isPerspective ? z.w - a * w.w : Length(z);
        source = matrix.Inverse().value_or(matrix) * Vec{0, 0, -1, 0};
        source = isPerspective ? (1.0 / source.w) * source : source;
    }

    double DistanceOf(double depth) const { return isPerspective ? b / (2.0 * depth - 1.0 - a) : 2.0 * depth / b; }
    double DepthAt(double distance) const
    {
        return isPerspective ? 0.5 * (a + b / distance + 1.0) : 0.5 * b * distance;
    }
    double DepthPerUnit(double distance) const { return 0.5 * std::abs(isPerspective ? b / (distance * distance) : b); }
    Vec ToLight(const Vec& position) const { return Unit(isPerspective ? source - position : source); }

    // Of the whole view, in world units. `axis` is 0 for across and 1 for up.
    double WidthAt(double distance, std::size_t axis = 0) const
    {
        const Vec& row = matrix.rows[axis];
        return isPerspective ? 2.0 * distance / Length(Cross(row, Unit(matrix.rows[3]))) : 2.0 / Length(row);
    }

    Matrix matrix;
    bool isPerspective;
    double a; // z / w is a + b / distance; or, if orthographic, b * distance - 1
    double b;
    Vec source; // its position, or the way to it
};

// Numbers on a grid, from the bottom row.
template <class Value>
struct Grid {
    Grid() = default;
    Grid(int columns, int rows, Value fill = {})
        : width(columns), height(rows), values(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows), fill)
    {
    }

    // A place beyond the edge gives what is at the edge.
    std::size_t Index(int x, int y) const
    {
        return static_cast<std::size_t>(std::clamp(y, 0, height - 1)) * static_cast<std::size_t>(width) +
               static_cast<std::size_t>(std::clamp(x, 0, width - 1));
    }
    Value& At(int x, int y) { return values[Index(x, y)]; }
    const Value& At(int x, int y) const { return values[Index(x, y)]; }

    int width = 0;
    int height = 0;
    std::vector<Value> values;
};

inline int Floor(double number)
{
    return std::isnan(number) ? 0 : static_cast<int>(std::floor(std::clamp(number, -1e9, 1e9)));
}

// The value that this fraction of them lies under; 0 if there are none.
inline double Quantile(std::vector<double> values, double fraction)
{
    if (values.empty()) {
        return 0.0;
    }
    const auto place = values.begin() + Floor(fraction * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

struct Tally {
    int count = 0;
    int of = 0;

    void Add(bool counts)
    {
        count += counts ? 1 : 0;
        ++of;
    }
    double Fraction() const { return of > 0 ? static_cast<double>(count) / of : 0.0; }
    std::string Percent() const { return std::to_string(Floor(100.0 * Fraction() + 0.5)) + "%"; }
};

template <class... Parts>
std::string Text(const Parts&... parts)
{
    std::ostringstream text;
    text.precision(3);
    (text << ... << parts);
    return text.str();
}

} // namespace gnomon::examine

// OpenGL's state, put back as it was.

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

inline GLuint TextureUnits()
{
    return std::clamp(Name(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS), 1U, 48U);
}

constexpr std::array<std::pair<GLenum, GLenum>, 6> kTextureBindings = {
    {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
     {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
     {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
     {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
     {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
     {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}}};

// Keeps what the examiner or a pass may change.
class KeptState {
public:
    KeptState()
    {
        KeepBindings();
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
        glDisable(GL_SCISSOR_TEST);
    }

private:
    static constexpr std::array<GLenum, 14> kPixelStores = {
        GL_PACK_ALIGNMENT,      GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
        GL_PACK_SKIP_IMAGES,    GL_PACK_IMAGE_HEIGHT,  GL_PACK_SWAP_BYTES,  GL_UNPACK_ALIGNMENT,
        GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES};

    void KeepBindings()
    {
        const GLuint active = Name(GL_ACTIVE_TEXTURE);
        for (GLuint unit = 0; unit < TextureUnits(); ++unit) {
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
                 GL_DEPTH_TEST, GL_CULL_FACE, GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DEPTH_CLAMP,
                 GL_POLYGON_OFFSET_FILL, GL_FRAMEBUFFER_SRGB, GL_MULTISAMPLE, GL_RASTERIZER_DISCARD}) {
            Later([name, isOn = glIsEnabled(name)] { isOn == GL_TRUE ? glEnable(name) : glDisable(name); });
        }
        for (const GLenum name : kPixelStores) {
            Later([name, value = Integer(name)] { glPixelStorei(name, value); });
        }
        Later([r = Integers(GL_VIEWPORT)] { glViewport(r[0], r[1], r[2], r[3]); });
        Later([r = Integers(GL_SCISSOR_BOX)] { glScissor(r[0], r[1], r[2], r[3]); });
        Later([m = Integers(GL_COLOR_WRITEMASK)] { glColorMask(m[0] != 0, m[1] != 0, m[2] != 0, m[3] != 0); });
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
        Later([f = std::array{Name(GL_BLEND_SRC_RGB), Name(GL_BLEND_DST_RGB), Name(GL_BLEND_SRC_ALPHA),
                              Name(GL_BLEND_DST_ALPHA)}] { glBlendFuncSeparate(f[0], f[1], f[2], f[3]); });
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

// The program's shadow map: reading it, replacing it, and finding who samples it.

namespace gnomon::examine {

struct Map {
    GLuint texture = 0;
    GLenum target = GL_TEXTURE_2D;
    int layer = 0;         // or the face of a cube
    double farPlane = 0.0; // if not 0, it holds the straight distance from the light, divided by this

    GLenum Image() const
    {
        return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(layer) : target;
    }

    // 0 if it is no texture of this target.
    GLint Level(GLenum name) const
    {
        const KeptState kept;
        GLint value = 0;
        TakeErrors();
        if (glIsTexture(texture) == GL_TRUE) {
            glBindTexture(target, texture);
            glGetTexLevelParameteriv(Image(), 0, name, &value);
        }
        return glIsTexture(texture) == GL_TRUE && TakeErrors() == GL_NO_ERROR ? value : 0;
    }

    GLint Parameter(GLenum name) const
    {
        const KeptState kept;
        GLint value = 0;
        glBindTexture(target, texture);
        glGetTexParameteriv(target, name, &value);
        return value;
    }

    Grid<float> Read(const LightSpace& light) const
    {
        Grid<float> depths(Level(GL_TEXTURE_WIDTH), Level(GL_TEXTURE_HEIGHT));
        std::vector<float> all(depths.values.size() * static_cast<std::size_t>(Level(GL_TEXTURE_DEPTH)));
        const KeptState kept;
        KeptState::UsePlainPixels();
        glBindTexture(target, texture);
        glGetTexImage(Image(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, all.data());
        const auto size = static_cast<std::ptrdiff_t>(depths.values.size());
        std::copy_n(all.begin() + (target == GL_TEXTURE_2D_ARRAY ? layer * size : 0), size, depths.values.begin());
        return Convert(depths, [&](double stored, double slant) { return light.DepthAt(stored * farPlane / slant); });
    }

    void Write(const Grid<float>& depths, const LightSpace& light) const
    {
        const Grid<float> stored =
            Convert(depths, [&](double depth, double slant) { return light.DistanceOf(depth) * slant / farPlane; });
        const KeptState kept;
        KeptState::UsePlainPixels();
        glBindTexture(target, texture);
        if (target == GL_TEXTURE_2D_ARRAY) {
            glTexSubImage3D(target, 0, 0, 0, layer, stored.width, stored.height, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                            stored.values.data());
        } else {
            glTexSubImage2D(Image(), 0, 0, 0, stored.width, stored.height, GL_DEPTH_COMPONENT, GL_FLOAT,
                            stored.values.data());
        }
    }

    // Between depths and straight distances. The two ends stay as they are.
    template <class Function>
    Grid<float> Convert(Grid<float> grid, Function convert) const
    {
        for (int i = 0; farPlane > 0.0 && i < grid.width * grid.height; ++i) {
            const int row = i / grid.width;
            const Vec way{(2.0 * (i % grid.width) + 1.0) / grid.width - 1.0, (2.0 * row + 1.0) / grid.height - 1.0,
                          1.0};
            float& value = grid.At(i % grid.width, row);
            value = value > 0.0f && value < 1.0f ? static_cast<float>(std::clamp(convert(value, Length(way)), 0.0, 1.0))
                                                 : value;
        }
        return grid;
    }
};

// How the map is bound just after the colour pass, and which sampler uniforms read it there.
struct MapReaders {
    explicit MapReaders(const Map& map)
    {
        const KeptState kept;
        const auto binding = std::find_if(kTextureBindings.begin(), kTextureBindings.end(),
                                          [&](const auto& each) { return each.first == map.target; });
        for (GLuint unit = 0; unit < TextureUnits(); ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            if (Name(binding->second) == map.texture) {
                units += Text(units.empty() ? "" : ", ", unit);
                const auto parameter = [&](GLenum name) {
                    GLint value = map.Parameter(name);
                    if (const GLuint sampler = Name(GL_SAMPLER_BINDING); sampler != 0) {
                        glGetSamplerParameteriv(sampler, name, &value);
                    }
                    return value;
                };
                needsMipmaps = needsMipmaps || (parameter(GL_TEXTURE_MIN_FILTER) != GL_NEAREST &&
                                                parameter(GL_TEXTURE_MIN_FILTER) != GL_LINEAR);
                for (GLuint program = 1; program < 1024; ++program) {
                    NoteSamplers(program, unit, parameter(GL_TEXTURE_COMPARE_MODE) != GL_NONE);
                }
            }
        }
    }

    void NoteSamplers(GLuint program, GLuint unit, bool compares)
    {
        GLint uniforms = 0;
        if (glIsProgram(program) == GL_TRUE) {
            glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
        }
        for (GLuint index = 0; index < static_cast<GLuint>(uniforms); ++index) {
            std::array<GLchar, 256> name{};
            GLint elements = 0;
            GLenum type = GL_NONE;
            glGetActiveUniform(program, index, 255, nullptr, &elements, &type, name.data());
            const bool isShadow =
                type == GL_SAMPLER_2D_SHADOW || type == GL_SAMPLER_2D_ARRAY_SHADOW || type == GL_SAMPLER_CUBE_SHADOW;
            if (!isShadow && type != GL_SAMPLER_2D && type != GL_SAMPLER_2D_ARRAY && type != GL_SAMPLER_CUBE) {
                continue;
            }
            GLint reads = -1;
            glGetUniformiv(program, glGetUniformLocation(program, name.data()), &reads);
            const bool isInUse = program == Name(GL_CURRENT_PROGRAM);
            if (isInUse) {
                samplers += Text(samplers.empty() ? "" : ", ", name.data(), " reads unit ", reads);
            }
            if (reads == static_cast<GLint>(unit) && (isInUse || unit != 0)) { // any forgotten sampler reads unit 0
                (isShadow == compares ? suited : unsuited) = name.data();
                isShadowSampler = isShadow == compares ? isShadowSampler : isShadow;
            }
        }
    }

    std::string units;
    std::string samplers; // of the program in use
    std::string suited;   // a sampler whose type suits the compare mode
    std::string unsuited;
    bool isShadowSampler = false; // the unsuited one
    bool needsMipmaps = false;
};

} // namespace gnomon::examine

// What the camera sees, worked out from the screen's depths and the two matrices alone.

namespace gnomon::examine {

struct Point {
    int x = 0; // its pixel
    int y = 0;
    bool isSurface = false;
    bool isSmooth = false; // clear of outlines and creases
    Vec position;
    Vec normal;         // on the camera's side
    double pixel = 0.0; // a pixel's width there, in world units like the next two
    double texel = 0.0;
    double distance = 0.0; // as in LightSpace

    Vec clip;       // in the light's clip space
    double u = 0.0; // on the map, from 0 to 1 like the next two
    double v = 0.0;
    double depth = 0.0;
    double slopeU = 0.0; // how the depth changes with u, along the surface
    double slopeV = 0.0;
    double doubt = 0.0;  // how far the depth may be off
    double facing = 0.0; // the cosine of the angle to the light
    double texelInPixels = 0.0;

    // What the program has drawn: with an empty map, with a full one, and with its own.
    float lit = 0.0f;
    float dark = 0.0f;
    float shown = 0.0f;

    bool Responds() const { return lit - dark > 0.06f; }
    double VisibilityOf(float brightness) const { return std::clamp((brightness - dark) / (lit - dark), 0.0f, 1.0f); }
    double Visibility() const { return VisibilityOf(shown); }
    bool IsJudged() const { return isSmooth && facing > 0.2; }
    bool IsBeside(double margin = 0.0) const
    {
        return clip.w <= 0.0 || std::fmax(std::abs(u - 0.5), std::abs(v - 0.5)) > 0.5 + margin;
    }
    bool IsOnMap(double margin = 0.0) const { return !IsBeside(-margin) && depth > 0.0 && depth < 1.0; }
};

using Points = Grid<Point>;

inline Vec OnMap(const Vec& clip)
{
    return {0.5 * clip.x / clip.w + 0.5, 0.5 * clip.y / clip.w + 0.5, 0.5 * clip.z / clip.w + 0.5, 1.0};
}

// `right` and `up` lead along the surface, by one pixel.
inline void PlaceInLight(Point& point, const Vec& right, const Vec& up, const LightSpace& light, int mapWidth)
{
    point.clip = light.matrix * point.position;
    const Vec here = OnMap(point.clip);
    const Vec first = OnMap(light.matrix * (point.position - right)) - here;
    const Vec second = OnMap(light.matrix * (point.position - up)) - here;
    const Vec across = Cross(first, second);
    point.u = here.x;
    point.v = here.y;
    point.depth = here.z;
    point.slopeU = -across.x / across.z;
    point.slopeV = -across.y / across.z;
    point.distance = light.isPerspective ? point.clip.w : light.DistanceOf(here.z);
    point.texel = light.WidthAt(point.distance) / mapWidth;
    point.facing = point.clip.w > 0.0 || light.isPerspective ? Dot(point.normal, light.ToLight(point.position)) : 0.0;
    point.texelInPixels = 1.0 / (mapWidth * std::sqrt(std::abs(across.z)));
}

// A large picture is sampled, to about 250,000 points.
inline Points Survey(const Grid<float>& depths, const Matrix& worldFromCamera, const LightSpace& light, int mapWidth)
{
    const int stride = 1 + Floor(std::sqrt(static_cast<double>(depths.values.size()) / 250000.0));
    const auto unproject = [&](int x, int y, double depth) {
        const Vec world = worldFromCamera * Vec{(2.0 * x + 1.0) / depths.width - 1.0,
                                                (2.0 * y + 1.0) / depths.height - 1.0, 2.0 * depth - 1.0, 1.0};
        return (1.0 / world.w) * world;
    };
    Points points((depths.width + stride - 1) / stride, (depths.height + stride - 1) / stride);
    for (int i = 0; i < points.width * points.height; ++i) {
        Point& point = points.values[static_cast<std::size_t>(i)];
        const int x = point.x = i % points.width * stride;
        const int y = point.y = i / points.width * stride;
        const double depth = depths.At(x, y);
        point.isSurface = depth < 1.0 - 1e-6;
        if (!point.isSurface) {
            continue;
        }
        point.position = unproject(x, y, depth);
        point.pixel = Length(unproject(x + 1, y, depth) - point.position);
        point.isSmooth = x >= 2 && y >= 2 && x + 2 < depths.width && y + 2 < depths.height;
        std::array<Vec, 2> steps;
        for (const int axis : {0, 1}) {
            const int right = 2 - 2 * axis;
            const int up = 2 * axis;
            const Vec before = unproject(x - right, y - up, depths.At(x - right, y - up));
            const Vec after = unproject(x + right, y + up, depths.At(x + right, y + up));
            const Vec back = point.position - before;
            const Vec on = after - point.position;
            point.isSmooth = point.isSmooth && Dot(Unit(back), Unit(on)) > 0.96 && Length(back) < 1.5 * Length(on) &&
                             Length(on) < 1.5 * Length(back);
            steps[static_cast<std::size_t>(axis)] = 0.25 * (after - before);
        }
        const Vec toEye = unproject(x, y, 0.0) - point.position;
        point.normal = Unit(Cross(steps[0], steps[1]));
        point.normal = Dot(point.normal, toEye) < 0.0 ? -1.0 * point.normal : point.normal;
        PlaceInLight(point, steps[0], steps[1], light, mapWidth);

        // A multisampled depth is not from the pixel's centre, and any depth is rounded.
        const double off =
            0.5 * point.pixel + std::abs(Dot(unproject(x, y, depth - 2e-7) - point.position, point.normal));
        point.doubt = light.DepthPerUnit(point.distance) * off / std::fmax(std::abs(point.facing), 0.1) + 2e-7;
    }
    return points;
}

inline bool AreJoined(const Point& a, const Point& b)
{
    const double pixels = std::abs(a.x - b.x) + std::abs(a.y - b.y);
    return a.isSurface && b.isSurface &&
           ((a.isSmooth && b.isSmooth) || Length(a.position - b.position) < 4.0 * pixels * a.pixel);
}

// Fewer points than this are no evidence.
inline int FewestPoints(const Points& points)
{
    return 12 + points.width * points.height / 8000;
}

// How many points have a property, and have four neighbours that do too. Lone ones are noise.
template <class Has>
int CountPatches(const Points& points, Has has)
{
    Grid<char> marks(points.width, points.height);
    for (std::size_t i = 0; i < marks.values.size(); ++i) {
        marks.values[i] = has(i) ? 1 : 0;
    }
    int count = 0;
    for (int i = 0; i < marks.width * marks.height; ++i) {
        const int x = i % marks.width;
        const int y = i / marks.width;
        count += marks.At(x, y) + marks.At(x - 1, y) + marks.At(x + 1, y) + marks.At(x, y - 1) + marks.At(x, y + 1) == 5
                     ? 1
                     : 0;
    }
    return count;
}

} // namespace gnomon::examine

// The framebuffer that the colour pass draws into: finding it, and reading it.

namespace gnomon::examine {

// Of the framebuffer that is bound for reading. 0 if nothing is attached there.
inline GLint Attachment(GLenum attachment, GLenum name)
{
    GLint value = GL_NONE;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                          &value);
    if (value != GL_NONE) {
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, name, &value);
    }
    return value;
}

struct Storage {
    GLint width = 0;
    GLint height = 0;
    GLint format = 0;
};

inline Storage StorageOf(GLenum attachment, bool hasSamples)
{
    Storage storage;
    const auto name = static_cast<GLuint>(Attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    if (Attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_RENDERBUFFER) {
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &storage.width);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &storage.height);
        glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &storage.format);
    } else if (name != 0) {
        const GLenum target = hasSamples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        glBindTexture(target, name);
        glGetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &storage.width);
        glGetTexLevelParameteriv(target, 0, GL_TEXTURE_HEIGHT, &storage.height);
        glGetTexLevelParameteriv(target, 0, GL_TEXTURE_INTERNAL_FORMAT, &storage.format);
    }
    return TakeErrors() == GL_NO_ERROR ? storage : Storage();
}

struct Target {
    GLuint framebuffer = 0;
    GLenum buffer = GL_NONE;
    std::array<GLint, 4> area{}; // left, bottom, width and height of the camera's picture
    int width = 0;               // of all of it
    int height = 0;
    bool needsResolving = false;

    // Nothing unless it is complete, with colour and depth. Call it just after the colour pass.
    static std::optional<Target> Of(GLuint framebuffer)
    {
        const bool isBound = Name(GL_DRAW_FRAMEBUFFER_BINDING) == framebuffer;
        const std::array<GLint, 4> viewport = Integers(GL_VIEWPORT);
        const std::array<GLint, 4> scissorBox = Integers(GL_SCISSOR_BOX); // at first, the window's size
        const KeptState kept;
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        Target target{framebuffer, Name(GL_DRAW_BUFFER0), viewport, viewport[0] + viewport[2],
                      viewport[1] + viewport[3]};
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE || target.buffer == GL_NONE ||
            Attachment(framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) == 0) {
            return std::nullopt;
        }
        if (framebuffer == 0) { // OpenGL does not tell a window's size
            const bool isMeasured = scissorBox != viewport && EndsAt(scissorBox[2], scissorBox[3]);
            target.width = isMeasured ? scissorBox[2] : target.width;
            target.height = isMeasured ? scissorBox[3] : target.height;
            return target;
        }
        target.needsResolving = Integer(GL_SAMPLES) > 0;
        const Storage depths = StorageOf(GL_DEPTH_ATTACHMENT, target.needsResolving);
        target.width = depths.width;
        target.height = depths.height;
        target.area = isBound ? viewport : std::array<GLint, 4>{0, 0, depths.width, depths.height};
        return depths.width > 0 ? std::optional(target) : std::nullopt;
    }

    // Most drivers leave alone what would be read from beyond the window.
    static bool EndsAt(int width, int height)
    {
        KeptState::UsePlainPixels();
        const auto isInside = [](int x, int y) {
            float depth = -1.0f;
            glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
            return depth >= 0.0f;
        };
        return isInside(width - 1, height - 1) && !isInside(width, 0) && !isInside(0, height);
    }

    Grid<float> Depths() const { return Read(GL_DEPTH_COMPONENT, 1); }

    // The sum of red, green and blue.
    Grid<float> Brightness() const { return Read(GL_RGB, 3); }

    Grid<float> Read(GLenum format, std::size_t channels) const
    {
        const KeptState kept;
        KeptState::UsePlainPixels();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        const GLuint readBefore = Name(GL_READ_BUFFER);
        glReadBuffer(buffer);
        std::array<GLuint, 2> copy{}; // a framebuffer and its renderbuffer, since samples cannot be read
        if (needsResolving) {
            const bool isDepth = channels == 1;
            const Storage storage = StorageOf(isDepth ? GL_DEPTH_ATTACHMENT : buffer, true);
            glGenFramebuffers(1, &copy.front());
            glGenRenderbuffers(1, &copy.back());
            glBindRenderbuffer(GL_RENDERBUFFER, copy.back());
            glRenderbufferStorage(GL_RENDERBUFFER, static_cast<GLenum>(storage.format), width, height);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy.front());
            glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                      GL_RENDERBUFFER, copy.back());
            glDrawBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                              isDepth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, copy.front());
            glReadBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
        }
        Grid<float> grid(area[2], area[3]);
        std::vector<float> numbers(channels * grid.values.size());
        glReadPixels(area[0], area[1], area[2], area[3], format, GL_FLOAT, numbers.data());
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            grid.values[i / channels] += std::isfinite(numbers[i]) ? numbers[i] : 0.0f;
        }
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glReadBuffer(readBefore);
        glDeleteFramebuffers(1, &copy.front());
        glDeleteRenderbuffers(1, &copy.back());
        return grid;
    }
};

// The one that is left bound, if it holds a scene. A program that ends with a screen pass has its scene in another.
inline std::optional<Target> FindTarget()
{
    std::vector<GLuint> candidates = {Name(GL_DRAW_FRAMEBUFFER_BINDING)};
    for (GLuint name = 1; name < 1024; ++name) {
        if (glIsFramebuffer(name) == GL_TRUE) {
            candidates.push_back(name);
        }
    }
    candidates.push_back(0);
    for (const GLuint name : candidates) {
        if (const std::optional<Target> target = Target::Of(name);
            target && target->area[2] > 0 && target->area[3] > 0) {
            const Grid<float> depths = target->Depths();
            std::vector<double> drawn;
            std::copy_if(depths.values.begin(), depths.values.end(), std::back_inserter(drawn),
                         [](float depth) { return depth > 0.0f && depth < 1.0f; });
            if (Quantile(drawn, 1.0) > Quantile(drawn, 0.0) + 1e-6) {
                return target;
            }
        }
    }
    return std::nullopt;
}

} // namespace gnomon::examine

// One examination: what it was given, and what it has found so far.

namespace gnomon::examine {

struct Finding {
    std::string name;
    std::string evidence;
};

struct Case {
    Map map;
    LightSpace light;
    Matrix camera;
    std::function<void()> depthPass;
    std::function<void()> colorPass;
    bool isOneOfSeveral = false; // other layers or faces serve what this one leaves out

    Target target{};
    Grid<float> depths{}; // as the depth pass leaves the map
    Points points{};
    int reach = 2;                      // how many texels around a point its filter reads
    std::optional<double> shaderBias{}; // in world units
    std::vector<double> expected{};     // each point's visibility; negative where it is not judged
    std::vector<Finding> findings{};

    // A whole frame, since a pass may rely on what the other has set. The colour pass gets these depths.
    Grid<float> DrawWith(const Grid<float>& instead) const
    {
        depthPass();
        map.Write(instead, light);
        colorPass();
        return target.Brightness();
    }

    Grid<float> Filled(double depth) const { return {depths.width, depths.height, static_cast<float>(depth)}; }
    double Stored(const Point& point) const
    {
        return depths.At(Floor(point.u * depths.width), Floor(point.v * depths.height));
    }

    // How near a stored depth has to be to a point's, to be of the same surface.
    double Tolerance(const Point& point) const
    {
        return std::abs(point.slopeU) / depths.width + std::abs(point.slopeV) / depths.height + point.doubt +
               light.DepthPerUnit(point.distance) * point.texel + step;
    }
    double step = 0.0; // between two depths that the map can store

    // Returns true, so that a check can end with it.
    template <class... Parts>
    bool Find(const char* name, const Parts&... evidence)
    {
        findings.push_back({name, Text(evidence...)});
        return true;
    }
};

} // namespace gnomon::examine

// Where the shader reads the map, and what it compares. Test patterns in the map show both, whatever the scene is.

namespace gnomon::examine {

struct Slip {
    const char* words;
    std::function<Vec(const Point&)> onMap;
};

inline std::vector<Slip> UsualSlips(const Matrix& light)
{
    const auto half = [](const Vec& v) { return Vec{0.5 * v.x + 0.5, 0.5 * v.y + 0.5, 0.5 * v.z + 0.5, v.w}; };
    return {{"does not divide by w", [=](const Point& p) { return half(p.clip); }},
            {"does not remap from -1..1 to 0..1", [](const Point& p) { return (1.0 / p.clip.w) * p.clip; }},
            {"neither divides by w nor remaps from -1..1 to 0..1", [](const Point& p) { return p.clip; }},
            {"remaps before it divides by w", [=](const Point& p) { return (1.0 / p.clip.w) * half(p.clip); }},
            {"remaps from -1..1 to 0..1 twice", [=](const Point& p) { return half(OnMap(p.clip)); }},
            {"flips v", [](const Point& p) { return Vec{p.u, 1.0 - p.v, p.depth}; }},
            {"flips u", [](const Point& p) { return Vec{1.0 - p.u, p.v, p.depth}; }},
            {"swaps u and v", [](const Point& p) { return Vec{p.v, p.u, p.depth}; }},
            {"has the light's matrix transposed",
             [other = light.Transposed()](const Point& p) { return OnMap(other * p.position); }},
            {"has never been given the light's matrix, or has the identity",
             [](const Point& p) { return OnMap(p.position); }}};
}

// Squares that are far or near at random.
struct Pattern {
    int side; // in texels

    bool IsFar(int x, int y) const
    {
        const auto mixed =
            static_cast<unsigned>(x / side) * 0x9E3779B1U ^ static_cast<unsigned>(y / side) * 0x85EBCA77U;
        return ((mixed ^ (mixed >> 15U)) * 0x2C1B3C6DU) >> 31U == 0;
    }

    // In texels, to the nearest side of a square.
    double ToSide(double x, double y) const
    {
        return std::fmin(std::abs(std::remainder(x, side)), std::abs(std::remainder(y, side)));
    }
};

inline bool CheckResponse(Case& exam, const Tally& responding, const Tally& reversed)
{
    if (reversed.count > responding.count && reversed.count >= FewestPoints(exam.points)) {
        return exam.Find("wrong-lookup",
                         "The picture is dark with an empty map and lit with a full one. The comparison is reversed, "
                         "or the shader uses the amount of shadow as the amount of light.");
    }
    if (responding.count >= FewestPoints(exam.points)) {
        return false;
    }
    for (const Slip& slip : UsualSlips(exam.light.matrix)) {
        Tally inside;
        for (const Point& point : exam.points.values) {
            if (point.IsJudged() && point.IsOnMap()) {
                const Vec at = slip.onMap(point);
                inside.Add(at.z > 0.0 && at.z < 1.0 && std::fmax(std::abs(at.x - 0.5), std::abs(at.y - 0.5)) < 0.5);
            }
        }
        if (inside.Fraction() < 0.01) {
            return exam.Find(
                "wrong-lookup",
                "The map is bound rightly, but changes nothing: every look-up misses it. That happens if the shader ",
                slip.words, ".");
        }
    }
    return exam.Find("wrong-lookup", "The map is bound rightly, but changes nothing. The shader's light matrix may "
                                     "never have been set, or its bias is 1 or more.");
}

inline bool CheckPlace(Case& exam)
{
    std::vector<double> us;
    for (const Point& point : exam.points.values) {
        if (point.IsJudged() && point.IsOnMap()) {
            us.push_back(point.u);
        }
    }
    const int width = exam.depths.width;
    const int height = exam.depths.height;
    const Pattern pattern{std::clamp(Floor((Quantile(us, 0.9) - Quantile(us, 0.1)) * width / 10.0),
                                     std::clamp(width / 8, 4, 20), width + 20)};
    Grid<float> squares = exam.Filled(0.0);
    for (int i = 0; i < width * height; ++i) {
        squares.values[static_cast<std::size_t>(i)] = pattern.IsFar(i % width, i / width) ? 1.0f : 0.0f;
    }
    const Grid<float> picture = exam.DrawWith(squares);

    std::vector<double> blurred; // how far from a side its filter mixes two squares
    const auto agreement = [&](const std::function<Vec(const Point&)>& onMap) {
        Tally agrees;
        blurred.clear();
        for (const Point& point : exam.points.values) {
            const Vec at = point.isSmooth && point.facing > 0.2 && point.Responds() ? onMap(point) : Vec{-1.0};
            if (!(at.x > 0.0 && at.x < 1.0 && at.y > 0.0 && at.y < 1.0)) {
                continue;
            }
            const double seen = point.VisibilityOf(picture.At(point.x, point.y));
            const double toSide = pattern.ToSide(at.x * width, at.y * height);
            if (seen > 0.1 && seen < 0.9) {
                blurred.push_back(toSide);
            } else if (toSide > std::fmin(2.5 + 1.0 / point.texelInPixels, 0.35 * pattern.side)) {
                agrees.Add((seen > 0.5) == pattern.IsFar(Floor(at.x * width), Floor(at.y * height)));
            }
        }
        return agrees;
    };
    const Tally own = agreement([](const Point& point) { return point.clip.w > 0.0 ? OnMap(point.clip) : Vec{-1.0}; });
    exam.reach = std::clamp(Floor(Quantile(blurred, 0.97)) + 2, 2, 16);
    if (own.of >= FewestPoints(exam.points) && own.Fraction() > 0.96) {
        return false;
    }
    for (const Slip& slip : UsualSlips(exam.light.matrix)) {
        if (const Tally other = agreement(slip.onMap);
            other.of >= FewestPoints(exam.points) && other.Fraction() > 0.95) {
            return exam.Find("wrong-lookup", "The shader ", slip.words,
                             ". With a test pattern in the map, that slip reproduces ", other.Percent(),
                             " of the picture, and the right look-up ", own.Percent(), ".");
        }
    }
    const auto isTelling = [](const Point& point) { return point.IsJudged() && point.Responds(); };
    if (own.of < FewestPoints(exam.points) && std::count_if(exam.points.values.begin(), exam.points.values.end(),
                                                            isTelling) < 20 * FewestPoints(exam.points)) {
        return exam.Find(
            "unsupported",
            "The camera sees too little that faces the light and is on the map. Look at a shadow from nearby.");
    }
    return exam.Find("wrong-lookup", "With a test pattern in the map, the right look-up reproduces only ",
                     own.Percent(),
                     " of the picture, and so does none of the usual slips. "
                     "The shader may have another light matrix than this one, or a position that is not in world "
                     "space: check that it has each model matrix.");
}

// A map of one depth cuts the scene in two, where the depth that the shader compares passes it. That shows its bias.
inline bool CheckComparedDepth(Case& exam)
{
    std::vector<const Point*> points;
    std::vector<double> depths;
    for (const Point& point : exam.points.values) {
        if (point.IsJudged() && point.IsOnMap(0.02) && point.Responds()) {
            points.push_back(&point);
            depths.push_back(point.depth);
        }
    }
    const auto litFraction = [&](double stored) {
        const Grid<float> picture = exam.DrawWith(exam.Filled(std::clamp(stored, 0.0, 1.0)));
        Tally lit;
        for (const Point* point : points) {
            lit.Add(point->VisibilityOf(picture.At(point->x, point->y)) > 0.5);
        }
        return lit.Fraction();
    };
    const double low = Quantile(depths, 0.25);
    const double high = Quantile(depths, 0.75);
    if (high - low < 100.0 * exam.step) {
        return false; // all of it faces the light squarely
    }
    const double lit = litFraction(low);
    if (lit > 0.01 && lit < 0.99) {
        exam.shaderBias = exam.light.DistanceOf(Quantile(depths, lit)) - exam.light.DistanceOf(low);
    }
    if (std::abs(lit - 0.25) > 0.1 && high > 0.5 && std::abs(litFraction(2.0 * high - 1.0) - 0.75) < 0.1 &&
        std::abs(litFraction(Quantile(depths, 0.5) * 2.0 - 1.0) - 0.5) < 0.1) {
        return exam.Find("wrong-lookup",
                         "The shader reads the right texel, but does not remap the point's depth from -1..1 to 0..1.");
    }
    if (lit < 0.01 && litFraction(high) < 0.01) {
        return exam.Find("wrong-lookup",
                         "The shader reads the right texel, but the depth that it compares is far too great. It may "
                         "lack the divide by w, be remapped twice, or have a large bias added to it.");
    }
    return false;
}

} // namespace gnomon::examine

// The checks that come before any shadow: are there matrices, a map, a picture, and a shader that reads the map?
// Each returns true if it has found a fault that makes the later ones pointless.

namespace gnomon::examine {

inline bool CheckInputs(Case& exam)
{
    if (!exam.light.matrix.Inverse() || !exam.camera.Inverse()) {
        return exam.Find("bad-matrix", exam.camera.Inverse() ? "The light's" : "The camera's",
                         " matrix holds NaN, or cannot be inverted.");
    }
    const GLint bits = exam.map.Level(GL_TEXTURE_DEPTH_SIZE);
    const bool hasLayer = exam.map.target != GL_TEXTURE_2D_ARRAY ||
                          (exam.map.layer >= 0 && exam.map.layer < exam.map.Level(GL_TEXTURE_DEPTH));
    if (glIsTexture(exam.map.texture) == GL_TRUE && exam.map.Level(GL_TEXTURE_INTERNAL_FORMAT) != 0 &&
        exam.map.Level(GL_TEXTURE_WIDTH) == 0) {
        return exam.Find("empty-map", "The map has no storage: glTexImage2D has failed, or was not called.");
    }
    if (bits == 0 || !hasLayer) {
        return exam.Find(
            "unsupported",
            "What was given is no depth texture of this kind. Examine takes a GL_TEXTURE_2D, ExamineLayer a "
            "layer of an array, and ExamineCube a cube map. A map that keeps its depths in a colour texture is beyond "
            "them.");
    }
    exam.step = std::ldexp(2.0, -std::clamp(bits, 8, 23));
    return false;
}

inline bool CheckViewports(Case& exam)
{
    const int width = exam.map.Level(GL_TEXTURE_WIDTH);
    const int height = exam.map.Level(GL_TEXTURE_HEIGHT);
    const std::array<GLint, 4> wholeMap = {0, 0, width, height};
    exam.depthPass();
    bool isMapBound = false;
    if (const KeptState kept; Name(GL_DRAW_FRAMEBUFFER_BINDING) != 0) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, Name(GL_DRAW_FRAMEBUFFER_BINDING));
        isMapBound = Attachment(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
                     Attachment(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) ==
                         static_cast<GLint>(exam.map.texture);
    }
    const std::array<GLint, 4> first = Integers(GL_VIEWPORT);
    exam.depths = exam.map.Read(exam.light);
    exam.colorPass();
    const std::array<GLint, 4> second = Integers(GL_VIEWPORT);
    if (isMapBound && first != wholeMap) {
        return exam.Find("viewport", "The depth pass draws with a viewport of ", first[2], " x ", first[3],
                         ", into a map of ", width, " x ", height, ".");
    }

    const std::optional<Target> target = FindTarget();
    if (!target) {
        return exam.Find(
            "unsupported",
            "The colour pass leaves no framebuffer with both a picture and its depths. Check that it binds its "
            "target after the depth pass, draws with GL_DEPTH_TEST, and does not swap buffers.");
    }
    exam.target = *target;
    const bool isWhole = second[2] == target->width && second[3] == target->height;
    const bool isPast =
        target->area[0] + target->area[2] > target->width || target->area[1] + target->area[3] > target->height;
    if (isPast || (!isWhole && second == wholeMap)) {
        return exam.Find("viewport", "The colour pass draws with a viewport of ", second[2], " x ", second[3],
                         ", into a target of ", target->width, " x ", target->height, ".");
    }
    return false;
}

// Takes the three pictures from which the program's own visibility follows.
inline bool TakePictures(Case& exam)
{
    const Grid<float> shown = exam.target.Brightness();
    exam.points =
        Survey(exam.target.Depths(), exam.camera.Inverse().value_or(exam.camera), exam.light, exam.depths.width);
    const bool isReversed = Integer(GL_DEPTH_FUNC) == GL_GREATER || Integer(GL_DEPTH_FUNC) == GL_GEQUAL;
    const Grid<float> dark = exam.DrawWith(exam.Filled(0.0));
    const bool isRedrawn = exam.map.Read(exam.light).values != exam.Filled(0.0).values;
    const Grid<float> lit = exam.DrawWith(exam.Filled(1.0));
    const Grid<float> again = exam.DrawWith(exam.depths);
    Tally changed;
    for (Point& point : exam.points.values) {
        point.lit = lit.At(point.x, point.y);
        point.dark = dark.At(point.x, point.y);
        point.shown = shown.At(point.x, point.y);
        changed.Add(std::abs(again.At(point.x, point.y) - point.shown) > 0.1f);
    }
    if (isReversed || isRedrawn) {
        return exam.Find("unsupported",
                         isReversed ? "The program uses reversed depth."
                                    : "The colour pass draws into the map, or clears it. Bind its own target first.");
    }
    if (changed.Fraction() > 0.02) {
        return exam.Find(
            "unsupported", changed.Percent(),
            " of the picture changes from one call of the passes to the next. Hold the scene and any noise still.");
    }
    if (std::count_if(exam.points.values.begin(), exam.points.values.end(), std::mem_fn(&Point::isSmooth)) <
        10 * FewestPoints(exam.points)) {
        return exam.Find("unsupported", "The camera sees too little of any surface to judge.");
    }
    return false;
}

inline bool CheckLightsView(Case& exam)
{
    Tally onMap;
    Tally beside;
    for (const Point& point : exam.points.values) {
        if (point.isSurface) {
            onMap.Add(point.IsOnMap());
            beside.Add(point.IsBeside());
        }
    }
    return onMap.count < FewestPoints(exam.points) &&
           exam.Find("cut-off", "Nothing that the camera sees is in the light's view: ", beside.Percent(),
                     " is beside it or behind the light, and the rest is outside its near and far planes. Check too "
                     "that the matrix is projection times view, in columns.");
}

// The depth pass has to replace whatever is in the map.
inline bool CheckDepthPass(Case& exam)
{
    exam.map.Write(exam.Filled(0.0), exam.light);
    TakeErrors();
    exam.depthPass();
    const bool isIncomplete = TakeErrors() == GL_INVALID_FRAMEBUFFER_OPERATION;
    const Grid<float> after = exam.map.Read(exam.light);
    exam.colorPass();
    const auto range = std::minmax_element(exam.depths.values.begin(), exam.depths.values.end());
    const bool isUntouched = after.values == exam.Filled(0.0).values;
    if (*range.first == *range.second && (isUntouched || *range.first == 1.0f || *range.first == 0.0f)) {
        return exam.Find("empty-map", "After the depth pass, every texel of the map is ", *range.first, ". ",
                         isIncomplete  ? "Its framebuffer is incomplete."
                         : isUntouched ? "Even a clear does not reach it."
                                       : "It is cleared, but nothing is drawn into it.");
    }
    if (isUntouched) {
        exam.map.Write(exam.Filled(1.0), exam.light);
        exam.depthPass();
        const bool draws = exam.map.Read(exam.light).values != exam.Filled(1.0).values;
        exam.colorPass();
        return draws
                   ? exam.Find("not-cleared",
                               "The depth pass draws over the last frame's depths, so a moving caster leaves a trail.")
                   : exam.Find("empty-map", "The depth pass neither clears the map nor draws into it.");
    }
    return false;
}

// Where the pass has put its viewport back, only the map itself can tell which it drew with.
inline bool CheckMapsScale(Case& exam)
{
    const auto agreement = [&](double across, double up) {
        Tally agrees;
        for (Point point : exam.points.values) {
            point.u *= across;
            point.v *= up;
            if (point.IsJudged() && point.IsOnMap()) {
                agrees.Add(std::abs(exam.Stored(point) - point.depth) <
                           3.0 * exam.Tolerance(point) / std::fmin(std::fmin(across, up), 1.0));
            }
        }
        return agrees.of > FewestPoints(exam.points) ? agrees.Fraction() : 0.0;
    };
    int right = 0; // how far the drawn texels reach
    int top = 0;
    for (int i = 0; i < exam.depths.width * exam.depths.height; ++i) {
        if (exam.depths.values[static_cast<std::size_t>(i)] < 1.0f) {
            right = std::clamp(i % exam.depths.width + 1, right, exam.depths.width);
            top = i / exam.depths.width + 1;
        }
    }
    const double own = agreement(1.0, 1.0);
    const int width = exam.depths.width;
    const int height = exam.depths.height;
    for (const auto& [columns, rows] : {std::pair(exam.target.width, exam.target.height),
                                        {width / 2, height / 2},
                                        {width / 4, height / 4},
                                        {2 * width, 2 * height},
                                        {4 * width, 4 * height},
                                        {right, top}}) {
        const double other =
            right <= columns && top <= rows ? agreement(1.0 * columns / width, 1.0 * rows / height) : 0.0;
        if (other > own + 0.25 && other > 0.6) {
            return exam.Find("viewport", "The map of ", width, " x ", height,
                             " holds a picture that was drawn with a viewport of ", columns, " x ", rows, ".");
        }
    }
    return false;
}

inline bool CheckSampler(Case& exam, bool responds)
{
    const MapReaders readers(exam.map);
    if (readers.suited.empty() && !readers.unsuited.empty()) {
        return exam.Find("map-not-read", readers.unsuited,
                         readers.isShadowSampler ? " is a shadow sampler, but the map's compare mode is GL_NONE."
                                                 : " is a plain sampler, but the map has a compare mode.");
    }
    if (responds) {
        return false;
    }
    const std::string start = "The picture is the same whatever the map holds. ";
    if (readers.needsMipmaps || exam.map.Parameter(GL_TEXTURE_MIN_FILTER) > GL_LINEAR) {
        return exam.Find(
            "map-not-read", start,
            "Its GL_TEXTURE_MIN_FILTER needs mipmaps, as the default one does, so the texture is incomplete.");
    }
    if (readers.units.empty()) {
        return exam.Find("map-not-read", start, "After the colour pass it is bound to no unit.");
    }
    return readers.suited.empty() &&
           exam.Find("map-not-read", start, "It is on unit ", readers.units, ", which no sampler in use reads",
                     readers.samplers.empty() ? "" : " (" + readers.samplers + ")",
                     ". A sampler whose result is not used is dropped.");
}

} // namespace gnomon::examine

// Figures to use, and the page with the pictures.

namespace gnomon::examine {

// The planes and the box that would fit what is seen, and a bias for this map. It leaves out the farthest hundredth.
inline std::string Figures(const Case& exam)
{
    std::array<std::vector<double>, 5> all;
    auto& [us, vs, distances, texels, slopes] = all;
    for (const Point& point : exam.points.values) {
        if (point.isSurface && point.clip.w > 0.0 && (point.Responds() || !exam.isOneOfSeveral)) {
            us.push_back(point.u - 0.5);
            vs.push_back(point.v - 0.5);
            distances.push_back(point.distance);
        }
        if (point.IsJudged() && point.IsOnMap()) {
            texels.push_back(1.0 / point.texelInPixels);
            slopes.push_back(std::abs(point.slopeU) / exam.depths.width + std::abs(point.slopeV) / exam.depths.height);
        }
    }
    if (us.empty()) {
        return "";
    }
    const LightSpace& light = exam.light;
    const auto across = [&](const std::vector<double>& places, std::size_t axis) {
        return Text(Quantile(places, 0.01) * light.WidthAt(1.0, axis), " to ",
                    Quantile(places, 0.99) * light.WidthAt(1.0, axis));
    };
    const auto degrees = [&](double half) { return 2.0 * std::atan(half * light.WidthAt(1.0, 1)) * 57.29578; };
    const double widest = std::fmax(std::fmax(-Quantile(us, 0.01), Quantile(us, 0.99)),
                                    std::fmax(-Quantile(vs, 0.01), Quantile(vs, 0.99)));
    return Text("planes_now: ", light.DistanceOf(0.0), " to ", light.DistanceOf(1.0),
                "\nplanes_to_fit: ", Quantile(distances, 0.0), " to ", Quantile(distances, 0.99),
                light.isPerspective ? "" : ", from the present near plane",
                "; casters off the screen may need a nearer one\n",
                light.isPerspective ? Text("fov_now: ", degrees(0.5), "\nfov_to_fit: ", degrees(widest))
                                    : Text("box_now: ", light.WidthAt(1.0, 0), " by ", light.WidthAt(1.0, 1),
                                           "\nbox_to_fit: ", across(us, 0), " across and ", across(vs, 1),
                                           " up, from its present middle"),
                "\ntexels_per_pixel: ", Quantile(texels, 0.5), "\n",
                exam.shaderBias ? Text("bias_now: ", *exam.shaderBias, " units, in the shader\n") : "",
                "bias_to_use: glPolygonOffset(", exam.reach, ", 16) in the depth pass, or ",
                (exam.reach - 1) * Quantile(slopes, 0.9) + exam.step, " from the depth in the shader\n");
}

using Color = std::array<double, 3>;

// A BMP inside an <img>, so that the page is one file. `colorAt` is given a place from 0 to 1.
inline std::string Picture(const std::string& caption, int width, int height,
                           const std::function<Color(double, double)>& colorAt)
{
    const int columns = 480;
    const int rows = std::clamp(columns * height / width, 1, 960);
    std::string bytes = "BM";
    for (const int field : {54 + 3 * columns * rows, 0, 54, 40, columns, rows, 0x180001, 0, 0, 0, 0, 0, 0}) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes += static_cast<char>(static_cast<unsigned>(field) >> shift);
        }
    }
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        const Color color = colorAt((i % columns + 0.5) / columns, (row + 0.5) / rows);
        for (const double channel : {color[2], color[1], color[0]}) {
            bytes += static_cast<char>(Floor(255.0 * std::clamp(channel, 0.0, 1.0)));
        }
    }
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string html = "<figure><img alt=\"\" src=\"data:image/bmp;base64,";
    for (std::size_t i = 0; i + 2 < bytes.size(); i += 3) { // their number is a multiple of 3
        const auto byte = [&](std::size_t k) -> unsigned { return static_cast<unsigned char>(bytes[i + k]); };
        for (const unsigned shift : {18U, 12U, 6U, 0U}) {
            html += kDigits[((byte(0) << 16U | byte(1) << 8U | byte(2)) >> shift) & 63U];
        }
    }
    return html + "\"><figcaption>" + caption + "</figcaption></figure>\n";
}

inline std::string Pictures(const Case& exam)
{
    constexpr Color kUnknown = {0.25, 0.35, 0.5};
    const auto grey = [](double value) { return Color{value, value, value}; };
    std::string html;
    if (!exam.depths.values.empty()) {
        std::vector<double> drawn;
        std::copy_if(exam.depths.values.begin(), exam.depths.values.end(), std::back_inserter(drawn),
                     [](float depth) { return depth < 1.0f; });
        const double low = exam.light.DistanceOf(Quantile(drawn, 0.0));
        const double range = exam.light.DistanceOf(Quantile(drawn, 0.99)) - low + 1e-30;
        html +=
            Picture("The map. Dark is near, and blue is empty.", exam.depths.width, exam.depths.height,
                    [&](double u, double v) {
                        const double depth =
                            exam.depths.At(Floor(u * exam.depths.width), Floor(v * exam.depths.height));
                        return depth < 1.0 ? grey(0.1 + 0.85 * (exam.light.DistanceOf(depth) - low) / range) : kUnknown;
                    });
    }
    const auto add = [&](const std::string& caption, const std::function<Color(const Point&, double)>& colorOf) {
        html += Picture(caption, exam.points.width, exam.points.height, [&](double u, double v) {
            const std::size_t i = exam.points.Index(Floor(u * exam.points.width), Floor(v * exam.points.height));
            const Point& point = exam.points.values[i];
            const bool isBlocked = point.IsOnMap() && exam.Stored(point) < point.depth - exam.Tolerance(point);
            const double expected = i < exam.expected.size() ? exam.expected[i]
                                    : point.IsJudged()       ? (isBlocked ? 0.0 : 1.0)
                                                             : -1.0;
            return point.isSurface ? colorOf(point, expected) : grey(0.1);
        });
    };
    if (!exam.points.values.empty()) {
        add("Your shadows. In the blue parts, the map changes nothing.",
            [&](const Point& point, double) { return point.Responds() ? grey(point.Visibility()) : kUnknown; });
        add("The expected shadows. Blue is not judged.",
            [&](const Point&, double expected) { return expected < 0.0 ? kUnknown : grey(expected); });
        add("The difference. Orange is false shadow, and bright blue is missed shadow.",
            [&](const Point& point, double expected) {
                const double excess = expected >= 0.0 && point.Responds() && (expected == 0.0 || expected == 1.0)
                                          ? point.Visibility() - expected
                                          : 0.0;
                return excess < -0.15 ? Color{1.0, 0.5, 0.0}
                       : excess > 0.3 ? Color{0.0, 0.5, 1.0}
                                      : grey(expected < 0.0 ? 0.5 : 0.3 + 0.6 * expected);
            });
    }
    return html;
}

inline bool WritePage(const char* file, const std::string& report, const std::string& pictures)
{
    // This header has none of Gnomon, so it keeps the rule of core/Safekeeping.h by itself: it replaces only a page
    // of its own, and leaves nothing if it fails.
    std::string start(400, '\0');
    if (std::ifstream(file, std::ios::binary).read(start.data(), 400).gcount() > 0 &&
        start.find("<title>Your shadows, examined") == std::string::npos) {
        return false;
    }
    std::ofstream page(file, std::ios::binary);
    page << "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" "
            "content=\"width=device-width\">"
            "<title>Your shadows, examined</title>\n<style>body{font:16px "
            "sans-serif;max-width:1040px;margin:auto;padding:1em}"
            "pre{white-space:pre-wrap}figure{display:inline-block;vertical-align:top;margin:.5em;max-width:480px}img{"
            "max-width:100%}"
            "</style>\n<h1>Your shadows, examined</h1>\n<pre>";
    for (const char letter : report) {
        page << (letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter));
    }
    page << "</pre>\n" << pictures << "</html>\n";
    page.close();
    if (page.fail()) {
        std::remove(file);
    }
    return !page.fail();
}

} // namespace gnomon::examine

// A second opinion that owes nothing to the program's map: the shadows that the surfaces on the screen must cast.

namespace gnomon::examine {

// A bulb that marks the light is meant to cast no shadow. It floats free, in one flat colour that the map never
// changes.
inline std::vector<bool> FindBulbs(const Points& points)
{
    std::vector<bool> isBulb(points.values.size());
    std::vector<bool> isReached(points.values.size());
    for (std::size_t first = 0; first < isBulb.size(); ++first) {
        if (isReached[first] || !points.values[first].isSurface) {
            continue;
        }
        std::vector<std::size_t> part = {first};
        isReached[first] = true;
        Tally responding;
        std::vector<double> colors;
        for (std::size_t next = 0; next < part.size(); ++next) {
            const Point& point = points.values[part[next]];
            responding.Add(point.Responds());
            colors.push_back(point.lit);
            const int x = static_cast<int>(part[next]) % points.width;
            const int y = static_cast<int>(part[next]) / points.width;
            for (const std::size_t other :
                 {points.Index(x - 1, y), points.Index(x + 1, y), points.Index(x, y - 1), points.Index(x, y + 1)}) {
                if (!isReached[other] && AreJoined(point, points.values[other])) {
                    isReached[other] = true;
                    part.push_back(other);
                }
            }
        }
        const bool isFlat = Quantile(colors, 0.8) - Quantile(colors, 0.3) < 0.02 && Quantile(colors, 0.5) > 1.0;
        for (const std::size_t i : part) {
            isBulb[i] = isFlat && responding.Fraction() < 0.3;
        }
    }
    return isBulb;
}

// A shadow map of those surfaces, over a square of the light's view that may reach past the program's own map.
class ScreenCasters {
public:
    ScreenCasters(const Points& points, const std::vector<bool>& isBulb, double reach)
    {
        // Only what has an outline against another surface can cast a shadow that is seen.
        std::array<std::vector<double>, 2> outlines;
        for (int i = 0; i < points.width * points.height; ++i) {
            const auto at = [&](int right, int up) -> const Point& {
                return points.At(i % points.width + right, i / points.width + up);
            };
            const bool isInner = at(-3, 0).isSurface && at(3, 0).isSurface && at(0, -3).isSurface &&
                                 at(0, 3).isSurface && at(-2, -2).x != at(-3, -3).x &&
                                 at(-2, -2).y != at(-3, -3).y && // not at the picture's edge
                                 at(2, 2).x != at(3, 3).x && at(2, 2).y != at(3, 3).y;
            if (isInner && at(0, 0).isSurface && !at(0, 0).isSmooth && !at(0, 0).IsBeside(reach)) {
                outlines[0].push_back(at(0, 0).u);
                outlines[1].push_back(at(0, 0).v);
            }
        }
        m_low = {Quantile(outlines[0], 0.0), Quantile(outlines[1], 0.0)};
        m_width =
            std::fmax(std::fmax(Quantile(outlines[0], 1.0) - m_low.x, Quantile(outlines[1], 1.0) - m_low.y), 1e-6);
        for (int i = 0; i < points.width * points.height; ++i) {
            const int x = i % points.width;
            const int y = i / points.width;
            if (!isBulb[points.Index(x, y)]) {
                Draw(points.At(x, y), points.At(x + 1, y), points.At(x + 1, y + 1));
                Draw(points.At(x, y), points.At(x + 1, y + 1), points.At(x, y + 1));
            }
        }
    }

    // The depth of what shadows the point, if it is clearly in a shadow.
    std::optional<double> CasterOf(const Point& point) const
    {
        const Vec place = Place(point);
        const double margin =
            3.0 * point.doubt + 4.0 * (std::abs(point.slopeU) + std::abs(point.slopeV)) * m_width / kSize;
        if (point.clip.w <= 0.0 || std::fmin(place.x, place.y) < 1.0 || std::fmax(place.x, place.y) > kSize - 2.0) {
            return std::nullopt;
        }
        for (int i = 0; i < 9; ++i) {
            if (m_depths.At(Floor(place.x) + i % 3 - 1, Floor(place.y) + i / 3 - 1) > point.depth - margin) {
                return std::nullopt;
            }
        }
        return m_depths.At(Floor(place.x), Floor(place.y));
    }

private:
    static constexpr int kSize = 768;

    Vec Place(const Point& point) const
    {
        return {(point.u - m_low.x) / m_width * kSize, (point.v - m_low.y) / m_width * kSize, point.depth};
    }

    void Draw(const Point& first, const Point& second, const Point& third)
    {
        if (!AreJoined(first, second) || !AreJoined(second, third) || !AreJoined(first, third) ||
            std::fmin(std::fmin(first.clip.w, second.clip.w), third.clip.w) <= 0.0) {
            return;
        }
        const Vec a = Place(first);
        const Vec b = Place(second);
        const Vec c = Place(third);
        const double area = Cross(b - a, c - a).z;
        const auto span = [&](double Vec::* axis) {
            return std::pair(Floor(std::fmax(std::fmin(std::fmin(a.*axis, b.*axis), c.*axis) + 0.5, 0.0)),
                             Floor(std::fmin(std::fmax(std::fmax(a.*axis, b.*axis), c.*axis) + 0.5, kSize)));
        };
        const auto [left, right] = span(&Vec::x);
        const auto [bottom, top] = span(&Vec::y);
        for (int y = bottom; y < top && area != 0.0; ++y) {
            for (int x = left; x < right; ++x) {
                const Vec here{x + 0.5, y + 0.5};
                const double ofA = Cross(b - here, c - here).z / area;
                const double ofB = Cross(c - here, a - here).z / area;
                if (ofA >= 0.0 && ofB >= 0.0 && ofA + ofB <= 1.0) {
                    m_depths.At(x, y) = std::fmin(m_depths.At(x, y), ofA * a.z + ofB * b.z + (1.0 - ofA - ofB) * c.z);
                }
            }
        }
    }

    Vec m_low;
    double m_width = 1.0;
    Grid<double> m_depths{kSize, kSize, 1e30};
};

// For each point, the depth of a surface on the screen that shadows it.
inline std::vector<std::optional<double>> FindCasters(const Points& points)
{
    const std::vector<bool> isBulb = FindBulbs(points);
    const ScreenCasters onMap(points, isBulb, 0.0);
    const ScreenCasters beside(points, isBulb, 3.0);
    std::vector<std::optional<double>> casters;
    casters.reserve(points.values.size());
    for (const Point& point : points.values) {
        casters.push_back(point.IsJudged() ? (point.IsBeside() ? beside : onMap).CasterOf(point) : std::nullopt);
    }
    return casters;
}

} // namespace gnomon::examine

// The look-up is right. Are the shadows?

namespace gnomon::examine {

using Casters = std::vector<std::optional<double>>;

// What the map says, where all the texels that a filter may read agree.
inline void FindExpected(Case& exam, const Casters& casters)
{
    const int stride = (exam.reach + 3) / 4;
    for (const Point& point : exam.points.values) {
        Tally blocked;
        for (int y = -exam.reach; y <= exam.reach && point.IsJudged() && point.IsOnMap(); y += stride) {
            for (int x = -exam.reach; x <= exam.reach; x += stride) {
                const double surface =
                    point.depth + point.slopeU * x / exam.depths.width + point.slopeV * y / exam.depths.height;
                const float stored =
                    exam.depths.At(Floor(point.u * exam.depths.width) + x, Floor(point.v * exam.depths.height) + y);
                blocked.Add(stored < 1.0f && stored < surface - exam.Tolerance(point));
            }
        }
        const bool isCastOnScreen = casters[exam.expected.size()].has_value();
        const double byMap = blocked.count > 0 ? 1.0 - blocked.Fraction() : isCastOnScreen ? 0.0 : 1.0;
        exam.expected.push_back(point.IsJudged() ? byMap : -1.0);
    }
}

// How the program shows what is off its map: 0 for dark and 1 for lit. The map may change nothing there, so this
// compares each such point with the nearest one on the same plane that is on the map. Negative where there is none.
inline std::vector<double> VisibilityOffMap(const Case& exam)
{
    const double margin = (exam.reach + 1.0) / exam.depths.width;
    std::vector<double> visibility(exam.points.values.size(), -1.0);
    for (int i = 0; i < exam.points.width * exam.points.height; ++i) {
        const Point& point = exam.points.values[static_cast<std::size_t>(i)];
        double& found = visibility[static_cast<std::size_t>(i)];
        if (!point.IsJudged() || !(point.IsBeside(margin) || point.depth > 1.0 || point.depth < 0.0)) {
            continue;
        }
        found = point.Responds() ? point.Visibility() : -1.0;
        for (int way = 0; way < 4 && found < 0.0; ++way) {
            const auto at = [&](int length) -> const Point& {
                const int step = way % 2 == 0 ? length : -length;
                return exam.points.At(i % exam.points.width + (way < 2 ? step : 0),
                                      i / exam.points.width + (way < 2 ? 0 : step));
            };
            int length = 1;
            while (length < 24 && !at(length).IsOnMap(margin)) {
                ++length;
            }
            const Point& inside = at(length + 1);
            if (inside.IsJudged() && inside.IsOnMap(margin) && inside.lit > 1.3f * inside.dark && inside.Responds() &&
                Dot(inside.normal, point.normal) > 0.99) {
                found = inside.VisibilityOf(point.shown);
            }
        }
    }
    return visibility;
}

inline void CheckEdgesOfMap(Case& exam, const Casters& casters)
{
    const std::vector<Point>& points = exam.points.values;
    const std::vector<double> visibility = VisibilityOffMap(exam);
    const int fewest = FewestPoints(exam.points);
    const auto zoneOf = [](const Point& point) -> std::size_t {
        return point.clip.w <= 0.0 ? 0 : point.IsBeside() ? 1 : 2;
    };
    constexpr std::array kZones = {"behind the light", "beside the map", "outside the light's near and far planes"};

    // A texture can make single points look dark, so those that the map does not change are judged together.
    // Beside a spot light's cone it is dark by right. A cone shows in the corners of the map, which then change
    // nothing.
    Tally inCorners;
    for (const Point& point : points) {
        if (exam.light.isPerspective && point.IsJudged() && point.IsOnMap() &&
            std::hypot(point.u - 0.5, point.v - 0.5) > 0.52) {
            inCorners.Add(point.Responds());
        }
    }
    const bool hasCone = inCorners.of > 0 && inCorners.Fraction() < 0.3;
    std::array<Tally, 3> dark;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (visibility[i] >= 0.0 && !casters[i] && !points[i].Responds() && !(hasCone && points[i].IsBeside())) {
            dark[zoneOf(points[i])].Add(visibility[i] < 0.25);
        }
    }
    for (std::size_t zone = 0; zone < kZones.size(); ++zone) {
        const int falseShadow = CountPatches(exam.points, [&](std::size_t i) {
            const bool isTrueShadow = casters[i] || (zone == 2 && exam.Stored(points[i]) < 1.0);
            return visibility[i] >= 0.0 && visibility[i] < 0.3 && points[i].Responds() && zoneOf(points[i]) == zone &&
                   !isTrueShadow;
        });
        if (falseShadow >= 2 * fewest || (dark[zone].count >= 2 * fewest && dark[zone].Fraction() > 0.55)) {
            const bool repeats = zone == 1 && exam.map.Parameter(GL_TEXTURE_WRAP_S) == GL_REPEAT;
            exam.Find("outside-map", "What lies ", kZones[zone], " is in false shadow.",
                      repeats ? " The map's wrap mode is GL_REPEAT." : "");
            break;
        }
    }

    // Where the map changes nothing, a missing shadow is as bright as what lies around it. So it counts only if it has
    // more than the ambient light, as the program's own shadows show that.
    std::vector<double> ambient;
    std::vector<double> direct;
    for (const Point& point : points) {
        if (point.IsJudged() && point.IsOnMap() && point.Responds()) {
            ambient.push_back(point.dark);
            direct.push_back(point.lit);
        }
    }
    const double leastLit = 0.5 * (Quantile(ambient, 0.75) + Quantile(direct, 0.25));
    const bool isDarkOutside = dark[1].Fraction() > 0.55 || dark[2].Fraction() > 0.55;
    const auto isShownLit = [&](const Point& point) {
        return point.Responds() ? point.Visibility() > 0.7 : !isDarkOutside && point.shown > leastLit;
    };
    const int beside = CountPatches(
        exam.points, [&](std::size_t i) { return casters[i] && points[i].IsBeside() && isShownLit(points[i]); });
    const int pastFar = CountPatches(exam.points, [&](std::size_t i) {
        return casters[i] && !points[i].IsBeside() && points[i].depth >= 1.0 && isShownLit(points[i]);
    });
    const int beforeNear = CountPatches(exam.points, [&](std::size_t i) {
        return casters[i].value_or(1.0) < 0.0 && !points[i].IsBeside() && isShownLit(points[i]) &&
               exam.Stored(points[i]) > points[i].depth - exam.Tolerance(points[i]);
    });
    if (beside + pastFar + beforeNear >= fewest) {
        exam.Find("cut-off", "Shadows are missing, ",
                  beside >= pastFar && beside >= beforeNear ? "because they lie beside the light's view."
                  : pastFar >= beforeNear                   ? "because they lie past the light's far plane."
                                          : "because their casters are in front of the light's near plane.");
    }
}

// Shadows that the screen proves, and that the map lacks. Returns how many points of them a bias explains.
inline int CheckCasters(Case& exam, const Casters& casters, double storedBias)
{
    const std::vector<Point>& points = exam.points.values;
    std::vector<double> gaps;
    Tally behind; // how the map lies to the surfaces that the screen shows as lit
    Tally inFront;
    const int missing = CountPatches(exam.points, [&](std::size_t i) {
        const Point& point = points[i];
        if (!point.IsJudged() || !point.IsOnMap() || !point.Responds()) {
            return false;
        }
        if (!casters[i] && exam.Stored(point) < 1.0) {
            behind.Add(exam.Stored(point) > point.depth + 4.0 * exam.Tolerance(point));
            inFront.Add(exam.Stored(point) < point.depth - 4.0 * exam.Tolerance(point));
        }
        const bool isMissing = casters[i].value_or(-1.0) >= 0.0 && point.Visibility() > 0.7 &&
                               exam.Stored(point) > point.depth - exam.Tolerance(point);
        if (isMissing) {
            gaps.push_back(point.distance - exam.light.DistanceOf(casters[i].value_or(0.0)));
        }
        return isMissing;
    });
    const auto isCutOff = [](const Finding& finding) { return finding.name == "cut-off"; };
    if (missing < FewestPoints(exam.points) || std::any_of(exam.findings.begin(), exam.findings.end(), isCutOff)) {
        return 0;
    }
    const bool isFarOff =
        inFront.Fraction() > 0.25 || storedBias > 0.3 * exam.light.WidthAt(exam.light.DistanceOf(0.9));
    if (isFarOff && behind.Fraction() + inFront.Fraction() > 0.7) {
        exam.Find(
            "wrong-lookup", "The map does not show this scene from this light matrix: only ",
            Floor(100.0 * (1.0 - behind.Fraction() - inFront.Fraction())),
            "% of what the camera sees is at its depth there. The depth pass has another matrix than the colour pass.");
    } else if (storedBias > 0.5 * Quantile(gaps, 0.5)) {
        return missing;
    } else {
        exam.Find("missing-caster", "Something on the screen is in the way of the light, about ", Quantile(gaps, 0.5),
                  " units above its shadow, but it is not in the map.");
    }
    return 0;
}

inline void CheckShadows(Case& exam)
{
    const Casters casters = FindCasters(exam.points);
    const std::vector<Point>& points = exam.points.values;
    FindExpected(exam, casters);
    if (!exam.isOneOfSeveral) {
        CheckEdgesOfMap(exam, casters);
    }

    const double margin = (exam.reach + 1.0) / exam.depths.width;
    const auto isClear = [&](std::size_t i) {
        return exam.expected[i] >= 0.0 && points[i].IsOnMap(margin) && points[i].Responds();
    };
    const auto isBlocked = [&](std::size_t i) {
        return exam.Stored(points[i]) < points[i].depth - exam.Tolerance(points[i]);
    };
    Tally acne;
    Tally leaks;
    std::vector<double> offsets;
    std::vector<double> edgeTexels;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point& point = points[i];
        if (isClear(i) && exam.expected[i] == 1.0) {
            acne.Add(point.Visibility() < 0.85);
            offsets.push_back(exam.Stored(point) < 1.0 ? exam.light.DistanceOf(exam.Stored(point)) - point.distance
                                                       : 0.0);
        } else if (isClear(i) && exam.expected[i] == 0.0 && isBlocked(i)) {
            leaks.Add(point.Visibility() > 0.6);
        } else if (isClear(i) && exam.expected[i] > 0.0) {
            edgeTexels.push_back(point.texelInPixels);
        }
    }
    const int fewest = FewestPoints(exam.points);
    const int lost = CheckCasters(exam, casters, Quantile(offsets, 0.5));
    const double texel = Quantile(edgeTexels, 0.5);
    const bool isCoarse =
        static_cast<int>(edgeTexels.size()) >= fewest && texel > 4.5 * std::fmax(exam.target.area[3] / 540.0, 0.5);
    if (isCoarse) { // it causes the next two, since a bias has to grow with the texels
        exam.Find("coarse", "At the shadows' edges, one texel covers ", texel, " x ", texel, " pixels.");
    }
    const int leaking = CountPatches(exam.points, [&](std::size_t i) {
        return isClear(i) && exam.expected[i] == 0.0 && isBlocked(i) && points[i].Visibility() > 0.6;
    });
    if (lost > 0 || (2 * leaking >= fewest && leaks.Fraction() > 0.02)) {
        exam.Find("detached", "Shadows are missing close behind their casters. The depth pass moves surfaces back by ",
                  Quantile(offsets, 0.5), " units",
                  exam.shaderBias ? Text(", and the shader's bias is ", *exam.shaderBias, " units.") : ".");
    }
    if (acne.count >= 2 * fewest && acne.Fraction() > 0.01) {
        exam.Find("acne", acne.Percent(),
                  " of the surfaces that the map shows as lit are darkened: they shadow themselves.");
    }
}

} // namespace gnomon::examine

// The order of the checks, and the three calls.

namespace gnomon::examine {

// Causes come before their consequences. Returns false if this layer or face serves nothing that is seen.
inline bool Run(Case& exam)
{
    if (CheckInputs(exam)) {
        return true;
    }
    exam.depthPass(); // one frame first, so that each pass finds what the other leaves behind
    exam.colorPass();
    if (CheckViewports(exam) || TakePictures(exam)) {
        return true;
    }
    if (CheckLightsView(exam)) {
        return !exam.isOneOfSeveral;
    }
    Tally responding;
    Tally reversed;
    for (const Point& point : exam.points.values) {
        if (point.isSmooth) {
            responding.Add(point.Responds());
            reversed.Add(point.dark - point.lit > 0.06f);
        }
    }
    const bool responds = responding.count + reversed.count >= FewestPoints(exam.points);
    if (CheckDepthPass(exam) || CheckMapsScale(exam) || CheckSampler(exam, responds) ||
        CheckResponse(exam, responding, reversed)) {
        return !exam.isOneOfSeveral || (responds && exam.findings.back().name != "empty-map");
    }
    if (!CheckPlace(exam) && !CheckComparedDepth(exam)) {
        CheckShadows(exam);
    }
    return !exam.isOneOfSeveral || exam.findings.empty() || exam.findings[0].name != "unsupported";
}

inline std::vector<std::string> RunAll(std::vector<Case> exams, const char* page)
{
    TakeErrors();
    std::vector<const Case*> telling;
    {
        const KeptState kept;
        for (Case& exam : exams) {
            if (Run(exam)) {
                telling.push_back(&exam);
            }
            if (!exam.depths.values.empty()) { // leave the program's own map and picture
                exam.map.Write(exam.depths, exam.light);
                exam.depthPass();
                exam.colorPass();
            }
        }
    }
    TakeErrors();

    // A face or a layer may rightly be empty, or serve nothing that is seen. But not all of them.
    if (telling.empty()) {
        Case& first = *std::min_element(exams.begin(), exams.end(), [](const Case& a, const Case& b) {
            const auto rank = [](const Case& exam) {
                return exam.findings[0].name == "unsupported" ? -1
                       : exam.findings[0].name == "cut-off"   ? 2
                       : exam.findings[0].name == "empty-map" ? 1
                                                              : 0;
            };
            return rank(a) < rank(b);
        });
        if (first.map.target == GL_TEXTURE_2D_ARRAY &&
            (first.findings[0].name == "cut-off" || first.findings[0].name == "wrong-lookup")) {
            first.findings = {{"unsupported", "This layer changes nothing that the camera sees. It may serve another "
                                              "distance: examine another layer."}};
        }
        telling.push_back(&first);
    }

    std::vector<std::string> names;
    std::string report;
    const Case* shown = telling.front();
    for (const Case* exam : telling) {
        for (const Finding& finding : exam->findings) {
            if (std::find(names.begin(), names.end(), finding.name) == names.end()) {
                shown = names.empty() ? exam : shown;
                names.push_back(finding.name);
                report += Text("finding: ", finding.name, "\n",
                               exams.size() > 1 ? Text("On face ", exam->map.layer, ": ") : "", finding.evidence, "\n",
                               AdviceFor(finding.name), "\n");
            }
        }
    }
    if (names.empty()) {
        names.emplace_back("none");
        report = "finding: none\nThe shadows in this view are sound.\n" + AdviceFor("none") + "\n";
    }
    report += Figures(*shown);
    if (page != nullptr) {
        report += Text(WritePage(page, report, Pictures(*shown)) ? "The pictures are in "
                                                                 : "Cannot write, or will not replace, ",
                       page, "\n");
    }
    std::cout << report << std::flush;
    return names;
}

inline Case CaseOf(const Map& map, const float* light, const float* camera, const std::function<void()>& depthPass,
                   const std::function<void()>& colorPass)
{
    return {map,
            LightSpace(Matrix::FromColumns(light)),
            Matrix::FromColumns(camera),
            depthPass,
            colorPass,
            map.target != GL_TEXTURE_2D};
}

} // namespace gnomon::examine

namespace gnomon {

inline std::vector<std::string> Examine(GLuint shadowMap, const float* lightFromWorld, const float* cameraFromWorld,
                                        const std::function<void()>& depthPass, const std::function<void()>& colorPass,
                                        const char* page = "gnomon_examine.html")
{
    return examine::RunAll({examine::CaseOf({shadowMap}, lightFromWorld, cameraFromWorld, depthPass, colorPass)}, page);
}

inline std::vector<std::string> ExamineLayer(GLuint shadowMaps, int layer, const float* lightFromWorld,
                                             const float* cameraFromWorld, const std::function<void()>& depthPass,
                                             const std::function<void()>& colorPass,
                                             const char* page = "gnomon_examine.html")
{
    return examine::RunAll({examine::CaseOf({shadowMaps, GL_TEXTURE_2D_ARRAY, layer}, lightFromWorld, cameraFromWorld,
                                            depthPass, colorPass)},
                           page);
}

inline std::vector<std::string> ExamineCube(GLuint shadowCube, const float* facesFromWorld, float farPlane,
                                            const float* cameraFromWorld, const std::function<void()>& depthPass,
                                            const std::function<void()>& colorPass,
                                            const char* page = "gnomon_examine.html")
{
    std::vector<examine::Case> faces;
    faces.reserve(6);
    for (int face = 0; face < 6; ++face) {
        faces.push_back(examine::CaseOf({shadowCube, GL_TEXTURE_CUBE_MAP, face, farPlane},
                                        facesFromWorld + std::ptrdiff_t{16} * face, cameraFromWorld, depthPass,
                                        colorPass));
    }
    return examine::RunAll(std::move(faces), page);
}

} // namespace gnomon
