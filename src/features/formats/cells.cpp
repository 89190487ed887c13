#include "features/formats/cells.hpp"

#include <array>

#include "textui/text.hpp"

namespace connect4 {
namespace {

struct NamedCell {
    std::string_view name;
    char32_t cell;
};

constexpr auto CELL_WORDS = std::to_array<NamedCell>({{"none", ' '},
                                                      {"null", ' '},
                                                      {"nil", ' '},
                                                      {"nan", ' '},
                                                      {"empty", ' '},
                                                      {"red", 'R'},
                                                      {"yellow", 'Y'},
                                                      {"black", 'B'},
                                                      {"true", '1'},
                                                      {"false", '0'}});

/// A chat program's name for an emoji holds one of these words.
constexpr auto SHORTCODE_WORDS = std::to_array<NamedCell>(
    {{"red", U'🔴'},   {"yellow", U'🟡'}, {"white", U'⚪'},  {"black", U'⚫'}, {"blue", U'🔵'},
     {"green", U'🟢'}, {"orange", U'🟠'}, {"purple", U'🟣'}, {"x", U'❌'},     {"o", U'⭕'},
     {"zero", '0'},    {"one", '1'},      {"two", '2'},      {"three", '3'},   {"four", '4'},
     {"five", '5'},    {"six", '6'},      {"seven", '7'},    {"eight", '8'},   {"nine", '9'}});

constexpr char32_t KEYCAP = 0x20E3;

/// Takes a `:shortcode:` off the front of the text, if there is one.
std::optional<char32_t> takeShortcode(std::string_view& text) {
    const std::size_t end = text.starts_with(':') ? text.find(':', 1) : std::string_view::npos;
    if (end == std::string_view::npos) return std::nullopt;
    for (const std::string_view word : split(text.substr(1, end - 1), "_")) {
        const auto* known = std::ranges::find(SHORTCODE_WORDS, word, &NamedCell::name);
        if (known == SHORTCODE_WORDS.end()) continue;
        text.remove_prefix(end + 1);
        return known->cell;
    }
    return std::nullopt;
}

char32_t capitalOf(char32_t c) {
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
}

}  // namespace

std::optional<char32_t> cellOfWord(std::string_view word) {
    if (word.size() == 1 && (isDigit(word[0]) || isLetter(word[0]))) return capitalOf(word[0]);
    word = trimmed(word, " \t\"'");
    if (word.size() >= 2 && (word.front() == '[' || word.front() == '(') &&
        (word.back() == ']' || word.back() == ')')) {
        word = trimmed(word.substr(1, word.size() - 2));
    }
    if (word.empty()) return BLANK_CELL;

    if (word.ends_with("e+00")) word.remove_suffix(4);  // as numpy saves numbers
    const std::size_t point = std::min(word.find('.'), word.size());
    if (point > 0 && trimmed(word.substr(point), ".0").empty()) {
        const int number = parseInteger<int>(word.substr(0, point)).value_or(-2);
        if (number == -1) return MINUS_ONE;
        if (number >= 0 && number <= 9 && (point == 1 || !isDigit(word[0]))) return '0' + number;
    }
    if (const Cells run = cellsOfRun(word); run.size() == 1) return run[0];
    const auto* named = std::ranges::find(CELL_WORDS, lowerCase(word), &NamedCell::name);
    return named != CELL_WORDS.end() ? std::optional(named->cell) : std::nullopt;
}

Cells cellsOfRun(std::string_view run) {
    Cells cells;
    cells.reserve(run.size());
    while (!run.empty()) {
        const std::optional<char32_t> named = takeShortcode(run);
        const char32_t cell = named ? *named : capitalOf(takeCharacter(run));
        if (cell != KEYCAP) cells += cell;
    }
    return cells;
}

Cells distinctIn(std::u32string_view cells) {
    Cells distinct;
    for (const char32_t cell : cells) {
        if (!isOneOf(distinct, cell)) distinct += cell;
    }
    return distinct;
}

std::string shownCell(char32_t cell) {
    std::string text;
    appendCharacter(text, cell);
    return cell == MINUS_ONE ? "-1" : printable(text);
}

}  // namespace connect4
