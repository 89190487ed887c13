#include "features/learn/slip.hpp"

#include <fmt/format.h>

#include "player/search/budget.hpp"
#include "features/coach/reasons/slip_phrases.hpp"

namespace connect4 {

Exploration explainSlip(const Board& board, int column, Outcome outcome, bool brief, View& view,
                        const Context& context) {
    const Notation notation = context.notationFor(board.rules());
    const Board next = board.after(column);
    const std::string cost = describeLetdown(outcome);
    if (next.isOver()) {
        return {next, std::nullopt, fmt::format("Column {} {}.", notation.column(column), cost)};
    }
    const Advice reply = view.resultOf("Checking", context.limits, [&](const SearchLimits& limits) {
        return teach(next, context.engine, limitedTo(limits, 2 * TIME_TO_EXPLAIN));
    });
    const Refutation refutation = refutationOf(board, column, cost, reply.reason, notation, brief);
    return {next, refutation.reason, refutation.words};
}

void showSlip(const Exploration& slip, Scene& scene) {
    scene.board = slip.board;
    scene.status = "A slip";
    scene.judgement = Judgement::MISTAKE;
    scene.news.clear();
    scene.marked =
        slip.reason ? marksOf(slip.board, *slip.reason, slip.words) : Annotation{slip.words};
    scene.onEnter = Command::RETRY;
    scene.question = "Try again? (retry, explore, next or done)";
}

}  // namespace connect4
