#pragma once

#include <optional>
#include <vector>

#include "player/coach/explain.hpp"
#include "textui/activities/context.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// The hints for one position: first a nudge, then the move and its reason.
class Hints {
public:
    void giveNext(const Board& board, View& view, const Context& context);

    const std::vector<Square>& marked() const { return marked_; }

private:
    int requests_ = 0;
    std::optional<Advice> advice_;
    std::vector<Square> marked_;
};

/// For a scene that shows each column's result.
Analyser analyserOf(const Board& board, const Context& context);

/// The squares that a reason is about or, without a simple reason, that of the move.
std::vector<Square> squaresToMark(const Board& board, const Reason& reason);

}  // namespace connect4
