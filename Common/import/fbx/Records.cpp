#include "import/fbx/Records.h"

#include "core/Numbers.h"
#include "import/Limits.h"
#include <gnomon/core/Error.h>
#include <gnomon/core/Files.h>
#include <gnomon/core/Text.h>

#include <zlib.h>

#include <charconv>
#include <cstring>

namespace gnomon::fbx {
namespace {

constexpr int kDeepestRecord = 64;

// Like every machine that Gnomon runs on, the binary form is little-endian.
template <class Number>
std::vector<double> AsDoubles(std::string_view bytes)
{
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    std::copy_n(bytes.begin(), numbers.size() * sizeof(Number), reinterpret_cast<char*>(numbers.data()));
    return {numbers.begin(), numbers.end()};
}

// Its length, whether it is deflated, the count of its bytes, and those.
std::vector<double> DecodeBinaryList(const Value& list)
{
    const std::size_t size = LittleEndian32(list.bytes, 0) * (list.listType == 'd' || list.listType == 'l' ? 8 : 4);
    std::string_view bytes = list.bytes.substr(12);
    std::string inflated;
    if (constexpr std::size_t kBestRatio = 1032; LittleEndian32(list.bytes, 4) == 1) { // of deflate
        inflated.resize(std::min<std::uintmax_t>({size, kBestRatio * bytes.size(), kMaxFileBytes}));
        auto length = static_cast<uLongf>(inflated.size());
        const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                      reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
        bytes = std::string_view(inflated).substr(0, status == Z_OK ? length : 0);
    }
    switch (list.listType) {
    case 'd': return AsDoubles<double>(bytes);
    case 'f': return AsDoubles<float>(bytes);
    case 'l': return AsDoubles<std::int64_t>(bytes);
    default: return AsDoubles<std::int32_t>(bytes);
    }
}

// "a: 1,2,3"
std::vector<double> DecodeTextList(std::string_view text)
{
    std::vector<double> numbers;
    for (std::size_t at = text.find(':'); at != std::string_view::npos;) {
        const std::size_t next = text.find(',', at + 1);
        if (const std::string_view word = Trim(text.substr(at + 1, next - at - 1)); !word.empty()) {
            numbers.push_back(ToNumber(word).value_or(0.0));
        }
        at = next;
    }
    return numbers;
}

class RecordReader {
public:
    RecordReader(std::string_view bytes, std::filesystem::path file) : m_bytes(bytes), m_file(std::move(file)) {}

    Record ReadAll()
    {
        Record root;
        if (IsBinary(m_bytes)) {
            Take(23);
            m_hasLongOffsets = TakeNumber<std::uint32_t>() >= 7500; // the version
            ReadBinaryChildren(root, m_bytes.size(), 0);
        } else {
            ReadTextChildren(root, 0);
        }
        return root;
    }

private:
    void Require(bool condition) const
    {
        if (!condition) {
            throw Error(m_file.string() + ": cannot be read as a model: it is damaged or cut short at byte " +
                        std::to_string(m_at));
        }
    }

    std::string_view Take(std::size_t count)
    {
        Require(count <= m_bytes.size() - m_at);
        m_at += count;
        return m_bytes.substr(m_at - count, count);
    }

    template <class Number>
    Number TakeNumber()
    {
        Number number{};
        Take(sizeof(number)).copy(reinterpret_cast<char*>(&number), sizeof(number));
        return number;
    }

    template <class Number>
    Value TakeWhole()
    {
        const auto whole = TakeNumber<Number>();
        return {.number = static_cast<double>(whole), .whole = whole};
    }

    Value TakeBinaryValue()
    {
        switch (const char type = Take(1).front()) {
        case 'B':
        case 'C':
        case 'Z': return TakeWhole<std::uint8_t>();
        case 'Y': return TakeWhole<std::int16_t>();
        case 'I': return TakeWhole<std::int32_t>();
        case 'L': return TakeWhole<std::int64_t>();
        case 'F': return {.number = TakeNumber<float>()};
        case 'D': return {.number = TakeNumber<double>()};
        case 'R':
        case 'S': return {.bytes = Take(TakeNumber<std::uint32_t>())};
        default: return {.bytes = Take(12 + LittleEndian32(m_bytes, m_at + 8)), .listType = type};
        }
    }

    // A record starts with where it ends, the count of its values and their length. One of all zeros ends a list.
    void ReadBinaryChildren(Record& parent, std::size_t parentEnd, int depth)
    {
        const auto takeSize = [&]() -> std::uint64_t {
            return m_hasLongOffsets ? TakeNumber<std::uint64_t>() : TakeNumber<std::uint32_t>();
        };
        while (m_at < parentEnd) {
            const std::uint64_t end = takeSize();
            const std::uint64_t values = takeSize();
            takeSize();
            if (end == 0) {
                return;
            }
            Record& record = parent.children.emplace_back(Record{Take(TakeNumber<std::uint8_t>())});
            for (std::uint64_t i = 0; i < values; ++i) {
                record.values.push_back(TakeBinaryValue());
            }
            Require(m_at <= end && end <= parentEnd && depth < kDeepestRecord);
            ReadBinaryChildren(record, end, depth + 1);
            m_at = end;
        }
    }

    // Skips these characters and comments, and gives the next one; 0 at the end.
    char PeekPast(std::string_view blanks)
    {
        while ((m_at = std::min(m_bytes.find_first_not_of(blanks, m_at), m_bytes.size())) < m_bytes.size()) {
            if (m_bytes[m_at] != ';') {
                return m_bytes[m_at];
            }
            m_at = m_bytes.find_first_of("\r\n", m_at);
        }
        return '\0';
    }

    std::string_view TakeUpTo(std::string_view ends)
    {
        return Take(std::min(m_bytes.find_first_of(ends, m_at), m_bytes.size()) - m_at);
    }

    Value TakeTextValue(char first)
    {
        if (first == '"' || first == '*') { // a string, or "*3 { a: 1,2,3 }"
            Take(1);
            const Value value{.bytes = TakeUpTo(first == '"' ? "\"" : "}"), .listType = first == '"' ? '\0' : 't'};
            Take(1);
            return value;
        }
        Value value{.bytes = Trim(TakeUpTo(",{}\r\n"))};
        value.number = ToNumber(value.bytes).value_or(0.0);
        std::from_chars(value.bytes.data(), value.bytes.data() + value.bytes.size(), value.whole);
        return value;
    }

    // "Name: value, value {", where a comma carries the values on to the next line.
    void ReadTextChildren(Record& parent, int depth)
    {
        constexpr std::string_view kAllBlanks = " \t\r\n,";
        Require(depth < kDeepestRecord);
        for (char next = PeekPast(kAllBlanks); next != '\0' && next != '}'; next = PeekPast(kAllBlanks)) {
            Record& record = parent.children.emplace_back(Record{Trim(TakeUpTo(":"))});
            Take(1);
            for (next = PeekPast(" \t"); next != '\0' && next != '{' && next != '}' && next != '\r' && next != '\n';) {
                if (next != ',') {
                    record.values.push_back(TakeTextValue(next));
                }
                next = PeekPast(PeekPast(" \t") == ',' ? kAllBlanks : " \t");
            }
            if (PeekPast(kAllBlanks) == '{') {
                Take(1);
                ReadTextChildren(record, depth + 1);
                Take(1);
            }
        }
    }

    std::string_view m_bytes;
    std::filesystem::path m_file;
    std::size_t m_at = 0;
    bool m_hasLongOffsets = false;
};

} // namespace

const Record& Record::Child(std::string_view childName) const
{
    static const Record kNone;
    const auto child = std::ranges::find(children, childName, &Record::name);
    return child != children.end() ? *child : kNone;
}

const Value& Record::At(std::size_t index) const
{
    static const Value kNone;
    return index < values.size() ? values[index] : kNone;
}

std::vector<double> Record::List(std::string_view childName) const
{
    const Value& list = Child(childName).At(0);
    if (list.listType == 0) {
        return {};
    }
    std::vector<double> numbers = list.listType == 't' ? DecodeTextList(list.bytes) : DecodeBinaryList(list);
    std::ranges::replace_if(numbers, [](double number) { return !std::isfinite(number); }, 0.0);
    return numbers;
}

bool IsFbx(std::string_view bytes, const std::filesystem::path& file)
{
    return IsBinary(bytes) || AsciiLower(file.extension().string()) == ".fbx";
}

bool IsBinary(std::string_view bytes)
{
    return bytes.starts_with("Kaydara FBX Binary");
}

Record ReadRecords(std::string_view bytes, const std::filesystem::path& file)
{
    return RecordReader(bytes, file).ReadAll();
}

} // namespace gnomon::fbx
