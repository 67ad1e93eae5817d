// OpenGL ignores a uniform that does not exist. This warns of a name that is in none of the shader files.
#pragma once

#include "gl/ShaderSource.h"

namespace gnomon {

// The words of every shader and stage file on this thread. An object's uniforms may be meant for any of them.
ShaderWords& AllShaderWords();
void LearnWordsOf(const std::filesystem::path& file);

class UniformSpelling {
public:
    enum class Owner { Technique, Object };

    // Only the first time counts.
    void Note(const std::string& name, Owner owner);

    // `words` are the technique's. Where a stage that has yet to be drawn may have the name, it waits for some more
    // calls.
    void Check(const std::string& technique, const ShaderWords& words, bool isLastChance);

private:
    std::set<std::string> m_noted;
    std::map<std::string, std::pair<Owner, int>> m_waiting; // with the calls left to wait
};

} // namespace gnomon
