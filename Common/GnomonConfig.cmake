# What find_package(Gnomon) reads. It gives the target Gnomon::Common, and Gnomon::ImGui if Dear ImGui is installed.
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL) # for the targets that follow; see gnomon/core/Runtime.h
include(CMakeFindDependencyMacro)
find_dependency(OpenGL)
find_dependency(GLEW)
find_dependency(glm)
include(${CMAKE_CURRENT_LIST_DIR}/GnomonTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/GnomonImGui.cmake)
