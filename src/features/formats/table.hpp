#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/formats/csv.hpp"
#include "features/formats/forms.hpp"

namespace connect4 {

/// What a header says of the rows under it. Each row is a position or, in a log, one move.
class Table {
public:
    /// Nothing unless the line names a position, the squares, or the column of a move.
    static std::optional<Table> under(std::string_view header, const Rules& rules);

    /// Whether the rows are like the lines of any list: a position, and perhaps its score.
    bool isPlainList() const;

    /// Takes one row or, in a log, those of one game. Nothing if it took only a line to skip.
    std::optional<Entry> takeEntry(Lines& lines) const;

private:
    bool isLog() const { return move_.has_value(); }
    std::optional<CsvRow> peekRow(Lines& lines, std::size_t& length) const;
    bool isFiller(std::string_view line, const CsvRow& row) const;
    bool startsNewGame(const CsvRow& before, const CsvRow& row) const;
    Entry entryOf(const std::vector<CsvRow>& rows, std::string text) const;
    std::optional<std::size_t> placeOf(std::string_view names) const;
    void findSquares(const Rules& rules);
    std::string faultOf(const CsvRow& row) const;
    void checkTurns(const std::vector<CsvRow>& rows) const;
    Reading readLog(const std::vector<CsvRow>& rows, FormOptions options) const;

    char separator_ = ',';
    /// With no values.
    Facts columns_;
    /// The places of the squares: from the top left if they are named so, or else as they come.
    std::vector<std::size_t> squares_;
    bool squaresAreNamed_ = false;
    // The places of a log's cells.
    std::optional<std::size_t> move_;
    std::optional<std::size_t> side_;
    std::optional<std::size_t> count_;
    std::optional<std::size_t> row_;
    std::optional<std::size_t> game_;
};

}  // namespace connect4
