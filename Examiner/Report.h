// Figures to use, and the page with the pictures.
#pragma once

#include "Case.h"

#include <cstdio>
#include <fstream>

namespace gnomon::examine {

// The planes and the box that would fit what is seen, and a bias for this map. It leaves out the farthest hundredth.
inline std::string Figures(const Case& exam)
{
    std::array<std::vector<double>, 5> all;
    auto& [us, vs, distances, texels, slopes] = all;
    for (const Point& point : exam.points.values) {
        if (point.isSurface && point.clip.w > 0.0 && (point.Responds() || !exam.isOneOfSeveral)) {
            us.push_back(point.u - 0.5);
            vs.push_back(point.v - 0.5);
            distances.push_back(point.distance);
        }
        if (point.IsJudged() && point.IsOnMap()) {
            texels.push_back(1.0 / point.texelInPixels);
            slopes.push_back(std::abs(point.slopeU) / exam.map.width + std::abs(point.slopeV) / exam.map.height);
        }
    }
    if (us.empty()) {
        return "";
    }
    const LightSpace& light = exam.light;
    const auto across = [&](const std::vector<double>& places, std::size_t axis) {
        return Text(Quantile(places, 0.01) * light.WidthAt(1.0, axis), " to ",
                    Quantile(places, 0.99) * light.WidthAt(1.0, axis));
    };
    const auto degrees = [&](double half) { return 2.0 * std::atan(half * light.WidthAt(1.0, 1)) * 57.29578; };
    const double widest = std::fmax(std::fmax(-Quantile(us, 0.01), Quantile(us, 0.99)),
                                    std::fmax(-Quantile(vs, 0.01), Quantile(vs, 0.99)));
    return Text("planes_now: ", light.DistanceOf(0.0), " to ", light.DistanceOf(1.0),
                "\nplanes_to_fit: ", Quantile(distances, 0.0), " to ", Quantile(distances, 0.99),
                light.isPerspective ? "" : ", from the present near plane",
                "; casters off the screen may need a nearer one\n",
                light.isPerspective ? Text("fov_now: ", degrees(0.5), "\nfov_to_fit: ", degrees(widest))
                                    : Text("box_now: ", light.WidthAt(1.0, 0), " by ", light.WidthAt(1.0, 1),
                                           "\nbox_to_fit: ", across(us, 0), " across and ", across(vs, 1),
                                           " up, from its present middle"),
                "\ntexels_per_pixel: ", Quantile(texels, 0.5), "\n",
                exam.shaderBias ? Text("bias_now: ", *exam.shaderBias, " units, in the shader\n") : "",
                "bias_to_use: glPolygonOffset(", exam.reach, ", 16) in the depth pass, or ",
                (exam.reach - 1) * Quantile(slopes, 0.9) + exam.map.step, " from the depth in the shader\n");
}

using Color = std::array<double, 3>;

// A BMP inside an <img>, so that the page is one file. `colorAt` is given a place from 0 to 1.
inline std::string Picture(const std::string& caption, int width, int height,
                           const std::function<Color(double, double)>& colorAt)
{
    const int columns = 480;
    const int rows = std::clamp(columns * height / width, 1, 960);
    std::string bytes = "BM";
    for (const int field : {54 + 3 * columns * rows, 0, 54, 40, columns, rows, 0x180001, 0, 0, 0, 0, 0, 0}) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes += static_cast<char>(static_cast<unsigned>(field) >> shift);
        }
    }
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        const Color color = colorAt((i % columns + 0.5) / columns, (row + 0.5) / rows);
        for (const double channel : {color[2], color[1], color[0]}) {
            bytes += static_cast<char>(Floor(255.0 * std::clamp(channel, 0.0, 1.0)));
        }
    }
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string html = R"(<figure><img alt="" src="data:image/bmp;base64,)";
    for (std::size_t i = 0; i + 2 < bytes.size(); i += 3) { // their number is a multiple of 3
        const auto byte = [&](std::size_t k) -> unsigned { return static_cast<unsigned char>(bytes[i + k]); };
        for (const unsigned shift : {18U, 12U, 6U, 0U}) {
            html += kDigits[((byte(0) << 16U | byte(1) << 8U | byte(2)) >> shift) & 63U];
        }
    }
    return html + "\"><figcaption>" + caption + "</figcaption></figure>\n";
}

inline Color Grey(double value)
{
    return {value, value, value};
}

inline double ExpectedByMap(const Case& exam, const Point& point)
{
    const bool isBlocked = point.IsOnMap() && exam.Stored(point) < point.depth - exam.Tolerance(point);
    return point.IsJudged() ? static_cast<double>(!isBlocked) : -1.0;
}

inline Color ColorOfDifference(const Point& point, double expected)
{
    const double excess =
        point.Responds() && (expected == 0.0 || expected == 1.0) ? point.Visibility() - expected : 0.0;
    if (excess < -0.15 || excess > 0.3) {
        return excess < 0.0 ? Color{1.0, 0.5, 0.0} : Color{0.0, 0.5, 1.0};
    }
    return Grey(expected < 0.0 ? 0.5 : 0.3 + 0.6 * expected);
}

inline std::string Pictures(const Case& exam)
{
    constexpr Color kUnknown = {0.25, 0.35, 0.5};

    const auto stored = [&](double u, double v) {
        return exam.StoredAt(Floor(u * exam.map.width), Floor(v * exam.map.height));
    };
    std::vector<double> drawn;
    for (int i = 0; i < 100 * 100; ++i) {
        const int row = i / 100;
        const double depth = stored(0.01 * (i % 100), 0.01 * row);
        drawn.insert(drawn.end(), depth < 1.0 ? 1 : 0, depth);
    }
    const double low = exam.light.DistanceOf(Quantile(drawn, 0.0));
    const double range = exam.light.DistanceOf(Quantile(drawn, 0.99)) - low + 1e-30;
    std::string html =
        Picture("The map. Dark is near, and blue is empty.", exam.map.width, exam.map.height, [&](double u, double v) {
            const double depth = stored(u, v);
            return depth < 1.0 ? Grey(0.1 + 0.85 * (exam.light.DistanceOf(depth) - low) / range) : kUnknown;
        });
    const auto add = [&](const std::string& caption, const std::function<Color(const Point&, double)>& colorOf) {
        html += Picture(caption, exam.points.width, exam.points.height, [&](double u, double v) {
            const std::size_t i = exam.points.Index(Floor(u * exam.points.width), Floor(v * exam.points.height));
            const Point& point = exam.points.values[i];
            const double expected = i < exam.expected.size() ? exam.expected[i] : ExpectedByMap(exam, point);
            return point.isSurface ? colorOf(point, expected) : Grey(0.1);
        });
    };
    if (!exam.points.values.empty()) {
        add("Your shadows. In the blue parts, the map changes nothing.",
            [&](const Point& point, double) { return point.Responds() ? Grey(point.Visibility()) : kUnknown; });
        add("The expected shadows. Blue is not judged.",
            [&](const Point&, double expected) { return expected < 0.0 ? kUnknown : Grey(expected); });
        add("The difference. Orange is false shadow, and bright blue is missed shadow.", ColorOfDifference);
    }
    return html;
}

inline bool WritePage(const char* file, const std::string& report, const std::string& pictures)
{
    // This header has none of Gnomon, so it keeps the rule of core/Safekeeping.h by itself: it replaces only a page
    // of its own, and leaves nothing if it fails.
    std::string start(400, '\0');
    if (std::ifstream(file, std::ios::binary).read(start.data(), 400).gcount() > 0 &&
        start.find("<title>Your shadows, examined") == std::string::npos) {
        return false;
    }
    std::ofstream page(file, std::ios::binary);
    page << "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" "
            "content=\"width=device-width\">"
            "<title>Your shadows, examined</title>\n<style>body{font:16px "
            "sans-serif;max-width:1040px;margin:auto;padding:1em}"
            "pre{white-space:pre-wrap}figure{display:inline-block;vertical-align:top;margin:.5em;max-width:480px}img{"
            "max-width:100%}"
            "</style>\n<h1>Your shadows, examined</h1>\n<pre>";
    for (const char letter : report) {
        if (letter == '<' || letter == '&') {
            page << "&#" << int{letter} << ';';
        } else {
            page << letter;
        }
    }
    page << "</pre>\n" << pictures << "</html>\n";
    page.close();
    if (page.fail()) {
        std::remove(file);
    }
    return !page.fail();
}

} // namespace gnomon::examine
