#pragma once

#include "gl/DrawListener.h"
#include "inspect/SceneRecord.h"
#include "inspect/TriangleCount.h"
#include "inspect/UsageChecker.h"
#include "inspect/probe/PixelProbe.h"

namespace gnomon {

// Listens to a lesson's draws in those frames in which something is to be found out.
class Inspector : private DrawListener {
public:
    Inspector() = default;
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;
    ~Inspector() override;

    // For the next frame. Throws an Error if the pixel is outside the picture.
    void Probe(glm::ivec2 pixel, glm::ivec2 size);
    void CountTriangles() { m_triangles.emplace(); }
    void SaveSceneAs(const std::filesystem::path& file); // empty for none

    bool WillListen() const
    {
        return !m_hasStarted || m_framesBeforeSlips == 0 || !m_probes.empty();
    } // in the next frame

    void BeginFrame(const ScreenFacts& screen, bool mayBeLast);
    void EndFrame(); // prints what the probe has found
    void Finish();

    // The probe alone, for one pass into `screen` in the middle of a frame. It prints nothing.
    ProbeAnswer ProbePass(const ProbeQuestion& question, const ScreenFacts& screen, const std::function<void()>& pass);

    const std::string& Verdict() const { return m_verdict; }
    std::optional<std::size_t> Triangles() const { return m_lastTriangles; } // nothing if no mesh was drawn

private:
    void OnDraw(const Object& object, Technique& technique, const DrawOptions& options) override;
    void OnRender() override;
    void OnScreenPass(const ScreenTriangle& triangle) override;
    void OnScene(std::span<const Object> objects, const ShadowSystem* shadows) override;

    FrameSoFar m_frame;
    int m_framesBeforeSlips = -1;
    bool m_hasStarted = false;
    std::optional<UsageChecker> m_slips;
    DrawRepeater m_repeater;
    std::vector<PixelProbe> m_probes;
    std::optional<SceneRecord> m_scene;
    std::optional<TriangleCount> m_triangles;
    std::optional<std::size_t> m_lastTriangles;
    std::filesystem::path m_sceneFile;
    std::string m_verdict;
};

} // namespace gnomon
