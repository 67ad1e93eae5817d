#include <gnomon/shadow/ShadowMapTechnique.h>

#include "gl/Names.h"

namespace gnomon {
namespace {

const UniformName kLightClipFromModel("gWVP");

// In steps of the depth buffer. It covers rounding, which is all there is where a surface faces the light squarely.
constexpr float kRoundingSteps = 16.0f;

} // namespace

ShadowMapTechnique::ShadowMapTechnique() : Technique("ShadowMapTechnique")
{
    AddShader(GL_VERTEX_SHADER, DataPath("Shaders/shadow_map.vert"));
    AddShader(GL_FRAGMENT_SHADER, DataPath("Shaders/shadow_map.frag"));
    SetDefine("CUT_OUT", 0); // as most meshes will set them
    SetDefine("TEXTURED", 0);
    SetDefine("GLOSSY", 0);
    Finalize();
}

void ShadowMapTechnique::SetWVP(const glm::mat4& wvp)
{
    SetMatrix(kLightClipFromModel, wvp);
}

DepthBias::DepthBias(float slopeTexels)
{
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(slopeTexels, kRoundingSteps);

    // A caster nearer than the near plane is flattened onto it, and so still casts.
    glEnable(GL_DEPTH_CLAMP);
}

DepthBias::~DepthBias()
{
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

} // namespace gnomon
