// A model as plain data. Nothing here needs OpenGL; Mesh does the upload.
#pragma once

#include <gnomon/core/Camera.h>
#include <gnomon/core/Error.h>
#include <gnomon/core/Image.h>
#include <gnomon/core/Lights.h>
#include <gnomon/core/Uniforms.h>
#include <gnomon/scene/Rig.h>

#include <cstdint>
#include <map>
#include <memory>

namespace gnomon {

constexpr std::size_t kMaxTriangles = 20'000'000; // in one model, with its instances counted

struct Vertex {
    glm::vec3 position{0.0f};
    glm::vec3 normal{-0.0f, 1.0f, -0.0f}; // up. If no vertex of a model is given another, Mesh works them out.
    glm::vec2 texCoord{0.0f};
    glm::vec4 color{1.0f}; // linear
};

enum class AlphaMode {
    Opaque,
    CutOut, // a hole where alpha is under the cutoff
    Blend,  // see-through; it casts a shadow where alpha reaches the cutoff
};

enum class Wrap { Repeat, Clamp, Mirror };

struct TextureFilters {
    enum class Filter { Linear, Nearest };

    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    std::optional<Filter> betweenMipLevels = Filter::Linear; // none uses only the full-size image
};

constexpr std::size_t kMaxMaterialMaps = 8;

// A further texture of a material, such as a normal map.
struct MaterialMap {
    std::string sampler{}; // the name of its sampler2D uniform
    std::shared_ptr<const Image> image{};
    bool isColor = false; // colours are decoded from sRGB; data is read as it is stored
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    TextureFilters filters{};
};

// What model files can say of a material beyond a colour and a highlight. The meanings are glTF's. Shaders/model has
// the code, which is joined to a technique only while it draws such a material.
struct Appearance {
    // Blinn uses the Material's specular and shininess.
    enum class Shading { Blinn, MetallicRoughness, SpecularGlossiness, Unlit };

    struct Map {
        MaterialMap texture{}; // with no image, there is no map. It needs no sampler's name.
        bool usesSecondTexCoords = false;
        glm::mat3 uvTransform{1.0f};
    };

    Shading shading = Shading::Blinn;
    float metallic = 0.0f;
    float roughness = 1.0f;
    glm::vec3 reflectance{0.04f}; // of what is not metal, seen straight on
    glm::vec3 emission{0.0f};
    float normalScale = 1.0f;
    float occlusionStrength = 1.0f;
    float transmission = 0.0f;
    bool hasTangents = false; // in the stream at kTangentLocation. Otherwise they are derived for each pixel.

    Map normalMap{};
    Map roughnessMap{}; // roughness in green and metal in blue; or the specular colour, and glossiness in alpha
    Map emissionMap{};
    Map occlusionMap{};
    Map transmissionMap{};
};

// The surface's colour is color * the vertex's colour * the texture.
struct Material {
    glm::vec4 color{1.0f}; // linear
    glm::vec3 specular{0.0f};
    float shininess = 32.0f; // Blinn's exponent
    std::shared_ptr<const Image> texture{};
    std::string textureName{};
    float textureRepeat = 1.0f;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool twoSided = true; // to the camera. Every surface casts from both sides.

    // GLSL files that take the place of the stages of these names, and the values that they read.
    std::filesystem::path surface{};
    std::filesystem::path reflection{};
    std::vector<MaterialMap> maps{};
    UniformValues uniforms{};

    TextureFilters filters{}; // of `texture`
    std::optional<Appearance> appearance{};
};

// A run of indices that is drawn with one material.
struct Part {
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
    std::size_t material = 0;
    glm::vec3 center{0.0f}; // for sorting blended parts
    bool castsShadow = true;
};

// A run of indices that was one mesh in the file. A Part may hold many.
struct Piece {
    std::vector<std::string> names{}; // its node's, and then those of the nodes above that
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
    Bounds bounds{};
};

struct NamedCamera {
    std::string name{};
    Camera camera{};
};

constexpr int kTangentLocation = 10;
constexpr int kSecondTexCoordLocation = 11;

// A further vertex attribute, which a shader declares as `layout(location = N) in vecM`.
struct VertexStream {
    int location = 4;   // from 4 to 15. Vertex has the first four, and an imported model may use those from 10 on.
    int components = 4; // from 1 to 4
    std::vector<float> values{};
    bool perInstance = false; // one value for each instance, and not for each vertex
};

// Only the vertices are needed: Mesh works out the rest. See docs/meshes.md.
struct Model {
    std::string name;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; // three for each triangle, counter-clockwise from the front
    std::vector<Part> parts;
    std::vector<Material> materials;
    Bounds bounds;

    // Add it to a vertex for the position in the file. It is zero unless ModelOrigin::Near was asked for.
    glm::dvec3 origin{0.0};

    std::vector<VertexStream> streams{};
    std::optional<Rig> rig{}; // if it has clips

    // The file's own, in model space and at rest. The lights keep their ratios, and light well what `camera` sees.
    std::vector<Light> lights{};
    std::optional<Camera> camera{}; // the first of `cameras` that sees the model
    std::vector<NamedCamera> cameras{};
    std::vector<Piece> pieces{};
};

// The numbers of the pieces that have this name. Throws an Error that lists names, if there is none.
std::vector<std::size_t> FindPieces(const Model& model, const std::string& name);

// Those pieces are still drawn, and still receive shadows.
void SwitchOffShadow(Model& model, const std::string& name);

// `choice` is a clip's name, its number from 0, "none", or empty for the first if there is one. Throws an Error that
// lists the clips.
std::optional<std::size_t> FindClip(const Model& model, const std::string& choice = "");

// Whether a pose has mirrored the part, so that its triangles run the other way round than at rest.
bool IsMirroredBy(const Pose& pose, const Model& model, const Part& part);

// Images by their real path, so that one used twice is read once.
using ImageCache = std::map<std::string, std::shared_ptr<const Image>>;

// A float has seven digits, so a building in map coordinates would have its corners rounded to half a metre.
enum class ModelOrigin {
    AsInFile,
    Near, // a model that is far from its origin, for its size, is moved to it
};

// Reads glTF, any format that Assimp knows, or a zip of one, with the file's node transforms applied. Throws an Error
// that names the file and the cause. A texture or material file that is missing gives a warning and a placeholder.
Model ImportModel(const std::filesystem::path& file);
Model ImportModel(const std::filesystem::path& file, ModelOrigin origin);
Model ImportModel(const std::filesystem::path& file, ImageCache& images, ModelOrigin origin = ModelOrigin::AsInFile);

// The same, where `animation` is a choice for FindClip that may also be the path of a file, such as Mixamo gives for
// each further clip. That file's clip is then added to the model under this name, matched by the names of its joints.
Model ImportModel(const std::filesystem::path& file, ModelOrigin origin, const std::string& animation);
Model ImportModel(const std::filesystem::path& file, ImageCache& images, ModelOrigin origin,
                  const std::string& animation);

// What ImportModel throws for a file that has a clip but no mesh.
class OnlyAnimationError : public Error {
public:
    using Error::Error;
};

// A white material with this image as its texture, cut out where the image's alpha is under one half. A file that is
// missing or damaged gives a placeholder, and a warning that starts with `context`.
Material ImportTexture(const std::filesystem::path& file, ImageCache& images, const std::string& context = "");

// For a colour that looks as if it was written from 0 to 255, a message that says so. Empty for any other.
std::string ColorRangeWarning(const glm::vec3& color);

} // namespace gnomon
