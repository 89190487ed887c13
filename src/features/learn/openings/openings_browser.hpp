#pragma once

#include "textui/activity.hpp"

namespace connect4 {

/// Steps through one side's repertoire on the board, from the empty board to the plans.
Next browseOpenings(Side side, View& view, const Context& context);

}  // namespace connect4
