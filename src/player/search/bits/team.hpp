#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// What the threads that work on one question share, besides the tables. They all search the same
/// tree, and each defers a move that another is busy with (Jean-Christophe Weill's ABDADA).
/// The marks only affect the order of moves, so a lost or mistaken one does no harm.
class Team {
public:
    bool isBusy(Bits64 hash) { return slot(hash).load(std::memory_order_relaxed) == hash; }
    void setBusy(Bits64 hash, bool busy) {
        slot(hash).store(busy ? hash : 0, std::memory_order_relaxed);
    }

    /// The first thread with an answer stops the others.
    void finish() { finished_ = true; }
    bool finished() const { return finished_; }

    /// Stops them at the end of a scope, however it is left.
    struct FinishGuard {
        Team& team;
        ~FinishGuard() { team.finish(); }
    };

private:
    static constexpr int SLOT_BITS = 11;

    std::atomic<Bits64>& slot(Bits64 hash) { return busy_[hash >> (64 - SLOT_BITS)]; }

    std::array<std::atomic<Bits64>, 1 << SLOT_BITS> busy_{};
    std::atomic<bool> finished_ = false;
};

/// Hands out the moves of one node in order, but last of all those that another thread is busy
/// with. A node's first move is never deferred, since it is the one most likely to settle it.
class MoveQueue {
public:
    static constexpr int NONE = -1;

    /// `team` is null when working alone. `firstIsTried` if that move is not among those added.
    explicit MoveQueue(Team* team, bool firstIsTried = false)
        : team_(team), firstToDefer_(firstIsTried ? 0 : 1) {}
    MoveQueue(const MoveQueue&) = delete;
    MoveQueue& operator=(const MoveQueue&) = delete;
    ~MoveQueue() { release(); }

    template <class Bits>
    void add(Bits hash) {
        hashes_[count_++] = scrambled(hash);
    }

    /// The place of the next move among those added, or NONE.
    int next() {
        release();
        for (; seen_ < count_ && seen_ >= firstToDefer_ && isBusy(seen_); ++seen_)
            deferred_ |= 1U << seen_;
        if (seen_ == count_ && deferred_ == 0) return NONE;
        current_ = seen_ < count_ ? seen_++ : std::countr_zero(deferred_);
        deferred_ &= ~(1U << current_);
        if (team_ != nullptr) team_->setBusy(hashes_[current_], true);
        return current_;
    }

private:
    bool isBusy(int place) const { return team_ != nullptr && team_->isBusy(hashes_[place]); }

    void release() {
        if (team_ != nullptr && current_ != NONE) team_->setBusy(hashes_[current_], false);
        current_ = NONE;
    }

    Team* team_;
    int firstToDefer_;
    std::array<Bits64, Rules::MAX_COLUMNS> hashes_{};
    int count_ = 0;
    int seen_ = 0;
    int current_ = NONE;
    unsigned deferred_ = 0;
};

}  // namespace connect4::search
