// The refutation of a wrong try, in a puzzle, a lesson, the climb or the drill.
#pragma once

#include <string>

#include "board/text/notation.hpp"
#include "features/coach/reasons/explain.hpp"

namespace connect4 {

struct Refutation {
    /// They give no list of moves, since the board numbers those.
    std::string words;
    /// The opponent's, with only as much to draw as the words speak of.
    Reason reason;
};

/// Whether it is too early for a plan to tell a learner anything.
bool isInOpening(const Board& board);

/// "only draws" or "loses".
std::string describeLetdown(Outcome outcome);

/// For `column` on `board`, which the opponent answers for `reply`. `cost` is what the move does,
/// such as "loses". A `brief` one names only what can be seen at a glance.
Refutation refutationOf(const Board& board, int column, const std::string& cost, Reason reply,
                        const Notation& notation, bool brief);

}  // namespace connect4
