#pragma once

#include "import/Source.h"

namespace gnomon {

// Nothing if the file is not glTF 2. Assimp misreads many valid ones, so it gets only glTF 1.
std::optional<Source> ReadGltf2(std::string_view bytes, const std::filesystem::path& file, ImageCache& images,
                                Wanted wanted);

} // namespace gnomon
