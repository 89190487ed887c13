#pragma once

#include "textui/activity.hpp"

namespace connect4 {

/// Reviews a game, and lets the person step through its moves, starting at the first key
/// moment. What follows is a game if the person wants to retry a move or play on.
Next reviewTogether(const GameRecord& game, View& view, const Context& context);

/// Says whether `column` mends the move that is being retried.
void judgeRetry(const ReviewedMove& original, int column, View& view, const Context& context);

}  // namespace connect4
