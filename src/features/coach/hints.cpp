#include "features/coach/hints.hpp"

#include <algorithm>
#include <utility>

#include "features/coach/reasons/reason_phrases.hpp"
#include "player/search/budget.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds FIRST_THOUGHT{400};

/// Whether to answer with a quick estimate first. The book makes that needless, and a person who
/// sets no time limit wants only the exact answer.
bool wantsQuickAnswer(const Board& board, const Context& context) {
    return (board.rules() != Rules{} || !context.engineOptions.useBook) &&
           context.limits.moveTime.count() > 0;
}

/// Each search is twice as long as the last, and reuses its table. Together they take about the
/// move time.
std::optional<milliseconds> thoughtAfter(std::optional<milliseconds> last,
                                         const SearchLimits& limits) {
    const milliseconds longest = limits.moveTime / 2;
    if (!last || *last >= longest) return std::nullopt;
    return std::min(2 * *last, longest);
}

/// The view's stop flag and progress callback, with our time and threads.
SearchLimits within(SearchLimits views, const SearchLimits& ours) {
    views.moveTime = ours.moveTime;
    views.threads = ours.threads;
    return views;
}

std::optional<milliseconds> ifUnsolved(const Analysis& analysis, milliseconds time) {
    return countUnsolved(analysis) > 0 ? std::optional(time) : std::nullopt;
}

}  // namespace

Annotation Hints::Thought::marks(int requests) const {
    if (requests == 1) return {"Hint: " + nudgeTowards(board, advice) + " Ask again for the move."};
    return marksOf(board, advice.reason,
                   "Hint: " + describeMove(board, advice.ofMove(), advice.reason, notation) +
                       (nextTime ? " Ask again for more thought." : ""));
}

void Hints::Thought::improve(const Engine& engine, const SearchLimits& limits) {
    Advice deeper = teach(board, engine, limitedTo(limits, nextTime.value()));
    if (wasStopped(limits)) return;
    nextTime = thoughtAfter(ifUnsolved(deeper.analysis, *nextTime), limits);
    if (deeper.ofMove().score || advice.ofMove().score <= 0) advice = std::move(deeper);
}

void Hints::giveNext(const Board& board, View& view, const Context& context) {
    if (thought_ && thought_->nextTime && requests_ > 1) {
        view.runWork("Thinking further", context.limits, [&](const SearchLimits& limits) {
            thought_->improve(context.engine, limits);
        });
    } else if (thought_ || !wantsQuickAnswer(board, context)) {
        giveNext(board, view, context, teach);
    } else {
        giveNext(board, view, context,
                 [](const Board& at, const Engine& engine, const SearchLimits& limits) {
                     return teach(at, engine, limitedTo(limits, FIRST_THOUGHT));
                 });
        thought_->nextTime =
            thoughtAfter(ifUnsolved(thought_->advice.analysis, FIRST_THOUGHT), context.limits);
    }
}

void Hints::giveNext(const Board& board, View& view, const Context& context,
                     const Adviser& adviser) {
    // Counted first, since a quick second request interrupts the search for the first.
    ++requests_;
    if (thought_) return;
    Advice advice = view.resultOf(
        "Looking for a hint", context.limits,
        [&](const SearchLimits& limits) { return adviser(board, context.engine, limits); });
    thought_ = std::make_shared<Thought>(
        Thought{board, context.notationFor(board.rules()), std::move(advice)});
}

Improver Hints::improver(const Context& context) const {
    if (!thought_ || !thought_->nextTime) return {};
    return [thought = thought_, requests = requests_, engine = context.engine,
            ours = context.limits](const SearchLimits& views, const auto& publish) {
        while (thought->nextTime && !wasStopped(views)) {
            thought->improve(engine, within(views, ours));
            publish(thought->marks(requests));
        }
    };
}

Analyser analyserOf(const Board& board, const Context& context) {
    return
        [board, engine = context.engine, ours = context.limits,
         slow = wantsQuickAnswer(board, context)](const SearchLimits& views, const auto& publish) {
            const SearchLimits limits = within(views, ours);
            if (!slow || !publish) return engine.analyze(board, limits, publish);

            std::optional<milliseconds> time = FIRST_THOUGHT / 4;
            Analysis analysis = engine.analyze(board, limitedTo(limits, *time));
            while ((time = thoughtAfter(ifUnsolved(analysis, *time), ours))) {
                publish(analysis);
                const Analysis deeper = engine.analyze(board, limitedTo(limits, *time));
                if (wasStopped(views)) break;
                for (const int column : board.legalColumns()) {
                    if (!verdictOn(analysis, column).score) analysis[column] = deeper[column];
                }
            }
            return analysis;
        };
}

}  // namespace connect4
