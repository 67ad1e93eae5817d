#include "inspect/probe/ProbeAnswer.h"

namespace gnomon {
namespace {

std::string WholeVerdict(const ProbeAnswer& answer, const LightAnswer* light)
{
    if (!answer.doubt.empty()) {
        return "unknown; " + answer.doubt + (light != nullptr ? ". Before that, it was " + light->verdict : "");
    }
    return (light != nullptr ? light->verdict : "background; there is no surface here to be lit or shadowed") +
           answer.remark;
}

} // namespace

void ProbeLines::SayVector(const std::string& name, const glm::vec3& vector)
{
    Say(name, vector.x + 0.0f, ' ', vector.y + 0.0f, ' ', vector.z + 0.0f); // the sum turns -0 into 0
}

void ProbeLines::SayFraction(const std::string& name, float fraction)
{
    Say(name, std::fixed, std::setprecision(3), fraction);
}

std::string ProbeLines::Text() const
{
    std::string text;
    for (const auto& [name, value] : lines) {
        text.append(name).append(": ").append(value).append("\n");
    }
    return text;
}

ProbeLines ProbeAnswer::Lines(glm::ivec2 pixel) const
{
    ProbeLines report;
    report.Say("pixel", pixel.x, ' ', pixel.y);
    if (!surface.empty()) {
        report.Say("object", surface);
    }
    if (position && !lights.empty()) {
        report.SayVector("world_position", *position);
        report.SayVector("normal", lights[0].fragment.faceNormal);
    }
    for (const LightAnswer& light : lights) {
        report.lines.insert(report.lines.end(), light.evidence.lines.begin(), light.evidence.lines.end());
        report.Say("verdict", WholeVerdict(*this, &light));
        if (light.visibility && doubt.empty()) {
            report.SayFraction("visibility", *light.visibility);
        } else {
            report.Say("visibility", "none");
        }
    }
    if (lights.empty()) {
        report.Say("verdict", Verdict());
        report.Say("visibility", "none");
    }
    return report;
}

std::string ProbeAnswer::Verdict() const
{
    return WholeVerdict(*this, lights.empty() ? nullptr : lights.data());
}

void CheckPixel(glm::ivec2 pixel, glm::ivec2 size)
{
    if (glm::clamp(pixel, glm::ivec2(0), size - 1) != pixel) {
        throw Error("the pixel " + std::to_string(pixel.x) + "," + std::to_string(pixel.y) +
                    " is outside the image, which runs from 0,0 to " + std::to_string(size.x - 1) + "," +
                    std::to_string(size.y - 1));
    }
}

} // namespace gnomon
