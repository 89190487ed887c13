#include "features/learn/record.hpp"

#include <cmath>

#include "features/learn/learner.hpp"
#include "player/support/dice.hpp"

namespace {

PastGame against(int level, bool won) {
    return {.level = level, .outcome = won ? Outcome::WIN : Outcome::LOSS, .rated = true};
}

double eloAfter(const std::vector<PastGame>& games) {
    return ratePerson(games).value().elo;
}

}  // namespace

TEST_CASE("A rating's interval holds a simulated player's true strength 19 times in 20") {
    Dice dice(13, 0);
    constexpr int PLAYERS = 200;
    int held = 0;
    for (int player = 0; player < PLAYERS; ++player) {
        const double truth = 1000 + static_cast<double>(dice.below(1100));
        std::vector<PastGame> games;
        for (int game = 0; game < 30; ++game) {
            const int level = std::clamp(levelNearest(truth) + game % 3 - 1, 1, 10);
            const double chance = 1 / (1 + std::pow(10, (eloOfLevel(level) - truth) / 400));
            games.push_back(against(level, static_cast<double>(dice.below(1000)) < 1000 * chance));
        }
        const Rating rating = ratePerson(games).value();
        held += rating.low() <= truth && truth <= rating.high() ? 1 : 0;
        CHECK(rating.margin < 200);
    }
    CHECK(held >= 180);
    CHECK(held < PLAYERS);
}

TEST_CASE("A win with help never lifts the rating, and a hint is no way out of a loss") {
    const auto rates = [](bool won, std::set<Help> help, int moveTime = 1000) {
        return isRated({.players = {PlayerSpec{}, {PlayerSpec::LEVEL, 3}},
                        .moveTime = std::chrono::milliseconds(moveTime),
                        .help = std::move(help),
                        .settled = won ? Settlement::BLACK_RESIGNED : Settlement::RED_RESIGNED});
    };
    for (const Help help :
         {Help::HINT, Help::UNDO, Help::ANALYSIS, Help::RETRY, Help::SWAP, Help::POSITION}) {
        CHECK_FALSE(rates(true, {help}));
        CHECK(rates(false, {help}) == (help != Help::RETRY && help != Help::POSITION));
    }
    CHECK(rates(true, {}));
    CHECK_FALSE(rates(true, {}, 999));

    const PastGame loss = against(3, false);
    CHECK(eloAfter({{.level = 9, .outcome = Outcome::WIN}, loss}) == eloAfter({loss}));
    CHECK(eloAfter({against(1, true), loss}) > eloAfter({loss}));
}

TEST_CASE("The level that suits follows the latest games, and losing to the best proves nothing") {
    CHECK(suitableLevel({against(10, false)}) == 3);
    CHECK(suitableLevel({against(3, true)}) == 4);
    std::vector<PastGame> games(200, against(1, false));
    for (int i = 0; i < 30; ++i) games[i] = against(7, i % 2 == 0);
    CHECK(suitableLevel(games) == 7);
    CHECK(std::abs(eloAfter(games) - eloOfLevel(7)) < 20);
}

TEST_CASE("A run of three moves the level, however many games the rating rests on") {
    for (const bool won : {true, false}) {
        std::vector<PastGame> games(2, against(7, won));
        for (int i = 0; i < 28; ++i) games.push_back(against(7, (i % 2 == 1) == won));
        CHECK(suitableLevel(games) == 7);
        games.insert(games.begin(), against(7, won));
        CHECK(suitableLevel(games) == (won ? 8 : 6));
    }
    CHECK(suitableLevel(std::vector(3, against(10, true))) == 10);
    CHECK(suitableLevel(std::vector(3, against(1, false))) == 1);
}
