// The order of the checks. Causes come before their consequences.
#pragma once

#include "Advice.h"
#include "Lookup.h"
#include "Report.h"
#include "Shadows.h"

#include <iostream>

namespace gnomon::examine {

// What a call of Examine has said, if there was one.
struct Given {
    GLuint map = 0;
    std::optional<int> layer{};
    std::vector<Matrix> lights{}; // one, or one for each face of a cube
    Matrix camera{};
    double farPlane = 0.0;

    std::vector<Matrix> For(const MapView& view) const
    {
        return lights.empty() ? lights
                              : std::vector{camera, lights[static_cast<std::size_t>(view.layer) % lights.size()]};
    }
};

struct Verdict {
    Findings faults;
    Findings doubts; // why something could not be judged
    int soundViews = 0;
    std::string notes;
    std::string figures;
    std::string pictures;

    bool IsConclusive() const { return !faults.empty() || soundViews > 0; }
};

class Judge {
public:
    Judge(const Frame& frame, const Given& given, bool wantsPictures)
        : m_frame(frame), m_given(given), m_wantsPictures(wantsPictures)
    {
    }

    Verdict Run()
    {
        const KeptState kept;
        KeptState::UsePlainPixels();
        const std::vector<const Use*> uses = UsesOfMainCamera();
        for (const Use* use : uses) {
            Examine(*use,
                    std::count_if(uses.begin(), uses.end(), [](const Use* each) { return each->map.holdsDepths; }) > 1);
        }
        if (!m_verdict.IsConclusive() && m_verdict.doubts.empty()) {
            ExplainWhyNone();
        }

        // A wrong look-up that one face or layer proves is the cause of what the others show.
        std::stable_partition(m_verdict.faults.begin(), m_verdict.faults.end(),
                              [](const Finding& finding) { return finding.name == "wrong-lookup"; });
        return std::move(m_verdict);
    }

private:
    // A mirror or a minimap reads the same maps. The main picture is the last of the largest.
    std::vector<const Use*> UsesOfMainCamera() const
    {
        const auto areaOf = [](const Use& use) {
            return use.stage->everything.viewport[2] * use.stage->everything.viewport[3];
        };
        const Use* main = nullptr;
        for (const Use& use : m_frame.uses) {
            const auto rank = [&](const Use& of) {
                return std::pair(of.map.holdsDepths,
                                 of.stage->everything.viewport[2] == of.stage->everything.viewport[3] &&
                                         of.stage->framebuffer != 0
                                     ? 0
                                     : areaOf(of));
            };
            main = main == nullptr || rank(use) >= rank(*main) ? &use : main;
        }
        std::vector<const Use*> uses;
        for (const Use& use : m_frame.uses) {
            uses.insert(uses.end(), use.stage == main->stage ? 1 : 0, &use);
        }
        return uses;
    }

    void ExplainWhyNone()
    {
        GLuint map = m_given.map;
        for (const Draw& draw : m_frame.draws) {
            map = map == 0 && draw.colorTargets == 0 && !HasScreensSize(draw) ? draw.depthTexture : map;
        }
        if (m_frame.draws.empty()) {
            m_verdict.doubts.Add("unsupported", "No draw call was seen. The examiner follows glDrawArrays, "
                                                "glDrawElements and their kin, but not glBegin.");
        } else if (m_given.map != 0 && glIsTexture(m_given.map) == GL_FALSE) {
            m_verdict.faults.Add("bad-call", "The map that was given, ", m_given.map, ", is no texture.");
        } else if (map != 0 && m_frame.uses.empty()) {
            Findings found;
            CheckUnreadMap(found, m_frame, map);
            Take(found, "");
        } else {
            m_verdict.doubts.Add("unsupported",
                                 "No draw of the scene reads a texture that holds depths from a light. Stencil "
                                 "shadows, rays and the fixed-function pipeline are beyond the examiner.");
        }
    }

    // As a depth pre-pass has. A map of that size is found only if something reads it.
    bool HasScreensSize(const Draw& depthDraw) const
    {
        return std::any_of(m_frame.draws.begin(), m_frame.draws.end(), [&](const Draw& draw) {
            return draw.colorTargets > 0 && draw.viewport == depthDraw.viewport &&
                   draw.depthTexture == depthDraw.depthTexture;
        });
    }

    void Take(const Findings& findings, const std::string& where)
    {
        for (Finding finding : findings) {
            finding.evidence = where + finding.evidence;
            (finding.name == "unsupported" ? m_verdict.doubts : m_verdict.faults).push_back(finding);
        }
    }

    bool CheckState(const Use& use, Findings& found) const
    {
        if (use.pictures && CheckUnits(found, use.pictures->draws[0])) {
            return true;
        }
        for (std::size_t i = 0; use.map.width > 0 && use.map.IsUniform() && i < m_given.lights.size(); ++i) {
            if (FindBadMatrix(found, "The light's matrix", m_given.lights[i])) {
                return true;
            }
        }
        return CheckDepthPass(found, use, m_frame) || CheckScreenViewport(found, use, m_frame) ||
               CheckSampler(found, use.map);
    }

    void Examine(const Use& use, bool hasOtherMaps)
    {
        // A texture of colours counts as a map only once its values have proved to be depths. So does a scene's own
        // depth buffer.
        const std::string where = hasOtherMaps ? "In " + use.map.sampler.name + ": " : "";
        const bool isSurelyMap =
            m_given.map != 0 ||
            (use.map.holdsDepths && (use.writers.empty() ? !hasOtherMaps : use.writers[0].colorTargets == 0));
        if (Findings found; isSurelyMap && CheckState(use, found)) {
            Take(found, where);
            return;
        }
        if (!use.pictures) {
            return;
        }
        ReadPictures(use);
        Findings doubts;
        const std::size_t before = m_verdict.faults.size() + static_cast<std::size_t>(m_verdict.soundViews);
        for (std::size_t number = 0; number < use.views.size(); ++number) {
            const MapView& view = use.views[number];
            if (m_given.layer.value_or(view.layer) != view.layer) {
                continue;
            }
            Matcher matcher(use, m_depths, m_numbers, m_pictures, DarkTestOf(number));
            const std::optional<Match> match = FindMatch(matcher, use, view, doubts, isSurelyMap);
            if (match) {
                const std::string name =
                    use.map.IsCube() ? Text("On face ", view.layer, ": ") : Text("In view ", number, ": ");
                const std::string part = use.views.size() == 1 ? "" : name;
                ExamineView(use, number, *match, hasOtherMaps || use.views.size() > 1, where + part, doubts);
            }
        }

        // A face or a layer may rightly be empty, or serve nothing that is seen. But not all of them.
        if (before == m_verdict.faults.size() + static_cast<std::size_t>(m_verdict.soundViews) && !doubts.empty()) {
            const bool mayServeElsewhere = hasOtherMaps || m_given.layer;
            doubts.resize(1);
            Take(mayServeElsewhere ? Findings{{{"unsupported", "This map changes nothing that the camera sees. It may "
                                                               "serve another place or distance."}}}
                                   : doubts,
                 where);
        }
    }

    std::optional<Match> FindMatch(Matcher& matcher, const Use& use, const MapView& view, Findings& doubts,
                                   bool isSurelyMap)
    {
        const std::vector<Matrix> given = m_given.For(view);
        const std::optional<Match> match = matcher.Find(view, given, m_frame.draws);
        if (match) {
            const Matrix lightFromCamera = match->light * match->camera.Inverse().value_or(Matrix{});
            const Vec corner = OnMap(lightFromCamera * Vec{0.5, 0.5, 0.9, 1.0}) -
                               OnMap(ToWholeMap(view, use.map) * Vec{0.5, 0.5, 0.9, 1.0});
            if (Length(corner) < 1e-3) { // it is the camera's own view
                if (isSurelyMap && view.viewport != use.Surfaces().viewport) {
                    doubts.Add(
                        "wrong-lookup",
                        "The map shows the scene from the camera. The depth pass has another matrix than the light's.");
                }
                return std::nullopt;
            }
            if (!given.empty() && m_verdict.notes.empty() &&
                !AreAlike(match->light, matcher.Trust(view, given).light)) {
                m_verdict.notes = "The matrices that were given are not quite those that the program draws with, so "
                                  "the examiner has used its own.\n";
            }
            return match;
        }
        if (!given.empty() && given[0].Inverse() && given[1].Inverse()) {
            Match trusted = matcher.Trust(view, given);
            trusted.encoding =
                m_given.farPlane > 0.0 ? Encoding{Encoding::StraightDistance, 1.0 / m_given.farPlane} : Encoding();
            return trusted;
        }
        if (!given.empty()) {
            doubts.Add("bad-call",
                       "A matrix that was given cannot be inverted, and the program's own could not be found.");
        } else if (isSurelyMap && use.map.IsUniform()) {
            doubts.push_back(
                {"empty-map",
                 Text("The depth pass makes ", use.writers.size(), " draw(s), but no triangle lands on the map."),
                 "Check that the light looks at the scene, that its near and far planes hold the casters, and that the "
                 "matrix is projection * view * model."});
        } else if (isSurelyMap && (use.views.size() > 1 || !FindMapViewport(doubts, use.map, view))) {
            doubts.Add("unsupported", "No product of the passes' mat4 uniforms leads from what the camera sees to the "
                                      "depths in the map. Look at a lit caster from nearby. If that does not help, the "
                                      "two passes may place the objects differently.");
        }
        return std::nullopt;
    }

    std::size_t DarkTestOf(std::size_t view) const { return m_pictures.size() > FirstView ? FirstView + view : Dark; }

    void ReadPictures(const Use& use)
    {
        m_depths = use.Surfaces().Depths();
        m_numbers = use.Surfaces().DrawNumbers();
        m_points = {};
        m_everything = use.stage->everything.Depths();
        m_pictures.clear();
        for (std::size_t test = 0; test <= use.testMaps.size(); ++test) {
            m_pictures.push_back(use.pictures->Brightness(test)); // NOLINT(bugprone-unchecked-optional-access)
        }

        // So that the same limits suit a dim picture, and one that is tone mapped later.
        std::vector<double> brightness;
        for (std::size_t i = 0; i < m_pictures[Lit].values.size(); i += 11) {
            const float value = std::fmax(m_pictures[Lit].values[i], m_pictures[Dark].values[i]);
            brightness.insert(brightness.end(), value > 0.0f ? 1 : 0, value);
        }
        const auto gain = static_cast<float>(std::clamp(2.0 / std::fmax(Quantile(brightness, 0.9), 1e-9), 0.01, 8.0));
        for (Grid<float>& picture : m_pictures) {
            for (float *value = picture.values.data(), *end = value + picture.values.size(); value != end; ++value) {
                *value *= gain;
            }
        }
    }

    void ExamineView(const Use& use, std::size_t number, const Match& match, bool isOneOfSeveral,
                     const std::string& where, Findings& doubts)
    {
        if (m_points.values.empty() || !AreAlike(m_surveyed, match.camera)) {
            m_points =
                Survey(m_depths, StrideFor(use.Surfaces().viewport), match.camera.Inverse().value_or(match.camera));
            m_surveyed = match.camera;
        }
        Case exam{
            use,        use.map,      use.views[number], match.camera,       LightSpace(match.light), match.encoding,
            m_pictures, m_everything, isOneOfSeveral,    std::move(m_points)};
        const Grid<float>& dark = m_pictures[DarkTestOf(number)];
        for (std::size_t i = 0; i < exam.points.values.size(); ++i) {
            Point& point = exam.points.values[i];
            point.draw = m_numbers.At(point.x, point.y);
            point.lit = m_pictures[Lit].values[i];
            point.dark = dark.values[i];
            point.shown = m_pictures[Own].values[i];
            if (point.isSurface) {
                PlaceInLight(point, exam.light, use.map.width);
            }
            // Where two views are blended, neither can be judged alone.
            point.dark = std::abs(point.dark - m_pictures[Dark].values[i]) > 0.05f * std::abs(point.lit - point.dark)
                             ? point.lit
                             : point.dark;
        }

        exam.isMatchSure = match.isSure && !(use.map.IsCube() && !use.writers.empty() &&
                                             use.writers[0].layer < 0); // its faces share their matrices
        const bool isTelling = Check(exam, match);
        for (Finding& finding : exam.findings) {
            finding.cure = finding.name == "wrong-lookup" && finding.cure.empty() ? CureForLookup(use) : finding.cure;
        }
        if (isTelling) {
            const bool isShown = m_verdict.faults.empty() && (!exam.findings.empty() || m_verdict.soundViews == 0);
            Take(exam.findings, where);
            m_verdict.soundViews += exam.findings.empty() ? 1 : 0;
            if (isShown) {
                m_verdict.figures = Figures(exam);
                m_verdict.pictures = m_wantsPictures ? Pictures(exam) : "";
            }
        } else {
            doubts.insert(doubts.end(), exam.findings.begin(), exam.findings.end());
        }
        m_points = std::move(exam.points);
    }

    static std::string CureForLookup(const Use& use)
    {
        const Convention way = use.writers.empty() ? Convention() : use.writers[0].convention;
        if (use.map.IsCube()) {
            return CureFor("cube").text;
        }
        return !way.isZeroToOne && !way.isReversed
                   ? ""
                   : Text("With the same matrix in both passes, the test is:\n    vec4 clip = lightFromWorld * "
                          "vec4(worldPosition, 1.0);\n    vec2 place = 0.5 * clip.xy / clip.w + 0.5;\n    float depth "
                          "= ",
                          way.isZeroToOne ? "clip.z / clip.w; // glClipControl has made it 0..1"
                                          : "0.5 * clip.z / clip.w + 0.5;",
                          "\n    bool isLit = depth ",
                          way.isReversed ? "+ bias >=" : "- bias <=", " texture(map, place).r;");
    }

    // Returns false if the view serves too little of what is seen for its findings to count.
    static bool Check(Case& exam, const Match& match)
    {
        const std::vector<Point>& points = exam.points.values;
        const int fewest = FewestPoints(exam.points);
        Tally onMap;
        Tally beside;
        for (const Point& point : points) {
            if (point.isSmooth) {
                onMap.Add(point.IsOnMap());
                beside.Add(point.IsBeside());
            }
        }
        if (onMap.of < 10 * fewest) {
            return !exam.Find("unsupported", "The camera sees too little of any surface to judge.");
        }
        if (onMap.count < fewest) {
            return !exam.Find("cut-off", "Nothing that the camera sees is in the light's view: ", beside.Percent(),
                              " is beside it or behind the light, and the rest is outside its near and far planes.");
        }
        if (match.score == 0 && (exam.isOneOfSeveral || exam.map.IsUniform())) {
            return !exam.Find("empty-map", "The map is cleared, but nothing that the camera sees is drawn into it.");
        }
        if (CheckResponse(exam)) {
            return false;
        }
        const bool isPlaceRight = !CheckPlace(exam);
        if (isPlaceRight && !match.knowsEncoding) {
            return !exam.Find(
                "unsupported",
                "The shader reads the right texel. But the examiner cannot tell how the map stores depths.");
        }
        if (isPlaceRight && !CheckComparedDepth(exam) && !CheckLightDirection(exam)) {
            CheckShadows(exam);
        }
        return exam.findings.empty() || exam.findings[0].name != "unsupported";
    }

    const Frame& m_frame;
    const Given& m_given;
    bool m_wantsPictures;
    Verdict m_verdict;

    // Of the use that is being examined.
    Grid<float> m_depths;
    Grid<std::uint8_t> m_numbers;
    Grid<float> m_everything;
    std::vector<Grid<float>> m_pictures;
    Points m_points;
    Matrix m_surveyed; // the camera's matrix for those
};

// Prints it, writes the page, and returns the findings' names.
inline std::vector<std::string> Publish(const Verdict& verdict, const char* page)
{
    std::vector<std::string> names;
    std::string report;
    for (const Finding& finding : verdict.IsConclusive() ? verdict.faults : verdict.doubts) {
        if (std::find(names.begin(), names.end(), finding.name) == names.end()) {
            names.push_back(finding.name);
            report += Text("finding: ", finding.name, "\n", finding.evidence, "\n",
                           AdviceFor(finding.name, finding.cure), "\n");
        }
    }
    if (names.empty()) {
        names.emplace_back("none");
        report = "finding: none\nThe shadows in this view are sound.\n" + AdviceFor("none") + "\n";
    }
    for (std::size_t i = 0; verdict.IsConclusive() && i < verdict.doubts.size(); ++i) {
        report += "Not judged. " + verdict.doubts[i].evidence + "\n";
    }
    report += verdict.notes + verdict.figures;
    if (page != nullptr) {
        report += Text(WritePage(page, report, verdict.pictures) ? "The pictures are in "
                                                                 : "Cannot write, or will not replace, ",
                       page, "\n");
    }
    std::cout << report << std::flush;
    return names;
}

} // namespace gnomon::examine
