// The library that gnomon-examine loads into a program, ahead of OpenGL. It hands out the examiner's draw calls however
// the program asks for them, and examines a frame at each swap.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <dlfcn.h>

#include <initializer_list>

namespace {

// The C library's own dlsym, which this file hides.
void* FindSymbol(void* library, const char* name)
{
    static const auto kReal = [] {
        void* found = nullptr;
        for (const char* version : {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5"}) {
            found = found != nullptr ? found : dlvsym(RTLD_NEXT, "dlsym", version);
        }
        return reinterpret_cast<void* (*)(void*, const char*)>(found);
    }();
    void* volatile symbol = kReal(library, name); // not a tail call: RTLD_NEXT goes by the caller's address
    return symbol;
}

} // namespace

#define GNOMON_NEXT_SYMBOL(name) FindSymbol(RTLD_NEXT, name)
#include "Examine.h"
#include "KeyPlatform.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

namespace {

using gnomon::examine::Session;
using Clock = std::chrono::steady_clock;

class Examination {
public:
    // It is never destroyed: the program's OpenGL context may be gone by then.
    static Examination& Get()
    {
        static Examination& one = *new Examination;
        return one;
    }

    // At the program's first sign of OpenGL, on the thread that draws.
    void Start()
    {
        if (!m_hasStarted.exchange(true)) {
            std::thread([this] { Wait(); }).detach();
            std::atexit([] { Get().Finish(false); });
            if (m_walks) {
                std::cout << "Walk to the fault, and press F9 in the window or Enter here.\n" << std::flush;
            }
        }
        if (!m_walks && !m_isWatching) {
            m_isWatching = true;
            m_session.BeginFrame();
        }
    }

    void OnSwap()
    {
        Start();
        const std::scoped_lock lock(m_mutex);
        if (m_isWatching && m_session.EndFrame()) {
            Finish(true);
        }
        m_isWatching = m_isWatching || m_isWanted;
        if (m_isWatching) {
            m_session.BeginFrame();
        }
        m_lastSwap = Clock::now();
    }

private:
    void Finish(bool endsProgram)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_session.HasSeenAFrame()) {
            m_session.Publish();
        } else if (!m_walks) {
            std::cout << "finding: unsupported\nThe program ended before it swapped buffers. Call gnomon::ExamineFrame "
                         "from its code.\n"
                      << std::flush;
        }
        if (endsProgram) {
            std::fflush(nullptr);
            std::_Exit(0);
        }
    }

    // On a thread of its own. A program that draws only when something changes may never draw a second frame.
    void Wait()
    {
        if (m_walks) {
            gnomon::examine::WaitForKey();
            m_isWanted = true;
        }
        for (std::clock_t used = 0;; used = std::clock()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(500));
            const std::scoped_lock lock(m_mutex);
            const auto silence = Clock::now() - m_lastSwap;
            const bool isIdle = std::clock() - used < CLOCKS_PER_SEC / 100;
            if (m_session.HasSeenAFrame() && silence > std::chrono::seconds(isIdle ? 2 : 60)) {
                Finish(true);
            }
        }
    }

    Session m_session{gnomon::examine::kPage};
    bool m_walks = std::getenv("GNOMON_EXAMINE_WALK") != nullptr;
    bool m_isWatching = false;
    std::atomic<bool> m_hasStarted = false;
    std::atomic<bool> m_isWanted = false;
    std::recursive_mutex m_mutex;
    Clock::time_point m_lastSwap;
};

// The function of this name in a library that the program has loaded, whether or not it links to it.
template <class Function>
Function* RealFunction(const char* name, std::initializer_list<const char*> libraries)
{
    void* found = FindSymbol(RTLD_NEXT, name);
    for (const char* library : libraries) {
        void* handle = found == nullptr ? dlopen(library, RTLD_LAZY) : nullptr;
        found = handle != nullptr ? FindSymbol(handle, name) : found;
    }
    return reinterpret_cast<Function*>(found);
}

void* OurFunction(const char* name);

} // namespace

// NOLINTBEGIN(readability-identifier-naming): these are the system's names
#pragma GCC visibility push(default)
extern "C" {

void glXSwapBuffers(void* display, unsigned long drawable)
{
    static const auto kReal = RealFunction<decltype(glXSwapBuffers)>("glXSwapBuffers", {"libGLX.so.0", "libGL.so.1"});
    Examination::Get().OnSwap();
    kReal(display, drawable);
}

unsigned eglSwapBuffers(void* display, void* surface)
{
    static const auto kReal = RealFunction<decltype(eglSwapBuffers)>("eglSwapBuffers", {"libEGL.so.1"});
    Examination::Get().OnSwap();
    return kReal(display, surface);
}

void* glXGetProcAddressARB(const char* name)
{
    static const auto kReal =
        RealFunction<decltype(glXGetProcAddressARB)>("glXGetProcAddressARB", {"libGLX.so.0", "libGL.so.1"});
    return OurFunction(name) != nullptr ? OurFunction(name) : kReal(name);
}

void* glXGetProcAddress(const char* name)
{
    return glXGetProcAddressARB(name);
}

void* eglGetProcAddress(const char* name)
{
    static const auto kReal = RealFunction<decltype(eglGetProcAddress)>("eglGetProcAddress", {"libEGL.so.1"});
    return OurFunction(name) != nullptr ? OurFunction(name) : kReal(name);
}

// Every program links a shader before it draws with one.
void glLinkProgram(GLuint program)
{
    static const auto kReal = RealFunction<decltype(glLinkProgram)>("glLinkProgram", {});
    Examination::Get().Start();
    kReal(program);
}

// GLFW, SDL and other languages open OpenGL's library themselves, and ask it for functions by name.
void* dlsym(void* handle, const char* name) noexcept
{
    void* found = FindSymbol(handle, name);
    return found != nullptr && handle != RTLD_NEXT && OurFunction(name) != nullptr ? OurFunction(name) : found;
}

} // extern "C"
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)

namespace {

void* OurFunction(const char* name)
{
#define GNOMON_OFFER(function, ...)                                                                                    \
    if (std::strcmp(name, #function) == 0) {                                                                           \
        return reinterpret_cast<void*>(&(function));                                                                   \
    }
    GNOMON_OLD_DRAWS(GNOMON_OFFER)
    GNOMON_NEW_DRAWS(GNOMON_OFFER)
    GNOMON_OFFER(glLinkProgram, )
    GNOMON_OFFER(glXSwapBuffers, )
    GNOMON_OFFER(eglSwapBuffers, )
    GNOMON_OFFER(glXGetProcAddress, )
    GNOMON_OFFER(glXGetProcAddressARB, )
    GNOMON_OFFER(eglGetProcAddress, )
    return nullptr;
}

} // namespace
