#pragma once

#include <functional>
#include <memory>

#include "player/player.hpp"
#include "player/search/engine.hpp"
#include "player/support/errors.hpp"

namespace connect4 {

/// Calls suggestMove() and returns a legal column, with what a TimedThinker made of it. Throws
/// Forfeit, and lets an Interruption through.
Choice refereedMove(Player& player, const Board& board);

/// The same, with these limits for a TimedThinker. A caller may pass the call to make.
Choice refereedMove(Player& player, const Board& board, const SearchLimits& limits,
                    const std::function<int()>& suggestMove = {});

/// What `make` returns or, if that fails, a player that forfeits its first turn with the cause.
std::unique_ptr<Player> refereedEntry(const std::function<std::unique_ptr<Player>()>& make);

/// The positions that a player has searched, or 0 if it cannot tell.
std::uint64_t nodesOf(Player& player);

}  // namespace connect4
