#include "bench/Timing.h"
#include "import/assimp/AssimpSteps.h"
#include "support/Process.h"
#include <gnomon/scene/Model.h>

#include <assimp/Importer.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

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

// Five times the parts: 5 is linear, and 25 quadratic.
void ManyParts(benchmark::State& state)
{
    const TempFolder folder;
    folder.Write("a.mtl", "newmtl m0\nKd 1 0 0\nnewmtl m1\nKd 0 1 0\n");
    const auto write = [&](int parts) {
        std::ostringstream obj;
        obj << "mtllib a.mtl\n";
        for (int i = 0; i < parts; ++i) {
            obj << "o part" << i << "\nusemtl m" << i % 2 << "\nv " << i << " 0 0\nv " << i << " 1 0\nv " << i
                << " 0 1\nf -1 -2 -3\n";
        }
        return folder.Write(std::to_string(parts) + ".obj", obj.str());
    };
    const std::string few = write(8'000);
    const std::string many = write(40'000);
    Compare(state, [&] { ImportModel(many); }, [&] { ImportModel(few); }, "times_slower");
}

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): that is how Google Benchmark registers them
BENCHMARK_CAPTURE(MillionTriangles, with_normals, true)->UseManualTime()->Iterations(3);
BENCHMARK_CAPTURE(MillionTriangles, without, false)->UseManualTime()->Iterations(3);
BENCHMARK(TenthOfTheTriangles)->UseManualTime()->Iterations(3);
BENCHMARK(ManyParts)->UseManualTime()->Iterations(3);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace
} // namespace gnomon::test
