#pragma once

#include "inspect/SeenDraw.h"

#include <set>

namespace gnomon {

// The triangles of one frame's scene. An Object counts once, however many passes draw it, and even if it is culled.
class TriangleCount {
public:
    void Add(const Object& object)
    {
        if (object.mesh && m_objects.emplace(object.mesh.get(), Placement(object)).second) {
            m_total += CountTriangles({&object, 1});
        }
    }

    // A mesh with no Object cannot be known again in another pass, so only its draws into a colour target count.
    void OnDraw(const Object& object, const DrawOptions& options)
    {
        if (!IsBareMesh(object)) {
            Add(object);
        } else if (options.pass != DrawPass::Depth && options.pass != DrawPass::Blended) {
            m_total += CountTriangles({&object, 1}) * static_cast<std::size_t>(options.instances);
        }
    }

    std::optional<std::size_t> Total() const { return m_total > 0 ? std::optional(m_total) : std::nullopt; }

private:
    std::set<std::pair<const Mesh*, std::array<float, 16>>> m_objects;
    std::size_t m_total = 0;
};

} // namespace gnomon
