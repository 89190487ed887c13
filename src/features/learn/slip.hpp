#pragma once

#include "features/coach/analysis_board.hpp"

namespace connect4 {

/// The board after a move that gave a result away and got only `outcome`, with the opponent's
/// answer and the words for both. `brief` is as for refutationOf().
Exploration explainSlip(const Board& board, int column, Outcome outcome, bool brief, View& view,
                        const Context& context);

/// Puts that on the scene, and offers to try again.
void showSlip(const Exploration& slip, Scene& scene);

}  // namespace connect4
