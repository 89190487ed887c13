#include "features/learn/puzzles/puzzle.hpp"

#include <algorithm>

#include "board/text/notation.hpp"
#include "player/player.hpp"
#include "player/search/score.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view puzzles();
}  // namespace connect4::embedded

namespace connect4::learn {
namespace {

constexpr std::string_view STRAIGHT = "no-diagonals";

/// `7x6/4`, or `7x6/4/no-diagonals`.
Rules parseRules(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, "x/");
    if (parts.size() != 3 && (parts.size() != 4 || parts[3] != STRAIGHT)) {
        throw BadInput(inQuotes(text) + " is not a set of rules such as 7x6/4");
    }
    const auto number = [&](int i) { return readInteger(parts[i], 0, 99, "a size"); };
    return fromInput<Rules>(number(0), number(1), number(2), parts.size() == 3);
}

void parseGoal(std::string_view text, Puzzle& puzzle) {
    if (text.starts_with("win-")) {
        puzzle.goal = Puzzle::Goal::WIN;
        puzzle.winIn = readInteger(text.substr(4), 1, Puzzle::LONGEST_WIN, "the moves to win");
    } else if (text == "keep-win") {
        puzzle.goal = Puzzle::Goal::KEEP_WIN;
    } else if (text != "hold") {
        throw BadInput(inQuotes(text) + " is not a goal: use win-N, keep-win or hold");
    }
}

}  // namespace

std::string Puzzle::name() const {
    return Notation(rules).moves(moves);
}

Board Puzzle::board() const {
    return analysisBoard(rules, moves);
}

int Puzzle::scoreNeeded() const {
    if (goal == Goal::HOLD) return 0;
    const int empties = rules.squares() - static_cast<int>(moves.size());
    return goal == Goal::WIN ? std::max(1, winScore(empties) - winIn + 1) : 1;
}

int Puzzle::movesLeft(const Board& reached) const {
    const int played = (reached.discCount() - static_cast<int>(moves.size()) + 1) / 2;
    return (goal == Goal::WIN ? winIn : playFor) - played;
}

std::string Puzzle::toString() const {
    std::string text = std::to_string(rules.columns()) + 'x' + std::to_string(rules.rows()) + '/' +
                       std::to_string(rules.toConnect());
    if (!rules.diagonals()) text += '/' + std::string(STRAIGHT);
    text += ' ' + name() + ' ';
    if (goal == Goal::WIN) {
        text += "win-" + std::to_string(winIn);
    } else {
        text += goal == Goal::HOLD ? "hold" : "keep-win";
    }
    return text + ' ' + std::string(namesOf(theme).word) + ' ' + std::to_string(difficulty);
}

Puzzle Puzzle::parse(std::string_view line) {
    const std::string lower = lowerCase(line);
    const std::vector<std::string_view> fields = split(lower, " \t");
    if (fields.size() != 5) {
        throw BadInput("a puzzle has rules, moves, a goal, a theme and a difficulty");
    }
    Puzzle puzzle{parseRules(fields[0])};
    const Board board = Notation(puzzle.rules).play(analysisBoard(puzzle.rules), fields[1]);
    if (board.isOver()) throw BadInput("the puzzle's game is already over");
    puzzle.moves = board.moves();
    parseGoal(fields[2], puzzle);
    const std::optional<Idea> theme = ideaCalled(fields[3]);
    if (!theme) throw BadInput(inQuotes(fields[3]) + " is not a theme");
    puzzle.theme = *theme;
    puzzle.difficulty = readInteger(fields[4], EASIEST, HARDEST, "the difficulty");
    return puzzle;
}

const std::vector<Puzzle>& builtInPuzzles() {
    static const std::vector<Puzzle> PUZZLES = [] {
        std::vector<Puzzle> puzzles;
        for (const std::string_view line : split(embedded::puzzles(), "\r\n")) {
            if (line != PUZZLE_LIST_HEADER) puzzles.push_back(Puzzle::parse(line));
        }
        return puzzles;
    }();
    return PUZZLES;
}

}  // namespace connect4::learn
