#include "features/coach/strategy/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <sstream>
#include <utility>

#include "board/text/notation.hpp"
#include "board/text/words.hpp"
#include "textui/storage/fields.hpp"

namespace connect4::embedded {
std::string_view strategy();
}  // namespace connect4::embedded

namespace connect4 {
namespace {

constexpr int STRATEGY_VERSION = 1;

Diagram::Squares squareBit(Square square) {
    return bitOf(Diagram::GEOMETRY, square);
}

search::Position<Diagram::Squares> bitsOf(const Board& board) {
    return positionOf(Diagram::GEOMETRY, board);
}

std::vector<int> readPosition(std::string_view moves) {
    const Board board = Notation().play(analysisBoard(), moves);
    if (board.isOver() || board.sideToMove() != Side::RED) {
        throw BadInput("a card needs a position with Red to move");
    }
    return board.moves();
}

/// A diagram may list more positions than a line of the usual length holds.
std::vector<TextLine> readLongLines(std::istream& in) {
    std::vector<TextLine> lines;
    LineReader reader(in, MAX_FILE_BYTES);
    while (std::optional<TextLine> line = reader.next()) {
        line->text = std::string(withoutComment(line->text));
        if (!line->text.empty()) lines.push_back(std::move(*line));
    }
    return lines;
}

class StrategyPlayer final : public Player {
public:
    int suggestMove(const Board& board) override {
        const CardInPlay card = Strategy::builtIn().cardFor(board).value_or(CardInPlay{});
        return card.column.value_or(moveOf(card.diagram, board).columns.front());
    }
};

}  // namespace

Diagram readDiagram(const std::vector<std::string>& rows) {
    const auto isRow = [](const std::string& row) {
        return row.size() == NUM_COLUMNS &&
               row.find_first_not_of(Diagram::SYMBOLS) == std::string::npos;
    };
    if (rows.size() != NUM_ROWS || !std::ranges::all_of(rows, isRow)) {
        throw BadInput(
            fmt::format("a diagram is six rows, each of seven of \"{}\"", Diagram::SYMBOLS));
    }
    Diagram diagram;
    for (int row = 0; row < NUM_ROWS; ++row) {
        for (int column = 0; column < NUM_COLUMNS; ++column) {
            const std::size_t kind = Diagram::SYMBOLS.find(rows[NUM_ROWS - 1 - row][column]);
            diagram.mark(squareBit({column, row}), static_cast<Diagram::Kind>(kind));
        }
    }
    return diagram;
}

std::vector<std::string> rowsOf(const Diagram& diagram) {
    std::vector<std::string> rows(NUM_ROWS);
    for (int row = 0; row < NUM_ROWS; ++row) {
        for (int column = 0; column < NUM_COLUMNS; ++column) {
            rows[NUM_ROWS - 1 - row] += Diagram::SYMBOLS[diagram.kindAt(squareBit({column, row}))];
        }
    }
    return rows;
}

DiagramMove moveOf(const Diagram& diagram, const Board& board) {
    const auto position = bitsOf(board);
    const auto threats = [&](Diagram::Squares discs) {
        return threatsOf(Diagram::GEOMETRY, discs, position.occupied);
    };
    const Diagram::Choice choice =
        diagram.choose(position.occupied, threats(position.mover), threats(position.opponent()));
    DiagramMove move{choice.rule, {}};
    for (int column = 0; column < NUM_COLUMNS; ++column) {
        if ((choice.squares & columnMask(Diagram::GEOMETRY, column)) != 0)
            move.columns.push_back(column);
    }
    return move;
}

std::vector<Mark> marksOf(const Diagram& diagram, const Board& board) {
    std::vector<Mark> marks;
    for (int column = 0; column < NUM_COLUMNS; ++column) {
        for (int row = board.height(column); row < NUM_ROWS; ++row) {
            const Diagram::Kind kind = diagram.kindAt(squareBit({column, row}));
            if (kind == Diagram::NO_MARK) continue;
            const Mark::Kind shown = kind == Diagram::AVOID   ? Mark::Kind::AVOID
                                     : kind == Diagram::SPARE ? Mark::Kind::SPARE
                                                              : Mark::Kind::TAKE;
            marks.push_back({{column, row}, shown, Diagram::SYMBOLS[kind]});
        }
    }
    return marks;
}

Strategy Strategy::read(std::istream& in) {
    Strategy strategy;
    const std::vector<Field> fields = readFields(readLongLines(in), "strategy", STRATEGY_VERSION);
    for (auto field = fields.begin(); field != fields.end();) {
        const Field& first = *field++;
        first.readWith([&](std::string_view value) {
            std::vector<std::string_view> words = split(value, " ");
            Card card;
            if (first.key == "move" && words.size() == 2) {
                card.column = readInteger(words.back(), 1, NUM_COLUMNS, "the column") - 1;
                words.pop_back();
            } else if (first.key == "diagram" && !words.empty()) {
                std::vector<std::string> rows;
                while (field != fields.end() && rows.size() < NUM_ROWS)
                    rows.push_back(field++->line.text);
                card.diagram = readDiagram(rows);
            } else {
                throw BadInput(R"(expected "move POSITION COLUMN" or "diagram POSITION...")");
            }
            for (const std::string_view word : words) card.positions.push_back(readPosition(word));
            strategy.add(std::move(card));
        });
    }
    return strategy;
}

void Strategy::add(Card card) {
    for (const std::vector<int>& moves : card.positions) {
        const auto position = bitsOf(analysisBoard({}, moves));
        const Place place{cards_.size(), keyOf(Diagram::GEOMETRY, position)};
        if (!places_.emplace(symmetricKeyOf(Diagram::GEOMETRY, position), place).second) {
            throw BadInput("the position " + Notation().moves(moves) + " already has a card");
        }
    }
    cards_.push_back(std::move(card));
}

std::string Strategy::write(const std::vector<Card>& cards) {
    std::string text = fmt::format("connect4 strategy {}\n", STRATEGY_VERSION);
    for (const Card& card : cards) {
        text += card.column ? "move" : "\ndiagram";
        for (const std::vector<int>& moves : card.positions) {
            text += ' ' + (moves.empty() ? std::string(Notation::START) : Notation().moves(moves));
        }
        text += card.column ? fmt::format(" {}\n", *card.column + 1)
                            : fmt::format("\n{}\n", fmt::join(rowsOf(card.diagram), "\n"));
    }
    return text;
}

const Strategy& Strategy::builtIn() {
    static const Strategy STRATEGY = [] {
        std::istringstream text{std::string(embedded::strategy())};
        return read(text);
    }();
    return STRATEGY;
}

std::optional<CardInPlay> Strategy::cardAt(const Board& board) const {
    if (board.rules() != Rules{} || board.sideToMove() != Side::RED) return std::nullopt;
    const auto position = bitsOf(board);
    const auto found = places_.find(symmetricKeyOf(Diagram::GEOMETRY, position));
    if (found == places_.end()) return std::nullopt;
    const auto [index, key] = found->second;
    const Card& card = cards_[index];
    if (key == keyOf(Diagram::GEOMETRY, position))
        return CardInPlay{index, card.column, card.diagram};
    CardInPlay image{index, card.column, card.diagram.mirrored()};
    if (image.column) image.column = NUM_COLUMNS - 1 - *image.column;
    return image;
}

std::optional<CardInPlay> Strategy::cardFor(const Board& board) const {
    if (board.sideToMove() != Side::RED || board.isOver()) return std::nullopt;
    Board game = board;
    while (!game.moves().empty()) game.undo();
    std::optional<CardInPlay> diagram;
    for (const int column : board.moves()) {
        if (game.sideToMove() == Side::RED) {
            if (!diagram) diagram = cardAt(game);
            const bool kept =
                diagram && !diagram->column &&
                std::ranges::count(moveOf(diagram->diagram, game).columns, column) > 0;
            if (!kept) diagram.reset();
        }
        game.drop(column);
    }
    return diagram ? diagram : cardAt(board);
}

PlayerKind strategyPlayerKind() {
    return {.word = "strategy",
            .label = "Strategy",
            .description = "wins as Red by cards that a person can learn",
            .make = [](const PlayerSpec&, const Engine&,
                       const SearchLimits&) { return std::make_unique<StrategyPlayer>(); },
            .checkRules =
                [](const Rules& rules) {
                    if (rules != Rules{}) throw BadInput("strategy plays only the standard game");
                }};
}

}  // namespace connect4
