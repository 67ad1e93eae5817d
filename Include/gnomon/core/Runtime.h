// Visual Studio's Debug runtime lays out std::string and std::vector differently from the one that Gnomon's DLL has.
// The linker does not notice that, and the program would crash. So every header of Gnomon includes this one.
#pragma once

#if defined(_MSC_VER) &&                                                                                               \
    (defined(_DEBUG) || !defined(_DLL) || (defined(_ITERATOR_DEBUG_LEVEL) && _ITERATOR_DEBUG_LEVEL))
#error "Gnomon needs the runtime /MD, in Debug too. In CMake, put find_package(Gnomon) before add_executable."
#endif
