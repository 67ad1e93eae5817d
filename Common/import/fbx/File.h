// The objects of an FBX file, with their properties and the connections between them.
#pragma once

#include "import/fbx/Records.h"

#include <glm/glm.hpp>

#include <map>
#include <string>

namespace gnomon::fbx {

struct Element {
    const Record* record = nullptr;
    const Record* defaults = nullptr; // the file's template for this kind

    struct Link {
        const Element* other;
        std::string_view property; // of the parent; empty for the parent as a whole
    };
    std::vector<Link> children{}; // in the order of the file
    std::vector<Link> parents{};

    std::string Name() const;
    std::string_view Subtype() const { return record->At(2).bytes; }

    // The children of one kind, such as "Deformer", and of one subtype, such as "Skin", unless that is empty.
    std::vector<const Element*> Children(std::string_view kind, std::string_view subtype = "") const;

    double Number(std::string_view property, double absent) const { return Vector(property, glm::dvec3(absent)).x; }
    glm::dvec3 Vector(std::string_view property, const glm::dvec3& absent) const;
};

class File {
public:
    File(std::string bytes, const std::filesystem::path& path);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() = default;

    const Element& Root() const { return m_elements.at(0); } // its properties are the global settings
    std::vector<const Element*> AllOf(std::string_view kind) const;

    bool isFromBlender = false;
    bool isFromMaya = false;
    double ticksPerSecond = 0.0;
    bool hasFloatsAsBits = false; // in a curve's tangents

private:
    std::string m_bytes;
    Record m_records;
    std::map<std::int64_t, Element> m_elements;
    std::vector<const Element*> m_inOrder;
};

// An index from a list; past any real one if it is negative.
inline std::size_t ToIndex(double number)
{
    return static_cast<std::size_t>(number >= 0.0 && number < 4e9 ? number : 4e9);
}

} // namespace gnomon::fbx
