#include "features/learn/repertoire.hpp"

#include <fstream>
#include <set>
#include <sstream>

#include "features/coach/reasons/explain.hpp"
#include "features/learn/learner.hpp"
#include "openings/repertoire_builder.hpp"
#include "player/search/levels.hpp"

namespace {

std::string sampleRepertoire() {
    std::ostringstream text;
    text << std::ifstream(CONNECT4_TEST_DATA "/formats/openings-1").rdbuf();
    return text.str();
}

/// By following answers from these boards, against any reply: the rarest are not listed.
std::size_t entriesReached(const Repertoire& repertoire, std::vector<Board> boards) {
    std::set<std::string> reached;
    while (!boards.empty()) {
        const Board board = boards.back();
        boards.pop_back();
        const auto entry = findOpening(board, repertoire);
        if (!entry || !reached.insert(shapeOf(board)).second) continue;
        const Board answered = board.after(entry->answer);
        for (const int reply : answered.legalColumns()) boards.push_back(answered.after(reply));
    }
    return reached.size();
}

}  // namespace

TEST_CASE("The solver confirms every answer of the repertoire") {
    const Engine engine;
    for (const RepertoireEntry& entry : builtInRepertoire()) {
        const Board board = entry.board();
        CAPTURE(movesOf(board));
        const int result = static_cast<int>(entry.result);
        CHECK(engine.solveWeakly(board.after(entry.answer)) == -result);
        if (entry.side() == Side::RED) CHECK(entry.result == Outcome::WIN);
        if (entry.result == Outcome::DRAW) CHECK(engine.solveWeakly(board) == 0);
        if (entry.result == Outcome::LOSS) {
            CHECK(engine.solve(board) == -engine.solve(board.after(entry.answer)).value());
        }
    }
}

TEST_CASE("The repertoire is small, hangs together and meets every first move") {
    const Repertoire& repertoire = builtInRepertoire();
    CHECK(repertoire.size() <= 200);
    // The values of the first moves, as James Allen and Victor Allis found them in 1988.
    const std::vector<int> forBlack{1, 1, 0, -1, 0, 1, 1};
    std::vector<Board> starts{analysisBoard()};
    for (int column = 0; column < 7; ++column) {
        starts.push_back(analysisBoard().after(column));
        CHECK(static_cast<int>(findOpening(starts.back(), repertoire).value().result) ==
              forBlack[column]);
        CHECK(findOpening(boardAfter("4").after(column), repertoire));
    }
    CHECK(entriesReached(repertoire, starts) == repertoire.size());
}

TEST_CASE("An entry is found in any order of moves and in the mirror") {
    const Repertoire repertoire = parseRepertoire("connect4 openings 1\n4364 2 win 1:70 4:30\n");
    CHECK(findOpening(boardAfter("6344"), repertoire) ==
          RepertoireEntry{{5, 2, 3, 3}, 1, Outcome::WIN, {{0, 70}, {3, 30}}});
    CHECK(findOpening(boardAfter("4524"), repertoire) ==
          RepertoireEntry{{3, 4, 1, 3}, 5, Outcome::WIN, {{6, 70}, {3, 30}}});
    CHECK_FALSE(findOpening(boardAfter("3446"), repertoire));
    CHECK_FALSE(findOpening(boardAfter("4364", {7, 6, 4, false}), repertoire));
    CHECK_FALSE(repertoire[0].isAnswer(5));
    CHECK(RepertoireEntry{{3, 3}, 1}.isAnswer(5));
}

TEST_CASE("A repertoire reads back as it was written") {
    CHECK(textOfRepertoire(parseRepertoire(sampleRepertoire())) == sampleRepertoire());
    CHECK(textOfRepertoire(builtInRepertoire()) ==
          contentsOf(CONNECT4_SOURCE "/data/openings.txt"));
}

TEST_CASE("A derived repertoire keeps to its size, wins, and leads to plans") {
    const Engine engine;
    const Board start = boardAfter("44444156666222");
    const Repertoire derived(
        deriveRepertoire({.starts = {start}, .mostPositions = 8, .mostExplored = 10}, engine));
    CHECK(derived.size() <= 8);
    CHECK(entriesReached(derived, {start}) == derived.size());
    Board board = start;
    while (const auto entry = findOpening(board, derived)) {
        board.drop(entry->answer);
        CHECK(engine.solveWeakly(board) == -1);
        board.drop(chooseAtLevel(10, 12345, board, engine, {}).column);
    }
    CHECK(explainResult(board, Outcome::WIN, engine));
}
