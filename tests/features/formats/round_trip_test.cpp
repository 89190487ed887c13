// Random positions, written in each form and in random styles, must read back.

#include <fmt/format.h>
#include "support/boards.hpp"
#include "support/catch.hpp"

#include <string>
#include <vector>

#include "features/formats/input.hpp"

namespace {

using Texts = std::vector<std::string>;

/// Empty, first and second.
const std::vector<Texts> SYMBOLS{{".", "R", "B"},
                                 {".", "x", "o"},
                                 {"-", "X", "O"},
                                 {"_", "R", "Y"},
                                 {"0", "1", "2"},
                                 {".", "0", "1"},
                                 {"O", "R", "Y"},
                                 {"·", "●", "○"},
                                 {"⚪", "🔴", "🟡"},
                                 {"⚫", "🔴", "🟡"},
                                 {"⬜", "🟥", "⬛"},
                                 {".", "@", "W"},
                                 {":black_circle:", ":red_circle:", ":large_blue_circle:"}};
const std::vector<Texts> NUMBERS{{"0", "1", "2"},       {" 0", " 1", "-1"},
                                 {"0.", "1.", "2."},    {"0.0", "1.0", "-1.0"},
                                 {"' '", "'X'", "'O'"}, {"None", "'R'", "'Y'"}};

struct Frame {
    std::string left;
    std::string between;
    std::string right;
    std::string rulePiece{};
    bool ruleBetweenRows = false;
};

const std::vector<Frame> FRAMES{{"", "", ""},
                                {"", " ", ""},
                                {"", "\t", ""},
                                {"", ",", ""},
                                {"", "  ", "", "==="},
                                {"| ", " ", " |", "--"},
                                {"|", "|", "|", "+-", true},
                                {"| ", " | ", " |", "+---", true},
                                {"| ", " | ", " |", "|---", true},
                                {"│ ", " │ ", " │", "┼───", true},
                                {"║", "", "║", "══"}};

std::string rowOf(const Board& board, int row, const Texts& symbols, const std::string& between) {
    std::string text;
    for (int column = 0; column < board.rules().columns(); ++column) {
        const std::optional<Side> side = board.sideAt({column, row});
        text += (column > 0 ? between : "") + symbols.at(side ? 1 + static_cast<int>(*side) : 0);
    }
    return text;
}

/// The same discs and the same turn, with the colours swapped.
Board withBlackFirst(const Board& board) {
    const Player* const red = board.player(Side::RED);
    const Player* const black = board.player(Side::BLACK);
    Board::Grid grid = board.grid();
    for (auto& row : grid) {
        for (const Player*& disc : row) {
            if (disc != nullptr) disc = disc == red ? black : red;
        }
    }
    return {red, black, grid, opponentOf(board.sideToMove()), board.rules()};
}

std::string moverIn(const Board& board, const Texts& symbols) {
    return symbols.at(1 + static_cast<int>(board.sideToMove()));
}

std::string rowsOf(const Board& board, const Texts& symbols, const std::string& betweenSquares,
                   const std::string& betweenRows) {
    std::string text;
    for (int row = board.rules().rows() - 1; row >= 0; --row)
        text += rowOf(board, row, symbols, betweenSquares) + (row > 0 ? betweenRows : "");
    return text;
}

std::string asFen(const Board& board, Dice& dice) {
    const Texts symbols = dice.pick(std::vector<Texts>{{".", "r", "y"}, {".", "x", "o"}});
    std::string fen;
    int empty = 0;
    for (const char c : rowsOf(board, symbols, "", "/") + ' ') {
        if (c != '.') fen += (empty > 0 ? std::to_string(empty) : "") + c;
        empty = c == '.' ? empty + 1 : 0;
    }
    return fen + moverIn(board, symbols) + " 1";
}

std::string asJson(const Board& board, Dice& dice) {
    const Texts symbols =
        dice.pick(std::vector<Texts>{{"0", "1", "2"}, {"null", "\"X\"", "\"O\""}});
    return "{\"board\": [" + rowsOf(board, symbols, ",", ",\n") + "], \"" +
           dice.pick(Texts{"mark", "turn", "current_player"}) + "\": " + moverIn(board, symbols) +
           '}';
}

std::string asTable(const Board& board, Dice& dice) {
    const Texts symbols =
        dice.pick(std::vector<Texts>{{"0", "1", "-1"}, {"b", "x", "o"}, {"", "R", "Y"}});
    const std::string separator = dice.pick(Texts{",", ";", "\t"});
    std::string header = "to_move";
    for (int row = board.rules().rows() - 1; row >= 0; --row) {
        for (int column = 0; column < board.rules().columns(); ++column)
            header += separator + Notation::square({column, row});
    }
    return header + '\n' + moverIn(board, symbols) + separator +
           rowsOf(board, symbols, separator, separator);
}

/// The game in each form that holds moves. `first` is the colour of whoever began, where one is
/// named.
Texts asMoves(const Board& board, const std::string& first, const std::string& second) {
    const Rules& rules = board.rules();
    std::string list;
    std::string pgn = "[Event \"Test\"]\n\n";
    std::string log = "ply,player,row,column\n";
    std::string steps = "[{}, {}]";
    Board replay = analysisBoard(rules);
    for (const int column : board.moves()) {
        const int ply = replay.discCount();
        const std::string& colour = ply % 2 == 0 ? first : second;
        const Square square = replay.drop(column);
        list += fmt::format("\"{}_{}\", ", static_cast<char>('A' + column), colour);
        pgn += (ply % 2 == 0 ? fmt::format("{}. ", ply / 2 + 1) : "") + Notation::square(square) +
               (ply % 5 == 0 ? '\n' : ' ');
        log += fmt::format("{},{},{},{}\n", ply + 1, colour, square.row + 1, column + 1);
        const std::string action = fmt::format("{{\"action\": {}}}", column);
        steps += ply % 2 == 0 ? ", [" + action + ", {}]" : ", [{}, " + action + ']';
    }
    return {Notation(rules).moves(board.moves()), '[' + list + ']', pgn + '*', log,
            "{\"steps\": [" + steps + "]}"};
}

std::string asPicture(const Board& board, Dice& dice) {
    const Rules& rules = board.rules();
    const Frame frame = dice.pick(FRAMES);
    Texts symbols = dice.pick(SYMBOLS);
    if (frame.between.find('|') != std::string::npos && symbols[1] != "0" && dice.below(2) == 0)
        symbols[0] = " ";
    std::string rule;
    std::string labels;
    const int firstLabel = dice.pick(std::vector<int>{'0', '1', 'a'});
    for (int column = 0; column < rules.columns(); ++column) {
        rule += frame.rulePiece;
        labels += ' ' + (firstLabel == 'a' ? std::string(1, static_cast<char>('a' + column))
                                           : std::to_string(firstLabel - '0' + column));
    }
    if (!rule.empty()) rule += frame.rulePiece.substr(0, frame.rulePiece[0] < 0 ? 3 : 1) + '\n';
    const int rowLabels =
        frame.between.empty() || frame.between == "," || frame.between == "\t" ? 0 : dice.below(4);

    std::string text = dice.pick(Texts{"", "Puzzle 7\n", "My game\n=======\n\n", "# a comment\n"});
    if (dice.below(3) == 0) text += labels + '\n';
    text += rule;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        if (rowLabels % 2 == 1)
            text += std::to_string(rowLabels == 1 ? row + 1 : rules.rows() - 1 - row) + ' ';
        text += frame.left + rowOf(board, row, symbols, frame.between) + frame.right;
        text += (rowLabels == 2 ? ' ' + std::to_string(row + 1) : "") + '\n';
        if (row == 0 || frame.ruleBetweenRows) text += rule;
    }
    return text + (dice.below(2) == 0 ? labels + '\n' : "") + moverIn(board, symbols) + " to move";
}

std::string asArray(const Board& board, Dice& dice) {
    // Before all, before a row, between squares, after a row, between rows, after all.
    const Texts style =
        dice.pick(std::vector<Texts>{{"[", "[", " ", "]", "\n ", "]"},
                                     {"[", "[", ", ", "]", ", ", "]"},
                                     {"array([", "[", ", ", "]", ",\n       ", "], dtype=int8)"},
                                     {"int[][] board = {\n", "{", ", ", "}", ",\n", "\n};"},
                                     {"", "[", ", ", "]", "\n", ""},
                                     {"[", "", ", ", "", ", ", "]"},
                                     {"[", "", " ", "", "\n ", "]"}});
    const Texts symbols = dice.pick(NUMBERS);
    const int rows = board.rules().rows();
    // Gravity shows which way is up only if some column is partly full.
    const bool flipped = dice.below(2) == 0 && board.height(0) % rows != 0 && !style[1].empty();
    std::string text = "to_move = " + moverIn(board, symbols) + '\n' + style[0];
    for (int i = 0; i < rows; ++i) {
        text += (i > 0 ? style[4] : "") + style[1] +
                rowOf(board, flipped ? i : rows - 1 - i, symbols, style[2]) + style[3];
    }
    return text + style[5] + '\n';
}

}  // namespace

TEST_CASE("A random board reads back from each form, whichever side began") {
    Dice dice(32, 0);
    for (int round = 0; round < rounds(250, 20000); ++round) {
        const Rules rules = round % 2 == 0 ? Rules{} : dice.pick(SOME_RULES);
        const Board game = randomPosition(rules, dice);
        if (game.discCount() < 2) continue;
        for (const Board& board : {game, withBlackFirst(game)}) {
            for (const auto write : {asPicture, asArray, asFen, asJson, asTable}) {
                const std::string text = write(board, dice);
                INFO(movesOf(game) << '\n' << text);
                try {
                    const Reading read = readText(text, {rules});
                    REQUIRE(read.asDrawn.value_or(read.board).grid() == board.grid());
                    REQUIRE(read.asDrawn.value_or(read.board).sideToMove() == board.sideToMove());
                    REQUIRE(analysisBoard(rules, read.board.moves()).grid() == game.grid());
                } catch (const BadInput& refusal) {
                    INFO(refusal.what());
                    bool fitsEitherWayUp = true;
                    for (int column = 0; column < rules.columns(); ++column)
                        fitsEitherWayUp =
                            fitsEitherWayUp && board.height(column) % rules.rows() == 0;
                    CHECK_THAT(refusal.what(), has("--first-row"));
                    CHECK(fitsEitherWayUp);
                }
            }
        }
    }
}

TEST_CASE("A random game reads back from each form, whichever side began") {
    Dice dice(33, 0);
    for (int round = 0; round < rounds(200, 20000); ++round) {
        const Rules rules = round % 2 == 0 ? Rules{} : dice.pick(SOME_RULES);
        const Board game = randomPosition(rules, dice);
        if (game.discCount() == 0) continue;
        const Texts forms =
            dice.below(2) == 0 ? asMoves(game, "Red", "Yellow") : asMoves(game, "Yellow", "Red");
        for (const std::string& text : forms) {
            INFO(movesOf(game) << '\n' << text);
            REQUIRE(readText(text, {.rules = rules, .isList = round % 3 == 0}).board.moves() ==
                    game.moves());
        }
    }
}
