// Normal mapping: a texture tilts the normal of each fragment, so that flat triangles are lit as if they had bumps.
// The lighting gets the tilted normal. The shadow test must keep the mesh's own.
#include <gnomon/app/Program.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/gl/Lines.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <algorithm>

using namespace gnomon;

namespace {

enum class Show { Lit, Normals, Shadow }; // numbered as in show.frag
enum class OffsetAlong { Triangle, Map };

struct Choices {
    bool normalMaps = true;
    bool tangents = false;
    bool closeUp = false;
    Show show = Show::Lit;
    OffsetAlong offset = OffsetAlong::Triangle;
    int mapSize = 1024;
};

// For each vertex: xyz is the direction in which u grows, and w is 1, or -1 where the texture is mirrored.
std::vector<glm::vec4> ComputeTangents(const Model& model)
{
    // 1. Each triangle adds its own two directions to its three vertices.
    std::vector<glm::vec3> alongU(model.vertices.size(), glm::vec3(0.0f));
    std::vector<glm::vec3> alongV = alongU;
    for (std::size_t first = 0; first < model.indices.size(); first += 3) {
        const Vertex& a = model.vertices[model.indices[first]];
        const Vertex& b = model.vertices[model.indices[first + 1]];
        const Vertex& c = model.vertices[model.indices[first + 2]];
        const glm::vec3 edge1 = b.position - a.position;
        const glm::vec3 edge2 = c.position - a.position;
        const glm::vec2 step1 = b.texCoord - a.texCoord;
        const glm::vec2 step2 = c.texCoord - a.texCoord;

        const float determinant = step1.x * step2.y - step2.x * step1.y;
        if (determinant == 0.0f) {
            continue; // the triangle covers no area of the texture
        }
        for (std::size_t corner = first; corner < first + 3; ++corner) {
            alongU[model.indices[corner]] += (step2.y * edge1 - step1.y * edge2) / determinant;
            alongV[model.indices[corner]] += (step1.x * edge2 - step2.x * edge1) / determinant;
        }
    }

    // 2. Each sum is made perpendicular to its vertex's normal.
    std::vector<glm::vec4> tangents;
    for (std::size_t i = 0; i < model.vertices.size(); ++i) {
        const glm::vec3& normal = model.vertices[i].normal;
        glm::vec3 tangent = alongU[i] - glm::dot(alongU[i], normal) * normal;
        if (glm::length(tangent) < 1e-6f) { // u has no direction here, so any perpendicular will do
            tangent = glm::cross(normal, std::abs(normal.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0));
        }
        const float handedness = glm::dot(glm::cross(normal, tangent), alongV[i]) < 0.0f ? -1.0f : 1.0f;
        tangents.emplace_back(glm::normalize(tangent), handedness);
    }
    return tangents;
}

// The normal map of the texture NAME.png is NAME_normal.png.
Object MakeNormalMapped(Model model)
{
    VertexStream stream{.location = 4, .components = 4};
    for (const glm::vec4& tangent : ComputeTangents(model)) {
        stream.values.insert(stream.values.end(), {tangent.x, tangent.y, tangent.z, tangent.w});
    }
    model.streams.push_back(std::move(stream));

    for (Material& material : model.materials) {
        if (material.texture) {
            const std::string name = std::filesystem::path(material.textureName).stem().string();
            const auto image = std::make_shared<Image>(ReadImage(DataPath("Content/models/" + name + "_normal.png")));
            material.maps.push_back({.sampler = "gNormalMap", .image = image, .isColor = false});
            material.surface = DataPath("Lessons/NormalMapping/normal_map.glsl");
        }
    }
    return {.mesh = std::make_shared<Mesh>(std::move(model)), .deform = DataPath("Lessons/NormalMapping/tangent.glsl")};
}

class NormalMapping : public ICallbacks {
public:
    NormalMapping(App& app, const Choices& choices) : m_app(app), m_choices(choices)
    {
        m_app.SetCamera(choices.closeUp
                            ? Camera{.position = {1.2f, 2.0f, 2.0f}, .direction = {-0.15f, -0.4f, -1}, .fov = 36}
                            : Camera{.position = {1.7f, 2.3f, 7}, .direction = {-0.22f, -0.15f, -1}, .fov = 38});

        ImageCache images;
        Material cobbles = ImportTexture(DataPath("Content/models/well_cobbles.png"), images);
        cobbles.textureRepeat = 20.0f;
        m_objects = {MakeNormalMapped(ImportModel(DataPath("Content/models/well_yard.obj"))),
                     MakeNormalMapped(MakePlane(cobbles))};
        m_objects.back().scale = glm::vec3(36.0f);
        m_app.SetTriangleCount(CountTriangles(m_objects));

        // Ambient light that is the same from all sides would ignore the normal, and hide every bump in a shadow.
        BindSky(m_lighting, Sky{.color = {0.24f, 0.3f, 0.42f}, .ground = {0.14f, 0.1f, 0.07f}});
    }

    void RenderSceneCB() override
    {
        const float angle = 0.7f * std::cos(0.3f * m_app.Time());
        Light sun = DirectionalLight();
        sun.Direction = -glm::vec3(-std::sin(angle), 0.45f, std::cos(angle));
        sun.Color = {1.0f, 0.9f, 0.74f};
        sun.DiffuseIntensity = 1.35f;

        // A large normal offset, so that it is easy to see which normal it follows.
        ShadowSettings settings{.mapSize = m_choices.mapSize, .isFocused = false, .hasCascades = false};
        settings.normalBias = 3.0f;
        settings.slopeBias = 2.0f; // in a crease, the offset moves a point along the other surface, and not off it

        const View camera = m_app.CameraView();
        m_shadows.Update(m_objects, {&sun, 1}, camera, settings);
        RenderPass(camera);
        if (m_choices.tangents) {
            DrawTangentFrames(m_objects.front().mesh->GetModel(), camera);
        }
    }

private:
    void RenderPass(const View& camera)
    {
        const NamedPass pass("RenderPass");
        m_app.BindScreen();
        glClearColor(0.36f, 0.58f, 0.88f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        m_lighting.SetDefine("SHOW", static_cast<int>(m_choices.show));
        m_lighting.SetDefine("OFFSET_ALONG_MAP", m_choices.offset == OffsetAlong::Map);
        // A wrong faceNormal would mislead terminator.glsl too. Turn that off, to show the normal offset alone.
        m_lighting.SetDefine("FLAT_SHADED", m_choices.offset == OffsetAlong::Map);
        m_lighting.SetOptionalUniform("gStrength", m_choices.normalMaps ? 1.0f : 0.0f);
        BindLights(m_lighting, m_shadows);
        DrawObjects(m_lighting, m_objects, camera, [&](const Object& object) {
            m_lighting.SetOptionalUniform("gWorldFromModel", glm::mat3(object.WorldMatrix()));
        });
    }

    // T in red, B in green and N in blue, at vertices that face the camera and are well apart. The yard's model space
    // is world space.
    void DrawTangentFrames(const Model& model, const View& camera)
    {
        const std::vector<glm::vec4> tangents = ComputeTangents(model);
        std::vector<glm::vec3> drawn;
        for (std::size_t i = 0; i < model.vertices.size(); ++i) {
            const glm::vec3& normal = model.vertices[i].normal;
            const glm::vec3 origin = model.vertices[i].position + 0.02f * normal;
            const auto isNear = [&](const glm::vec3& other) { return glm::distance(origin, other) < 1.0f; };
            if (origin.y < 0.3f || origin.y > 2.25f ||
                glm::dot(normal, glm::normalize(camera.Eye() - origin)) < 0.55f || std::ranges::any_of(drawn, isNear)) {
                continue;
            }
            drawn.push_back(origin);

            const glm::vec3 tangent(tangents[i]);
            const glm::vec3 bitangent = tangents[i].w * glm::cross(normal, tangent);
            AddArrow(origin, tangent, bitangent, {1.0f, 0.0f, 0.0f});
            AddArrow(origin, bitangent, normal, {0.0f, 0.9f, 0.0f});
            AddArrow(origin, normal, tangent, {0.0f, 0.1f, 1.0f});
        }
        m_lines.Render(camera);
    }

    // A line is one pixel wide, so an arrow is a bundle of them. `side` is perpendicular to `way`.
    void AddArrow(const glm::vec3& from, const glm::vec3& way, const glm::vec3& side, const glm::vec3& color)
    {
        for (int i = 0; i < 16; ++i) {
            const float angle = glm::radians(22.5f * static_cast<float>(i));
            const glm::vec3 out = std::cos(angle) * side + std::sin(angle) * glm::cross(way, side);
            m_lines.Add(from + 0.008f * out, from + 0.008f * out + 0.28f * way, color);
            m_lines.Add(from + 0.035f * out + 0.26f * way, from + 0.38f * way, color);
        }
    }

    App& m_app;
    const Choices& m_choices;
    std::vector<Object> m_objects; // the yard, then the ground
    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    LightingTechnique m_lighting{{.fragment = DataPath("Lessons/NormalMapping/show.frag")}};
    Lines m_lines;
};

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Normal mapping");
    program.AllowDrawingInWindow();
    program.AddSwitch("normal-maps", choices.normalMaps, "Tilt the normals", Key::N);
    program.AddSwitch("tangents", choices.tangents, "Draw tangent space", Key::T);
    program.AddChoice("show", choices.show, {"lit", "normals", "shadow"}, "What the colours mean", Key::V);
    program.AddChoice("offset", choices.offset, {"triangle", "map"}, "The normal of the normal offset", Key::O);
    program.AddNumber("map-size", choices.mapSize, 128, 4096, "Texels along a side of the shadow map");
    program.AddFlag({"--camera", "yard|close", "Where the camera starts (default: yard)",
                     [&](const std::string& text) { choices.closeUp = ParseChoice(text, {"yard", "close"}) == 1; }});
    return program.Run<NormalMapping>(argc, argv, choices);
}
