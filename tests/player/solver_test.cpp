#include <unistd.h>

#include <fstream>
#include <map>

#include "player/search/bits/position.hpp"
#include "player/search/engine.hpp"
#include "player/search/solver/pairing.hpp"
#include "player/search/solver/proof.hpp"
#include "player/search/solver/table.hpp"
#include "player/support/parallel.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

using namespace connect4::search;

namespace {

const std::map<std::string, Rules> VARIANTS{{"5x4-connect3", {5, 4, 3}},
                                            {"5x5", {5, 5}},
                                            {"6x7", {6, 7}},
                                            {"7x5", {7, 5}},
                                            {"7x6-no-diagonals", {7, 6, 4, false}},
                                            {"8x7", {8, 7}},
                                            {"8x8", {8, 8}},
                                            {"9x6-connect5", {9, 6, 5}},
                                            {"9x7", {9, 7}}};

/// Returns the nodes that it took.
std::uint64_t solveVariants(const EngineOptions& options, int threads, int linesPerFile) {
    const Engine engine(options);
    for (const auto& [name, rules] : VARIANTS) {
        std::ifstream file(CONNECT4_TEST_DATA "/variants/" + name + ".txt");
        REQUIRE(file.is_open());
        std::string moves;
        for (int line = 0, score = 0; line < linesPerFile && file >> moves >> score; ++line) {
            INFO(name << ' ' << moves);
            REQUIRE(engine.solve(boardAfter(moves, rules), {.threads = threads}) == score);
        }
    }
    return engine.nodes();
}

/// Checks each bound that the pairing gives for a move, and returns how many it gave.
template <class Geometry>
int checkPairing(const Geometry& geo, const Board& board, NaiveGame::Memo& memo) {
    using Bits = Geometry::Bits;
    int bounds = 0;
    for (const int column : board.legalColumns()) {
        const auto position = positionOf(geo, board);
        const auto move = moveIn(geo, position, column);
        if (winningMoves(geo, position.after(move)) != 0) continue;
        const MoveEffects<Bits> effects = effectsOf(geo, position, move);
        const int score = -NaiveGame(board.rules(), board.after(column).moves()).score(memo);
        for (int spare = -1; spare < geo.columns; ++spare) {
            for (int goal = -4; goal <= 1; ++goal) {
                const auto bound = pairingBound<PortableLanes<Bits>>(
                    geo, effects.discs, effects.occupied, effects.threats, position.empties - 1,
                    goal, spare < 0 ? 0 : columnMask(geo, spare));
                if (bound > score) {
                    FAIL(movesOf(board) << " then " << column << ": " << bound << " > " << score);
                }
                bounds += bound > NO_BOUND ? 1 : 0;
            }
        }
    }
    return bounds;
}

}  // namespace

TEST_CASE("Positions under other rules get their known scores") {
    CHECK(solveVariants({.hashMegabytes = 32}, 1, rounds(40, 100)) > 0);
}

TEST_CASE("Scores stay exact with two threads and a 1 MB table") {
    solveVariants({.hashMegabytes = 1}, 2, rounds(6, 100));
    CHECK(Engine({.hashMegabytes = 1, .useBook = false})
              .solve(boardAfter("226744515337"), {.threads = 3}) == 7);
}

TEST_CASE("Threads may share an engine") {
    Dice dice(9, 0);
    std::vector<Board> boards;
    while (boards.size() < 60) boards.push_back(quietPosition({}, 24, dice));
    const Engine shared({.hashMegabytes = 1});
    std::vector<std::optional<int>> scores(boards.size());
    parallelFor(boards.size(), 3, [&](std::size_t i) { scores[i] = shared.solve(boards[i]); });
    const Engine alone;
    for (std::size_t i = 0; i < boards.size(); ++i) REQUIRE(scores[i] == alone.solve(boards[i]));
}

TEST_CASE("Every vector path visits the same nodes") {
    const auto nodesOn = [](VectorPath path) {
        const Engine engine({.hashMegabytes = 16, .useBook = false, .vectorPath = path});
        CHECK(engine.solve(boardAfter("226744515337")) == 7);
        return engine.nodes() + solveVariants({.hashMegabytes = 16, .vectorPath = path}, 1, 6);
    };
    const std::uint64_t portable = nodesOn(VectorPath::PORTABLE);
    for (const VectorPath path : {VectorPath::AVX2, VectorPath::AVX512}) {
        if (path <= fastestVectorPath()) CHECK(nodesOn(path) == portable);
    }
}

TEST_CASE("Empty boards have their published results", "[long]") {
    // John Tromp; Christophe Steininger for the move that wins. Black wins 6x4 and 8x4 with the
    // last disc.
    const Engine engine({.hashMegabytes = 32});
    for (const Rules& rules : std::vector<Rules>{{4, 4}, {5, 4}, {7, 4}, {5, 5}, {6, 5}, {5, 6}}) {
        CHECK(engine.solve(analysisBoard(rules)) == 0);
    }
    CHECK(engine.solve(analysisBoard({6, 4})) == -1);
    CHECK(engine.solve(analysisBoard({8, 4})) == -1);
    CHECK(engine.solve(analysisBoard()) == 1);
}

TEST_CASE("The solver agrees with exhaustive search on late positions") {
    Dice dice(10, 0);
    const Engine engine({.hashMegabytes = 8});
    for (const Rules& rules : std::vector<Rules>{{},
                                                 {4, 4, 3},
                                                 {5, 5},
                                                 {6, 5},
                                                 {4, 9},
                                                 {9, 4},
                                                 {7, 7, 5},
                                                 {9, 7, 6},
                                                 {6, 6, 4, false}}) {
        for (int round = 0; round < 30; ++round) {
            const Board board = quietPosition(
                rules,
                (rules.toConnect() == 3 ? 7 : 1) + dice.below(rules.toConnect() == 3 ? 4 : 11),
                dice);
            INFO(movesOf(board));
            NaiveGame::Memo memo;
            const int score = NaiveGame(rules, board.moves()).score(memo);
            REQUIRE(engine.solveWeakly(board) == outcomeOf(score));
            REQUIRE(engine.solve(board) == score);

            std::vector<int> game = board.moves();
            for (const int column : engine.bestLine(board)) game.push_back(column);
            const int sign = (game.size() - board.moves().size()) % 2 == 0 ? 1 : -1;
            REQUIRE(NaiveGame(rules, game).isOver());
            REQUIRE(sign * NaiveGame(rules, game).score(memo) == score);
        }
    }
}

TEST_CASE("The pairing bound never exceeds the score of exhaustive search") {
    Dice dice(11, 0);
    for (const Rules& rules :
         std::vector<Rules>{{}, {5, 4}, {5, 5}, {6, 5}, {4, 7}, {9, 7, 6}, {6, 6, 4, false}}) {
        int bounds = 0;
        for (int round = 0; round < rounds(60, 2000); ++round) {
            const Board board = quietPosition(rules, 4 + dice.below(9), dice);
            NaiveGame::Memo memo;
            bounds += withGeometry(rules,
                                   [&](const auto& geo) { return checkPairing(geo, board, memo); });
        }
        CHECK(bounds > 100);
    }
}

TEST_CASE("The safe moves are those that allow no win at once") {
    Dice dice(12, 0);
    for (const Rules& rules : everyRuleSet()) {
        const Board board = randomPosition(rules, dice);
        const WideGeometry geo(rules);
        const auto position = positionOf(geo, board);
        const auto safe = safeMoves(geo, position.occupied,
                                    threatsOf(geo, position.opponent(), position.occupied));
        for (const int column : board.legalColumns()) {
            const NaiveGame next(rules, board.after(column).moves());
            REQUIRE(((safe & columnMask(geo, column)) != 0) ==
                    next.winningColumns(next.mover()).empty());
        }
    }
}

TEST_CASE("A table entry never answers for another position") {
    const int keyBits = GENERATE(32, 56, 64);
    Dice dice(13, 0);
    for (int round = 0; round < 200; ++round) {
        NarrowTable table(NarrowTable::minBytes(keyBits), keyBits);
        // Hashes one bit apart are the ones that a short tag would confuse.
        const Bits64 hash = (dice.next() >> (64 - keyBits)) * table.multiplier();
        table.store(hash, {3, 5}, 1);
        REQUIRE(table.probe(hash).lower == 3);
        REQUIRE(table.probe(hash).upper == 5);
        for (int bit = 64 - keyBits; bit < 64; ++bit) {
            if (table.probe(hash ^ Bits64{1} << bit).lower == 3) FAIL("confused at bit " << bit);
        }
    }
    CHECK_THROWS(NarrowTable(NarrowTable::minBytes(64) / 2, 64));
}

TEST_CASE("A stopped search gives estimates and leaves the table sound") {
    const std::atomic<bool> stop = true;
    const Engine engine({.hashMegabytes = 8, .useBook = false});
    const Board board = boardAfter("4444443");
    CHECK_FALSE(engine.solve(board, {.stop = &stop}));
    CHECK_FALSE(engine.analyze(analysisBoard(), {.stop = &stop})[3]->score);
    CHECK(engine.solve(board) == Engine().solve(board));
}

TEST_CASE("Scores stay exact while threads move over to a large table") {
    const Engine engine({.hashMegabytes = 136, .useBook = false});
    CHECK(engine.solve(boardAfter("4444443"), {.threads = 3}) ==
          Engine().solve(boardAfter("4444443")));
    solveVariants({.hashMegabytes = 130}, 2, 6);
}

TEST_CASE("A long search gets the whole of a large table, and the first tables are freed") {
    TableSupply<StandardGeometry> supply({}, std::size_t{136} << 20, false);
    auto held = supply.current();
    const std::weak_ptr first = held;
    supply.advance(held, 0);
    CHECK(held == first.lock());
    for (int check = 0; check < 100; ++check) supply.advance(held, 0);
    CHECK(first.expired());
    CHECK(held == supply.current());
}

TEST_CASE("Brief searches keep to small tables, however many there are") {
    TableSupply<StandardGeometry> supply({}, std::size_t{32} << 20, true);
    auto held = supply.current();
    const std::weak_ptr first = held;
    for (int check = 0; check < 100; ++check) supply.advance(held, 1000000);
    CHECK(held == first.lock());
    for (int check = 0; check < 100; ++check) supply.advance(held, 100000000);
    CHECK(first.expired());
}

#if defined(__linux__) && !defined(CONNECT4_SANITIZED)  // sanitizers add memory of their own
TEST_CASE("A short search touches little of a large table") {
    const auto residentMegabytes = [] {
        long pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        return pages * sysconf(_SC_PAGESIZE) >> 20;
    };
    const long before = residentMegabytes();
    const Engine engine({.hashMegabytes = 1000, .useBook = false});
    CHECK(engine.solve(analysisBoard({7, 4})) == 0);
    CHECK(residentMegabytes() - before < 300);
}
#endif

TEST_CASE("A table that cannot be allocated is reported with its size") {
    CHECK_THROWS_WITH(Engine({.hashMegabytes = std::size_t{1} << 40}).solve(analysisBoard()),
                      has("1099511627776 MB"));
}
