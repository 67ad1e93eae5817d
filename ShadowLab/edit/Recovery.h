// Copies of unsaved edits, which outlive a signal, a crash or a power cut. Each window has a folder for its own.
#pragma once

#include "edit/FileLock.h"
#include "scene/Scene.h"

namespace gnomon::lab {

// The copy of a window that ended without saving. While this lives, no other window offers it.
struct LostEdits {
    std::filesystem::path folder;
    std::filesystem::path sceneFile;   // that was being edited; empty for a new scene
    std::filesystem::path startedWith; // the file on that window's command line; empty if none
    std::string sceneText;             // of sceneFile, as that window last read it
    FileLock lock;

    std::filesystem::path Copy() const { return folder / "scene.toml"; }

    // The scene as it was in that window. It may name models that are gone.
    Scene Read() const;
    void Remove();
};

// The newest first.
std::vector<LostEdits> FindLostEdits();

class Recovery {
public:
    explicit Recovery(const std::filesystem::path& startedWith);

    // Brings the copy up to date. During a drag it spends at most a tenth of the time on that.
    void Keep(const Scene& scene, bool isEditOver);
    bool IsBehind() const { return m_isBehind; }

    // Only this removes the copy, so that it stays if the program ends in any other way.
    void Remove();

    // Empty while there is none.
    std::filesystem::path Copy() const { return m_kept ? m_own.Copy() : ""; }

private:
    void Write(const Scene& scene);

    LostEdits m_own;
    std::optional<SceneContent> m_tried;
    bool m_kept = false;
    bool m_isBehind = false;
    std::chrono::steady_clock::time_point m_notBefore;
};

} // namespace gnomon::lab
