#include "features/learn/openings/repertoire.hpp"

#include <fstream>
#include <set>
#include <sstream>

#include "features/coach/reasons/explain.hpp"
#include "features/learn/learner.hpp"
#include "features/learn/openings/repertoire_builder.hpp"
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
        const auto entry = repertoire.find(board);
        if (!entry || !reached.insert(shapeOf(board)).second) continue;
        const Board answered = board.after(entry->answer);
        for (const int reply : answered.legalColumns()) boards.push_back(answered.after(reply));
    }
    return reached.size();
}

}  // namespace

TEST_CASE("The solver confirms every answer of the repertoire") {
    const Engine engine;
    for (const RepertoireEntry& entry : Repertoire::builtIn().entries()) {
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
    const Repertoire& repertoire = Repertoire::builtIn();
    CHECK(repertoire.entries().size() <= 200);
    // The values of the first moves, as James Allen and Victor Allis found them in 1988.
    const std::vector<int> forBlack{1, 1, 0, -1, 0, 1, 1};
    std::vector<Board> starts{analysisBoard()};
    for (int column = 0; column < 7; ++column) {
        starts.push_back(analysisBoard().after(column));
        CHECK(static_cast<int>(repertoire.find(starts.back()).value().result) == forBlack[column]);
        CHECK(repertoire.find(boardAfter("4").after(column)));
    }
    CHECK(entriesReached(repertoire, starts) == repertoire.entries().size());
}

TEST_CASE("An entry is found in any order of moves and in the mirror") {
    const Repertoire repertoire = Repertoire::parse("connect4 openings 1\n4364 2 win 1:70 4:30\n");
    CHECK(repertoire.find(boardAfter("6344")) ==
          RepertoireEntry{{5, 2, 3, 3}, 1, Outcome::WIN, {{0, 70}, {3, 30}}});
    CHECK(repertoire.find(boardAfter("4524")) ==
          RepertoireEntry{{3, 4, 1, 3}, 5, Outcome::WIN, {{6, 70}, {3, 30}}});
    CHECK_FALSE(repertoire.find(boardAfter("3446")));
    CHECK_FALSE(repertoire.find(boardAfter("4364", {7, 6, 4, false})));
    CHECK_FALSE(repertoire.entries()[0].isAnswer(5));
    CHECK(RepertoireEntry{{3, 3}, 1}.isAnswer(5));
}

TEST_CASE("A repertoire reads back as it was written, and damage is named") {
    CHECK(Repertoire::parse(sampleRepertoire()).toText() == sampleRepertoire());
    const auto parseWith = [](const std::string& line) {
        return Repertoire::parse(sampleRepertoire() + line);
    };
    CHECK_THROWS_WITH(parseWith("45 2 win"), has("given twice"));
    CHECK_THROWS_WITH(parseWith("444444 4 win"), has("full"));
    CHECK_THROWS_WITH(parseWith("44 4 maybe"), has("not a result"));
    CHECK_THROWS_WITH(parseWith("44 4 win 4"), has("COLUMN:PERCENT"));
    CHECK_THROWS_WITH(parseWith("44 4"), has("lacks"));
    CHECK_THROWS_WITH(Repertoire::parse("connect4 openings 2\n"), has("must begin"));
}

TEST_CASE("Sampling a level gives the moves that it plays") {
    const Engine engine({.hashMegabytes = 4});
    Dice dice(3, 0);
    for (const int level : {2, 4, 7, 9, 10}) {
        const Board board = quietPosition({}, 21, dice);
        const std::vector<int> sample = sampleLevel(level, 12, board, engine);
        for (int seed = 0; seed < 12; ++seed) {
            CHECK(sample.at(seed) == chooseAtLevel(level, seed, board, engine, {}).column);
        }
    }
}

TEST_CASE("A derived repertoire keeps to its size, wins, and leads to plans") {
    const Engine engine;
    const Board start = boardAfter("44444156666222");
    const Repertoire derived(
        deriveRepertoire({.starts = {start}, .mostPositions = 8, .mostExplored = 10}, engine));
    CHECK(derived.entries().size() <= 8);
    CHECK(entriesReached(derived, {start}) == derived.entries().size());
    Board board = start;
    while (const auto entry = derived.find(board)) {
        board.drop(entry->answer);
        CHECK(engine.solveWeakly(board) == -1);
        board.drop(chooseAtLevel(10, 12345, board, engine, {}).column);
    }
    CHECK(explainResult(board, Outcome::WIN, engine));
}
