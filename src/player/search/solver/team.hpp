#pragma once

#include <array>
#include <atomic>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// What the threads that work on one question share, besides the tables. They all search the same
/// tree, and each puts off a move that another is busy with (Jean-Christophe Weill's ABDADA).
/// The marks only affect the order of moves, so a lost or mistaken one does no harm.
class Team {
public:
    template <class Bits>
    bool isBusy(Bits hash) {
        return slot(hash).load(std::memory_order_relaxed) == scrambled(hash);
    }

    template <class Bits>
    void setBusy(Bits hash, bool busy) {
        slot(hash).store(busy ? scrambled(hash) : 0, std::memory_order_relaxed);
    }

    /// The first thread with an answer calls the others off.
    void finish() { finished_ = true; }
    bool finished() const { return finished_; }

private:
    static constexpr int SLOT_BITS = 11;

    template <class Bits>
    std::atomic<Bits64>& slot(Bits hash) {
        return busy_[scrambled(hash) >> (64 - SLOT_BITS)];
    }

    std::array<std::atomic<Bits64>, 1 << SLOT_BITS> busy_{};
    std::atomic<bool> finished_ = false;
};

}  // namespace connect4::search
