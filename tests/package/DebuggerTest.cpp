// These need a Debug build, whichever kind the tests belong to, so they make one beside it.
#include "support/Pixels.h"
#include "support/Process.h"
#include <gnomon/core/Files.h>

#include <nlohmann/json.hpp>

namespace gnomon::test::debugger {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char* kDebugBuild = GNOMON_BUILD_DIR "/tests/debug";

std::string Gdb(const std::string& program, const Words& arguments, const Words& commands)
{
    const std::string scripts = GNOMON_SOURCE_DIR "/docs/gdb/";
    Words words = {"gdb",
                   "-nx",
                   "-batch",
                   "-x",
                   scripts + "glm_printers.py",
                   "-x",
                   scripts + "setup.gdb",
                   "-x",
                   scripts + "shader.gdb"};
    for (const std::string& command : commands) {
        words = words + Words{"-ex", command};
    }
    const Outcome outcome =
        RunCommand(words + Words{"--args", std::string(kDebugBuild) + "/bin/" + program, "--headless"} + arguments);
    return outcome.out + outcome.err;
}

nlohmann::json Stops()
{
    return nlohmann::json::parse(ReadText(GNOMON_SOURCE_DIR "/docs/tour.json"));
}

// All that each stop says to type.
Words TypedOnTheTour()
{
    Words commands;
    for (const nlohmann::json& stop : Stops()) {
        commands = commands + stop.at("try").get<Words>() + Words{stop.at("next").get<std::string>()};
    }
    return commands;
}

void TakeTheTourInLldb()
{
    std::string script = "command script import " GNOMON_SOURCE_DIR "/docs/lldb/gnomon.py\ntour\n";
    std::string expected;
    for (const std::string& command : TypedOnTheTour()) {
        script += command + "\n";
    }
    for (const nlohmann::json& stop : Stops()) {
        expected += "of 12: " + stop.at("name").get<std::string>() + ".*";
    }
    const TempFolder folder;
    const Outcome outcome =
        RunCommand({"lldb-19", "--batch", "--no-lldbinit", "-O", "settings set target.disable-aslr false", "--source",
                    folder.Write("typed", script), "--", std::string(kDebugBuild) + "/bin/tutorial24", "--headless"});
    EXPECT_THAT(outcome.out, ContainsRegex(expected + "cpu_visibility: 0.000")) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("Position = vec3(-20, 20, 1)"));
}

void TakeTheTour()
{
    const std::string source = "source " GNOMON_SOURCE_DIR "/docs/gdb/tour.py";
    std::map<std::size_t, std::string> functions;
    for (std::size_t number = 1; const nlohmann::json& stop : Stops()) {
        functions[number++] = stop.at("name").get<std::string>();
    }
    ASSERT_EQ(functions.size(), 12U);
    const std::string log = Gdb("tutorial24", {}, Words{source, "run"} + TypedOnTheTour());

    const std::string page = ReadText(GNOMON_SOURCE_DIR "/docs/debugging.md");
    std::size_t at = 0;
    for (const auto& [number, function] : functions) {
        at = log.find("Stop " + std::to_string(number) + " of 12", log.find(function + " (", at));
        ASSERT_NE(at, std::string::npos) << "no stop in " << function << " in\n" << log;
        EXPECT_THAT(page, HasSubstr("| " + std::to_string(number) + " | `" + function + "` |"));
    }
    EXPECT_THAT(log, testing::Not(ContainsRegex("No symbol|There is no member|Python Exception|Cannot access")));
    EXPECT_THAT(log, HasSubstr("Position = vec3(-20, 20, 1)"));
    EXPECT_THAT(log, ContainsRegex("mat4\n +\\| "));
    EXPECT_THAT(log, HasSubstr("cpu_visibility: 0.000"));

    // At the first stop, and again from inside the shader.
    const std::string early = Gdb("tutorial24", {}, {source, "run", "into-shader", "into-shader"});
    EXPECT_THAT(early, ContainsRegex("one_shadow_map.glsl:.*Stop 11.*one_shadow_map.glsl:.*Stop 11"));
}

void StopOnALineOfGlsl()
{
    const std::string source = ReadText(DataPath("Shaders/filters/pcf.glsl"));
    const std::string before = source.substr(0, source.find("    float visibility = sum"));
    const std::string place = "pcf.glsl:" + std::to_string(std::ranges::count(before, '\n') + 1);
    const std::string log =
        Gdb("shadowlab", {DataPath("Content/scenes/tutorial24.toml").string(), "--probe", "640,700"},
            {"break " + place, "run", "print sum", "print point.uv"});
    EXPECT_THAT(log, HasSubstr(place));
    EXPECT_THAT(log, ContainsRegex("\\$1 = (9|8\\.99999|9\\.00000)")); // all nine texels are lit there
    EXPECT_THAT(log, HasSubstr("$2 = vec2(0."));
}

// The lesson's own file has swizzles and plain 0.5s. The pixel is on the lit ground, so all its texels let light
// through.
void StopInALessonsOwnShader()
{
    const std::string source = ReadText(DataPath("Lessons/PercentageCloserFiltering/filters.glsl"));
    const std::string before = source.substr(0, source.find("    return sum / TexelsInKernel();"));
    const std::string place = "filters.glsl:" + std::to_string(std::ranges::count(before, '\n') + 1);
    const std::string log = Gdb("lesson-percentage-closer-filtering", {"--average", "answers", "--kernel", "3"},
                                {"break " + place, "into-shader 640,700", "continue", "print sum", "continue"});
    EXPECT_THAT(log, ContainsRegex("LightVisibility .*This is GLSL.*" + place));
    EXPECT_THAT(log, ContainsRegex("\\$1 = (9|8\\.99999|9\\.00000)"));
    EXPECT_THAT(log, HasSubstr("cpu_visibility: 1.000"));

    // A tour of a lesson with a ShadowSystem ends in the built-in test.
    EXPECT_THAT(
        Gdb("lesson-template", {},
            {"source " GNOMON_SOURCE_DIR "/docs/gdb/lesson_tour.gdb", "continue", "continue", "continue", "continue",
             "into-shader"}),
        ContainsRegex("One frame of the lesson.*The depth pass.*A shadow map.*The screen.*shadow_system.glsl:"));

    // Integer textures are outside the subset.
    EXPECT_THAT(Gdb("lesson-ray-traced-shadows", {}, {"into-shader"}),
                ContainsRegex("outside the subset.*\\.glsl:[0-9]+"));
}

void StepOverLibraries()
{
    Words commands = {"break Tutorial24::ShadowMapPass", "run", "continue"}; // the first frame compiles the shaders
    commands.resize(150, "step");
    const std::string log = Gdb("tutorial24", {"--frames", "2"}, commands);
    EXPECT_THAT(log, HasSubstr("Object::WorldMatrix"));
    EXPECT_THAT(log, testing::Not(ContainsRegex("at [^ ]*/(c\\+\\+|glm)/")));
}

TEST(Debugger, TheTourStopsWhereItsPageSaysAndGlslCanBeSteppedThrough)
{
    const Outcome configured =
        RunCommand({"cmake", "-S", GNOMON_SOURCE_DIR, "-B", kDebugBuild, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug"});
    ASSERT_EQ(configured.status, 0) << configured.err;
    const Outcome built = RunCommand({"ninja", "-C", kDebugBuild, "tutorial24", "shadowlab", "lesson-template",
                                      "lesson-percentage-closer-filtering", "lesson-ray-traced-shadows"});
    ASSERT_EQ(built.status, 0) << built.out;

    TakeTheTour();
    TakeTheTourInLldb();
    StopOnALineOfGlsl();
    StopInALessonsOwnShader();
    StepOverLibraries();
}

} // namespace
} // namespace gnomon::test::debugger
