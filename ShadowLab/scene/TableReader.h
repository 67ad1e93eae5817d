#pragma once

#include "scene/Scene.h"

#include <toml++/toml.h>

#include <functional>

namespace gnomon::lab {

// Which numbers a key takes. The text completes "must be ...".
struct Rule {
    std::string text;
    std::function<bool(float)> allows;
};

// Reads one TOML table with the checks that every key needs. Each failure throws an Error with the file and the line.
// A getter gives nothing if its key is absent.
class TableReader {
public:
    // `title` is as the file writes it, such as "[[light]]". Refuses any key that is not in `keys`.
    TableReader(const toml::table& table, std::string title, const std::vector<std::string>& keys, Scene& scene);

    bool Has(const std::string& key) const { return m_table.contains(key); }
    void Require(const std::string& key, const std::string& example) const;

    std::optional<float> Number(const std::string& key, const Rule& rule) const;
    std::optional<glm::vec3> Vector(const std::string& key, const Rule& rule) const;
    std::optional<glm::vec3> NumberOrVector(const std::string& key, const Rule& rule) const;
    std::optional<bool> Switch(const std::string& key) const;
    std::optional<std::string> Text(const std::string& key) const;
    std::vector<std::string> Texts(const std::string& key) const; // a list, or one alone
    std::optional<std::string> Path(const std::string& key) const;
    std::optional<std::size_t> Word(const std::string& key, const std::vector<std::string>& words) const;
    const toml::table* Table(const std::string& key) const;
    std::vector<const toml::table*> Tables(const std::string& key, std::size_t limit) const;

    int Line(const std::string& key) const; // the table's own if the key is absent
    [[noreturn]] void Fail(const std::string& key, const std::string& message) const;

private:
    float ToNumber(const toml::node& node, const std::string& key, const Rule& rule) const;
    [[noreturn]] void FailAt(int line, const std::string& message) const;

    const toml::table& m_table;
    std::string m_title;
    Scene& m_scene;
};

} // namespace gnomon::lab
