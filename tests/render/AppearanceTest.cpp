// Imported materials, pixel by pixel. The camera looks straight at a square that faces +Z.
#include "support/Canvas.h"
#include "support/Gltf.h"
#include "support/Pixels.h"
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>

#include <numbers>

namespace gnomon::test::appearance {
namespace {

class Appearances : public testing::Test {
protected:
    Appearances() { light.Direction = {-0.6f, 0.0f, -0.8f}; }

    // Its u runs along +X, or along -X if it is mirrored. Its second set of coordinates is (0.75, 0.5) everywhere.
    Model Square(const std::string& material, bool isMirrored = false, const std::vector<float>& tangent = {})
    {
        Gltf gltf;
        gltf.Add("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
        gltf.Add("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        gltf.Add("VEC2",
                 isMirrored ? std::vector<float>{1, 1, 0, 1, 1, 0, 0, 0} : std::vector<float>{0, 1, 1, 1, 0, 0, 1, 0});
        gltf.Add("VEC2", {0.75f, 0.5f, 0.75f, 0.5f, 0.75f, 0.5f, 0.75f, 0.5f});
        std::vector<float> tangents;
        for (int i = 0; i < 4; ++i) {
            tangents.insert(tangents.end(), tangent.begin(), tangent.end());
        }
        const std::string more = tangent.empty() ? "" : R"(, "TANGENT": )" + gltf.Add("VEC4", tangents);
        return ImportModel(
            folder.Write("a.gltf", gltf.Text(folder, R"("nodes": [{"mesh": 0}], "images": [{"uri": "map.png"}],
            "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "minFilter": 9728}],
            "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3)" +
                                                         more + R"(}}]}], "materials": [)" + material + "]")));
    }

    void WriteMap(glm::u8vec4 left, glm::u8vec4 right) const
    {
        Image map(2, 1, left);
        map.At(1, 0) = right;
        WriteImage(map, folder / "map.png");
    }

    // Just left of the middle.
    glm::u8vec4 Draw(Model model, const LightingShaders& shaders = {})
    {
        LightingTechnique technique(shaders);
        technique.SetLights({&light, 1});
        BindSky(technique, sky);
        canvas.Clear();
        technique.Render(std::array{MakeObject(std::move(model), {0.02f, 0, 0}, glm::vec3(1.0f))},
                         PerspectiveView({0, 0, 50}, {0, 0, -1}, 2.0f, 1.0f, 1.0f, 99.0f));
        return canvas.Read().At(16, 16);
    }

    Canvas canvas{{33, 33}};
    TempFolder folder;
    Light light = DirectionalLight();
    std::optional<Sky> sky;
};

// Appendix B of the glTF specification, for a normal and an eye along +Z, times pi.
glm::vec3 Specified(const glm::vec3& base, float metallic, float roughness, const glm::vec3& toLight)
{
    const float a2 = std::pow(roughness, 4.0f);
    const float nh = glm::normalize(toLight + glm::vec3(0, 0, 1)).z;
    const float d = a2 / (std::numbers::pi_v<float> * std::pow(nh * nh * (a2 - 1.0f) + 1.0f, 2.0f));
    const float v = 1.0f / (toLight.z + std::sqrt(a2 + (1.0f - a2) * toLight.z * toLight.z)) / 2.0f;
    const float rise = std::pow(1.0f - nh, 5.0f);
    const glm::vec3 metal = d * v * (base + (1.0f - base) * rise);
    const glm::vec3 dielectric = glm::mix(base / std::numbers::pi_v<float>, glm::vec3(d * v), 0.04f + 0.96f * rise);
    return std::numbers::pi_v<float> * toLight.z * glm::mix(dielectric, metal, metallic);
}

TEST_F(Appearances, MetallicRoughnessFollowsTheSpecification)
{
    const std::string color = R"({"pbrMetallicRoughness": {"baseColorFactor": [0.9, 0.5, 0.1, 1], )";
    EXPECT_TRUE(Shows(Draw(Square(color + R"("metallicFactor": 0, "roughnessFactor": 0.5}})")),
                      Specified({0.9f, 0.5f, 0.1f}, 0.0f, 0.5f, -light.Direction)));
    WriteMap({0, 153, 255, 255}, {0, 255, 0, 255});
    EXPECT_TRUE(Shows(Draw(Square(color + R"("metallicRoughnessTexture": {"index": 0}}})")),
                      Specified({0.9f, 0.5f, 0.1f}, 1.0f, 0.6f, -light.Direction)));
}

TEST_F(Appearances, ANormalMapLeansTheRightWayWithAnyTangents)
{
    WriteMap({204, 128, 230, 255}, {204, 128, 230, 255}); // towards +u, by 37 degrees
    const std::string material = R"({"normalTexture": {"index": 0}, "pbrMetallicRoughness": {"metallicFactor": 0},
        "extensions": {"KHR_materials_specular": {"specularFactor": 0}}})";
    EXPECT_TRUE(Shows(Draw(Square(material)), glm::vec3(1.0f)));
    EXPECT_TRUE(Shows(Draw(Square(material, true)), glm::vec3(0.28f)));
    EXPECT_TRUE(Shows(Draw(Square(material, false, {0, 1, 0, 1})), glm::vec3(0.64f))); // the file's own come first

    WriteMap({128, 204, 230, 255}, {128, 204, 230, 255}); // towards the top of the image
    light.Direction = {0.0f, -0.6f, -0.8f};
    EXPECT_TRUE(Shows(Draw(Square(material, true)), glm::vec3(1.0f)));
    EXPECT_TRUE(Shows(Draw(Square(material, true, {-1, 0, 0, -1})), glm::vec3(1.0f)));
}

TEST_F(Appearances, AnObjTakesNormalsOrHeights)
{
    const auto load = [&](const std::string& statement) {
        folder.Write("a.mtl", "newmtl a\nKd 1 1 1\n" + statement + " map.png\n");
        return ImportModel(folder.Write("a.obj", "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 "
                                                 "0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"));
    };
    WriteMap({204, 128, 230, 255}, {204, 128, 230, 255});
    EXPECT_TRUE(Shows(Draw(load("norm")), glm::vec3(1.0f)));
    EXPECT_TRUE(Shows(Draw(load("map_Bump -bm 0")), glm::vec3(0.8f)));

    // It falls by 1% of its width, which this strength makes a slope of 0.75.
    Image ramp(256, 4);
    for (int i = 0; i < 1024; ++i) {
        ramp.At(i % 256, i / 256) = glm::u8vec4(glm::u8vec3(glm::ivec3(255 - i % 256)), 255);
    }
    WriteImage(ramp, folder / "map.png");
    EXPECT_TRUE(Shows(Draw(load("map_Bump -bm 75")), glm::vec3(1.0f), 3.0f));
}

TEST_F(Appearances, EmissionOcclusionAndUnlitNeedNoDirectLight)
{
    light.DiffuseIntensity = 0.0f;
    light.AmbientIntensity = 0.5f;
    WriteMap({255, 255, 255, 255}, {51, 0, 255, 255});
    EXPECT_TRUE(Shows(
        Draw(Square(
            R"({"occlusionTexture": {"index": 0, "texCoord": 1}, "emissiveTexture": {"index": 0}, "emissiveFactor": [0, 0.1, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})")),
        {0.1f, 0.5f, 0.1f}));
    EXPECT_TRUE(Shows(
        Draw(Square(
            R"({"pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.4, 0.9, 1]}, "extensions": {"KHR_materials_unlit": {}}})")),
        {0.2f, 0.4f, 0.9f}));
    EXPECT_TRUE(Shows(
        Draw(Square(
            R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1], "specularFactor": [0, 0, 0]}}})")),
        {0.5f, 0, 0}));
}

TEST_F(Appearances, AOneSidedSquareThatAClipMirrorsStillShowsItsFront)
{
    Gltf gltf;
    gltf.Add("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
    gltf.Add("SCALAR", {0});
    gltf.Add("VEC3", {-1, 1, 1});
    Object square = MakeObject(ImportModel(folder.Write("a.gltf", gltf.Text(folder, R"("nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0}}]}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}}], "animations": [{"samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}])"))),
                               glm::vec3(0.0f), glm::vec3(1.0f));
    square.SetPose(0, 0.0f);
    for (const float side : {1.0f, -1.0f}) {
        canvas.Clear();
        LightingTechnique().Render({&square, 1},
                                   PerspectiveView({0, 0, 5 * side}, {0, 0, -side}, 20.0f, 1.0f, 1.0f, 9.0f));
        EXPECT_EQ(canvas.Read().At(16, 16) == glm::u8vec4(255), side > 0.0f);
    }
}

TEST_F(Appearances, GlassIsSeenThrough)
{
    light.DiffuseIntensity = 0.0f;
    glClearColor(0.0f, 1.0f, 0.0f, 1.0f);
    LightingTechnique technique;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const Model glass = Square(
        R"({"pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})");
    technique.Render(std::array{MakeObject(glass, glm::vec3(0.0f), glm::vec3(1.0f))},
                     PerspectiveView({0, 0, 5}, {0, 0, -1}, 9.0f, 1.0f, 1.0f, 9.0f));
    EXPECT_GT(ToLinear(canvas.Read().At(16, 16)).g, 0.75f);
}

TEST_F(Appearances, AMetalReflectsTheSkyAndASurfaceFileWorksOnTopOfAMaterial)
{
    light.DiffuseIntensity = 0.0f;
    sky = Sky{{0.0f, 0.0f, 0.3f}, {0.3f, 0.0f, 0.0f}};
    WriteMap({128, 204, 230, 255}, {128, 204, 230, 255});
    const Model mirror = Square(R"({"normalTexture": {"index": 0}, "pbrMetallicRoughness": {"roughnessFactor": 0}})");
    EXPECT_TRUE(Shows(Draw(mirror), {0, 0, 0.31f}));

    const std::string turned =
        folder.Write("turn.glsl", "Surface ModifySurface(Surface s) { s.normal.y *= -1.0; return s; }");
    EXPECT_TRUE(Shows(Draw(mirror, {.surface = turned}), {0.31f, 0, 0}));
}

TEST_F(Appearances, ToneMappingKeepsDarkColoursAndTellsBrightOnesApart)
{
    int last = 0;
    for (const float intensity : {0.5f, 1.0f, 1.5f, 4.0f}) {
        light.DiffuseIntensity = 0.0f;
        light.AmbientIntensity = intensity;
        const glm::u8vec4 pixel = Draw(MakeBox(), {.fragment = DataPath("Shaders/tone_mapped.frag")});
        EXPECT_TRUE(intensity > 0.5f || Shows(pixel, glm::vec3(0.5f)));
        EXPECT_GT(pixel.r, last + 2);
        last = pixel.r;
    }
}

TEST_F(Appearances, ACutOutKeepsItsCoverageFarAway)
{
    // A fifth of it is thin bars, which averaging would fade to nothing.
    auto bars = std::make_shared<Image>(1000, 1000, glm::u8vec4(255));
    for (std::size_t i = 0; i < bars->pixels.size(); ++i) {
        bars->pixels[i].a = i % 10 < 2 ? 255 : 0;
    }
    light.AmbientIntensity = 1.0f;
    canvas.GetScreen().Resize({201, 201});
    LightingTechnique technique;
    technique.SetLights({&light, 1});
    constexpr float kSize = 3.0f;
    for (int halving = 0; halving < 3; ++halving) {
        canvas.Clear();
        Object fence =
            MakeObject(MakePlane({.texture = bars, .alphaMode = AlphaMode::CutOut}), glm::vec3(0.0f), glm::vec3(kSize));
        fence.turn = 17.0f;
        technique.Render({&fence, 1}, OrthographicView({0, 1, 0}, {0, -1, 0}, 0.38f * kSize, 0.0f, 2.0f));
        EXPECT_NEAR(MeanBrightness(canvas.Read()) / 255.0f, 0.2f, 0.04f);
        canvas.GetScreen().Resize(canvas.GetScreen().size / 2);
    }
}

} // namespace
} // namespace gnomon::test::appearance
