#pragma once

#include <gnomon/core/Runtime.h>

#include <filesystem>

namespace gnomon {

// A key as such: W is W with or without Shift. Letters and digits have their ASCII codes, and stand for the keys'
// places on a US keyboard. With Control held, a letter is the one that the user's layout has there.
// clang-format off
enum class Key {
    None = 0,
    Space = ' ',
    Digit0 = '0', Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    A = 'A', B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Escape = 256, Enter, Tab, Backspace, Delete, Left, Right, Up, Down, PageUp, PageDown, Home, End, Shift, Control,
    F1 = 300, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
};
// clang-format on

enum class KeyState { Pressed, Released };
enum class MouseButton { Left, Right, Middle };

// What a backend tells a program. Mouse positions are in framebuffer pixels, from the top left.
class ICallbacks {
public:
    virtual ~ICallbacks() = default;

    // Draws one frame.
    virtual void RenderSceneCB() = 0;

    // Draws Dear ImGui windows over the frame. Screenshots leave them out, and headless runs never call this.
    virtual void OverlayCB() {}

    // Once when a key goes down and once when it comes up; holding it does not repeat.
    virtual void KeyboardCB(Key /*key*/, KeyState /*state*/) {}
    virtual void CharacterCB(char32_t /*typed*/) {}

    virtual void PassiveMouseCB(float /*x*/, float /*y*/) {}
    virtual void MouseCB(MouseButton /*button*/, KeyState /*state*/, float /*x*/, float /*y*/) {}
    virtual void WheelCB(float /*stepsAway*/) {}
    virtual void MouseLeftCB() {}

    // Keys that are down now will never be reported as released.
    virtual void FocusLostCB() {}

    // GLFW only. An Error thrown from here is shown, and the program carries on.
    virtual void DropCB(const std::filesystem::path& /*file*/) {}

    // The last call before the window goes. OpenGL still works here, and perhaps not afterwards.
    virtual void CloseCB() {}

    // The user has pressed Esc or closed the window. Return false to stay, perhaps to ask about unsaved work. Under
    // GLUT a window that is closed cannot stay, and only CloseCB comes.
    virtual bool MayQuitCB() { return true; }

    // Return true if the next frame would be the same as the last. No more are drawn then, until the user does
    // something or a file that the program has read is saved.
    virtual bool IsStillCB() { return false; }

    // The window system has lost the window's picture.
    virtual void UncoveredCB() {}
};

} // namespace gnomon
