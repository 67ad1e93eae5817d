#include "shadow/traced/Penumbrae.h"

#include "core/Lamps.h"
#include "gl/DrawListener.h"
#include "gl/SavedState.h"

#include <utility>

namespace gnomon {
namespace {

constexpr int kRaysInMotion = 4;
constexpr int kRaysToConverge = 256;
constexpr int kRaysInADraw = 1 << 20U; // Windows resets a GPU that is busy with one draw for two seconds

enum Target : std::size_t { Surfaces, Mean, HalfBlurred, Blurred };
constexpr int kFirstPenumbraUnit = 36; // three for the surfaces, and then one

} // namespace

std::vector<std::size_t> Penumbrae::ChooseLights(std::span<const Light> lights, const View& camera)
{
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        const bool isSun = lights[i].Type == LightType::Directional;
        if (lights[i].CastsShadow && (isSun ? lights[i].AngularRadius : lights[i].Radius) > 0.0f &&
            (!HasRange(lights[i]) || camera.MaySee({AroundRange(lights[i])}))) {
            chosen.push_back(i);
        }
    }
    std::ranges::stable_sort(chosen, std::less(), [&, eye = camera.Eye()](std::size_t i) {
        return lights[i].Type == LightType::Directional ? 0.0f : glm::distance(lights[i].Position, eye);
    });
    chosen.resize(std::min<std::size_t>(chosen.size(), 4));
    return chosen;
}

void Penumbrae::Update(const TracedScene& scene, std::span<const Object> objects, std::span<const Light> lights,
                       const View& camera, int pictureHeight, int rays)
{
    const float aspect = std::abs(camera.clipFromView[1][1] / camera.clipFromView[0][0]);
    const glm::ivec2 size =
        glm::clamp(glm::ivec2(std::lround(aspect * static_cast<float>(pictureHeight)), pictureHeight), 1, 4096);
    const bool hasChanged = m_isNew || size != m_size || camera != m_camera ||
                            !std::ranges::equal(objects, m_objects) || !std::ranges::equal(lights, m_lights) ||
                            std::ranges::any_of(objects, &Object::MayChangeByItself);
    if (!hasChanged && HasConverged()) {
        return;
    }
    const NamedPass pass("PenumbraPass");
    const SavedTarget saved;
    if (hasChanged) {
        rays =
            std::exchange(m_isNew, false) ? rays : std::min(rays, kRaysInMotion); // a first frame may be the only one
        m_objects = Snapshots(objects);
        m_lights.assign(lights.begin(), lights.end());
        m_camera = camera;
        m_size = size;
        m_chosen = ChooseLights(lights, camera);
        m_raysSoFar = 0;
        if (m_chosen.empty()) {
            return;
        }
        DrawSurfaces(size);
    }
    for (int i = 0; i < 3; ++i) {
        m_targets[Surfaces].BindForReading(kFirstPenumbraUnit + i, i);
    }
    AddRays(scene, rays);
    Denoise();
    glActiveTexture(GL_TEXTURE0);
}

void Penumbrae::DrawSurfaces(glm::ivec2 size)
{
    using enum TargetFormat;
    if (m_targets.empty() || m_targets[Mean].Size() != size) {
        m_targets.clear();
        m_targets.emplace_back("Penumbra surfaces", size,
                               FramebufferLayout{{Rgba32F, Rgba16F, Rgba16F}, DepthFormat::Depth24});
        for (const char* label : {"Penumbrae", "Penumbrae, half blurred", "Penumbrae, blurred"}) {
            m_targets.emplace_back(label, size, FramebufferLayout{{Rgba16F}, DepthFormat::None});
        }
    }
    m_targets[Mean].Clear();
    m_targets[Surfaces].Clear();
    DrawListener* const listener = std::exchange(DrawListener::current, nullptr); // this is not the lesson's picture
    for (const Object& object : m_objects) {
        if (const Box box = object.GetBox(); m_camera.MaySee(box)) {
            m_surfaceTechnique.SetUniform("gWVP", m_camera.ClipFrom(box.worldFromLocal));
            SetWorldUniforms(m_surfaceTechnique, box.worldFromLocal, m_camera.Eye());
            object.Draw(m_surfaceTechnique, {DrawPass::Opaque});
        }
    }
    DrawListener::current = listener;
}

void Penumbrae::AddRays(const TracedScene& scene, int rays)
{
    const glm::ivec2 size = m_targets[Mean].Size();
    m_targets[Mean].BindForWriting();
    scene.Bind(m_rayTechnique, m_camera, size.y);
    m_rayTechnique.SetUniform("gSurfaces",
                              std::vector{kFirstPenumbraUnit, kFirstPenumbraUnit + 1, kFirstPenumbraUnit + 2});
    m_rayTechnique.SetUniform("gFirstRay", m_raysSoFar);
    m_rayTechnique.SetUniform("gRays", rays);
    m_raysSoFar += rays;

    const AlphaBlending restoresBlending;
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    glBlendColor(0.0f, 0.0f, 0.0f, static_cast<float>(rays) / static_cast<float>(m_raysSoFar));
    glEnable(GL_SCISSOR_TEST);
    const int rows = std::max(kRaysInADraw / rays / size.x, 1);
    for (std::size_t channel = 0; channel < m_chosen.size(); ++channel) {
        const Light& light = m_lights[m_chosen[channel]];
        m_rayTechnique.SetUniform("gSource", TracedSource(light, m_camera.Eye()));
        m_rayTechnique.SetUniform("gRange", light.Type == LightType::Directional ? -1.0f : std::max(light.Range, 0.0f));
        m_rayTechnique.Enable();
        glColorMask(channel == 0, channel == 1, channel == 2, channel == 3);
        for (int bottom = 0; bottom < size.y; bottom += rows) {
            glScissor(0, bottom, size.x, rows);
            m_triangle.Render();
            glFlush();
        }
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_SCISSOR_TEST);
}

void Penumbrae::Denoise()
{
    m_denoiseTechnique.SetUniform("gSurfaces",
                                  std::vector{kFirstPenumbraUnit, kFirstPenumbraUnit + 1, kFirstPenumbraUnit + 2});
    m_denoiseTechnique.SetUniform("gNoisy", kFirstPenumbraUnit + 3);
    m_denoiseTechnique.SetUniform("gNoise", 1.7f / static_cast<float>(m_raysSoFar));
    for (const Target from : {Mean, HalfBlurred}) {
        m_targets[from + 1].BindForWriting();
        m_targets[from].BindForReading(kFirstPenumbraUnit + 3);
        m_denoiseTechnique.SetUniform("gStep", from == Mean ? glm::vec2(1, 0) : glm::vec2(0, 1));
        m_denoiseTechnique.Enable();
        m_triangle.Render();
    }
}

void Penumbrae::Bind(Technique& technique) const
{
    glm::vec4 numbers(-1.0f);
    for (int channel = 0; const std::size_t light : m_chosen) {
        numbers[channel++] = static_cast<float>(light);
    }
    technique.SetOptionalUniform("gPenumbraLights", numbers);
    technique.SetOptionalUniform("gPenumbraClipFromWorld", m_camera.ClipFrom(m_camera.WorldFromCameraRelative()));
    technique.SetOptionalUniform("gPenumbraPositions", kFirstPenumbraUnit);
    technique.SetOptionalUniform("gPenumbrae", kFirstPenumbraUnit + 3);
    m_targets.at(Surfaces).BindForReading(kFirstPenumbraUnit);
    m_targets.at(Blurred).BindForReading(kFirstPenumbraUnit + 3);
    glActiveTexture(GL_TEXTURE0);
}

bool Penumbrae::HasConverged() const
{
    return m_chosen.empty() || m_raysSoFar >= kRaysToConverge;
}

std::size_t Penumbrae::MemoryBytes() const
{
    constexpr std::size_t kBytesInAPixel = 16 + 4 + 5 * 8;
    return m_targets.empty()
               ? 0
               : kBytesInAPixel * static_cast<std::size_t>(m_targets[Mean].Size().x * m_targets[Mean].Size().y);
}

} // namespace gnomon
