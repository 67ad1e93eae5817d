#pragma once

#include "scene/Scene.h"

#include <deque>

namespace gnomon::lab {

// Undo and redo. It finds each step by comparing scenes, so an edit needs no inverse, and none can be forgotten.
class History {
public:
    static constexpr std::size_t kMostSteps = 500;
    static constexpr std::size_t kMostObjects = 2 * kMaxObjects; // in all steps together

    explicit History(const SceneContent& saved = {}) : m_present(saved), m_saved(saved) {}

    // Makes one step of all that has changed since the last. Call it when a drag or the like has ended.
    void Record(const SceneContent& scene);

    void Undo(SceneContent& scene);
    void Redo(SceneContent& scene);
    bool CanUndo() const { return m_stepsDone > 0; }
    bool CanRedo() const { return m_stepsDone < m_steps.size(); }

    void MarkSaved(const SceneContent& scene) { m_saved = scene; }
    void MarkUnsaved() { m_saved.reset(); } // no state is the file's, whatever is undone
    bool IsSaved(const SceneContent& scene) const { return scene == m_saved; }

private:
    // The scene on the other side of one edit. Of its objects, only the run that differs is kept.
    struct Step {
        SceneContent other;
        std::size_t sameAtStart; // how many objects come before that run
        std::size_t sameAtEnd;
    };

    // Takes m_present across the step, which then leads back.
    void Cross(Step& step);

    SceneContent m_present;
    std::deque<Step> m_steps;
    std::size_t m_stepsDone = 0;
    std::optional<SceneContent> m_saved;
};

} // namespace gnomon::lab
