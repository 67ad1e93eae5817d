// The checks that come before any shadow: are there matrices, a map, a picture, and a shader that reads the map?
// Each returns true if it has found a fault that makes the later ones pointless.
#pragma once

#include "Case.h"

namespace gnomon::examine {

inline bool CheckInputs(Case& exam)
{
    if (!exam.light.matrix.Inverse() || !exam.camera.Inverse()) {
        return exam.Find("bad-matrix", exam.camera.Inverse() ? "The light's" : "The camera's",
                         " matrix holds NaN, or cannot be inverted.");
    }
    const GLint bits = exam.map.Level(GL_TEXTURE_DEPTH_SIZE);
    const bool hasLayer = exam.map.target != GL_TEXTURE_2D_ARRAY ||
                          (exam.map.layer >= 0 && exam.map.layer < exam.map.Level(GL_TEXTURE_DEPTH));
    if (glIsTexture(exam.map.texture) == GL_TRUE && exam.map.Level(GL_TEXTURE_INTERNAL_FORMAT) != 0 &&
        exam.map.Level(GL_TEXTURE_WIDTH) == 0) {
        return exam.Find("empty-map", "The map has no storage: glTexImage2D has failed, or was not called.");
    }
    if (bits == 0 || !hasLayer) {
        return exam.Find(
            "unsupported",
            "What was given is no depth texture of this kind. Examine takes a GL_TEXTURE_2D, ExamineLayer a "
            "layer of an array, and ExamineCube a cube map. A map that keeps its depths in a colour texture is beyond "
            "them.");
    }
    exam.step = std::ldexp(2.0, -std::clamp(bits, 8, 23));
    return false;
}

inline bool CheckViewports(Case& exam)
{
    const int width = exam.map.Level(GL_TEXTURE_WIDTH);
    const int height = exam.map.Level(GL_TEXTURE_HEIGHT);
    const std::array<GLint, 4> wholeMap = {0, 0, width, height};
    exam.depthPass();
    bool isMapBound = false;
    if (const KeptState kept; Name(GL_DRAW_FRAMEBUFFER_BINDING) != 0) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, Name(GL_DRAW_FRAMEBUFFER_BINDING));
        isMapBound = Attachment(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
                     Attachment(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) ==
                         static_cast<GLint>(exam.map.texture);
    }
    const std::array<GLint, 4> first = Integers(GL_VIEWPORT);
    exam.depths = exam.map.Read(exam.light);
    exam.colorPass();
    const std::array<GLint, 4> second = Integers(GL_VIEWPORT);
    if (isMapBound && first != wholeMap) {
        return exam.Find("viewport", "The depth pass draws with a viewport of ", first[2], " x ", first[3],
                         ", into a map of ", width, " x ", height, ".");
    }

    const std::optional<Target> target = FindTarget();
    if (!target) {
        return exam.Find(
            "unsupported",
            "The colour pass leaves no framebuffer with both a picture and its depths. Check that it binds its "
            "target after the depth pass, draws with GL_DEPTH_TEST, and does not swap buffers.");
    }
    exam.target = *target;
    const bool isWhole = second[2] == target->width && second[3] == target->height;
    const bool isPast =
        target->area[0] + target->area[2] > target->width || target->area[1] + target->area[3] > target->height;
    if (isPast || (!isWhole && second == wholeMap)) {
        return exam.Find("viewport", "The colour pass draws with a viewport of ", second[2], " x ", second[3],
                         ", into a target of ", target->width, " x ", target->height, ".");
    }
    return false;
}

// Takes the three pictures from which the program's own visibility follows.
inline bool TakePictures(Case& exam)
{
    const Grid<float> shown = exam.target.Brightness();
    exam.points =
        Survey(exam.target.Depths(), exam.camera.Inverse().value_or(exam.camera), exam.light, exam.depths.width);
    const bool isReversed = Integer(GL_DEPTH_FUNC) == GL_GREATER || Integer(GL_DEPTH_FUNC) == GL_GEQUAL;
    const Grid<float> dark = exam.DrawWith(exam.Filled(0.0));
    const bool isRedrawn = exam.map.Read(exam.light).values != exam.Filled(0.0).values;
    const Grid<float> lit = exam.DrawWith(exam.Filled(1.0));
    const Grid<float> again = exam.DrawWith(exam.depths);
    Tally changed;
    for (Point& point : exam.points.values) {
        point.lit = lit.At(point.x, point.y);
        point.dark = dark.At(point.x, point.y);
        point.shown = shown.At(point.x, point.y);
        changed.Add(std::abs(again.At(point.x, point.y) - point.shown) > 0.1f);
    }
    if (isReversed || isRedrawn) {
        return exam.Find("unsupported",
                         isReversed ? "The program uses reversed depth."
                                    : "The colour pass draws into the map, or clears it. Bind its own target first.");
    }
    if (changed.Fraction() > 0.02) {
        return exam.Find(
            "unsupported", changed.Percent(),
            " of the picture changes from one call of the passes to the next. Hold the scene and any noise still.");
    }
    if (std::count_if(exam.points.values.begin(), exam.points.values.end(), std::mem_fn(&Point::isSmooth)) <
        10 * FewestPoints(exam.points)) {
        return exam.Find("unsupported", "The camera sees too little of any surface to judge.");
    }
    return false;
}

inline bool CheckLightsView(Case& exam)
{
    Tally onMap;
    Tally beside;
    for (const Point& point : exam.points.values) {
        if (point.isSurface) {
            onMap.Add(point.IsOnMap());
            beside.Add(point.IsBeside());
        }
    }
    return onMap.count < FewestPoints(exam.points) &&
           exam.Find("cut-off", "Nothing that the camera sees is in the light's view: ", beside.Percent(),
                     " is beside it or behind the light, and the rest is outside its near and far planes. Check too "
                     "that the matrix is projection times view, in columns.");
}

// The depth pass has to replace whatever is in the map.
inline bool CheckDepthPass(Case& exam)
{
    exam.map.Write(exam.Filled(0.0), exam.light);
    TakeErrors();
    exam.depthPass();
    const bool isIncomplete = TakeErrors() == GL_INVALID_FRAMEBUFFER_OPERATION;
    const Grid<float> after = exam.map.Read(exam.light);
    exam.colorPass();
    const auto range = std::minmax_element(exam.depths.values.begin(), exam.depths.values.end());
    const bool isUntouched = after.values == exam.Filled(0.0).values;
    if (*range.first == *range.second && (isUntouched || *range.first == 1.0f || *range.first == 0.0f)) {
        return exam.Find("empty-map", "After the depth pass, every texel of the map is ", *range.first, ". ",
                         isIncomplete  ? "Its framebuffer is incomplete."
                         : isUntouched ? "Even a clear does not reach it."
                                       : "It is cleared, but nothing is drawn into it.");
    }
    if (isUntouched) {
        exam.map.Write(exam.Filled(1.0), exam.light);
        exam.depthPass();
        const bool draws = exam.map.Read(exam.light).values != exam.Filled(1.0).values;
        exam.colorPass();
        return draws
                   ? exam.Find("not-cleared",
                               "The depth pass draws over the last frame's depths, so a moving caster leaves a trail.")
                   : exam.Find("empty-map", "The depth pass neither clears the map nor draws into it.");
    }
    return false;
}

// Where the pass has put its viewport back, only the map itself can tell which it drew with.
inline bool CheckMapsScale(Case& exam)
{
    const auto agreement = [&](double across, double up) {
        Tally agrees;
        for (Point point : exam.points.values) {
            point.u *= across;
            point.v *= up;
            if (point.IsJudged() && point.IsOnMap()) {
                agrees.Add(std::abs(exam.Stored(point) - point.depth) <
                           3.0 * exam.Tolerance(point) / std::fmin(std::fmin(across, up), 1.0));
            }
        }
        return agrees.of > FewestPoints(exam.points) ? agrees.Fraction() : 0.0;
    };
    int right = 0; // how far the drawn texels reach
    int top = 0;
    for (int i = 0; i < exam.depths.width * exam.depths.height; ++i) {
        if (exam.depths.values[static_cast<std::size_t>(i)] < 1.0f) {
            right = std::clamp(i % exam.depths.width + 1, right, exam.depths.width);
            top = i / exam.depths.width + 1;
        }
    }
    const double own = agreement(1.0, 1.0);
    const int width = exam.depths.width;
    const int height = exam.depths.height;
    for (const auto& [columns, rows] : {std::pair(exam.target.width, exam.target.height),
                                        {width / 2, height / 2},
                                        {width / 4, height / 4},
                                        {2 * width, 2 * height},
                                        {4 * width, 4 * height},
                                        {right, top}}) {
        const double other =
            right <= columns && top <= rows ? agreement(1.0 * columns / width, 1.0 * rows / height) : 0.0;
        if (other > own + 0.25 && other > 0.6) {
            return exam.Find("viewport", "The map of ", width, " x ", height,
                             " holds a picture that was drawn with a viewport of ", columns, " x ", rows, ".");
        }
    }
    return false;
}

inline bool CheckSampler(Case& exam, bool responds)
{
    const MapReaders readers(exam.map);
    if (readers.suited.empty() && !readers.unsuited.empty()) {
        return exam.Find("map-not-read", readers.unsuited,
                         readers.isShadowSampler ? " is a shadow sampler, but the map's compare mode is GL_NONE."
                                                 : " is a plain sampler, but the map has a compare mode.");
    }
    if (responds) {
        return false;
    }
    const std::string start = "The picture is the same whatever the map holds. ";
    if (readers.needsMipmaps || exam.map.Parameter(GL_TEXTURE_MIN_FILTER) > GL_LINEAR) {
        return exam.Find(
            "map-not-read", start,
            "Its GL_TEXTURE_MIN_FILTER needs mipmaps, as the default one does, so the texture is incomplete.");
    }
    if (readers.units.empty()) {
        return exam.Find("map-not-read", start, "After the colour pass it is bound to no unit.");
    }
    return readers.suited.empty() &&
           exam.Find("map-not-read", start, "It is on unit ", readers.units, ", which no sampler in use reads",
                     readers.samplers.empty() ? "" : " (" + readers.samplers + ")",
                     ". A sampler whose result is not used is dropped.");
}

} // namespace gnomon::examine
