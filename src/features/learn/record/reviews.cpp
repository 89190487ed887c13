#include "features/learn/record/reviews.hpp"

#include <fmt/format.h>

#include <chrono>
#include <vector>

#include "features/coach/reasons/forcing.hpp"
#include "features/coach/review/review.hpp"
#include "features/learn/progress.hpp"
#include "features/learn/record/games.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4::learn {
namespace {

/// No brief review begins after the first of these, so together they bound the wait for a page.
constexpr std::chrono::milliseconds TIME_TO_BEGIN_REVIEWS{150};
constexpr std::chrono::milliseconds TIME_FOR_A_BRIEF_REVIEW{200};

/// The plainest idea that would have spared a proven mistake, or NONE.
Idea ideaMissedBy(const ReviewedMove& move, const Engine& engine, const SearchLimits& limits) {
    using enum Idea;
    if (!playableThreatsOf(move.board, move.side()).empty()) return WINS_NOW;
    const Idea played = immediateReason(move.board, move.column).idea;
    if (played == IGNORES_THREAT) return MUST_BLOCK;
    if (played == GIVES_SQUARE_ABOVE) return played;

    const Board next = move.board.after(move.column);
    if (next.isOver()) return NONE;
    if (hasForcingWin(next)) return STOPS_THREAT;
    Idea idea = NONE;
    if (move.best.score > 0) {
        idea = explainMove(move.board, move.bestColumn, move.best, engine, limits).idea;
    } else if (const auto punishment = explainResult(next, Outcome::WIN, engine, limits)) {
        idea = punishment->idea;
    }
    // The better move may happen to block, but a missed block has been caught above.
    return idea == MUST_BLOCK || idea == STOPS_THREAT ? NONE : idea;
}

GameSummary summarize(const GameRecord& game, Side person, const Engine& engine,
                      const SearchLimits& limits) {
    using enum GameSummary::Basis;
    const Review review = reviewGame(game, engine, limits);
    GameSummary summary{review.accuracy(person)};
    if (review.hasEstimates()) {
        summary.basis = limits.moveTime >= DEFAULT_MOVE_TIME ? ESTIMATE : HURRIED;
    }
    const Budget forIdeas(limitedTo(limits, TIME_TO_EXPLAIN));
    for (const ReviewedMove& move : review.moves) {
        if (move.side() != person || move.isEstimate() || move.judgement() < Judgement::MISTAKE) {
            continue;
        }
        const Idea idea = ideaMissedBy(move, engine, forIdeas.left(0.25));
        if (idea != Idea::NONE) summary.missed.push_back(idea);
    }
    return summary;
}

/// Returns false, and stores nothing, if the person stopped the review.
bool reviewAndStore(const std::string& name, const std::string& label, bool briefly,
                    const Context& context, const WorkRunner& run) {
    const GameRecord game = findGame(*context.database, name).value();
    const Side person = game.onlyPerson().value();
    std::optional<GameSummary> summary;
    run(label, [&](const SearchLimits& limits) {
        summary = summarize(game, person, context.engine,
                            briefly ? limitedTo(limits, TIME_FOR_A_BRIEF_REVIEW) : limits);
        if (wasStopped(limits)) summary.reset();
    });
    if (summary) context.database->write({storeSummary(reviewKeyOf(game), person, *summary)});
    return summary.has_value();
}

}  // namespace

WorkRunner runnerOf(View& view, const Context& context) {
    return [&](const std::string& label, const View::Work& work) {
        view.runWork(label, context.limits, work);
    };
}

void reviewBriefly(const Context& context, const WorkRunner& run) {
    const std::vector<PastGame> games = pastGames(databaseOf(context));
    const auto end = std::chrono::steady_clock::now() + TIME_TO_BEGIN_REVIEWS;
    for (const PastGame& game : games) {
        if (game.abandoned || game.summary) continue;
        reviewAndStore(game.name, "Reviewing", /*briefly=*/true, context, run);
        if (std::chrono::steady_clock::now() >= end) return;
    }
}

void finishReviews(const Context& context, const WorkRunner& run) {
    std::vector<PastGame> games = pastGames(databaseOf(context));
    std::erase_if(games, [](const PastGame& game) {
        return game.abandoned ||
               (game.summary && game.summary->basis != GameSummary::Basis::HURRIED);
    });
    for (std::size_t i = 0; i < games.size(); ++i) {
        const std::string label = fmt::format("Reviewing game {} of {}", i + 1, games.size());
        if (!reviewAndStore(games[i].name, label, /*briefly=*/false, context, run)) return;
    }
}

}  // namespace connect4::learn
