// The words for what the engine and the coach find.
// Verdicts and reasons are for the side to move on the board given.
#pragma once

#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "textui/game.hpp"
#include "features/coach/review/review.hpp"
#include "features/coach/reasons/reason_phrases.hpp"

namespace connect4 {

/// "1 move", "12 moves".
template <class Integer>
std::string counted(Integer count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// "a", "a and b", "a, b and c".
template <class Items, class Name>
std::string listed(const Items& items, Name name) {
    std::string text;
    std::size_t count = 0;
    for (const auto& item : items) {
        if (++count > 1) text += count == items.size() ? " and " : ", ";
        text += name(item);
    }
    return text;
}

/// The text with a capital and a full stop.
std::string sentence(std::string text);

/// The error's message, and the flag that might cure it.
std::string describeError(const std::exception& error);

/// "depth 14, 2.1 s".
std::string describeProgress(const SearchProgress& progress);

/// "Red wins in 12 moves", "draw", or an estimate that says it is one.
std::string describeVerdict(const Board& board, const Verdict& verdict);

/// The same for the whole position, with what is proven of it even if its score is not.
std::string describePosition(const Board& board, const Advice& advice);

/// "Red to move", or the result line.
std::string describeStatus(const GameRecord& game);

/// "W12", "L3", "D" or "62%": short enough to stand over a column.
std::string abbreviateVerdict(const Board& board, const Verdict& verdict);

/// "4 4 5 3".
std::string describeLine(const std::vector<int>& line, const Notation& notation);

/// Empty, unless the computer had to move before it was ready.
std::string describeShortfall(const Choice& choice);

std::string describeSuggestion(int level, int nextLevel);

/// "best", "kept the result", "threw away a win", "threw away a draw", or "given".
std::string describeGrade(const ReviewedMove& move);

/// "best", "good", "inaccuracy", "mistake" or "blunder".
std::string nameOf(Judgement judgement);

/// To go with the deciding move, or to say that there is none; and which moves are unsolved.
std::string describeDecision(const Review& review);

std::string describeRetry(const ReviewedMove& move, const Notation& notation);

/// Each side's accuracy.
std::string describeAccuracy(const Review& review);

/// The judgement of a move, and the point of its lesson.
std::string describeLesson(const ReviewedMove& move, const Lesson& lesson,
                           const Notation& notation);

/// Whether it changed the result or was judged at least a mistake, and a player chose it.
bool countsAsSlip(const ReviewedMove& move);

/// 1 if Red is winning after the move, -1 if Black is, and 0 if neither.
int leaderAfter(const ReviewedMove& move);

}  // namespace connect4
