// What any fragment shader of a LightingTechnique starts from.
#include "light_list.glsl"
#include "material.glsl"

#define HAS_MESH_INPUTS
in vec3 vPosition;
in vec3 vNormal;
in vec2 vTexCoord;
in vec4 vColor;

// How much of light number `light` reaches the surface, from 0 in full shadow to 1. The visibility stage defines it.
float LightVisibility(int light, Surface surface, vec3 toLight);

#pragma stage(surface)
// Material::surface can change the colour, the normal or the highlight here. It can read the inputs above.
Surface ModifySurface(Surface surface)
{
    return surface;
}
#pragma end_stage

#pragma stage(imported)
// A model file's normal map and metal come in here, with model/appearance.glsl.
Surface ImportedSurface(Surface surface)
{
    return surface;
}
#pragma end_stage

// The surface under this fragment.
Surface GetUncutSurface()
{
    Surface surface;
    surface.position = vPosition;

    // The derivatives of the position lie in the triangle. gl_FragCoord.w is 1 / depth, which keeps their product
    // within a float's range in scenes of any size.
    surface.faceNormal =
        FACE_SIDE * normalize(cross(dFdx(vPosition) * gl_FragCoord.w, dFdy(vPosition) * gl_FragCoord.w));
    surface.normal = normalize(dot(vNormal, surface.faceNormal) < -0.01 ? -vNormal : vNormal);

    vec4 color = vColor * TextureColor(vTexCoord);
    surface.color = color.rgb;
    surface.alpha = color.a;
    surface.specular = GLOSSY == 1 ? gMaterial.specular : vec3(0.0);
    surface.shininess = gMaterial.shininess;
    return ModifySurface(ImportedSurface(surface));
}

// Best called last: derivatives, and so mip levels, are undefined once a neighbouring fragment has been discarded.
void DiscardIfHole()
{
#if CUT_OUT
    if (vColor.a * TextureColor(vTexCoord).a < gMaterial.alphaCutoff) {
        discard;
    }
#endif
}

// Both at once, for a shader that takes no derivative afterwards.
Surface GetSurface()
{
    Surface surface = GetUncutSurface();
    DiscardIfHole();
    return surface;
}
