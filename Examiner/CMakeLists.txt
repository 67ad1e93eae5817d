# gnomon-examine, for Linux. Elsewhere the examiner is only its header, which needs no build.
find_package(OpenGL REQUIRED)
find_package(Threads REQUIRED)
find_package(X11)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT X11_FOUND OR NOT TARGET OpenGL::OpenGL OR GNOMON_SANITIZE)
    return()
endif()

add_library(ExaminePreload MODULE PreloadPlatform.cpp)
set_target_properties(ExaminePreload PROPERTIES OUTPUT_NAME gnomon-examine CXX_VISIBILITY_PRESET hidden)
gnomon_set_options(ExaminePreload)
target_link_libraries(ExaminePreload PRIVATE OpenGL::OpenGL X11::X11 Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(ExaminePreload PRIVATE LINKER:-Bsymbolic-functions) # a program may have the header's functions too

add_executable(gnomon-examine LauncherPlatform.cpp)
gnomon_set_options(gnomon-examine)
target_compile_definitions(gnomon-examine PRIVATE GNOMON_PRELOAD="${libraryFromPrograms}/$<TARGET_FILE_NAME:ExaminePreload>")
add_dependencies(gnomon-examine ExaminePreload)
install(TARGETS gnomon-examine)
install(TARGETS ExaminePreload DESTINATION ${libraryDir})
