#include "probe/Probe.h"

#include "probe/CompiledShaders.h"

namespace gnomon::lab {
namespace {

std::string Describe(const Scene& scene, std::size_t object)
{
    const SceneObject& described = scene.objects.at(object);
    return std::to_string(object) + " (" +
           (described.model.empty() ? described.shape : described.model.filename().string()) + ")";
}

void SayBlocker(const RayTracer& tracer, const Hit& hit, const Light& light, const Scene& scene, ProbeReport& report)
{
    const glm::vec3 from = tracer.Eye() + hit.position;
    float rayLength = glm::length(hit.position); // the sun has no position: draw a ray as long as the camera is far
    std::optional<glm::vec3> blockedAt;
    if (const std::optional<Hit> blocker = tracer.Blocker(hit, light); blocker && light.CastsShadow) {
        const float distance = glm::distance(blocker->position, hit.position);
        rayLength += distance;
        blockedAt = tracer.Eye() + blocker->position;
        report.Say("blocker", "object ", Describe(scene, blocker->object), ", ", distance, " away");
    } else {
        report.Say("blocker", "none");
    }
    const bool isSun = light.Type == LightType::Directional;
    report.ray = {from, isSun ? from + rayLength * tracer.DirectionToLight(hit, light) : light.Position, blockedAt};
}

} // namespace

ProbeReport Probe::At(glm::ivec2 pixel, glm::ivec2 size, const Frame& frame, const Scene& scene, Renderer& renderer,
                      bool withTutorial24)
{
    if (!m_picture || m_picture->Size() != size) {
        m_picture.emplace("The probed picture", size);
    }
    ProbeAnswer answer = m_inspector.ProbePass({pixel, frame.light}, {m_picture->Id(), size, {}}, [&] {
        m_picture->BindForWriting();
        glEnable(GL_SCISSOR_TEST);
        glScissor(pixel.x, size.y - 1 - pixel.y, 1, 1);
        renderer.Draw(frame, Renderer::Shading::Lit);
        glDisable(GL_SCISSOR_TEST);
    });
    if (answer.object != nullptr) {
        answer.surface = Describe(scene, static_cast<std::size_t>(answer.object - frame.objects.data()));
    }

    ProbeReport report;
    report.pixel = pixel;
    report.verdict = answer.Verdict();
    report.lines = answer.Lines(pixel).lines;
    const auto visibility = std::move(report.lines.back());
    report.lines.pop_back();

    const Light& light = frame.lights[frame.light];
    m_tracer.SetScene(frame.objects, frame.camera);
    const std::optional<Hit> hit = m_tracer.HitAtPixel(pixel, size);
    if (hit) {
        SayBlocker(m_tracer, *hit, light, scene, report);
    }
    if (!answer.lights.empty()) {
        const ProbedFragment& found = answer.lights[0].fragment;
        if (found.weight > 0.0f) {
            report.row = static_cast<std::size_t>(found.row);
            report.uv = found.onMap;
        }
        if (withTutorial24) {
            report.SayFraction("tutorial24_visibility", RunTutorial24OnCpu(frame, found));
        }
        if (const std::optional<float> onCpu = RunFilterOnCpu(frame, renderer.Shadows(), found)) {
            report.SayFraction("cpu_visibility", *onCpu);
        }
        report.Say("gpu_visibility", visibility.second);
    }
    report.lines.push_back(visibility);
    if (hit) {
        report.SayFraction("true_visibility", m_tracer.Visibility(*hit, light, 1024, pixel));
    } else {
        report.Say("true_visibility", "none");
    }
    return report;
}

} // namespace gnomon::lab
