#include "ui/Markers.h"

#include <glm/gtc/constants.hpp>
#include <imgui.h>

namespace gnomon::lab {
namespace {

constexpr ImU32 kOutline = IM_COL32(20, 20, 25, 200); // so that a marker shows on any ground
constexpr ImU32 kLight = IM_COL32(255, 215, 80, 255);
constexpr ImU32 kSelected = IM_COL32(255, 255, 255, 255);
constexpr ImU32 kProbe = IM_COL32(255, 110, 20, 255);
constexpr ImU32 kBlocked = IM_COL32(90, 170, 255, 255);

ImDrawList& Canvas()
{
    return *ImGui::GetBackgroundDrawList();
}

float Unit()
{
    return ImGui::GetFontSize() / 13.0f;
}

void Line(glm::vec2 from, glm::vec2 to, ImU32 color)
{
    Canvas().AddLine({from.x, from.y}, {to.x, to.y}, kOutline, 3.2f * Unit());
    Canvas().AddLine({from.x, from.y}, {to.x, to.y}, color, 1.5f * Unit());
}

void Line(const Viewport& viewport, const glm::vec3& from, const glm::vec3& to, ImU32 color)
{
    if (const auto pixels = viewport.PixelsOf(from, to)) {
        Line((*pixels)[0], (*pixels)[1], color);
    }
}

void Ring(const std::optional<glm::vec2>& at, float radius, ImU32 color)
{
    if (at) {
        Canvas().AddCircle({at->x, at->y}, radius * Unit(), kOutline, 0, 4.0f * Unit());
        Canvas().AddCircle({at->x, at->y}, radius * Unit(), color, 0, 2.0f * Unit());
    }
}

// `anchor` is the point of the label that lies at `at`, from 0 to 1 across it.
void Label(glm::vec2 at, const std::string& text, glm::vec2 anchor)
{
    const glm::vec2 padding(5.0f * Unit(), 3.0f * Unit());
    const glm::vec2 size = glm::vec2(ImGui::CalcTextSize(text.c_str()).x, ImGui::GetFontSize()) + 2.0f * padding;
    at -= anchor * size;
    Canvas().AddRectFilled({at.x, at.y}, {at.x + size.x, at.y + size.y}, kOutline, 3.0f * Unit());
    Canvas().AddText({at.x + padding.x, at.y + padding.y}, kSelected, text.c_str());
}

glm::vec2 Around(float turns)
{
    return {std::cos(glm::two_pi<float>() * turns), std::sin(glm::two_pi<float>() * turns)};
}

// A selected light's reaches its aiming handle.
void DrawCone(const Light& light, const Viewport& viewport, bool isSelected)
{
    const glm::vec3 aim = viewport.AimOf(light);
    const glm::vec3 axis = (isSelected ? 1.0f : 0.2f) * (aim - light.Position);
    const glm::mat3 across(ViewFromWorld({}, light.Direction));
    const float radius = glm::length(axis) * std::tan(glm::radians(std::min(light.Cutoff, 75.0f)));
    const auto rim = [&](int step) {
        return light.Position + axis + glm::vec3(radius * Around(static_cast<float>(step) / 24.0f), 0.0f) * across;
    };
    for (int step = 0; step < 24; ++step) {
        Line(viewport, rim(step), rim(step + 1), kLight);
        if (step % 6 == 0) {
            Line(viewport, light.Position, rim(step), kLight);
        }
    }
    if (isSelected) {
        Line(viewport, light.Position, aim, kSelected);
        Ring(viewport.PixelOf(aim), 7.0f, kSelected);
    }
}

void DrawLight(const Light& light, std::size_t number, const Viewport& viewport, bool isSelected)
{
    const glm::vec2 icon = viewport.IconOf(light);
    if (light.Type == LightType::Spot) {
        DrawCone(light, viewport, isSelected);
    }
    for (int ray = 0; ray < 8 && light.Type != LightType::Spot; ++ray) {
        const glm::vec2 outward = Unit() * Around(static_cast<float>(ray) / 8.0f);
        Line(icon + 11.0f * outward, icon + 16.0f * outward, kLight);
    }
    if (const glm::vec2 arrow = 0.25f * (viewport.SunBallCenter() - icon); light.Type == LightType::Directional) {
        Line(icon, icon + arrow, kLight);
        for (const float side : {-0.12f, 0.12f}) {
            Line(icon + arrow, icon + 0.8f * arrow + side * glm::vec2(-arrow.y, arrow.x), kLight);
        }
    }
    Canvas().AddCircleFilled({icon.x, icon.y}, 9.0f * Unit(), kLight);
    Ring(icon, 9.0f, isSelected ? kSelected : kLight);
    Canvas().AddText({icon.x - 3.0f * Unit(), icon.y - 7.0f * Unit()}, kOutline, std::to_string(number).c_str());
}

} // namespace

void DrawSceneMarkers(const Document& document, const Viewport& viewport)
{
    const World& world = document.GetWorld();
    const Selection selection = document.selection;
    if (selection.kind == Selection::Kind::Object && selection.index < world.objects.size()) {
        const Box box = world.objects[selection.index].GetBox();
        const auto corner = [&](unsigned i) {
            return glm::vec3(box.worldFromLocal * glm::vec4(box.bounds.Corners().at(i), 1.0f));
        };
        for (unsigned i = 0; i < 8; ++i) {
            for (const unsigned axis : {1U, 2U, 4U}) {
                if ((i & axis) == 0) {
                    Line(viewport, corner(i), corner(i | axis), kSelected);
                }
            }
        }
    }
    for (std::size_t i = 0; i < world.scene.lights.size(); ++i) {
        const bool isSelected = selection == Selection{Selection::Kind::Light, i};
        if (!HasOnlyADot(world.scene.lights, i, isSelected)) {
            DrawLight(world.scene.lights[i], i, viewport, isSelected);
        } else if (const std::optional<glm::vec2> at = viewport.PixelOf(world.scene.lights[i].Position)) {
            Canvas().AddCircleFilled({at->x, at->y}, 1.5f * Unit(), kLight);
        }
    }
}

void DrawProbeMarkers(const ProbeReport& probe, const Viewport& viewport)
{
    if (probe.lines.empty()) {
        return;
    }
    if (probe.ray) {
        const auto& [from, to, blocker] = *probe.ray;
        Line(viewport, blocker.value_or(from), to, kLight);
        if (blocker) {
            Line(viewport, from, *blocker, kBlocked);
            Ring(viewport.PixelOf(*blocker), 4.0f, kBlocked);
            if (const std::optional<glm::vec2> pixel = viewport.PixelOf(*blocker)) {
                Label(*pixel + 8.0f * Unit() * glm::vec2(1, -1), "blocker", {0, 1});
            }
        }
    }
    Ring(glm::vec2(probe.pixel) + 0.5f, 6.0f, kProbe);
}

void DrawWipeLabels(const std::string& left, const std::string& right, float wipe)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const glm::vec2 foot(wipe * display.x, display.y - 10.0f * Unit());
    Label(foot - glm::vec2(6.0f * Unit(), 0.0f), left, {1, 1});
    Label(foot + glm::vec2(6.0f * Unit(), 0.0f), right, {0, 1});
}

} // namespace gnomon::lab
