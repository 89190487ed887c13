#pragma once

#include <chrono>
#include <deque>
#include <optional>

#include "board/text/reading/passage.hpp"
#include "board/text/reading/picture_line.hpp"
#include "board/text/reading/table.hpp"

namespace connect4 {

/// Cuts any input into passages, in constant memory. A line of moves is handed over as soon as it
/// has come, so that a program can converse over a pipe.
class PassageReader {
public:
    enum class Source : std::uint8_t {
        /// It waits only a moment for a line that may belong to a passage, unless that is plainly
        /// unfinished.
        CONVERSATION,
        FILE,
        /// It throws BadInput past the limits on size.
        SMALL_FILE
    };

    PassageReader(std::istream& in, ReadingOptions options, Source source)
        : reader_(in), options_(std::move(options)), source_(source) {}

    /// Nothing at the end of the input. Throws std::runtime_error if that cannot be read.
    std::optional<Passage> next();

    /// Whether more has arrived, so that next() is unlikely to wait.
    bool hasMore();

private:
    using Patience = std::optional<std::chrono::milliseconds>;

    struct Line {
        TextLine raw;
        /// Without its comment.
        std::string text;
        std::optional<PictureLine> seen{};
    };

    Line* peek(std::size_t index, Patience patience);
    const PictureLine& pictureLineAt(std::size_t index);
    Passage take(Passage::Kind kind, std::size_t count);
    bool skipsFirstLine();
    Passage takePassage();
    Passage takeOwnFile();
    Passage takeTableRow();
    Passage takeLoggedGame();
    std::optional<Passage> takeBoardUnderTitle();
    std::size_t endOfBrackets(std::size_t start);
    std::size_t endOfPicture(std::size_t start);
    std::size_t withoutNextTitle(std::size_t start, std::size_t end);
    std::size_t endOfWeakRows(std::size_t start);
    bool isDoubleSpaced(std::size_t start);
    bool isCaption(std::size_t index);
    std::size_t endOfGame();

    LineReader reader_;
    ReadingOptions options_;
    Source source_;
    FileSize size_;
    std::deque<Line> ahead_;
    std::optional<Table> table_;
};

}  // namespace connect4
