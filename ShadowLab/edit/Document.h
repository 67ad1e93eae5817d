#pragma once

#include "Choices.h"
#include "edit/Edits.h"
#include "edit/History.h"
#include "edit/Recovery.h"
#include "edit/SaveScene.h"
#include "scene/World.h"
#include <gnomon/app/App.h>

namespace gnomon::lab {

// The open scene: its file, its history, and what is selected in it. What throws an Error changes nothing.
class Document {
public:
    Document(App& app, Choices& choices);

    World& GetWorld() const { return *m_world; }
    Scene& GetScene() const { return m_world->scene; }
    History history;
    Selection selection;
    std::string status; // for the panel

    // These three refuse to drop unsaved changes, unless the user has given up those very changes.
    void New();
    void Open(const std::filesystem::path& file);
    void Recover(LostEdits& edits);
    void GiveUpChanges() { m_givenUp = GetScene().Content(); }
    void KeepChanges() { m_givenUp.reset(); }
    bool MayBeDropped() const { return MayDrop(GetScene(), !HasUnsavedChanges(), m_givenUp); }

    // Unsaved edits outlive a change to any file, the scene's own too.
    void ReloadIfSaved();

    // As the window goes. Changes that were not given up are saved under a new name. False if that fails.
    bool Close();
    bool IsRecoveryBehind() const { return m_recovery.IsBehind(); }

    // To its own file; or beside it, if that must be left alone. It needs a file.
    void Save();
    void SaveAs(const std::filesystem::path& file, OldFile old = OldFile::KeepCopy);
    bool HasUnsavedChanges() const { return HasEdits() || IsFileGone(); }

    // A model that is dropped on a bare model or on the showcase takes its place, and in any other scene it is added.
    bool IsOnlyForViewing() const;

    // After a frame has been drawn, or has failed: the edits so far stand, or are taken back.
    void Accept(bool isEditOver);
    void Reject();

    // How many times another scene has been opened.
    int Openings() const { return m_openings; }

private:
    bool HasEdits() const { return !history.IsSaved(GetScene()); }
    bool IsFileGone() const; // then the open scene is the only copy
    std::unique_ptr<World> Load(const std::filesystem::path& file) const;
    void Replace(std::unique_ptr<World> world);
    void Show(std::unique_ptr<World> world, bool isSameScene);
    void Reload();

    App& m_app;
    Choices& m_choices;
    std::unique_ptr<World> m_world;
    FileWatcher m_watcher;
    SceneContent m_accepted;
    std::optional<SceneContent> m_givenUp;
    Recovery m_recovery{m_choices.file};
    std::string m_title;
    int m_openings = 0;
};

} // namespace gnomon::lab
