#include "textui/storage/fields.hpp"

#include <fmt/format.h>

#include "textui/text.hpp"

namespace connect4 {
namespace {

/// What an editor or a spreadsheet may leave around and between the words.
constexpr std::string_view FILLER = " \t,;:=\"";

auto firstContent(const std::vector<TextLine>& lines) {
    return std::ranges::find_if(lines, [](const TextLine& line) { return !isBlank(line.text); });
}

}  // namespace

int Field::number(int least, int most) const {
    return readWith([&](const std::string& text) { return readInteger(text, least, most, key); });
}

bool Field::yesOrNo() const {
    const std::string lower = lowerCase(value);
    if (lower == "yes" || lower == "true") return true;
    if (lower == "no" || lower == "false") return false;
    throw line.error(fmt::format("{} must be yes or no, not {}", key, inQuotes(value)));
}

std::string escaped(std::string_view text) {
    std::string value;
    while (!text.empty()) {
        const std::string_view rest = text;
        const char32_t character = takeCharacter(text);
        const std::string_view bytes = rest.substr(0, rest.size() - text.size());
        const bool atEdge = value.empty() || text.empty();
        const bool safe = character != '%' && character != '#' && printable(bytes) == bytes &&
                          plainText(bytes) == bytes && !(atEdge && trimmed(bytes, FILLER).empty());
        for (const unsigned char byte : bytes) {
            value += safe ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
        }
    }
    return value;
}

std::string unescaped(std::string_view value) {
    std::string text;
    while (!value.empty()) {
        unsigned char byte = 0;
        const bool coded = value.size() > 2 && value[0] == '%' &&
                           std::from_chars(&value[1], &value[2] + 1, byte, 16).ptr == &value[2] + 1;
        text += coded ? static_cast<char>(byte) : value[0];
        value.remove_prefix(coded ? 3 : 1);
    }
    return text;
}

Field fieldOf(const TextLine& line) {
    const std::string_view text = trimmed(line.text, FILLER);
    const std::string_view key = text.substr(0, text.find_first_of(FILLER));
    const std::string_view value = trimmed(line.text, " \t,;\"");
    const std::size_t start = value.find(key) + key.size();
    const std::size_t first = std::min(value.find_first_not_of(FILLER, start), value.size());
    return {line, lowerCase(key), std::string(value.substr(first))};
}

bool hasHeader(const std::vector<TextLine>& lines) {
    const auto first = firstContent(lines);
    return first != lines.end() && fieldOf(*first).key == "connect4";
}

std::vector<Field> readFields(const std::vector<TextLine>& lines, const std::string& kind,
                              int version) {
    const auto first = firstContent(lines);
    if (first == lines.end()) throw BadInput("the file is empty");
    const std::string header = lowerCase(first->text);
    const std::vector<std::string_view> words = split(header, FILLER);
    if (words.size() != 3 || words[0] != "connect4" || words[1] != kind || !allDigits(words[2]) ||
        parseInteger<int>(words[2]) == 0) {
        throw first->error(fmt::format("expected \"connect4 {} {}\", not {}", kind, version,
                                       inQuotes(first->text)));
    }
    if (parseInteger<int>(words[2]).value_or(INT32_MAX) > version) {
        throw first->error(
            fmt::format("the file is from a newer version of connect4 (format {}, "
                        "and this one reads {})",
                        printable(words[2]), version));
    }
    std::vector<Field> fields;
    for (auto line = first + 1; line != lines.end(); ++line) {
        if (!isBlank(line->text)) fields.push_back(fieldOf(*line));
    }
    return fields;
}

}  // namespace connect4
