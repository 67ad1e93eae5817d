#include "scene/ShapeGauge.h"

#include "gl/DrawListener.h"
#include "gl/SavedState.h"
#include "gl/TechniqueState.h"

#include <algorithm>

namespace gnomon {
namespace {

// Bounds that followed every small move would make a fitted shadow map shimmer. So they grow in steps.
Bounds GrowToHold(const Bounds& undeformed, const Bounds& measured)
{
    const float step = std::exp2(std::ceil(std::log2(std::max(glm::length(measured.Size()), 1e-30f)))) / 16.0f;
    Bounds grown = undeformed;
    for (int axis = 0; axis < 3 && !measured.IsEmpty(); ++axis) {
        if (measured.min[axis] < grown.min[axis]) {
            grown.min[axis] = step * std::floor(measured.min[axis] / step);
        }
        if (measured.max[axis] > grown.max[axis]) {
            grown.max[axis] = step * std::ceil(measured.max[axis] / step);
        }
    }
    return grown;
}

bool IsPlainValue(GLenum type)
{
    constexpr std::array<GLenum, 9> kTypes = {GL_BOOL,       GL_INT,        GL_UNSIGNED_INT,
                                              GL_FLOAT,      GL_FLOAT_VEC2, GL_FLOAT_VEC3,
                                              GL_FLOAT_VEC4, GL_FLOAT_MAT3, GL_FLOAT_MAT4};
    return std::ranges::count(kTypes, type) > 0;
}

// In a pass of the lesson's own, a uniform that the object leaves out has the value that the technique was given.
void BorrowValue(const std::string& uniform, Technique& borrower)
{
    const UniformName name(uniform);
    for (const Technique* technique : TechniquesOfApp().value_or(std::vector<Technique*>())) {
        const OwnUniforms& given = Technique::State::Of(*technique).uniforms;
        if (given.contains(name.number) && technique != &borrower) {
            borrower.SetUniform(name, given.at(name.number).value);
            return;
        }
    }
}

} // namespace

std::shared_ptr<ShapeGauge> ShapeGauge::Shared()
{
    thread_local std::weak_ptr<ShapeGauge> inUse;
    std::shared_ptr<ShapeGauge> gauge = inUse.expired() ? std::make_shared<ShapeGauge>() : inUse.lock();
    inUse = gauge;
    return gauge;
}

ShapeGauge::ShapeGauge() : m_technique(DataPath("Shaders/measure_shape.vert"), DataPath("Shaders/measure_shape.frag"))
{
}

Bounds ShapeGauge::BoundsOf(const Object& object, const Bounds& undeformed)
{
    Shape& shape = Find(object);
    if (shape.readsMemory || !shape.otherUniforms.empty()) {
        Measure(object, shape);
    }
    return GrowToHold(undeformed, shape.bounds);
}

bool ShapeGauge::ReadsMemory(const Object& object)
{
    return Find(object).readsMemory;
}

ShapeGauge::Shape& ShapeGauge::Find(const Object& object)
{
    if (constexpr std::size_t kMostShapes = 10'000; m_shapes.size() > kMostShapes) {
        m_shapes.clear();
    }
    const Object values{.mesh = nullptr,
                        .deform = object.deform,
                        .uniforms = object.uniforms,
                        .instances = object.instances,
                        .pose = object.pose};
    Shape& shape = m_shapes[&object];
    if (shape.mesh.lock() != object.mesh || shape.values != values || shape.reloads != m_technique.ReloadIfSaved()) {
        shape = {Snapshot(values), object.mesh, m_technique.ReloadIfSaved()};
        Measure(object, shape);
    }
    return shape;
}

void ShapeGauge::Measure(const Object& object, Shape& shape)
{
    const Listening nobody(nullptr);
    const SavedTarget target;
    const SavedDrawState saved;
    if (!m_target) {
        m_target.emplace("The bounds of a deformed mesh", glm::ivec2(1),
                         FramebufferLayout{{TargetFormat::Rgba32F, TargetFormat::Rgba32F}, DepthFormat::None});
    }
    m_target->BindForWriting();
    const glm::vec4 lowest(std::numeric_limits<float>::lowest());
    glClearBufferfv(GL_COLOR, 0, &lowest.x);
    glClearBufferfv(GL_COLOR, 1, &lowest.x);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    for (const std::string& uniform : shape.otherUniforms) {
        BorrowValue(uniform, m_technique);
    }
    try {
        object.Draw(m_technique, {.pass = DrawPass::Depth, .primitive = GL_POINTS});
    } catch (const Error&) {
        // The pass that draws the object will say what is wrong with the file, unless that pass has what it needs.
        return;
    }
    shape.bounds = {-m_target->ReadPixel({0, 0}, 1), m_target->ReadPixel({0, 0}, 0)};
    ListInputs(object, shape);
}

void ShapeGauge::ListInputs(const Object& object, Shape& shape) const
{
    const GLuint program = Technique::State::Of(m_technique).current->id;
    GLint count = 0;
    if (10 * DriverLimit(GL_MAJOR_VERSION) + DriverLimit(GL_MINOR_VERSION) >= 43) {
        glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &count);
    }
    shape.readsMemory = count > 0;
    shape.otherUniforms.clear();
    for (ActiveUniform& uniform : ListActiveUniforms(program)) {
        std::string& name = uniform.name;
        name.resize(name.size() - (name.ends_with("[0]") ? 3 : 0));
        const auto isOfMaterial = [&](const Material& material) {
            return material.uniforms.contains(name) ||
                   std::ranges::count(material.maps, name, &MaterialMap::sampler) > 0;
        };
        if (name.starts_with("gPose") || name.starts_with("gMaterial.") ||
            std::ranges::any_of(object.mesh->Materials(), isOfMaterial)) {
            continue;
        }
        if (!IsPlainValue(uniform.type) ||
            glGetUniformLocation(program, name.c_str()) == -1) { // -1 is in a uniform block
            shape.readsMemory = true;
        } else if (!object.uniforms.contains(name)) {
            shape.otherUniforms.push_back(name);
        }
    }
}

} // namespace gnomon
