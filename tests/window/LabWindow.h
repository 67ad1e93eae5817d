#pragma once

#include "support/Desktop.h"
#include "support/Pixels.h"
#include "window/FindLabel.h"
#include <gnomon/core/Files.h>

namespace gnomon::test {

inline std::string SceneWith(const std::string& shape)
{
    return "# by hand\ncamera = {position = [0, 6, 10], look_at = [0, 1, 0]}\nshadows = {size = 256}\n"
           "object = [{shape = 'plane', scale = 20}, {shape = '" +
           shape +
           "', position = [0, 2, 0], scale = 2}]\n"
           "light = [{type = 'directional', direction = [1, -1, 0]}]\n";
}

class LabWindow : public testing::TestWithParam<const char*> {
protected:
    void Start(const Words& arguments = {}, const std::string& backend = GetParam())
    {
        desktop.Start("shadowlab", Words{file, "--backend", backend, "--size", "800x500"} + arguments,
                      {"XDG_DATA_HOME=" + data.Path().string()});
    }

    std::string Title() const { return desktop.Do({"getwindowname", desktop.Window()}); }

    bool ComesToShow(const Words& arguments)
    {
        const Image expected = Screenshot("shadowlab", Words{"--size", "800x500"} + arguments);
        return Eventually([&] { return CountDifferent(desktop.Snap(), expected) == 0; }, 40.0);
    }

    bool ComesToSay(const std::string& text)
    {
        return Eventually([&] {
            return (desktop.App().OutputSoFar() + desktop.App().ErrorsSoFar()).find(text) != std::string::npos;
        });
    }

    void Press(const std::string& keys) { desktop.Step({{"key", keys}}); }

    void Click(const std::string& label)
    {
        const glm::ivec2 at = FindLabel(desktop, label);
        desktop.Click(at.x, at.y);
    }

    // Into the first field of the row with this label. That starts where the panel's first button does.
    void TypeNumber(const std::string& label, const std::string& number)
    {
        const std::string x = std::to_string(FindLabel(desktop, "box").x);
        const std::string y = std::to_string(FindLabel(desktop, label).y);
        desktop.Step({{"mousemove", "--window", desktop.Window(), x, y},
                      {"keydown", "ctrl"},
                      {"click", "1"},
                      {"keyup", "ctrl"},
                      {"type", number}});
    }

    TempFolder folder;
    TempFolder data;
    std::string file = folder.Write("scene.toml", SceneWith("box"));
    Desktop desktop;
};

} // namespace gnomon::test
