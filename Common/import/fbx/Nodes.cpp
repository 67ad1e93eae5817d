#include "import/fbx/ScaleInheritance.h"
#include "import/fbx/Scene.h"

#include <algorithm>

namespace gnomon::fbx {
namespace {

// `order` is FBX's RotationOrder, which says about which axis a thing turns first.
glm::dquat FromEulerAngles(const glm::dvec3& degrees, std::size_t order = 0)
{
    constexpr std::array<glm::ivec3, 6> kAxes = {{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    auto rotation = glm::identity<glm::dquat>();
    for (int i = 0; i < 3; ++i) {
        const int axis = kAxes.at(order < kAxes.size() ? order : 0)[i];
        rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1.0)[axis]) * rotation;
    }
    return rotation;
}

// The file says which of its axes are right, up and front. It keeps its own units.
glm::mat4 OurAxesFromTheFiles(const Element& settings)
{
    glm::mat3 axes(0.0f);
    for (int ours = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const auto theirs = static_cast<int>(std::clamp(settings.Number(name, ours), 0.0, 2.0));
        axes[theirs][ours++] = settings.Number(name + "Sign", 1.0) < 0.0 ? -1.0f : 1.0f;
    }
    return glm::determinant(axes) != 0.0f ? glm::mat4(axes) : glm::mat4(1.0f);
}

} // namespace

NodeValues ValuesAtRest(const Element& model)
{
    NodeValues values{};
    std::ranges::transform(kNodeProperties, values.begin(), [&](std::string_view name) {
        return model.Vector(name, glm::dvec3(name == "Lcl Scaling" ? 1.0 : 0.0));
    });
    return values;
}

std::function<Node(const NodeValues&)> PlacementOf(const Element& model)
{
    const bool hasOwnAxes =
        model.Number("RotationActive", 1.0) != 0.0 && model.Number("RotationSpaceForLimitOnly", 0.0) == 0.0;
    const std::size_t order = hasOwnAxes ? ToIndex(model.Number("RotationOrder", 0.0)) : 0;
    return [=](const NodeValues& values) {
        const auto& [translation, angles, scale, rotationOffset, rotationPivot, before, after, scaleOffset,
                     scalePivot] = values;
        glm::dquat rotation = FromEulerAngles(angles, order);
        if (hasOwnAxes) {
            rotation = FromEulerAngles(before) * rotation * glm::inverse(FromEulerAngles(after));
        }
        const glm::dvec3 scaledOrigin = scaleOffset + scalePivot - scale * scalePivot;
        return Node{.translation =
                        translation + rotationOffset + rotationPivot + rotation * (scaledOrigin - rotationPivot),
                    .rotation = glm::quat(rotation),
                    .scale = scale};
    };
}

glm::mat4 GeometricTransform(const Element& model)
{
    return Node{.translation = model.Vector("GeometricTranslation", glm::dvec3(0.0)),
                .rotation = glm::quat(FromEulerAngles(model.Vector("GeometricRotation", glm::dvec3(0.0)))),
                .scale = model.Vector("GeometricScaling", glm::dvec3(1.0))}
        .ParentFromNode();
}

void AddNodes(Scene& scene)
{
    std::vector<Node>& nodes = scene.source.nodes;
    nodes = {{.matrix = OurAxesFromTheFiles(scene.file.Root())}};
    scene.models = {&scene.file.Root()};
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const Element* model : scene.models[parent]->Children("Model")) {
            if (scene.nodeOf.try_emplace(model, nodes.size()).second) {
                Node& node = nodes.emplace_back(PlacementOf(*model)(ValuesAtRest(*model)));
                node.name = model->Name();
                node.parent = parent;
                scene.models.push_back(model);
            }
        }
    }
}

void ApplyInheritance(const Scene& scene)
{
    std::vector<Inheritance> modes = {Inheritance::AsAMatrix};
    for (const Element* model : std::span(scene.models).subspan(1)) {
        modes.push_back(static_cast<Inheritance>(std::min<std::size_t>(ToIndex(model->Number("InheritType", 0.0)), 2)));
    }
    ApplyScaleInheritance(modes, scene.source);
}

} // namespace gnomon::fbx
