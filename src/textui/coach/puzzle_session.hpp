#pragma once

#include "textui/coach/puzzle_picker.hpp"
#include "textui/context.hpp"
#include "textui/view.hpp"

namespace connect4 {

/// Sets one puzzle after another, until the person leaves by a Request.
[[noreturn]] void runPuzzles(View& view, const Context& context, const PuzzleFilter& filter);

}  // namespace connect4
