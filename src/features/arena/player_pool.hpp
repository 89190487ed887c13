#pragma once

#include <mutex>
#include <vector>

#include "player/referee.hpp"

namespace connect4::arena {

/// Keeps players between positions, since an outside program is slow to start.
class PlayerPool {
public:
    explicit PlayerPool(std::function<std::unique_ptr<Player>()> make) : make_(std::move(make)) {}

    /// Threads may call it at once. Throws Forfeit.
    Choice moveIn(const Board& board, const SearchLimits& limits) {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) idle_.push_back(make_());
        std::unique_ptr<Player> player = std::move(idle_.back());
        idle_.pop_back();
        lock.unlock();
        const Choice choice = refereedMove(*player, board, limits);
        lock.lock();
        idle_.push_back(std::move(player));
        return choice;
    }

private:
    std::function<std::unique_ptr<Player>()> make_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Player>> idle_;
};

}  // namespace connect4::arena
