#include "bench/Timing.h"
#include "import/assimp/AssimpSteps.h"
#include "support/Process.h"
#include <gnomon/scene/Model.h>

#include <assimp/Importer.hpp>

#include <fstream>
#include <iostream>

namespace gnomon::test {
namespace {

// A rolling terrain of two triangles to a cell.
std::string WriteTerrain(const TempFolder& folder, int columns, int rows, bool withNormals)
{
    const std::string file = folder / (std::to_string(rows) + ".obj");
    std::ofstream obj(file);
    for (int i = 0; i < (columns + 1) * (rows + 1); ++i) {
        const glm::vec2 at = glm::vec2(i % (columns + 1), i / (columns + 1)) / 50.0f;
        obj << "v " << at.x << ' ' << std::sin(at.x) * std::cos(at.y) << ' ' << at.y << "\nvt " << at.x / 20 << ' '
            << at.y / 20 << '\n';
        if (withNormals) {
            obj << "vn " << -std::cos(at.x) * std::cos(at.y) << " 1 " << std::sin(at.x) * std::sin(at.y) << '\n';
        }
    }
    for (int cell = 0; cell < columns * rows; ++cell) {
        const int a = cell + cell / columns + 1;
        for (const auto& triangle :
             {std::array{a, a + columns + 1, a + 1}, std::array{a + 1, a + columns + 1, a + columns + 2}}) {
            obj << 'f';
            for (const int corner : triangle) {
                obj << ' ' << corner << '/' << corner << (withNormals ? '/' + std::to_string(corner) : "");
            }
            obj << '\n';
        }
    }
    return file;
}

void ImportQuietly(const std::string& file)
{
    std::cout.setstate(std::ios::failbit); // or its progress would be all over the table
    benchmark::DoNotOptimize(ImportModel(file));
    std::cout.clear();
}

void MillionTriangles(benchmark::State& state, bool withNormals)
{
    const TempFolder folder;
    const std::string file = WriteTerrain(folder, 1000, 500, withNormals);
    state.counters["peak_MB"] =
        static_cast<double>(RunCommand({Bin("tutorial24"), "--headless", "--model", file}).peakKilobytes) * 1024e-6;
    const auto assimpAlone = [&] {
        Assimp::Importer().ReadFile(file, kAssimpSteps | aiProcess_ValidateDataStructure | aiProcess_GenSmoothNormals);
    };
    Compare(state, [&] { ImportQuietly(file); }, assimpAlone, "times_assimp");
}

void TenthOfTheTriangles(benchmark::State& state)
{
    const TempFolder folder;
    const std::string whole = WriteTerrain(folder, 1000, 500, true);
    const std::string tenth = WriteTerrain(folder, 1000, 50, true);
    Compare(state, [&] { ImportQuietly(tenth); }, [&] { ImportQuietly(whole); }, "share");
}

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): that is how Google Benchmark registers them
BENCHMARK_CAPTURE(MillionTriangles, with_normals, true)->UseManualTime()->Iterations(3);
BENCHMARK_CAPTURE(MillionTriangles, without, false)->UseManualTime()->Iterations(3);
BENCHMARK(TenthOfTheTriangles)->UseManualTime()->Iterations(3);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace
} // namespace gnomon::test
