#include "textui/activities/hints.hpp"

#include "textui/view/phrases.hpp"

namespace connect4 {

void Hints::giveNext(const Board& board, View& view, const Context& context,
                     const Adviser& adviser) {
    // Counted first, since a quick second request interrupts the search for the first.
    ++requests_;
    if (!advice_) {
        advice_ = view.resultOf(
            "Looking for a hint", context.limits,
            [&](const SearchLimits& limits) { return adviser(board, context.engine, limits); });
    }
    if (requests_ == 1) {
        marked_ = {"Hint: " + nudgeTowards(board, *advice_) + " Ask again for the move."};
        return;
    }
    const Notation notation = context.notationFor(board.rules());
    marked_ = marksOf(board, advice_->reason,
                      "Hint: " + describeMove(board, advice_->ofMove(), advice_->reason, notation));
}

Analyser analyserOf(const Board& board, const Context& context) {
    return [board, engine = context.engine, ours = context.limits](SearchLimits limits,
                                                                   const auto& onColumn) {
        limits.moveTime = ours.moveTime;
        limits.threads = ours.threads;
        return engine.analyze(board, limits, onColumn);
    };
}

}  // namespace connect4
