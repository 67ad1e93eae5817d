// A skeleton moves a mesh. In each frame the CPU samples the keys, walks the tree of nodes, and makes one matrix for
// each joint. skin.glsl blends those matrices for each vertex, in the depth pass and in the colour pass.
#include <gnomon/app/Program.h>
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/lighting/LightingTechnique.h>
#include <gnomon/lighting/Sky.h>
#include <gnomon/scene/Shapes.h>
#include <gnomon/shadow/ShadowSystem.h>

#include <algorithm>

using namespace gnomon;

namespace {

constexpr std::size_t kJointsInShader = 32; // the length of gJoints in skin.glsl

using Matrices = std::vector<glm::mat4>;

glm::quat ToQuaternion(const glm::vec4& value)
{
    return {value.w, value.x, value.y, value.z}; // a key has w last, and GLM wants it first
}

// Sets one property of a node to its value at this moment, between the keys on either side.
void SampleChannel(const Channel& channel, float seconds, Node& node)
{
    const std::vector<float>& times = channel.times;
    const auto keysPassed = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    const std::size_t before = std::max<std::size_t>(keysPassed, 1) - 1;
    const std::size_t after = std::min(keysPassed, times.size() - 1);
    const float t = before == after ? 0.0f : (seconds - times[before]) / (times[after] - times[before]);

    const glm::vec4& a = channel.values[before];
    const glm::vec4& b = channel.values[after];
    if (channel.property == Channel::Property::Rotation) {
        node.rotation = glm::normalize(glm::slerp(ToQuaternion(a), ToQuaternion(b), t));
    } else if (channel.property == Channel::Property::Translation) {
        node.translation = glm::mix(a, b, t);
    } else if (channel.property == Channel::Property::Scale) {
        node.scale = glm::mix(a, b, t);
    }
}

// For each node, the matrix from its own space to model space, at one moment of a clip that loops.
Matrices PoseNodes(const Rig& rig, const Clip& clip, float seconds)
{
    std::vector<Node> nodes = rig.nodes; // what the clip does not move stays at rest
    for (const Channel& channel : clip.channels) {
        SampleChannel(channel, glm::mod(seconds, clip.seconds), nodes[channel.target]);
    }

    // A parent comes before its children in the list, so one loop walks the whole tree.
    Matrices modelFromNode;
    for (const Node& node : nodes) {
        const glm::mat4 modelFromParent = node.parent ? modelFromNode[*node.parent] : rig.modelFromRoot;
        modelFromNode.push_back(modelFromParent * node.ParentFromNode());
    }
    return modelFromNode;
}

// For each joint, the matrix that takes a vertex from the bind pose to this pose.
Matrices JointMatrices(const Rig& rig, const Matrices& modelFromNode, bool useInverseBind)
{
    Matrices joints;
    for (const Joint& joint : rig.joints) {
        const glm::mat4 modelFromJoint = joint.node ? modelFromNode[*joint.node] : rig.modelFromRoot;
        joints.push_back(useInverseBind ? modelFromJoint * joint.inverseBind : modelFromJoint);
    }
    return joints;
}

// The model in its bind pose, with the joints and the weights that skin.glsl reads.
Model WithSkinStreams(Model model, const Rig& rig)
{
    if (rig.joints.size() > kJointsInShader) {
        throw Error(model.name + ": it has more joints than gJoints in skin.glsl can hold");
    }
    VertexStream joints{.location = 4};
    VertexStream weights{.location = 5};
    for (std::size_t v = 0; v < rig.vertices.size(); ++v) {
        const RigVertex& vertex = rig.vertices[v];
        model.vertices[v].position = vertex.position;
        model.vertices[v].normal = vertex.normal;
        for (std::size_t i = 0; i < 4; ++i) {
            joints.values.push_back(vertex.influences.joints.at(i));
            weights.values.push_back(vertex.influences.weights.at(i));
        }
    }
    model.streams = {joints, weights};
    model.rig.reset(); // the engine now knows nothing of the skeleton
    return model;
}

Rig RigOf(const Model& model)
{
    if (!model.rig) {
        throw Error(model.name + ": it has no skeleton");
    }
    return *model.rig;
}

struct Crane {
    const char* clip;
    glm::vec3 position;
    float turn; // degrees
};

constexpr std::array kCranes = {Crane{"dance", {-0.3f, 0.0f, 2.5f}, -30.0f}, Crane{"walk", {-3.3f, 0.0f, 0.9f}, 70.0f},
                                Crane{"peck", {2.5f, 0.0f, 0.2f}, -110.0f}};

struct Choices {
    bool skeleton = true;
    bool weights = false;
    bool skinShadows = true;
    bool inverseBind = true;
    bool engine = false;
};

class SkeletalAnimation : public ICallbacks {
public:
    SkeletalAnimation(App& app, const Choices& choices);

    void RenderSceneCB() override;

private:
    Object PoseCrane(const Crane& crane);
    void AddBones(const Matrices& modelFromNode, const glm::mat4& worldFromModel);
    void RenderPass(std::span<const Object> objects, const View& camera);

    App& m_app;
    const Choices& m_choices;
    Model m_model = ImportModel(DataPath("Content/models/crane.glb"));
    Rig m_rig = RigOf(m_model);
    std::shared_ptr<Mesh> m_skinMesh = std::make_shared<Mesh>(WithSkinStreams(m_model, m_rig));
    std::shared_ptr<Mesh> m_engineMesh = std::make_shared<Mesh>(m_model);
    std::shared_ptr<Mesh> m_jointMesh = std::make_shared<Mesh>(MakeSphere({.color = {1.0f, 0.3f, 0.0f, 1.0f}}, 10, 6));
    std::shared_ptr<Mesh> m_boneMesh = std::make_shared<Mesh>(MakeSphere({.color = {0.0f, 0.2f, 0.9f, 1.0f}}, 6, 4));
    std::vector<Object> m_garden;
    std::vector<Object> m_bones; // of this frame
    Light m_sun = DirectionalLight();

    ShadowSystem m_shadows{MakeShadowFilter("pcf")};
    LightingTechnique m_lighting{{.fragment = DataPath("Shaders/tone_mapped.frag")}};
    LightingTechnique m_boneLighting; // with no shadows, or the skin would darken the bones inside it
};

SkeletalAnimation::SkeletalAnimation(App& app, const Choices& choices) : m_app(app), m_choices(choices)
{
    m_app.SetCamera({.position = {0.0f, 3.7f, 7.8f}, .direction = {0.0f, -0.4f, -1.0f}, .fov = 38.0f});
    m_sun.Direction = {0.62f, -0.85f, -0.3f};
    m_sun.Color = {1.0f, 0.93f, 0.8f};
    m_sun.DiffuseIntensity = 1.15f;

    m_garden = {
        {.mesh = std::make_shared<Mesh>(DataPath("Content/models/crane_garden_ground.obj")), .castsShadow = false},
        {.mesh = std::make_shared<Mesh>(DataPath("Content/models/crane_garden.obj"))}};
    m_app.SetTriangleCount(CountTriangles(m_garden) + kCranes.size() * m_model.indices.size() / 3);
    m_boneLighting.SetLights({&m_sun, 1});
    BindSky(m_boneLighting, Sky{.color = glm::vec3(0.6f), .ground = glm::vec3(0.4f)});
    BindSky(m_lighting, Sky{.color = {0.3f, 0.37f, 0.5f}, .ground = {0.36f, 0.3f, 0.22f}});
}

void SkeletalAnimation::RenderSceneCB()
{
    m_bones.clear();
    std::vector<Object> objects = m_garden;
    for (const Crane& crane : kCranes) {
        objects.push_back(PoseCrane(crane));
    }

    // The mistake: a depth pass that knows nothing of skinning draws the vertices as they are stored.
    std::vector<Object> casters = objects;
    if (!m_choices.skinShadows) {
        for (Object& caster : std::span(casters).last(kCranes.size())) {
            caster = {.mesh = m_skinMesh, .position = caster.position, .turn = caster.turn};
        }
    }

    const View camera = m_app.CameraView();
    m_shadows.Update(casters, {&m_sun, 1}, camera, {.mapSize = 2304, .isFocused = false, .hasCascades = false});
    RenderPass(objects, camera);
}

Object SkeletalAnimation::PoseCrane(const Crane& crane)
{
    const std::size_t clip = FindClip(m_model, crane.clip).value_or(0);
    const Matrices modelFromNode = PoseNodes(m_rig, m_rig.clips[clip], m_app.Time());

    Object object{.mesh = m_skinMesh, .position = crane.position, .turn = crane.turn};
    if (m_choices.engine) {
        object.mesh = m_engineMesh;
        object.SetPose(clip, m_app.Time());
    } else {
        const Matrices joints = JointMatrices(m_rig, modelFromNode, m_choices.inverseBind);
        object.deform = DataPath("Lessons/SkeletalAnimation/skin.glsl");
        object.uniforms = {{"gJoints", joints}, {"gShowWeights", m_choices.weights ? 1 : 0}};

        // A vertex is a weighted mean of where its joints take it, so a box around all those places holds it.
        Bounds bounds = m_rig.clips[clip].bounds; // start with the whole clip, so that the box seldom changes
        for (std::size_t j = 0; j < joints.size(); ++j) {
            if (!m_rig.joints[j].bounds.IsEmpty()) {
                const Bounds moved = Box{m_rig.joints[j].bounds, joints[j]}.WorldBounds();
                bounds.Add(moved.min);
                bounds.Add(moved.max);
            }
        }
        object.bounds = bounds;
    }
    AddBones(modelFromNode, object.WorldMatrix());
    return object;
}

// A ball at each joint, and a bone from there to its parent.
void SkeletalAnimation::AddBones(const Matrices& modelFromNode, const glm::mat4& worldFromModel)
{
    const auto placeOf = [&](std::size_t node) { return glm::vec3(worldFromModel * modelFromNode[node][3]); };
    for (const Joint& joint : m_rig.joints) {
        if (!joint.node) {
            continue;
        }
        const glm::vec3 place = placeOf(*joint.node);
        m_bones.push_back({.mesh = m_jointMesh, .position = place, .scale = glm::vec3(0.075f)});

        const std::optional<std::size_t> parent = m_rig.nodes[*joint.node].parent;
        if (parent && std::ranges::count(m_rig.joints, parent, &Joint::node) > 0) {
            const glm::vec3 bone = place - placeOf(*parent);
            const float tilt = std::atan2(std::hypot(bone.x, bone.z), bone.y);
            m_bones.push_back({.mesh = m_boneMesh,
                               .position = place - 0.5f * bone,
                               .rotation = glm::degrees(glm::vec3(tilt, std::atan2(bone.x, bone.z), 0.0f)),
                               .scale = {0.04f, glm::length(bone), 0.04f}});
        }
    }
}

void SkeletalAnimation::RenderPass(std::span<const Object> objects, const View& camera)
{
    const NamedPass pass("RenderPass");
    m_app.BindScreen();
    glClearColor(0.45f, 0.65f, 0.9f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    BindLights(m_lighting, m_shadows);
    m_lighting.Render(objects, camera);

    if (m_choices.skeleton) {
        glClear(GL_DEPTH_BUFFER_BIT); // so that the bones show through the skin
        m_boneLighting.Render(m_bones, camera);
    }
}

} // namespace

int main(int argc, char** argv)
{
    Choices choices;
    Program program("Lesson: Skeletal animation");
    program.AllowDrawingInWindow();
    program.AddSwitch("skeleton", choices.skeleton, "Draw the joints and the bones", Key::K);
    program.AddSwitch("weights", choices.weights, "Give each joint a colour, and mix them by the weights", Key::J);
    program.AddSwitch("skin-shadows", choices.skinShadows, "Skin in the depth pass too", Key::X);
    program.AddSwitch("inverse-bind", choices.inverseBind, "Use the inverse bind matrices", Key::B);
    program.AddSwitch("engine", choices.engine, "Let Object::SetPose do the skinning", Key::G);
    return program.Run<SkeletalAnimation>(argc, argv, choices);
}
