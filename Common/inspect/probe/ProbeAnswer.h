// What the probe has to say of one pixel.
#pragma once

#include "inspect/probe/CpuShader.h"
#include "inspect/probe/DrawRepeater.h"
#include <gnomon/scene/Object.h>

#include <iomanip>
#include <sstream>
#include <utility>

namespace gnomon {

struct ProbeLines {
    std::vector<std::pair<std::string, std::string>> lines;

    template <class... Parts>
    void Say(const std::string& name, const Parts&... parts)
    {
        std::ostringstream text;
        text << std::setprecision(7);
        (text << ... << parts);
        lines.emplace_back(name, text.str());
    }

    void SayVector(const std::string& name, const glm::vec3& vector);
    void SayFraction(const std::string& name, float fraction);
    std::string Text() const;
};

struct LightAnswer {
    std::size_t number = 0;
    ProbedFragment fragment{};
    ProbeLines evidence{};
    glm::vec3 direct{0.0f};            // the light that it adds to the pixel
    std::string verdict{};             // "lit", "shadowed", "partly shadowed", "unlit" or "unknown", and then why
    std::optional<float> visibility{}; // what the shadow test has answered
};

struct ProbeAnswer {
    std::string surface{};          // the name of what is drawn at the pixel; empty for the background
    const Object* object = nullptr; // only to compare with: it may be gone
    std::optional<glm::dvec3> position{};
    std::vector<LightAnswer> lights{};
    std::string remark{}; // it follows each verdict
    std::string doubt{};  // why the verdict is "unknown", whatever the lights say
    std::shared_ptr<const CpuShader> onCpu{};

    ProbeLines Lines(glm::ivec2 pixel) const;

    // Of the first light, if there is one.
    std::string Verdict() const;
};

// Throws an Error if the pixel is outside the picture.
void CheckPixel(glm::ivec2 pixel, glm::ivec2 size);

} // namespace gnomon
