// Linked into every program on Windows. A laptop with two GPUs starts a program on the slow one, unless the program
// itself, and not a DLL, exports these names.
extern "C" {
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the drivers look for variables
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)
}
