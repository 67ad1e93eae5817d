// The imported stage of a material that has an Appearance. The meanings are those of the glTF 2.0 specification.
#include "material_extras.glsl"

const int kBlinnShading = 0;
const int kMetallicRoughnessShading = 1;
const int kSpecularGlossinessShading = 2;
const int kUnlitShading = 3;

// For the normal, roughness, emission, occlusion and transmission maps: 0 if absent, or the set of texture coordinates.
const int kModelMaps[5] = int[](MODEL_MAPS);

struct ModelAppearance {
    float metallic;
    float roughness;
    vec3 reflectance;
    vec3 emission;
    float normalScale;
    float occlusionStrength;
    float transmission;
};

uniform ModelAppearance gModel;
uniform mat3 gModelUvTransforms[5];
uniform sampler2D gModelNormalMap, gModelRoughnessMap, gModelEmissionMap, gModelOcclusionMap, gModelTransmissionMap;

#if MODEL_STREAMS
uniform mat4 gWorld;
in vec4 vModelTangent;
in vec2 vModelSecondTexCoord;
#endif

vec2 ModelTexCoord(int map)
{
    vec2 uv = vTexCoord;
#if MODEL_STREAMS
    uv = kModelMaps[map] == 2 ? vModelSecondTexCoord : uv;
#endif
    return vec2(gModelUvTransforms[map] * vec3(uv, 1.0));
}

#define MODEL_TEXEL(sampler, map) (kModelMaps[map] == 0 ? vec4(1.0) : texture(sampler, ModelTexCoord(map)))

vec3 UnitOrZero(vec3 v)
{
    float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return largest > 0.0 ? normalize(v / largest) : v;
}

vec3 ModelMappedNormal(Surface surface)
{
    // The directions in which u and v grow, from how the position and the coordinates change between pixels. This also
    // holds where the texture is mirrored.
    vec2 uvRight = dFdx(ModelTexCoord(0));
    vec2 uvUp = dFdy(ModelTexCoord(0));
    float winding = sign(uvRight.x * uvUp.y - uvRight.y * uvUp.x);
    vec3 tangent = winding * (dFdx(vPosition) * uvUp.y - dFdy(vPosition) * uvRight.y);
    vec3 bitangent = winding * (dFdy(vPosition) * uvRight.x - dFdx(vPosition) * uvUp.x);

    vec3 front = normalize(vNormal);
    float handedness = dot(cross(front, UnitOrZero(tangent)), UnitOrZero(bitangent)) < 0.0 ? -1.0 : 1.0;
#if MODEL_STREAMS
    if (vModelTangent.xyz != vec3(0.0)) {
        mat3 world = mat3(UnitOrZero(gWorld[0].xyz), UnitOrZero(gWorld[1].xyz), UnitOrZero(gWorld[2].xyz));
        tangent = mat3(gWorld) * vModelTangent.xyz;
        handedness = vModelTangent.w * determinant(world) < 0.0 ? -1.0 : 1.0;
    }
#endif
    tangent = UnitOrZero(tangent - front * dot(front, tangent));

    vec3 stored = 2.0 * MODEL_TEXEL(gModelNormalMap, 0).xyz - 1.0;
    vec3 tilt = gModel.normalScale * (stored.x * tangent + stored.y * handedness * cross(front, tangent));
    return normalize(tilt + max(stored.z, 0.01) * front) * (dot(front, surface.normal) < 0.0 ? -1.0 : 1.0);
}

// Glass is blended, and does not refract. Blending scales all of its light by alpha, so the reflection is made
// stronger.
Surface ModelSeeThrough(Surface surface, float transmission)
{
    float cosine = abs(dot(surface.normal, normalize(surface.position)));
    float passes = 1.0 - FresnelReflectance(surface.specular, vec3(1.0), cosine).g;
    float opacity = 1.0 - 0.85 * transmission * passes * dot(surface.color, vec3(1.0 / 3.0));
    surface.alpha *= opacity;
    surface.color *= 1.0 - 0.4 * transmission;
    surface.specular = min(surface.specular / opacity, 1.0);
    return surface;
}

MaterialExtras GetMaterialExtras()
{
    vec4 texel = MODEL_TEXEL(gModelRoughnessMap, 1);
    float roughness = MODEL_SHADING == kSpecularGlossinessShading ? 1.0 - (1.0 - gModel.roughness) * texel.a
                                                                  : gModel.roughness * texel.g;
    return MaterialExtras(MODEL_SHADING == kUnlitShading ? vColor.rgb * TextureColor(vTexCoord).rgb
                                                         : gModel.emission * MODEL_TEXEL(gModelEmissionMap, 2).rgb,
                          mix(1.0, MODEL_TEXEL(gModelOcclusionMap, 3).r, gModel.occlusionStrength),
                          MODEL_SHADING == kBlinnShading ? -1.0 : max(roughness, 0.0));
}

Surface ImportedSurface(Surface surface)
{
    if (kModelMaps[0] != 0) {
        surface.normal = ModelMappedNormal(surface);
    }
    vec4 texel = MODEL_TEXEL(gModelRoughnessMap, 1);
    if (MODEL_SHADING == kMetallicRoughnessShading) {
        float metallic = gModel.metallic * texel.b;
        surface.specular = mix(gModel.reflectance, surface.color, metallic);
        surface.color *= 1.0 - metallic;
        surface.shininess = ShininessOfRoughness(GetMaterialExtras().roughness);
        surface = ModelSeeThrough(surface, gModel.transmission * MODEL_TEXEL(gModelTransmissionMap, 4).r);
    } else if (MODEL_SHADING == kSpecularGlossinessShading) {
        surface.specular = gModel.reflectance * texel.rgb;
        surface.color *= 1.0 - max(surface.specular.r, max(surface.specular.g, surface.specular.b));
        surface.shininess = ShininessOfRoughness(GetMaterialExtras().roughness);
    } else if (MODEL_SHADING == kUnlitShading) {
        surface.color = surface.specular = vec3(0.0);
    }
    return surface;
}
