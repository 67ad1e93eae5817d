#pragma once

#include "import/Source.h"

namespace gnomon {

// Adds the first clip of `lender` that moves anything to `model`, under `name`. Joints are matched by their names.
// Throws an Error if none matches, and warns once if some do not.
void BorrowClip(const Source& lender, const std::string& name, Source& model);

} // namespace gnomon
