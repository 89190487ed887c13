#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/text/reading/line_reader.hpp"

namespace connect4 {

/// Whether the line names the columns of a table, as in `position,score`.
bool isHeader(std::string_view text);

/// Leaves the lines that should hold positions.
void dropBlanksAndHeaders(std::vector<TextLine>& lines);

/// Finds the position and the score in the rows under a header, whatever else they hold.
class TableHeader {
public:
    /// With no header, rows pass unchanged.
    TableHeader() = default;
    explicit TableHeader(std::string_view header);

    /// The row as `POSITION SCORE`.
    std::string reduce(std::string_view row) const;

private:
    char separator_ = ' ';
    std::optional<std::size_t> position_;
    std::optional<std::size_t> score_;
};

}  // namespace connect4
