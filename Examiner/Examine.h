// The order of the checks, and the three calls.
#pragma once

#include "Advice.h"
#include "Lookup.h"
#include "Passes.h"
#include "Report.h"
#include "Shadows.h"

#include <iostream>

namespace gnomon::examine {

// Causes come before their consequences. Returns false if this layer or face serves nothing that is seen.
inline bool Run(Case& exam)
{
    if (CheckInputs(exam)) {
        return true;
    }
    exam.depthPass(); // one frame first, so that each pass finds what the other leaves behind
    exam.colorPass();
    if (CheckViewports(exam) || TakePictures(exam)) {
        return true;
    }
    if (CheckLightsView(exam)) {
        return !exam.isOneOfSeveral;
    }
    Tally responding;
    Tally reversed;
    for (const Point& point : exam.points.values) {
        if (point.isSmooth) {
            responding.Add(point.Responds());
            reversed.Add(point.dark - point.lit > 0.06f);
        }
    }
    const bool responds = responding.count + reversed.count >= FewestPoints(exam.points);
    if (CheckDepthPass(exam) || CheckMapsScale(exam) || CheckSampler(exam, responds) ||
        CheckResponse(exam, responding, reversed)) {
        return !exam.isOneOfSeveral || (responds && exam.findings.back().name != "empty-map");
    }
    if (!CheckPlace(exam) && !CheckComparedDepth(exam)) {
        CheckShadows(exam);
    }
    return !exam.isOneOfSeveral || exam.findings.empty() || exam.findings[0].name != "unsupported";
}

inline std::vector<std::string> RunAll(std::vector<Case> exams, const char* page)
{
    TakeErrors();
    std::vector<const Case*> telling;
    {
        const KeptState kept;
        for (Case& exam : exams) {
            if (Run(exam)) {
                telling.push_back(&exam);
            }
            if (!exam.depths.values.empty()) { // leave the program's own map and picture
                exam.map.Write(exam.depths, exam.light);
                exam.depthPass();
                exam.colorPass();
            }
        }
    }
    TakeErrors();

    // A face or a layer may rightly be empty, or serve nothing that is seen. But not all of them.
    if (telling.empty()) {
        Case& first = *std::min_element(exams.begin(), exams.end(), [](const Case& a, const Case& b) {
            const auto rank = [](const Case& exam) {
                return exam.findings[0].name == "unsupported" ? -1
                       : exam.findings[0].name == "cut-off"   ? 2
                       : exam.findings[0].name == "empty-map" ? 1
                                                              : 0;
            };
            return rank(a) < rank(b);
        });
        if (first.map.target == GL_TEXTURE_2D_ARRAY &&
            (first.findings[0].name == "cut-off" || first.findings[0].name == "wrong-lookup")) {
            first.findings = {{"unsupported", "This layer changes nothing that the camera sees. It may serve another "
                                              "distance: examine another layer."}};
        }
        telling.push_back(&first);
    }

    std::vector<std::string> names;
    std::string report;
    const Case* shown = telling.front();
    for (const Case* exam : telling) {
        for (const Finding& finding : exam->findings) {
            if (std::find(names.begin(), names.end(), finding.name) == names.end()) {
                shown = names.empty() ? exam : shown;
                names.push_back(finding.name);
                report += Text("finding: ", finding.name, "\n",
                               exams.size() > 1 ? Text("On face ", exam->map.layer, ": ") : "", finding.evidence, "\n",
                               AdviceFor(finding.name), "\n");
            }
        }
    }
    if (names.empty()) {
        names.emplace_back("none");
        report = "finding: none\nThe shadows in this view are sound.\n" + AdviceFor("none") + "\n";
    }
    report += Figures(*shown);
    if (page != nullptr) {
        report += Text(WritePage(page, report, Pictures(*shown)) ? "The pictures are in "
                                                                 : "Cannot write, or will not replace, ",
                       page, "\n");
    }
    std::cout << report << std::flush;
    return names;
}

inline Case CaseOf(const Map& map, const float* light, const float* camera, const std::function<void()>& depthPass,
                   const std::function<void()>& colorPass)
{
    return {map,
            LightSpace(Matrix::FromColumns(light)),
            Matrix::FromColumns(camera),
            depthPass,
            colorPass,
            map.target != GL_TEXTURE_2D};
}

} // namespace gnomon::examine

namespace gnomon {

inline std::vector<std::string> Examine(GLuint shadowMap, const float* lightFromWorld, const float* cameraFromWorld,
                                        const std::function<void()>& depthPass, const std::function<void()>& colorPass,
                                        const char* page = "gnomon_examine.html")
{
    return examine::RunAll({examine::CaseOf({shadowMap}, lightFromWorld, cameraFromWorld, depthPass, colorPass)}, page);
}

inline std::vector<std::string> ExamineLayer(GLuint shadowMaps, int layer, const float* lightFromWorld,
                                             const float* cameraFromWorld, const std::function<void()>& depthPass,
                                             const std::function<void()>& colorPass,
                                             const char* page = "gnomon_examine.html")
{
    return examine::RunAll({examine::CaseOf({shadowMaps, GL_TEXTURE_2D_ARRAY, layer}, lightFromWorld, cameraFromWorld,
                                            depthPass, colorPass)},
                           page);
}

inline std::vector<std::string> ExamineCube(GLuint shadowCube, const float* facesFromWorld, float farPlane,
                                            const float* cameraFromWorld, const std::function<void()>& depthPass,
                                            const std::function<void()>& colorPass,
                                            const char* page = "gnomon_examine.html")
{
    std::vector<examine::Case> faces;
    faces.reserve(6);
    for (int face = 0; face < 6; ++face) {
        faces.push_back(examine::CaseOf({shadowCube, GL_TEXTURE_CUBE_MAP, face, farPlane},
                                        facesFromWorld + std::ptrdiff_t{16} * face, cameraFromWorld, depthPass,
                                        colorPass));
    }
    return examine::RunAll(std::move(faces), page);
}

} // namespace gnomon
