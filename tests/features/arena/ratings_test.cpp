#include "features/arena/tournament/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/catch.hpp"

using namespace connect4::arena;

namespace {

std::vector<Pairing> pairingsOf(std::size_t players, bool gauntlet = false) {
    std::vector<Pairing> pairs;
    for (std::size_t a = 0; a < (gauntlet ? 1 : players); ++a) {
        for (std::size_t b = a + 1; b < players; ++b) {
            pairs.push_back((a + b) % 2 == 1 ? Pairing{a, b} : Pairing{b, a});
        }
    }
    return pairs;
}

Encounter encounterOf(Pairing players, int wins, int losses) {
    Encounter encounter{players, std::vector<std::uint8_t>(wins, 2)};
    encounter.halfPoints.resize(wins + losses, 0);
    encounter.differentGames = encounter.halfPoints.size();
    return encounter;
}

enum class Luck : std::uint8_t {
    EACH_GAME,
    WITH_DRAWS,
    /// Both games of an opening go to the same player.
    EACH_OPENING,
    /// Where the players are close, Red wins both.
    BY_COLOUR,
    /// The first two games are played over and over.
    REPEATED
};

struct SimulatedField {
    std::string name;
    std::size_t players;
    /// The true ratings are spread evenly over this range.
    double spread;
    std::size_t games;
    Luck luck;
    bool gauntlet = false;

    double trueElo(std::size_t player) const {
        return spread * (static_cast<double>(player) / static_cast<double>(players - 1) - 0.5);
    }

    Encounter play(Pairing pair, Dice& dice) const {
        const double expected = 1 / (1 + std::pow(10, (trueElo(pair[1]) - trueElo(pair[0])) / 400));
        const double halfOfDraws = luck == Luck::WITH_DRAWS ? 0.6 * expected * (1 - expected) : 0;
        Encounter encounter{pair, {}, luck == Luck::REPEATED ? 2 : games};
        std::vector<double> rolls;
        for (std::size_t game = 0; game < games; ++game) {
            double roll = (dice.below(1000000) + 0.5) / 1e6;
            if (game % 2 == 1 && luck == Luck::EACH_OPENING) roll = rolls.back();
            if (game % 2 == 1 && luck == Luck::BY_COLOUR) roll = 1 - rolls.back();
            if (game > 1 && luck == Luck::REPEATED) roll = rolls[game - 2];
            rolls.push_back(roll);
            encounter.halfPoints.push_back(static_cast<int>(roll < expected - halfOfDraws) +
                                           static_cast<int>(roll < expected + halfOfDraws));
        }
        return encounter;
    }
};

}  // namespace

TEST_CASE("Ratings match the textbook for many games, and are finite for a sweep") {
    // 76% is 200 points, and odds multiply along a chain.
    const auto chain =
        ratePlayers(3, {encounterOf({0, 1}, 7597, 2403), encounterOf({2, 1}, 2403, 7597)});
    CHECK(std::lround(chain[0].elo) == 200);
    CHECK(std::lround(chain[1].elo) == 0);
    CHECK(std::lround(chain[2].elo) == -200);

    // For two players, Firth's estimate adds half a win to each.
    const auto sweep = ratePlayers(2, {encounterOf({0, 1}, 20, 0)});
    CHECK(std::abs(sweep[0].elo - sweep[1].elo - 400 * std::log10(20.5 / 0.5)) < 0.01);
    CHECK(sweep[0].low() > 0);
    CHECK(sweep[0].high() < 1000);
}

TEST_CASE("A ladder of clean sweeps is rated in order") {
    const int games = GENERATE(1, 1000);
    constexpr std::size_t PLAYERS = 30;
    std::vector<Encounter> encounters;
    for (const Pairing& pair : pairingsOf(PLAYERS)) {
        encounters.push_back(
            encounterOf({std::min(pair[0], pair[1]), std::max(pair[0], pair[1])}, games, 0));
    }
    const std::vector<EloRating> ratings = ratePlayers(PLAYERS, encounters);
    for (std::size_t i = 1; i < PLAYERS; ++i) {
        CHECK(ratings[i].elo < ratings[i - 1].elo);
        CHECK(std::isfinite(ratings[i].margin));
        CHECK(std::abs(ratings[i].elo + ratings[PLAYERS - 1 - i].elo) < 0.1);
    }
}

TEST_CASE("The 95% intervals cover simulated players of known strength", "[stress][long]") {
    using enum Luck;
    const SimulatedField field = GENERATE(values<SimulatedField>({
        {"two players", 2, 150, 100, EACH_GAME},
        {"a small group", 6, 400, 20, EACH_GAME},
        {"draws", 6, 400, 20, WITH_DRAWS},
        {"openings that suit one player", 6, 400, 20, EACH_OPENING},
        {"openings that suit one colour", 6, 400, 20, BY_COLOUR},
        {"repeated games", 6, 400, 100, REPEATED},
        {"a class, two games a pair", 30, 1200, 2, WITH_DRAWS},
        {"far apart, with sweeps", 8, 2000, 20, EACH_GAME},
        {"a gauntlet", 6, 500, 20, EACH_OPENING, true},
    }));
    Dice dice(10, 0);
    int ratingsMade = 0;
    int covered = 0;
    while (ratingsMade < rounds(1500, 60000)) {
        std::vector<Encounter> encounters;
        for (const Pairing& pair : pairingsOf(field.players, field.gauntlet)) {
            encounters.push_back(field.play(pair, dice));
        }
        const std::vector<EloRating> ratings = ratePlayers(field.players, encounters);
        for (std::size_t i = 0; i < field.players; ++i, ++ratingsMade) {
            if (std::abs(ratings[i].elo - field.trueElo(i)) <= ratings[i].margin) ++covered;
        }
    }
    const double coverage = static_cast<double>(covered) / ratingsMade;
    INFO(field.name);
    CHECK(coverage > 0.925);
    // Nor may they be safe by being useless.
    CHECK(coverage < 0.995);
}
