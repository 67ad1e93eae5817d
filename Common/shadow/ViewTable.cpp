#include "shadow/ViewTable.h"

#include "core/Lamps.h"
#include "shadow/fit/Fit.h"

#include <glm/gtc/matrix_access.hpp>

namespace gnomon {
namespace {

using TableRow = std::array<glm::vec4, 3>;

constexpr std::size_t kRowsOfALight = 7;
constexpr TableRow kEmptyRow = {{{0, 2, 2, 0}, {0.5f, 0.5f, 0.5f, 0}, {1, 2, 0, 0}}}; // it holds no point
constexpr TableRow kDarkRow = {{{0, 0, 0, 0}, {0.5f, 0.5f, 0.5f, -1}, {1, 2, 0, 0}}}; // it holds all, and has no layer

// From camera-relative space to the light's, where z is the depth. The sun's has its origin at the eye.
TableRow LightSpaceRow(const Light& light, const View& view, const glm::dvec3& eye)
{
    const glm::dmat3 axes = ProjectionOf(light) == Projection::Cube
                                ? glm::dmat3(1.0)
                                : glm::dmat3(1, 0, 0, 0, 1, 0, 0, 0, -1) * glm::dmat3(view.viewFromWorld);
    const glm::dvec3 origin = view.IsPerspective() ? axes * (eye - glm::dvec3(light.Position)) : glm::dvec3(0.0);
    return {glm::vec4(glm::row(axes, 0), origin.x), {glm::row(axes, 1), origin.y}, {glm::row(axes, 2), origin.z}};
}

TableRow ViewRow(const AtlasTile& tile, const Light& light, int pageSize, const ShadowFilter& filter,
                 const glm::dvec3& eye)
{
    // A coarse view is used as far out as the kernel stays on it. A finer one leaves its whole border to the filter.
    const View& view = tile.view;
    const double border = filter.Border(light, tile.size);
    const double kernel = std::min((0.5 * filter.Kernel() + 1.0) / tile.size, border);
    const double used = 1.0 - 2.0 * (tile.kind == AtlasTile::Kind::Coarse ? kernel : border);

    const double scale = view.clipFromView[0][0];
    const glm::dvec3 eyeInView = view.IsPerspective() ? glm::dvec3(0.0) : view.viewFromWorld * glm::dvec4(eye, 1.0);
    const glm::dvec2 offset = view.IsPerspective() ? -glm::dvec2(view.clipFromView[2]) : scale * glm::dvec2(eyeInView);
    const double share = static_cast<double>(tile.size) / pageSize;
    return {
        glm::vec4(scale / used, offset / used, 0.5f * (1.0f - tile.opacity)),
        {glm::dvec2(tile.corner) / static_cast<double>(pageSize) + 0.5 * share, 0.5 * share * used, tile.layer},
        {double{view.zNear} + eyeInView.z, double{view.zFar} + eyeInView.z, share * border, TracedSource(light, {}).w}};
}

} // namespace

std::vector<glm::vec4> MakeViewTable(AtlasReport& atlas, std::span<const Light> lights, const ShadowFilter& filter,
                                     const glm::vec3& eye)
{
    std::vector<TableRow> rows;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        rows.resize(kRowsOfALight * i, kEmptyRow);
        rows.push_back({glm::vec4(0.0f), glm::vec4(0.0f), {0, 0, 0, 1}});
        rows.insert(rows.end(), ProjectionOf(lights[i]) == Projection::Cube ? 6 : 1,
                    std::ranges::count(atlas.darkLights, i) > 0 ? kDarkRow : kEmptyRow);
    }
    for (const AtlasTile* finer = nullptr; AtlasTile & tile : atlas.tiles) {
        const Light& light = lights[tile.light];
        std::size_t row = kRowsOfALight * tile.light + 1 + static_cast<std::size_t>(tile.face);
        if (finer != nullptr && finer->light == tile.light && finer->face == tile.face) {
            row = rows.size();
            rows.emplace_back();
            rows[finer->row][0].w += static_cast<float>(row);
        }
        rows[kRowsOfALight * tile.light] = LightSpaceRow(light, tile.view, eye);
        rows[row] = ViewRow(tile, light, atlas.pageSize, filter, eye);
        tile.row = row;
        finer = &tile;
    }
    std::vector<glm::vec4> texels;
    std::ranges::for_each(rows, [&](const TableRow& row) { texels.insert(texels.end(), row.begin(), row.end()); });
    return texels;
}

} // namespace gnomon
