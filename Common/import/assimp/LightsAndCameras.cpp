#include "import/assimp/Geometry.h"

#include <assimp/scene.h>

#include <span>

namespace gnomon {

void AddLightsAndCameras(const aiScene& scene, const NodesByName& nodes, Source& source)
{
    const std::vector<glm::mat4> modelFromNodes = RootFromNodes(source.nodes);
    const auto placeOf = [&](const aiString& name) {
        return nodes.contains(name.C_Str()) ? modelFromNodes[nodes.at(name.C_Str())] : glm::mat4(1.0f);
    };
    const std::map<aiLightSourceType, LightType> types = {{aiLightSource_DIRECTIONAL, LightType::Directional},
                                                          {aiLightSource_POINT, LightType::Point},
                                                          {aiLightSource_SPOT, LightType::Spot}};
    for (const aiLight* from : std::span(scene.mLights, scene.mNumLights)) {
        if (types.contains(from->mType)) {
            Light& light = source.lights.emplace_back();
            light.Type = types.at(from->mType);
            light.Color = {from->mColorDiffuse.r, from->mColorDiffuse.g, from->mColorDiffuse.b};
            light.Position = placeOf(from->mName) * glm::vec4(ToGlm(from->mPosition), 1.0f);
            light.Direction = placeOf(from->mName) * glm::vec4(ToGlm(from->mDirection), 0.0f);
            light.Attenuation = {from->mAttenuationConstant, from->mAttenuationLinear, from->mAttenuationQuadratic};
            light.Cutoff = 0.5f * glm::degrees(from->mAngleOuterCone);
            light.InnerCutoff = 0.5f * glm::degrees(from->mAngleInnerCone);
        }
    }
    for (const aiCamera* from : std::span(scene.mCameras, scene.mNumCameras)) {
        const float aspect = from->mAspect > 0.0f ? from->mAspect : 4.0f / 3.0f; // that of these formats' time
        source.cameras.push_back(
            {from->mName.C_Str(),
             {.position = placeOf(from->mName) * glm::vec4(ToGlm(from->mPosition), 1.0f),
              .direction = placeOf(from->mName) * glm::vec4(ToGlm(from->mLookAt), 0.0f),
              .fov = glm::degrees(2.0f * std::atan(std::tan(0.5f * from->mHorizontalFOV) / aspect)),
              .orthographicHeight = 2.0f * from->mOrthographicWidth / aspect}});
    }
}

} // namespace gnomon
