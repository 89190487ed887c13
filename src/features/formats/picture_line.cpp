#include "features/formats/picture_line.hpp"

#include <algorithm>
#include <vector>

#include "board/rules.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Role = PictureLine::Role;

constexpr std::size_t FEWEST_CELLS = Rules::MIN_COLUMNS;
/// With a label at each end.
constexpr std::size_t MAX_CELLS = Rules::MAX_COLUMNS + 2;

/// Symbols that frame a row, though they could be squares.
constexpr std::u32string_view WALLS = U"#🟦🟫";

/// Without colour codes, and with one kind of upright bar.
std::string withPlainFrame(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        if (text.starts_with("\x1b[")) {
            text.remove_prefix(std::min(text.find('m'), text.size() - 1) + 1);
            continue;
        }
        const char32_t character = takeCharacter(text);
        appendCharacter(plain, isOneOf(U"│┃║¦", character) ? U'|' : character);
    }
    return plain;
}

/// With the empty pieces.
std::vector<std::string_view> piecesOf(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos;
         end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

/// A square between bars may be padded, as in `___` and `_X_`.
std::optional<char32_t> cellBetweenBars(std::string_view piece) {
    if (const std::optional<char32_t> cell = cellOfWord(piece)) return cell;
    if (trimmed(piece, " _").empty()) return '_';
    if (trimmed(piece, " -:").empty()) return std::nullopt;  // part of a rule
    return cellOfWord(trimmed(piece, " _"));
}

Cells cellsOfPieces(const std::vector<std::string_view>& pieces) {
    Cells cells;
    for (const std::string_view piece : pieces) {
        const std::optional<char32_t> cell = cellBetweenBars(piece);
        if (!cell) return {};
        cells += *cell;
    }
    return cells;
}

/// Other text may stand beside a board, so this is the longest stretch that could be a row.
Cells cellsAmongWords(std::string_view text) {
    Cells longest;
    Cells stretch;
    for (const std::string_view word : split(text, " \t()[]")) {
        const std::optional<char32_t> cell = cellOfWord(word);
        if (cell) {
            stretch += *cell;
        } else {
            stretch.clear();
        }
        const Cells run = cell ? Cells{} : cellsOfRun(word);
        const bool runIsRow =
            std::ranges::count_if(run, isUsualCell) + 2 >= std::ssize(run) || word == text;
        if (runIsRow && run.size() > longest.size()) longest = run;
        if (stretch.size() > longest.size()) longest = stretch;
    }
    return longest;
}

/// `[ ][X][O]` or `( ) (R)`.
Cells cellsInBrackets(std::string_view text) {
    Cells cells;
    for (std::size_t open = text.find_first_of("[("); open != std::string_view::npos;
         open = text.find_first_of("[(", open + 1)) {
        const std::optional<char32_t> cell =
            cellOfWord(text.substr(open + 1, text.find_first_of("])", open) - open - 1));
        if (!cell) return {};
        cells += *cell;
    }
    return cells;
}

Cells cellsWithoutBars(std::string_view text) {
    if (const Cells cells = cellsInBrackets(text); cells.size() >= FEWEST_CELLS) return cells;
    if (const std::size_t label = text.find(": ["); label != std::string_view::npos)
        text.remove_prefix(label + 2);
    if (text.find_first_of("[{(") == 0) text = trimmed(text, "[]{}(),; ");
    for (const char separator : {',', ';', '\t'}) {
        if (std::ranges::count(text, separator) + 1 < std::ptrdiff_t{FEWEST_CELLS}) continue;
        return cellsOfPieces(piecesOf(text, separator));
    }
    return cellsAmongWords(text);
}

/// Inside a frame, spaces may be squares. Each then has the same number of characters.
Cells cellsByPlace(std::string_view inside, int columns) {
    const Cells characters = cellsOfRun(inside);
    const auto pitch = static_cast<int>((characters.size() + 1) / columns);
    const int margin = std::max(0, static_cast<int>(characters.size()) - pitch * columns);
    if (pitch == 0 || margin > 2) return {};
    Cells cells(columns, BLANK_CELL);
    for (int at = 0; at < std::ssize(characters); ++at) {
        if (characters[at] == ' ') continue;
        const int column = (at - (margin + 1) / 2) / pitch;
        if (column < 0 || column >= columns || cells[column] != BLANK_CELL) return {};
        cells[column] = characters[at];
    }
    return cells;
}

Cells cellsOfLine(std::string_view text, int columns) {
    std::vector<std::string_view> pieces = piecesOf(text, '|');
    if (pieces.size() == 1) return cellsWithoutBars(text);
    if (pieces.size() < FEWEST_CELLS) {
        const std::string_view inside =
            pieces.size() == 3 ? pieces[1] : std::ranges::max(pieces, {}, &std::string_view::size);
        const Cells cells = cellsWithoutBars(trimmed(inside));
        const bool hasBlanks =
            std::ssize(cells) < columns &&
            std::ranges::none_of(cells, [](char32_t c) { return isOneOf(ALWAYS_EMPTY, c); });
        return hasBlanks && pieces.size() == 3 ? cellsByPlace(inside, columns) : cells;
    }
    // What lies outside the outer bars is a label, unless there are no outer bars.
    if (std::ssize(pieces) != columns) {
        pieces.pop_back();
        const bool firstIsSquare = std::ssize(pieces) == columns;
        if (!firstIsSquare) pieces.erase(pieces.begin());
    }
    return cellsOfPieces(pieces);
}

bool isLabels(std::u32string_view cells) {
    while (cells.starts_with(BLANK_CELL)) cells.remove_prefix(1);
    if (cells.size() < FEWEST_CELLS || !isOneOf(U"01A", cells[0])) return false;
    for (std::size_t i = 1; i < std::min<std::size_t>(cells.size(), 9); ++i) {
        if (cells[i] != cells[0] + i) return false;
    }
    return cells.size() <= MAX_CELLS + 3;
}

bool isDecoration(std::string_view text) {
    const Cells characters = cellsOfRun(text);
    return characters.size() > 2 && std::ranges::all_of(characters, [](char32_t c) {
               return isOneOf(U"+-=_|`´'~^/\\: \t‾¯", c) || (c >= U'─' && c <= U'▟');
           });
}

Role roleOfRow(const Cells& cells, std::string_view text, int columns) {
    std::u32string_view inner = cells;
    const auto couldBeLabel = [](char32_t c) {
        return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'I');
    };
    if (std::ssize(inner) > columns && couldBeLabel(inner.front())) inner.remove_prefix(1);
    if (std::ssize(cells) > columns && couldBeLabel(inner.back())) inner.remove_suffix(1);

    const Cells symbols = distinctIn(inner);
    const auto among = [&](std::u32string_view set) {
        return symbols.find_first_not_of(set) == Cells::npos;
    };
    const bool fits = std::ssize(inner) >= columns - 1 && std::ssize(inner) <= columns;
    if (symbols.size() > 4 || symbols.find_first_of(U"3456789") != Cells::npos) return Role::OTHER;
    if (among(U"-_") && symbols.size() == 1) return fits ? Role::RULE_OR_ROW : Role::DECORATION;
    if (!std::ranges::all_of(symbols, isUsualCell))
        return fits && symbols.size() <= 3 && !isDecoration(text) ? Role::STRANGE_ROW : Role::OTHER;

    const bool framed = text.starts_with('|');
    if (among(U" ") && !framed && text.find_first_of("|[(") == std::string_view::npos)
        return Role::OTHER;
    if (!framed && !among(U" ") && (among(U"012− -") || among(U"BE "))) return Role::WEAK_ROW;
    return fits || !allLetters(text) ? Role::ROW : Role::OTHER;  // a word such as "boxy" is no row
}

}  // namespace

PictureLine pictureLineOf(std::string_view text, int columns) {
    constexpr std::size_t LONGEST_ROW = 400;
    if (text.size() > LONGEST_ROW) return {};
    while (text.starts_with("> ")) text.remove_prefix(2);  // quoted in a message
    const std::string plain = withPlainFrame(text);
    Cells cells = cellsOfLine(plain, columns);
    if (std::ssize(cells) == columns + 2 && cells.front() == cells.back() &&
        isOneOf(WALLS, cells.front())) {
        if (distinctIn(cells).size() == 1) return {Role::DECORATION};
        cells = cells.substr(1, columns);
    }
    if (isLabels(cells)) return {Role::LABELS};
    if (cells.size() >= FEWEST_CELLS && cells.size() <= MAX_CELLS) {
        if (const Role role = roleOfRow(cells, plain, columns); role != Role::OTHER)
            return {role, cells};
    }
    if (isDecoration(plain)) return {Role::DECORATION};
    // Labels may be set into the frame.
    Cells marks = cellsOfRun(plain);
    std::erase_if(marks,
                  [](char32_t c) { return isOneOf(U"+-=_|[], ", c) || (c >= U'─' && c <= U'▟'); });
    return {isLabels(marks) ? Role::LABELS : Role::OTHER};
}

bool isRowWithHashes(std::string_view text, int columns) {
    if (text.find('#') == std::string_view::npos) return false;
    const PictureLine line = pictureLineOf(text, columns);
    const bool isWalled = text.starts_with('#') && text.ends_with('#');
    return line.isRow() && std::ssize(line.cells) == columns &&
           (isWalled || isOneOf(line.cells, '#')) &&
           line.cells.find_first_of(U".·XO") != Cells::npos &&
           std::ranges::all_of(line.cells, [](char32_t c) { return c == '#' || isUsualCell(c); });
}

bool isSpoiltRow(std::string_view text) {
    const auto marks = std::ranges::count_if(text, [](char c) { return c == '.' || c == '|'; });
    return marks >= 3 && text.size() <= 5 * MAX_CELLS && !isDigit(text[0]) &&
           std::ranges::count_if(text, isLetter) <= std::ptrdiff_t{MAX_CELLS} &&
           text.find('/') == std::string_view::npos &&
           std::ranges::count(text, '.') <= std::ptrdiff_t{MAX_CELLS};
}

}  // namespace connect4
