#include "app/BusyWindow.h"

#include "app/HelpPanel.h"
#include "core/LongTask.h"
#include <gnomon/gl/Driver.h>

#include <cstdlib>
#include <iostream>
#include <utility>

namespace gnomon {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

BusyWindow::BusyWindow(IBackend& backend, Screen& screen, Overlay& overlay, std::function<bool()> mayQuit)
    : m_backend(backend), m_screen(screen), m_overlay(overlay), m_mayQuit(std::move(mayQuit))
{
    m_screen.Bind();
    glClear(GL_COLOR_BUFFER_BIT);
    WhileWaiting() = [this] {
        if (steady_clock::now() - m_resumed > 500ms && steady_clock::now() - m_lastShown > 100ms) {
            m_hasMissedEvents = true;
            m_backend.PollEvents(*this);
            RenderSceneCB();
            m_lastShown = steady_clock::now();
        }
    };
}

BusyWindow::~BusyWindow()
{
    WhileWaiting() = nullptr;
}

bool BusyWindow::Resume()
{
    m_resumed = steady_clock::now();
    return std::exchange(m_hasMissedEvents, false);
}

void BusyWindow::RenderSceneCB()
{
    const int drawing = DriverLimit(GL_DRAW_FRAMEBUFFER_BINDING);
    const int reading = DriverLimit(GL_READ_FRAMEBUFFER_BINDING);
    m_screen.CopyToWindow();
    if (m_screen.IsInWindow()) { // the last picture is gone
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    m_overlay.BeginFrame(m_screen.size, m_backend.ContentScale(), 0.1f);
    DrawLoadingMessage(static_cast<int>((steady_clock::now() - m_resumed) / 1s));
    m_overlay.EndFrame();
    m_backend.SwapBuffers();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(drawing));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(reading));
}

void BusyWindow::KeyboardCB(Key key, KeyState state)
{
    if (key == Key::Escape && state == KeyState::Pressed && MayQuitCB()) {
        CloseCB();
    }
}

// Assimp cannot be stopped halfway, and an ordinary exit would destroy what it is using. A load writes no file.
void BusyWindow::CloseCB()
{
    std::cout.flush();
    std::_Exit(0);
}

} // namespace gnomon
