#pragma once

#include "gl/ShaderSource.h"

namespace gnomon {

// In a fragment shader, llvmpipe 22 fetches every float of a uniform again for every pixel, whereas a flat input costs
// it almost nothing. So on a software renderer, a single light and a few light views travel from the vertex shader as
// flat outputs. Shaders/software has the stages for that. This puts them into a recipe that can use them, and returns
// whether it has.
//
// It changes no result. SetDefine("SOFTWARE", 0) turns it off.
bool AddSoftwareShortcut(ShaderRecipe& recipe, const ShaderWords& inVertex, const ShaderWords& inFragment);

} // namespace gnomon
