#include "app/Stats.h"

#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <iostream>

namespace gnomon {
namespace {

double MillisecondsSince(std::chrono::steady_clock::time_point start)
{
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void PrintVector(const char* name, const glm::vec3& vector)
{
    std::cout << name << ": " << vector.x << ' ' << vector.y << ' ' << vector.z << '\n';
}

} // namespace

// The processor time used so far stands for the time before main, which goes into loading libraries.
Stats::Stats(bool timesFrames)
    : m_timesFrames(timesFrames), m_programStart(std::chrono::steady_clock::now() -
                                                 std::chrono::milliseconds(std::clock() / (CLOCKS_PER_SEC / 1000)))
{
}

void Stats::BeginFrame()
{
    Counters() = {};
    m_frameStart = std::chrono::steady_clock::now();
}

void Stats::EndFrame()
{
    if (m_timesFrames) {
        glFinish(); // until now the frame has only been ordered, not drawn
    }
    m_recentFrameMs.push_back(MillisecondsSince(m_frameStart));
    if (m_recentFrameMs.size() > 1000) {
        m_recentFrameMs.pop_front();
    }
    if (++m_frames == 1) {
        m_firstFrameMs = MillisecondsSince(m_programStart);
    }

    // Without the extension, this is the only news of an error that there is.
    if (const GLenum error = GLEW_KHR_debug ? GL_NO_ERROR : glGetError(); error != GL_NO_ERROR) {
        ShowProblem("OpenGL", "OpenGL error " + std::to_string(error) + " during the frame");
    }
}

void Stats::Print(const Camera& camera) const
{
    std::vector<double> times(m_recentFrameMs.begin(), m_recentFrameMs.end());
    std::ranges::sort(times);

    std::cout << "renderer: " << RendererName() << '\n'
              << "triangles: " << (triangles ? std::to_string(*triangles) : "unknown") << '\n'
              << "draw_calls: " << Counters().drawCalls << '\n'
              << "shadow_views_drawn: " << Counters().shadowViewsDrawn << '\n'
              << "frames: " << m_frames << '\n'
              << std::setprecision(5) << "first_frame_ms: " << m_firstFrameMs << '\n'
              << "frame_ms: " << (times.empty() ? 0.0 : times[(times.size() - 1) / 2]) << '\n'
              << std::setprecision(8);
    PrintVector("camera_position", camera.position);
    PrintVector("camera_direction", glm::normalize(camera.direction));
    std::cout << "camera_fov: " << camera.fov << '\n';
    for (const auto& [name, value] : extra) {
        std::cout << name << ": " << value << '\n';
    }
}

} // namespace gnomon
