// The words and the marks for the coach's reasons, which are for the side to move on the board
// given.
#pragma once

#include <string>

#include "board/text/notation.hpp"
#include "features/coach/reasons/explain.hpp"
#include "textui/json.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// A ring on each of the reason's squares, and a ghost for each move that it shows.
Annotation marksOf(const Board& board, const Reason& reason, std::string words = {});

Json reasonAsJson(const Reason& reason, const std::string& text, const Notation& notation);

/// What the move does, to follow its column: "makes two threats at once, in columns 3 and 7".
/// Empty if there is no simple reason.
std::string describeReason(const Board& board, const Reason& reason, const Notation& notation);

/// The move, its reason and its result, in whole sentences.
std::string describeMove(const Board& board, const Verdict& verdict, const Reason& reason,
                         const Notation& notation);

/// Points towards the idea without naming the move, or else says what the position is worth.
std::string nudgeTowards(const Board& board, const Advice& advice);

/// Why a learner's try is wrong.
struct Refutation {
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
