#pragma once

#include "textui/activity.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action BEST_MOVE{"best", 's', "show best move",
                                  "show the best move and its reason"};
}  // namespace actions::coach

/// The analysis board's edit mode, in which any square can be changed. It leaves the board as it
/// was if the person gives their changes up. It returns CLOSE, BEST_MOVE, or a way further out.
Next editBoard(Board& board, View& view, const Context& context);

}  // namespace connect4
