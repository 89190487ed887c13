// From the symbols of a board to a position: which are discs, which way is up, and who is to move.
#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::u32string_view ALWAYS_EMPTY = U" ._-*·∙•□▫◻➖";
/// Empty if none of those is there and the counts allow it, the likeliest first.
constexpr std::u32string_view MAYBE_EMPTY = U"0⚪⬜○◯⚫⬛◼🔵🟦🔘EBO−";
/// Of two kinds of disc, the earlier here is taken for Red.
constexpr std::u32string_view USUAL_DISCS = U"RX🔴🟥❌01●⚪⬜🟠🟧⚫⬛B2−Y🟡🟨O⭕○◯🔵🟦🟢🟩🟣🟪";
constexpr std::u32string_view BLACK_WHEN_ALONE = U"B⚫⬛2−YO🟡🟨🔵🟦⭕";
/// The last stands for -1.
constexpr std::u32string_view NUMBERS = U"0123456789−";

/// The symbols that words stand for. The first is their cell in an array, and the last their emoji.
constexpr auto NAMED_SYMBOLS = std::to_array<std::pair<std::string_view, std::u32string_view>>({
    {"none null nil nan empty", U" "},
    {"red", U"R🟥🔴"},
    {"yellow", U"Y🟨🟡"},
    {"black", U"B●⬛⚫"},
    {"white", U"W○◯⬜⚪"},
    {"blue", U"B🟦🔵"},
    {"green", U"G🟩🟢"},
    {"x", U"X❌"},
    {"o", U"O⭕"},
    {"true", U"1"},
    {"false", U"0"},
});

std::u32string_view symbolsNamed(std::string_view word) {
    const std::string lower = lowerCase(word);
    for (const auto& [names, symbols] : NAMED_SYMBOLS) {
        if (isListed(lower, names)) return symbols;
    }
    return U"";
}

Cells inCapitals(Cells cells) {
    for (char32_t& cell : cells) cell = cell >= 'a' && cell <= 'z' ? cell - 'a' + 'A' : cell;
    return cells;
}

/// The first few kinds of symbol, which are more than a board has.
Cells kindsIn(std::u32string_view cells) {
    Cells kinds;
    for (const char32_t cell : cells) {
        if (kinds.size() < 8 && !isOneOf(kinds, cell)) kinds += cell;
    }
    return kinds;
}

std::string shownCell(char32_t cell) {
    if (cell == ' ') return "a blank";
    std::string text;
    appendCharacter(text, cell);
    return cell == NUMBERS.back() ? "-1" : printable(text);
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

    explicit Discs(Cells symbols) {
        std::ranges::sort(symbols, {},
                          [](char32_t c) { return std::pair(USUAL_DISCS.find(c), c); });
        symbols.resize(2);
        red = symbols[0];
        black = symbols[1];
        if (black == 0 && isOneOf(BLACK_WHEN_ALONE, red)) std::swap(red, black);
    }

    bool has(char32_t cell) const { return cell == red || cell == black; }
    bool areAmong(std::u32string_view reds, std::u32string_view blacks) const {
        return (red == 0 || isOneOf(reds, red)) && (black == 0 || isOneOf(blacks, black));
    }
    bool areRedAndBlack() const { return areAmong(U"R🔴🟥", U"B⚫⬛"); }
    std::ptrdiff_t redsLead(const Cells& cells) const {
        return std::ranges::count(cells, red) - std::ranges::count(cells, black);
    }
};

/// The ways to tell discs from empty squares, the likeliest first.
std::vector<Discs> waysToReadSymbols(const Cells& all, bool isWholeBoard) {
    // Beside a dot, a heavier mark is a disc if a kind of disc is lacking.
    const bool heavyIsDisc = all.find_first_of(U"._-·") != Cells::npos && all.size() <= 3;
    const auto isEmpty = [&](char32_t cell) {
        return isOneOf(ALWAYS_EMPTY, cell) && !(heavyIsDisc && isOneOf(U"*•□", cell));
    };
    std::vector<Discs> ways;
    Cells symbols = all;
    if (std::erase_if(symbols, isEmpty) == 0) {
        const bool mayBeAny = !hasOnly(symbols, NUMBERS) && (isWholeBoard || symbols.size() == 3);
        for (const char32_t empty : Cells(MAYBE_EMPTY) + (mayBeAny ? symbols : U"")) {
            Cells rest = symbols;
            if (std::erase(rest, empty) > 0 && rest.size() <= 2) ways.emplace_back(rest);
        }
    }
    if (symbols.size() <= 2) ways.emplace_back(symbols);
    if (!ways.empty()) return ways;
    throw BadInput("it needs an empty square and two kinds of disc, but its symbols are " +
                   listed(all, shownCell));
}

/// One way in which the squares may follow each other.
struct Layout {
    bool byColumns;
    FirstRow first;
    /// Row by row from the bottom.
    Cells squares{};
};

std::vector<Layout> layoutsOf(const Cells& cells, Order order, const FormOptions& options) {
    using enum FirstRow;
    const int columns = options.rules.columns();
    const int rows = static_cast<int>(cells.size()) / columns;
    const std::optional<FirstRow> first = order == Order::ROWS_FROM_TOP ? TOP : options.firstRow;
    std::vector<Layout> layouts{{false, TOP}, {false, BOTTOM}, {true, BOTTOM}, {true, TOP}};
    std::erase_if(layouts, [&](const Layout& layout) {
        return layout.first != first.value_or(layout.first) ||
               (order != Order::ANY && layout.byColumns != (order == Order::COLUMNS));
    });
    for (Layout& layout : layouts) {
        layout.squares.resize(cells.size());
        for (int at = 0; at < rows * columns; ++at) {
            const int line = layout.first == BOTTOM ? at / columns : rows - 1 - at / columns;
            const int column = at % columns;
            layout.squares[at] =
                cells[layout.byColumns ? column * rows + line : line * columns + column];
        }
    }
    return layouts;
}

/// Where both ways fit, a picture or a flat list starts at the top, but programs print their
/// arrays of numbers either way. Returns a note on the choice, if it needs one.
std::vector<std::string> checkLayout(const std::vector<Layout>& sound, Order order,
                                     bool firstRowGiven) {
    const Layout& layout = sound[0];
    const bool isUsual = !layout.byColumns && (layout.first == FirstRow::TOP || firstRowGiven);
    const auto differs = [&](const Layout& other) { return other.squares != layout.squares; };
    if (!firstRowGiven && std::ranges::any_of(sound, differs)) {
        if (isUsual && (order == Order::ANY || !hasOnly(layout.squares, NUMBERS)))
            return {"Where a board fits either way up, it is read from the top row."};
        throw BadInput(
            "it is a different position either way up, and no disc floats in either; say which "
            "with --first-row top or --first-row bottom");
    }
    if (isUsual) return {};
    return {fmt::format("The board is read {} from the {}, since no disc floats that way.",
                        layout.byColumns ? "column by column" : "row by row",
                        layout.first == FirstRow::TOP ? "top" : "bottom")};
}

/// The Board checks gravity, the counts and the lines, and says what is wrong with them.
Reading readSquares(const Cells& squares, Discs discs, const Rules& rules, Side mover) {
    const Board empty = analysisBoard(rules);
    const Player* const red = empty.player(Side::RED);
    const Player* const black = empty.player(Side::BLACK);
    Board::Grid grid = empty.grid();
    for (int at = 0; at < std::ssize(squares); ++at) {
        if (!discs.has(squares[at])) continue;
        grid[at / rules.columns()][at % rules.columns()] = squares[at] == discs.red ? red : black;
    }
    return withMoveOrder(fromInput<Board>(red, black, grid, mover, rules));
}

/// Says who is to move on a board that does not state it, or throws.
Side unstatedMover(const Cells& squares, Discs discs, bool redBeginsByConvention,
                   const FormOptions& options) {
    const auto refuse = [](const std::string& cause) {
        throw BadInput(cause + "; say whose it is with a line such as \"X to move\", or --to-move");
    };
    const std::ptrdiff_t lead = discs.redsLead(squares);
    if (lead == -1 && discs.areRedAndBlack())
        refuse("impossible counts: Black has more discs, but Red makes the first move");
    if (lead != 0) return lead > 0 ? Side::BLACK : Side::RED;
    if (!options.unclear.empty())
        refuse(options.unclear + " may say whose move it is, but is not understood");
    if (redBeginsByConvention) return Side::RED;
    const auto couldBegin = [&](Side side) {
        const auto game =
            tryToRead([&] { return readSquares(squares, discs, options.rules, side); });
        return game && !game->isUnreachable;
    };
    const bool red = couldBegin(Side::RED);
    if (red == couldBegin(Side::BLACK))
        refuse("both sides have as many discs, so it does not show whose move it is");
    return red ? Side::RED : Side::BLACK;
}

std::optional<Side> sideOf(std::string_view word, char32_t red, char32_t black) {
    const Cells symbols = Cells(symbolsNamed(word)) + cellOfWord(word).value_or(' ');
    for (const Cells& spelling : {symbols, inCapitals(symbols)}) {
        if (isOneOf(spelling, red)) return Side::RED;
        if (isOneOf(spelling, black)) return Side::BLACK;
    }
    const char32_t cell = inCapitals(symbols).back();
    if (isOneOf(U"RX1🔴🟥❌", cell)) return Side::RED;
    return isOneOf(BLACK_WHEN_ALONE, cell) ? std::optional(Side::BLACK) : std::nullopt;
}

}  // namespace

std::optional<char32_t> cellOfWord(std::string_view word) {
    word = trimmed(word, " \t\"'[](){}");
    if (word.empty()) return ' ';
    if (word.size() == 1 && word[0] > ' ') return word[0];
    if (word.ends_with("e+00")) word.remove_suffix(4);  // as numpy saves numbers
    const bool isRun = word.size() > 1 && isDigit(word[1]) && word[0] != '-';
    if (const int number = numberIn(word).value_or(-2); !isRun && number >= -1 && number <= 9)
        return number == -1 ? NUMBERS.back() : NUMBERS[number];
    if (const auto named = symbolsNamed(word); !named.empty()) return named.front();
    const Cells run = cellsOfRun(word);
    return run.size() == 1 ? std::optional(run[0]) : std::nullopt;
}

Cells cellsOfRun(std::string_view run) {
    Cells cells;
    while (!run.empty()) {
        const std::optional<char32_t> named = takeShortcode(run);
        const char32_t cell = named ? *named : takeCharacter(run);
        // These only change how the character before them is drawn.
        if (!isOneOf(U"\u20E3\uFE0F", cell)) cells += cell == 0 ? REPLACEMENT_CHARACTER : cell;
    }
    return cells;
}

bool hasUsualSymbols(const Cells& cells) {
    return hasOnly(inCapitals(cells),
                   Cells(ALWAYS_EMPTY) + Cells(MAYBE_EMPTY) + Cells(USUAL_DISCS) + U'#');
}

bool looksLikeSquares(std::u32string_view cells) {
    const Cells symbols = kindsIn(inCapitals(Cells(cells)));
    if (hasOnly(symbols, NUMBERS)) return isOneOf(symbols, '0') && hasOnly(symbols, U"012−");
    // A fourth symbol may mark a square, but D_Red is a move.
    if (symbols.size() > (isOneOf(symbols, '_') ? 3 : 4)) return false;
    if (symbols.find_first_of(ALWAYS_EMPTY) != Cells::npos)
        return symbols.find_first_of(U"3456789") == Cells::npos;
    return symbols.size() <= 3 && hasUsualSymbols(symbols);
}

Cells joinRows(const std::vector<Cells>& rows, std::ptrdiff_t wanted, const Rules& rules) {
    Cells cells;
    for (const Cells& row : rows) {
        cells += row;
        if (std::ssize(row) == rules.columns()) continue;
        throw BadInput(fmt::format("a row has {} columns, but the board has {}; see --columns",
                                   row.size(), rules.columns()));
    }
    if (std::ssize(rows) == wanted) return cells;
    throw BadInput(fmt::format("it has {}, but the board has {}; write them all, or use --rows",
                               counted(rows.size(), "row"), rules.rows()));
}

bool namesASide(std::string_view word) {
    return !isOneOf(U" ._-3456789", cellOfWord(word).value_or(' '));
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
    // Case tells the sides apart only where nothing else does.
    const Cells capitals = inCapitals(cells);
    if (kindsIn(cells).size() != 3 || kindsIn(capitals).size() != 2) cells = capitals;
    // The UCI data set has b for blank and x beginning, and lists each column from the bottom.
    const bool isUci = isOneOf(capitals, 'B') && hasOnly(capitals, U"BXO");
    const bool isUciRow = isUci && order == Order::ANY && !options.firstRow;
    std::vector<Layout> layouts = layoutsOf(cells, order, options);
    if (isUciRow) layouts = {layouts[2]};  // by columns, from the bottom

    const auto floats = [&](const Discs& discs, const Layout& layout) {
        const auto isHeld = [&](char32_t above, char32_t below) {
            return !discs.has(above) || discs.has(below);
        };
        const Cells& squares = layout.squares;
        return !std::equal(squares.begin() + options.rules.columns(), squares.end(),
                           squares.begin(), isHeld);
    };
    const auto fits = [&](const Discs& discs) {
        return std::abs(discs.redsLead(cells)) <= 1 &&
               !std::ranges::all_of(layouts, std::bind_front(floats, discs));
    };
    const std::vector<Discs> ways =
        waysToReadSymbols(kindsIn(cells), std::ssize(cells) == options.rules.squares());
    const auto found = std::ranges::find_if(ways, fits);
    // If none fits, the Board says what is wrong with the likeliest.
    const Discs discs = found == ways.end() ? ways[0] : *found;
    const Cells likeliest = layouts[0].squares;
    std::erase_if(layouts, std::bind_front(floats, discs));
    if (layouts.empty()) return readSquares(likeliest, discs, options.rules, Side::RED);

    std::vector<std::string> notes;
    if (!isUciRow) notes = checkLayout(layouts, order, options.firstRow.has_value());
    const Cells& squares = layouts[0].squares;
    const bool ownColours = discs.areRedAndBlack();
    const bool redBegins = ownColours || isUci || discs.areAmong(NUMBERS, NUMBERS);
    const std::optional<Side> stated = statedMover(options, discs.red, discs.black);
    const Side mover = stated ? *stated : unstatedMover(squares, discs, redBegins, options);
    if (!ownColours && !isOneOf(U"R🔴🟥", discs.red)) {
        notes.push_back(discs.red == 0 ? shownCell(discs.black) + " is read as Black."
                                       : shownCell(discs.red) + " is read as Red.");
    }
    if (!stated && !ownColours && discs.redsLead(cells) == 0) {
        notes.push_back(nameOf(mover) + " is taken to have moved first" +
                        (redBegins ? "." : ", since no other game reaches the board."));
    }
    Reading reading = readSquares(squares, discs, options.rules, mover);
    reading.notes = std::move(notes);
    return reading;
}

}  // namespace connect4
