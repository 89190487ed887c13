#include "features/coach/hints.hpp"

#include "features/coach/reasons/reason_phrases.hpp"
#include "player/search/budget.hpp"

namespace connect4 {
namespace {

constexpr std::chrono::milliseconds QUICK_THOUGHT{400};

/// Whether to answer with a quick estimate first. The book makes that needless, and a person who
/// sets no time limit wants only the exact answer.
bool wantsQuickAnswer(const Board& board, const Context& context) {
    return (board.rules() != Rules{} || !context.engineOptions.useBook) &&
           context.limits.moveTime.count() > 0;
}

}  // namespace

void Hints::giveNext(const Board& board, View& view, const Context& context,
                     const Adviser& adviser) {
    // Counted first, since a quick second request interrupts the search for the first.
    ++requests_;
    const bool isQuick = !adviser && requests_ <= 2 && wantsQuickAnswer(board, context);
    if (!advice_ || (isRough_ && !isQuick)) {
        const Adviser ask = adviser ? adviser : teach;
        advice_ = view.resultOf(
            "Looking for a hint",
            isQuick ? limitedTo(context.limits, QUICK_THOUGHT) : context.limits,
            [&](const SearchLimits& limits) { return ask(board, context.engine, limits); });
        isRough_ = isQuick && countUnsolved(advice_->analysis) > 0;
    }
    const Notation notation = context.notationFor(board.rules());
    const std::string move = describeMove(board, advice_->ofMove(), advice_->reason, notation) +
                             (isRough_ ? " Ask again for more thought." : "");
    marked_ =
        requests_ > 1
            ? marksOf(board, advice_->reason, "Hint: " + move)
            : Annotation{"Hint: " + nudgeTowards(board, *advice_) + " Ask again for the move."};
}

Analyser analyserOf(const Board& board, const Context& context) {
    return [board, engine = context.engine, ours = context.limits,
            slow = wantsQuickAnswer(board, context)](SearchLimits limits, const auto& publish) {
        // The view's limits bring only its stop flag and its progress callback.
        limits.moveTime = ours.moveTime;
        limits.threads = ours.threads;
        if (!slow || !publish) return engine.analyze(board, limits, publish);
        publish(engine.analyze(board, limitedTo(limits, QUICK_THOUGHT)));
        return engine.analyze(board, limits);
    };
}

}  // namespace connect4
