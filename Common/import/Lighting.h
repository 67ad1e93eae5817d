#pragma once

#include <gnomon/scene/Model.h>

namespace gnomon {

// Makes a file's own lights and cameras ready for use: it leaves out those that cannot work, picks the camera to start
// from, lets light out of glowing meshes, and sets the brightness. `file` is for warnings.
void PrepareLightsAndCameras(Model& model, const std::filesystem::path& file);

// What a light gives to a point that faces it, if nothing is in the way. It follows Shaders/lights.glsl.
float LightArriving(const Light& light, const glm::vec3& point);

// What all of the model's lights are to be multiplied by, so that what its camera sees is neither dark nor burnt out.
double ChooseExposure(const Model& model);

} // namespace gnomon
