#pragma once

#include "support/Process.h"
#include <gnomon/core/Text.h>

#include <gtest/gtest.h>

namespace gnomon::test {

// All that the build has found.
inline Words ProgramNames()
{
    Words names;
    std::string_view list = GNOMON_PROGRAM_NAMES;
    while (!list.empty()) {
        names.emplace_back(TakeWord(list));
    }
    return names;
}

inline std::string NameOfProgramTest(const testing::TestParamInfo<std::string>& test)
{
    std::string name = test.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

} // namespace gnomon::test
