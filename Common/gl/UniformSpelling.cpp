#include "gl/UniformSpelling.h"

#include <gnomon/core/Error.h>

namespace gnomon {

ShaderWords& AllShaderWords()
{
    thread_local ShaderWords words;
    return words;
}

void LearnWordsOf(const std::filesystem::path& file)
{
    try {
        ShaderSource(GL_FRAGMENT_SHADER, {file}, {}).CollectWords(AllShaderWords());
    } catch (const Error&) {
        return; // compiling it will say what is wrong
    }
}

void UniformSpelling::Note(const std::string& name, Owner owner)
{
    if (m_noted.insert(name).second) {
        constexpr int kFramesToWait = 60;
        m_waiting[name] = {owner, kFramesToWait};
    }
}

void UniformSpelling::Check(const std::string& technique, const ShaderWords& words, bool isLastChance)
{
    std::ranges::for_each(m_waiting, [](auto& entry) { --entry.second.second; });
    std::erase_if(m_waiting, [&](const auto& entry) {
        const std::string& name = entry.first;
        const bool isOfObject = entry.second.first == Owner::Object;
        if ((isOfObject ? AllShaderWords() : words).HasAllOf(name)) {
            return true;
        }
        if ((isOfObject || !words.stages.empty()) && !isLastChance && entry.second.second > 0) {
            return false;
        }
        if (isOfObject) {
            AllShaderWords().Add(name); // or the other pass would warn of it too
        }
        Warn((isOfObject ? "Object::uniforms or a Material" : technique) + ": the uniform \"" + name +
             "\" is in none of its shader files; check the spelling");
        return true;
    });
}

} // namespace gnomon
