#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "player/search/minimax.hpp"
#include "support/catch.hpp"
#include "support/naive_game.hpp"
#include "support/program.hpp"

namespace {

using Words = std::vector<std::string>;

Words piecesOf(const std::string& text, char separator = '\n') {
    Words pieces;
    std::istringstream in(text);
    for (std::string piece; std::getline(in, piece, separator);) pieces.push_back(piece);
    return pieces;
}

Output runLine(const std::string& command, const std::string& input = "") {
    return run(piecesOf(command, ' '), input);
}

NaiveGame naiveGameNamed(const std::string& name, const connect4::Rules& rules = {}) {
    NaiveGame game(rules);
    if (name == "start") return game;
    for (const char digit : name) game.drop(digit - '1');
    return game;
}

int naiveScoreOfMove(NaiveGame game, int column, NaiveGame::Memo& memo) {
    game.drop(column);
    return -game.score(memo);
}

Words naiveTableRow(const std::string& name, bool weak, NaiveGame::Memo& memo) {
    const NaiveGame game = naiveGameNamed(name);
    const auto shown = [&](int score) {
        return std::to_string(weak ? std::clamp(score, -1, 1) : score);
    };
    Words row{name};
    for (int cell = 0; cell < 42; ++cell) {
        const char disc = game.at(cell % 7, 5 - cell / 7);
        row.emplace_back(disc == '.' ? "0" : disc == game.mover() ? "1" : "-1");
    }
    row.push_back(shown(game.score(memo)));
    for (int column = 0; column < 7; ++column)
        row.push_back(game.isFull(column) ? "nan" : shown(naiveScoreOfMove(game, column, memo)));
    return row;
}

/// The columns, from 0, that a player gives for each position when asked many times.
std::map<std::string, std::set<int>> variedAnswers(const std::string& player,
                                                   const std::string& positions) {
    std::string questions;
    for (int i = 0; i < 50; ++i) questions += positions;
    std::map<std::string, std::set<int>> answers;
    for (const std::string& line :
         piecesOf(runLine("move --vary --seed 1 --player " + player, questions).out))
        answers[line.substr(0, line.find(' '))].insert(line.back() - '1');
    return answers;
}

}  // namespace

TEST_CASE("positions prints distinct open games, by the seed and not the threads") {
    const std::string command = "positions --count 120 --discs 9-20";
    const Output output = runLine(command + " --threads 1");
    CHECK(output.status == 0);
    CHECK(runLine(command + " --threads 3").out == output.out);
    CHECK(runLine(command + " --seed 2").out != output.out);

    std::map<std::size_t, std::set<std::string>> byDiscs;
    for (const std::string& name : piecesOf(output.out)) {
        const NaiveGame game = naiveGameNamed(name);
        CHECK_FALSE(game.isOver());
        CHECK(game.winningColumns(game.mover()).empty());
        byDiscs[name.size()].insert(name);
    }
    for (std::size_t discs = 9; discs <= 20; ++discs) CHECK(byDiscs[discs].size() == 10);

    CHECK(std::ranges::any_of(piecesOf(runLine(command + " --wins-in-one").out),
                              [](const std::string& name) {
                                  const NaiveGame game = naiveGameNamed(name);
                                  return !game.winningColumns(game.mover()).empty();
                              }));
}

TEST_CASE("positions prints what there is before it reports a shortfall") {
    const Output output = runLine("positions --count 9 --discs 1");
    CHECK(output.status == 1);
    CHECK(piecesOf(output.out).size() == 4);
    CHECK(countOf(output.err, "found only 4 of 9") == 1);
}

TEST_CASE("positions refuses a range that is none") {
    for (const char* discs : {"", "x", "9-3", "3-", "-3", "1-2-3", "42", "0-43"}) {
        const Output output = run({"positions", "--count", "1", "--discs", discs});
        CHECK(output.status == 2);
        CHECK(countOf(output.err, "--discs") == 1);
    }
}

TEST_CASE("positions ends with its pipe") {
    const Sandbox sandbox;
    const Output output =
        shell("timeout 60 connect4 positions --count 100000000 | head -2; exit ${PIPESTATUS[0]}");
    CHECK(output.status == 1);
    CHECK(piecesOf(output.out).size() == 2);
}

TEST_CASE("solve --csv agrees with the naive game in every cell") {
    const bool weak = GENERATE(false, true);
    const std::string positions = runLine("positions --count 30 --discs 33-41 --wins-in-one").out;
    const Words names = piecesOf(positions);
    const Words rows =
        piecesOf(runLine(weak ? "solve --csv --weak" : "solve --csv", positions).out);
    REQUIRE(rows.size() == 31);
    CHECK(rows[0].starts_with("position,a6,b6,"));
    CHECK(rows[0].ends_with(",g1,score,score_1,score_2,score_3,score_4,score_5,score_6,score_7"));
    NaiveGame::Memo memo;
    for (std::size_t i = 0; i < names.size(); ++i)
        CHECK(piecesOf(rows[i + 1], ',') == naiveTableRow(names[i], weak, memo));
}

TEST_CASE("solve --csv keeps a row with no numbers for a refused line") {
    const Output output = runLine("solve --csv", "start\n48\nno, such \"game\n4\n");
    CHECK(output.status == 1);
    const Words rows = piecesOf(output.out);
    REQUIRE(rows.size() == 5);
    CHECK(Words{rows[0], rows[1], rows[4]} == piecesOf(runLine("solve --csv start 4").out));
    CHECK(rows[2].starts_with("48,"));
    CHECK(countOf(rows[2], ",nan") == 50);
    CHECK(countOf(rows[3], ",nan") == 50);
    CHECK(countOf(output.err, "column 8 is off the board") == 1);
    CHECK(runLine("solve --csv --json 4").status == 2);
}

TEST_CASE("move --vary varies every built-in kind, and replays on any threads") {
    const std::string player = GENERATE("random", "level:3", "mcts:20", "minimax:2", "perfect");
    std::string questions;
    for (int i = 0; i < 30; ++i) questions += "start\n";
    // With an even number of columns, every first move has an equal in its mirror image.
    const std::string command = "move --vary --columns 4 --rows 4 --hash 1 --player " + player;
    const Output output = runLine(command + " --seed 5 --threads 1", questions);
    const Words lines = piecesOf(output.out);
    CHECK(std::set(lines.begin(), lines.end()).size() > 1);
    CHECK(output.err.empty());
    CHECK(runLine(command + " --seed 5 --threads 3", questions).out == output.out);
    CHECK(runLine(command + " --seed 6", questions).out != output.out);

    const Output unseeded = runLine(command, questions);
    const Words note = piecesOf(piecesOf(unseeded.err).at(0), ' ');
    CHECK(runLine(command + " --seed " + note.back(), questions).out == unseeded.out);
}

TEST_CASE("move --vary gives perfect play every best move and no other") {
    const auto answers =
        variedAnswers("perfect", runLine("positions --count 20 --discs 31-36").out);
    REQUIRE(answers.size() == 20);
    NaiveGame::Memo memo;
    for (const auto& [name, columns] : answers) {
        const NaiveGame game = naiveGameNamed(name);
        std::set<int> best;
        for (int column = 0; column < 7; ++column) {
            if (!game.isFull(column) && naiveScoreOfMove(game, column, memo) == game.score(memo))
                best.insert(column);
        }
        const bool losesAtOnce = game.score(memo) == -static_cast<int>(42 - name.size()) / 2;
        CHECK((losesAtOnce ? std::ranges::includes(best, columns) : columns == best));
    }
}

TEST_CASE("move --vary keeps minimax to the value of the plain recursion") {
    using namespace connect4;
    const int depth = GENERATE(2, 3, 5);
    const auto answers = variedAnswers("minimax:" + std::to_string(depth),
                                       runLine("positions --count 12 --discs 14-30").out);
    REQUIRE(answers.size() == 12);
    for (const auto& [name, columns] : answers) {
        const Board board = Notation().play(analysisBoard(Rules{}), name);
        MinimaxTrace trace;
        const int best = plainMinimax(board, depth, Pruning::ALPHA_BETA, trace).verdict.merit();
        for (const int column : columns) {
            const Choice reply =
                plainMinimax(board.after(column), depth - 1, Pruning::ALPHA_BETA, trace);
            CHECK(-reply.verdict.merit() == best);
        }
    }
}
