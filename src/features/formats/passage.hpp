#pragma once

#include <cstdint>
#include <vector>

#include "textui/storage/line_reader.hpp"
#include "features/formats/reading.hpp"

namespace connect4 {

/// The lines of an input that hold one thing, whose kind is known but which is not yet parsed.
struct Passage {
    enum class Kind : std::uint8_t {
        MOVES,
        FLAT_BOARD,
        ARRAY,
        JSON,
        PICTURE,
        /// Prose that is not the title of anything.
        TEXT,
        /// A table's, which holds no position.
        HEADER,
        /// One of the program's own files, which are for its caller to parse.
        OWN_FILE,
        /// Already known to be unreadable.
        FAULT
    };

    Kind kind = Kind::MOVES;
    /// Its number is that of the first line, and its text that of all, joined. A picture and an
    /// own file have their `lines` too, and an array those of its title.
    TextLine whole{};
    std::vector<TextLine> lines{};
    /// From a table's cell.
    std::string score{};
    /// For FAULT.
    std::string fault{};

    /// Stands for it where it is refused: short, and safe to show.
    std::string echo(const ReadingOptions& options) const;
};

/// The kind of a text that is known to be whole.
Passage::Kind kindOfText(std::string_view text, const Rules& rules);

/// Throws BadInput, which says what the passage was taken for. Threads may call it at once.
Reading readPassage(const Passage& passage, const ReadingOptions& options);

}  // namespace connect4
