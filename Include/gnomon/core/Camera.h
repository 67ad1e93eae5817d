#pragma once

#include <gnomon/core/View.h>

namespace gnomon {

// A flying camera. Angles are in degrees.
struct Camera {
    glm::vec3 position{0.0f};
    glm::vec3 direction{0.0f, 0.0f, -1.0f}; // of any length
    float fov = 60.0f;                      // vertical
    float zNear = 0.1f;
    float zFar = 200.0f;
    float speed = 8.0f; // world units a second

    float orthographicHeight = 0.0f; // above 0 there is no perspective, and the picture is this many world units high
    glm::vec3 up{0.0f, 1.0f, 0.0f};  // the top of the picture. Turn sets it level again.

    // `way` is (right, up, forward); up is the world's +Y. Only its direction counts, so diagonals are no faster.
    void Move(const glm::vec3& way, float seconds);

    // Stops short of straight up and straight down, where left and right would swap.
    void Turn(float right, float upward);

    // Positive steps narrow the field of view.
    void Zoom(float steps);

    View GetView(float aspect) const;
};

} // namespace gnomon
