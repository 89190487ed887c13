#include "textui/coach/hints.hpp"

#include "textui/coach/phrases.hpp"

namespace connect4 {

void Hints::giveNext(const Board& board, View& view, const Context& context) {
    if (advice_) {
        const Notation notation = context.notationFor(board.rules());
        view.say("Hint: " + describeMove(board, advice_->verdict, advice_->reason, notation));
        marked_ = squaresToMark(board, advice_->reason);
        return;
    }
    Advice advice;
    view.runWork("Looking for a hint", context.limits, [&](const SearchLimits& limits) {
        advice = advise(board, context.engine, limits);
    });
    view.say("Hint: " + nudgeTowards(board, advice) + " Ask again for the move.");
    advice_ = std::move(advice);
}

std::vector<Square> squaresToMark(const Board& board, const Reason& reason) {
    if (!reason.squares.empty()) return reason.squares;
    return {{reason.line.front(), board.height(reason.line.front())}};
}

}  // namespace connect4
