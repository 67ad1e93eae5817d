#pragma once

#include "support/Process.h"

#include <optional>

namespace gnomon::test {

// A virtual display of the test's own, with one of our programs running on it.
class Desktop {
public:
    explicit Desktop(bool withWindowManager = false, const std::string& size = "1024x768");

    Words Environment() const { return {"DISPLAY=" + m_display}; }

    // Returns once the program draws, with the pointer over its window.
    void Start(const std::string& program, const Words& arguments, const Words& environment = {});
    void StartCommand(const Words& command, const std::string& title = "Tutorial|ShadowLab|Lesson");
    Process& App() { return *m_app; }
    const std::string& Window() const { return m_window; }

    // Runs xdotool, and returns what it prints.
    std::string Do(const Words& arguments) const;
    void Click(int x, int y);

    // Does each of these in turn, and after each waits until the program has drawn frames with it.
    void Step(std::initializer_list<Words> actions);

    // Whether the program comes to use almost no processor time.
    bool ComesToRest() const;

    // Has the program save a screenshot with F12, which also shows that it has dealt with all that came before.
    Image Snap();

    // What is on the display, overlay and all.
    Image Look() const;

    void CloseWindow() const;
    void Drop(const std::string& file) const;
    bool IsPointerGrabbed() const;

    // Presses Escape. Throws unless the program ends with 0.
    Outcome Quit();

private:
    Process m_server;
    std::string m_display;
    std::unique_ptr<Process> m_windowManager;
    std::unique_ptr<Process> m_app;
    std::string m_window;
    int m_snaps = 0;
};

} // namespace gnomon::test
