#pragma once

#include <gnomon/core/Runtime.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace gnomon {

// Bad input or a failure. The message names the file and the cause; a program ends on it with status 1.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A wrong command line. A program ends on it with status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

// Prints to standard error. The program carries on.
void Warn(const std::string& message);

// A problem is a warning that also stays in the overlay until its cause is put right. `subject` tells problems apart.
void ShowProblem(const std::string& subject, const std::string& message);
void ClearProblem(const std::string& subject);
std::vector<std::string> CurrentProblems();

} // namespace gnomon
