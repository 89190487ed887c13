// One line of a list of positions: the moves, perhaps followed by a score.
#pragma once

#include <optional>
#include <string_view>

#include "board/text/notation.hpp"

namespace connect4 {

struct PositionLine {
    /// Still as written; Notation::play() reads them.
    std::string_view moves;
    std::optional<int> score{};
};

/// With `expectScore`, the line must end in a score. Without, it may. Throws
/// BadInput where the line could be read in two ways.
PositionLine splitPositionLine(std::string_view text, const Notation& notation, bool expectScore);

/// The board of a line that may end in a score. Throws BadInput.
Board boardOfLine(std::string_view text, const Notation& notation, const Board& empty);

/// Whether the line holds nothing, the empty cells of a spreadsheet, or a Markdown fence.
bool isBlank(std::string_view text);

}  // namespace connect4
