// Brings each of the program's draw calls to the examiner. How a call gets to OpenGL depends on the loader:
//
//     through a pointer, as with GLAD, and with GLEW after OpenGL 1.1    the pointer is replaced
//     through a DLL's import table, on Windows                           the table's entry is replaced
//     straight to a shared library, elsewhere                            this file defines the function
#pragma once

#include <cstddef>
#include <functional>

#ifdef _WIN32
#ifndef _WINDOWS_ // those of its macros that are everyday names must not reach the program
#define GNOMON_HIDES_WINDOWS_MACROS
#pragma push_macro("min")
#pragma push_macro("max")
#endif
#pragma push_macro("APIENTRY")
#undef APIENTRY
#include <windows.h> // in place
#pragma pop_macro("APIENTRY")
#ifdef GNOMON_HIDES_WINDOWS_MACROS
#pragma pop_macro("min")
#pragma pop_macro("max")
#undef near
#undef far
#undef small
#endif
#define GNOMON_GL_CALL __stdcall
#else
#include <dlfcn.h> // in place
#define GNOMON_GL_CALL
#endif

// X(name, parameters, arguments, its number of vertices or 0)
// clang-format off
#define GNOMON_OLD_DRAWS(X) \
    X(glDrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count), count) \
    X(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void* indices), (mode, count, type, indices), count)
#define GNOMON_DRAWS_OF_3_3(X) \
    X(glDrawRangeElements, (GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void* indices), (mode, start, end, count, type, indices), count) \
    X(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei instancecount), (mode, first, count, instancecount), count) \
    X(glDrawElementsInstanced, (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei instancecount), (mode, count, type, indices, instancecount), count) \
    X(glDrawElementsBaseVertex, (GLenum mode, GLsizei count, GLenum type, const void* indices, GLint basevertex), (mode, count, type, indices, basevertex), count) \
    X(glDrawRangeElementsBaseVertex, (GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void* indices, GLint basevertex), (mode, start, end, count, type, indices, basevertex), count) \
    X(glDrawElementsInstancedBaseVertex, (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei instancecount, GLint basevertex), (mode, count, type, indices, instancecount, basevertex), count) \
    X(glMultiDrawArrays, (GLenum mode, const GLint* first, const GLsizei* count, GLsizei drawcount), (mode, first, count, drawcount), 0) \
    X(glMultiDrawElements, (GLenum mode, const GLsizei* count, GLenum type, const void* const* indices, GLsizei drawcount), (mode, count, type, indices, drawcount), 0) \
    X(glMultiDrawElementsBaseVertex, (GLenum mode, const GLsizei* count, GLenum type, const void* const* indices, GLsizei drawcount, const GLint* basevertex), (mode, count, type, indices, drawcount, basevertex), 0)
#ifdef GL_VERSION_4_3
#define GNOMON_NEW_DRAWS(X) GNOMON_DRAWS_OF_3_3(X) \
    X(glDrawArraysIndirect, (GLenum mode, const void* indirect), (mode, indirect), 0) \
    X(glDrawElementsIndirect, (GLenum mode, GLenum type, const void* indirect), (mode, type, indirect), 0) \
    X(glMultiDrawArraysIndirect, (GLenum mode, const void* indirect, GLsizei drawcount, GLsizei stride), (mode, indirect, drawcount, stride), 0) \
    X(glMultiDrawElementsIndirect, (GLenum mode, GLenum type, const void* indirect, GLsizei drawcount, GLsizei stride), (mode, type, indirect, drawcount, stride), 0) \
    X(glDrawArraysInstancedBaseInstance, (GLenum mode, GLint first, GLsizei count, GLsizei instancecount, GLuint baseinstance), (mode, first, count, instancecount, baseinstance), count) \
    X(glDrawElementsInstancedBaseVertexBaseInstance, (GLenum mode, GLsizei count, GLenum type, const void* indices, GLsizei instancecount, GLint basevertex, GLuint baseinstance), (mode, count, type, indices, instancecount, basevertex, baseinstance), count)
#else
#define GNOMON_NEW_DRAWS(X) GNOMON_DRAWS_OF_3_3(X)
#endif
// clang-format on

namespace gnomon::examine {

// It is told of a draw just before that happens, and may repeat it.
using DrawHandler = std::function<void(GLenum mode, int vertices, const std::function<void()>& draw)>;

inline DrawHandler& Handler()
{
    thread_local DrawHandler handler;
    return handler;
}

template <class Draw>
void OnDraw(GLenum mode, int vertices, const Draw& draw)
{
    if (Handler()) {
        DrawHandler handler;
        handler.swap(Handler()); // one call may pass two hooks
        handler(mode, vertices, draw);
        draw();
        handler.swap(Handler());
    } else {
        draw();
    }
}

#ifdef _WIN32
// In the program's own table of what it takes from DLLs.
inline void ReplaceImport(FARPROC old, FARPROC replacement)
{
    auto* base = reinterpret_cast<char*>(GetModuleHandleA(nullptr));
    const auto* headers =
        reinterpret_cast<IMAGE_NT_HEADERS*>(base + reinterpret_cast<IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const auto* dll = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(base + imports); dll->Name != 0; ++dll) {
        for (auto* entry = reinterpret_cast<FARPROC*>(base + dll->FirstThunk); *entry != nullptr; ++entry) {
            if (DWORD access = 0; *entry == old && VirtualProtect(static_cast<void*>(entry), sizeof(*entry),
                                                                  PAGE_READWRITE, &access) != 0) {
                *entry = replacement;
                VirtualProtect(static_cast<void*>(entry), sizeof(*entry), access, &access);
            }
        }
    }
}

template <class To, class From>
To FunctionAs(From function)
{
    return reinterpret_cast<To>(reinterpret_cast<void (*)()>(function));
}
#elif !defined(GNOMON_NEXT_SYMBOL)
#define GNOMON_NEXT_SYMBOL(name) dlsym(RTLD_NEXT, name)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): they are lists, with their own brackets
#define GNOMON_HOOK(name, parameters, arguments, vertices, real, install)                                              \
    {                                                                                                                  \
        struct Hook {                                                                                                  \
            static decltype(real)& Real()                                                                              \
            {                                                                                                          \
                static decltype(real) function = real;                                                                 \
                return function;                                                                                       \
            }                                                                                                          \
            static void GNOMON_GL_CALL Call parameters                                                                 \
            {                                                                                                          \
                OnDraw(mode, vertices, [&] { Real() arguments; });                                                     \
            }                                                                                                          \
        };                                                                                                             \
        if (Hook::Real() != nullptr) {                                                                                 \
            install;                                                                                                   \
        }                                                                                                              \
    }
#define GNOMON_HOOK_POINTER(name, parameters, arguments, vertices)                                                     \
    GNOMON_HOOK(name, parameters, arguments, vertices, +name, name = reinterpret_cast<decltype(+name)>(&Hook::Call))
#define GNOMON_HOOK_IMPORT(name, parameters, arguments, vertices)                                                      \
    GNOMON_HOOK(name, parameters, arguments, vertices,                                                                 \
                FunctionAs<decltype(&name)>(GetProcAddress(GetModuleHandleA("opengl32"), #name)),                      \
                ReplaceImport(FunctionAs<FARPROC>(Hook::Real()), FunctionAs<FARPROC>(&Hook::Call)))
#define GNOMON_DEFINE_DRAW(name, parameters, arguments, vertices)                                                      \
    extern "C" __attribute__((weak, visibility("default"))) void name parameters                                       \
    {                                                                                                                  \
        static const auto kReal = reinterpret_cast<decltype(&name)>(GNOMON_NEXT_SYMBOL(#name));                        \
        gnomon::examine::OnDraw(mode, vertices, [&] { kReal arguments; });                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

// A loader may fill its pointers again, for a new context, so this is called before each frame that is watched.
inline void InstallHooks()
{
#ifdef glDrawArrays
    GNOMON_OLD_DRAWS(GNOMON_HOOK_POINTER)
#elif defined(_WIN32)
    GNOMON_OLD_DRAWS(GNOMON_HOOK_IMPORT)
#endif
#ifdef glDrawArraysInstanced
    GNOMON_NEW_DRAWS(GNOMON_HOOK_POINTER)
#endif
}

} // namespace gnomon::examine

// NOLINTBEGIN(misc-definitions-in-headers): they are weak
#if !defined(glDrawArrays) && !defined(_WIN32)
GNOMON_OLD_DRAWS(GNOMON_DEFINE_DRAW)
#endif
#if !defined(glDrawArraysInstanced) && !defined(_WIN32)
GNOMON_NEW_DRAWS(GNOMON_DEFINE_DRAW)
#endif
// NOLINTEND(misc-definitions-in-headers)
