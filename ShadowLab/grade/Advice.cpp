#include "grade/Grade.h"

#include "Examiner/Advice.h"

#include <iomanip>
#include <sstream>

namespace gnomon::lab {
namespace {

// Where there is no lesson, the examiner's advice for the same fault follows the text.
struct Advice {
    const char* name;
    const char* text;
    const char* lesson = nullptr;
};

// In the order of Diagnosis.
constexpr std::array<Advice, 12> kAdvice = {{
    {"correct", "These shadows are within the limits of a good shadow map.", "Lessons/PercentageCloserFiltering"},
    {"acne", "Lit surfaces shadow themselves, in stripes or speckles."},
    {"detached", "Shadows are missing close behind their casters, which seem to float."},
    {"coarse", "The shadows are in the right places, but their edges are not: a texel covers several pixels."},
    {"no-shadow",
     "There are no cast shadows.\nCheck that the depth pass draws (compare your map with depth-0.png), that the map is "
     "bound to the sampler's unit, that you divide by w and remap from -1..1 to 0..1, and that the bias is not huge.",
     "Lessons/ShadowFromScratch"},
    {"inverted",
     "Light and shadow are swapped.\nCheck the comparison: a point is lit if its depth is less than or equal to the "
     "map's. "
     "Check too that your shader writes the visibility, and not the amount of shadow.",
     "Lessons/ShadowFromScratch"},
    {"upside-down",
     "The picture is upside down. glReadPixels gives the bottom row first, and a picture file starts with the top "
     "one.\n"
     "Reverse the rows when you save it, and grade it again.",
     "Lessons/Framebuffers"},
    {"misplaced",
     "There are shadows, but in other places: the second pass does not find its point on the map.\nCheck that both "
     "passes use "
     "the same matrix for the light, that you divide by w, that you remap from -1..1 to 0..1, and that v is not "
     "flipped. Check "
     "that the camera is the export's.",
     "Lessons/ShadowFromScratch"},
    {"unknown",
     "The errors fit none of the classic mistakes, or several at once.\nCheck that the picture is of the export's "
     "camera, and that "
     "it holds the visibility alone, with no shading:\n    FragColor = vec4(vec3(visibility), 1.0);\nThen compare your "
     "depth map "
     "with depth-0.png, and look at the error picture: orange is false shadow, and blue is missed shadow.",
     "Lessons/ShadowFromScratch"},
    {"outside-map", "The true shadows are right, but there is false shadow beside the map or past its far plane."},
    {"cut-off", "The shadows stop along a line, where the light's view ends."},
    {"missing-caster", "Some objects cast no shadow at all, while the others are right."},
}};

} // namespace

std::string NameOf(Diagnosis diagnosis)
{
    return kAdvice.at(static_cast<std::size_t>(diagnosis)).name;
}

std::string Grade::Text() const
{
    const Advice& advice = kAdvice.at(static_cast<std::size_t>(diagnosis));
    std::ostringstream text;
    text << std::fixed << std::setprecision(3) << "acne_percent: " << acne << "\nleak_percent: " << leak
         << "\nedge_percent: " << edge << "\ndiagnosis: " << advice.name << "\n\n"
         << note << advice.text << '\n';
    if (advice.lesson != nullptr) {
        text << "The lesson to read" << (diagnosis == Diagnosis::Correct ? " next" : "") << " is " << advice.lesson
             << "/README.md\n";
    } else {
        text << examine::AdviceFor(advice.name);
    }
    text << "\nThe limits are 0.1 for acne, 0.5 for leaks and 10 for edges. In the error picture, orange is false "
            "shadow, blue is missed shadow, and mid-grey is not judged.\n";
    return text.str();
}

} // namespace gnomon::lab
