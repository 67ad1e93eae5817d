#pragma once

#include <gnomon/scene/Model.h>

#include <functional>

namespace gnomon {

struct NamedImage {
    std::string name;
    std::shared_ptr<const Image> image; // null if it could not be had
};

constexpr const char* kDrawingAPlaceholder = "; drawing a placeholder";
constexpr const char* kLeavingItOut = "; drawing without this map";

// An image that is missing or damaged is warned of once, and `consequence` ends the warning.
NamedImage CachedImage(const std::string& key, ImageCache& images, const char* consequence,
                       const std::function<Image()>& read);
NamedImage LoadImageFile(const std::string& name, const std::filesystem::path& namedIn, ImageCache& images,
                         const char* consequence);

// Gives `material` the colour texture, or a placeholder if that could not be had. Only with `opacity`
// does alpha count: that map's, or the texture's own if the map could not be had.
void SetTexture(const std::optional<NamedImage>& colorMap, const std::optional<NamedImage>& opacity, ImageCache& images,
                Material& material);

// Exporters use one keyword for two things. An image that does not hold unit vectors holds heights, and is turned into
// normals.
std::shared_ptr<const Image> AsNormalMap(const NamedImage& bumps, ImageCache& images);

// The vertices already have the colour texture's transform. This leads from there to another map's.
glm::mat3 RelativeUvTransform(const glm::mat3& wanted, const glm::mat3& applied);

// A magenta check that nobody could take for the model's own.
void UsePlaceholder(ImageCache& images, Material& material);
bool IsPlaceholder(const Material& material);

} // namespace gnomon
