#pragma once

#include <optional>

#include "features/formats/lines_ahead.hpp"
#include "features/formats/table.hpp"

namespace connect4 {

/// Cuts any input into passages, in constant memory. A line of moves is handed over as soon as it
/// has come, so that a program can converse over a pipe.
class PassageReader {
public:
    using Source = LinesAhead::Source;

    PassageReader(std::istream& in, ReadingOptions options, Source source)
        : ahead_(in, std::move(options), source) {}

    /// Nothing at the end of the input. Throws std::runtime_error if that cannot be read.
    std::optional<Passage> next();

    /// Whether more has arrived, so that next() is unlikely to wait.
    bool hasMore();

private:
    bool skipsFirstLine();
    Passage takePassage();
    Passage takeOwnFile();
    Passage takeTableRow();
    Passage takeLoggedGame();
    std::size_t endOfGame();

    LinesAhead ahead_;
    std::optional<Table> table_;
};

}  // namespace connect4
