#pragma once

#include <gnomon/core/Camera.h>
#include <gnomon/core/Transform.h>

namespace gnomon {

// Where a mesh stands, for Pipeline::Orient. The names are ogldev's.
struct Orientation {
    glm::vec3 m_scale{1.0f};    // NOLINT(readability-identifier-naming)
    glm::vec3 m_rotation{0.0f}; // NOLINT(readability-identifier-naming)
    glm::vec3 m_pos{0.0f};      // NOLINT(readability-identifier-naming)
};

// Makes the matrices of a draw. The *world* matrix places a mesh, the *view* matrix looks at it from a camera or a
// light, and the *projection* leads to clip space. Give it an Object and a View, or spell out the parts as ogldev does.
class Pipeline {
public:
    // For an Object, or anything else that has a world matrix.
    template <class Placed>
    void SetObject(const Placed& object)
    {
        m_worldFromModel = object.WorldMatrix();
    }

    // The view and the projection, such as FitSpotView and App::CameraView give.
    void SetView(const View& view) { m_view = view; }

    // Whatever the order of these calls, a vertex is scaled, rotated about X, then Y, then Z, and translated. Angles
    // are in degrees. They replace what SetObject gave.
    void Scale(const glm::vec3& scale) { Orient({scale, m_orientation.m_rotation, m_orientation.m_pos}); }
    void Rotate(const glm::vec3& degrees) { Orient({m_orientation.m_scale, degrees, m_orientation.m_pos}); }
    void WorldPos(const glm::vec3& position) { Orient({m_orientation.m_scale, m_orientation.m_rotation, position}); }
    void Orient(const Orientation& orientation);

    void SetCamera(const glm::vec3& position, const glm::vec3& direction, const glm::vec3& up = {0, 1, 0});
    void SetPerspectiveProj(float verticalFov, float aspect, float zNear, float zFar);
    void SetOrthographicProj(float height, float aspect, float zNear, float zFar);
    void SetOrthographicProj(float left, float right, float bottom, float top, float zNear, float zFar);

    glm::mat4 GetWorldTrans() const { return m_worldFromModel; }
    glm::mat4 GetViewTrans() const { return m_view.viewFromWorld; }
    glm::mat4 GetProjTrans() const { return m_view.clipFromView; }
    glm::mat4 GetVPTrans() const { return m_view.clipFromWorld; }
    glm::mat4 GetWVPTrans() const { return m_view.clipFromWorld * m_worldFromModel; }

private:
    void SetProjection(const glm::mat4& clipFromView);

    Orientation m_orientation;
    glm::mat4 m_worldFromModel{1.0f};
    View m_view;
};

} // namespace gnomon
