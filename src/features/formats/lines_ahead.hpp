#pragma once

#include <chrono>
#include <deque>
#include <optional>

#include "features/formats/passage.hpp"
#include "features/formats/picture_line.hpp"

namespace connect4 {

/// How long to wait in a conversation for a line that may or may not follow, and for one that
/// should.
inline constexpr std::chrono::milliseconds A_MOMENT{40};
inline constexpr std::chrono::milliseconds A_WHILE{2000};

/// The lines of an input that have been looked at and not yet taken.
class LinesAhead {
public:
    using Patience = std::optional<std::chrono::milliseconds>;

    struct Line {
        TextLine raw;
        /// Without its comment.
        std::string text;
        std::optional<PictureLine> seen{};
    };

    enum class Source : std::uint8_t {
        /// It waits only a moment for a line that may belong to a passage, unless that is plainly
        /// unfinished.
        CONVERSATION,
        FILE,
        /// It throws BadInput past the limits on size.
        SMALL_FILE
    };

    LinesAhead(std::istream& in, ReadingOptions options, Source source)
        : reader_(in), options_(std::move(options)), source_(source) {}

    /// Null if the line does not come. The other functions need lines that have come.
    Line* peek(std::size_t index, Patience patience);

    Line& operator[](std::size_t index) { return ahead_[index]; }
    Line& front() { return ahead_.front(); }
    const PictureLine& pictureLineAt(std::size_t index);

    void dropFirst() { ahead_.pop_front(); }
    Passage take(Passage::Kind kind, std::size_t count);

    const ReadingOptions& options() const { return options_; }

private:
    LineReader reader_;
    ReadingOptions options_;
    Source source_;
    FileSize size_;
    std::deque<Line> ahead_;
};

/// The commonest line of all, which needs no further look: a long run of columns, and a score.
bool isPlainlyMoves(std::string_view text);

/// Whether it is the first line of a file that this program writes.
bool isOwnFile(std::string_view text);

}  // namespace connect4
