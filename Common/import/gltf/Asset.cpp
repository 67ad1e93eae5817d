#include "import/gltf/Asset.h"

#include "core/Numbers.h"
#include "import/Limits.h"
#include "import/gltf/Draco.h"
#include "import/gltf/JsonErrors.h"
#include "import/gltf/Meshopt.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/core/Text.h>

#include <glib.h>

#include <cstring>

namespace gnomon::gltf {
namespace {

struct ComponentType {
    std::size_t bytes;
    double largest; // what stands for 1 when it is normalised
    double (*read)(const char*);
};

template <class Number>
ComponentType Describe()
{
    return {sizeof(Number), std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 1.0,
            [](const char* bytes) {
                Number number{};
                std::memcpy(&number, bytes, sizeof(number));
                return static_cast<double>(number);
            }};
}

ComponentType TypeOf(int code, const Asset& asset)
{
    switch (code) {
    case 5120: return Describe<std::int8_t>();
    case 5121: return Describe<std::uint8_t>();
    case 5122: return Describe<std::int16_t>();
    case 5123: return Describe<std::uint16_t>();
    case 5125: return Describe<std::uint32_t>();
    case 5126: return Describe<float>();
    default: asset.Fail("there is no component type " + std::to_string(code));
    }
}

std::size_t ComponentsOf(const Json& accessor, const Asset& asset)
{
    const std::map<std::string, std::size_t> counts = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto type = accessor.at("type").get<std::string>();
    if (!counts.contains(type)) {
        asset.Fail(PlaceIn(asset.root, accessor) + " has the type \"" + type +
                   "\", which has no use in a mesh or an animation");
    }
    return counts.at(type);
}

} // namespace

Asset::Asset(std::string_view bytes, std::filesystem::path path) : file(std::move(path))
{
    if (bytes.starts_with("glTF")) { // a header, and then chunks of a length, a type and the data
        const std::size_t jsonLength = LittleEndian32(bytes, 12);
        m_binaryChunk = bytes.substr(std::min(20 + jsonLength + 8, bytes.size()));
        bytes = bytes.substr(20, jsonLength);
    }
    if (const std::string_view text = bytes.substr(0, bytes.find_last_not_of('\0') + 1); IsUtf8(text)) {
        root = Json::parse(text);
    } else {
        Warn(file.string() + ": it is not UTF-8, so some names in it are wrong. " + kHowToConvertToUtf8);
        const std::unique_ptr<char, decltype(&g_free)> valid(g_utf8_make_valid(std::string(text).c_str(), -1), g_free);
        root = Json::parse(valid.get());
    }

    // Every accessor counts vertices, indices or keys, and three of those make at least one triangle.
    for (const Json& accessor : Member(root, "accessors")) {
        CheckTriangleCount(static_cast<std::size_t>(std::clamp(ValueOr(accessor, "count", 0.0), 0.0, 1e15)) / 3, file);
    }
}

void Asset::Fail(const std::string& cause) const
{
    throw Error(file.string() + ": cannot be read as a model: " + cause);
}

const Json& Asset::Item(const char* list, const Json& index) const
{
    if (!index.is_number() || index.get<double>() < 0.0 ||
        index.get<double>() >= static_cast<double>(Member(root, list).size())) {
        Fail(PlaceIn(root, index) + " refers to item " + (index.is_number() ? index.dump() : "?") + " of \"" + list +
             "\", which is not there");
    }
    return root.at(list).at(index.get<std::size_t>());
}

std::string_view Asset::BufferBytes(const Json& buffer)
{
    if (!Item("buffers", buffer).contains("uri")) {
        return m_binaryChunk;
    }
    const auto [entry, isNew] = m_buffers.try_emplace(buffer.get<std::size_t>());
    if (isNew) {
        const auto uri = Item("buffers", buffer).at("uri").get<std::string>();
        if (std::optional<std::string> embedded = DecodeDataUri(uri)) {
            entry->second = std::move(*embedded);
        } else if (const auto found = FindFileNamedIn(uri, file)) {
            entry->second = ReadBytes(*found);
        } else {
            Fail(NotFoundMessage(uri, RealFolder(file)));
        }
    }
    return entry->second;
}

// `range` has a buffer, an offset and a length.
std::string_view Asset::RangeBytes(const Json& range)
{
    const std::string_view buffer = BufferBytes(range.at("buffer"));
    const auto offset = ValueOr<std::size_t>(range, "byteOffset", 0);
    const auto length = range.at("byteLength").get<std::size_t>();
    if (offset > buffer.size() || length > buffer.size() - offset) {
        Fail("buffer " + range.at("buffer").dump() + " is truncated: " + PlaceIn(root, range) + " ends beyond it");
    }
    return buffer.substr(offset, length);
}

std::string_view Asset::ViewBytes(const Json& bufferView)
{
    const Json& view = Item("bufferViews", bufferView);
    for (const char* name : kMeshoptExtensions) {
        if (const Json& packed = Extension(view, name); !packed.is_null() && CanDecodeMeshopt()) {
            const auto [entry, isNew] = m_decodedViews.try_emplace(bufferView.get<std::size_t>());
            if (isNew) {
                entry->second = DecodeMeshopt(RangeBytes(packed), packed, *this);
            }
            return entry->second;
        }
    }
    return RangeBytes(view);
}

// `place` has a buffer view and an offset.
std::vector<double> Asset::ReadNumbers(const Json& place, int componentType, std::size_t count, std::size_t components)
{
    const ComponentType type = TypeOf(componentType, *this);
    const std::string_view view = ViewBytes(place.at("bufferView"));
    const auto offset = ValueOr<std::size_t>(place, "byteOffset", 0);
    const std::size_t size = type.bytes * components;
    const std::size_t stride =
        std::max(ValueOr<std::size_t>(Item("bufferViews", place.at("bufferView")), "byteStride", 0), size);
    if (count > 0 &&
        (offset > view.size() || size > view.size() - offset || count - 1 > (view.size() - offset - size) / stride)) {
        Fail(PlaceIn(root, place) + " ends beyond buffer view " + place.at("bufferView").dump());
    }
    std::vector<double> numbers(count * components);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = type.read(&view[offset + i / components * stride + i % components * type.bytes]);
    }
    return numbers;
}

std::vector<double> Asset::Numbers(const Json& accessor)
{
    const Json& from = Item("accessors", accessor);
    const int componentType = from.at("componentType").get<int>();
    const std::size_t components = ComponentsOf(from, *this);
    if (from.at("count").get<double>() < 0.0) {
        Fail(PlaceIn(root, from.at("count")) + " is negative");
    }
    const auto count = from.at("count").get<std::size_t>();

    std::vector<double> numbers;
    if (m_decompressed.contains(accessor.get<std::size_t>())) {
        numbers = m_decompressed.at(accessor.get<std::size_t>());
    } else if (from.contains("bufferView")) {
        numbers = ReadNumbers(from, componentType, count, components);
    } else {
        numbers.resize(count * components);
    }

    if (const Json& sparse = Member(from, "sparse"); !sparse.is_null()) {
        const auto changed = sparse.at("count").get<std::size_t>();
        const std::vector<double> places =
            ReadNumbers(sparse.at("indices"), sparse.at("indices").at("componentType").get<int>(), changed, 1);
        const std::vector<double> values = ReadNumbers(sparse.at("values"), componentType, changed, components);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double place = places[i / components] * static_cast<double>(components);
            if (!(place >= 0.0 && place + static_cast<double>(components) <= static_cast<double>(numbers.size()))) {
                Fail(PlaceIn(root, sparse) + " changes an element that it does not have");
            }
            numbers[static_cast<std::size_t>(place) + i % components] = values[i];
        }
    }
    if (const double largest = TypeOf(componentType, *this).largest; ValueOr(from, "normalized", false)) {
        std::ranges::for_each(numbers, [&](double& number) { number = std::max(number / largest, -1.0); });
    }
    return numbers;
}

std::vector<glm::vec4> Asset::Vectors(const Json& accessor)
{
    const std::size_t components = std::min<std::size_t>(ComponentsOf(Item("accessors", accessor), *this), 4);
    const std::vector<double> numbers = Numbers(accessor);
    std::vector<glm::vec4> vectors(numbers.size() / components, glm::vec4(0, 0, 0, 1));
    for (std::size_t i = 0; i < vectors.size() * components; ++i) {
        vectors[i / components][static_cast<int>(i % components)] = static_cast<float>(numbers[i]);
    }
    return vectors;
}

std::optional<std::vector<double>> Asset::Decompress(const Json& primitive)
{
    m_decompressed.clear();
    const Json& draco = Extension(primitive, "KHR_draco_mesh_compression");
    if (draco.is_null()) {
        return std::nullopt;
    }
    DracoMesh mesh = DecodeDraco(ViewBytes(draco.at("bufferView")), file);
    CheckTriangleCount(mesh.indices.size() / 3, file);
    for (const auto& attribute : draco.at("attributes").items()) {
        m_decompressed[primitive.at("attributes").at(attribute.key()).get<std::size_t>()] =
            mesh.attributes[attribute.value().get<unsigned>()];
    }
    return std::move(mesh.indices);
}

const Json& Member(const Json& object, const char* name)
{
    static const Json kNull;
    return object.contains(name) ? object.at(name) : kNull;
}

glm::vec4 VectorOr(const Json& object, const char* name, glm::vec4 absent)
{
    for (int i = 0; const Json& number : Member(object, name)) {
        absent[std::min(i++, 3)] = number.get<float>();
    }
    return absent;
}

std::optional<std::string> DecodeDataUri(std::string uri)
{
    if (!uri.starts_with("data:")) {
        return std::nullopt;
    }
    uri.erase(0, uri.find(',') + 1);
    gsize length = 0;
    if (uri.size() > 1) {
        g_base64_decode_inplace(uri.data(), &length);
    }
    return uri.substr(0, length);
}

} // namespace gnomon::gltf
