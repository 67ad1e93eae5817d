// Uniforms and stage files get numbers, so that a draw compares and looks up no strings.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace gnomon {

struct UniformName {
    explicit UniformName(const std::string& name);
    const std::string& Text() const;

    std::size_t number; // from 0, and the same for the same name
};

std::size_t NameCount();

// 0 stands for no file.
std::uint32_t NumberOfFile(const std::filesystem::path& file);
std::filesystem::path FileOfNumber(std::size_t number);

} // namespace gnomon
