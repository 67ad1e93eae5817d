#include <gnomon/scene/Model.h>

#include "core/LongTask.h"
#include "core/PackedFiles.h"
#include "import/BorrowedClip.h"
#include "import/Limits.h"
#include "import/Progress.h"
#include "import/Zip.h"
#include "import/assimp/ReadWithAssimp.h"
#include "import/gltf/ReadGltf.h"
#include "scene/Origin.h"
#include <gnomon/core/Files.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/scene/Mesh.h>

#include <algorithm>
#include <sstream>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

Source ReadSource(fs::path file, ImageCache& images, Progress& progress, Wanted wanted)
{
    std::optional<OpenZip> zip;
    if (const std::optional<fs::path> archive = ZipOf(file)) {
        file = zip.emplace(*archive).FindModel(file);
    }
    CheckSizeBeforeReading(file);
    std::string bytes = ReadText(file);
    CheckHeader(bytes, file);
    std::optional<Source> source = ReadGltf2(bytes, file, images, wanted);
    return source ? std::move(*source) : ReadWithAssimp(std::move(bytes), file, images, progress, wanted);
}

// A clip of the model's own comes before a file of the same name.
bool NamesAFile(const std::string& animation, const Source& source)
{
    std::error_code missing;
    return PathFromUtf8(animation).has_extension() &&
           (fs::is_regular_file(PathFromUtf8(animation), missing) || ZipOf(PathFromUtf8(animation))) &&
           std::ranges::count(source.clips, animation, &Clip::name) == 0;
}

} // namespace

Model ImportModel(const fs::path& file)
{
    return ImportModel(file, ModelOrigin::AsInFile);
}

Model ImportModel(const fs::path& file, ModelOrigin origin)
{
    return ImportModel(file, origin, "");
}

Model ImportModel(const fs::path& file, ModelOrigin origin, const std::string& animation)
{
    ImageCache images;
    return ImportModel(file, images, origin, animation);
}

Model ImportModel(const fs::path& file, ImageCache& images, ModelOrigin origin)
{
    return ImportModel(file, images, origin, "");
}

Model ImportModel(const fs::path& file, ImageCache& images, ModelOrigin origin, const std::string& animation)
{
    Model model;
    RunLongTask([&] {
        Progress progress(file.filename().string());
        Source source = ReadSource(file, images, progress, Wanted::Everything);
        if (!source.instances.empty() && NamesAFile(animation, source)) {
            BorrowClip(ReadSource(PathFromUtf8(animation), images, progress, Wanted::OnlyClips), animation, source);
        }
        progress.SetStage("assembling");
        model = Assemble(std::move(source));
        MoveOrigin(model, origin == ModelOrigin::Near ? model.origin + NearOrigin(model.bounds.min, model.bounds.max)
                                                      : glm::dvec3(0.0));
    });
    return model;
}

Mesh::Mesh(const fs::path& file) : Mesh(ImportModel(file)) {}

std::string ColorRangeWarning(const glm::vec3& color)
{
    if (!(std::max({color.r, color.g, color.b}) > 4.0f)) { // a little over 1 is a fair way to brighten something
        return "";
    }
    std::ostringstream text;
    text.precision(3);
    text << "the colour " << color.r << ", " << color.g << ", " << color.b << " is far brighter than white. "
         << "Colours run from 0 to 1, not from 0 to 255; divided by 255 it is " << color.r / 255.0f << ", "
         << color.g / 255.0f << ", " << color.b / 255.0f;
    return text.str();
}

} // namespace gnomon
