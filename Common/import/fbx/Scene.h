// All of an FBX file but its triangles and materials, which Assimp reads. It would lose parts of the rest: the curves
// between keys, the weights of shapes, where a mesh was bound, and how lights fade.
#pragma once

#include "import/Source.h"
#include "import/fbx/File.h"

#include <functional>
#include <span>

namespace gnomon::fbx {

// A slider that blends a mesh through one or more shapes.
struct ShapeChannel {
    const Element* element = nullptr;
    std::size_t firstWeight = 0;  // it has one weight for each shape
    std::vector<double> fullAt{}; // the per cent at which each shape shows whole

    double Percent() const; // at rest
    float WeightOf(std::size_t shape, double percent) const;
};

// What has been read of the file so far.
struct Scene {
    const File& file;
    Source& source;
    std::vector<const Element*> models{}; // one for each of the source's nodes; the first is the root
    std::map<const Element*, std::size_t> nodeOf{};
    std::vector<ShapeChannel> shapeChannels{};
};

// A node's properties: its translation, rotation and scale, and six for their pivots.
using NodeValues = std::array<glm::dvec3, 9>;
constexpr std::array<const char*, 9> kNodeProperties = {"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                                        "RotationOffset",  "RotationPivot", "PreRotation",
                                                        "PostRotation",    "ScalingOffset", "ScalingPivot"};
NodeValues ValuesAtRest(const Element& model);

// What those come to, as one translation, rotation and scale.
std::function<Node(const NodeValues&)> PlacementOf(const Element& model);

// It moves a node's own mesh, and not its children.
glm::mat4 GeometricTransform(const Element& model);

// The steps, in their order. Meshes and their instances are added after the first.
void AddNodes(Scene& scene);
void AddLightsAndCameras(const Scene& scene);
void AddClips(const Scene& scene);
void ApplyInheritance(const Scene& scene);

// Gives the instance its skin and its weights, and its mesh the influences and the targets if it has none yet.
// `controlPoints` has, for each of the mesh's vertices, its number in the geometry.
void AddDeformers(const Element& geometry, std::span<const std::uint32_t> controlPoints, SourceInstance& instance,
                  Scene& scene);

} // namespace gnomon::fbx
