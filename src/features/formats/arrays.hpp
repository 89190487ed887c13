// Boards as programs print them: all the squares on one line, or arrays in brackets.
#pragma once

#include <string_view>

#include "features/formats/reading.hpp"

namespace connect4 {

/// Whether the line is a list of squares, of any length, and so cannot be moves.
bool isFlatBoard(std::string_view text, const Rules& rules);

/// The squares, which a score or a result may follow. Throws BadInput.
Reading readFlatBoard(std::string_view text, const ReadingOptions& options);

/// The text from its first bracket on, without what a program puts before: `array(` or `board =`.
std::string_view fromOpeningBracket(std::string_view text);

/// A board of one, two or three dimensions, or else a list of moves. Throws BadInput.
Reading readArray(std::string_view text, const std::string& mover, const ReadingOptions& options);

}  // namespace connect4
