#include "import/Limits.h"
#include "import/fbx/Scene.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace gnomon::fbx {
namespace {

// A cluster is one joint's share of a skin. Its Transform leads from the mesh, where it was bound, to the joint.
std::vector<Joint> ReadClusters(const Element& skin, std::size_t meshNode, const Scene& scene,
                                std::vector<Influences>& influences)
{
    const bool isCarried =
        scene.file.isFromMaya && std::ranges::any_of(scene.models[meshNode]->children, [](const Element::Link& link) {
            return link.property.starts_with("Lcl ");
        });
    std::vector<Joint> joints;
    for (const Element* cluster : skin.Children("Deformer", "Cluster")) {
        const std::vector<const Element*> bones = cluster->Children("Model");
        const std::vector<double> points = cluster->record->List("Indexes");
        const std::vector<double> weights = cluster->record->List("Weights");
        const std::vector<double> matrix = cluster->record->List("Transform");
        if (bones.empty() || !scene.nodeOf.contains(bones[0]) || points.empty() || matrix.size() != 16) {
            continue;
        }
        CheckCount(joints.size() + 1, kMaxJoints, "joints and moving nodes", scene.source.file);
        for (std::size_t i = 0; i < std::min(points.size(), weights.size()); ++i) {
            if (const std::size_t point = ToIndex(points[i]); point < influences.size()) {
                AddInfluence(influences[point], joints.size(), static_cast<float>(weights[i]));
            }
        }
        joints.push_back({.node = scene.nodeOf.at(bones[0]), .inverseBind = glm::make_mat4(matrix.data())});
        if (const std::vector<double> link = cluster->record->List("TransformLink"); isCarried && link.size() == 16) {
            const glm::mat4 meshWhenBound = glm::make_mat4(link.data()) * glm::make_mat4(matrix.data());
            joints.back().carrier = meshNode;
            joints.back().carrierInverseBind =
                glm::inverse(scene.source.nodes.front().ParentFromNode() * meshWhenBound);
        }
    }
    return joints;
}

// For each control point. `percents` is empty, or scales each point that the shape moves.
std::vector<MorphTarget::Offset> ReadShape(const Record& shape, std::span<const double> percents, std::size_t points)
{
    const std::vector<double> moved = shape.List("Indexes");
    std::vector<double> positions = shape.List("Vertices");
    std::vector<double> normals = shape.List("Normals");
    positions.resize(3 * moved.size());
    normals.resize(3 * moved.size());
    std::vector<MorphTarget::Offset> offsets(points);
    for (std::size_t i = 0; i < moved.size(); ++i) {
        if (const double share = i < percents.size() ? percents[i] / 100.0 : 1.0; ToIndex(moved[i]) < points) {
            offsets[ToIndex(moved[i])] = {share * glm::make_vec3(&positions[3 * i]),
                                          share * glm::make_vec3(&normals[3 * i])};
        }
    }
    return offsets;
}

void AddShapeChannel(const Element& element, std::span<const std::uint32_t> controlPoints, SourceMesh* mesh,
                     Scene& scene)
{
    // Blender has no shapes in between, and uses this list for a weight on each point.
    const std::vector<double> fullWeights = element.record->List("FullWeights");
    const bool isForPoints = scene.file.isFromBlender;
    ShapeChannel channel{&element, scene.source.weights.size()};
    for (const Element* shape : element.Children("Geometry", "Shape")) {
        const std::size_t number = channel.fullAt.size();
        channel.fullAt.push_back(!isForPoints && number < fullWeights.size() ? fullWeights[number] : 100.0);
        if (mesh != nullptr) {
            CheckCount((mesh->targets.size() + 1) * controlPoints.size(), kMaxMorphOffsets, "vertices in morph targets",
                       scene.source.file);
            mesh->targets.push_back(ReadShape(*shape->record,
                                              std::span(fullWeights).first(isForPoints ? fullWeights.size() : 0),
                                              std::ranges::max(controlPoints) + std::size_t{1}));
            Gather(mesh->targets.back(), controlPoints);
        }
    }
    for (std::size_t shape = 0; shape < channel.fullAt.size(); ++shape) {
        scene.source.weights.push_back(channel.WeightOf(shape, channel.Percent()));
    }
    scene.shapeChannels.push_back(std::move(channel));
}

} // namespace

double ShapeChannel::Percent() const
{
    return element->Number("DeformPercent", element->record->Child("DeformPercent").At(0).number);
}

// The slider passes the plain mesh at 0, and each shape at its own per cent. Past the ends it goes on in a line.
float ShapeChannel::WeightOf(std::size_t shape, double percent) const
{
    std::vector<double> stops = fullAt;
    stops.push_back(0.0);
    std::ranges::sort(stops);
    const auto next = std::clamp(std::ranges::upper_bound(stops, percent), stops.begin() + 1, stops.end() - 1);
    const double share = *next > next[-1] ? (percent - next[-1]) / (*next - next[-1]) : 0.0;
    if (fullAt[shape] == *next) {
        return static_cast<float>(share);
    }
    return fullAt[shape] == next[-1] ? static_cast<float>(1.0 - share) : 0.0f;
}

void AddDeformers(const Element& geometry, std::span<const std::uint32_t> controlPoints, SourceInstance& instance,
                  Scene& scene)
{
    SourceMesh& mesh = scene.source.meshes.at(instance.mesh);
    if (controlPoints.empty()) {
        return;
    }
    if (const std::vector<const Element*> skins = geometry.Children("Deformer", "Skin"); !skins.empty()) {
        std::vector<Influences> influences(std::ranges::max(controlPoints) + std::size_t{1});
        if (std::vector<Joint> joints = ReadClusters(*skins.front(), instance.node, scene, influences);
            !joints.empty()) {
            Gather(influences, controlPoints);
            mesh.influences = std::move(influences);
            instance.skin = scene.source.skins.size();
            scene.source.skins.push_back(std::move(joints));
        }
    }

    instance.firstWeight = scene.source.weights.size();
    SourceMesh* lacksTargets = mesh.targets.empty() ? &mesh : nullptr;
    for (const Element* shapes : geometry.Children("Deformer", "BlendShape")) {
        for (const Element* channel : shapes->Children("Deformer", "BlendShapeChannel")) {
            AddShapeChannel(*channel, controlPoints, lacksTargets, scene);
        }
    }
}

} // namespace gnomon::fbx
