#pragma once

#include <filesystem>
#include <string>

namespace gnomon {

// Throws an Error if `triangles` is past kMaxTriangles.
void CheckTriangleCount(std::size_t triangles, const std::filesystem::path& file);

// Throws an Error that names the limit. `what` is a plural.
void CheckCount(std::size_t count, std::size_t limit, const char* what, const std::filesystem::path& file);

[[noreturn]] void RefuseNoTriangles(const std::filesystem::path& file);

// Refuses a large file that is past kMaxTriangles, without taking it into memory.
void CheckSizeBeforeReading(const std::filesystem::path& file);

// Many formats say at their start how much follows. Assimp believes them: it takes the memory, and of a file that is
// cut short it may load a part without a word. This throws an Error for a promise too large or not kept. It also
// turns an STL file that is padded or in capitals into one that Assimp takes.
void CheckHeader(std::string& bytes, const std::filesystem::path& file);

} // namespace gnomon
