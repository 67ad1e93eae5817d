#pragma once

#include <atomic>
#include <future>
#include <string>

namespace gnomon {

// While it lives, prints what is being done to standard output once a second. A quick load prints nothing.
// It has a thread of its own because most of Assimp's readers say nothing until they have finished.
class Progress {
public:
    explicit Progress(const std::string& subject);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { m_done.set_value(); }

    void SetStage(const char* literal) { m_stage = literal; }

private:
    std::atomic<const char*> m_stage = "reading";
    std::promise<void> m_done;
    std::future<void> m_printer; // last, so that it is waited for before the rest goes
};

} // namespace gnomon
