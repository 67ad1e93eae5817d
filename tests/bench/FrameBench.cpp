#include "Renderer.h"
#include "bench/Timing.h"
#include "scene/World.h"
#include "support/Canvas.h"
#include "support/Desktop.h"
#include "support/Pixels.h"
#include "support/Process.h"
#include "truth/Truth.h"
#include <gnomon/scene/Shapes.h>

namespace gnomon::test {
namespace {

constexpr glm::ivec2 kBenchSize(1920, 1200);

std::string SceneFile()
{
    const char* chosen = std::getenv("GNOMON_BENCH_SCENE");
    return std::filesystem::absolute(chosen != nullptr ? chosen : GNOMON_SOURCE_DIR "/tests/bench/textured.toml")
        .string();
}

// ShadowLab's frame, with the animation a sixtieth of a second further each time.
struct TurningScene {
    lab::World world{SceneFile()};
    float seconds = 0.0f;

    lab::Frame Next()
    {
        constexpr float kAspect = 1920.0f / 1200.0f;
        world.Animate(seconds += 1.0f / 60.0f);
        return {world.objects, world.scene.lights, world.ViewFrom(world.StartingCamera(kAspect), kAspect), 0, {},
                kBenchSize.y};
    }
};

void DrawFrame(const Canvas& canvas, lab::Renderer& renderer, const lab::Frame& frame)
{
    renderer.Update(frame, {});
    canvas.GetScreen().Bind();
    renderer.Draw(frame, lab::Renderer::Shading::Lit);
    glFinish();
}

// A whole frame of ShadowLab, with its overlay and its swap. The time to start is taken off by running it twice.
// GNOMON_BENCH_BASELINE names the shadowlab of another build, to run alternately with this one.
void Frame(benchmark::State& state, const char* filter, bool inWindow)
{
    const Desktop desktop(false, "1920x1200");
    const auto frameMs = [&](const std::string& program) {
        const Words command = desktop.Environment() +
                              Words{program, SceneFile(), "--size", "1920x1200", "--filter", filter} +
                              (inWindow ? Words() : Words{"--headless"});
        const auto run = [&](const char* frames) {
            return Milliseconds([&] { RunCommand(command + Words{"--frames", frames}); });
        };
        return (run("45") - run("5")) / 40.0;
    };
    const char* baseline = std::getenv("GNOMON_BENCH_BASELINE");
    std::vector<double> times;
    std::vector<double> ratios;
    frameMs(Bin("shadowlab"));
    while (state.KeepRunning()) {
        times.push_back(frameMs(Bin("shadowlab")));
        state.SetIterationTime(times.back() / 1000.0);
        ratios.push_back(baseline != nullptr ? times.back() / frameMs(baseline) : 1.0);
    }
    state.counters["ms"] = Median(times);
    state.counters["times_baseline"] = Median(ratios);
}

// The same frame with focused maps and without.
void Focus(benchmark::State& state)
{
    const Canvas canvas(kBenchSize);
    std::array<TurningScene, 2> scenes;
    std::array renderers = {lab::Renderer("pcf"), lab::Renderer("pcf")};
    const auto draw = [&](std::size_t i) {
        const lab::Frame frame = scenes.at(i).Next();
        renderers.at(i).Update(frame, {.filter = "", .settings = {.isFocused = i == 1}, .filterSettings = {}});
        canvas.GetScreen().Bind();
        renderers.at(i).Draw(frame, lab::Renderer::Shading::Lit);
        glFinish();
    };
    Compare(state, [&] { draw(1); }, [&] { draw(0); }, "times_unfocused");
}

// A program in a window, against the same one headless.
void Window(benchmark::State& state, const char* program)
{
    const Desktop desktop(false, "1920x1200");
    const auto frameMs = [&](const Words& flags) {
        const Words command = desktop.Environment() + Words{Bin(program), "--size", "1920x1200"} + flags;
        return (Milliseconds([&] { RunCommand(command + Words{"--frames", "65"}); }) -
                Milliseconds([&] { RunCommand(command + Words{"--frames", "5"}); })) /
               60.0;
    };
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const double inWindow = frameMs({});
        state.SetIterationTime(inWindow / 1000.0);
        ratios.push_back(inWindow / frameMs({"--headless"}));
    }
    state.counters["times_headless"] = Median(ratios);
}

void GeneralShader(benchmark::State& state)
{
    const Canvas canvas(kBenchSize);
    TurningScene scene;
    TurningScene sameScene;
    lab::Renderer renderer("hard");
    ShadowSystem shadows(MakeShadowFilter("hard"));
    LightingTechnique general({shadows.VisibilityShaders(), GNOMON_SOURCE_DIR "/tests/bench/general_lighting.frag"});

    const auto drawGenerally = [&] {
        const lab::Frame frame = sameScene.Next();
        shadows.Update(frame.objects, frame.lights, frame.camera, {.pictureHeight = frame.height});
        canvas.GetScreen().Bind();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        const ShaderLight light = ToShaderLight(frame.lights.front(), frame.camera.Eye());
        general.SetLights(frame.lights);
        general.SetUniform("gCounts[2]", 1);
        general.SetUniform("gAnyLights[0].position", light.position);
        general.SetUniform("gAnyLights[0].direction", light.direction);
        general.SetUniform("gAnyLights[0].color", light.color);
        general.SetUniform("gAnyLights[0].attenuation", light.attenuation);
        general.SetUniform("gAnyLights[0].cone", light.cone);
        shadows.BindForReading(general);
        general.Render(frame.objects, frame.camera);
        glFinish();
    };
    DrawFrame(canvas, renderer, scene.Next());
    const Image specialised = canvas.Read();
    drawGenerally();
    if (CountDifferent(specialised, canvas.Read(), 1) > 0) {
        state.SkipWithError("the baseline draws another picture");
    }
    Compare(state, drawGenerally, [&] { DrawFrame(canvas, renderer, scene.Next()); }, "times_slower");
}

std::vector<Object> Field(int count, const Model& model)
{
    const auto mesh = std::make_shared<Mesh>(model);
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    std::vector<Object> objects = {MakeObject(MakePlane(), glm::vec3(0.0f), glm::vec3(40.0f))};
    for (int i = 0; i < count; ++i) {
        const float cell = 12.0f / static_cast<float>(side);
        objects.push_back({mesh, cell * glm::vec3(i % side - side / 2, 1, i / side - side / 2), glm::vec3(0.0f),
                           glm::vec3(0.7f * cell)});
    }
    return objects;
}

// Every shadow map is drawn afresh, in a small picture, so that the objects and not the pixels are what costs.
void Growth(benchmark::State& state, int objects, int slices, int tenfoldObjects, int tenfoldSlices)
{
    const Canvas canvas({320, 200});
    TurningScene scene;
    lab::Frame frame = scene.Next();
    lab::Renderer renderer("pcf");
    const auto draw = [&](const std::vector<Object>& field) {
        frame.objects = field;
        renderer.Shadows().Invalidate();
        DrawFrame(canvas, renderer, frame);
    };
    const std::vector<Object> few = Field(objects, MakeSphere({}, slices, 10));
    const std::vector<Object> many = Field(tenfoldObjects, MakeSphere({}, tenfoldSlices, 10));
    Compare(state, [&] { draw(many); }, [&] { draw(few); }, "times_slower");
}

// A camera that walks and turns.
void Walking(benchmark::State& state, const char* file, const char* filter, const char* otherFilter,
             bool isOtherFocused)
{
    const Canvas canvas({960, 540});
    const lab::World world(DataPath(file));
    Camera camera = world.StartingCamera(16.0f / 9.0f);
    std::vector<Light> lights = world.scene.lights;
    std::ranges::transform(lights, lights.begin(), lab::WithoutSize);
    const auto draw = [&](lab::Renderer& renderer, bool isFocused) {
        camera.position += 0.02f * camera.direction;
        camera.Turn(0.15f, 0.0f);
        const lab::Frame frame{world.objects, lights, world.ViewFrom(camera, 16.0f / 9.0f), 0, {}, 540};
        renderer.Update(frame, {.filter = "", .settings = {.isFocused = isFocused}, .filterSettings = {}});
        canvas.GetScreen().Bind();
        renderer.Draw(frame, lab::Renderer::Shading::Lit);
        glFinish();
    };
    lab::Renderer measured(filter);
    lab::Renderer other(otherFilter);
    Compare(state, [&] { draw(measured, true); }, [&] { draw(other, isOtherFocused); }, "times_slower");
}

void TracedGrowth(benchmark::State& state)
{
    const Canvas canvas({960, 540});
    TurningScene scene;
    lab::Frame few = scene.Next();
    lab::Frame many = few;
    const std::vector<Object> coarse = Field(9, MakeSphere({}, 32, 16));
    const std::vector<Object> fine = Field(9, MakeSphere({}, 100, 51));
    few.objects = coarse;
    many.objects = fine;
    lab::Renderer forFew("traced");
    lab::Renderer forMany("traced");
    Compare(state, [&] { DrawFrame(canvas, forMany, many); }, [&] { DrawFrame(canvas, forFew, few); }, "times_slower");
}

// 100 cranes, each at its own moment, against 100 that stand still. Both draw every shadow map afresh.
void Characters(benchmark::State& state)
{
    const Canvas canvas({960, 540});
    TurningScene scene;
    lab::Frame frame = scene.Next();
    lab::Renderer renderer("pcf");
    const std::vector<Object> still = Field(100, ImportModel(DataPath("Content/models/crane.glb")));
    std::vector<Object> moving = still;
    float seconds = 0.0f;
    const auto draw = [&](const std::vector<Object>& field) {
        frame.objects = field;
        renderer.Shadows().Invalidate();
        DrawFrame(canvas, renderer, frame);
    };
    const auto animate = [&] {
        for (Object& object : moving) {
            object.SetPose(0, seconds += 0.01f);
        }
        draw(moving);
    };
    Compare(state, animate, [&] { draw(still); }, "times_slower");
}

// What ShadowLab takes with 200 and with 2,000 copies of one model.
void Memory(benchmark::State& state)
{
    const TempFolder folder;
    while (state.KeepRunning()) {
        for (const int count : {200, 2000}) {
            std::string scene = "[[light]]\ntype = 'directional'\ndirection = [1, -1, 0]\n";
            for (int i = 0; i < count; ++i) {
                scene += "[[object]]\nmodel = '" + DataPath("Content/models/column.obj").string() + "'\nposition = [" +
                         std::to_string(i % 45) + ", 0, " + std::to_string(i / 45) + "]\n";
            }
            const Outcome outcome = RunCommand({Bin("shadowlab"), "--headless", folder.Write("scene.toml", scene)});
            state.counters["MB_" + std::to_string(count)] = static_cast<double>(outcome.peakKilobytes) * 1024e-6;
        }
    }
}

void HardTruth(benchmark::State& state)
{
    const Canvas canvas;
    TurningScene scene;
    const lab::Frame frame = scene.Next();
    const std::vector<Object> field = Field(4, MakeSphere({}, 125, 100)); // 100,000 triangles
    while (state.KeepRunning()) {
        lab::RayTracer tracer;
        tracer.SetScene(field, frame.camera);
        benchmark::DoNotOptimize(TraceTruth(tracer, frame.lights.front(), {960, 540}));
    }
}

// The whole process, from its start to its exit.
void FirstFrame(benchmark::State& state)
{
    while (state.KeepRunning()) {
        RunCommand({Bin("tutorial24"), "--headless"});
    }
}

void Tutorial24(benchmark::State& state)
{
    while (state.KeepRunning()) {
        const Outcome outcome = RunCommand({Bin("tutorial24"), "--headless", "--frames", "120", "--stats"});
        state.SetIterationTime(outcome.Number("frame_ms") / 1000.0);
        state.counters["first_frame_ms"] = outcome.Number("first_frame_ms");
        state.counters["peak_MB"] = static_cast<double>(outcome.peakKilobytes) * 1024e-6;
    }
}

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): that is how Google Benchmark registers them
BENCHMARK_CAPTURE(Frame, headless_hard, "hard", false)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Frame, headless_pcf, "pcf", false)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Frame, window_hard, "hard", true)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Frame, window_pcf, "pcf", true)->UseManualTime()->Iterations(5);
BENCHMARK(Focus)->UseManualTime()->Iterations(48);
BENCHMARK_CAPTURE(Window, tutorial24, "tutorial24")->UseManualTime()->Iterations(5);
BENCHMARK(GeneralShader)->UseManualTime()->Iterations(30);
BENCHMARK_CAPTURE(Growth, objects, 200, 10, 2000, 10)->UseManualTime()->Iterations(9);
BENCHMARK_CAPTURE(Growth, triangles, 25, 200, 25, 2000)->UseManualTime()->Iterations(5);
BENCHMARK_CAPTURE(Walking, focused_spot, "Content/scenes/spot.toml", "pcf", "pcf", false)
    ->UseManualTime()
    ->Iterations(25);
BENCHMARK_CAPTURE(Walking, focused_point, "Content/scenes/point.toml", "pcf", "pcf", false)
    ->UseManualTime()
    ->Iterations(25);
BENCHMARK_CAPTURE(Walking, focused_sun, "Content/scenes/sun.toml", "pcf", "pcf", false)
    ->UseManualTime()
    ->Iterations(25);
BENCHMARK_CAPTURE(Walking, traced_spot, "Content/scenes/spot.toml", "traced", "pcf", true)
    ->UseManualTime()
    ->Iterations(25);
BENCHMARK_CAPTURE(Walking, traced_point, "Content/scenes/point.toml", "traced", "pcf", true)
    ->UseManualTime()
    ->Iterations(25);
BENCHMARK_CAPTURE(Walking, traced_sun, "Content/scenes/sun.toml", "traced", "pcf", true)
    ->UseManualTime()
    ->Iterations(25);
BENCHMARK(TracedGrowth)->UseManualTime()->Iterations(9);
BENCHMARK(Characters)->UseManualTime()->Iterations(15);
BENCHMARK(Memory)->Iterations(1);
BENCHMARK(HardTruth)->UseRealTime()->Iterations(5);
BENCHMARK(FirstFrame)->UseRealTime()->Iterations(9);
BENCHMARK(Tutorial24)->UseManualTime()->Iterations(1);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

} // namespace
} // namespace gnomon::test
