#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "player/coach/review.hpp"
#include "textui/view/request.hpp"

namespace connect4 {

/// Works out an Analysis. It may pass on the columns as they are solved.
using Analyser =
    std::function<Analysis(const SearchLimits&, const std::function<void(const Analysis&)>&)>;

/// All that a view shows of a game, a review or a puzzle.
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
    /// The squares that the coach means.
    std::vector<Square> marked{};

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

    bool offers(Command command) const { return std::ranges::count(commands, command) > 0; }
};

struct Menu {
    struct Item {
        std::string label;
        std::string detail{};
    };

    std::string title;
    std::vector<Item> items;
    /// The index that Enter chooses.
    int preselected = 0;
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
