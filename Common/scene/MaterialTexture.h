#pragma once

#include <gnomon/scene/Mesh.h>

namespace gnomon {

// One texture of a material on the GPU. Materials share it if they have the same image, and sample it in the same way.
std::shared_ptr<const Texture> UploadMap(const MaterialMap& map, const std::string& label, TextureCache& textures,
                                         float alphaCutoff);

} // namespace gnomon
