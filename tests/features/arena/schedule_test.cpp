#include "features/arena/tournament/schedule.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "features/arena/tournament/entrants.hpp"
#include "player/support/errors.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "textui/game.hpp"

using namespace connect4::arena;

namespace {

class Thief final : public Player {
public:
    int suggestMove(const Board& board) override {
        if (board.discCount() == 1) throw Steal();
        return board.legalColumns().front();
    }
};

struct BalancedOpenings : Schedule {
    std::size_t proven = 0;
};

BalancedOpenings balancedOpenings(const Rules& rules, std::size_t needed, std::size_t wanted,
                                  std::uint64_t seed) {
    BalancedOpenings found{{rules, seed, 2 * needed}};
    found.proven = found.findBalancedOpenings(wanted);
    return found;
}

}  // namespace

TEST_CASE("Balanced openings are distinct draws") {
    const BalancedOpenings found = balancedOpenings({}, 10, 60, 5);
    REQUIRE(found.openings.size() == 60);
    CHECK(found.proven == 60);
    const Engine engine({.hashMegabytes = 8});
    std::set<Board::Grid> seen;
    for (std::vector<int> moves : found.openings) {
        const Board board = analysisBoard({}, moves);
        CHECK(engine.solve(board) == 0);
        for (int& column : moves) column = 6 - column;
        CHECK_FALSE(seen.contains(analysisBoard({}, moves).grid()));
        CHECK(seen.insert(board.grid()).second);
    }
    CHECK(balancedOpenings({}, 10, 60, 5).openings == found.openings);
    CHECK(balancedOpenings({}, 10, 60, 6).openings != found.openings);
}

TEST_CASE("Openings that cannot be balanced are found all the same, and not called proven") {
    const BalancedOpenings large = balancedOpenings({9, 7}, 5, 5, 1);
    CHECK(large.openings.size() == 5);
    CHECK(large.proven == 0);

    const BalancedOpenings sharp = balancedOpenings({4, 4, 3}, 5000, 5000, 1);
    CHECK(sharp.openings.size() < 5000);
    const Engine engine({.hashMegabytes = 1});
    std::size_t draws = 0;
    for (const std::vector<int>& moves : sharp.openings) {
        if (engine.solve(analysisBoard({4, 4, 3}, moves)) == 0) ++draws;
    }
    CHECK(sharp.proven <= draws);
    CHECK(draws < sharp.openings.size());
}

TEST_CASE("A pair plays each of its openings with each colour") {
    const BalancedOpenings schedule = balancedOpenings({}, 3, 7, 1);
    std::map<Pairing, std::set<std::vector<int>>> played;
    for (std::size_t round = 0; round < 6; ++round) {
        const ScheduledGame game = schedule.game({{0, 1}, 12345}, round);
        CHECK(played[game.players].insert(game.record.moves).second);
    }
    CHECK(played.at({0, 1}) == played.at({1, 0}));
}

TEST_CASE("After a steal, the game counts for the sides as they ended") {
    const PlayerSpec strong = parsePlayer("minimax:4", {});
    const ScheduledGame game = playScheduled({{}, 1, 0, {0, 1}, {10, 11}}, [&](Side side) {
        return side == Side::RED ? strong.makeComputer(Engine(), {}) : std::make_unique<Thief>();
    });
    CHECK(game.players == Pairing{1, 0});
    CHECK(game.seeds[0] == 11);
    CHECK(game.record.winner() == Side::BLACK);
}

TEST_CASE("Labels are told apart, even from one that looks like a copy") {
    std::vector<PlayerSpec> players;
    for (const char* text : {"random", "random (2)=perfect", "random", "random"}) {
        players.push_back(parsePlayer(text, {}));
    }
    CHECK(distinctLabels(players) ==
          std::vector<std::string>{"random", "random (2)", "random (3)", "random (4)"});
}
