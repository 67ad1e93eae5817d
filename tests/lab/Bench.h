#pragma once

#include "Renderer.h"
#include "edit/SaveScene.h"
#include "scene/World.h"
#include "support/Canvas.h"
#include "support/Pixels.h"
#include "support/TempFolder.h"
#include "truth/Truth.h"

namespace gnomon::test {

// All in per cent.
struct Score {
    double acne = 0.0; // mean darkness of lit pixels that are clear of every shadow edge
    double leak = 0.0; // mean brightness of such shadowed pixels
    double edge = 0.0; // share of the pixels within 2 of an edge that are on the wrong side of a half
    int shadowed = 0;  // pixels, like the next two
    int judgedForAcne = 0;
    int judgedForLeaks = 0;
};

// A scene, given as the text of its file, to render and to ray trace.
class Bench {
public:
    explicit Bench(const std::string& toml, glm::ivec2 size = {640, 360});

    lab::Frame Frame(std::size_t light = 0) const;
    lab::Renderer& RendererFor(const std::string& filter);
    Image Draw(const std::string& filter, std::size_t light = 0,
               lab::Renderer::Shading shading = lab::Renderer::Shading::Visibility);
    lab::Truth Trace(std::size_t light = 0, int rays = 64) const;

    // Pixels within `clearance` of an edge count as neither acne nor leak.
    Score Judge(const std::string& filter, std::size_t light, int clearance);

    Image Read() const { return m_canvas.Read(); }
    Pinhole Eye() const { return {camera.position, camera.direction, camera.fov, m_size}; }

private:
    glm::ivec2 m_size;
    Canvas m_canvas;
    TempFolder m_folder;
    std::unique_ptr<lab::Renderer> m_renderer;

public:
    lab::World world;
    Camera camera;
};

// Pieces of scene files.
std::string Toml(const glm::dvec3& vector);
std::string CameraAt(const glm::dvec3& position, const glm::dvec3& lookAt, double fov = 50.0);
std::string Shape(const std::string& shape, const glm::dvec3& position, const glm::dvec3& scale,
                  const std::string& more = "");
std::string Spot(const glm::dvec3& position, const glm::dvec3& direction, double cutoff);
std::string Point(const glm::dvec3& position);
std::string Sun(const glm::dvec3& direction);

// A camera, a ground, and a few things on it.
std::string Yard();

// Light number `kind` of a spot, a point and the sun, each of which lights the whole of the yard.
std::string YardLight(int kind);
std::string KindName(int kind);

} // namespace gnomon::test
