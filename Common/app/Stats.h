#pragma once

#include <gnomon/core/Camera.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

namespace gnomon {

// The figures of --stats.
class Stats {
public:
    // Timing a frame means waiting for the GPU, which would otherwise draw while the next frame is being prepared.
    explicit Stats(bool timesFrames);

    std::optional<std::size_t> triangles;
    std::map<std::string, double> extra;

    void BeginFrame();
    void EndFrame();
    std::int64_t Frames() const { return m_frames; }
    void Print(const Camera& camera) const;

private:
    bool m_timesFrames;
    std::chrono::steady_clock::time_point m_programStart;
    std::chrono::steady_clock::time_point m_frameStart;
    std::int64_t m_frames = 0;
    double m_firstFrameMs = 0.0;
    std::deque<double> m_recentFrameMs;
};

} // namespace gnomon
