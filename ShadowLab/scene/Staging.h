#pragma once

#include "scene/Scene.h"

namespace gnomon::lab {

// For a scene that has a sky, and so needs no ambient light of its own.
Light DefaultSun();

// A scene around a bare model: its own lights alone, or else a ground, a sky and a sun; and its own camera.
// `bare` names its files, and `animation` is a choice for FindClip.
Scene StageModel(SceneObject bare, const Model& model, const std::string& animation);

// One of a model's cameras, in a scene that has the model.
SceneCamera PlaceCamera(Camera camera, const Model& model, const glm::mat4& worldFromModel);

// Throws an Error that names the model if these bounds are too large to draw.
void CheckCoordinates(const Bounds& bounds, const std::filesystem::path& model);

// Around the places where the model really goes. A clip's own bounds are too loose to frame it by.
Bounds BoundsInMotion(const Model& model, std::optional<std::size_t> clip);

// How a scene names this clip: by its name where that is unambiguous, and otherwise by its number.
decltype(SceneObject::animation) NameOfClip(const Model& model, std::optional<std::size_t> clip);

} // namespace gnomon::lab
