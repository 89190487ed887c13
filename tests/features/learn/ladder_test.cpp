#include "features/learn/record/ladder.hpp"

#include <cmath>

#include "features/learn/record/playing_record.hpp"
#include "player/support/dice.hpp"
#include "support/catch.hpp"

using namespace connect4;

namespace {

PastGame against(int level, bool won, std::set<Help> help = {}) {
    GameRecord record{.players = {PlayerSpec{}, PlayerSpec{PlayerSpec::LEVEL, level}}};
    record.help = std::move(help);
    return {record, Side::RED, won ? Side::RED : Side::BLACK};
}

double eloAfter(const std::vector<PastGame>& games) {
    return ratePerson(games).value().rating.elo;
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
        const EloRating rating = ratePerson(games).value().rating;
        held += rating.low() <= truth && truth <= rating.high() ? 1 : 0;
        CHECK(rating.margin < 200);
    }
    CHECK(held >= 180);
    CHECK(held < PLAYERS);
}

TEST_CASE("A win with help never lifts the rating, and a hint is no way out of a loss") {
    const PastGame loss = against(3, false);
    for (const Help help :
         {Help::HINT, Help::UNDO, Help::ANALYSIS, Help::RETRY, Help::SWAP, Help::POSITION}) {
        CHECK(eloAfter({against(9, true, {help}), loss}) == eloAfter({loss}));
    }
    CHECK(eloAfter({against(1, true), loss}) > eloAfter({loss}));
    CHECK(eloAfter({against(3, false, {Help::HINT}), loss}) == eloAfter({loss, loss}));
    CHECK(eloAfter({against(3, false, {Help::RETRY}), loss}) == eloAfter({loss}));

    PastGame hurried = against(10, true);
    hurried.record.moveTime = std::chrono::milliseconds(1);
    CHECK_FALSE(ratePerson({hurried}));
}

TEST_CASE("The level that suits follows the latest games, and losing to the best proves nothing") {
    CHECK(ratePerson({against(10, false)}).value().suitingLevel == 3);
    CHECK(ratePerson({against(3, true)}).value().suitingLevel == 4);
    std::vector<PastGame> games(200, against(1, false));
    for (int i = 0; i < 30; ++i) games[i] = against(7, i % 2 == 0);
    CHECK(ratePerson(games).value().suitingLevel == 7);
    CHECK(std::abs(eloAfter(games) - eloOfLevel(7)) < 20);
}

TEST_CASE("The next step is a level, a lesson, puzzles or the climb") {
    using enum NextStep::Kind;
    const std::vector<CourseLesson> lessons{{"two", "Two", {Idea::DOUBLE_THREAT}}};
    const auto stepAfter = [&](const std::vector<PastGame>& games) {
        return nextStepFor(recordOf(games, {}), lessons, {});
    };
    CHECK(stepAfter({}).level == 3);
    CHECK(stepAfter(std::vector(3, against(1, true))).kind == MOVE_UP);
    CHECK(stepAfter(std::vector(3, against(1, true, {Help::UNDO}))).kind == PLAY);
    CHECK(stepAfter({against(9, true), against(9, false), against(9, true)}).kind == CLIMB);

    CHECK(stepAfter({against(3, false)}).lesson == lessons.data());
    CHECK(nextStepFor(recordOf({against(3, false)}, {}), lessons, {"two"}).kind == PLAY);

    const PlayingRecord record{.missed = {{Idea::DOUBLE_THREAT, 5}}};
    CHECK(nextStepFor(record, lessons, {}).lesson == lessons.data());
    CHECK(nextStepFor(record, lessons, {"two"}).kind == PUZZLES);
}
