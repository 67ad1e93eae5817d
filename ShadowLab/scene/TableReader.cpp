#include "scene/TableReader.h"

#include "scene/ParseToml.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Text.h>

namespace gnomon::lab {
namespace {

int LineOf(const toml::node& node)
{
    return std::max(static_cast<int>(node.source().begin.line), 1);
}

} // namespace

TableReader::TableReader(const toml::table& table, std::string title, const std::vector<std::string>& keys,
                         Scene& scene)
    : m_table(table), m_title(std::move(title)), m_scene(scene)
{
    for (const auto& [key, value] : table) {
        if (std::ranges::count(keys, key.str()) == 0) {
            FailAt(LineOf(value),
                   "unknown key \"" + std::string(key.str()) + "\" in " + m_title + "; valid are " + Join(keys, ", "));
        }
    }
}

void TableReader::Require(const std::string& key, const std::string& example) const
{
    if (!Has(key)) {
        FailAt(Line(key), "this " + m_title + " needs a line such as " + key + " = " + example);
    }
}

std::optional<float> TableReader::Number(const std::string& key, const Rule& rule) const
{
    return Has(key) ? std::optional(ToNumber(m_table.at(key), key, rule)) : std::nullopt;
}

std::optional<glm::vec3> TableReader::Vector(const std::string& key, const Rule& rule) const
{
    if (!Has(key)) {
        return std::nullopt;
    }
    const toml::array* numbers = m_table.at(key).as_array();
    if (numbers == nullptr || numbers->size() != 3) {
        Fail(key, "must be three numbers, such as [1, 0.5, 0]");
    }
    return glm::vec3{ToNumber(numbers->at(0), key, rule), ToNumber(numbers->at(1), key, rule),
                     ToNumber(numbers->at(2), key, rule)};
}

std::optional<glm::vec3> TableReader::NumberOrVector(const std::string& key, const Rule& rule) const
{
    return Has(key) && !m_table.at(key).is_array() ? glm::vec3(ToNumber(m_table.at(key), key, rule))
                                                   : Vector(key, rule);
}

std::optional<bool> TableReader::Switch(const std::string& key) const
{
    if (Has(key) && !m_table.at(key).is_boolean()) {
        Fail(key, "must be true or false, without quotes");
    }
    return m_table[key].value<bool>();
}

std::optional<std::string> TableReader::Text(const std::string& key) const
{
    if (Has(key) && Trim(m_table[key].value_or(std::string())).empty()) {
        Fail(key, "must be some text in quotes");
    }
    return m_table[key].value<std::string>();
}

std::optional<std::string> TableReader::Path(const std::string& key) const
{
    // In "models\teapot.obj" the \t is valid TOML, for a tab.
    if (m_table[key].value_or(std::string()).find_first_of("\b\t\n\f\r") != std::string::npos) {
        Fail(key, std::string("has a control character in it, such as the tab that \\t stands for; ") + kBackslashHint);
    }
    return Text(key);
}

std::optional<std::size_t> TableReader::Word(const std::string& key, const std::vector<std::string>& words) const
{
    if (!Has(key)) {
        return std::nullopt;
    }
    const std::string given = m_table[key].value_or(std::string());
    const auto word = std::ranges::find(words, AsciiLower(std::string(Trim(given))));
    if (word == words.end()) {
        Fail(key,
             "must be one of \"" + Join(words, "\", \"") + "\"" + (given.empty() ? "" : ", not \"" + given + "\""));
    }
    return word - words.begin();
}

std::vector<std::string> TableReader::Texts(const std::string& key) const
{
    std::vector<std::string> texts;
    if (const toml::array* array = m_table[key].as_array()) {
        for (const toml::node& node : *array) {
            if (!node.is_string()) {
                Fail(key, R"(must be a list of names in quotes, such as ["Roof", "Sky"])");
            }
            texts.push_back(node.value_or(std::string()));
        }
    } else if (const std::optional<std::string> text = Text(key)) {
        texts.push_back(*text);
    }
    return texts;
}

const toml::table* TableReader::Table(const std::string& key) const
{
    if (Has(key) && !m_table.at(key).is_table()) {
        Fail(key, "must be written [" + key + "], once");
    }
    return m_table[key].as_table();
}

std::vector<const toml::table*> TableReader::Tables(const std::string& key, std::size_t limit) const
{
    std::vector<const toml::table*> tables;
    if (!Has(key)) {
        return tables;
    }
    const toml::array* array = m_table.at(key).as_array();
    if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
        Fail(key, "must be written [[" + key + "]], with two brackets");
    }
    for (const toml::node& node : *array) {
        if (tables.size() == limit) {
            FailAt(LineOf(node), "too many " + key + "s: there are " + std::to_string(array->size()) +
                                     ", and the limit is " + std::to_string(limit));
        }
        tables.push_back(node.as_table());
    }
    return tables;
}

int TableReader::Line(const std::string& key) const
{
    return LineOf(Has(key) ? m_table.at(key) : m_table);
}

void TableReader::Fail(const std::string& key, const std::string& message) const
{
    FailAt(Line(key), key + " " + message);
}

float TableReader::ToNumber(const toml::node& node, const std::string& key, const Rule& rule) const
{
    if (!node.is_number()) {
        FailAt(LineOf(node), key + " must be a number, without quotes");
    }
    const double exact = node.value_or(std::numeric_limits<double>::infinity());
    if (!std::isfinite(exact) || std::abs(exact) > 1e12) {
        FailAt(LineOf(node), key + " must be a finite number from -1e12 to 1e12, not nan, inf or beyond");
    }
    const auto number = static_cast<float>(exact);
    if (!rule.allows(number)) {
        FailAt(LineOf(node), key + " must be " + rule.text);
    }
    m_scene.fullPrecision[number] = exact;
    return number;
}

void TableReader::FailAt(int line, const std::string& message) const
{
    throw Error(m_scene.file.string() + ":" + std::to_string(line) + ": " + message);
}

} // namespace gnomon::lab
