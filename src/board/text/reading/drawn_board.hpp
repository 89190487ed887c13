// A board drawn as text: the plain view's grid, or rows of . R B, . X O, or disc emoji.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/board.hpp"
#include "board/text/reading/line_reader.hpp"

namespace connect4 {

struct DrawnBoard {
    Board board;
    /// Which symbol was taken for which side, if they are not Red and Black.
    std::string note{};
};

/// Red for "red" or "x"; Black for "black", "o" or "yellow".
std::optional<Side> sideNamed(std::string_view name);

/// Whether the lines are a picture, rather than a list of moves.
bool isDrawing(const std::vector<TextLine>& lines);

/// Throws BadInput if the picture is not a position under these rules, or if it
/// leaves the side to move unclear and `toMove` does not say.
DrawnBoard readDrawnBoard(const std::vector<TextLine>& lines, const Board& empty,
                          std::optional<Side> toMove);

}  // namespace connect4
