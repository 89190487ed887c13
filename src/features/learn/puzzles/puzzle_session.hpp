#pragma once

#include "textui/activity.hpp"
#include "features/learn/puzzles/puzzle_picker.hpp"

namespace connect4 {

/// Sets one puzzle after another, until the person leaves.
Next solvePuzzles(View& view, const Context& context, const PuzzleFilter& filter);

}  // namespace connect4
