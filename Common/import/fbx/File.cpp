#include "import/fbx/File.h"

#include <algorithm>

namespace gnomon::fbx {
namespace {

// Lights and cameras are both a NodeAttribute, and a template for that kind is for only one of the two.
const Record* FindDefaults(const Record& definitions, const Record& object)
{
    for (const Record& type : definitions.children) {
        for (const Record& defaults : type.children) {
            if (defaults.name == "PropertyTemplate" && type.At(0).bytes == object.name &&
                (object.name != "NodeAttribute" || defaults.At(0).bytes.ends_with(object.At(2).bytes))) {
                return &defaults;
            }
        }
    }
    return nullptr;
}

} // namespace

// The text form has "Model::name", and the binary one "name", a zero, a one and "Model".
std::string Element::Name() const
{
    const std::string_view name = record->At(1).bytes;
    const std::size_t zero = name.find('\0');
    const std::size_t colons = name.find("::");
    return std::string(zero != std::string_view::npos || colons == std::string_view::npos ? name.substr(0, zero)
                                                                                          : name.substr(colons + 2));
}

std::vector<const Element*> Element::Children(std::string_view kind, std::string_view subtype) const
{
    std::vector<const Element*> found;
    for (const auto& [child, property] : children) {
        if (property.empty() && child->record->name == kind && (subtype.empty() || child->Subtype() == subtype)) {
            found.push_back(child);
        }
    }
    return found;
}

// A property is its name, three words about its type, and its numbers.
glm::dvec3 Element::Vector(std::string_view property, const glm::dvec3& absent) const
{
    for (const Record* owner : {record, defaults != nullptr ? defaults : record}) {
        for (const Record& each : owner->Child("Properties70").children) {
            if (const glm::dvec3 value(each.At(4).number, each.At(5).number, each.At(6).number);
                each.At(0).bytes == property && std::isfinite(value.x + value.y + value.z)) {
                return value;
            }
        }
    }
    return absent;
}

File::File(std::string bytes, const std::filesystem::path& path)
    : m_bytes(std::move(bytes)), m_records(ReadRecords(m_bytes, path))
{
    const Record& header = m_records.Child("FBXHeaderExtension");
    const double version = header.Child("FBXVersion").At(0).number;
    isFromBlender = header.Child("Creator").At(0).bytes.starts_with("Blender");
    isFromMaya = std::ranges::any_of(header.Child("SceneInfo").Child("Properties70").children, [](const Record& each) {
        return each.At(0).bytes == "LastSaved|ApplicationName" && each.At(4).bytes == "Maya";
    });
    ticksPerSecond = version >= 8000.0 ? 141'120'000.0 : 46'186'158'000.0;
    hasFloatsAsBits = !IsBinary(m_bytes) && version >= 7200.0;

    m_elements[0].record = &m_records.Child("GlobalSettings");
    for (const Record& object : m_records.Child("Objects").children) {
        const Element element{&object, FindDefaults(m_records.Child("Definitions"), object)};
        if (const auto [entry, isNew] = m_elements.try_emplace(object.At(0).whole, element); isNew) {
            m_inOrder.push_back(&entry->second);
        }
    }
    for (const Record& connection : m_records.Child("Connections").children) {
        const auto child = m_elements.find(connection.At(1).whole);
        const auto parent = m_elements.find(connection.At(2).whole);
        if (connection.At(0).bytes.starts_with('O') && child != m_elements.end() && parent != m_elements.end()) {
            parent->second.children.push_back({&child->second, connection.At(3).bytes});
            child->second.parents.push_back({&parent->second, connection.At(3).bytes});
        }
    }
}

std::vector<const Element*> File::AllOf(std::string_view kind) const
{
    std::vector<const Element*> found;
    std::ranges::copy_if(m_inOrder, std::back_inserter(found),
                         [&](const Element* element) { return element->record->name == kind; });
    return found;
}

} // namespace gnomon::fbx
