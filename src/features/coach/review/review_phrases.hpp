// The words, signs and table for a review.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/coach/review/review.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4 {

/// "given", "best", "good", "inaccuracy", "mistake" or "blunder".
std::string nameOf(Judgement judgement);
Tone toneOf(Judgement judgement);

/// To go with the deciding move, or to say that there is none; and which moves are unsolved.
std::string describeDecision(const Review& review);

/// Each side's accuracy.
std::string describeAccuracy(const Review& review);

/// How the game went, in a sentence or two.
std::string summarise(const Review& review, std::optional<Side> person);

/// The judgement of a move and the point of the commentary, and their marks on the board before it.
std::string describeCommentary(const ReviewedMove& move, const Commentary& commentary,
                               const Notation& notation);
Annotation marksOf(const ReviewedMove& move, const Commentary& commentary);

std::vector<MoveList::Note> notesOf(const Review& review);

/// A line for each move, and the accuracy. It ends with a newline.
std::string drawReview(const Review& review, const Notation& notation);

}  // namespace connect4
