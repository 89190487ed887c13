#include "features/formats/cell_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "features/formats/mover.hpp"
#include "features/formats/stacked_board.hpp"

namespace connect4 {
namespace {

using Form = CellBoard::Form;

/// The two kinds of disc. Every other symbol is an empty square.
struct Discs {
    char32_t red = 0;
    char32_t black = 0;
};

struct Layout {
    bool byColumns;
    FirstRow first;
};

struct Laid {
    Layout layout;
    Stacks stacks;
};

std::vector<Layout> layoutsOf(Form form, std::optional<FirstRow> first) {
    using enum FirstRow;
    if (form == Form::UCI) return {{true, BOTTOM}};
    if (form == Form::KAGGLE || form == Form::BOTTOM_ROWS) return {{false, TOP}};
    std::vector<Layout> layouts{{false, TOP}, {false, BOTTOM}, {true, BOTTOM}, {true, TOP}};
    std::erase_if(layouts, [&](Layout layout) {
        return layout.first != first.value_or(layout.first) ||
               (form != Form::FLAT && layout.byColumns != (form == Form::COLUMNS));
    });
    return layouts;
}

char32_t cellAt(const Cells& cells, Layout layout, const Rules& rules, Square square) {
    const int row = layout.first == FirstRow::BOTTOM ? square.row : rules.rows() - 1 - square.row;
    return cells[layout.byColumns ? square.column * rules.rows() + row
                                  : row * rules.columns() + square.column];
}

/// Returns the first floating disc, if there is one.
std::optional<Square> stackUp(const Cells& cells, Discs discs, const Rules& rules, Laid& laid) {
    for (int column = 0; column < rules.columns(); ++column) {
        Stack& stack = laid.stacks[column];
        for (int row = 0; row < rules.rows(); ++row) {
            const char32_t cell = cellAt(cells, laid.layout, rules, {column, row});
            if (cell != discs.red && cell != discs.black) continue;
            if (stack.height++ != row) return Square{column, row};
            if (cell == discs.red) stack.red |= 1U << row;
        }
    }
    return std::nullopt;
}

Discs discsOf(Cells symbols) {
    constexpr std::u32string_view BLACK_WHEN_ALONE = U"B⚫⬛";
    const auto rank = [](char32_t cell) { return std::pair(USUAL_DISCS.find(cell), cell); };
    std::ranges::sort(symbols, {}, rank);
    symbols.resize(2);
    const bool loneBlack =
        symbols[1] == 0 && symbols[0] != 0 &&
        (isOneOf(BLACK_WHEN_ALONE, symbols[0]) || isOneOf(U"2−YO🟡🟨🔵🟦⭕", symbols[0]));
    return loneBlack ? Discs{0, symbols[0]} : Discs{symbols[0], symbols[1]};
}

/// Takes out the marks for an empty square, and says whether there were any. Beside a dot, a
/// heavier mark is a disc if a kind of disc is lacking.
bool eraseEmptyMarks(Cells& symbols) {
    const auto isEmpty = [](char32_t cell) { return isOneOf(ALWAYS_EMPTY, cell); };
    const bool heavyIsDisc = symbols.find_first_of(U"._-·") != Cells::npos && symbols.size() <= 3;
    return std::erase_if(symbols, [&](char32_t cell) {
               return isEmpty(cell) && !(heavyIsDisc && isOneOf(U"*•□", cell));
           }) > 0;
}

/// The ways to tell discs from empty squares, the likeliest first.
std::vector<Discs> waysToReadSymbols(const CellBoard& written, int columns) {
    std::u32string_view drawn = written.cells;
    if (written.form == Form::BOTTOM_ROWS) {
        const std::size_t blanks = std::min(drawn.find_first_not_of(BLANK_CELL), drawn.size());
        drawn.remove_prefix(blanks - blanks % columns);
    }
    Cells symbols = distinctIn(drawn);
    const bool hasEmpty = eraseEmptyMarks(symbols);
    std::vector<Discs> ways;
    const auto tryWithout = [&](char32_t empty) {
        Cells rest = symbols;
        if (std::erase(rest, empty) > 0 && rest.size() <= 2) ways.push_back(discsOf(rest));
    };
    if (hasEmpty && symbols.size() <= 2) ways.push_back(discsOf(symbols));
    // Beside a plain mark for an empty square, taking another symbol for one would lose discs. A
    // spreadsheet, though, may leave only some of its zeros blank.
    if (hasEmpty && symbols.size() == 3 && std::ranges::all_of(symbols, isNumberCell))
        tryWithout('0');
    for (const char32_t empty : hasEmpty ? U"" : MAYBE_EMPTY) tryWithout(empty);
    if (!hasEmpty && symbols.size() == 3) tryWithout(MINUS_ONE);
    for (const char32_t symbol : symbols) {
        if (!hasEmpty && !isUsualCell(symbol)) tryWithout(symbol);
    }
    if (!hasEmpty && symbols.size() <= 2) ways.push_back(discsOf(symbols));
    if (!ways.empty()) return ways;

    std::string listed;
    for (const char32_t symbol : symbols.substr(0, 6)) listed += ' ' + shownCell(symbol);
    throw BadInput("it needs an empty square and two kinds of disc, but its symbols are" + listed);
}

bool takesTurns(const Cells& cells, Discs discs) {
    return std::abs(std::ranges::count(cells, discs.red) -
                    std::ranges::count(cells, discs.black)) <= 1;
}

/// The layouts in which no disc floats, less any that give the same board as the first.
std::vector<Laid> layOutEachWay(const Cells& cells, Discs discs, const std::vector<Layout>& layouts,
                                const Rules& rules) {
    std::vector<Laid> sound;
    for (const Layout layout : layouts) {
        Laid laid{layout, {}};
        if (!stackUp(cells, discs, rules, laid) &&
            (sound.empty() || laid.stacks != sound[0].stacks))
            sound.push_back(laid);
    }
    return sound;
}

Starter starterOf(Discs discs, Form form) {
    const auto bothAmong = [&](std::u32string_view symbols) {
        return (discs.red == 0 || isOneOf(symbols, discs.red)) &&
               (discs.black == 0 || isOneOf(symbols, discs.black));
    };
    if (form == Form::UCI || bothAmong(U"012−")) return Starter::RED_BY_CONVENTION;
    const bool ownColours = (discs.red == 0 || isOneOf(U"R🔴🟥", discs.red)) &&
                            (discs.black == 0 || isOneOf(U"B⚫⬛", discs.black));
    return ownColours ? Starter::RED : Starter::UNKNOWN;
}

/// Several layouts may be sound. A picture is then the right way up, and so is a flat list if that
/// is among them; but programs print their arrays either way.
void noteLayout(const CellBoard& written, const std::vector<Laid>& sound, bool settled,
                std::vector<std::string>& notes) {
    const Layout layout = sound[0].layout;
    const bool usual = !layout.byColumns && layout.first == FirstRow::TOP;
    const bool isArray =
        written.form != Form::FLAT && std::ranges::all_of(written.cells, isNumberCell);
    if (sound.size() > 1 && (!usual || isArray)) {
        throw BadInput("it is a different position either way up, and no disc floats in either",
                       Remedy::FIRST_ROW);
    }
    if (sound.size() > 1 && written.form == Form::FLAT)
        notes.emplace_back(
            "Where a list of squares fits either way up, it is read from the top row.");
    if (usual || written.form == Form::UCI || (settled && !layout.byColumns)) return;
    notes.push_back(fmt::format("The board is read {} from the {}, since no disc floats that way.",
                                layout.byColumns ? "column by column" : "row by row",
                                layout.first == FirstRow::TOP ? "top" : "bottom"));
}

void noteColours(Discs discs, Starter starter, bool sideGiven, std::vector<std::string>& notes) {
    if (discs.red == 0 && discs.black == 0) return;
    if (starter == Starter::RED) return;
    const std::string first = starter == Starter::RED_BY_CONVENTION && !sideGiven
                                  ? ", and taken to have moved first"
                                  : "";
    notes.push_back(discs.red != 0 ? shownCell(discs.red) + " is read as Red" + first + '.'
                                   : shownCell(discs.black) + " is read as Black.");
}

}  // namespace

Reading readCellBoard(const CellBoard& written, const ReadingOptions& options) {
    const Rules& rules = options.rules;
    const std::vector<Layout> layouts = layoutsOf(written.form, options.firstRow);
    const std::vector<Discs> ways = waysToReadSymbols(written, rules.columns());

    const auto likeliest =
        std::ranges::find_if(ways, [&](Discs way) { return takesTurns(written.cells, way); });
    Discs discs = likeliest != ways.end() ? *likeliest : ways.front();
    std::vector<Laid> sound;
    for (auto way = likeliest == ways.end() ? ways.begin() : likeliest; way != ways.end(); ++way) {
        if (way->red != discs.red && !takesTurns(written.cells, *way)) continue;
        sound = layOutEachWay(written.cells, *way, layouts, rules);
        if (sound.empty()) continue;
        discs = *way;
        break;
    }
    if (sound.empty()) {
        Laid laid{layouts.front(), {}};
        const Square floating = stackUp(written.cells, discs, rules, laid).value();
        throw BadInput(
            fmt::format("a disc is floating in column {} from the left, row {} from the bottom",
                        floating.column + 1, floating.row + 1));
    }

    std::vector<std::string> notes;
    noteLayout(written, sound, options.firstRow.has_value(), notes);
    const Starter starter = starterOf(discs, written.form);
    const std::optional<Side> toMove =
        options.toMove ? options.toMove : sideOfMover(written.mover, discs.red, discs.black);
    Reading reading = [&] {
        try {
            return readStacks(sound[0].stacks, analysisBoard(options.rules), starter, toMove);
        } catch (const BadInput& error) {
            if (starter == Starter::RED || discs.red == 0 || discs.black == 0) throw;
            throw error.within(fmt::format("with {} as Red and {} as Black", shownCell(discs.red),
                                           shownCell(discs.black)));
        }
    }();
    noteColours(discs, starter, toMove || reading.asDrawn, notes);
    reading.notes.insert(reading.notes.begin(), notes.begin(), notes.end());
    return reading;
}

}  // namespace connect4
