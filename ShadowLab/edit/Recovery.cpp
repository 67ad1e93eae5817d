#include "edit/Recovery.h"

#include "core/Safekeeping.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/FindFile.h>

#include <glib.h>

#include <algorithm>
#include <iostream>

namespace gnomon::lab {
namespace {

namespace fs = std::filesystem;

fs::path RecoveryFolder()
{
    return PathFromUtf8(g_get_user_data_dir()) / "gnomon" / "recovery";
}

fs::path AbsoluteOrEmpty(const fs::path& file)
{
    return file.empty() ? file : fs::absolute(file);
}

// The file "origin" holds sceneFile, startedWith and sceneText, with a zero byte between them.
std::string TakeField(std::string_view& text)
{
    std::string field(text.substr(0, text.find('\0')));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

} // namespace

Scene LostEdits::Read() const
{
    Scene scene = ReadScene(Copy(), MissingModels::Keep);
    scene.file = sceneFile;
    scene.text = sceneText;
    scene.objectLines = scene.animationLines = {};
    return scene;
}

void LostEdits::Remove()
{
    std::error_code failure;
    fs::remove(Copy(), failure); // first, so that nobody offers it once the lock is gone
    lock.reset();
    fs::remove_all(folder, failure);
}

std::vector<LostEdits> FindLostEdits()
{
    std::vector<LostEdits> found;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(RecoveryFolder(), unreadable)) {
        LostEdits edits;
        edits.folder = entry.path();
        if (!fs::exists(edits.Copy(), unreadable) || !fs::exists(edits.folder / "origin", unreadable)) {
            continue;
        }
        edits.lock = TryToLock(edits.folder / "lock");
        if (edits.lock) {
            const std::string bytes = ReadBytes(edits.folder / "origin");
            std::string_view rest = bytes;
            edits.sceneFile = PathFromUtf8(TakeField(rest));
            edits.startedWith = PathFromUtf8(TakeField(rest));
            edits.sceneText = rest;
            found.push_back(std::move(edits));
        }
    }
    std::ranges::sort(found, std::greater(),
                      [&](const LostEdits& edits) { return fs::last_write_time(edits.Copy(), unreadable); });
    return found;
}

Recovery::Recovery(const fs::path& startedWith)
{
    const std::unique_ptr<char, decltype(&g_free)> name(g_uuid_string_random(), g_free);
    m_own.folder = RecoveryFolder() / name.get();
    m_own.startedWith = AbsoluteOrEmpty(startedWith);
}

void Recovery::Keep(const Scene& scene, bool isEditOver)
{
    const auto start = std::chrono::steady_clock::now();
    m_isBehind = m_tried != scene.Content();
    if (!m_isBehind || (!isEditOver && start < m_notBefore)) {
        return;
    }
    m_tried = scene.Content();
    m_isBehind = false;
    try {
        Write(scene);
        ClearProblem("recovery");
    } catch (const std::runtime_error& error) {
        ShowProblem("recovery", std::string("Save often, because no recovery copy can be kept: ") + error.what());
    }
    m_notBefore = start + 10 * (std::chrono::steady_clock::now() - start);
}

void Recovery::Write(const Scene& scene)
{
    FileBatch batch;
    batch.MakeFolder(m_own.folder);
    batch.Add(m_own.Copy(), ToToml(scene, {}, scene.fullPrecision), OldFile::Replace);
    if (!m_kept) {
        batch.Add(m_own.folder / "origin",
                  AbsoluteOrEmpty(scene.file).string() + '\0' + m_own.startedWith.string() + '\0' + scene.text,
                  OldFile::Replace);
        m_own.lock = m_own.lock ? m_own.lock : TryToLock(m_own.folder / "lock");
    }
    batch.Commit();
    if (!m_kept) {
        std::cout << "Until you save, your edits are kept in " << m_own.Copy().string() << '\n' << std::flush;
    }
    m_kept = true;
}

void Recovery::Remove()
{
    if (m_tried) {
        m_own.Remove();
    }
    m_tried.reset();
    m_kept = m_isBehind = false;
}

} // namespace gnomon::lab
