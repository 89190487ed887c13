#include <cmath>

#include "player/match.hpp"
#include "player/minimax_player.hpp"
#include "player/random_player.hpp"
#include "player/referee.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

PlayerFactory levelPlayers(int level) {
    return
        [level](std::uint64_t seed) { return std::make_unique<MinimaxPlayer>(Level{level, seed}); };
}

std::unique_ptr<Player> randomPlayer(std::uint64_t seed) {
    return std::make_unique<RandomPlayer>(seed);
}

class FixedPlayer final : public Player {
public:
    explicit FixedPlayer(std::function<int()> answer) : answer_(std::move(answer)) {}
    int suggestMove(const Board& /*board*/) override { return answer_(); }

private:
    std::function<int()> answer_;
};

}  // namespace

TEST_CASE("A match gives the same result on any number of threads") {
    const auto play = [](int threads) {
        const MatchResult result =
            playMatch(levelPlayers(4), levelPlayers(2), {.games = 40, .threads = threads});
        return std::array<std::uint64_t, 4>{result.first.moves, result.second.moves,
                                            std::uint64_t(result.wins),
                                            std::uint64_t(result.losses)};
    };
    const auto alone = play(1);
    CHECK(alone == play(3));
    CHECK(alone[2] > alone[3]);
}

TEST_CASE("A match plays each opening with both colours") {
    const auto minimax = [](std::uint64_t) { return std::make_unique<MinimaxPlayer>(3); };
    const MatchResult result = playMatch(minimax, minimax, {.games = 30});
    CHECK(result.wins == result.losses);
    CHECK(result.wins > 0);
}

TEST_CASE("The interval and the Elo difference match the textbook") {
    const MatchResult result{.wins = 81, .losses = 182};
    CHECK(std::abs(result.scoreInterval().low - 0.2553) < 1e-4);
    CHECK(std::abs(result.scoreInterval().high - 0.3662) < 1e-4);
    CHECK(std::lround(eloDifference(0.76)) == 200);
}

TEST_CASE("A player that returns an illegal column or throws forfeits") {
    const auto forfeitOf = [](const std::function<int()>& answer) {
        const auto make = [&](std::uint64_t) { return std::make_unique<FixedPlayer>(answer); };
        const MatchResult result = playMatch(make, randomPlayer, {.games = 2});
        CHECK(result.losses == 2);
        return result.forfeits.at(1);
    };
    CHECK(forfeitOf([] { return 7; }) ==
          "game 2: the first player as Black forfeits: suggestMove returned 7, but the columns are "
          "0 to 6");
    CHECK_THAT(forfeitOf([]() -> int { throw std::logic_error("oops"); }), has("threw \"oops\""));
    CHECK_THAT(forfeitOf([]() -> int { throw 1; }), has("threw"));
}

TEST_CASE("A factory that throws, or makes nobody, forfeits") {
    const PlayerFactory throwing = [](std::uint64_t) -> std::unique_ptr<Player> {
        throw std::runtime_error("no weights");
    };
    const MatchResult result = playMatch(randomPlayer, throwing, {.games = 2});
    CHECK(result.wins == 2);
    CHECK_THAT(result.forfeits.at(1), has("second player as Red") && has("no weights"));
    CHECK(playMatch([](std::uint64_t) { return nullptr; }, randomPlayer, {.games = 2}).losses == 2);
}

TEST_CASE("The referee lets an interruption through, and takes back what it lent") {
    FixedPlayer interrupted([]() -> int { throw Interruption{}; });
    CHECK_THROWS_AS(refereedMove(interrupted, analysisBoard()), Interruption);

    const std::atomic<bool> stop = true;
    MinimaxPlayer player(10);
    CHECK(refereedMove(player, analysisBoard(), {.stop = &stop}).cutShort);
    CHECK_FALSE(refereedMove(player, analysisBoard()).cutShort);
}
