#include "edit/History.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gnomon::lab {

void History::Record(const SceneContent& scene)
{
    if (scene == m_present) {
        return;
    }
    std::vector<SceneObject> before = std::exchange(m_present.objects, {});
    Step step{m_present, 0, 0};
    const auto first = std::ranges::mismatch(before, scene.objects);
    const auto last = std::mismatch(before.rbegin(), std::reverse_iterator(first.in1), scene.objects.rbegin(),
                                    std::reverse_iterator(first.in2));
    step.sameAtStart = static_cast<std::size_t>(first.in1 - before.begin());
    step.sameAtEnd = static_cast<std::size_t>(last.first - before.rbegin());
    step.other.objects.assign(first.in1, last.first.base());
    m_present.objects = std::move(before); // so that the copy reuses its memory
    m_present = scene;

    m_steps.resize(m_stepsDone);
    m_steps.push_back(std::move(step));
    const auto addObjects = [](std::size_t sum, const Step& each) { return sum + each.other.objects.size(); };
    while (m_steps.size() > kMostSteps ||
           std::accumulate(m_steps.begin(), m_steps.end(), std::size_t{0}, addObjects) > kMostObjects) {
        m_steps.pop_front();
    }
    m_stepsDone = m_steps.size();
}

void History::Cross(Step& step)
{
    std::vector<SceneObject> objects = std::exchange(m_present.objects, {});
    const auto first = objects.begin() + static_cast<std::ptrdiff_t>(step.sameAtStart);
    const auto last = objects.end() - static_cast<std::ptrdiff_t>(step.sameAtEnd);
    m_present.objects.assign(first, last);
    objects.insert(objects.erase(first, last), step.other.objects.begin(), step.other.objects.end());
    std::swap(m_present, step.other);
    m_present.objects = std::move(objects);
}

void History::Undo(SceneContent& scene)
{
    Record(scene);
    if (CanUndo()) {
        Cross(m_steps[--m_stepsDone]);
        scene = m_present;
    }
}

void History::Redo(SceneContent& scene)
{
    Record(scene);
    if (CanRedo()) {
        Cross(m_steps[m_stepsDone++]);
        scene = m_present;
    }
}

} // namespace gnomon::lab
