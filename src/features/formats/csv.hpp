// Tables as text, by RFC 4180: a cell in double quotes may hold separators, line ends and "".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace connect4 {

/// The separator that a header uses outside quotes: a tab, `;` or `,`.
char csvSeparatorOf(std::string_view header);

/// Splits one row, a line at a time, so that a reader never has to look past the row's end.
class CsvRowParser {
public:
    explicit CsvRowParser(char separator) : separator_(separator) {}

    /// Returns false if the line ends inside quotes, so that the row goes on in the next. Throws
    /// BadInput for text after a closing quote.
    bool add(std::string_view line);

    const std::vector<std::string>& cells() const { return cells_; }

private:
    char separator_;
    bool inQuotes_ = false;
    std::vector<std::string> cells_;
};

/// A cell for any text. If a spreadsheet would take it for a formula, it gets a `'` in front. A
/// plain number such as -3 is left as it is.
std::string csvCell(std::string_view text);

/// csvCell() of each, with commas between and no line end.
std::string csvLine(const std::vector<std::string>& cells);

}  // namespace connect4
