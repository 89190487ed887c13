#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "textui/activity.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action EXPLORE{"explore", 'e', "explore", "try moves on the analysis board"};
inline constexpr Action ANALYSIS{"analysis", 'a', "analysis", "show or hide each column's result",
                                 Action::Place::HELP};
}  // namespace actions::coach

/// What the analysis board shows.
struct Exploration {
    Board board;
    /// Its line can be stepped through, and its marks are drawn.
    std::optional<Reason> reason{};
    /// What the coach said of that.
    std::string words{};
    /// Without a reason, the moves that lie ahead.
    std::vector<int> ahead{};
};

/// Lets the person try things on a board of their own. It leads to a game if they play on.
Next explore(const Exploration& start, View& view, const Context& context);

}  // namespace connect4
