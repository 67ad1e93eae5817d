// OBJ and MTL files are typed and saved in more ways than Assimp's reader allows for, and it passes over what it does
// not understand in silence. So it is given a tidied copy, and texture statements are read here instead.
#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace gnomon {

struct ObjMap {
    std::string name{};
    std::optional<glm::mat3> uvTransform{}; // none takes the colour map's
    bool clamp = false;
    float strength = 1.0f;
    bool holdsNormals = false; // by its keyword; a `bump` may hold heights or normals
};

struct ObjMaterial {
    std::filesystem::path file{}; // the MTL file, which texture names are relative to
    ObjMap colorMap{};
    ObjMap opacityMap{};
    ObjMap normalMap{}; // or heights
    ObjMap emissionMap{};
    glm::vec3 emission{0.0f};
    std::optional<float> roughness{};
    std::optional<float> metallic{};
    bool hasColor = false;
    bool hasHighlight = true; // `illum 0` and `illum 1` have none, whatever Ks says
    bool isMissing = false;   // used, but defined nowhere
};

struct ObjText {
    static constexpr const char* kLibraryName = "gnomon-tidied.mtl"; // what `obj` calls `mtl`

    std::string obj;
    std::string mtl; // all of the model's material files in one
    std::map<std::string, ObjMaterial> materials;
    glm::dvec3 origin{0.0}; // what has been subtracted from the vertices, since Assimp reads them as floats
};

// Throws an Error with the line for a file that is damaged. It fills `mtl` and `materials`.
ObjText ReadMtl(const std::filesystem::path& file);

// Without blanks and quotes around it.
std::string Unquoted(std::string_view name);

// Warns once of each material file that is missing or damaged. Throws an Error for a model cut short or too large.
ObjText TidyObj(std::string_view text, const std::filesystem::path& file);

} // namespace gnomon
