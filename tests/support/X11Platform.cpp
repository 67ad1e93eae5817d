// Desktop.h, on Xvfb.
#include "support/Desktop.h"

#include <gnomon/core/Text.h>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <array>

namespace gnomon::test {
namespace {

using Connection = std::unique_ptr<Display, decltype(&XCloseDisplay)>;

Connection Connect(const std::string& name)
{
    Connection connection(XOpenDisplay(name.c_str()), XCloseDisplay);
    if (!connection) {
        throw std::runtime_error("cannot connect to " + name);
    }
    return connection;
}

Atom Name(const Connection& x, const char* name)
{
    return XInternAtom(x.get(), name, False);
}

void Send(const Connection& x, const std::string& window, const char* type, const std::array<unsigned long, 5>& data)
{
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = std::stoul(window);
    event.xclient.message_type = Name(x, type);
    event.xclient.format = 32;
    std::ranges::transform(data, std::begin(event.xclient.data.l),
                           [](unsigned long item) { return static_cast<long>(item); });
    XSendEvent(x.get(), event.xclient.window, False, NoEventMask, &event);
    XFlush(x.get());
}

void Require(bool happened, const std::string& what)
{
    if (!happened) {
        throw std::runtime_error("gave up waiting for " + what);
    }
}

} // namespace

Desktop::Desktop(bool withWindowManager, const std::string& size)
    : m_server({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp", "-noreset"})
{
    Require(Eventually([&] { return m_server.OutputSoFar().ends_with('\n'); }), "Xvfb");
    m_display = ":" + std::string(Trim(m_server.OutputSoFar()));
    if (withWindowManager) {
        m_windowManager = std::make_unique<Process>(
            Environment() + Words{"XDG_CACHE_HOME=.", "openbox", "--sm-disable", "--startup", "echo ready"});
        Require(Eventually([&] { return m_windowManager->OutputSoFar().ends_with("ready\n"); }), "openbox");
    }
}

void Desktop::Start(const std::string& program, const Words& arguments, const Words& environment)
{
    StartCommand(environment + Words{Bin(program), "--stats"} + arguments);
}

void Desktop::StartCommand(const Words& command, const std::string& title)
{
    m_app = std::make_unique<Process>(Environment() + command);
    m_snaps = 0;
    Require(Eventually([&] {
                const std::string found = Do({"search", "--onlyvisible", "--name", title});
                m_window = Trim(found.substr(0, found.find('\n')));
                return !m_window.empty();
            }),
            "a window: " + m_app->ErrorsSoFar());
    if (!m_windowManager) {
        Do({"windowmove", m_window, "0", "0"});
    }
    Do({"mousemove", "--window", m_window, "400", "280"});
    if (m_windowManager) {
        Do({"windowactivate", "--sync", m_window});
    }
    Snap();
    Snap(); // the first may have come before the first frame
}

std::string Desktop::Do(const Words& arguments) const
{
    return RunCommand(Environment() + Words{"xdotool"} + arguments).out;
}

void Desktop::Click(int x, int y)
{
    Step({{"mousemove", "--window", m_window, std::to_string(x), std::to_string(y)}, {"click", "1"}});
}

void Desktop::Step(std::initializer_list<Words> actions)
{
    for (const Words& action : actions) {
        Do(action);
        for (int frames = 0; frames < 4; ++frames) { // the overlay takes one event in a frame, and answers in the next
            Snap();
        }
    }
}

bool Desktop::ComesToRest() const
{
    return Eventually([&] {
        const double before = m_app->ProcessorSeconds();
        return !Eventually([&] { return m_app->ProcessorSeconds() > before + 0.03; }, 1.0);
    });
}

Image Desktop::Snap()
{
    const auto name = [](int number) { return "screenshot-" + std::to_string(number) + ".png"; };

    // A window takes no keys while it shows that it is loading, which on a slow machine even a small scene can cause.
    int presses = 0;
    do {
        Require(++presses <= 6, name(m_snaps + 1) + m_app->ErrorsSoFar());
        Do({"key", "F12"});
    } while (!m_app->ComesToPrint(name(m_snaps + 1), 5.0));
    do {
        ++m_snaps;
    } while (--presses > 0 &&
             m_app->ComesToPrint(name(m_snaps + 1), 2.0)); // the earlier presses may only have been late
    return ReadImage(m_app->Folder() / name(m_snaps));
}

Image Desktop::Look() const
{
    const Connection x = Connect(m_display);
    XWindowAttributes window{};
    XGetWindowAttributes(x.get(), std::stoul(m_window), &window);
    XImage* seen = XGetImage(x.get(), std::stoul(m_window), 0, 0, static_cast<unsigned>(window.width),
                             static_cast<unsigned>(window.height), AllPlanes, ZPixmap);
    Image image(window.width, window.height);
    for (int i = 0; i < window.width * window.height; ++i) {
        const unsigned long pixel = XGetPixel(seen, i % window.width, i / window.width);
        image.At(i % window.width, i / window.width) = glm::u8vec4(pixel >> 16U, pixel >> 8U, pixel, 255);
    }
    XDestroyImage(seen);
    return image;
}

void Desktop::CloseWindow() const
{
    const Connection x = Connect(m_display);
    Send(x, m_window, "WM_PROTOCOLS", {Name(x, "WM_DELETE_WINDOW")});
}

// The part of a file manager in the XDND protocol.
void Desktop::Drop(const std::string& file) const
{
    const Connection x = Connect(m_display);
    const ::Window source = XCreateSimpleWindow(x.get(), DefaultRootWindow(x.get()), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x.get(), Name(x, "XdndSelection"), source, CurrentTime);
    Send(x, m_window, "XdndEnter", {source, 5UL << 24U, Name(x, "text/uri-list")});
    Send(x, m_window, "XdndDrop", {source});

    XEvent event{};
    Require(Eventually([&] { return XCheckTypedEvent(x.get(), SelectionRequest, &event) == True; }), "the drop");
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string uri = "file://" + file + "\r\n";
    XChangeProperty(x.get(), request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
    event.xselection = {
        SelectionNotify,  0,           True, x.get(), request.requestor, request.selection, request.target,
        request.property, request.time};
    XSendEvent(x.get(), request.requestor, False, NoEventMask, &event);
    Require(Eventually([&] { return XCheckTypedEvent(x.get(), ClientMessage, &event) == True; }),
            "the end of the drop");
}

bool Desktop::IsPointerGrabbed() const
{
    const Connection x = Connect(m_display);
    return XGrabPointer(x.get(), DefaultRootWindow(x.get()), False, 0, GrabModeAsync, GrabModeAsync, None, None,
                        CurrentTime) != GrabSuccess;
}

Outcome Desktop::Quit()
{
    Do({"key", "Escape"});
    Outcome outcome = m_app->Wait(30.0);
    Require(outcome.status == 0, "exit status 0: " + outcome.err);
    return outcome;
}

} // namespace gnomon::test
