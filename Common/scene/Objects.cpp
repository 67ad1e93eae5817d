// What works on whole objects, or on lists of them.
#include <gnomon/scene/Object.h>

#include "core/Clipping.h"
#include "gl/DrawListener.h"
#include "gl/Names.h"
#include "scene/CompleteModel.h"
#include "scene/EyeListener.h"
#include "scene/GpuMesh.h"
#include "scene/Origin.h"
#include "scene/ShapeGauge.h"
#include <gnomon/core/Transform.h>

#include <algorithm>

namespace gnomon {
namespace {

const UniformName kWvp("gWVP");
const UniformName kWorld("gWorld");
const UniformName kNormalMatrix("gNormalMatrix");

ShapeGauge& GaugeOf(const GpuMesh& mesh)
{
    return *(mesh.gauge ? mesh.gauge : mesh.gauge = ShapeGauge::Shared());
}

// A deformed object is culled only by bounds that it was given: its file may read values that only this pass has.
bool MayBeSeen(const Object& object, const glm::mat4& wvp, const Bounds& bounds)
{
    return (!object.deform.empty() && !object.bounds) || MayBeInClipSpace(wvp, bounds);
}

} // namespace

Box Object::GetBox() const
{
    if (bounds) {
        return {*bounds, WorldMatrix()};
    }
    const Model& model = (mesh ? *mesh : MissingMesh()).GetModel();
    const Bounds posed = pose && model.rig ? model.rig->BoundsOf(*pose) : model.bounds;
    return {deform.empty() ? posed : GaugeOf(*mesh->m_gpu).BoundsOf(*this, posed), WorldMatrix(),
            mesh->m_gpu->geometry->fineness, mesh->m_gpu->geometry->isExactBox && deform.empty()};
}

bool Object::MayChangeByItself() const
{
    return changesByItself ? *changesByItself : !deform.empty() && GaugeOf(*mesh->m_gpu).ReadsMemory(*this);
}

bool Object::operator==(const Object& other) const
{
    const auto values = [](const Object& of) {
        return std::tie(of.mesh, of.position, of.rotation, of.scale, of.turn, of.castsShadow, of.deform, of.uniforms,
                        of.bounds, of.changesByItself, of.instances);
    };
    return values(*this) == values(other) && (pose == other.pose || (pose && other.pose && *pose == *other.pose));
}

Object Snapshot(Object object)
{
    object.pose = object.pose ? std::make_shared<Pose>(*object.pose) : nullptr;
    return object;
}

std::vector<Object> Snapshots(std::span<const Object> objects)
{
    std::vector<Object> copies;
    copies.reserve(objects.size());
    std::ranges::transform(objects, std::back_inserter(copies), Snapshot);
    return copies;
}

const Mesh& MissingMesh()
{
    throw Error("an Object has no mesh; give it one, as in {.mesh = std::make_shared<Mesh>(MakeBox())}");
}

void SetWorldUniforms(Technique& technique, const glm::mat4& worldFromModel, const glm::vec3& eye)
{
    glm::mat4 cameraRelativeFromModel = worldFromModel;
    cameraRelativeFromModel[3] -= glm::vec4(eye, 0.0f);
    technique.SetMatrix(kWorld, cameraRelativeFromModel);
    technique.SetMatrix(kNormalMatrix, NormalMatrix(worldFromModel));
}

void DrawObjects(Technique& technique, std::span<const Object> objects, const View& camera,
                 const std::function<void(const Object&)>& beforeEach)
{
    const glm::vec3 eye = camera.Eye();
    const bool isMirrored = camera.IsMirrored();
    if (technique.eyeListener) {
        technique.eyeListener->MoveEye(eye);
    }
    if (DrawListener::current != nullptr) {
        DrawListener::current->OnScene(objects, nullptr);
    }
    const std::vector<Box> boxes = BoxesOf(objects);
    std::vector<glm::mat4> wvps(boxes.size());
    const auto draw = [&](std::size_t i, DrawPass pass) {
        technique.SetMatrix(kWvp, wvps[i]);
        SetWorldUniforms(technique, boxes[i].worldFromLocal, eye);
        if (beforeEach) {
            beforeEach(objects[i]);
        }
        objects[i].Draw(technique, {.pass = pass, .eye = eye, .isViewMirrored = isMirrored});
    };

    // Small things first: they hide parts of large ones, such as the ground, which then need no shading there.
    std::vector<std::pair<float, std::size_t>> seen;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        wvps[i] = camera.ClipFrom(boxes[i].worldFromLocal);
        if (MayBeSeen(objects[i], wvps[i], boxes[i].bounds)) {
            seen.emplace_back(glm::length(boxes[i].bounds.Size() * objects[i].scale), i);
        }
    }
    std::ranges::sort(seen);

    std::vector<std::size_t> blended;
    for (const auto& [size, i] : seen) {
        draw(i, DrawPass::Opaque);
        if (objects[i].mesh->HasBlendedParts()) {
            blended.push_back(i);
        }
    }
    std::ranges::stable_sort(blended, std::greater(),
                             [&](std::size_t i) { return glm::distance(boxes[i].WorldBounds().Center(), eye); });
    std::ranges::for_each(blended, [&](std::size_t i) { draw(i, DrawPass::Blended); });
}

Object StandOnGround(Model model, const glm::vec3& spot, float size)
{
    model = CompleteModel(std::move(model));
    const glm::dvec3 low = model.bounds.min;
    const glm::dvec3 high = model.bounds.max;
    const glm::dvec3 extent = high - low;
    const double diagonal = glm::length(extent);
    if (diagonal > 1e16) {
        Warn(model.name +
             ": it is over 1e16 across, so little of it may show. Look for a stray vertex or a wrong scale");
    }
    const glm::dvec3 foot(0.5 * (low.x + high.x), low.y, 0.5 * (low.z + high.z));

    // The vertices themselves are moved, so that the object turns about its middle and not the file's origin.
    MoveModel(model, -foot, static_cast<double>(size) / diagonal);
    model.origin = glm::dvec3(0.0);

    // A surface in the very plane of the ground would flicker with it. A flat model gets room for a shadow too.
    const float lift = extent.y < 0.01 * diagonal ? 0.1f * size : 0.001f * size;
    return {.mesh = std::make_shared<Mesh>(std::move(model)), .position = spot + glm::vec3(0.0f, lift, 0.0f)};
}

std::vector<Box> BoxesOf(std::span<const Object> objects)
{
    std::vector<Box> boxes;
    boxes.reserve(objects.size());
    for (const Object& object : objects) {
        if (!object.mesh) {
            MissingMesh();
        }
        boxes.push_back(object.GetBox());
    }
    return boxes;
}

std::size_t CountTriangles(std::span<const Object> objects)
{
    std::size_t triangles = 0;
    for (const Object& object : objects) {
        triangles += (object.mesh ? *object.mesh : MissingMesh()).GetModel().indices.size() / 3 *
                     static_cast<std::size_t>(object.instances);
    }
    return triangles;
}

} // namespace gnomon
