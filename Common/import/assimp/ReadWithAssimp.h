#pragma once

#include "import/Progress.h"
#include "import/Source.h"

namespace gnomon {

// Every format but glTF 2. `bytes` are those of the file.
Source ReadWithAssimp(std::string bytes, const std::filesystem::path& file, ImageCache& images, Progress& progress,
                      Wanted wanted);

} // namespace gnomon
