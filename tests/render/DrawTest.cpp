// What a draw needs follows from the object, the part and the pass, and never from the draw before.
#include "support/Canvas.h"
#include "support/Pixels.h"
#include "support/TempFolder.h"
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/ScreenTriangle.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <random>

namespace gnomon::test::draw {
namespace {

using testing::HasSubstr;

class Draws : public testing::Test {
protected:
    // A white square that fills the picture, unless a uniform moves it or tints it.
    Object Square(const UniformValues& ofObject, const UniformValues& ofMaterial = {}) const
    {
        Object square = MakeObject(MakePlane({.surface = tint, .uniforms = ofMaterial}), {0, 0, 0}, glm::vec3(9.0f));
        square.deform = slide;
        square.uniforms = ofObject;
        return square;
    }

    glm::u8vec4 Draw(const Object& object, const DrawOptions& options = {})
    {
        lighting.SetLights(std::array{Light{.AmbientIntensity = 1.0f, .DiffuseIntensity = 0.0f, .Attenuation = {}}});
        lighting.SetEyeWorldPos(above.Eye());
        lighting.SetWorldMatrix(object.WorldMatrix());
        lighting.SetWVP(above.ClipFrom(object.WorldMatrix()));
        canvas.Clear();
        object.Draw(lighting, options);
        return canvas.Read().At(48, 48);
    }

    Canvas canvas{{96, 96}};
    TempFolder folder;
    std::string slide = folder.Write("slide.glsl", "uniform float gShift;\nModelVertex Deform(ModelVertex vertex)\n"
                                                   "{ vertex.position.x += gShift; return vertex; }\n");
    std::string tint = folder.Write("tint.glsl", "uniform vec3 gTint = vec3(1.0, 0.0, 1.0);\n"
                                                 "Surface ModifySurface(Surface s) { s.color *= gTint; return s; }\n");
    View above = PerspectiveView({0, 12, 0}, {0, -1, 0}, 40.0f, 1.0f, 1.0f, 30.0f);
    LightingTechnique lighting;
};

TEST_F(Draws, AnOmittedUniformHasTheTechniquesValueOrTheShadersDefault)
{
    const UniformValues green = {{"gTint", glm::vec3(0, 1, 0)}};
    for (const Object& neighbour : {Square(green), Square({}, green), Square({{"gShift", 5}})}) {
        EXPECT_FALSE(Shows(Draw(neighbour), {1, 0, 1}));
        EXPECT_TRUE(Shows(Draw(Square({})), {1, 0, 1}));
    }
    lighting.SetUniform("gTint", glm::vec3(1, 1, 0));
    EXPECT_TRUE(Shows(Draw(Square(green)), {0, 1, 0}));
    EXPECT_TRUE(Shows(Draw(Square({})), {1, 1, 0}));
}

TEST_F(Draws, AMisspeltUniformOfAnObjectGivesOneWarningAndOneForTheOtherPassNone)
{
    testing::internal::CaptureStderr();
    {
        ShadowMapTechnique depth;
        LightingTechnique color;
        const Object square = Square({{"gShfit", 1.0f}, {"gTint", glm::vec3(1.0f)}});
        square.Draw(depth, {DrawPass::Depth});
        square.Draw(color);
    }
    const std::string warnings = testing::internal::GetCapturedStderr();
    EXPECT_THAT(warnings, HasSubstr("\"gShfit\""));
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
}

TEST_F(Draws, APlainMaterialHasOneProgramWhateverWasDrawnBefore)
{
    const Object plain = MakeObject(MakeSphere(), {0, 0, 0}, glm::vec3(1.0f));
    Draw(plain);
    const int program = DriverLimit(GL_CURRENT_PROGRAM);
    for (const auto shading : {Appearance::Shading::MetallicRoughness, Appearance::Shading::Unlit}) {
        Draw(MakeObject(MakeBox({.appearance = Appearance{.shading = shading}}), {0, 0, 0}, glm::vec3(1.0f)));
        EXPECT_NE(DriverLimit(GL_CURRENT_PROGRAM), program);
        Draw(plain);
        EXPECT_EQ(DriverLimit(GL_CURRENT_PROGRAM), program);
    }
    lighting.Enable();
    EXPECT_EQ(DriverLimit(GL_CURRENT_PROGRAM), program);
}

TEST_F(Draws, ShufflingOpaqueObjectsChangesNoPixelOfThePictureOrTheMap)
{
    const auto holes = std::make_shared<Image>(2, 2, glm::u8vec4(200, 90, 40, 255));
    holes->At(0, 0).a = 0;
    const std::vector<Material> materials = {
        {},
        {.specular = glm::vec3(0.5f), .twoSided = false},
        {.texture = holes, .alphaMode = AlphaMode::CutOut},
        {.surface = tint},
        {.surface = tint, .uniforms = {{"gTint", glm::vec3(0.2f, 1, 0)}}},
        {.appearance = Appearance{.shading = Appearance::Shading::MetallicRoughness, .emission = {0, 0, 0.4f}}}};
    Light lamp = SpotLight();
    lamp.Position = {-4, 14, 1};
    lamp.AmbientIntensity = 0.2f;
    const View lightView = PerspectiveView(lamp.Position, {0.3f, -1, 0}, 60.0f, 1.0f, 2.0f, 30.0f);
    const ShadowMapFBO map(128);
    ShadowMapTechnique depth;
    lighting.SetShadowMapTextureUnit(1);
    lighting.SetLights({&lamp, 1});
    lighting.SetEyeWorldPos(above.Eye());

    const auto drawBoth = [&](const std::vector<Object>& objects) {
        std::vector<float> depths(std::size_t{128} * 128);
        map.BindForWriting();
        glClear(GL_DEPTH_BUFFER_BIT);
        for (const Object& object : objects) {
            depth.SetWVP(lightView.ClipFrom(object.WorldMatrix()));
            object.Draw(depth, {DrawPass::Depth});
        }
        glReadPixels(0, 0, 128, 128, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
        canvas.Clear();
        map.BindForReading(1);
        for (const Object& object : objects) {
            lighting.SetWorldMatrix(object.WorldMatrix());
            lighting.SetWVP(above.ClipFrom(object.WorldMatrix()));
            lighting.SetLightWVP(lightView.ClipFrom(object.WorldMatrix()));
            object.Draw(lighting);
        }
        return std::pair(depths, canvas.Read());
    };

    for (unsigned seed = 0; seed < 4; ++seed) {
        std::mt19937 random(seed);
        std::vector<Object> objects;
        for (unsigned i = 0; i < 25; ++i) { // each at a height of its own, so that no two surfaces tie
            const Material& material = materials[random() % materials.size()];
            Object& object = objects.emplace_back(
                MakeObject(random() % 2 == 0 ? MakeBox(material) : MakeSphere(material, 8, 4),
                           glm::vec3(i % 5, 0, i / 5) * 1.6f + glm::vec3(-3.2f, 0.07f * static_cast<float>(i), -3.2f),
                           {random() % 3 == 0 ? -1 : 1, 0.05f, 1}));
            object.deform = random() % 2 == 0 ? slide : "";
            object.uniforms = random() % 2 == 0 ? UniformValues{{"gShift", 0.4f}} : UniformValues();
        }
        const auto [depths, picture] = drawBoth(objects);
        ASSERT_GT(MeanBrightness(picture), 20.0f);
        for (int round = 0; round < 3; ++round) {
            std::ranges::shuffle(objects, random);
            const auto [otherDepths, otherPicture] = drawBoth(objects);
            EXPECT_TRUE(otherDepths == depths) << seed;
            EXPECT_EQ(CountDifferent(otherPicture, picture), 0) << seed;
        }
    }
}

TEST_F(Draws, AGBufferCanStoreEmissionOcclusionAndRoughness)
{
    Technique store(DataPath("Shaders/lighting.vert"), folder.Write("store.frag", R"(#version 330 core
        #include "surface.glsl"
        #include "material_extras.glsl"
        out vec4 FragColor;
        void main() { MaterialExtras e = GetMaterialExtras(); FragColor = vec4(e.emission.r, e.occlusion, abs(e.roughness), 1.0); })"));
    const auto stored = [&](const Material& material) {
        canvas.Clear();
        DrawObjects(store, std::array{MakeObject(MakePlane(material), {0, 0, 0}, glm::vec3(9.0f))}, above);
        return canvas.Read().At(48, 48);
    };
    const Appearance rough{
        .shading = Appearance::Shading::MetallicRoughness, .roughness = 0.3f, .emission = {0.6f, 0, 0}};
    EXPECT_TRUE(Shows(stored({.appearance = rough}), {0.6f, 1, 0.3f}));
    EXPECT_TRUE(Shows(stored({}), {0, 1, 1}));

    Technique shade(DataPath("Shaders/screen.vert"), folder.Write("shade.frag", R"(#version 330 core
        #include "material_light.glsl"
        out vec4 FragColor;
        void main() {
            Surface s = Surface(vec3(0, 0, -1), vec3(0, 0, 1), vec3(0, 0, 1), vec3(1.0), 1.0, vec3(0.0), 1.0);
            FragColor = vec4(IndirectLight(s, MaterialExtras(vec3(0.5, 0, 0), 0.25, -1.0)), 1.0); })"));
    BindLights(shade, std::array{Light{.AmbientIntensity = 0.8f, .Attenuation = {}}}, above);
    shade.Enable();
    ScreenTriangle().Render();
    EXPECT_TRUE(Shows(canvas.Read().At(0, 0), {0.7f, 0.2f, 0.2f}));
}

// The box is 3 above the ground, so its shadow lies 3 along +X.
TEST_F(Draws, TheSunCanHaveOneMapByHandAndInAShadowSystem)
{
    const std::array objects = {MakeObject(MakePlane(), {0, 0, 0}, glm::vec3(40.0f)),
                                MakeObject(MakeBox(), {-3, 3, 0}, glm::vec3(1.0f))};
    Light sun = DirectionalLight();
    sun.Direction = {1, -1, 0};
    const auto expectShadow = [&](LightingTechnique& technique) {
        canvas.Clear();
        technique.Render(objects, above);
        EXPECT_TRUE(Shows(canvas.Read().At(48, 48), glm::vec3(0.0f)));
        for (const glm::ivec2 pixel : {glm::ivec2(48, 3), {92, 48}, {92, 92}}) { // these are beside the map
            EXPECT_TRUE(Shows(canvas.Read().At(pixel.x, pixel.y), glm::vec3(std::sqrt(0.5f))));
        }
    };

    const ShadowMapFBO map(256);
    ShadowMapTechnique depth;
    const View view = FitSunView(sun, BoxesOf(objects), 256);
    map.BindForWriting();
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const Object& object : objects) {
        const DepthBias bias;
        depth.SetWVP(view.ClipFrom(object.WorldMatrix()));
        object.Draw(depth, {DrawPass::Depth});
    }
    map.BindForReading(1);
    lighting.SetShadowMapTextureUnit(1);
    lighting.SetLights({&sun, 1});
    lighting.SetLightView(view);
    expectShadow(lighting);

    for (const bool isFocused : {false, true}) {
        ShadowSystem shadows(MakeShadowFilter("pcf"));
        shadows.Update(objects, {&sun, 1}, above, {.mapSize = 512, .isFocused = isFocused, .hasCascades = false});
        EXPECT_EQ(std::ranges::count(shadows.Atlas().tiles, AtlasTile::Kind::Cascade, &AtlasTile::kind), 0);
        LightingTechnique technique;
        BindLights(technique, shadows);
        expectShadow(technique);
    }
}

} // namespace
} // namespace gnomon::test::draw
