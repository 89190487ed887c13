// Solved positions as CSV in which all but the first column are numbers.
#pragma once

#include <string>

#include "board/text/notation.hpp"
#include "player/search/column_scores.hpp"

namespace connect4 {

std::string scoreTableHeader(const Notation& notation);

std::string scoreTableRow(const std::string& name, const Board& board, int score,
                          const ColumnScores& scores);

}  // namespace connect4
