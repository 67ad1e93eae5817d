#include "import/gltf/Meshopt.h"

#include "import/gltf/JsonErrors.h"
#include <gnomon/scene/Model.h>

#include <meshoptimizer.h>

namespace gnomon::gltf {
namespace {

// The specification's rules. The library only asserts them.
bool IsValidLayout(const std::string& mode, const std::string& filter, std::size_t count, std::size_t stride)
{
    if (mode == "ATTRIBUTES") {
        return stride > 0 && stride % 4 == 0 && stride <= 256 && (filter != "QUATERNION" || stride == 8) &&
               ((filter != "OCTAHEDRAL" && filter != "COLOR") || stride <= 8);
    }
    return (stride == 2 || stride == 4) && filter == "NONE" &&
           (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

} // namespace

bool CanDecodeMeshopt()
{
    return true;
}

std::string DecodeMeshopt(std::string_view bytes, const Json& extension, const Asset& asset)
{
    const auto fail = [&](const std::string& cause) { asset.Fail(PlaceIn(asset.root, extension) + cause); };
    const auto mode = extension.at("mode").get<std::string>();
    const auto filter = ValueOr<std::string>(extension, "filter", "NONE");
    const auto count = extension.at("count").get<std::size_t>();
    const auto stride = extension.at("byteStride").get<std::size_t>();
    if (!IsValidLayout(mode, filter, count, stride)) {
        fail(" has a mode, a filter, a count and a byteStride that do not go together");
    }
    constexpr std::size_t kBestRatio = 1024; // the format cannot pack tighter
    if (count > 3 * kMaxTriangles || count * stride > std::min(kBestRatio * bytes.size(), std::size_t{2} << 30U)) {
        fail(" counts more elements than its data can hold");
    }

    std::string decoded(count * stride, '\0');
    const auto* packed = reinterpret_cast<const unsigned char*>(bytes.data());
    int status = 0;
    if (mode == "ATTRIBUTES") {
        status = meshopt_decodeVertexBuffer(decoded.data(), count, stride, packed, bytes.size());
    } else if (mode == "TRIANGLES") {
        status = meshopt_decodeIndexBuffer(decoded.data(), count, stride, packed, bytes.size());
    } else {
        status = meshopt_decodeIndexSequence(decoded.data(), count, stride, packed, bytes.size());
    }
    if (status != 0) {
        fail(" is damaged, or too new for this build's meshoptimizer; export the file without compression");
    }
    if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(decoded.data(), count, stride);
    } else if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(decoded.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(decoded.data(), count, stride);
#if MESHOPTIMIZER_VERSION >= 250
    } else if (filter == "COLOR") {
        meshopt_decodeFilterColor(decoded.data(), count, stride);
#endif
    } else if (filter != "NONE") {
        fail(" has the filter " + filter + ", which this build's meshoptimizer lacks; export the file without it");
    }
    return decoded;
}

} // namespace gnomon::gltf
