#pragma once

#include "Views.h"
#include "grade/Grade.h"
#include "ui/Panel.h"

namespace gnomon::lab {

// ShadowLab's frame: keep the scene up to date, draw the shadow maps, and show the chosen view of them.
class Lab : public ICallbacks {
public:
    Lab(App& app, Choices& choices);

    void RenderSceneCB() override;
    void OverlayCB() override;
    void KeyboardCB(Key key, KeyState state) override;
    void PassiveMouseCB(float x, float y) override;
    void MouseCB(MouseButton button, KeyState state, float x, float y) override;
    void FocusLostCB() override;
    void DropCB(const std::filesystem::path& file) override;
    bool IsStillCB() override
    {
        return m_isStill && !m_toGrade && m_views.IsSettled() && !m_views.IsTracing() && !m_document.IsRecoveryBehind();
    }
    bool MayQuitCB() override { return m_commands.MayQuit(); }
    void CloseCB() override;

private:
    void DrawFrame();
    void WriteRequestedFiles();
    Frame UpdateScene();
    Frame MakeFrame();
    void UpdateProbe(const Frame& frame);
    void StartGrading(const std::filesystem::path& file);
    Grade GradeOf(const Image& picture, const std::filesystem::path& file);
    int ShowGrade(const Image& picture, const std::filesystem::path& file);

    App& m_app;
    Choices& m_choices;
    Document m_document{m_app, m_choices};
    Mouse m_mouse{m_app, m_document};
    Commands m_commands{m_app, m_document, m_mouse, m_choices.file};
    Views m_views{m_app, m_choices};
    float m_seconds = 0.0f;
    bool m_isStill = false;
    bool m_hasDrawn = false;
    bool m_isWidgetBusy = false;
    bool m_isControlDown = false;
    bool m_isShiftDown = false;
    FrameCost m_cost;

    Probe m_prober{m_mouse.Tracer()};
    ProbeReport m_probe;
    std::chrono::steady_clock::time_point m_probeTime;
    int m_probedOpening = 0;

    struct PictureToGrade {
        Image picture;
        std::filesystem::path file;
        int framesToWait = 3; // until the panels have been drawn again
    };
    std::optional<PictureToGrade> m_toGrade;

    // While there is a report, its picture is shown in place of the scene.
    std::string m_gradeReport;
    Image m_gradePicture;
    SceneContent m_gradedScene;
};

} // namespace gnomon::lab
