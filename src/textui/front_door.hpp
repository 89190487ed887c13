// What has grown around the classic first question: lettered entries, and the full screen's groups.
#pragma once

#include <cstdint>

#include "textui/activity.hpp"

namespace connect4 {

/// The numbered answers to the first question, in their fixed order.
enum ClassicEntry : std::uint8_t {
    TWO_HUMANS,
    HUMAN_AND_COMPUTER,
    TWO_COMPUTERS,
    OPEN_GAME,
    ANY_PUZZLES,
    REVIEW_GAME,
    OTHER_RULES,
    MATCH
};

/// The main menu as it stands at one moment.
class FrontDoor {
public:
    /// `classic` holds an item for each ClassicEntry. `rules` are those of the next game.
    FrontDoor(Menu classic, View& view, const Context& context, Rules& rules);

    const Menu& menu() const { return menu_; }

    /// Follows a lettered entry.
    Next follow(Command command);

private:
    void addLetteredEntries();
    void arrangeForPlayers();
    Next solvePuzzlesOnOneIdea();

    Menu menu_;
    View& view_;
    const Context& context_;
    Rules& rules_;
    int level_;
    std::optional<std::filesystem::path> unfinished_;
};

/// Those last chosen in the menu, unless the command line gave any.
Rules rulesToStartWith(const Context& context);

void rememberRules(Preferences& preferences, const Rules& rules);

}  // namespace connect4
