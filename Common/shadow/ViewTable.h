#pragma once

#include <gnomon/shadow/ShadowSystem.h>

namespace gnomon {

// The views as Shaders/view_table.glsl describes them, for positions that are measured from `eye`. Sets each tile's
// row.
std::vector<glm::vec4> MakeViewTable(AtlasReport& atlas, std::span<const Light> lights, const ShadowFilter& filter,
                                     const glm::vec3& eye);

} // namespace gnomon
