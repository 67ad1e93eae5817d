// The processor's cost of one object in both passes, which is what limits a real GPU, against bare OpenGL calls.
// The boxes are specks in a tiny picture. With GALLIUM_NOOP=true, Mesa does not even transform their vertices.
#include "bench/Timing.h"
#include "gl/UniformBlocks.h"
#include "support/Canvas.h"
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <glm/gtc/type_ptr.hpp>

namespace gnomon::test {
namespace {

struct ManyBoxes {
    ManyBoxes()
    {
        std::vector<std::shared_ptr<Mesh>> meshes;
        for (const float red : {0.2f, 0.5f, 0.8f}) {
            meshes.push_back(std::make_shared<Mesh>(MakeBox({.color = {red, 0.5f, 0.5f, 1.0f}})));
        }
        for (int i = 0; i < 2000; ++i) {
            objects.push_back({meshes[objects.size() % 3], {i % 45 - 22, 0, i / 45 - 22}, {0, 0, 0}, glm::vec3(0.5f)});
        }
        spot.Position = {-60, 90, 0};
        spot.Direction = {2, -3, 0};
        light = FitSpotView(spot, BoxesOf(objects));
        lighting.SetShadowMapTextureUnit(1);
        lighting.SetLights({&spot, 1});
        map.BindForReading(1);
    }

    void ByHand()
    {
        map.BindForWriting();
        depth.Enable();
        for (const Object& object : objects) {
            depth.SetWVP(light.clipFromWorld * object.WorldMatrix());
            object.Draw(depth, {.pass = DrawPass::Depth});
        }
        canvas.GetScreen().Bind();
        lighting.SetEyeWorldPos(camera.Eye());
        lighting.Enable();
        for (const Object& object : objects) {
            const glm::mat4 world = object.WorldMatrix();
            lighting.SetWorldMatrix(world);
            lighting.SetWVP(camera.clipFromWorld * world);
            lighting.SetLightWVP(light.clipFromWorld * world);
            object.Draw(lighting, {.eye = camera.Eye()});
        }
    }

    void BySystem()
    {
        std::ranges::for_each(objects, [](Object& object) { object.turn += 1.0f; });
        shadows.Update(objects, {&spot, 1}, camera, {.mapSize = 64, .isFocused = false});
        canvas.GetScreen().Bind();
        BindLights(systemLighting, shadows);
        systemLighting.Render(objects, camera);
    }

    // The same programs, with their uniforms set directly.
    void Bare()
    {
        const auto at = [](const char* name) {
            return glGetUniformLocation(static_cast<GLuint>(DriverLimit(GL_CURRENT_PROGRAM)), name);
        };
        map.BindForWriting();
        depth.Enable();
        for (const GLint wvp = at("gWVP"); const Object& object : objects) {
            glUniformMatrix4fv(wvp, 1, GL_FALSE, glm::value_ptr(light.clipFromWorld * object.WorldMatrix()));
            object.mesh->Render();
        }
        canvas.GetScreen().Bind();
        lighting.Enable();
        objects.front().Draw(lighting); // for a material to bind
        GLint material = 0;
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, kMaterialBinding, &material);
        const std::array places = {at("gWVP"), at("gLightWVP"), at("gWorld"), at("gNormalMatrix")};
        for (const Object& object : objects) {
            const glm::mat4 world = object.WorldMatrix();
            glUniformMatrix4fv(places[0], 1, GL_FALSE, glm::value_ptr(camera.clipFromWorld * world));
            glUniformMatrix4fv(places[1], 1, GL_FALSE, glm::value_ptr(light.clipFromWorld * world));
            glUniformMatrix4fv(places[2], 1, GL_FALSE, glm::value_ptr(world));
            glUniformMatrix3fv(places[3], 1, GL_FALSE, glm::value_ptr(glm::transpose(glm::inverse(glm::mat3(world)))));
            glBindBufferBase(GL_UNIFORM_BUFFER, kMaterialBinding, static_cast<GLuint>(material));
            object.mesh->Render();
        }
    }

    Canvas canvas{{8, 8}};
    std::vector<Object> objects;
    Light spot = SpotLight();
    View light;
    View camera = PerspectiveView({0, 60, 60}, {0, -1, -1}, 60.0f, 1.0f, 1.0f, 200.0f);
    ShadowMapFBO map{64};
    ShadowMapTechnique depth;
    LightingTechnique lighting;
    LightingTechnique systemLighting;
    ShadowSystem shadows{MakeShadowFilter("hard")};
};

void DrawCost(benchmark::State& state, void (ManyBoxes::*draw)())
{
    ManyBoxes boxes;
    std::ranges::for_each(boxes.objects, [](Object& object) { object.turn = 10.0f; });
    Compare(state, [&] { (boxes.*draw)(); }, [&] { boxes.Bare(); }, "times_bare");
}

BENCHMARK_CAPTURE(DrawCost, by_hand, &ManyBoxes::ByHand)->Iterations(31)->UseManualTime();
BENCHMARK_CAPTURE(DrawCost, by_system, &ManyBoxes::BySystem)->Iterations(31)->UseManualTime();

} // namespace
} // namespace gnomon::test
