#pragma once

#include <gnomon/core/Runtime.h>

#include <glm/glm.hpp>

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace gnomon {

// The value of a GLSL uniform. A vector sets an array, from its first element on. A sampler or a bool takes an int.
using UniformValue = std::variant<int, float, glm::vec2, glm::vec3, glm::vec4, glm::mat3, glm::mat4, unsigned,
                                  std::vector<int>, std::vector<float>, std::vector<glm::vec2>, std::vector<glm::vec3>,
                                  std::vector<glm::vec4>, std::vector<glm::mat3>, std::vector<glm::mat4>>;

using UniformValues = std::map<std::string, UniformValue>; // by name

} // namespace gnomon
