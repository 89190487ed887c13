#pragma once

#include <string_view>

#include "player/player_spec.hpp"

namespace connect4 {

/// Throws BadInput. The name and the command that it returns are safe to show. Only a stored game
/// may name a friend.
PlayerSpec parsePlayer(std::string_view text, const Rules& rules, bool mayBeFriend = false);

}  // namespace connect4
