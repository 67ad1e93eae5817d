// What the rule of core/Safekeeping.h means for a scene that is being edited. An open scene is replaced only through
// Document::Replace, which asks MayDrop.
#pragma once

#include "core/Safekeeping.h"
#include "scene/Scene.h"

namespace gnomon::lab {

// Whether the open scene may give way to another: it is saved, or it is just what the user has agreed to lose.
bool MayDrop(const SceneContent& scene, bool isSaved, const std::optional<SceneContent>& givenUp);

struct SavedScene {
    std::string text;
    std::filesystem::path oldCopy; // where the file's former content is now; empty if there was none to keep
    std::string warning;           // of files that the scene names and that are gone
};

// Throws the Error that WriteScene would, and writes nothing.
void CheckMaySave(const Scene& scene, const std::filesystem::path& file);

// Replaces the file in one step, so that a crash leaves the old one or the new. Throws an Error rather than replace a
// file that has comments, is read-only or is not a scene, or write one that is not valid.
SavedScene WriteScene(const Scene& scene, const std::filesystem::path& file, OldFile old = OldFile::KeepCopy);

// The scene's own file, if WriteScene would take it and nobody has edited it. Otherwise a name that is not in use.
std::filesystem::path SafePlaceToSave(const Scene& scene);

// Such as NAME-1.toml: beside the file, or for one that ships with Gnomon in the working folder.
std::filesystem::path UnusedSceneName(const std::filesystem::path& file);

// Whether its file no longer holds the text that it was read from.
bool HasBeenEditedOutside(const Scene& scene);

} // namespace gnomon::lab
