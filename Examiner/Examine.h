// The calls.
#pragma once

#include "Verdict.h"

namespace gnomon::examine {

constexpr const char* kPage = "gnomon_examine.html";

// Examines a program's own frames, one after another, until one can be judged.
class Session {
public:
    explicit Session(const char* page) : m_page(page) {}

    // Watches the draws until the next EndFrame.
    void BeginFrame() { m_watcher.Begin(); }

    // Returns true once there is a verdict to publish. The first frames are often unlike the rest, and may show no
    // scene.
    bool EndFrame()
    {
        const std::unique_ptr<Frame> frame = m_watcher.End();
        if (frame) {
            Verdict next = Judge(*frame, {}, m_page != nullptr).Run();
            verdict =
                next.IsConclusive() || !frame->draws.empty() || m_frames == 0 ? std::move(next) : std::move(verdict);
            ++m_frames;
        }
        return (m_frames >= 2 && verdict.IsConclusive()) ||
               m_frames >= (verdict.doubts.empty() || !frame || frame->uses.empty() ? 120 : 5);
    }

    bool HasSeenAFrame() const { return m_frames > 0; }

    std::vector<std::string> Publish()
    {
        m_frames = 0;
        return examine::Publish(verdict, m_page);
    }

    Verdict verdict;

private:
    Watcher m_watcher;
    const char* m_page;
    int m_frames = 0;
};

inline std::vector<std::string> ExaminePasses(Given given, const float* lights, int count, const float* camera,
                                              const std::function<void()>& depthPass,
                                              const std::function<void()>& colorPass, const char* page)
{
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        given.lights.push_back(Matrix::FromColumns(lights + 16 * i));
    }
    given.camera = Matrix::FromColumns(camera);
    Verdict verdict;
    {
        const KeptState kept(TextureUnits());
        Watcher watcher;
        std::unique_ptr<Frame> frame;
        for (const bool isJudged :
             {false, true}) { // one frame first, so that each pass finds what the other leaves behind
            watcher.Begin(given.map, isJudged);
            depthPass();
            colorPass();
            frame = watcher.End();
        }
        verdict = Judge(*frame, given, page != nullptr).Run();
    }
    TakeErrors();
    return Publish(verdict, page);
}

} // namespace gnomon::examine

namespace gnomon {

// Call it in every frame, just before the swap. It examines the program once, or each time that `now` becomes true, and
// then returns the findings. In other frames it returns none.
inline std::vector<std::string> ExamineFrame(bool now = true, const char* page = examine::kPage)
{
    // It is never destroyed: the OpenGL context may be gone by then.
    static auto& session = *new std::optional<examine::Session>;
    static bool wasWanted = false;
    std::vector<std::string> findings;
    if (session && session->EndFrame()) {
        findings = session->Publish();
        session.reset();
    } else if (!session && now && !wasWanted) {
        session.emplace(page);
    }
    wasWanted = now;
    if (session) {
        session->BeginFrame();
    }
    return findings;
}

inline std::vector<std::string> Examine(GLuint shadowMap, const float* lightFromWorld, const float* cameraFromWorld,
                                        const std::function<void()>& depthPass, const std::function<void()>& colorPass,
                                        const char* page = examine::kPage)
{
    return examine::ExaminePasses({shadowMap}, lightFromWorld, 1, cameraFromWorld, depthPass, colorPass, page);
}

inline std::vector<std::string> ExamineLayer(GLuint shadowMaps, int layer, const float* lightFromWorld,
                                             const float* cameraFromWorld, const std::function<void()>& depthPass,
                                             const std::function<void()>& colorPass, const char* page = examine::kPage)
{
    return examine::ExaminePasses({shadowMaps, layer}, lightFromWorld, 1, cameraFromWorld, depthPass, colorPass, page);
}

inline std::vector<std::string> ExamineCube(GLuint shadowCube, const float* facesFromWorld, float farPlane,
                                            const float* cameraFromWorld, const std::function<void()>& depthPass,
                                            const std::function<void()>& colorPass, const char* page = examine::kPage)
{
    return examine::ExaminePasses({shadowCube, {}, {}, {}, farPlane}, facesFromWorld, 6, cameraFromWorld, depthPass,
                                  colorPass, page);
}

} // namespace gnomon
