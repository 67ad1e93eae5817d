#include <gnomon/core/Pipeline.h>

#include <glm/gtc/matrix_transform.hpp>

namespace gnomon {

void Pipeline::Orient(const Orientation& orientation)
{
    m_orientation = orientation;
    m_worldFromModel = ComposeTransform(orientation.m_pos, orientation.m_rotation, orientation.m_scale);
}

void Pipeline::SetCamera(const glm::vec3& position, const glm::vec3& direction, const glm::vec3& up)
{
    m_view.viewFromWorld = ViewFromWorld(position, direction, up);
    SetProjection(m_view.clipFromView);
}

void Pipeline::SetPerspectiveProj(float verticalFov, float aspect, float zNear, float zFar)
{
    SetProjection(glm::perspective(glm::radians(verticalFov), aspect, zNear, zFar));
}

void Pipeline::SetOrthographicProj(float height, float aspect, float zNear, float zFar)
{
    const glm::vec2 half = 0.5f * height * glm::vec2(aspect, 1.0f);
    SetProjection(glm::ortho(-half.x, half.x, -half.y, half.y, zNear, zFar));
}

void Pipeline::SetOrthographicProj(float left, float right, float bottom, float top, float zNear, float zFar)
{
    SetProjection(glm::ortho(left, right, bottom, top, zNear, zFar));
}

void Pipeline::SetProjection(const glm::mat4& clipFromView)
{
    m_view.clipFromView = clipFromView;
    m_view.clipFromWorld = m_view.ClipFrom(glm::mat4(1.0f));
}

} // namespace gnomon
