#include "textui/setup_menu.hpp"

#include "textui/front_door.hpp"
#include "textui/opponent_menu.hpp"
#include "features/learn/puzzles/puzzle_session.hpp"
#include "features/coach/review/review_session.hpp"
#include "textui/stored_game_menu.hpp"

namespace connect4 {

SetupMenu::SetupMenu(View& view, const Context& context)
    : view_(view), context_(context), rules_(rulesToStartWith(context)) {}

Next SetupMenu::ask() {
    return orInterruption([&] {
        FrontDoor door(firstQuestion(), view_, context_, rules_);
        const int entry = view_.choose(door.menu());
        const std::optional<Command> lettered = door.menu().items.at(entry).command;
        return lettered ? door.follow(*lettered) : follow(entry);
    });
}

Menu SetupMenu::firstQuestion() const {
    return {"What would you like to play?",
            {{"Human vs human"},
             {"Human vs computer"},
             {"Computer vs computer"},
             {"Continue or open a game"},
             {"Puzzles"},
             {"Review a game"},
             {"Other rules", "now " + rules_.describe()},
             {"Match between two computers"}},
            context_.preferences->get("game", HUMAN_AND_COMPUTER + 1, 1, TWO_COMPUTERS + 1) - 1};
}

Next SetupMenu::follow(int entry) {
    Preferences& preferences = *context_.preferences;
    if (entry <= TWO_COMPUTERS) preferences.set("game", entry + 1);
    const auto computer = [&](const std::string& title, const std::string& prefix) {
        return askForComputer(view_, preferences, rules_, title, prefix);
    };
    switch (entry) {
        case TWO_HUMANS: return newGame({}, {});
        case HUMAN_AND_COMPUTER: {
            const PlayerSpec opponent = computer("How should the computer play?", "");
            const Menu first{"Who moves first?",
                             {{"You", "you play Red"}, {"The computer", "you play Black"}}};
            const bool personFirst = chooseAndRemember(view_, preferences, "first", first, 1) == 1;
            return personFirst ? newGame({}, opponent) : newGame(opponent, {});
        }
        case TWO_COMPUTERS: {
            const PlayerSpec red = computer("How should Red play?", "red-");
            return newGame(red, computer("How should Black play?", "black-"));
        }
        case OPEN_GAME:
            if (const auto game = askForStoredGame("Which game?", view_, context_)) return *game;
            break;
        case ANY_PUZZLES: return solvePuzzles(view_, context_, {});
        case REVIEW_GAME:
            if (const auto game = askForStoredGame("Review which game?", view_, context_)) {
                return reviewTogether(game->record, view_, context_);
            }
            break;
        case OTHER_RULES: askForRules(); break;
        default: watchMatch(view_, context_, rules_);
    }
    return {};
}

Next SetupMenu::newGame(const PlayerSpec& red, const PlayerSpec& black) const {
    return GameStart{{rules_, {red, black}, context_.limits.moveTime}};
}

void SetupMenu::askForRules() {
    const int columns =
        view_.askNumber("Columns", rules_.columns(), Rules::MIN_COLUMNS, Rules::MAX_COLUMNS);
    const int rows = view_.askNumber("Rows", rules_.rows(), Rules::MIN_ROWS, Rules::MAX_ROWS);
    const int longest = std::min(Rules::MAX_TO_CONNECT, std::max(columns, rows));
    const int toConnect =
        view_.askNumber("How many in a row?", std::min(rules_.toConnect(), longest),
                        Rules::MIN_TO_CONNECT, longest);
    rules_ =
        Rules(columns, rows, toConnect, view_.confirm("Do diagonals count?", rules_.diagonals()));
    rememberRules(*context_.preferences, rules_);
}

}  // namespace connect4
