#pragma once

#include "textui/activity.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action REVIEW{"review", 'v', "review", "go through the game with the coach"};
}  // namespace actions::coach

/// Reviews a game, and lets the person step through its moves from the first key moment. It leads
/// to a game if they retry a move or play on.
Next openReview(const GameRecord& game, View& view, const Context& context);

}  // namespace connect4
