#include "edit/Mouse.h"

#include <utility>

namespace gnomon::lab {

Viewport Mouse::GetViewport() const
{
    return {m_document.GetWorld().ViewFrom(m_app.GetCamera(), m_app.Aspect()), m_app.ScreenSize()};
}

RayTracer& Mouse::Tracer()
{
    if (!m_tracer) {
        m_tracer = std::make_unique<RayTracer>();
    }
    return *m_tracer;
}

std::optional<Hit> Mouse::HitAtPixel(glm::vec2 pixel)
{
    const Viewport viewport = GetViewport();
    Tracer().SetScene(m_document.GetWorld().objects, viewport.camera);
    std::optional<Hit> hit = Tracer().HitAtPixel(pixel, viewport.size);
    if (hit) {
        hit->position += viewport.camera.Eye();
    }
    return hit;
}

std::optional<std::size_t> Mouse::ObjectAt(glm::vec2 pixel)
{
    const std::optional<Hit> hit = HitAtPixel(pixel);
    return hit ? std::optional(hit->object) : std::nullopt;
}

Placing Mouse::PlacingAt(glm::vec2 pixel)
{
    const Camera& camera = m_app.GetCamera();
    const std::optional<Hit> hit = HitAtPixel(pixel);
    const glm::vec3 spot =
        hit ? hit->position : camera.position + 2.0f * camera.speed * GetViewport().RayThrough(pixel);
    const float halfHeight = glm::distance(spot, camera.position) * std::tan(glm::radians(0.5f * camera.fov));
    return {spot, 0.3f * (camera.orthographicHeight > 0.0f ? 0.5f * camera.orthographicHeight : halfHeight)};
}

Bounds Mouse::SelectedBounds() const
{
    const World& world = m_document.GetWorld();
    const Selection selection = m_document.selection;
    if (selection.kind == Selection::Kind::Object && selection.index < world.objects.size()) {
        return world.objects[selection.index].GetBox().WorldBounds();
    }
    Bounds bounds = world.SubjectBounds();
    if (const Light* light = SelectedLight(m_document.GetScene(), selection);
        light != nullptr && light->Type != LightType::Directional) {
        bounds.Add(light->Position); // a light is seen with what it shines on
    }
    return bounds;
}

bool Mouse::PressOnLight(glm::vec2 pixel)
{
    const Viewport viewport = GetViewport();
    const auto isAt = [&](const std::optional<glm::vec2>& handle) {
        return handle && glm::distance(*handle, pixel) < std::max(12.0f, viewport.size.y / 55.0f);
    };
    const Light* selected = SelectedLight(m_document.GetScene(), m_document.selection);
    if (selected != nullptr && selected->Type == LightType::Spot && isAt(viewport.PixelOf(viewport.AimOf(*selected)))) {
        m_action = Action::Aim;
        m_grip = viewport.AimOf(*selected);
        return true;
    }
    const std::vector<Light>& lights = m_document.GetScene().lights;
    for (std::size_t i = lights.size(); i-- > 0;) {
        const bool isSelected = m_document.selection == Selection{Selection::Kind::Light, i};
        if (const std::optional<glm::vec2> icon =
                HasOnlyADot(lights, i, isSelected) ? viewport.PixelOf(lights[i].Position) : viewport.IconOf(lights[i]);
            isAt(icon)) {
            m_document.selection = {Selection::Kind::Light, i};
            m_action = lights[i].Type == LightType::Directional ? Action::TurnSun : Action::Move;
            m_grip = lights[i].Position;
            return true;
        }
    }
    return false;
}

void Mouse::Press(MouseButton button, glm::vec2 pixel, bool withControl)
{
    m_pixel = m_from = pixel;
    m_hasMoved = m_isClick = false;
    if (button == MouseButton::Middle || withControl) {
        m_action = Action::Orbit;
        m_grip = SelectedBounds().Center();
        m_isClick = button == MouseButton::Left;
        return;
    }
    if (PressOnLight(pixel)) {
        return;
    }

    // The ground is easy to grab by mistake, so it moves only once it is selected.
    const std::optional<Hit> hit = HitAtPixel(pixel);
    const Selection before =
        std::exchange(m_document.selection, hit ? Selection{Selection::Kind::Object, hit->object} : Selection());
    const bool isGround = hit && m_document.GetWorld().objects.at(hit->object).GetBox().WorldBounds().Size().y == 0.0f;
    m_action = hit && (!isGround || before == m_document.selection) ? Action::Move : Action::Click;
    m_grip = hit ? hit->position : m_grip;
    m_isClick = true;
}

void Mouse::MoveTo(glm::vec2 pixel, bool withShift)
{
    m_pixel = pixel;
    m_hasMoved = m_hasMoved || glm::distance(pixel, m_from) > 4.0f; // a hand is never quite still in a click
    if (!m_hasMoved || m_action == Action::None) {
        return;
    }
    const glm::vec2 from = std::exchange(m_from, pixel);
    const Viewport viewport = GetViewport();
    Light* light = SelectedLight(m_document.GetScene(), m_document.selection);
    if (m_action == Action::Orbit) {
        const glm::vec2 degrees = 250.0f * (pixel - from) / viewport.size.y;
        Orbit(m_app.GetCamera(), m_grip, degrees.x, -degrees.y);
    } else if (m_action == Action::TurnSun && light != nullptr) {
        light->Direction = viewport.SunDirectionFor(pixel, light->Direction);
    } else if (m_action != Action::Click) {
        const glm::vec3 step = viewport.DragStep(m_grip, from, pixel, withShift);
        m_grip += step;
        if (m_action == Action::Move) {
            Move(m_document.GetScene(), m_document.selection, step);
        } else if (light != nullptr) {
            AimAt(*light, m_grip);
        }
    }
}

bool Mouse::Release()
{
    return std::exchange(m_action, Action::None) != Action::None && m_isClick && !m_hasMoved;
}

} // namespace gnomon::lab
