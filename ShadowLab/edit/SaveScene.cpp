#include "edit/SaveScene.h"

#include "core/PackedFiles.h"
#include "scene/ParseToml.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/core/Text.h>

#include <set>

namespace gnomon::lab {
namespace {

namespace fs = std::filesystem;

void CheckMayReplaceScene(const fs::path& file)
{
    if (!fs::exists(file)) {
        return;
    }
    std::string text;
    try {
        text = ReadScene(file, MissingModels::Keep).text;
    } catch (const Error& error) {
        throw Error(file.string() + ": it does not open as a scene, so it is not replaced; choose another name (" +
                    error.what() + ")");
    }
    if (HasComments(text)) {
        throw Error(file.string() + ": it has comments, which saving would lose; choose another name");
    }
}

std::string TextToSave(const Scene& scene, const fs::path& file)
{
    if (!IsSceneFile(file)) {
        throw Error(file.string() + ": a scene's name must end in .toml");
    }
    CheckMayReplaceScene(file);
    CheckMayWrite(file);
    try {
        std::string text = ToToml(scene, RealFolder(fs::absolute(file)), scene.fullPrecision);
        if (text.size() > kMaxSceneBytes) {
            throw Error("it would be larger than the limit of 32 MiB");
        }
        ParseScene(text, file, MissingModels::Keep);
        return text;
    } catch (const Error& error) {
        throw Error(file.string() + ": not saved, because it could not be opened again: " + error.what());
    }
}

std::string WarningOfMissingFiles(const Scene& scene, const fs::path& file)
{
    std::set<std::string> missing;
    for (const SceneObject& object : scene.objects) {
        for (const fs::path& used : {object.model, object.animationFile}) {
            if (std::error_code unreadable; !used.empty() && !fs::exists(ZipOf(used).value_or(used), unreadable)) {
                missing.insert(used.string());
            }
        }
    }
    return missing.empty() ? ""
                           : file.string() + " is saved, but it names what is no longer there: " + Join(missing, ", ") +
                                 ". To open it again, bring that back, or correct the name in a text editor";
}

} // namespace

bool MayDrop(const SceneContent& scene, bool isSaved, const std::optional<SceneContent>& givenUp)
{
    return isSaved || givenUp == scene;
}

void CheckMaySave(const Scene& scene, const fs::path& file)
{
    TextToSave(scene, file);
}

SavedScene WriteScene(const Scene& scene, const fs::path& file, OldFile old)
{
    SavedScene saved{TextToSave(scene, file), {}, WarningOfMissingFiles(scene, file)};
    FileBatch batch;
    saved.oldCopy = batch.Add(file, saved.text, old);
    batch.Commit();
    return saved;
}

bool HasBeenEditedOutside(const Scene& scene)
{
    try {
        return IsSceneFile(scene.file) && fs::exists(scene.file) && ReadText(scene.file) != scene.text;
    } catch (const Error&) {
        return true;
    }
}

// An edit that has not been loaded, be it unfinished or impossible, is the user's too.
fs::path SafePlaceToSave(const Scene& scene)
{
    const bool mayReplace = IsSceneFile(scene.file) && !IsBuiltIn(scene.file) && !HasBeenEditedOutside(scene) &&
                            !HasComments(scene.text) && !IsReadOnly(scene.file);
    return mayReplace ? scene.file : UnusedSceneName(scene.file);
}

fs::path UnusedSceneName(const fs::path& file)
{
    return UnusedName(((IsBuiltIn(file) ? fs::path() : file.parent_path()) / file.stem()).string() + "-", ".toml");
}

} // namespace gnomon::lab
