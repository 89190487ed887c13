#include "features/coach/game_ending.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <stdexcept>

#include "player/search/budget.hpp"
#include "features/learn/record/review_keeper.hpp"
#include "features/learn/course_progress.hpp"
#include "textui/phrases.hpp"
#include "features/learn/record/record_phrases.hpp"

namespace connect4 {
namespace {

/// The full screen answers keys meanwhile. The plain view cannot, so it has only a moment.
constexpr std::chrono::milliseconds TIME_TO_SUM_UP{2000};
constexpr std::chrono::milliseconds TIME_TO_SUM_UP_UNSKIPPABLY{250};

std::string describePlayOf(const Review& review, Side person) {
    const std::optional<int> accuracy = review.accuracy(person);
    if (!accuracy) return "";
    const auto slips = std::ranges::count_if(review.moves, [&](const ReviewedMove& move) {
        return move.side() == person && countsAsSlip(move);
    });
    const bool estimated = std::ranges::any_of(review.moves, &ReviewedMove::isEstimate);
    return fmt::format("{} {}% accurate, with {}.",
                       estimated ? "By an estimate you were" : "You were", *accuracy,
                       slips == 0 ? "no slip" : counted(slips, "slip"));
}

std::string describeHowItWent(const Review& review, std::optional<Side> person) {
    std::string text = person ? describePlayOf(review, *person) : describeAccuracy(review) + '.';
    const std::vector<std::size_t> moments = review.keyMoments(person);
    if (moments.empty() || text.empty()) return text;
    const ReviewedMove& move = review.moves[moments.front()];
    const std::string whose = move.side() == person ? "Your" : nameOf(move.side()) + "'s";
    return text + fmt::format(" {} move {} is the one to learn from.", whose, moments.front() + 1);
}

bool hasYetToTakeALesson(const Context& context) {
    try {
        return CourseProgress::storedIn(context.stateFolder).lessons.empty();
    } catch (const std::runtime_error&) {
        return false;  // the course reports it
    }
}

}  // namespace

Ending endingOf(const GameRecord& game, const Scoreboard& scoreboard) {
    const std::optional<Side> winner = game.winner();
    const std::optional<Side> person = game.onlyPerson();
    if (!winner) return {"A draw", person ? std::optional(Outcome::DRAW) : std::nullopt};
    if (!person)
        return {scoreboard.nameOf(*winner, game.player(*winner), /*withLevelsSeed=*/false) +
                " wins"};
    return winner == person ? Ending{"You win!", Outcome::WIN}
                            : Ending{"You lose this one", Outcome::LOSS};
}

void sumUp(Ending& ending, const GameRecord& game, View& view, const Context& context) {
    const SearchLimits brief =
        limitedTo(context.limits, context.fullScreen ? TIME_TO_SUM_UP : TIME_TO_SUM_UP_UNSKIPPABLY);
    ending.review = std::make_shared<Review>(
        view.resultOf("Summing up", brief, [&](const SearchLimits& limits) {
            return reviewGame(game.board(), context.engine, limits, game.given);
        }));
    rememberReview(game, *ending.review, context);
    ending.summary = describeHowItWent(*ending.review, game.onlyPerson());
    if (!game.help.empty() && !game.hasFriend() && ending.outcome == Outcome::WIN) {
        ending.summary += " Won " + describeHelp(game) + ", so not rated.";
    }
    if (ending.outcome == Outcome::LOSS && hasYetToTakeALesson(context)) {
        ending.summary += ending.summary.empty() ? "" : " ";
        ending.summary += "For short lessons, choose Learn in the menu.";
    }
}

}  // namespace connect4
