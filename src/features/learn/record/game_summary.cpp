#include "features/learn/record/game_summary.hpp"

#include <algorithm>

#include "features/coach/reasons/forcing.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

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
    // The better move may happen to block, but then the one played would have been caught above.
    return idea == MUST_BLOCK || idea == STOPS_THREAT ? NONE : idea;
}

}  // namespace

GameSummary summarize(const GameRecord& game, const Review& review, GameSummary::Basis ifUnsolved,
                      const Engine& engine, const SearchLimits& limits) {
    GameSummary summary{{review.accuracy(Side::RED), review.accuracy(Side::BLACK)}};
    if (std::ranges::any_of(review.moves, &ReviewedMove::isEstimate)) summary.basis = ifUnsolved;
    const Budget budget(limits);
    for (const ReviewedMove& move : review.moves) {
        if (move.given || move.isEstimate() || move.judgement < Judgement::MISTAKE) continue;
        if (!game.player(move.side()).isHuman()) continue;
        const Idea idea = ideaMissedBy(move, engine, budget.left(0.5));
        if (idea != Idea::NONE) summary.missed.at(indexOf(move.side())).push_back(idea);
    }
    return summary;
}

std::uint64_t reviewKeyOf(const GameRecord& game) {
    const Rules& rules = game.rules;
    const std::vector<int> setting{rules.columns(),
                                   rules.rows(),
                                   rules.toConnect(),
                                   rules.diagonals() ? 1 : 0,
                                   game.players[0].isHuman() ? 1 : 0,
                                   game.players[1].isHuman() ? 1 : 0,
                                   static_cast<int>(game.given)};
    return digestOf(game.moves, digestOf(setting, 0));
}

}  // namespace connect4
