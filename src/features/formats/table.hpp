#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/rules.hpp"

namespace connect4 {

/// A table with a header, by the rules of CSV. It finds the position and the score in each row,
/// whatever else that holds.
class Table {
public:
    struct Row {
        std::string position;
        std::string score{};
        /// In a log: which game the move is of, and its number there.
        std::string game{};
        int count = 0;
    };

    /// Nothing unless the line names the columns of a table, as in `position,score`.
    static std::optional<Table> under(std::string_view header, const Rules& rules);

    /// Whether the rows need the header's help. Those of `position,score` read as any lines do.
    bool picksCells() const { return !squares_.empty() || position_.has_value(); }

    /// Whether a quoted cell goes on in the next line.
    bool isCutOff(std::string_view row) const;

    /// Whether the line is a comment, or the rule under a Markdown header.
    bool isNoRow(std::string_view line) const;

    /// Whether it starts with an empty cell, where the position should be.
    bool lacksPosition(std::string_view row) const;

    /// pandas prints an index before each row, which the header does not name.
    std::string_view withoutIndex(std::string_view row) const;

    /// Throws BadInput rather than take the wrong cell.
    Row read(std::string_view row) const;

    /// Whether each row is one move of a game, which is then the row's `position`.
    bool isLog() const { return log_.has_value(); }

private:
    struct LogCells {
        std::optional<std::size_t> game;
        std::optional<std::size_t> count;
    };

    bool findLogCells(const std::vector<std::string>& names);

    std::optional<LogCells> log_;
    char separator_ = ' ';
    std::size_t width_ = 0;
    bool positionFirst_ = false;
    std::optional<std::size_t> position_;
    std::optional<std::size_t> score_;
    /// If the columns are named a1 and so on: the place of each square, from the top left.
    std::vector<std::size_t> squares_;
};

}  // namespace connect4
