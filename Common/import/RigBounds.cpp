#include "import/RigBuilder.h"

#include <algorithm>
#include <numeric>

namespace gnomon {
namespace {

// Around some moments of the clip. Each pose adds its own, so what lies between them is not lost.
Bounds BoundsOfClip(const Rig& rig, std::size_t clip)
{
    constexpr int kMoments = 48;
    Bounds bounds;
    for (int i = 0; i <= kMoments; ++i) {
        const Pose pose = rig.PoseAt(clip, 0.9999f * rig.clips[clip].seconds * static_cast<float>(i) / kMoments);
        bounds.Add(pose.bounds.min);
        bounds.Add(pose.bounds.max);
    }
    return {bounds.min - 0.01f * bounds.Size(), bounds.max + 0.01f * bounds.Size()};
}

// How far the targets can take each vertex, down and up, with the weights that they have at rest and in any clip.
std::vector<Bounds> MorphReach(const Rig& rig)
{
    std::vector<glm::vec2> ranges;
    ranges.reserve(rig.weights.size());
    for (const float weight : rig.weights) {
        ranges.emplace_back(std::min(weight, 0.0f), std::max(weight, 0.0f));
    }
    float greatestSum = std::accumulate(ranges.begin(), ranges.end(), 0.0f,
                                        [](float sum, glm::vec2 range) { return sum + range.y - range.x; });
    for (const Clip& clip : rig.clips) {
        std::vector<const Channel*> channels;
        std::vector<float> times;
        for (const Channel& channel : clip.channels) {
            if (channel.property == Channel::Property::Weight) {
                channels.push_back(&channel);
                times.insert(times.end(), channel.times.begin(), channel.times.end());
            }
        }
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());
        for (std::size_t step = 0; step < 8 * times.size(); ++step) { // between keys too, where a spline overshoots
            const float time = glm::mix(times[step / 8], times[std::min(step / 8 + 1, times.size() - 1)],
                                        static_cast<float>(step % 8) / 8.0f);
            std::vector<float> weights = rig.weights;
            for (const Channel* channel : channels) {
                const float weight = weights.at(channel->target) = channel->At(time).x;
                ranges[channel->target] = {std::min(ranges[channel->target].x, weight),
                                           std::max(ranges[channel->target].y, weight)};
            }
            greatestSum =
                std::max(greatestSum, std::accumulate(weights.begin(), weights.end(), 0.0f,
                                                      [](float sum, float weight) { return sum + std::abs(weight); }));
        }
    }

    // Two limits hold, and the tighter counts: all targets at their extremes, and the largest at the greatest sum.
    std::vector<Bounds> summed(rig.vertices.size(), {glm::vec3(0.0f), glm::vec3(0.0f)});
    std::vector<Bounds> largest = summed;
    for (const MorphTarget& target : rig.targets) {
        const glm::vec2 range = 1.02f * ranges.at(target.weight);
        for (std::size_t i = 0; i < target.offsets.size(); ++i) {
            const glm::vec3& offset = target.offsets[i].position;
            summed[target.firstVertex + i].min += glm::min(range.x * offset, range.y * offset);
            summed[target.firstVertex + i].max += glm::max(range.x * offset, range.y * offset);
            largest[target.firstVertex + i].Add(1.02f * greatestSum * glm::sign(range.x) * offset);
            largest[target.firstVertex + i].Add(1.02f * greatestSum * glm::sign(range.y) * offset);
        }
    }
    for (std::size_t i = 0; i < summed.size(); ++i) {
        summed[i] = {glm::max(summed[i].min, largest[i].min), glm::min(summed[i].max, largest[i].max)};
    }
    return summed;
}

} // namespace

void FindBounds(Rig& rig)
{
    const std::vector<Bounds> reach = MorphReach(rig);
    for (std::size_t i = 0; i < rig.vertices.size(); ++i) {
        const auto& [position, normal, tangent, influences] = rig.vertices[i];
        for (std::size_t k = 0; k < influences.joints.size() && influences.weights.at(k) > 0.0f; ++k) {
            rig.joints[influences.joints.at(k)].bounds.Add(position + reach[i].min);
            rig.joints[influences.joints.at(k)].bounds.Add(position + reach[i].max);
        }
    }
    for (std::size_t clip = 0; clip < rig.clips.size(); ++clip) {
        rig.clips[clip].bounds = BoundsOfClip(rig, clip);
    }
}

} // namespace gnomon
