#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/formats/table.hpp"

namespace connect4 {

/// Cuts an input into entries. The text alone decides where each ends, so it does not matter how
/// fast the lines come. In a list, an entry is handed over as soon as no line could add to it.
class Reader {
public:
    /// `beforeWaiting` is called whenever the next line has yet to arrive.
    Reader(std::istream& in, const ReadingOptions& options,
           std::function<void()> beforeWaiting = {});

    /// Nothing at the end of the input. Throws only if that cannot be read as text.
    std::optional<Entry> next();

    /// If the input begins as a tournament's file of games, that first line. rest() then follows
    /// it.
    std::optional<TextLine> takeHeaderOfGames();
    LineReader& rest() { return lines_; }
    std::size_t bytesRead() const { return bytesRead_; }

private:
    /// A line that has not been taken yet, or null past the end. It lasts until it is taken.
    const TextLine* peek(std::size_t index = 0);
    TextLine take();
    bool allows(Format format) const { return options_.format.value_or(format) == format; }

    void step();
    void add(Entry entry, bool mayHaveTitle = false);
    void settleTitles();

    bool takePicture();
    bool isBoardOfDigits(std::size_t index);
    bool startsPicture(std::size_t index);
    std::size_t findRows(std::vector<Cells>& rows, Facts& facts);
    void takeCaptions(const std::vector<Cells>& rows, Facts& facts);
    void takeSavedGame();
    void takePgn();
    bool isClosedLater(char open, char close);
    void takeBrackets();
    bool takeHeader();
    void takeRows();
    std::optional<CsvRow> peekRow(std::size_t& lines);
    void takeLine();

    LineReader lines_;
    ReadingOptions options_;
    std::function<void()> beforeWaiting_;
    std::size_t bytesRead_ = 0;
    std::deque<TextLine> ahead_;
    std::deque<Entry> ready_;
    /// Lines of words, which wait to see whether a board or a table follows them.
    std::vector<TextLine> titles_;
    std::optional<Table> table_;
    /// What the table's titles state of every row.
    Facts tableFacts_;
    /// Whether the last entry was moves such as 1234567, which could be a picture's labels.
    bool afterLabels_ = false;
    bool isFirst_ = true;
};

}  // namespace connect4
