#pragma once

#include <optional>

#include "player/coach/review.hpp"
#include "textui/activities/context.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// Reviews the moves of a board, and lets the person step through them, starting at the one that
/// decided the game. Returns the move that the person wants to retry, if any.
std::optional<ReviewedMove> reviewTogether(const Board& game, View& view, const Context& context);

/// Says whether `column` mends the move that is being retried.
void judgeRetry(const ReviewedMove& original, int column, View& view, const Context& context);

}  // namespace connect4
