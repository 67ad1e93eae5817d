# Warnings and sanitizers, for our own targets only.
function(gnomon_set_options target)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj $<$<BOOL:${GNOMON_STRICT}>:/W4 /WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>) # -O3 takes longer to build and runs no faster
    if(MINGW)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>)
    elseif(NOT APPLE)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-fno-plt>) # or gdb stops in the linker's stubs
    endif()
    # Clang 19 objects to libstdc++ 12's own stable_sort.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    if(GNOMON_STRICT)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
            -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough -Werror)
    endif()
    if(GNOMON_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all
            -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=address,undefined)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL "EXECUTABLE")
            target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/Common/core/SanitizerSupport.cpp)
        endif()
    endif()
endfunction()

# The headers that nearly every file of a library parses.
function(gnomon_precompile_headers target)
    set(headers glm/glm.hpp glm/gtc/matrix_transform.hpp glm/gtc/type_precision.hpp algorithm chrono filesystem functional
        iostream map memory optional span variant vector)
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

# gnomon_unite_folders(TARGET SOURCE...): a unity build compiles those of each folder as one file. So the names that are
# private to a file must differ within its folder.
function(gnomon_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${GNOMON_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder ${source})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()

# gnomon_leave_out(WHAT LACKING) tells the user of an optional part that is not built.
function(gnomon_leave_out what lacking)
    message(NOTICE "Gnomon is built without ${what}, because ${lacking} was not found. See docs/platforms.md.")
endfunction()

# gnomon_note_libraries(PACKAGE...): --diagnose names those that were found, with their versions.
function(gnomon_note_libraries)
    foreach(package IN LISTS ARGN)
        if(${package}_FOUND)
            string(STRIP "${package} ${${package}_VERSION}" library)
            set_property(TARGET Common APPEND PROPERTY GNOMON_LIBRARIES ${library})
        endif()
    endforeach()
endfunction()

# On Windows with conda-forge's libraries, puts the DLLs that a target needs beside it. vcpkg does that by itself.
function(gnomon_copy_dlls target)
    if(MSVC AND GNOMON_CONDA)
        cmake_path(REPLACE_FILENAME CMAKE_LINKER dumpbin.exe OUTPUT_VARIABLE dumpbin)
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} -DBINARY=$<TARGET_FILE:${target}> -DLISTER=${dumpbin} -DLISTER_FLAG=/dependents
                -DFOLDER=${GNOMON_CONDA_PREFIX}/bin -P ${PROJECT_SOURCE_DIR}/Common/CopyDlls.cmake)
    endif()
endfunction()

# gnomon_add_program(NAME SOURCE...)
function(gnomon_add_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE Gnomon::Common $<TARGET_NAME_IF_EXISTS:Gnomon::ImGui>)
    gnomon_set_options(${name})
    if(NOT TARGET ProgramHeaders) # one precompiled header for all programs halves the wait after an edit
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/ProgramHeaders.cpp CONTENT "")
        add_library(ProgramHeaders OBJECT ${PROJECT_BINARY_DIR}/ProgramHeaders.cpp)
        target_link_libraries(ProgramHeaders PRIVATE Gnomon::Common $<TARGET_NAME_IF_EXISTS:Gnomon::ImGui>)
        gnomon_set_options(ProgramHeaders)
        gnomon_precompile_headers(ProgramHeaders)
        target_precompile_headers(ProgramHeaders PRIVATE <GL/glew.h> <gnomon/app/Program.h> <gnomon/scene/Object.h>)
    endif()
    target_precompile_headers(${name} REUSE_FROM ProgramHeaders)
    install(TARGETS ${name})
    set_property(GLOBAL APPEND PROPERTY GNOMON_PROGRAM_NAMES ${name})
endfunction()

# Makes a folder of the checkout reachable as DataPath(name). An install gets a copy. The build folder gets a note of
# where it is, so that a running program sees a shader as soon as it is saved. Windows allows few users to make links.
function(gnomon_ship_folder folder name)
    file(WRITE ${PROJECT_BINARY_DIR}/${GNOMON_DATA_DIR}/${name}.path ${PROJECT_SOURCE_DIR}/${folder})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder}/ DESTINATION ${GNOMON_DATA_DIR}/${name}
        REGEX "\\.(cpp|h|md|py|pyc|svg|gif)$|/CMakeLists\\.txt$|/solutions$|/picture[^/]*\\.(png|jpg)$|/__pycache__$" EXCLUDE)
endfunction()
