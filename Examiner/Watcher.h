// Watches one frame. Each draw that reads a shadow map is repeated at once, with test maps in the map's place. So the
// frame need not stand still, and nothing that the program draws later can hide what happened.
#pragma once

#include "Canvas.h"
#include "HooksPlatform.h"
#include "Map.h"

#include <list>
#include <set>

namespace gnomon::examine {

// The draws into one texture, since it was last read.
struct Writing {
    std::vector<Draw> draws;
    int frame = 0; // it is kept for later ones, since a program may draw its map only once
    bool hasBeenRead = false;
    bool isLeftOver = false;    // at its first draw, it still held what the last frame drew
    std::vector<float> lastRow; // some of its depths, when it was last read
};

// All that one camera draws into one framebuffer.
struct Stage {
    explicit Stage(const Draw& first) : framebuffer(first.framebuffer), everything(first, 0) {}

    GLuint framebuffer;
    Canvas everything;             // with both sides of each triangle, and glass too
    std::optional<Canvas> gBuffer; // as it is drawn, if the framebuffer has several targets
};

// One map, and the draws of one stage that read it.
struct Use {
    Use(const Sampler& sampler, const Draw& first, const std::vector<Draw>& written)
        : map(sampler, written.empty() ? first.convention.isReversed : written[0].convention.isReversed),
          writers(written)
    {
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { glDeleteTextures(static_cast<GLsizei>(testMaps.size()), testMaps.data()); }

    Map map;
    std::vector<Draw> writers;
    std::vector<MapView> views;
    bool isLeftOver = false;
    bool isOpen = true; // the map has not been drawn into since
    GLuint framebuffer = 0;
    const Stage* stage = nullptr; // for a deferred renderer, that of its G-buffer
    bool isDeferred = false;
    std::vector<GLuint> testMaps;
    std::optional<Canvas> pictures; // one for each Test

    const Canvas& Surfaces() const
    {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
        return isDeferred ? stage->gBuffer.value() : pictures.value();
    }
};

// The first draw of one program into one framebuffer.
struct FirstDraw {
    Draw draw;
    std::map<GLuint, std::string> units; // on which each texture is bound
};

struct Frame {
    std::vector<Draw> draws;
    std::vector<FirstDraw> firsts;
    std::list<Stage> stages;
    std::list<Use> uses;
};

class Watcher {
public:
    // Until End. With `onlyMap`, other maps are passed over. Without `repeats`, it only notes what the maps hold.
    void Begin(GLuint onlyMap = 0, bool repeats = true)
    {
        m_frame = std::make_unique<Frame>();
        m_reader.reset();
        m_onlyMap = onlyMap;
        m_repeats = repeats;
        ++m_frames;
        InstallHooks();
        Handler() = [this](GLenum mode, int vertices, const std::function<void()>& call) {
            OnDraw(mode, vertices, call);
        };
    }

    std::unique_ptr<Frame> End()
    {
        Handler() = nullptr;
        return std::move(m_frame);
    }

private:
    void OnDraw(GLenum mode, int vertices, const std::function<void()>& call)
    {
        if (glIsEnabled(GL_RASTERIZER_DISCARD) == GL_TRUE) {
            return;
        }
        const Draw draw = (m_reader ? *m_reader : m_reader.emplace()).Read(mode, vertices);
        NoteWriting(draw);
        NoteReading(draw);
        m_frame->draws.push_back(draw);
        if (std::none_of(m_frame->firsts.begin(), m_frame->firsts.end(), [&](const FirstDraw& first) {
                return first.draw.program == draw.program && first.draw.framebuffer == draw.framebuffer;
            })) {
            m_frame->firsts.push_back({draw, BoundTextures()});
        }
        if (draw.colorTargets > 0 && draw.isComplete && mode > GL_LINE_STRIP &&
            std::min(draw.viewport[0], draw.viewport[1]) >= 0 && std::min(draw.viewport[2], draw.viewport[3]) >= 16) {
            Repeat(draw, call);
        }
    }

    static std::map<GLuint, std::string> BoundTextures()
    {
        std::map<GLuint, std::string> units;
        const GLuint active = Name(GL_ACTIVE_TEXTURE);
        for (GLuint unit = 0; unit < TextureUnits(); ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            for (const auto& binding : kTextureBindings) {
                std::string& list = units[Name(binding.second)];
                list += Text(list.empty() ? "" : ", ", unit);
            }
        }
        glActiveTexture(active);
        return units;
    }

    // Across the middle of the viewport, in the framebuffer that is bound for drawing.
    static std::vector<float> MiddleRow(const Draw& draw)
    {
        std::vector<float> row(static_cast<std::size_t>(draw.viewport[2]));
        const KeptState kept;
        KeptState::UsePlainPixels();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, draw.framebuffer);
        glReadPixels(draw.viewport[0], draw.viewport[1] + draw.viewport[3] / 2, draw.viewport[2], 1, GL_DEPTH_COMPONENT,
                     GL_FLOAT, row.data());
        return row;
    }

    void NoteWriting(const Draw& draw)
    {
        std::vector<GLuint> textures = draw.colorTextures;
        textures.push_back(draw.depthTexture);
        for (const GLuint texture : textures) {
            Writing& writing = m_written[texture];
            if (texture == 0) {
                continue;
            }
            if (writing.hasBeenRead || writing.draws.empty() || writing.frame != m_frames) {
                const bool mayCompare =
                    draw.colorTargets == 0 && draw.isComplete && draw.layer == 0 && Integer(GL_SAMPLES) == 0;
                writing.isLeftOver = mayCompare && !writing.lastRow.empty() && MiddleRow(draw) == writing.lastRow;
                writing.draws.clear();
                writing.hasBeenRead = false;
                for (Use& use : m_frame->uses) {
                    use.isOpen = use.isOpen && use.map.sampler.texture != texture;
                }
            }
            writing.frame = m_frames;
            if (writing.draws.size() < 2000) {
                writing.draws.push_back(draw);
            }
        }
    }

    void NoteReading(const Draw& draw)
    {
        for (const Sampler& sampler : draw.samplers) {
            if (const auto writing = m_written.find(sampler.texture);
                writing != m_written.end() && draw.colorTargets > 0 && !IsTarget(draw, sampler.texture)) {
                writing->second.hasBeenRead = true;
            }
        }
    }

    static bool IsTarget(const Draw& draw, GLuint texture)
    {
        return draw.depthTexture == texture ||
               std::count(draw.colorTextures.begin(), draw.colorTextures.end(), texture) > 0;
    }

    const std::vector<Draw>& WritersOf(GLuint texture) { return m_written[texture].draws; }

    Stage* FindStage(const Draw& draw)
    {
        for (Stage& stage : m_frame->stages) {
            if (stage.framebuffer == draw.framebuffer && stage.everything.viewport == draw.viewport) {
                return &stage;
            }
        }
        return nullptr;
    }

    // The stage of the G-buffer that a draw reads, if it reads one.
    const Stage* GBufferOf(const Draw& draw)
    {
        for (const Sampler& sampler : draw.samplers) {
            const std::vector<Draw>& writers = WritersOf(sampler.texture);
            const Stage* stage = writers.empty() ? nullptr : FindStage(writers[0]);
            if (stage != nullptr && stage->gBuffer && stage->gBuffer->viewport == draw.viewport &&
                !IsTarget(draw, sampler.texture)) {
                return stage;
            }
        }
        return nullptr;
    }

    void Repeat(const Draw& draw, const std::function<void()>& call)
    {
        const Stage* gBuffer = GBufferOf(draw);
        if (gBuffer == nullptr && !draw.IsGeometry()) {
            return;
        }
        const KeptState kept;
        Stage* stage = FindStage(draw);
        if (gBuffer == nullptr) {
            if (stage == nullptr && m_frame->stages.size() >= 12) {
                return;
            }
            stage = stage != nullptr ? stage : &m_frame->stages.emplace_back(draw);
            if (draw.colorTargets > 1) {
                (stage->gBuffer ? *stage->gBuffer : stage->gBuffer.emplace(draw, 0)).Begin(draw);
                stage->gBuffer->Bind();
                call();
            }
        }
        const bool isGlass = draw.blends && !draw.writesDepth && gBuffer == nullptr;
        const Stage* seenIn = gBuffer != nullptr ? gBuffer : stage;
        std::set<GLuint> taken;
        for (const Sampler& sampler : draw.samplers) {

            if (Use* use = isGlass || !taken.insert(sampler.texture).second ? nullptr : FindUse(draw, sampler, seenIn);
                use != nullptr && use->pictures) {
                RepeatWithTestMaps(draw, *use, call);
            }
        }
        if (gBuffer == nullptr && m_repeats) {
            stage->everything.Begin(draw);
            stage->everything.Bind();
            glDisable(GL_CULL_FACE);
            call();
        }
    }

    // A map holds depths; or it has been drawn into, and is square or has few channels. The checks decide.
    bool MayBeMap(const Draw& draw, const Sampler& sampler)
    {
        if (sampler.texture == 0 || IsTarget(draw, sampler.texture) ||
            (m_onlyMap != 0 && sampler.texture != m_onlyMap)) {
            return false;
        }
        const auto bits = [&](GLenum name) {
            GLint count = 0;
            const GLuint active = Name(GL_ACTIVE_TEXTURE);
            glActiveTexture(GL_TEXTURE0 + sampler.unit);
            glGetTexLevelParameteriv(sampler.target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X
                                                                           : sampler.target,
                                     0, name, &count);
            glActiveTexture(active);
            return count;
        };
        const std::vector<Draw>& writers = WritersOf(sampler.texture);
        if (writers.empty() || m_onlyMap != 0) {
            return bits(GL_TEXTURE_DEPTH_SIZE) > 0 || m_onlyMap != 0;
        }
        const Draw& first = writers[0];
        return first.colorTargets == 0 || (first.viewport[2] == first.viewport[3] && first.viewport != draw.viewport) ||
               (first.colorTargets == 1 &&
                (first.depthTexture == sampler.texture || (first.IsGeometry() && bits(GL_TEXTURE_BLUE_SIZE) == 0)));
    }

    Use* FindUse(const Draw& draw, const Sampler& sampler, const Stage* stage)
    {
        for (Use& use : m_frame->uses) {
            if (use.isOpen && use.map.sampler.texture == sampler.texture && use.framebuffer == draw.framebuffer &&
                use.stage == stage) {
                return &use;
            }
        }
        if (m_frame->uses.size() >= 10 || !MayBeMap(draw, sampler)) {
            return nullptr;
        }
        const KeptState kept(sampler.unit + 1);
        KeptState::UsePlainPixels();
        glActiveTexture(GL_TEXTURE0 + sampler.unit);
        Writing& writing = m_written[sampler.texture];
        Use& use = m_frame->uses.emplace_back(sampler, draw, writing.draws);
        use.isLeftOver = writing.isLeftOver;
        use.framebuffer = draw.framebuffer;
        use.stage = stage;
        use.isDeferred = stage->framebuffer != draw.framebuffer;
        if (use.map.width == 0) {
            return &use;
        }
        use.views = ViewsOf(use);
        RememberRow(use, writing);
        if (!m_repeats) {
            return &use;
        }
        const std::size_t tests = FirstView + (use.views.size() > 1 && !use.map.IsCube() ? use.views.size() : 0);
        for (std::size_t test = Dark; test < tests; ++test) {
            glBindTexture(sampler.target, sampler.texture);
            use.testMaps.push_back(use.map.MakeTestMap(test, use.views));
        }
        use.pictures.emplace(draw, tests);
        return &use;
    }

    static void RememberRow(const Use& use, Writing& writing)
    {
        const auto [left, bottom, width, height] = use.views[0].viewport;
        writing.lastRow.clear();
        for (int x = left; x < left + width && use.map.holdsDepths; ++x) {
            writing.lastRow.push_back(static_cast<float>(use.map.Value(0, x, bottom + height / 2)));
        }
        if (std::all_of(writing.lastRow.begin(), writing.lastRow.end(),
                        [&](float depth) { return depth == writing.lastRow[0]; })) {
            writing.lastRow.clear(); // a clear would give the same
        }
    }

    static std::vector<MapView> ViewsOf(const Use& use)
    {
        std::vector<MapView> views;
        const auto add = [&](int layer, const Rectangle& viewport) {
            if (views.size() < 8 && std::none_of(views.begin(), views.end(), [&](const MapView& view) {
                    return view.layer == layer && view.viewport == viewport;
                })) {
                views.push_back({layer, viewport});
            }
        };
        for (const Draw& draw : use.writers) {
            for (int layer = 0; layer < use.map.layers; ++layer) {
                if (draw.layer == layer || draw.layer < 0) {
                    add(layer, draw.viewport);
                }
            }
        }
        for (int layer = 0; layer < use.map.layers && (use.writers.empty() || views.empty()); ++layer) {
            add(layer, {0, 0, use.map.width, use.map.height});
        }
        return views;
    }

    static void RepeatWithTestMaps(const Draw& draw, Use& use, const std::function<void()>& call)
    {
        const auto bind = [&](GLuint texture) {
            for (const Sampler& sampler : draw.samplers) {
                if (sampler.texture == use.map.sampler.texture) {
                    glActiveTexture(GL_TEXTURE0 + sampler.unit);
                    glBindTexture(sampler.target, texture);
                }
            }
        };
        Canvas& pictures = use.pictures.value(); // NOLINT(bugprone-unchecked-optional-access)
        pictures.Begin(draw, use.isDeferred);
        for (std::size_t test = use.testMaps.size() + 1; test-- > 0;) {
            bind(test == Own ? use.map.sampler.texture : use.testMaps[test - 1]);
            pictures.Bind(test);
            call();
        }
    }

    std::unique_ptr<Frame> m_frame = std::make_unique<Frame>();
    std::optional<DrawReader> m_reader;
    std::map<GLuint, Writing> m_written;
    GLuint m_onlyMap = 0;
    int m_frames = 0;
    bool m_repeats = true;
};

} // namespace gnomon::examine
