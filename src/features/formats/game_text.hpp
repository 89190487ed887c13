// Moves as people write them down: numbered, annotated, and perhaps over several lines.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "features/formats/reading.hpp"

namespace connect4 {

/// Without annotations, comments in braces, the result, and the colour in `D_Red`; with move
/// numbers in the one form that Notation reads. Throws BadInput.
std::string withoutAnnotations(std::string_view text);

/// Whether the line is numbered moves that follow on from these.
bool continuesGame(std::string_view soFar, std::string_view line);

/// Whether it is numbered moves from the first, which another line may follow on from.
bool startsNumberedGame(std::string_view line);

/// Moves, which a score may follow. Throws BadInput.
Reading readMoves(std::string_view text, const ReadingOptions& options);

}  // namespace connect4
