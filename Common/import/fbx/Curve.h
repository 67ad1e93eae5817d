#pragma once

#include "import/fbx/File.h"

namespace gnomon::fbx {

// One number through time. Between two keys it is a step, a line or a Bézier curve.
class Curve {
public:
    Curve(const Record& record, const File& file);

    struct Key {
        double time = 0.0; // seconds
        double value = 0.0;
        std::uint32_t flags = 0;
        glm::dvec2 slopes{0.0};        // before the key and after it, like the next
        glm::dvec2 weights{1.0 / 3.0}; // how far each handle reaches, as a share of the time to the neighbouring key
    };
    std::vector<Key> keys;

    double At(double seconds) const; // it needs at least one key
    bool GoesOnPastItsKeys() const;

private:
    // What it does before its first key, or after its last.
    struct Extrapolation {
        char type = 'C';
        double repeats = -1.0; // negative for no end
    };

    double Between(double seconds) const;

    Extrapolation m_before;
    Extrapolation m_after;
};

} // namespace gnomon::fbx
