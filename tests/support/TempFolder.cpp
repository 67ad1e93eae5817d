#include "support/TempFolder.h"

#include <gnomon/core/FindFile.h>

#include <fstream>
#include <random>

namespace gnomon::test {

TempFolder::TempFolder()
{
    std::random_device random;
    do {
        m_path = std::filesystem::temp_directory_path() / ("gnomon-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(m_path));
}

TempFolder::~TempFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::string TempFolder::Write(const std::string& name, const std::string& bytes) const
{
    const std::filesystem::path file = m_path / PathFromUtf8(name);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file.string();
}

} // namespace gnomon::test
