// What one line of text could be in a picture of a board.
#pragma once

#include <cstdint>

#include "features/formats/cells.hpp"

namespace connect4 {

struct PictureLine {
    enum class Role : std::uint8_t {
        OTHER,
        /// A frame or an underline.
        DECORATION,
        /// `1 2 3 4 5 6 7`, which could also be moves.
        LABELS,
        /// All dashes or underscores, as wide as the board: a frame, or else empty squares.
        RULE_OR_ROW,
        /// A row that could also be moves, such as `0 0 1 2 0 0 0`.
        WEAK_ROW,
        /// A row of symbols that are not the usual ones.
        STRANGE_ROW,
        ROW
    };

    Role role = Role::OTHER;
    /// There may still be a label at either end.
    Cells cells{};

    bool isRow() const { return role >= Role::WEAK_ROW; }
};

/// `columns` is the width that is expected, which decides between readings.
PictureLine pictureLineOf(std::string_view text, int columns);

/// Whether each `#` in the line is a disc or a wall, and so starts no comment.
bool isRowWithHashes(std::string_view text, int columns);

/// Whether a line that is no row looks as if it was meant for one.
bool isSpoiltRow(std::string_view text);

}  // namespace connect4
