#pragma once

#include <filesystem>
#include <map>
#include <vector>

namespace gnomon::gltf {

// The numbers as they are stored, so integers are not yet normalised.
struct DracoMesh {
    std::vector<double> indices;
    std::map<unsigned, std::vector<double>> attributes; // by their unique ids
};

DracoMesh DecodeDraco(std::string_view bytes, const std::filesystem::path& file);

} // namespace gnomon::gltf
