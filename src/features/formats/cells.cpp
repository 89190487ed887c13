// From the symbols of a board to a position: which are discs, which way is up, and who is to move.
#include <algorithm>
#include <array>
#include <utility>

#include "features/formats/forms.hpp"
#include "features/formats/move_order.hpp"

namespace connect4 {
namespace {

constexpr std::u32string_view ALWAYS_EMPTY = U" ._-*·∙•□▫◻➖";
/// Empty if none of those is there and the counts allow it, the likeliest first.
constexpr std::u32string_view MAYBE_EMPTY = U"0⚪⬜○◯⚫⬛◼🔵🟦🔘EBO−";
/// Of two kinds of disc, the earlier here is taken for Red.
constexpr std::u32string_view USUAL_DISCS = U"RX🔴🟥❌01●⚪⬜🟠🟧⚫⬛B2−Y🟡🟨O⭕○◯🔵🟦🟢🟩🟣🟪";
constexpr std::u32string_view BLACK_WHEN_ALONE = U"B⚫⬛2−YO🟡🟨🔵🟦⭕";
constexpr std::u32string_view NUMBERS = U"0123456789−";

/// The symbols that a word stands for. The first is its cell in an array, and the last its emoji.
struct NamedSymbols {
    std::string_view name;
    std::u32string_view symbols;
};

constexpr auto NAMED_SYMBOLS = std::to_array<NamedSymbols>({{"red", U"R🟥🔴"},
                                                            {"yellow", U"Y🟨🟡"},
                                                            {"black", U"B●⬛⚫"},
                                                            {"white", U"W○◯⬜⚪"},
                                                            {"blue", U"B🟦🔵"},
                                                            {"green", U"G🟩🟢"},
                                                            {"orange", U"O🟧🟠"},
                                                            {"purple", U"P🟪🟣"},
                                                            {"x", U"X❌"},
                                                            {"o", U"O⭕"},
                                                            {"none", U" "},
                                                            {"null", U" "},
                                                            {"nil", U" "},
                                                            {"nan", U" "},
                                                            {"empty", U" "},
                                                            {"true", U"1"},
                                                            {"false", U"0"}});

std::u32string_view symbolsNamed(std::string_view word) {
    const auto* found = std::ranges::find(NAMED_SYMBOLS, lowerCase(word), &NamedSymbols::name);
    return found == NAMED_SYMBOLS.end() ? U"" : found->symbols;
}

char32_t capitalOf(char32_t c) {
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
}

Cells inCapitals(Cells cells) {
    std::ranges::transform(cells, cells.begin(), capitalOf);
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

/// Takes a chat program's name for an emoji, such as `:red_circle:`, off the front of the text.
std::optional<char32_t> takeShortcode(std::string_view& text) {
    const std::size_t end = text.starts_with(':') ? text.find(':', 1) : std::string_view::npos;
    if (end == std::string_view::npos) return std::nullopt;
    for (const std::string_view word : split(text.substr(1, end - 1), "_")) {
        if (symbolsNamed(word).empty()) continue;
        text.remove_prefix(end + 1);
        return symbolsNamed(word).back();
    }
    return std::nullopt;
}

/// The two kinds of disc, with 0 for a kind that is not on the board. All else is empty.
struct Discs {
    char32_t red = 0;
    char32_t black = 0;

    bool areAmong(std::u32string_view reds, std::u32string_view blacks) const {
        return (red == 0 || isOneOf(reds, red)) && (black == 0 || isOneOf(blacks, black));
    }
};

Discs discsOf(Cells symbols) {
    std::ranges::sort(symbols, {}, [](char32_t c) { return std::pair(USUAL_DISCS.find(c), c); });
    symbols.resize(2);
    if (symbols[1] == 0 && isOneOf(BLACK_WHEN_ALONE, symbols[0])) return {0, symbols[0]};
    return {symbols[0], symbols[1]};
}

/// The ways to tell discs from empty squares, the likeliest first.
std::vector<Discs> waysToReadSymbols(Cells symbols) {
    // Beside a dot, a heavier mark is a disc if a kind of disc is lacking.
    const bool heavyIsDisc = symbols.find_first_of(U"._-·") != Cells::npos && symbols.size() <= 3;
    const auto isEmpty = [&](char32_t cell) {
        return isOneOf(ALWAYS_EMPTY, cell) && !(heavyIsDisc && isOneOf(U"*•□", cell));
    };
    std::vector<Discs> ways;
    if (std::erase_if(symbols, isEmpty) == 0) {
        Cells candidates(MAYBE_EMPTY);
        if (symbols.size() == 3 && !hasOnly(symbols, NUMBERS)) candidates += symbols;
        for (const char32_t empty : candidates) {
            Cells rest = symbols;
            if (std::erase(rest, empty) > 0 && rest.size() <= 2) ways.push_back(discsOf(rest));
        }
    }
    if (symbols.size() <= 2) ways.push_back(discsOf(symbols));
    if (!ways.empty()) return ways;
    std::string list;
    for (const char32_t symbol : symbols.substr(0, 6)) list += ' ' + shownCell(symbol);
    throw BadInput("it needs an empty square and two kinds of disc, but its symbols are" + list);
}

struct Layout {
    bool byColumns = false;
    FirstRow first = FirstRow::TOP;

    friend bool operator==(const Layout&, const Layout&) = default;
};

std::vector<Layout> layoutsOf(Order order, const FormOptions& options) {
    using enum FirstRow;
    if (order == Order::ROWS_FROM_TOP) return {{false, TOP}};
    std::vector<Layout> layouts{{false, TOP}, {false, BOTTOM}, {true, BOTTOM}, {true, TOP}};
    std::erase_if(layouts, [&](Layout layout) {
        return layout.first != options.firstRow.value_or(layout.first) ||
               (order != Order::ANY && layout.byColumns != (order == Order::COLUMNS));
    });
    return layouts;
}

/// The discs of a board under one choice of symbols and layout.
struct Stacked {
    Discs discs;
    Layout layout;
    Stacks stacks{};
    std::optional<Square> floating{};
};

Stacked stackUp(const Cells& cells, Discs discs, Layout layout, const Rules& rules) {
    Stacked board{discs, layout};
    const int rows = static_cast<int>(cells.size()) / rules.columns();
    for (int column = 0; column < rules.columns(); ++column) {
        Stack& stack = board.stacks.at(column);
        for (int row = 0; row < rows && !board.floating; ++row) {
            const int line = layout.first == FirstRow::BOTTOM ? row : rows - 1 - row;
            const char32_t cell =
                cells[layout.byColumns ? column * rows + line : line * rules.columns() + column];
            if (cell != discs.red && cell != discs.black) continue;
            if (stack.height++ != row) board.floating = Square{column, row};
            if (cell == discs.red) stack.red |= 1U << row;
        }
    }
    return board;
}

/// The different boards in which no disc floats, under the first choice of symbols that has any.
std::vector<Stacked> soundBoards(const Cells& cells, const std::vector<Layout>& layouts,
                                 const Rules& rules) {
    std::vector<Discs> ways = waysToReadSymbols(distinctIn(cells));
    const auto isUneven = [&](Discs discs) {
        return std::abs(std::ranges::count(cells, discs.red) -
                        std::ranges::count(cells, discs.black)) > 1;
    };
    // If no counts fit, the likeliest way goes on, so that the refusal speaks of the counts.
    const Discs likeliest = ways[0];
    std::erase_if(ways, isUneven);
    if (ways.empty()) ways = {likeliest};
    for (const Discs discs : ways) {
        std::vector<Stacked> sound;
        for (const Layout layout : layouts) {
            const Stacked board = stackUp(cells, discs, layout, rules);
            if (!board.floating && (sound.empty() || board.stacks != sound[0].stacks))
                sound.push_back(board);
        }
        if (!sound.empty()) return sound;
    }
    const Square floating = stackUp(cells, ways[0], layouts[0], rules).floating.value_or(Square{});
    throw BadInput(
        fmt::format("a disc is floating in column {} from the left, row {} from the bottom",
                    floating.column + 1, floating.row + 1));
}

/// Where both ways fit, a picture or a flat list starts at the top, but programs print their
/// arrays of numbers either way.
void settleLayout(const std::vector<Stacked>& sound, bool isArrayOfNumbers, bool firstRowGiven,
                  std::vector<std::string>& notes) {
    const Layout layout = sound[0].layout;
    if (sound.size() > 1 && !firstRowGiven) {
        if (layout != Layout{} || isArrayOfNumbers) {
            throw BadInput("it is a different position either way up, and no disc floats in either",
                           Remedy::FIRST_ROW);
        }
        notes.emplace_back("Where a board fits either way up, it is read from the top row.");
    }
    if (layout == Layout{} || (firstRowGiven && !layout.byColumns)) return;
    notes.push_back(fmt::format("The board is read {} from the {}, since no disc floats that way.",
                                layout.byColumns ? "column by column" : "row by row",
                                layout.first == FirstRow::TOP ? "top" : "bottom"));
}

/// For a board on which both sides have as many discs, so that whoever began is to move.
Side whoBegan(const Stacked& board, bool redByConvention, const FormOptions& options,
              std::vector<std::string>& notes) {
    if (!options.unclear.empty()) {
        throw BadInput(options.unclear + " may say whose move it is, but is not understood",
                       Remedy::TO_MOVE);
    }
    if (redByConvention) return Side::RED;
    const auto couldBegin = [&](Side side) {
        return findMoveOrder(board.stacks, options.rules.columns(), side).search !=
               MoveOrder::Search::THERE_IS_NONE;
    };
    const bool red = couldBegin(Side::RED);
    if (red == couldBegin(Side::BLACK)) {
        throw BadInput("both sides have as many discs, so it does not show whose move it is",
                       Remedy::TO_MOVE);
    }
    const Side side = red ? Side::RED : Side::BLACK;
    notes.push_back(fmt::format("No game with {} first reaches the board, so {} is to move.",
                                nameOf(opponentOf(side)), nameOf(side)));
    return side;
}

Reading readStacked(const Stacked& board, bool isUci, const FormOptions& options,
                    std::vector<std::string> notes) {
    const Discs discs = board.discs;
    const bool ownColours = discs.areAmong(U"R🔴🟥", U"B⚫⬛");
    const bool redByConvention = ownColours || isUci || discs.areAmong(NUMBERS, NUMBERS);
    const int lead = redsLead(board.stacks);
    const std::optional<Side> stated = statedMover(options, discs.red, discs.black);
    if (!stated && lead == -1 && ownColours) {
        throw BadInput("impossible counts: Black has more discs, but Red moves first",
                       Remedy::TO_MOVE);
    }
    const Side behind = lead > 0 ? Side::BLACK : Side::RED;
    Side mover = stated.value_or(behind);
    if (!stated && lead == 0) mover = whoBegan(board, redByConvention, options, notes);
    if (!ownColours && !isOneOf(U"R🔴🟥", discs.red)) {
        const bool assumed = redByConvention && !stated && lead == 0;
        notes.push_back(discs.red == 0 ? shownCell(discs.black) + " is read as Black."
                                       : shownCell(discs.red) + " is read as Red" +
                                             (assumed ? ", and taken to have moved first." : "."));
    }
    Reading reading = readStacks(board.stacks, options.rules, mover);
    reading.notes = std::move(notes);
    return reading;
}

std::optional<Side> sideOf(std::string_view word, char32_t red, char32_t black) {
    const Cells symbols = Cells(symbolsNamed(word)) + cellOfWord(word).value_or(BLANK_CELL);
    for (const Cells& spelling : {symbols, inCapitals(symbols)}) {
        if (isOneOf(spelling, red)) return Side::RED;
        if (isOneOf(spelling, black)) return Side::BLACK;
    }
    const char32_t cell = capitalOf(symbols.back());
    if (isOneOf(U"RX1🔴🟥❌", cell)) return Side::RED;
    return isOneOf(BLACK_WHEN_ALONE, cell) ? std::optional(Side::BLACK) : std::nullopt;
}

}  // namespace

std::optional<char32_t> cellOfWord(std::string_view word) {
    word = trimmed(word, " \t\"'[](){}");
    if (word.empty()) return BLANK_CELL;
    if (word.size() == 1 && word[0] > ' ') return word[0];
    if (word.ends_with("e+00")) word.remove_suffix(4);  // as numpy saves numbers
    const std::optional<int> number =
        word.size() > 1 && isDigit(word[1]) && word[0] != '-' ? std::nullopt : numberIn(word);
    if (number == -1) return MINUS_ONE;
    if (number >= 0 && number <= 9) return '0' + number.value_or(0);
    if (const auto named = symbolsNamed(word); !named.empty()) return named.front();
    const Cells run = cellsOfRun(word);
    return run.size() == 1 ? std::optional(run[0]) : std::nullopt;
}

char32_t squareIn(std::string_view word) {
    const std::optional<char32_t> cell = cellOfWord(word);
    if (!cell) throw BadInput(inQuotes(word) + " is not a square");
    return *cell;
}

Cells checkedRow(const Cells& row, const Rules& rules) {
    if (std::ssize(row) == rules.columns()) return row;
    throw BadInput(
        fmt::format("a row has {} columns, but the board has {}", row.size(), rules.columns()),
        Remedy::COLUMNS);
}

BadInput wrongRowCount(std::size_t rows, const Rules& rules) {
    return BadInput(fmt::format("it has {}, but the board has {}; write them all",
                                counted(rows, "row"), rules.rows()),
                    Remedy::ROWS);
}

Cells cellsOfRun(std::string_view run) {
    // These only change how the character before them is drawn.
    constexpr std::u32string_view MODIFIERS = U"\u20E3\uFE0F";
    Cells cells;
    while (!run.empty()) {
        const std::optional<char32_t> named = takeShortcode(run);
        const char32_t cell = named ? *named : takeCharacter(run);
        if (!isOneOf(MODIFIERS, cell)) cells += cell == 0 ? REPLACEMENT_CHARACTER : cell;
    }
    return cells;
}

bool hasUsualSymbols(const Cells& cells) {
    return hasOnly(inCapitals(cells),
                   Cells(ALWAYS_EMPTY) + Cells(MAYBE_EMPTY) + Cells(USUAL_DISCS) + U'#');
}

bool looksLikeSquares(std::u32string_view cells) {
    Cells symbols;
    for (const char32_t cell : cells) {
        if (!isOneOf(symbols, capitalOf(cell))) symbols += capitalOf(cell);
        if (symbols.size() > 4) return false;
    }
    if (hasOnly(symbols, NUMBERS)) return isOneOf(symbols, '0') && hasOnly(symbols, U"012−");
    // A fourth symbol may mark a square, but D_Red is a move.
    if (symbols.size() == 4 && isOneOf(symbols, '_')) return false;
    if (symbols.find_first_of(ALWAYS_EMPTY) != Cells::npos)
        return symbols.find_first_of(U"3456789") == Cells::npos;
    return symbols.size() <= 3 && hasUsualSymbols(symbols);
}

bool namesASide(std::string_view word) {
    const std::optional<char32_t> cell = cellOfWord(word);
    return cell && !isOneOf(U" ._-3456789", *cell);
}

std::optional<Side> statedMover(const FormOptions& options, char32_t red, char32_t black) {
    std::optional<Side> stated;
    for (const std::string& word : options.movers) {
        const std::optional<Side> side = sideOf(word, red, black);
        if (!side) throw BadInput(inQuotes(word) + " is said to move, but is neither side");
        if (stated && stated != side) {
            throw BadInput(fmt::format("both {} and {} are said to move",
                                       inQuotes(options.movers.front()), inQuotes(word)));
        }
        stated = side;
    }
    return stated;
}

Reading readCells(Cells cells, Order order, const FormOptions& options) {
    // The UCI data set has b for blank and x beginning, and lists each column from the bottom.
    const bool isUci = isOneOf(inCapitals(cells), 'B') && hasOnly(inCapitals(cells), U"BXO");
    // Case tells the sides apart only where nothing else does.
    if (distinctIn(cells).size() != 3 || distinctIn(inCapitals(cells)).size() != 2)
        cells = inCapitals(cells);
    std::vector<Layout> layouts = layoutsOf(order, options);
    const bool isUciRow = isUci && order == Order::ANY && !options.firstRow;
    if (isUciRow) layouts = {{true, FirstRow::BOTTOM}};

    const std::vector<Stacked> sound = soundBoards(cells, layouts, options.rules);
    std::vector<std::string> notes;
    const bool isArrayOfNumbers = order != Order::ANY && hasOnly(cells, NUMBERS);
    if (!isUciRow) settleLayout(sound, isArrayOfNumbers, options.firstRow.has_value(), notes);
    return readStacked(sound[0], isUci, options, std::move(notes));
}

}  // namespace connect4
