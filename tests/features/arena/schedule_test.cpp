#include "features/arena/tournament/schedule.hpp"

#include <map>
#include <set>
#include <vector>

#include "features/arena/tournament/standings.hpp"
#include "player/support/errors.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

class Thief final : public Player {
public:
    int suggestMove(const Board& board) override {
        if (board.discCount() == 1) throw Steal();
        return board.legalColumns().front();
    }
};

}  // namespace

TEST_CASE("Balanced openings are distinct draws") {
    const BalancedOpenings found = balancedOpenings({}, 10, 300, 5);
    REQUIRE(found.openings.size() == 300);
    CHECK(found.proven == 300);
    const Engine engine({.hashMegabytes = 8});
    std::set<Board::Grid> seen;
    for (std::vector<int> moves : found.openings) {
        const Board board = analysisBoard({}, moves);
        CHECK(engine.solve(board) == 0);
        for (int& column : moves) column = 6 - column;
        CHECK_FALSE(seen.contains(analysisBoard({}, moves).grid()));
        CHECK(seen.insert(board.grid()).second);
    }
    CHECK(balancedOpenings({}, 10, 300, 5).openings == found.openings);
    CHECK(balancedOpenings({}, 10, 300, 6).openings != found.openings);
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

TEST_CASE("Each pair plays each of its openings once with each colour") {
    const Schedule schedule{.pairs = pairingsOf(5),
                            .gamesAPair = 6,
                            .openings = balancedOpenings({}, 3, 7, 1).openings,
                            .dealsOpenings = true};
    std::map<Pairing, std::set<std::vector<int>>> played;
    for (std::size_t number = 0; number < schedule.games(); ++number) {
        const Fixture fixture = schedule.fixture(number);
        CHECK(played[fixture.players].insert(fixture.opening).second);
    }
    REQUIRE(played.size() == 20);
    for (const auto& [pair, openings] : played) CHECK(openings == played.at({pair[1], pair[0]}));
}

TEST_CASE("With one game a pair, everyone is Red as often as Black") {
    std::vector<int> asRed(7);
    for (const Pairing& pair : pairingsOf(7)) ++asRed[pair[0]];
    CHECK(asRed == std::vector(7, 3));
}

TEST_CASE("After a steal, the game counts for the sides as they ended") {
    const Schedule schedule{.pairs = pairingsOf(2), .gamesAPair = 1, .openings = {{}}};
    const std::vector specs{PlayerSpec::parse("minimax:4", {}), PlayerSpec::parse("random", {})};
    std::vector<PlayerFactory> players = factoriesOf(specs, Engine(), {}, {});
    players[1] = [](std::uint64_t) { return std::make_unique<Thief>(); };
    TournamentScore score(specs, schedule);
    playSchedule(schedule, players, 1, [&](const ScheduledGame& game) {
        CHECK(game.players == Pairing{1, 0});
        CHECK(game.record.winner() == Side::BLACK);
        CHECK(game.movesNotChosen() == 1);
        score.add(game);
    });
    const Standing first = score.standings().rows.at(0);
    CHECK(first.label == "minimax:4");
    CHECK(first.results.wins == 1);
}

TEST_CASE("Labels are told apart, even from one that looks like a copy") {
    std::vector<PlayerSpec> players;
    for (const char* text : {"random", "random", "random (2)=perfect", "random"}) {
        players.push_back(PlayerSpec::parse(text, {}));
    }
    CHECK(distinctLabels(players) ==
          std::vector<std::string>{"random", "random (3)", "random (2)", "random (4)"});
}
