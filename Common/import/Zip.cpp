#include "import/Zip.h"

#include "core/PackedFiles.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/core/FindFile.h>
#include <gnomon/core/Text.h>

#include <zip.h>

#include <algorithm>
#include <set>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

// A download often has one model in several formats. The earlier ones here keep more of it.
constexpr std::array<std::string_view, 17> kModelExtensions = {".glb", ".gltf", ".fbx", ".dae",     ".obj",  ".3ds",
                                                               ".md2", ".md3",  ".x",   ".md5mesh", ".ms3d", ".lwo",
                                                               ".ply", ".3mf",  ".stl", ".off",     ".blend"};

std::ptrdiff_t RankOf(const fs::path& file)
{
    return std::ranges::find(kModelExtensions, AsciiLower(file.extension().string())) - kModelExtensions.begin();
}

// The bytes must outlive libzip's handle.
struct Archive {
    std::string bytes;
    std::unique_ptr<zip_t, decltype(&zip_discard)> handle{nullptr, zip_discard};
};

std::shared_ptr<Archive> OpenArchive(std::string bytes, const fs::path& name)
{
    auto archive = std::make_shared<Archive>();
    archive->bytes = std::move(bytes);
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(archive->bytes.data(), archive->bytes.size(), 0, &error);
    archive->handle.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!archive->handle) {
        zip_source_free(source);
        throw Error(name.string() + ": cannot be read as a zip: " + cause + ". If it is cut short, download it again");
    }
    return archive;
}

} // namespace

OpenZip::OpenZip(fs::path file) : m_file(std::move(file))
{
    try {
        AddFiles(ReadBytes(m_file), m_file, m_file, 0);
    } catch (...) {
        OpenPackedFiles().clear();
        throw;
    }
}

OpenZip::~OpenZip()
{
    OpenPackedFiles().clear();
}

// Sites that keep an author's upload put its zip inside theirs. Its files count as lying beside it.
void OpenZip::AddFiles(std::string bytes, const fs::path& name, const fs::path& folder, int depth)
{
    constexpr std::size_t kMostFiles = 100'000;
    const std::shared_ptr<Archive> archive = OpenArchive(std::move(bytes), name);
    const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive->handle.get(), 0));
    if (OpenPackedFiles().size() + count > kMostFiles) {
        throw Error(m_file.string() + ": it has more than the limit of " + std::to_string(kMostFiles) + " files");
    }
    for (std::uint64_t i = 0; i < count; ++i) {
        const char* written = zip_get_name(archive->handle.get(), i, 0);
        std::string entry = written != nullptr ? written : "";
        std::ranges::replace(entry, '\\', '/');
        const fs::path inside = PathFromUtf8(entry).relative_path().lexically_normal();
        if (!inside.has_filename() || *inside.begin() == ".." || inside.filename().string().starts_with("._")) {
            continue; // a folder, a way out, or one of macOS's notes about a file
        }
        const fs::path path = (folder / inside).lexically_normal();
        if (AsciiLower(path.extension().string()) == ".zip" && depth == 0) {
            AddFiles(Unpack(archive->handle.get(), i, path), path, path.parent_path(), depth + 1);
        } else {
            OpenPackedFiles().try_emplace(path,
                                          [this, archive, i, path] { return Unpack(archive->handle.get(), i, path); });
        }
    }
}

std::string OpenZip::Unpack(zip* archive, std::uint64_t index, const fs::path& name)
{
    zip_stat_t facts{};
    zip_stat_index(archive, index, 0, &facts);
    if (facts.size > kMaxFileBytes - m_unpacked) {
        throw Error(name.string() + ": unpacked, the files that are needed are larger than the limit of 2 GiB");
    }
    m_unpacked += facts.size;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, index, 0), zip_fclose);
    if (!file) {
        throw Error(name.string() + ": cannot be unpacked: " + zip_strerror(archive) + ". Unpack the zip yourself");
    }
    std::string bytes(facts.size, '\0');
    if (char more = 0; zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
                       zip_fread(file.get(), &more, 1) != 0) { // that checks the checksum
        throw Error(name.string() + ": cannot be unpacked: the zip is damaged. Download it again");
    }
    return bytes;
}

fs::path OpenZip::FindModel(const fs::path& named) const
{
    if (OpenPackedFiles().contains(named.lexically_normal())) {
        return named.lexically_normal();
    }
    std::vector<fs::path> models;
    for (const auto& [path, unpack] : OpenPackedFiles()) {
        if (RankOf(path) < std::ssize(kModelExtensions)) {
            models.push_back(path);
        }
    }
    if (models.empty()) {
        throw Error(m_file.string() + ": there is no model in this zip, such as a .glb, .gltf, .fbx or .obj file");
    }
    std::ranges::stable_sort(models, std::less(), RankOf);
    const auto isAnother = [&](const fs::path& model) {
        return RankOf(model) == RankOf(models.front()) ||
               (model.extension() != ".blend" &&
                AsciiLower(model.stem().string()) != AsciiLower(models.front().stem().string()));
    };
    if (named == m_file && std::none_of(models.begin() + 1, models.end(), isAnother)) {
        return models.front();
    }

    constexpr std::size_t kMostListed = 12;
    std::vector<std::string> names;
    for (const fs::path& model : std::span(models).first(std::min(models.size(), kMostListed))) {
        names.push_back(model.lexically_relative(m_file.lexically_normal()).generic_string());
    }
    throw Error(named.string() + (named == m_file ? ": " : ": there is no such file in the zip; ") + "it has " +
                std::to_string(models.size()) + (models.size() == 1 ? " model: " : " models: ") + Join(names, ", ") +
                (models.size() > kMostListed ? " and more" : "") + ". Name one, as in " + models.front().string());
}

} // namespace gnomon
