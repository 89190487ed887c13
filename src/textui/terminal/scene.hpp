// What a view shows of any screen that has a board. It describes a picture, and knows no feature.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "player/search/engine.hpp"
#include "textui/terminal/action.hpp"

namespace connect4 {

/// How good or bad something is. The view chooses its look.
enum class Tone : std::uint8_t { NEUTRAL, GOOD, DOUBTFUL, BAD, VERY_BAD };

/// A square that has to do with one side.
struct SidedSquare {
    Square square;
    Side side = Side::RED;

    friend bool operator==(const SidedSquare&, const SidedSquare&) = default;
};

/// What a plan says about one empty square. Answering on top is the default, and has no mark.
struct Mark {
    enum class Kind : std::uint8_t {
        /// `*`: the square that wins.
        WIN,
        /// A digit: take this square as soon as you can, the lowest digit first.
        TAKE,
        /// A small letter on two squares: when the opponent takes one, take the other.
        PAIR,
        /// `x`: do not play here.
        AVOID,
        /// `+`: play here when nothing else applies.
        SPARE
    };

    Square square;
    Kind kind = Kind::WIN;
    char symbol = '*';

    friend bool operator==(const Mark&, const Mark&) = default;
};

/// A symbol, and the few words that explain it under the board.
struct KeyEntry {
    Mark mark;
    std::string meaning;
};

/// An entry for each kind of mark that is on an empty square of the board.
std::vector<KeyEntry> keyTo(const std::vector<Mark>& marks, const Board& board);

/// Words about a position, and the marks on the board that go with them.
struct Annotation {
    std::string words{};
    /// The squares that the words are about.
    std::vector<Square> rings{};
    /// Moves that are yet to be played, in order.
    std::vector<SidedSquare> ghosts{};
    /// Where a side would complete a line.
    std::vector<SidedSquare> threats{};
    /// A disc hides the mark on its square, so a plan's marks can stay while it is played out.
    std::vector<Mark> marks{};

    bool hasMarks() const {
        return !rings.empty() || !ghosts.empty() || !threats.empty() || !marks.empty();
    }
};

/// The text beside the board.
struct Panel {
    struct PlayerLine {
        std::string name{};
        std::string clock{};
    };

    /// Red, then Black. The names are empty if nobody is playing.
    std::array<PlayerLine, 2> players{};
    /// The running score, or the like.
    std::string score{};
    /// A few words that stand out, such as "You win!" or "Blunder".
    std::string headline{};
    Tone tone = Tone::NEUTRAL;
    /// "Red to move".
    std::string status{};
    /// What led to this position: "Black plays 4."
    std::string news{};
    /// The latest lines of a conversation, and how many there have been in all.
    std::vector<std::string> messages{};
    std::size_t messageCount = 0;
};

/// The list of the moves on the board, and of those that lie ahead of it.
struct MoveList {
    struct Note {
        /// "?!" and "inaccuracy".
        std::string sign{};
        std::string word{};
        /// Who is winning after the move, for the chart.
        std::optional<Side> leader{};
        bool isEstimate = false;
    };

    std::vector<int> ahead{};
    /// One for each move of the game, or none.
    std::vector<Note> notes{};
    /// Whether the screen is about the first move ahead, and not about the last one played.
    bool focusOnNext = false;
};

/// What the person can do.
struct Controls {
    /// The most useful first.
    std::vector<Action> actions{};
    /// What Enter means, where it does not drop a disc.
    std::optional<Action> onEnter{};
    /// Whether Enter drops a disc only after an arrow has been pressed. Where Enter also leads from
    /// one board to the next, one press too many must not count as a move.
    bool enterNeedsAim = false;
};

/// Works out each column's result. It may pass on the columns as they are solved.
using Analyser =
    std::function<Analysis(const SearchLimits&, const std::function<void(const Analysis&)>&)>;

struct Scene {
    Board board;
    Notation notation;
    std::string title{};
    Panel panel{};
    MoveList moves{};
    Controls controls{};
    Annotation annotation{};
    /// Discs that are drawn on top of the board's own, while a position is being edited.
    std::vector<SidedSquare> looseDiscs{};
    /// A view runs this, if it is set, while it waits for a request.
    Analyser analyser{};
    /// Whether people only watch, so that moves should not come too fast to follow.
    bool watched = false;
    /// Also true after a resignation or a forfeit, which the board does not show.
    bool gameOver = false;

    bool offers(const Action& action) const {
        return std::ranges::count(controls.actions, action) > 0;
    }

    /// The views then refuse Ctrl-Z, or a player could stop the clock and go on thinking.
    bool hasRunningClock() const { return !panel.players[0].clock.empty() && !gameOver; }
};

/// Whether they have the same discs and side to move, reached by the same moves.
bool isSamePosition(const Board& a, const Board& b);

}  // namespace connect4
