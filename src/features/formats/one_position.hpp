// What the commands that take one position or game share.
#pragma once

#include "textui/options.hpp"
#include "features/formats/game_input.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

/// Whether an argument is the name of a file rather than moves.
bool namesAFile(const std::string& argument, const Options& options);

/// Whether something is being piped in. It waits only a moment for that to begin.
bool hasPipedInput(const Console& console);

/// From the arguments, the file or standard input.
GameInput readOneInput(const Options& options, const Console& console);

/// The same, as an unfinished position in its own colours. It says how it was read.
Board readOnePosition(const Options& options, const Console& console);

/// The console with the keyboard as its input again, if there is one, once a pipe has been read.
Console withKeyboard(const Console& console);

}  // namespace connect4
