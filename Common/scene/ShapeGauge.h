#pragma once

#include <gnomon/gl/ColorFBO.h>
#include <gnomon/scene/Object.h>

namespace gnomon {

// Finds out what an object's deform file does, by running it on the GPU. That waits for the GPU, so an answer is kept
// for as long as the object's values stay the same. It changes no state of OpenGL.
class ShapeGauge {
public:
    // One serves all meshes, and lives as long as any mesh that has used it.
    static std::shared_ptr<ShapeGauge> Shared();
    ShapeGauge();

    // Model space. They hold the undeformed bounds too.
    Bounds BoundsOf(const Object& object, const Bounds& undeformed);

    // Whether the deform file reads a texture or a buffer, whose content can change with no sign.
    bool ReadsMemory(const Object& object);

private:
    struct Shape {
        Object values{}; // all that it depends on. Its mesh is null, or the mesh would keep its own gauge alive.
        std::weak_ptr<const Mesh> mesh{};
        int reloads = 0;
        Bounds bounds{};
        bool readsMemory = false;
        std::vector<std::string> otherUniforms{}; // those that the object gives no value
    };

    Shape& Find(const Object& object);
    void Measure(const Object& object, Shape& shape);
    void ListInputs(const Object& object, Shape& shape) const;

    Technique m_technique;
    std::optional<ColorFBO> m_target;
    std::map<const Object*, Shape> m_shapes;
};

} // namespace gnomon
