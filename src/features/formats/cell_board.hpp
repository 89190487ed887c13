// From the symbols of a board to a position: which is empty, which way is up, and who is to move.
#pragma once

#include <cstdint>

#include "features/formats/cells.hpp"
#include "features/formats/reading.hpp"

namespace connect4 {

struct CellBoard {
    enum class Form : std::uint8_t {
        /// Rows, one after another.
        ROWS,
        /// The bottom rows of a board, filled up with blank ones.
        BOTTOM_ROWS,
        /// Columns, one after another.
        COLUMNS,
        /// Nothing but gravity shows the shape.
        FLAT,
        /// Rows from the top, with 1 first, by the format's own definition.
        KAGGLE,
        /// Columns from the bottom, with x first.
        UCI
    };

    Form form = Form::ROWS;
    /// As written, and as many as the board has squares.
    Cells cells{};
    /// A word for the side to move, such as "x" or "yellow", if the text has one.
    std::string mover{};
};

/// Throws BadInput if it is no position, or could be two.
Reading readCellBoard(const CellBoard& written, const ReadingOptions& options);

}  // namespace connect4
