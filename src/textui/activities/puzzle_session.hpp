#pragma once

#include "textui/activities/activity.hpp"
#include "textui/activities/puzzle_picker.hpp"

namespace connect4 {

/// Sets one puzzle after another, until the person leaves.
Next solvePuzzles(View& view, const Context& context, const PuzzleFilter& filter);

}  // namespace connect4
