#include "core/Numbers.h"
#include "import/Limits.h"
#include "import/assimp/Geometry.h"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <algorithm>
#include <span>

namespace gnomon {
namespace {

glm::vec4 ValueOf(const aiVectorKey& key)
{
    return {ToGlm(key.mValue), 0.0f};
}

glm::vec4 ValueOf(const aiQuatKey& key)
{
    return {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
}

// Assimp gives linear keys only, and does not promise that they are in order.
void AddKey(Channel& channel, double seconds, const glm::vec4& value)
{
    const auto time = static_cast<float>(seconds);
    if (std::isfinite(time + value.x + value.y + value.z + value.w) &&
        (channel.times.empty() || time >= channel.times.back())) {
        channel.times.push_back(time);
        channel.values.push_back(value);
    }
}

template <class Key>
void AddChannel(Channel::Property property, std::size_t node, std::span<Key> keys, double ticksPerSecond, Clip& clip)
{
    Channel& channel = clip.channels.emplace_back(Channel{property, node});
    for (const Key& key : keys) {
        AddKey(channel, key.mTime / ticksPerSecond, ValueOf(key));
    }
}

// A key lists some of the targets. The others are at zero.
void AddWeightChannels(const aiMeshMorphAnim& from, const SourceInstance& instance, std::size_t targets,
                       double ticksPerSecond, Clip& clip)
{
    for (std::size_t target = 0; target < targets; ++target) {
        Channel& channel =
            clip.channels.emplace_back(Channel{Channel::Property::Weight, instance.firstWeight + target});
        for (const aiMeshMorphKey& key : std::span(from.mKeys, from.mNumKeys)) {
            const std::span listed(key.mValues, key.mNumValuesAndWeights);
            const auto at = std::ranges::find(listed, target);
            const double weight = at != listed.end() ? key.mWeights[at - listed.begin()] : 0.0;
            AddKey(channel, key.mTime / ticksPerSecond, glm::vec4(static_cast<float>(weight)));
        }
    }
}

} // namespace

void AddClips(const aiScene& scene, const NodesByName& nodes, Source& source)
{
    for (const aiAnimation* from : std::span(scene.mAnimations, scene.mNumAnimations)) {
        Clip clip{.name = from->mName.C_Str()};
        const double rate = from->mTicksPerSecond > 0.0 ? from->mTicksPerSecond : 25.0;
        for (const aiNodeAnim* keys : std::span(from->mChannels, from->mNumChannels)) {
            if (const auto node = nodes.find(keys->mNodeName.C_Str()); node != nodes.end()) {
                using enum Channel::Property;
                AddChannel(Translation, node->second, std::span(keys->mPositionKeys, keys->mNumPositionKeys), rate,
                           clip);
                AddChannel(Rotation, node->second, std::span(keys->mRotationKeys, keys->mNumRotationKeys), rate, clip);
                AddChannel(Scale, node->second, std::span(keys->mScalingKeys, keys->mNumScalingKeys), rate, clip);
            }
        }
        for (const aiMeshMorphAnim* keys : std::span(from->mMorphMeshChannels, from->mNumMorphMeshChannels)) {
            const auto node = nodes.find(keys->mName.C_Str());
            for (const SourceInstance& instance : source.instances) {
                if (node != nodes.end() && instance.node == node->second) {
                    AddWeightChannels(*keys, instance, source.meshes.at(instance.mesh).targets.size(), rate, clip);
                }
            }
        }
        std::erase_if(clip.channels, [](const Channel& channel) { return channel.times.empty(); });
        source.clips.push_back(std::move(clip));
    }
}

void AddMd2Frames(const std::string& bytes, Source& source)
{
    constexpr float kFrameSeconds = 0.1f; // the format has no times; this is Quake II's rate
    const std::size_t frameBytes = LittleEndian32(bytes, 16);
    const std::size_t frames = LittleEndian32(bytes, 40);
    const std::size_t firstFrame = LittleEndian32(bytes, 56);
    SourceMesh& mesh = source.meshes.at(0);
    CheckCount(frames, kMaxMorphTargets, "morph targets", source.file);
    CheckCount(frames * mesh.vertices.size(), kMaxMorphOffsets, "vertices in morph targets", source.file);

    std::vector<std::string> names; // "run01" belongs to "run"
    Assimp::Importer importer;
    for (std::size_t frame = 0; frames > 1 && frame < frames; ++frame) {
        importer.SetPropertyInteger(AI_CONFIG_IMPORT_MD2_KEYFRAME, static_cast<int>(frame));
        const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "md2");
        const std::size_t nameStart = firstFrame + frame * frameBytes + 24;
        if (scene == nullptr || nameStart + 16 > bytes.size()) {
            break;
        }
        std::vector<MorphTarget::Offset>& offsets = mesh.targets.emplace_back();
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            offsets.push_back({ToGlm(scene->mMeshes[0]->mVertices[i]) - mesh.vertices[i].position,
                               ToGlm(scene->mMeshes[0]->mNormals[i]) - mesh.vertices[i].normal});
        }
        std::string name = bytes.substr(nameStart, 16);
        name.resize(std::min(name.find('\0'), name.size()));
        const std::size_t digits = name.size() - (name.find_last_not_of("0123456789") + 1);
        names.push_back(name.substr(0, name.size() - std::min<std::size_t>(digits, 2)));
    }
    source.weights.resize(names.size());

    for (std::size_t first = 0, end = 0; first < names.size(); first = end) {
        while (end < names.size() && names[end] == names[first]) {
            ++end;
        }
        Clip& clip = source.clips.emplace_back(Clip{.name = names[first]});
        for (std::size_t frame = first; frame < end; ++frame) {
            Channel& channel = clip.channels.emplace_back(Channel{Channel::Property::Weight, frame});
            for (std::size_t key = 0; key <= end - first; ++key) { // the last key leads back to the first frame
                channel.times.push_back(kFrameSeconds * static_cast<float>(key));
                channel.values.emplace_back(first + key % (end - first) == frame ? 1.0f : 0.0f);
            }
        }
    }
}

} // namespace gnomon
