#pragma once

#include "textui/commands/options.hpp"
#include "textui/view/console.hpp"

namespace connect4 {

/// An unfinished game from the arguments, the file or standard input.
Board readOnePosition(const Options& options, const Console& console);

}  // namespace connect4
