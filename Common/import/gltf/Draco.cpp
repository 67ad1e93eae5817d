#include "import/gltf/Draco.h"

#include <gnomon/core/Error.h>

#include <draco/compression/decode.h>

namespace gnomon::gltf {

DracoMesh DecodeDraco(std::string_view bytes, const std::filesystem::path& file)
{
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw Error(file.string() + ": its Draco data is damaged: " + decoded.status().error_msg_string());
    }
    const draco::Mesh& from = *decoded.value();

    DracoMesh mesh;
    for (draco::FaceIndex face(0); face < from.num_faces(); ++face) {
        for (const draco::PointIndex& corner : from.face(face)) {
            mesh.indices.push_back(corner.value());
        }
    }
    for (int i = 0; i < from.num_attributes(); ++i) {
        draco::PointAttribute attribute;
        attribute.CopyFrom(*from.attribute(i));
        attribute.set_normalized(false);
        std::vector<double>& numbers = mesh.attributes[from.attribute(i)->unique_id()];
        numbers.resize(std::size_t{from.num_points()} * attribute.num_components());
        for (draco::PointIndex point(0); point < from.num_points(); ++point) {
            attribute.ConvertValue(attribute.mapped_index(point),
                                   &numbers[std::size_t{point.value()} * attribute.num_components()]);
        }
    }
    return mesh;
}

} // namespace gnomon::gltf
