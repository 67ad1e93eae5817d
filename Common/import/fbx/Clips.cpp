// FBX has a curve for each axis of each property, in layers. A Channel has plain keys, so the curves are sampled:
// finely where they bend, and not at all where a straight line will do.
#include "import/Limits.h"
#include "import/fbx/Curve.h"
#include "import/fbx/Scene.h"

#include <algorithm>

namespace gnomon::fbx {
namespace {

constexpr double kFrameByFrame = 1.0 / 19.5; // keys that are closer than this are samples already
constexpr double kShortestStep = 0.002;      // seconds
constexpr float kTolerance = 3e-4f;

// What one layer does to one property.
struct Track {
    std::array<std::optional<Curve>, 3> curves;
    glm::dvec3 constant; // for an axis with no curve
    double weight;
    bool adds; // otherwise it takes the place of the layers before it
};

using Tracks = std::map<std::pair<const Element*, std::string_view>, std::vector<Track>>;

Track ReadTrack(const Element& curveNode, const Element& layer, bool isFirstLayer, const File& file)
{
    Track track{{},
                glm::dvec3(NAN),
                isFirstLayer ? 1.0 : layer.Number("Weight", 100.0) / 100.0,
                !isFirstLayer && layer.Number("BlendMode", 0.0) == 0.0};
    for (int axis = 0; const char* name : {"d|X", "d|Y", "d|Z"}) {
        track.constant[axis++] = curveNode.Number(name, NAN);
    }
    for (const auto& [child, property] : curveNode.children) {
        const auto axis = static_cast<std::size_t>(property == "d|Y") + 2 * static_cast<std::size_t>(property == "d|Z");
        if (Curve curve(*child->record, file); !curve.keys.empty()) {
            track.curves.at(axis) = std::move(curve);
        }
    }
    return track;
}

Tracks ReadTracks(const Element& stack, const File& file)
{
    Tracks tracks;
    const std::vector<const Element*> layers = stack.Children("AnimationLayer");
    for (const Element* layer : layers) {
        if (layer->Number("Mute", 0.0) != 0.0) {
            continue;
        }
        for (const Element* curveNode : layer->Children("AnimationCurveNode")) {
            for (const auto& [target, property] : curveNode->parents) {
                if (!property.empty()) {
                    tracks[{target, property}].push_back(ReadTrack(*curveNode, *layer, layer == layers.front(), file));
                }
            }
        }
    }
    return tracks;
}

glm::dvec3 Evaluate(std::span<const Track> layers, glm::dvec3 value, double seconds, bool isScale = false)
{
    for (const Track& track : layers) {
        for (int axis = 0; const std::optional<Curve>& curve : track.curves) {
            if (const double own = curve ? curve->At(seconds) : track.constant[axis]; !std::isnan(own)) {
                const double added = isScale ? value[axis] * own : value[axis] + own;
                value[axis] = glm::mix(value[axis], track.adds ? added : own, track.weight);
            }
            ++axis;
        }
    }
    return value;
}

class ClipBaker {
public:
    ClipBaker(const Element& stack, const Scene& scene, std::size_t& keysInFile)
        : m_scene(scene), m_tracks(ReadTracks(stack, scene.file)), m_clip{.name = stack.Name()}, m_keys(keysInFile),
          m_start(stack.Number("LocalStart", 0.0) / scene.file.ticksPerSecond),
          m_stop(stack.Number("LocalStop", 0.0) / scene.file.ticksPerSecond)
    {
        if (m_stop <= m_start) { // it does not say, so it lasts as long as its keys
            std::vector<double> times;
            for (const auto& [target, layers] : m_tracks) {
                AddKeyTimes(layers, times);
            }
            std::tie(m_start, m_stop) =
                times.empty() ? std::pair(0.0, 0.0) : std::pair(std::ranges::min(times), std::ranges::max(times));
        }
    }

    Clip Bake()
    {
        for (std::size_t node = 1; node < m_scene.models.size(); ++node) {
            BakeNode(node);
        }
        for (const ShapeChannel& shapes : m_scene.shapeChannels) {
            const std::span<const Track> layers = TracksOf(*shapes.element, "DeformPercent");
            std::vector<double> times;
            AddKeyTimes(layers, times);
            for (std::size_t i = 0; i < shapes.fullAt.size() && !times.empty(); ++i) {
                BakeChannel({Channel::Property::Weight, shapes.firstWeight + i}, times, [&](double seconds) {
                    return glm::vec4(shapes.WeightOf(i, Evaluate(layers, glm::dvec3(shapes.Percent()), seconds).x));
                });
            }
        }
        return std::move(m_clip);
    }

private:
    using Sampler = std::function<glm::vec4(double)>;

    std::span<const Track> TracksOf(const Element& element, std::string_view property) const
    {
        const auto found = m_tracks.find({&element, property});
        return found != m_tracks.end() ? std::span(found->second) : std::span<const Track>();
    }

    void AddKeyTimes(std::span<const Track> layers, std::vector<double>& times) const
    {
        for (const Track& track : layers) {
            for (const std::optional<Curve>& curve : track.curves) {
                if (!curve) {
                    continue;
                }
                const bool goesOn = curve->GoesOnPastItsKeys();
                std::ranges::transform(curve->keys, std::back_inserter(times), &Curve::Key::time);
                for (int i = 0; goesOn && i < 10'000 && m_start + 0.1 * i < m_stop; ++i) {
                    times.push_back(m_start + 0.1 * i);
                }
            }
        }
    }

    void BakeNode(std::size_t node)
    {
        const Element& model = *m_scene.models[node];
        std::array<std::span<const Track>, kNodeProperties.size()> layers;
        std::ranges::transform(kNodeProperties, layers.begin(),
                               [&](const char* name) { return TracksOf(model, name); });
        std::vector<double> times;
        std::ranges::for_each(layers, [&](std::span<const Track> each) { AddKeyTimes(each, times); });
        if (times.empty()) {
            return;
        }
        const auto at = [&layers, atRest = ValuesAtRest(model), place = PlacementOf(model)](double seconds) {
            NodeValues values{};
            for (std::size_t i = 0; i < values.size(); ++i) {
                values.at(i) = Evaluate(layers.at(i), atRest.at(i), seconds, i == 2);
            }
            return place(values);
        };
        using enum Channel::Property;
        BakeChannel({Translation, node}, times,
                    [&](double seconds) { return glm::vec4(at(seconds).translation, 0.0f); });
        BakeChannel({Scale, node}, times, [&](double seconds) { return glm::vec4(at(seconds).scale, 0.0f); });
        BakeChannel({Rotation, node}, times, [&](double seconds) {
            const glm::quat rotation = at(seconds).rotation;
            return glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w);
        });
    }

    void BakeChannel(Channel channel, std::vector<double> times, const Sampler& sample)
    {
        std::ranges::for_each(times, [&](double& time) { time = std::clamp(time, m_start, m_stop); });
        times.insert(times.end(), {m_start, m_stop});
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());

        AddKey(channel, m_start, sample(m_start));
        for (std::size_t i = 1; i < times.size(); ++i) {
            const bool isSampled = times[i] - times[i - 1] < kFrameByFrame;
            isSampled ? AddKey(channel, times[i], sample(times[i]))
                      : AddKeysUpTo(channel, times[i - 1], times[i], sample);
        }
        if (std::ranges::count(channel.values, channel.values.front()) == std::ssize(channel.values)) {
            channel.times = {channel.times.back()}; // it is still, and only says how long the clip is
            channel.values.resize(1);
        }
        m_clip.channels.push_back(std::move(channel));
    }

    // The channel ends at `from`. This halves the span until straight lines follow the curve.
    void AddKeysUpTo(Channel& channel, double from, double to, const Sampler& sample)
    {
        const Channel line{
            channel.property, 0, channel.interpolation, {0.0f, 1.0f}, {channel.values.back(), sample(to)}};
        const auto strays = [&](float share) {
            const glm::vec4 wanted = sample(glm::mix(from, to, static_cast<double>(share)));
            const glm::vec4 got = line.At(share);
            if (channel.property == Channel::Property::Rotation) { // q and -q are the same rotation
                return std::min(glm::distance(wanted, got), glm::distance(wanted, -got)) > kTolerance;
            }
            return glm::distance(wanted, got) > kTolerance * std::max(glm::length(wanted), glm::length(got));
        };
        if (to - from > kShortestStep && std::ranges::any_of(std::array{0.11f, 0.37f, 0.63f, 0.89f}, strays)) {
            AddKeysUpTo(channel, from, 0.5 * (from + to), sample);
            AddKeysUpTo(channel, 0.5 * (from + to), to, sample);
        } else {
            AddKey(channel, to, line.values.back());
        }
    }

    void AddKey(Channel& channel, double seconds, const glm::vec4& value)
    {
        CheckCount(++m_keys, kMaxKeys, "animation keys", m_scene.source.file);
        channel.times.push_back(static_cast<float>(seconds - m_start));
        channel.values.push_back(value);
    }

    const Scene& m_scene;
    Tracks m_tracks;
    Clip m_clip;
    std::size_t& m_keys;
    double m_start; // seconds
    double m_stop;
};

} // namespace

void AddClips(const Scene& scene)
{
    std::size_t keys = 0;
    for (const Element* stack : scene.file.AllOf("AnimationStack")) {
        if (Clip clip = ClipBaker(*stack, scene, keys).Bake(); !clip.channels.empty()) {
            scene.source.clips.push_back(std::move(clip));
        }
    }
}

} // namespace gnomon::fbx
