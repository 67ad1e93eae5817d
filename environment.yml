# Gnomon's libraries and build tools, prebuilt, from conda-forge. `run` and `run.cmd` make this environment where the system
# cannot supply everything. The compiler and the OpenGL driver are the system's. See docs/platforms.md.
name: gnomon
channels:
  - conda-forge
dependencies:
  - cmake >=3.22,<5
  - ninja >=1.11,<2
  - pkg-config >=0.29,<1
  - assimp >=5.4,<7
  - cli11 >=2.4,<3
  - draco >=1.5,<2
  - embree >=4.3,<5
  - glew >=2.2,<3
  - glfw >=3.4,<4
  - glib >=2.80,<3
  - glm >=1.0,<2
  - imagemagick >=7.1.2,<8
  - imgui >=1.91,<2
  - libvulkan-headers # Dear ImGui's CMake package asks for them
  - meshoptimizer >=0.22,<2
  - nlohmann_json >=3.11,<4
  - tomlplusplus >=3.3,<4
  - libzip >=1.9,<2
  - zlib >=1.3,<2
  - gmock >=1.15,<2
  - sel(win): freeglut >=3.2,<4
  - sel(linux): freeglut >=3.2,<4
  - sel(linux): libegl-devel
  - sel(linux): libgl-devel
  - sel(linux): libopengl-devel
