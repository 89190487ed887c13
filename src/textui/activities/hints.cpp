#include "textui/activities/hints.hpp"

#include "player/search/budget.hpp"
#include "player/search/verdicts.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds FIRST_THOUGHT{400};
/// Where there is no move time.
constexpr milliseconds LONGEST_THOUGHT{60000};

/// With the book, no position takes long enough to need a first answer.
bool mayTakeLong(const Board& board, const Context& context) {
    return board.rules() != Rules{} || !context.engineOptions.useBook;
}

/// Each thought is twice as long as the last, and finds the tables as that left them.
std::optional<milliseconds> thoughtAfter(std::optional<milliseconds> last,
                                         const SearchLimits& limits) {
    const milliseconds longest = limitedTo(limits, LONGEST_THOUGHT).moveTime;
    if (!last || *last >= longest) return std::nullopt;
    return std::min(2 * *last, longest);
}

/// The view's way to stop and follow a search, with the time and threads that it may use.
SearchLimits within(SearchLimits views, const SearchLimits& ours) {
    views.moveTime = ours.moveTime;
    views.threads = ours.threads;
    return views;
}

bool wasStopped(const SearchLimits& limits) {
    return limits.stop != nullptr && *limits.stop;
}

std::optional<milliseconds> ifUnsolved(const Analysis& analysis, milliseconds time) {
    return countUnsolved(analysis) > 0 ? std::optional(time) : std::nullopt;
}

}  // namespace

CoachMarks Hints::Thought::marks(int requests) const {
    if (requests == 1) return {"Hint: " + nudgeTowards(board, advice) + " Ask again for the move."};
    return marksOf(board, advice.reason,
                   "Hint: " + describeMove(board, advice.ofMove(), advice.reason, notation));
}

void Hints::giveNext(const Board& board, View& view, const Context& context) {
    if (!mayTakeLong(board, context)) return giveNext(board, view, context, teach);
    // The move itself comes at once. Asking yet again is asking for more thought.
    std::optional<milliseconds> time = FIRST_THOUGHT;
    if (thought_)
        time = requests_ > 1 ? thoughtAfter(thought_->time, context.limits) : std::nullopt;
    ++requests_;
    if (!time) return;
    Advice advice = view.resultOf(
        "Looking for a hint", limitedTo(context.limits, *time),
        [&](const SearchLimits& limits) { return teach(board, context.engine, limits); });
    time = ifUnsolved(advice.analysis, *time);
    thought_ = std::make_shared<Thought>(
        Thought{board, context.notationFor(board.rules()), std::move(advice), time});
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
    if (!thought_ || !thoughtAfter(thought_->time, context.limits)) return {};
    return [thought = thought_, requests = requests_, engine = context.engine,
            ours = context.limits](const SearchLimits& views, const auto& publish) {
        while (const std::optional<milliseconds> time = thoughtAfter(thought->time, ours)) {
            Advice advice = teach(thought->board, engine, limitedTo(within(views, ours), *time));
            if (wasStopped(views)) return;
            thought->time = ifUnsolved(advice.analysis, *time);
            thought->advice = std::move(advice);
            publish(thought->marks(requests));
        }
    };
}

Analyser analyserOf(const Board& board, const Context& context) {
    return [board, engine = context.engine, ours = context.limits,
            slow = mayTakeLong(board, context)](const SearchLimits& views, const auto& publish) {
        const SearchLimits limits = within(views, ours);
        if (!slow || !publish) return engine.analyze(board, limits, publish);

        std::optional<milliseconds> time = FIRST_THOUGHT / 4;
        Analysis analysis = engine.analyze(board, limitedTo(limits, *time));
        while ((time = thoughtAfter(ifUnsolved(analysis, *time), ours))) {
            publish(analysis);
            Analysis deeper = engine.analyze(board, limitedTo(limits, *time));
            if (wasStopped(views)) break;
            analysis = std::move(deeper);
        }
        return analysis;
    };
}

}  // namespace connect4
