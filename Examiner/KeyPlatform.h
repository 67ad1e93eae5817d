#pragma once

#include <X11/Xlib.h>
#include <poll.h>
#include <unistd.h>

#include <array>

namespace gnomon::examine {

// Returns once F9 is down, or a line has been typed in the terminal. Under Wayland only the terminal can be heard.
inline void WaitForKey()
{
    constexpr KeySym kF9 = 0xFFC6;
    Display* display = XOpenDisplay(nullptr);
    const unsigned code = display != nullptr ? XKeysymToKeycode(display, kF9) : 0;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    for (std::array<char, 32> keys{}; ((static_cast<unsigned char>(keys.at(code / 8)) >> (code % 8)) & 1U) == 0;) {
        if (char letter = 0; poll(&input, 1, 4) > 0 && read(input.fd, &letter, 1) <= 0) {
            input.fd = -1; // it has ended
        } else if (letter == '\n') {
            return;
        }
        if (display != nullptr) {
            XQueryKeymap(display, keys.data());
        }
    }
}

} // namespace gnomon::examine
