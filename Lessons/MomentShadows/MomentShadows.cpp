// Depths cannot be blurred, but their statistics can. Keep the mean of depth and of its square, blur those once, and
// a single read gives a soft shadow of any width. The price is light that bleeds where shadows overlap.
#include "Scenes.h"
#include "Techniques.h"

#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/shadow/ShadowMapTechnique.h>
#include <gnomon/shadow/ShadowMapViewer.h>

using namespace gnomon;

namespace {

constexpr int kMapSize = 384; // texels; the blur hides how few they are
constexpr std::array kFilters = {"vsm", "evsm", "msm"};

struct Choices {
    std::size_t filter = 0;
    int blur = 4;
    float bleed = 0.0f;
    float height = 4.5f;
    bool showMap = false;
    bool bare = false;
};

// Four 32-bit floats for each texel: a variance is a small difference of large numbers, so it needs the precision.
// It is an array of one layer, since that is what Common's filters read.
class MomentMap {
public:
    explicit MomentMap(const std::string& label)
        : m_texture(GLObject::Texture(GL_TEXTURE_2D_ARRAY, label)), m_framebuffer(GLObject::Framebuffer(label))
    {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA32F, kMapSize, kMapSize, 1, 0, GL_RGBA, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, m_texture.Id(), 0, 0);
        CheckFramebuffer(label);
    }

    void BindForWriting() const
    {
        glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.Id());
        glViewport(0, 0, kMapSize, kMapSize);
    }

    void BindForReading(int unit) const { BindTexture(unit, GL_TEXTURE_2D_ARRAY, m_texture.Id()); }

private:
    GLObject m_texture;
    GLObject m_framebuffer;
};

class Lesson : public ICallbacks {
public:
    Lesson(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera(m_stage.camera);
        m_app.SetTriangleCount(CountTriangles(m_stage.objects));
    }

    void RenderSceneCB() override
    {
        if (m_height != m_choices.height) {
            m_height = m_choices.height;
            m_stage = MakeStage();
        }
        const View sunView = OrthographicView({}, m_stage.sun.Direction, m_stage.mapHalfWidth, 0.0f, 1.0f);
        m_lightView = FitDepthRange(sunView, BoxesOf(m_stage.objects));
        LoadFilter();

        ShadowMapPass();
        MomentsPass();
        BlurPass(m_moments, m_halfBlurred, {1.0f, 0.0f});
        BlurPass(m_halfBlurred, m_moments, {0.0f, 1.0f});
        RenderPass();

        if (m_choices.showMap) {
            m_viewer.RenderInset(m_depths, m_lightView);
        }
    }

private:
    Stage MakeStage() const { return m_choices.bare ? MakeBareStage(m_height) : MakeTeaGarden(m_height); }

    void LoadFilter()
    {
        if (const std::string name = kFilters.at(m_choices.filter); name != m_loadedFilter) {
            const std::filesystem::path file = name == "vsm" ? DataPath("Lessons/MomentShadows/variance.glsl")
                                                             : DataPath("Shaders/filters/" + name + ".glsl");
            m_storeTechnique = std::make_unique<StoreTechnique>(file);
            m_lightingTechnique = std::make_unique<MomentLightingTechnique>(file);
            m_lightingTechnique->SetLights({&m_stage.sun, 1});
            m_loadedFilter = name;
        }
    }

    // The ground is drawn too, though it shadows nothing: the statistics need the depth of whatever is lit.
    void ShadowMapPass()
    {
        const NamedPass pass("ShadowMapPass");
        m_depths.BindForWriting();
        glClear(GL_DEPTH_BUFFER_BIT);

        // On a plane the mean is the depth in the middle, so a wider blur needs no more bias.
        const DepthBias bias(1.5f);
        m_shadowMapTechnique.Enable();
        for (const Object& object : m_stage.objects) {
            m_shadowMapTechnique.SetWVP(m_lightView.ClipFrom(object.WorldMatrix()));
            object.Draw(m_shadowMapTechnique, {.pass = DrawPass::Depth});
        }
    }

    // Each depth z becomes (z, z * z), or whatever else the filter keeps.
    void MomentsPass()
    {
        const NamedPass pass("MomentsPass");
        m_moments.BindForWriting();
        m_depths.BindDepthsForReading(kDepthsUnit);
        m_storeTechnique->Enable();
        m_triangle.Render();
    }

    // A separable blur: rows and then columns give an N x N blur for only 2N reads.
    void BlurPass(const MomentMap& from, const MomentMap& to, const glm::vec2& direction)
    {
        const NamedPass pass("BlurPass");
        to.BindForWriting();
        from.BindForReading(kMomentsUnit);
        m_blurTechnique.Enable();
        m_blurTechnique.SetDirection(direction);
        m_blurTechnique.SetRadius(m_choices.blur);
        m_triangle.Render();
    }

    void RenderPass()
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.36f, 0.58f, 0.88f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        const View camera = m_app.CameraView();
        m_moments.BindForReading(kMomentsUnit);
        m_lightingTechnique->SetLightView(m_lightView, camera);
        m_lightingTechnique->SetBleed(m_choices.bleed);
        m_lightingTechnique->Render(m_stage.objects, camera);
    }

    App& m_app;
    const Choices& m_choices;
    float m_height = m_choices.height;
    Stage m_stage = MakeStage();
    View m_lightView;

    ShadowMapFBO m_depths{kMapSize};
    MomentMap m_moments{"Moments"};
    MomentMap m_halfBlurred{"Moments, blurred one way"};

    std::string m_loadedFilter;
    ShadowMapTechnique m_shadowMapTechnique;
    std::unique_ptr<StoreTechnique> m_storeTechnique;
    BlurTechnique m_blurTechnique;
    std::unique_ptr<MomentLightingTechnique> m_lightingTechnique;
    ScreenTriangle m_triangle;
    ShadowMapViewer m_viewer;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Moment shadows");
    program.AllowDrawingInWindow();
    program.AddChoice("filter", choices.filter, {kFilters.begin(), kFilters.end()}, "Which moments are kept", Key::F);
    program.AddNumber("blur", choices.blur, 0, 8, "The radius of the blur, in texels", Key::B);
    program.AddNumber("bleed", choices.bleed, 0.0f, 0.9f, "Visibility up to this counts as none");
    program.AddNumber("height", choices.height, 2.0f, 10.0f, "Of the upper caster; the lower one is at 1.5");
    program.AddSwitch("show-map", choices.showMap, "Show the depths as an inset", Key::M);
    program.AddSwitch("bare", choices.bare, "A slab, a bar and a ring in place of the garden");
    return program.Run<Lesson>(argc, argv, choices);
}
