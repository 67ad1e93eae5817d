#pragma once

#include <glm/glm.hpp>

namespace gnomon {

// DrawObjects tells this which eye a technique is about to draw from, since its lights are in camera-relative space.
class EyeListener {
public:
    virtual ~EyeListener() = default;
    virtual void MoveEye(const glm::vec3& eye) = 0;
};

} // namespace gnomon
