// A glTF 2 file: its JSON, and the numbers in its buffers. What is absent or of the wrong type throws a
// Json::exception.
#pragma once

#define JSON_DIAGNOSTICS 1 // has an exception say where in the file it arose

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace gnomon::gltf {

using Json = nlohmann::json;

class Asset {
public:
    // `bytes` are those of a .gltf or a .glb, and must outlive this.
    Asset(std::string_view bytes, std::filesystem::path path);

    std::filesystem::path file;
    Json root;

    // Such as Item("nodes", 3). Throws an Error that names both if there is none.
    const Json& Item(const char* list, const Json& index) const;

    // All components of all elements of an accessor. Normalised integers come as fractions.
    std::vector<double> Numbers(const Json& accessor);

    // The same by element; or by column, for matrices. Components that an element lacks are (0, 0, 0, 1).
    std::vector<glm::vec4> Vectors(const Json& accessor);

    // Decodes a primitive that has KHR_draco_mesh_compression, after which its attributes read like any others.
    // Returns its indices, which are a list of triangles whatever its mode; or nothing, for any other primitive.
    std::optional<std::vector<double>> Decompress(const Json& primitive);

    std::string_view ViewBytes(const Json& bufferView);

    [[noreturn]] void Fail(const std::string& cause) const;

private:
    std::string_view BufferBytes(const Json& buffer);
    std::string_view RangeBytes(const Json& range);
    std::vector<double> ReadNumbers(const Json& place, int componentType, std::size_t count, std::size_t components);

    std::string_view m_binaryChunk;
    std::map<std::size_t, std::string> m_buffers;
    std::map<std::size_t, std::string> m_decodedViews;
    std::map<std::size_t, std::vector<double>> m_decompressed; // by accessor
};

// The member of that name; or null, which can be searched and looped over like an empty object.
const Json& Member(const Json& object, const char* name);

// With the member's value, if there is one.
template <class Value>
Value ValueOr(const Json& object, const char* name, const Value& absent)
{
    return object.contains(name) ? object.at(name).get<Value>() : absent;
}

glm::vec4 VectorOr(const Json& object, const char* name, glm::vec4 absent);

inline const Json& Extension(const Json& object, const char* name)
{
    return Member(Member(object, "extensions"), name);
}

// The bytes of a "data:" URI; nothing for any other.
std::optional<std::string> DecodeDataUri(std::string uri);

} // namespace gnomon::gltf
