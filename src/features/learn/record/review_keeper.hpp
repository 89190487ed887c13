#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "features/learn/record/playing_record.hpp"
#include "textui/context.hpp"

namespace connect4 {

/// The summaries of a person's games during a sitting. Where they cannot be read or written, that
/// is said once, and they are kept in memory.
class ReviewKeeper {
public:
    using Games = std::span<const GameRecord* const>;
    using Warn = std::function<void(const std::string&)>;

    ReviewKeeper(const Context& context, Warn warn);

    const GameSummaries& summaries() const { return summaries_; }

    /// Null if it has not been reviewed.
    const GameSummary* find(const GameRecord& game) const;

    /// Reviews the first of those that have no summary, for no longer than a page may take to open.
    void reviewBriefly(Games games);

    /// Those with no summary, and then those with a hurried one.
    std::vector<const GameRecord*> leftToReview(Games games) const;

    /// The limits are for this one game. Returns false, and keeps nothing, if they stopped it.
    bool reviewFully(const GameRecord& game, const SearchLimits& limits);

    /// Writes what is new. With `onlyIfDue`, not more often than every few seconds.
    void store(bool onlyIfDue = false);

private:
    void add(const GameRecord& game, const GameSummary& summary);
    void guarded(const std::function<void()>& access);

    const Context& context_;
    Warn warn_;
    GameSummaries summaries_;
    GameSummaries unstored_;
    std::chrono::steady_clock::time_point lastStored_ = std::chrono::steady_clock::now();
    bool inMemoryOnly_ = false;
};

/// Keeps for the record a review that was made anyway, if it is of a person's finished game at a
/// terminal. It never fails: the record reports a file that it cannot use.
void rememberReview(const GameRecord& game, const Review& review, const Context& context);

}  // namespace connect4
