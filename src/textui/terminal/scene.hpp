#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "features/coach/review/review.hpp"
#include "features/coach/reasons/coach_marks.hpp"
#include "textui/terminal/request.hpp"
#include "textui/terminal/section.hpp"

namespace connect4 {

/// Works out an Analysis. It may pass on the columns as they are solved.
using Analyser =
    std::function<Analysis(const SearchLimits&, const std::function<void(const Analysis&)>&)>;

/// How a game ended, for the people who played it.
struct Ending {
    /// "You win".
    std::string headline;
    /// For the one person who played, if there was one.
    std::optional<Outcome> outcome{};
    /// A line on how it went, and the review that it rests on. Both may come later, or never.
    std::string summary{};
    std::shared_ptr<const Review> review{};
};

/// What a game with a friend adds to a scene.
struct Company {
    /// The time left to Red, then Black. Empty if there is no clock.
    std::array<std::string, 2> clocks{};
    /// The latest lines of chat and of events, and how many there have been in all.
    std::vector<std::string> talk{};
    std::size_t talkCount = 0;
    /// Whether the friend is there and about to change the position, which a script stays to see.
    bool moveExpected = false;
    /// Whether a rematch has been asked for, which a script's next column waits for.
    bool rematchExpected = false;
};

/// Thinks on about what the coach has said, and passes on each better version.
using Improver =
    std::function<void(const SearchLimits&, const std::function<void(const CoachMarks&)>&)>;

/// All that a view shows of a game, a review, a puzzle or the analysis board.
struct Scene {
    Board board;
    Notation notation;
    std::string title{};
    /// Red's name, then Black's. Empty if nobody is playing.
    std::array<std::string, 2> players{};
    /// "Red to move".
    std::string status{};
    /// What led to this position: "Black plays 4."
    std::string news{};
    /// The running score.
    std::string score{};
    /// Moves that lie ahead of the board.
    std::vector<int> undone{};
    CoachMarks marked{};
    /// A view may run it while it waits for a request.
    Improver improver{};
    /// Of the move that the status is about.
    std::optional<Judgement> judgement{};
    /// Discs on top of the board that no game could have put there.
    std::vector<SidedSquare> loose{};
    /// Set where a disc may be dropped for either side.
    std::optional<Side> dropper{};

    std::vector<Command> commands{};
    /// What Enter means, where it does not drop a disc.
    std::optional<Command> onEnter{};
    /// The plain view's prompt, where it is not for a column.
    std::string question{};

    /// Set while the analysis is switched on.
    Analyser analyser{};
    std::shared_ptr<const Review> review{};
    /// Whether people only watch, so that moves should not come too fast to follow.
    bool watched = false;
    bool gameOver = false;
    std::optional<Ending> ending{};
    /// If set, the wait for a request also ends with NEWS.
    std::optional<Company> company{};

    bool offers(Command command) const { return std::ranges::count(commands, command) > 0; }

    /// For the help.
    std::string_view meaningOf(Command command) const {
        if (company && command == Command::UNDO) return "ask to take back your last move";
        if (company && command == Command::HINT) return "get a nudge, if you both agree";
        if (company && command == Command::ANALYSIS) return "show the results, if you both agree";
        return nameOf(command).description;
    }
};

/// Whether they have the same discs and side to move, reached by the same moves.
inline bool isSamePosition(const Board& a, const Board& b) {
    if (a.rules() != b.rules() || a.moves() != b.moves()) return false;
    for (int row = 0; row < a.rules().rows(); ++row) {
        for (int column = 0; column < a.rules().columns(); ++column) {
            if (a.sideAt({column, row}) != b.sideAt({column, row})) return false;
        }
    }
    return a.sideToMove() == b.sideToMove();
}

struct Menu {
    struct Item {
        std::string label;
        std::string detail{};
        /// Such an item has this command's key or word in place of a number, and comes last.
        std::optional<Command> command{};
    };

    struct Group {
        std::string heading;
        /// Indexes of items.
        std::vector<int> items;
    };

    std::string title;
    std::vector<Item> items;
    /// The index that Enter chooses.
    int preselected = 0;
    /// If there are any, the full screen lists the items by these. Each keeps its number or key.
    std::vector<Group> groups{};
    /// A page to read, between the title and the items.
    std::vector<Section> sections{};
    /// Whether it only passes the time until NEWS interrupts it. All its items have commands.
    bool untilNews = false;
};

struct Question {
    std::string prompt;
    /// The answer that Enter gives, if any.
    std::string fallback{};
    /// Throws BadInput to refuse an answer.
    std::function<void(const std::string&)> check{};
    /// Whether the answer is taken whole, with no comment or filler around it.
    bool freeText = false;
};

}  // namespace connect4
