// The words for the coach's reasons, which are for the side to move on the board given.
#pragma once

#include <string>

#include "board/text/notation.hpp"
#include "features/coach/reasons/explain.hpp"

namespace connect4 {

/// What the move does, to follow its column: "makes two threats at once, in columns 3 and 7".
/// Empty if there is no simple reason.
std::string describeReason(const Board& board, const Reason& reason, const Notation& notation);

/// "Black answers every move on top...", for a plan that is not a forcing win.
std::string describeMethod(const Board& board, const Plan& plan, const Notation& notation);

/// The move, its reason and its result, in whole sentences.
std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation);

/// Points towards the idea without naming the move, or else says what the position is worth.
std::string nudgeTowards(const Board& board, const Advice& advice);

}  // namespace connect4
