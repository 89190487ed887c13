// One line of a list of positions: the moves, perhaps followed by a score.
#pragma once

#include <optional>
#include <string_view>

#include "features/formats/reading.hpp"

namespace connect4 {

struct PositionLine {
    /// Still as written; Notation::play() reads them.
    std::string_view moves;
    Claim claim{};
};

/// With `expectScore`, the line must end in a score. Without, it may. Throws
/// BadInput where the line could be read in two ways.
PositionLine splitPositionLine(std::string_view text, const Notation& notation, bool expectScore);

/// "win", "loss" or "draw", which is for the side that began, as in the UCI data set.
std::optional<Claim> resultNamed(std::string_view word, const Board& board);

/// A result or scores that stand apart from their position, in a cell or after a board. Throws
/// BadInput.
Claim readClaim(std::string_view text, const Board& board, const Notation& notation);

/// Whether the line holds nothing, the empty cells of a spreadsheet, or a Markdown fence.
bool isBlank(std::string_view text);

}  // namespace connect4
