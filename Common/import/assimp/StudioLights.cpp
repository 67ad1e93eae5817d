// The lights and cameras of a 3DS file. Assimp moves its cameras twice, takes a focal length for an angle, and makes
// every light fade.
#include "core/Numbers.h"
#include "import/Limits.h"
#include "import/assimp/Geometry.h"

#include <bit>

namespace gnomon {
namespace {

using Chunks = std::multimap<std::uint32_t, std::string_view>;

// Each is two bytes for its kind, four for its whole length, and its content.
Chunks ChunksIn(std::string_view bytes, std::size_t from = 0)
{
    Chunks chunks;
    for (std::size_t length = 0; from + 6 <= bytes.size(); from += length) {
        length = std::max<std::size_t>(LittleEndian32(bytes, from + 2), 6);
        chunks.emplace(LittleEndian32(bytes, from) & 0xFFFFU, bytes.substr(from + 6, length - 6));
    }
    return chunks;
}

std::string_view First(const Chunks& chunks, std::uint32_t kind)
{
    return chunks.contains(kind) ? chunks.lower_bound(kind)->second : "";
}

float FloatAt(std::string_view bytes, std::size_t number, float absent = 0.0f)
{
    return 4 * number + 4 <= bytes.size()
               ? std::bit_cast<float>(static_cast<std::uint32_t>(LittleEndian32(bytes, 4 * number)))
               : absent;
}

glm::vec4 PointAt(std::string_view bytes, std::size_t first)
{
    return {FloatAt(bytes, first), FloatAt(bytes, first + 1), FloatAt(bytes, first + 2), 1.0f};
}

Light ReadStudioLight(std::string_view bytes, const glm::mat4& modelFromFile)
{
    enum Kind : std::uint16_t {
        Color = 0x10,
        Spot = 0x4610,
        Off = 0x4620,
        Fades = 0x4625,
        Range = 0x465A,
        Multiplier = 0x465B
    };
    const Chunks chunks = ChunksIn(bytes, 12);
    Light light;
    light.Type = chunks.contains(Spot) ? LightType::Spot : LightType::Point;
    light.Position = modelFromFile * PointAt(bytes, 0);
    light.Color = chunks.contains(Color) ? glm::vec3(PointAt(First(chunks, Color), 0)) : light.Color;
    light.DiffuseIntensity = chunks.contains(Off) ? 0.0f : FloatAt(First(chunks, Multiplier), 0, 1.0f);
    light.Range = chunks.contains(Fades) ? FloatAt(First(chunks, Range), 0) * glm::length(modelFromFile[0]) : 0.0f;
    light.Direction = glm::vec3(modelFromFile * PointAt(First(chunks, Spot), 0)) - light.Position;
    light.InnerCutoff = 0.5f * FloatAt(First(chunks, Spot), 3);
    light.Cutoff = 0.5f * FloatAt(First(chunks, Spot), 4);
    return light;
}

} // namespace

void AddStudioLightsAndCameras(std::string_view bytes, Source& source)
{
    enum Kind : std::uint16_t { Main = 0x4D4D, Editor = 0x3D3D, Named = 0x4000, Lamp = 0x4600, Eye = 0x4700 };
    constexpr float kHalfFilmHeight = 13.5f; // millimetres, of a picture 36 wide
    const glm::mat4 modelFromFile = source.nodes.at(0).ParentFromNode();
    for (const auto& [kind, object] : ChunksIn(First(ChunksIn(First(ChunksIn(bytes), Main)), Editor))) {
        const std::string_view name = object.substr(0, object.find('\0'));
        const Chunks chunks = kind == Named ? ChunksIn(object, name.size() + 1) : Chunks();
        if (chunks.contains(Lamp)) {
            source.lights.push_back(ReadStudioLight(First(chunks, Lamp), modelFromFile));
        } else if (const std::string_view eye = First(chunks, Eye); !eye.empty()) {
            source.cameras.push_back({std::string(name),
                                      {.position = modelFromFile * PointAt(eye, 0),
                                       .direction = modelFromFile * (PointAt(eye, 3) - PointAt(eye, 0)),
                                       .fov = glm::degrees(2.0f * std::atan(kHalfFilmHeight / FloatAt(eye, 7)))}});
        }
    }
}

} // namespace gnomon
