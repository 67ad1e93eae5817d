// An FBX file is a tree of records, in a binary or a text form. Each has a name, some values, and records of its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace gnomon::fbx {

struct Value {
    std::string_view bytes{}; // a string, or a list that has not been decoded yet
    double number = 0.0;
    std::int64_t whole = 0; // the same number; an object's has more digits than a double holds
    char listType = 0;      // 0 for none, 't' for text, or the letter that the binary form has
};

struct Record {
    std::string_view name{};
    std::vector<Value> values{};
    std::vector<Record> children{};

    // These give an empty one if there is none.
    const Record& Child(std::string_view childName) const;
    const Value& At(std::size_t index) const;

    // The numbers of the child's list. A damaged one gives none.
    std::vector<double> List(std::string_view childName) const;
};

bool IsBinary(std::string_view bytes);
bool IsFbx(std::string_view bytes, const std::filesystem::path& file);

// The records point into `bytes`. Throws an Error that names the file if it is damaged.
Record ReadRecords(std::string_view bytes, const std::filesystem::path& file);

} // namespace gnomon::fbx
