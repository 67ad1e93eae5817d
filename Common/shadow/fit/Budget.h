#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace gnomon {

// One or more square maps of one size that ask for memory.
struct Claim {
    int* size;      // texels along a side
    int count;      // of maps
    float distance; // from the camera
    int lastSize;   // in the frame before

    double Texels() const { return static_cast<double>(count) * *size * *size; }

    // One that was smaller before goes first. Otherwise two claims would swap sizes back and forth.
    float Excess() const { return static_cast<float>(*size) * distance * (*size > lastSize ? 1.5f : 1.0f); }
};

inline double TexelsOf(std::span<const Claim> claims)
{
    double texels = 0.0;
    std::ranges::for_each(claims, [&](const Claim& claim) { texels += claim.Texels(); });
    return texels;
}

// Halves maps until they fit, or until none can be halved. The next is always the largest for its distance.
inline void HalveToFit(std::vector<Claim> claims, double budgetTexels, int smallest)
{
    double texels = TexelsOf(claims);
    std::ranges::make_heap(claims, {}, &Claim::Excess);
    while (texels > budgetTexels && !claims.empty()) {
        std::ranges::pop_heap(claims, {}, &Claim::Excess);
        if (const Claim& claim = claims.back(); *claim.size / 2 >= smallest) {
            texels -= claim.Texels();
            *claim.size /= 2;
            texels += claim.Texels();
            std::ranges::push_heap(claims, {}, &Claim::Excess);
        } else {
            claims.pop_back();
        }
    }
}

} // namespace gnomon
