#include "examine/OwnRenderer.h"
#include "support/Pixels.h"
#include "support/TempFolder.h"
#include <gnomon/backend/IBackend.h>
#include <gnomon/core/Files.h>
#include <gnomon/core/Text.h>
#include <gnomon/gl/Driver.h>

#include <glm/gtc/matrix_transform.hpp>
#include <gnomon_examine.h>

namespace gnomon::test::examiner {
namespace {

using testing::HasSubstr;

struct Outcome {
    std::vector<std::string> findings;
    std::string text;
};

// Each gets a context of its own, since the renderer frees nothing.
Outcome Examined(std::string_view words, const char* page = nullptr)
{
    const std::unique_ptr<IBackend> backend = MakeHeadlessBackend({"test", {8, 8}, false});
    StartOpenGL();
    glDisable(GL_DEBUG_OUTPUT); // some of the mistakes are errors to OpenGL
    Habits habits;
    while (!words.empty()) {
        habits.emplace(TakeWord(words));
    }
    const OwnRenderer own(habits);
    const auto depthPass = [&] { own.DepthPass(); };
    const auto colorPass = [&] { own.ColorPass(); };
    const auto state = [] {
        std::vector<int> values;
        for (const GLenum name : std::initializer_list<GLenum>{
                 GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_CURRENT_PROGRAM, GL_ACTIVE_TEXTURE,
                 GL_TEXTURE_BINDING_2D, GL_PACK_ROW_LENGTH, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE_MODE,
                 GL_RENDERBUFFER_BINDING}) {
            values.push_back(DriverLimit(name));
        }
        std::array<GLint, 4> mask{};
        glGetIntegeri_v(GL_COLOR_WRITEMASK, 2, mask.data());
        values.insert(values.end(), {mask[0], mask[1], glIsEnabledi(GL_BLEND, 0), glIsEnabledi(GL_BLEND, 2)});
        return values;
    };
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    glEnablei(GL_BLEND, 2);
    glColorMaski(2, GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    const std::vector<int> before = state();
    std::vector<glm::mat4> lights = own.lights;
    for (const auto& [habit, matrix] :
         {std::pair("given_in_rows", glm::transpose(lights[0])),
          {"given_remapped", glm::scale(glm::translate(glm::mat4(1.0f), glm::vec3(0.5f)), glm::vec3(0.5f)) * lights[0]},
          {"given_another", glm::translate(lights[0], {2, 0, 1})}}) {
        lights[0] = habits.contains(habit) ? matrix : lights[0];
    }
    const float* light = &lights[0][0][0];
    const float* camera = &own.camera[0][0];
    testing::internal::CaptureStdout();
    Outcome outcome;
    if (habits.contains("no_arguments")) {
        ExamineFrame(false, nullptr);
        for (int frame = 0; frame < 200 && outcome.findings.empty(); ++frame) {
            depthPass();
            colorPass();
            outcome.findings = ExamineFrame(true, nullptr);
        }
        outcome.text = testing::internal::GetCapturedStdout();
        return outcome;
    }
    if (habits.contains("cube")) {
        outcome.findings = ExamineCube(own.map, light, 40.0f, camera, depthPass, colorPass, page);
    } else if (habits.contains("array")) {
        outcome.findings = ExamineLayer(own.map, 0, light, camera, depthPass, colorPass, page);
    } else {
        outcome.findings = Examine(own.map, light, camera, depthPass, colorPass, page);
    }
    outcome.text = testing::internal::GetCapturedStdout();
    EXPECT_EQ(state(), before);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return outcome;
}

TEST(Examiner, FindsNothingInSoundRenderers)
{
    for (const char* habits : {"",
                               "spot other_view",
                               "pcf shader_bias srgb",
                               "spot wide_pcf float_map samples",
                               "shadow_sampler samples srgb other_view",
                               "spot shadow_sampler pcf own_framebuffer",
                               "ground_casts_nothing leaves_map_bound",
                               "front_faces_culled no_bias other_view",
                               "spot bulb",
                               "bulb",
                               "spot repeat",
                               "cube bulb",
                               "array",
                               "reversed_depth",
                               "spot reversed_depth clip_control float_map",
                               "clip_control",
                               "packed_map shader_bias",
                               "spot variance",
                               "variance",
                               "deferred",
                               "spot deferred pcf",
                               "minimap",
                               "given_in_rows",
                               "spot given_remapped",
                               "given_another"}) {
        for (const std::string call : {"", " no_arguments"}) {
            const Outcome outcome = Examined(habits + call);
            EXPECT_THAT(outcome.findings, testing::ElementsAre("none")) << habits << call << "\n" << outcome.text;
        }
    }
}

struct Mistake {
    const char* habits;
    const char* finding;
    const char* words = "";
    const char* withoutArguments = finding;
};

// After the questions that learners ask most.
constexpr auto kMistakes = std::to_array<Mistake>({
    {"straight_down", "bad-matrix"},
    {"spot near_zero", "bad-matrix"},
    {"no_map_viewport", "viewport", "400 x 300"},
    {"spot no_map_viewport leaves_map_bound", "viewport", "400 x 300"},
    {"half_viewport", "viewport", "512 x 512"},
    {"no_screen_viewport", "viewport", "colour pass"},
    {"not_attached", "empty-map", "incomplete"},
    {"framebuffer_not_bound", "empty-map"},
    {"no_depth_test", "empty-map"},
    {"depth_mask_off", "empty-map"},
    {"spot depth_matrix_not_set", "empty-map"},
    {"wrong_unit", "map-not-read", "gMap reads unit 2"},
    {"not_bound", "map-not-read"},
    {"default_filter", "map-not-read", "mipmaps"},
    {"other_compare_mode", "map-not-read", "plain sampler"},
    {"shadow_sampler other_compare_mode", "map-not-read", "GL_NONE"},
    {"result_unused", "map-not-read"},
    {"spot no_divide", "wrong-lookup", "divide by w"},
    {"no_remap", "wrong-lookup", "does not remap"},
    {"spot no_remap pcf", "wrong-lookup", "does not remap"},
    {"spot depth_not_remapped", "wrong-lookup", "point's depth"},
    {"remapped_twice", "wrong-lookup", "twice"},
    {"flipped_v pcf srgb", "wrong-lookup", "flips v"},
    {"transposed", "wrong-lookup"},
    {"reversed_test shadow_sampler", "wrong-lookup", "reversed"},
    {"no_model_matrix", "wrong-lookup", "model matrix, gModel"},
    {"other_light_matrix", "wrong-lookup"},
    {"light_matrix_not_set", "wrong-lookup"},
    {"depth_pass_from_camera", "wrong-lookup", "another matrix"},
    {"medium_box repeat", "outside-map", "GL_REPEAT"},
    {"medium_box black_border pcf", "outside-map"},
    {"short_far no_far_test", "outside-map", "planes"},
    {"small_box", "cut-off", "beside"},
    {"far_too_near", "cut-off", "far plane"},
    {"near_too_far", "cut-off", "near plane"},
    {"spot far_before_scene", "cut-off", "far planes", "empty-map"},
    {"ball_not_drawn samples", "missing-caster"},
    {"no_bias", "acne"},
    {"spot no_bias shadow_sampler pcf", "acne"},
    {"large_bias", "detached"},
    {"spot large_offset", "detached"},
    {"small_map", "coarse"},
    {"huge_box", "coarse"},
    {"cube no_bias", "acne"},
    {"cube stores_z", "wrong-lookup", "distance"},
    {"cube other_far_plane", "wrong-lookup", "divided by"},
    {"cube flipped_v", "wrong-lookup", "For a cube"},
    {"cube in_degrees", "wrong-lookup", "radians"},
    {"zero_matrix", "bad-matrix", "mat4"},
    {"not_linked", "empty-map", "did not link"},
    {"sky_on_same_unit", "map-not-read", "different types"},
    {"reads_blue", "wrong-lookup", "channel"},
    {"quarter_viewport", "viewport", "high-DPI"},
    {"cut_out", "extra-caster"},
    {"light_mirrored", "light-direction"},
    {"no_clear", "not-cleared"},
    {"wrong_unit minimap", "map-not-read"},
    {"reversed_depth no_bias", "acne"},
    {"clip_control flipped_v", "wrong-lookup", "glClipControl"},
    {"packed_map no_bias", "acne"},
    {"variance flipped_v", "wrong-lookup", "flips v"},
    {"deferred no_remap", "wrong-lookup", "does not remap"},
    {"deferred large_bias", "detached"},
});

TEST(Examiner, NamesEachMistakeFirst)
{
    for (const Mistake& mistake : kMistakes) {
        for (const std::string call : {"", " no_arguments"}) {
            const Outcome outcome = Examined(mistake.habits + call);
            const std::string finding = call.empty() ? mistake.finding : mistake.withoutArguments;
            EXPECT_THAT(outcome.text,
                        testing::AllOf(testing::StartsWith("finding: " + finding + "\n"), HasSubstr(mistake.words)))
                << mistake.habits << call;
            EXPECT_THAT(outcome.findings, testing::Contains(finding));
        }
    }
}

// The box is 20 wide, from 1 to 40; so a bias of 0.03 is 1.17 units.
TEST(Examiner, GivesFiguresAndAPageThatStandsAlone)
{
    const TempFolder folder;
    const std::string text = Examined("large_bias", std::filesystem::path(folder / "page.html").string().c_str()).text;
    EXPECT_THAT(text, testing::AllOf(HasSubstr("planes_now: 0 to 39\n"), HasSubstr("box_now: 20 by 20\n"),
                                     testing::ContainsRegex("bias_now: 1\\.1[5-9] ")));

    const std::string page = ReadText(folder / "page.html");
    int pictures = 0;
    for (std::size_t at = 0; (at = page.find("src=\"", at + 1)) != std::string::npos; ++pictures) {
        EXPECT_EQ(page.substr(at, 29), "src=\"data:image/bmp;base64,Qk"); // "BM"
    }
    EXPECT_EQ(pictures, 4);
    EXPECT_THAT(page, HasSubstr("finding: detached"));
}

} // namespace
} // namespace gnomon::test::examiner
