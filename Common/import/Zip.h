#pragma once

#include <filesystem>
#include <memory>

// NOLINTNEXTLINE(readability-identifier-naming): libzip's name
struct zip;

namespace gnomon {

// While it lives, this thread can find and read the files in a zip: see core/PackedFiles.h. Nothing is written to disk.
class OpenZip {
public:
    // Throws an Error that names the file if it is damaged.
    explicit OpenZip(std::filesystem::path file);
    OpenZip(const OpenZip&) = delete;
    OpenZip& operator=(const OpenZip&) = delete;
    ~OpenZip();

    // The model that `named` means, which is the zip or a path into it. Throws an Error that lists the models, if it
    // has several or not that one.
    std::filesystem::path FindModel(const std::filesystem::path& named) const;

private:
    void AddFiles(std::string bytes, const std::filesystem::path& name, const std::filesystem::path& folder, int depth);
    std::string Unpack(zip* archive, std::uint64_t index, const std::filesystem::path& name);

    std::filesystem::path m_file;
    std::uint64_t m_unpacked = 0; // bytes
};

} // namespace gnomon
