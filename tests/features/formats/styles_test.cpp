// Random boards, drawn in random styles, must read back.

#include "support/boards.hpp"
#include "support/catch.hpp"
#include "features/formats/game_input.hpp"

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
                                {"║", "", "║", "══"},
                                {"[", "][", "]"},
                                {"( ", " ) ( ", " )"}};

std::string rowOf(const Board& board, int row, const Texts& symbols, const std::string& between) {
    std::string text;
    for (int column = 0; column < board.rules().columns(); ++column) {
        const std::optional<Side> side = board.sideAt({column, row});
        text += (column > 0 ? between : "") + symbols.at(side ? 1 + static_cast<int>(*side) : 0);
    }
    return text;
}

std::string asPicture(const Board& board, Dice& dice) {
    const Rules& rules = board.rules();
    const Frame frame = dice.pick(FRAMES);
    Texts symbols = dice.pick(SYMBOLS);
    if (frame.between.find_first_of("|]") != std::string::npos && symbols[1] != "0" &&
        dice.below(2) == 0)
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
    return text + (dice.below(2) == 0 ? labels + '\n' : "");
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
    std::string text = style[0];
    for (int i = 0; i < rows; ++i) {
        text += (i > 0 ? style[4] : "") + style[1] +
                rowOf(board, flipped ? i : rows - 1 - i, symbols, style[2]) + style[3];
    }
    return text + style[5] + '\n';
}

}  // namespace

TEST_CASE("A random board in a random style reads back") {
    Dice dice(32, 0);
    for (int round = 0; round < rounds(1500, 100000); ++round) {
        const Rules rules = round % 2 == 0 ? Rules{} : dice.pick(SOME_RULES);
        const Board board = randomPosition(rules, dice);
        if (board.discCount() < 3) continue;
        const std::string text = round % 3 == 0 ? asArray(board, dice) : asPicture(board, dice);
        INFO(movesOf(board) << '\n' << text);
        ReadingOptions options{analysisBoard(rules)};
        if (board.discCount() % 2 == 0) options.toMove = Side::RED;
        std::optional<Board> read;
        try {
            read = readOneGame(text, options).reading.board;
        } catch (const BadInput& refusal) {
            INFO(refusal.what());
            REQUIRE(refusal.remedy() == Remedy::FIRST_ROW);
            for (int column = 0; column < rules.columns(); ++column)
                REQUIRE(board.height(column) % rules.rows() == 0);
            continue;
        }
        REQUIRE(read->grid() == board.grid());
        REQUIRE(analysisBoard(rules, read->moves()).grid() == board.grid());
    }
}
