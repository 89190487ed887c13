// The words and the marks for the coach's reasons, which are for the side to move on the board
// given.
#pragma once

#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/coach/reasons/explain.hpp"
#include "textui/json.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// A pale disc for each move of a line.
std::vector<SidedSquare> ghostsOf(const Board& board, const std::vector<int>& line);

/// What describeMove() speaks of. The move and the blocks that it forces are pale discs.
Annotation marksOf(const Board& board, const Reason& reason, std::string words = {});

/// Just the rule of a plan that the side to move has started. It is not a forcing sequence.
Annotation marksOfRule(const Board& board, const Plan& plan);
std::string describeRule(const Board& board, Plan plan);

Json reasonAsJson(const Board& board, const Reason& reason, const std::string& text,
                  const Notation& notation);

/// What the move does, to follow its column: "makes two threats at once, in columns 3 and 7". It
/// needs no marks.
std::string describeReason(const Board& board, const Reason& reason, const Notation& notation);

/// "column 4, which ...", and then what the marks show. The verdict is used if it is an estimate.
std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation);

/// Points towards the idea without naming the move, or else says what the position is worth.
std::string nudgeTowards(const Board& board, const Advice& advice);

/// "only draws" or "loses".
std::string describeLetdown(Outcome outcome);

/// Why a learner's `column` on `board` is wrong. `cost` is what it does, such as "loses", and the
/// opponent answers it with `reply`, whose marks go with the words.
std::string describeRefutation(const Board& board, int column, const std::string& cost,
                               const Advice& reply, const Notation& notation);

}  // namespace connect4
