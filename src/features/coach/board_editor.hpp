#pragma once

#include <optional>

#include "textui/activity.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action BEST_MOVE{"best", 's', "show best move",
                                  "show the best move and its reason"};
}  // namespace actions::coach

struct EditResult {
    /// CLOSE, BEST_MOVE, or a way out of every screen.
    Action wayOut;
    /// Nothing if the person gave their changes up.
    std::optional<Board> board{};
};

/// The analysis board's edit mode, in which any square can be changed.
EditResult editBoard(const Board& board, View& view, const Context& context);

}  // namespace connect4
