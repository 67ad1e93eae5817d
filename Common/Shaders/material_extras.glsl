// What a model file can say of a surface beyond a Surface. A G-buffer can store it, and material_light.glsl lights it.
#include "model/roughness.glsl"

struct MaterialExtras {
    vec3 emission;
    float occlusion; // the fraction of the ambient light that arrives
    float roughness; // ShininessOfRoughness turns it into Surface::shininess. Negative if it is not physically based.
};

MaterialExtras GetMaterialExtras();

#pragma stage(extras) // for an imported material, model/appearance.glsl has this function
MaterialExtras GetMaterialExtras()
{
    return MaterialExtras(vec3(0.0), 1.0, -1.0);
}
#pragma end_stage
