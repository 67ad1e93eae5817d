#include "scene/Scene.h"

#include <sstream>

namespace gnomon::lab {

namespace {

std::vector<std::shared_ptr<ShadowFilter>> AllFilters()
{
    std::vector<std::shared_ptr<ShadowFilter>> filters = BuiltInFilters();
    filters.push_back(MakeShadowFilter("traced"));
    return filters;
}

} // namespace

std::vector<std::string> FilterNames()
{
    std::vector<std::string> names;
    for (const std::shared_ptr<ShadowFilter>& filter : AllFilters()) {
        names.push_back(filter->Name());
    }
    return names;
}

std::vector<FilterSetting> AllFilterSettings()
{
    std::vector<FilterSetting> all;
    for (const std::shared_ptr<ShadowFilter>& filter : AllFilters()) {
        for (const FilterSetting& setting : filter->settings) {
            if (std::ranges::count(all, setting.name, &FilterSetting::name) == 0) {
                all.push_back(setting);
            }
        }
    }
    return all;
}

std::string ValidValues(const FilterSetting& setting)
{
    std::ostringstream text;
    text << "from " << setting.min << " to " << setting.max;
    if (setting.step > 0.0f) {
        text << " in steps of " << setting.step;
    }
    return text.str();
}

} // namespace gnomon::lab
