#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/activity.hpp"

namespace connect4 {

/// Where the analysis board opens.
struct Exploration {
    Board board;
    /// Its line can be stepped through, and its marks are drawn.
    std::optional<Reason> reason{};
    /// What the coach said of that.
    std::string words{};
    /// A disc to drop at once.
    std::optional<int> tried{};
    /// Without a reason, the moves that lie ahead.
    std::vector<int> ahead{};
};

/// Lets the person try things on a board of their own. Returns nothing when they come back, and
/// otherwise what follows: a game from that board, the menu or the end.
std::optional<Next> explore(const Exploration& start, View& view, const Context& context);

}  // namespace connect4
