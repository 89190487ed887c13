#pragma once

#include "textui/activities/context.hpp"
#include "textui/activities/puzzle_picker.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// Sets one puzzle after another, until the person leaves by a Request.
[[noreturn]] void runPuzzles(View& view, const Context& context, const PuzzleFilter& filter);

}  // namespace connect4
