#pragma once

#include "inspect/SeenDraw.h"

#include <map>
#include <set>

namespace gnomon {

// Watches one frame for calls that were forgotten. Each slip would give a wrong picture and no error from OpenGL.
class UsageChecker {
public:
    // Counts a draw; null stands for Mesh::Render. Looking at one means asking OpenGL for its state, which is slow. So
    // in a large scene, only the first draws of each technique are looked at.
    bool WantsDraw(const Technique* technique) { return ++m_draws[technique] <= 1000; }

    void OnDraw(const SeenDraw& draw, const FrameSoFar& frame);
    void OnRender();

    // Gives one message at most: later slips often follow from the first.
    void Report(const FrameSoFar& frame) const;

private:
    std::string m_first;
    std::map<const Technique*, int> m_draws;
    std::set<std::pair<const Technique*, GLuint>> m_checked; // with their framebuffers
    bool m_hasLitDraws = false;
    bool m_hasShadowedDraws = false;
};

} // namespace gnomon
