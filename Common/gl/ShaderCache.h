#pragma once

#include "gl/ShaderProgram.h"
#include <gnomon/gl/Technique.h>

#include <memory>

namespace gnomon {

// A technique's programs. Each is compiled when it is first needed, and variants with the same source share one.
class ShaderCache {
public:
    explicit ShaderCache(std::string technique) : name(std::move(technique)) {}
    ShaderCache(const ShaderCache&) = delete;
    ShaderCache& operator=(const ShaderCache&) = delete;
    ~ShaderCache();

    std::string name;
    FileWatcher files; // of every program
    ShaderWords words; // likewise

    // Compiles the recipe as it stands, and forgets all other programs. If it throws, nothing has changed.
    std::shared_ptr<ShaderProgram> StartAfresh(const ShaderRecipe& recipe);

    // Null if a saved edit does not compile, and this variant has had no good program before.
    std::shared_ptr<ShaderProgram> Find(const ShaderRecipe& recipe, const VariantKey& variant, Specialize specialize);

    // Has each program compiled again when it is next looked for. From now on an error is shown, not thrown.
    void MarkAllStale();

private:
    struct Entry {
        std::shared_ptr<ShaderProgram> program; // the last good one
        bool isStale = true;
    };

    std::shared_ptr<ShaderProgram> Compile(ShaderRecipe recipe, bool isToBeUsed);
    std::string ProblemKey() const;

    std::map<std::tuple<ShaderDefines, ShaderStages, VariantKey>, Entry, std::less<>> m_entries;
    std::map<std::string, std::shared_ptr<ShaderProgram>> m_bySource; // by its defines and files
    bool m_hasBeenEdited = false;
};

} // namespace gnomon
