#pragma once

#include <span>
#include <utility>

namespace gnomon {

struct DrawOptions;
struct Object;
class ScreenTriangle;
class ShadowSystem;
class Technique;

// Hears what a frame draws. Most frames have none; inspect/ listens for the probe, --save-scene, --stats and common
// slips. Each call comes just after the draw, with OpenGL's state as the caller left it.
class DrawListener {
public:
    virtual ~DrawListener() = default;

    virtual void OnDraw(const Object& object, Technique& technique, const DrawOptions& options) = 0;

    // These two know no technique: Mesh::Render and ScreenTriangle::Render.
    virtual void OnRender() = 0;
    virtual void OnScreenPass(const ScreenTriangle& triangle) = 0;

    // All that a pass is about, before culling and caching leave some out. `shadows` is null for a camera's pass.
    virtual void OnScene(std::span<const Object> objects, const ShadowSystem* shadows) = 0;

    static thread_local inline DrawListener* current = nullptr;
};

// While it lives, this is the one that listens.
class Listening {
public:
    explicit Listening(DrawListener* listener) : m_before(std::exchange(DrawListener::current, listener)) {}
    Listening(const Listening&) = delete;
    Listening& operator=(const Listening&) = delete;
    ~Listening() { DrawListener::current = m_before; }

private:
    DrawListener* m_before;
};

} // namespace gnomon
