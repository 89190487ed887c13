#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "features/formats/table.hpp"

namespace connect4 {

/// Cuts an input into entries. The text alone decides where each ends, so it does not matter how
/// fast the lines come. In a list, an entry is handed over as soon as no line could add to it.
class Reader {
public:
    explicit Reader(Lines& lines) : lines_(lines) {}

    /// Nothing at the end of the input. Throws only if that cannot be read as text.
    std::optional<Entry> next();

    /// Takes the first line of the input if that begins a tournament's file of games.
    std::optional<TextLine> takeHeaderOfGames();

private:
    const ReadingOptions& options() const { return lines_.options; }
    bool allows(Format format) const { return options().format.value_or(format) == format; }

    void step();
    void add(Entry entry, bool mayHaveTitle = false);

    void settleTitles();
    void takeSavedGame();
    void takeBrackets();
    bool takeHeader();
    void takeLine();

    Lines& lines_;
    std::deque<Entry> ready_;
    /// Lines of words, which wait to see whether a board or a table follows them.
    std::vector<Entry> titles_;
    std::optional<Table> table_;
    /// What the table's titles state of every row.
    Facts tableFacts_;
    /// Whether the last entry was moves such as 1234567, which could be a picture's labels.
    bool afterLabels_ = false;
    bool afterPicture_ = false;
    bool isFirst_ = true;
};

}  // namespace connect4
