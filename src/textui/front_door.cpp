#include "textui/front_door.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "player/minimax_player.hpp"
#include "player/search/levels.hpp"
#include "features/coach/analysis_board.hpp"
#include "features/learn/course_menu.hpp"
#include "features/online/friend_menu.hpp"
#include "features/learn/record/game_history.hpp"
#include "textui/opponent_menu.hpp"
#include "features/learn/puzzles/puzzle_session.hpp"
#include "features/learn/record/record_page.hpp"
#include "textui/stored_game_menu.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {

FrontDoor::FrontDoor(Menu classic, View& view, const Context& context, Rules& rules)
    : menu_(std::move(classic)),
      view_(view),
      context_(context),
      rules_(rules),
      level_(levelThatSuits(context).value_or(
          context.preferences->get("level", LEVEL_TO_BEGIN_WITH, Level::WEAKEST, Level::PERFECT))) {
    if (context.atTerminal) unfinished_ = gameToResume(context.stateFolder, [](const auto&) {});
    addLetteredEntries();
    if (context.fullScreen) arrangeForPlayers();
    if (unfinished_ && unfinished_ == storedGames(context.stateFolder).front()) {
        menu_.preselected =
            context.fullScreen ? menu_.groups.front().items.front() : int{OPEN_GAME};
    }
}

void FrontDoor::addLetteredEntries() {
    using enum Command;
    std::vector<Menu::Item>& items = menu_.items;
    const std::string game = rules_ == Rules{}
                                 ? fmt::format("level {}: {}", level_, describeLevel(level_))
                                 : fmt::format("level {}, unrated: {}", level_, rules_.describe());
    items.push_back({"Play at my level", game, PLAY});
    if (unfinished_) {
        const std::string detail = "unfinished: " + describeStoredGame(*unfinished_).detail;
        items[OPEN_GAME].detail = detail;
        if (context_.fullScreen) items.push_back({"Continue", detail, RESUME});
    }
    items.push_back({"Learn", "lessons, from blocking to perfect play", LEARN});
    items.push_back({"Puzzles by idea", "double threats, forcing moves and more", THEMES});
    items.push_back({"Analysis board", "set up a position and try moves", EXPLORE});
    items.push_back({"My record", "results, rating and what to do next", RECORD});
    items.push_back({"Invite a friend", "who plays at another terminal", HOST});
    items.push_back({"Join a friend", "with the line that they sent you", JOIN});
    if (rules_ != Rules{}) {
        items.push_back({"Standard rules", "instead of " + rules_.describe(), STANDARD});
    }
}

void FrontDoor::arrangeForPlayers() {
    using enum Command;
    std::vector<Menu::Item>& items = menu_.items;
    items[TWO_HUMANS] = {"Two players", "take turns at this keyboard"};
    items[HUMAN_AND_COMPUTER] = {"Choose an opponent", "from beginner to perfect"};
    items[TWO_COMPUTERS] = {"Watch a game", "between two computers"};
    items[OPEN_GAME] = {"Open a game", "one that you played before"};
    items[ANY_PUZZLES] = {"Puzzles", "find the winning move"};
    items[REVIEW_GAME] = {"Review a game", "see where it was won and lost"};
    items[OTHER_RULES] = {"Other rules", "a larger board, five in a row and so on"};
    items[MATCH] = {"Run a match", "many games between two computers"};

    constexpr int ABSENT = -1;
    const auto at = [&](Command command) {
        const auto found = std::ranges::find(items, command, &Menu::Item::command);
        return found == items.end() ? ABSENT : static_cast<int>(found - items.begin());
    };
    menu_.groups = {
        {"Play",
         {at(RESUME), at(PLAY), at(STANDARD), HUMAN_AND_COMPUTER, TWO_HUMANS, at(HOST), at(JOIN),
          OPEN_GAME}},
        {"Improve", {at(LEARN), ANY_PUZZLES, at(THEMES), REVIEW_GAME, at(EXPLORE), at(RECORD)}},
        {"More", {OTHER_RULES, TWO_COMPUTERS, MATCH}}};
    for (Menu::Group& group : menu_.groups) std::erase(group.items, ABSENT);
    menu_.preselected = at(PLAY);
}

Next FrontDoor::follow(Command command) {
    switch (command) {
        case Command::PLAY: return gameAtLevel(level_, rules_, context_);
        case Command::RESUME: try { return GameStart{loadGame(unfinished_.value()), *unfinished_};
            } catch (const std::runtime_error& error) {
                view_.say(error.what());
                return {};
            }
        case Command::HOST: return askToHost(rules_, view_, context_);
        case Command::JOIN: return askToJoin(view_, context_);
        case Command::LEARN: return learn(view_, context_);
        case Command::RECORD: return showRecord(view_, context_);
        case Command::THEMES: return solvePuzzlesOnOneIdea();
        case Command::STANDARD:
            rules_ = Rules{};
            rememberRules(*context_.preferences, rules_);
            return {};
        default: return explore({analysisBoard(rules_)}, view_, context_).value_or(Next{});
    }
}

Next FrontDoor::solvePuzzlesOnOneIdea() {
    struct Theme {
        Idea idea;
        const char* label;
        const char* detail;
    };
    static constexpr auto OFFERED = std::to_array<Theme>({
        {Idea::DOUBLE_THREAT, "Double threats", "two ways to win at once"},
        {Idea::STACKED_THREATS, "Stacked threats", "one winning square on top of another"},
        {Idea::FORCING_SEQUENCE, "Forcing moves", "threat after threat, to the end"},
        {Idea::PARITY_THREAT, "Odd and even", "a threat that wins when the board fills up"},
        {Idea::NONE, "Quiet moves", "wins that need no threat at first"},
    });
    Menu themes{"Puzzles on which idea?", {}};
    for (const Theme& theme : OFFERED) themes.items.push_back({theme.label, theme.detail});
    const int number = chooseAndRemember(view_, *context_.preferences, "theme", themes, 1);
    return solvePuzzles(view_, context_, {std::string(nameOfTheme(OFFERED.at(number - 1).idea))});
}

Rules rulesToStartWith(const Context& context) {
    if (context.rulesGiven) return context.rules;
    const Preferences& kept = *context.preferences;
    const Rules& usual = context.rules;
    const int columns =
        kept.get("columns", usual.columns(), Rules::MIN_COLUMNS, Rules::MAX_COLUMNS);
    const int rows = kept.get("rows", usual.rows(), Rules::MIN_ROWS, Rules::MAX_ROWS);
    const int longest = std::min(Rules::MAX_TO_CONNECT, std::max(columns, rows));
    return {columns, rows, kept.get("connect", usual.toConnect(), Rules::MIN_TO_CONNECT, longest),
            kept.get("diagonals", 1, 0, 1) == 1};
}

void rememberRules(Preferences& preferences, const Rules& rules) {
    preferences.set("columns", rules.columns());
    preferences.set("rows", rules.rows());
    preferences.set("connect", rules.toConnect());
    preferences.set("diagonals", rules.diagonals() ? 1 : 0);
}

}  // namespace connect4
