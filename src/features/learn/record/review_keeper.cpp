#include "features/learn/record/review_keeper.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "player/search/budget.hpp"
#include "features/learn/record/review_cache.hpp"

namespace connect4 {
namespace {

using ReviewClock = std::chrono::steady_clock;
using Basis = GameSummary::Basis;

/// No brief review begins after the first of these, so together they bound the wait for a page.
constexpr std::chrono::milliseconds TIME_TO_BEGIN_REVIEWS{150};
constexpr std::chrono::milliseconds TIME_FOR_A_BRIEF_REVIEW{200};
constexpr std::chrono::milliseconds TIME_FOR_IDEAS{60};
constexpr std::chrono::seconds TIME_BETWEEN_STORES{3};

}  // namespace

ReviewKeeper::ReviewKeeper(const Context& context, Warn warn)
    : context_(context), warn_(std::move(warn)) {
    guarded([&] { summaries_ = storedReviews(context.stateFolder); });
}

const GameSummary* ReviewKeeper::find(const GameRecord& game) const {
    const auto found = summaries_.find(reviewKeyOf(game));
    return found == summaries_.end() ? nullptr : &found->second;
}

void ReviewKeeper::reviewBriefly(Games games) {
    const auto end = ReviewClock::now() + TIME_TO_BEGIN_REVIEWS;
    for (const GameRecord* game : games) {
        if (ReviewClock::now() >= end) break;
        if (find(*game) != nullptr) continue;
        const Review review =
            reviewGame(game->board(), context_.engine,
                       limitedTo(context_.limits, TIME_FOR_A_BRIEF_REVIEW), game->given);
        add(*game, summarize(*game, review, Basis::HURRIED, context_.engine, {TIME_FOR_IDEAS}));
    }
    store();
}

std::vector<const GameRecord*> ReviewKeeper::leftToReview(Games games) const {
    std::vector<const GameRecord*> left;
    std::vector<const GameRecord*> hurried;
    std::set<std::uint64_t> seen;
    for (const GameRecord* game : games) {
        if (!seen.insert(reviewKeyOf(*game)).second) continue;
        const GameSummary* summary = find(*game);
        if (summary == nullptr) left.push_back(game);
        if (summary != nullptr && summary->basis == Basis::HURRIED) hurried.push_back(game);
    }
    left.insert(left.end(), hurried.begin(), hurried.end());
    return left;
}

bool ReviewKeeper::reviewFully(const GameRecord& game, const SearchLimits& limits) {
    const Review review = reviewGame(game.board(), context_.engine, limits, game.given);
    const bool hadFullTime = limits.moveTime >= DEFAULT_MOVE_TIME;
    const GameSummary summary =
        summarize(game, review, hadFullTime ? Basis::ESTIMATE : Basis::HURRIED, context_.engine,
                  limitedTo(limits, TIME_TO_EXPLAIN));
    if (wasStopped(limits)) return false;
    add(game, summary);
    return true;
}

void ReviewKeeper::add(const GameRecord& game, const GameSummary& summary) {
    const GameSummaries one{{reviewKeyOf(game), summary}};
    mergeReviews(summaries_, one);
    mergeReviews(unstored_, one);
}

void ReviewKeeper::store(bool onlyIfDue) {
    if (unstored_.empty()) return;
    if (onlyIfDue && ReviewClock::now() < lastStored_ + TIME_BETWEEN_STORES) return;
    guarded([&] { storeReviews(context_.stateFolder, unstored_); });
    unstored_.clear();
    lastStored_ = ReviewClock::now();
}

void ReviewKeeper::guarded(const std::function<void()>& access) {
    try {
        if (!inMemoryOnly_) access();
    } catch (const std::runtime_error& error) {
        inMemoryOnly_ = true;
        warn_(std::string("reviews are not being kept: ") + error.what());
    }
}

void rememberReview(const GameRecord& game, const Review& review, const Context& context) {
    const bool hasPerson = std::ranges::any_of(game.players, &PlayerSpec::isHuman);
    if (!context.atTerminal || !hasPerson || !game.isOver()) return;
    try {
        storeReviews(context.stateFolder,
                     {{reviewKeyOf(game),
                       summarize(game, review, Basis::HURRIED, context.engine, {TIME_FOR_IDEAS})}});
    } catch (const std::runtime_error&) {
        return;  // the record will review the game again
    }
}

}  // namespace connect4
