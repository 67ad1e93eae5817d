// The program's shadow map: reading it, replacing it, and finding who samples it.
#pragma once

#include "KeptState.h"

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
