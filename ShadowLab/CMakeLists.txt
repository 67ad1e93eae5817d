find_package(tomlplusplus QUIET)
find_package(embree 4 QUIET)
if(NOT embree_FOUND)
    find_package(embree 3 QUIET)
endif()
if(NOT tomlplusplus_FOUND)
    gnomon_leave_out(ShadowLab toml++)
endif()
if(NOT embree_FOUND)
    gnomon_leave_out(ShadowLab Embree)
endif()
if(NOT TARGET Gnomon::ImGui)
    gnomon_leave_out(ShadowLab "Dear ImGui")
endif()
if(NOT tomlplusplus_FOUND OR NOT embree_FOUND OR NOT TARGET Gnomon::ImGui)
    return()
endif()
gnomon_note_libraries(embree tomlplusplus)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# All but main, so that the tests can use it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "(/main|Platform)\\.cpp$")
add_library(Lab STATIC ${sources} edit/$<IF:$<BOOL:${WIN32}>,Windows,Posix>Platform.cpp)
gnomon_set_options(Lab)
gnomon_precompile_headers(Lab)
list(FILTER sources EXCLUDE REGEX "/CompiledShaders\\.cpp$") # it gives GLSL's names its own meanings
gnomon_unite_folders(Lab ${sources})
target_include_directories(Lab PUBLIC ${PROJECT_SOURCE_DIR}/ShadowLab ${PROJECT_SOURCE_DIR}/Common) # for inspect/
target_include_directories(Lab PRIVATE ${PROJECT_SOURCE_DIR}/Common/Shaders) # the probe compiles them as C++
target_include_directories(Lab PRIVATE ${PROJECT_SOURCE_DIR}) # the grader gives the advice of Examiner/
# GLSL has no way to mark a parameter as unused.
set_source_files_properties(probe/CompiledShaders.cpp PROPERTIES COMPILE_OPTIONS
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-unused-parameter$<SEMICOLON>-Wno-unknown-pragmas>)
target_compile_definitions(Lab PRIVATE GNOMON_EMBREE=${embree_VERSION_MAJOR})
target_link_libraries(Lab
    PUBLIC Gnomon::Common
    PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus embree Threads::Threads Gnomon::ImGui PkgConfig::GLib PkgConfig::Magick)

gnomon_add_program(shadowlab main.cpp)
target_link_libraries(shadowlab PRIVATE Lab)
gnomon_copy_dlls(shadowlab)
gnomon_ship_folder(ShadowLab/Shaders LabShaders)
