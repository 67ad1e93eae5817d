#include "gl/Names.h"

#include "gl/UniformSpelling.h"
#include <gnomon/core/FindFile.h>

#include <deque>
#include <mutex>
#include <unordered_map>

namespace gnomon {
namespace {

struct NameTable {
    // With whether it is new.
    std::pair<std::size_t, bool> Number(const std::string& name)
    {
        const std::scoped_lock lock(mutex);
        const auto [entry, isNew] = numbers.try_emplace(name, names.size());
        if (isNew) {
            names.push_back(name);
        }
        return {entry->second, isNew};
    }

    const std::string& Name(std::size_t number)
    {
        const std::scoped_lock lock(mutex);
        return names.at(number);
    }

    std::mutex mutex;
    std::unordered_map<std::string, std::size_t> numbers{{"", 0}};
    std::deque<std::string> names{""};
};

NameTable& Names()
{
    static NameTable table;
    return table;
}

} // namespace

UniformName::UniformName(const std::string& name) : number(Names().Number(name).first) {}

const std::string& UniformName::Text() const
{
    return Names().Name(number);
}

std::size_t NameCount()
{
    const std::scoped_lock lock(Names().mutex);
    return Names().names.size();
}

std::uint32_t NumberOfFile(const std::filesystem::path& file)
{
    const auto [number, isNew] = Names().Number(file.string());
    if (isNew) {
        LearnWordsOf(file); // it may not be compiled for a while, if its object is out of sight
    }
    return static_cast<std::uint32_t>(number);
}

std::filesystem::path FileOfNumber(std::size_t number)
{
    return PathFromUtf8(Names().Name(number));
}

} // namespace gnomon
