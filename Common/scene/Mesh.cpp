#include <gnomon/scene/Mesh.h>

#include "gl/DrawListener.h"
#include "scene/CompleteModel.h"
#include "scene/GpuMesh.h"
#include "scene/Normals.h"
#include "scene/Pieces.h"
#include <gnomon/core/Error.h>
#include <gnomon/gl/Driver.h>
#include <gnomon/scene/Object.h>

namespace gnomon {
namespace {

template <class Item>
GLObject UploadBuffer(GLenum target, const std::vector<Item>& items, const std::string& label)
{
    GLObject buffer = GLObject::Buffer(target, label);
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STATIC_DRAW);
    return buffer;
}

void DescribeAttribute(GLuint location, GLint floats, std::size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offset));
}

GLObject UploadStream(const VertexStream& stream, const Model& model)
{
    const std::string label = model.name + " stream " + std::to_string(stream.location);
    if (stream.location < 4 || stream.location > 15 || stream.components < 1 || stream.components > 4) {
        throw Error(label + ": the location must be from 4 to 15, and the components from 1 to 4");
    }
    if (!stream.perInstance &&
        stream.values.size() != model.vertices.size() * static_cast<std::size_t>(stream.components)) {
        throw Error(label + ": it needs " + std::to_string(stream.components) + " numbers for each of the " +
                    std::to_string(model.vertices.size()) + " vertices");
    }
    return UploadBuffer(GL_ARRAY_BUFFER, stream.values, label);
}

// For the bound vertex array. The buffers are the vertices, the indices and then the streams.
void DescribeAttributes(const Model& model, const std::vector<GLObject>& buffers)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0].Id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1].Id());
    DescribeAttribute(0, 3, offsetof(Vertex, position));
    DescribeAttribute(1, 3, offsetof(Vertex, normal));
    DescribeAttribute(2, 2, offsetof(Vertex, texCoord));
    DescribeAttribute(3, 4, offsetof(Vertex, color));
    for (std::size_t i = 0; i < model.streams.size(); ++i) {
        const VertexStream& stream = model.streams[i];
        const auto location = static_cast<GLuint>(stream.location);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[2 + i].Id());
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, stream.components, GL_FLOAT, GL_FALSE, 0, nullptr);
        glVertexAttribDivisor(location, stream.perInstance ? 1 : 0);
    }
}

// Whether each triangle lies in a side of the model's bounds.
bool IsExactBox(const Model& model)
{
    for (std::size_t i = 0; i + 2 < model.indices.size(); i += 3) {
        Bounds triangle;
        std::ranges::for_each(std::span(model.indices).subspan(i, 3),
                              [&](std::uint32_t index) { triangle.Add(model.vertices[index].position); });
        if (!glm::any(glm::equal(triangle.max, model.bounds.min) || glm::equal(triangle.min, model.bounds.max))) {
            return false;
        }
    }
    return !model.rig;
}

std::shared_ptr<const GpuGeometry> UploadGeometry(const Model& model)
{
    auto geometry = std::make_shared<GpuGeometry>();
    geometry->vertexArray = GLObject::VertexArray(model.name);
    geometry->buffers.push_back(UploadBuffer(GL_ARRAY_BUFFER, model.vertices, model.name + " vertices"));
    geometry->buffers.push_back(UploadBuffer(GL_ELEMENT_ARRAY_BUFFER, model.indices, model.name + " indices"));
    for (const VertexStream& stream : model.streams) {
        geometry->buffers.push_back(UploadStream(stream, model));
    }
    DescribeAttributes(model, geometry->buffers);
    if (model.rig) {
        geometry->rig = std::make_shared<GpuRig>(model, [&] { DescribeAttributes(model, geometry->buffers); });
    }
    glBindVertexArray(0);
    geometry->isFlatShaded = !model.rig && HasOnlyFaceNormals(model);
    geometry->fineness = FinenessOf(model);
    geometry->isExactBox = IsExactBox(model);
    return geometry;
}

std::shared_ptr<const GpuMesh> UploadParts(const std::shared_ptr<const GpuGeometry>& geometry, const Model& model,
                                           const std::vector<Material>& materials, TextureCache& textures)
{
    std::vector<GpuMaterials> uploaded(materials.size());
    std::ranges::transform(materials, uploaded.begin(),
                           [&](const Material& material) { return UploadMaterial(material, model.name, textures); });
    GpuMesh mesh{geometry, {}, {}};
    const auto partsOf = [&](DrawPass pass) -> auto& { return mesh.solidParts.at(static_cast<std::size_t>(pass)); };
    for (const Part& part : model.parts) {
        GpuPart drawn{part, geometry->vertexArray.Id(), static_cast<GLsizei>(part.indexCount),
                      reinterpret_cast<void*>(part.firstIndex * sizeof(std::uint32_t)),
                      uploaded.at(part.material).depth};
        if (part.castsShadow) {
            partsOf(DrawPass::Depth).push_back(drawn);
        }
        drawn.gpuMaterial = uploaded.at(part.material).color;
        const bool isBlended = materials[part.material].alphaMode == AlphaMode::Blend;
        (isBlended ? mesh.blendedParts : partsOf(DrawPass::Opaque)).push_back(drawn);
    }
    partsOf(DrawPass::Color) = partsOf(DrawPass::Opaque);
    return std::make_shared<GpuMesh>(std::move(mesh));
}

} // namespace

Mesh::Mesh(Model model) : Mesh(std::move(model), *std::make_unique<TextureCache>()) {}

Mesh::Mesh(Model model, TextureCache& textures)
    : m_model(std::make_shared<Model>(CompleteModel(std::move(model)))), m_materials(m_model->materials),
      m_gpu(UploadParts(UploadGeometry(*m_model), *m_model, m_materials, textures))
{
}

Mesh::Mesh(const Mesh& shape, std::vector<Material> materials, TextureCache& textures)
    : m_model(shape.m_model), m_materials(std::move(materials))
{
    if (m_materials.size() != shape.m_materials.size()) {
        throw Error(GetModel().name + ": it needs " + std::to_string(shape.m_materials.size()) + " materials");
    }
    m_gpu = UploadParts(shape.m_gpu->geometry, *m_model, m_materials, textures);
}

void Mesh::Draw(Technique& technique, const DrawOptions& options) const
{
    const std::shared_ptr<const Mesh> borrowed(std::shared_ptr<void>(), this);
    Object{.mesh = borrowed}.Draw(technique, options);
}

void Mesh::Render() const
{
    glBindVertexArray(m_gpu->geometry->vertexArray.Id());
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(m_model->indices.size()), GL_UNSIGNED_INT, nullptr, 1);
    ++Counters().drawCalls;
    if (DrawListener::current != nullptr) {
        DrawListener::current->OnRender();
    }
}

bool Mesh::HasBlendedParts() const
{
    return !m_gpu->blendedParts.empty();
}

bool Mesh::IsFlatShaded() const
{
    return m_gpu->geometry->isFlatShaded;
}

} // namespace gnomon
