#include "scene/Pieces.h"

#include <gnomon/core/Text.h>

#include <algorithm>
#include <set>

namespace gnomon {
namespace {

bool Encloses(const Model& model, const Piece& piece, const glm::vec3& point)
{
    // A little off the axes, so that none runs along an edge or the rim of a dome.
    constexpr std::array<glm::vec3, 6> kWays = {{{1.0f, 0.11f, 0.07f},
                                                 {-1.0f, 0.13f, 0.05f},
                                                 {0.07f, 0.11f, 1.0f},
                                                 {0.05f, 0.13f, -1.0f},
                                                 {0.07f, 1.0f, 0.05f},
                                                 {0.05f, -1.0f, 0.07f}}};
    const auto isClosed = [&](const glm::vec3& way) {
        for (std::size_t i = piece.firstIndex; i < piece.firstIndex + piece.indexCount; i += 3) {
            if (StepsToTriangle(model, i, point, way) > 0.0f) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::count_if(kWays, isClosed) >= 5;
}

} // namespace

const Part& PartAt(const Model& model, std::size_t index)
{
    return *(std::ranges::upper_bound(model.parts, index, std::less(), &Part::firstIndex) - 1);
}

// A tenth of its pieces may be smaller still, or one screw would decide for a whole building.
float FinenessOf(const Model& model)
{
    std::vector<float> sizes(model.pieces.size());
    std::ranges::transform(model.pieces, sizes.begin(),
                           [](const Piece& piece) { return glm::length(piece.bounds.Size()); });
    std::ranges::sort(sizes);
    const glm::vec3 whole = model.bounds.Size();
    const float share = sizes.empty() ? 1.0f : 16.0f * sizes[sizes.size() / 10] / std::min({whole.x, whole.y, whole.z});
    return share < 1.0f ? std::max(share, 1e-4f) : 1.0f;
}

// Moeller and Trumbore 1997, "Fast, Minimum Storage Ray/Triangle Intersection".
float StepsToTriangle(const Model& model, std::size_t firstIndex, const glm::vec3& origin, const glm::vec3& direction)
{
    const auto corner = [&](std::size_t i) {
        return glm::dvec3(model.vertices[model.indices[firstIndex + i]].position);
    };
    const glm::dvec3 first = corner(1) - corner(0);
    const glm::dvec3 second = corner(2) - corner(0);
    const glm::dvec3 start = glm::dvec3(origin) - corner(0);
    const glm::dvec3 p = glm::cross(glm::dvec3(direction), second);
    const glm::dvec3 q = glm::cross(start, first);
    const glm::dvec3 found =
        glm::dvec3(glm::dot(start, p), glm::dot(glm::dvec3(direction), q), glm::dot(second, q)) / glm::dot(first, p);
    return found.x >= 0.0 && found.y >= 0.0 && found.x + found.y <= 1.0 ? static_cast<float>(found.z) : -1.0f;
}

// An emission map on a surface that also reflects light makes windows or lettering, and not a lamp.
bool Glows(const Model& model, const Piece& piece)
{
    const Material& material = model.materials.at(PartAt(model, piece.firstIndex).material);
    const std::optional<Appearance>& look = material.appearance;
    return look && (look->shading == Appearance::Shading::Unlit ||
                    (look->emission != glm::vec3(0.0f) &&
                     (!look->emissionMap.texture.image || look->emissionMap.texture.image == material.texture ||
                      glm::vec3(material.color) == glm::vec3(0.0f))));
}

std::vector<std::size_t> GlowingPiecesAround(const Model& model, std::span<const glm::vec3> points)
{
    constexpr int kMostTries = 16; // for each piece; one try goes through all its triangles
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        const Piece& piece = model.pieces[i];
        if (!PartAt(model, piece.firstIndex).castsShadow || !Glows(model, piece)) {
            continue;
        }
        const glm::vec3 margin = 0.05f * piece.bounds.Size();
        int tries = 0;
        if (std::ranges::any_of(points, [&](const glm::vec3& point) {
                return glm::clamp(point, piece.bounds.min - margin, piece.bounds.max + margin) == point &&
                       ++tries <= kMostTries && Encloses(model, piece, point);
            })) {
            found.push_back(i);
        }
    }
    return found;
}

void SwitchOffShadows(Model& model, std::span<const std::size_t> pieces)
{
    std::map<std::size_t, std::size_t> ends; // of each run of those pieces, by its first index
    for (const std::size_t number : std::set(pieces.begin(), pieces.end())) {
        const Piece& piece = model.pieces.at(number);
        const bool goesOn = !ends.empty() && ends.rbegin()->second == piece.firstIndex;
        (goesOn ? ends.rbegin()->second : ends[piece.firstIndex]) = piece.firstIndex + piece.indexCount;
    }
    std::vector<Part> parts;
    auto run = ends.begin();
    for (const Part& whole : model.parts) {
        for (std::size_t start = whole.firstIndex, end = start + whole.indexCount; start < end;) {
            run = std::find_if(run, ends.end(), [&](const auto& each) { return each.second > start; });
            const bool isOff = run != ends.end() && run->first <= start;
            const std::size_t stop = run == ends.end() ? end : std::min(end, isOff ? run->second : run->first);
            parts.push_back({start, stop - start, whole.material, whole.center, whole.castsShadow && !isOff});
            start = stop;
        }
    }
    model.parts = std::move(parts);
}

std::vector<std::size_t> FindPieces(const Model& model, const std::string& name)
{
    std::vector<std::size_t> found;
    std::set<std::string> others;
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        const std::vector<std::string>& names = model.pieces[i].names;
        if (std::ranges::count(names, name) > 0) {
            found.push_back(i);
        } else if (!names.empty() && others.size() < 20) {
            others.insert('"' + EscapeInvalidUtf8(names.front()) + '"');
        }
    }
    if (found.empty()) {
        throw Error(model.name + " has no part named \"" + name + "\"; " +
                    (others.empty() ? "its parts have no names" : "among its parts are " + Join(others, ", ")));
    }
    return found;
}

void SwitchOffShadow(Model& model, const std::string& name)
{
    SwitchOffShadows(model, FindPieces(model, name));
}

} // namespace gnomon
