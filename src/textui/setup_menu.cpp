#include "textui/setup_menu.hpp"

#include <algorithm>

#include "player/minimax_player.hpp"
#include "player/search/levels.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

constexpr int LEVEL_FOR_A_NEWCOMER = 3;

/// Cancelling a question goes back to the one before, and cancelling the first throws Interrupted.
void askInOrder(const std::vector<std::function<void()>>& questions) {
    for (std::size_t next = 0; next < questions.size();) {
        try {
            questions[next]();
            ++next;
        } catch (const Interrupted& interrupted) {
            if (next-- == 0 || interrupted.request.leaves()) throw;
        }
    }
}

/// Returns the number that the person sees, and makes it the default for next time.
int chooseAndRemember(View& view, const Context& context, const std::string& name, Menu menu,
                      int fallback) {
    menu.preselected = context.setting(name, fallback, 1, static_cast<int>(menu.items.size())) - 1;
    const int number = view.choose(menu) + 1;
    context.remember(name, number);
    return number;
}

std::uint64_t askForSeed(View& view) {
    const auto read = [](const std::string& answer) {
        return readInteger<std::uint64_t>(answer, 0, UINT64_MAX, "the seed");
    };
    return read(view.ask({"Seed: any whole number", std::to_string(freshSeed()), read}));
}

int askForStrength(View& view, const Context& context, const Rules& rules, const PlayerKind& kind,
                   const std::string& prefix) {
    const PlayerKind::Strength& strength = *kind.strength;
    const std::string name = prefix + strength.name;
    const int highest = strength.highest(rules);
    if (kind.word == PlayerSpec::LEVEL) {
        Menu levels{strength.question, {}};
        for (int level = 1; level <= highest; ++level) {
            levels.items.push_back(
                {fmt::format("Level {}", level), std::string(describeLevel(level))});
        }
        return chooseAndRemember(view, context, name, levels, strength.usual);
    }
    const int chosen = view.askNumber(
        strength.question, context.setting(name, strength.usual, 1, highest), 1, highest);
    context.remember(name, chosen);
    return chosen;
}

PlayerSpec askForProgram(View& view, const Rules& rules, const std::string& patterns) {
    const auto read = [&](const std::string& answer) {
        PlayerSpec spec = parsePlayer(answer, rules);
        if (spec.isHuman()) throw BadInput("a computer player is needed here");
        return spec;
    };
    return read(view.ask({.prompt = "Which? (" + patterns + ")", .check = read, .freeText = true}));
}

int longestLine(int columns, int rows) {
    return std::min(Rules::MAX_TO_CONNECT, std::max(columns, rows));
}

/// The rules last chosen in the menu, unless the command line gave any.
Rules rulesToStartWith(const Context& context) {
    if (context.rulesGiven) return context.rules;
    const int columns =
        context.setting("columns", NUM_COLUMNS, Rules::MIN_COLUMNS, Rules::MAX_COLUMNS);
    const int rows = context.setting("rows", NUM_ROWS, Rules::MIN_ROWS, Rules::MAX_ROWS);
    return {columns, rows,
            context.setting("connect", NUM_TO_CONNECT, Rules::MIN_TO_CONNECT,
                            longestLine(columns, rows)),
            context.setting("diagonals", 1, 0, 1) == 1};
}

Rules askForRules(View& view, const Context& context, const Rules& before) {
    int columns = before.columns();
    int rows = before.rows();
    int toConnect = before.toConnect();
    bool diagonals = before.diagonals();
    askInOrder(
        {[&] {
             columns = view.askNumber("Columns, usually 7", columns, Rules::MIN_COLUMNS,
                                      Rules::MAX_COLUMNS);
         },
         [&] { rows = view.askNumber("Rows, usually 6", rows, Rules::MIN_ROWS, Rules::MAX_ROWS); },
         [&] {
             const int longest = longestLine(columns, rows);
             toConnect = view.askNumber("Discs in a row, usually 4", std::min(toConnect, longest),
                                        Rules::MIN_TO_CONNECT, longest);
         },
         [&] { diagonals = view.confirm("Do diagonals count?", diagonals); }});
    context.remember("columns", columns);
    context.remember("rows", rows);
    context.remember("connect", toConnect);
    context.remember("diagonals", diagonals ? 1 : 0);
    return {columns, rows, toConnect, diagonals};
}

GameStart humanAgainstHuman(View& /*view*/, const Context& context, const Rules& rules) {
    return {{rules, {}, context.limits.moveTime}};
}

GameStart humanAgainstComputer(View& view, const Context& context, const Rules& rules) {
    const Menu order{"Who moves first?",
                     {{"You", "you play Red"}, {"The computer", "you play Black"}}};
    GameRecord game{rules, {}, context.limits.moveTime};
    PlayerSpec& black = game.players[1];
    int first = 1;
    askInOrder(
        {[&] { black = askForComputer(view, context, rules, "How should the computer play?", ""); },
         [&] { first = chooseAndRemember(view, context, "first", order, 1); }});
    return {first == 1 ? game : withSidesSwapped(game)};
}

GameStart computerAgainstComputer(View& view, const Context& context, const Rules& rules) {
    PlayerSpec red;
    PlayerSpec black;
    askInOrder({[&] { red = askForComputer(view, context, rules, "How should Red play?", "red-"); },
                [&] {
                    black =
                        askForComputer(view, context, rules, "How should Black play?", "black-");
                }});
    return {{rules, {red, black}, context.limits.moveTime}};
}

/// The last game played, if it is unfinished.
std::optional<std::filesystem::path> gameToContinue(const Context& context) try {
    if (!context.atTerminal) return std::nullopt;
    const std::vector<std::filesystem::path> games = storedGames(context.stateFolder);
    if (games.empty() || loadGame(games.front()).isOver()) return std::nullopt;
    return games.front();
} catch (const std::runtime_error&) {
    return std::nullopt;  // the list of games says what is wrong with it
}

/// What Enter does: it continues the last game, or starts one at the right level.
MenuEntry suggestion(const Context& context, const Rules& rules) {
    if (const std::optional<std::filesystem::path> last = gameToContinue(context)) {
        return {
            0,
            {"Continue your game", describeStoredGame(*last).detail},
            [&, last](View& view, const auto&...) { return openStoredGame(*last, view, context); }};
    }
    int level = context.setting("level", LEVEL_FOR_A_NEWCOMER, Level::WEAKEST, Level::PERFECT);
    if (const auto& suitable = context.registry->suitableLevel; suitable && context.atTerminal) {
        level = suitable(context).value_or(level);
    }
    const std::string detail =
        rules == Rules{} ? std::string(describeLevel(level)) : "unrated: " + rules.describe();
    return {0, {"Play level " + std::to_string(level), detail}, [&, level](const auto&...) {
                return gameAtLevel(level, rules, context);
            }};
}

}  // namespace

PlayerSpec askForComputer(View& view, const Context& context, const Rules& rules,
                          const std::string& title, const std::string& prefix) {
    std::vector<PlayerKind> kinds;
    std::vector<std::string> patterns;
    for (const PlayerKind& kind : playerKinds()) {
        kind.argument.empty() ? kinds.push_back(kind)
                              : patterns.push_back(kind.word + ':' + kind.argument);
    }
    // Outside programs share one item. It follows the built-in kinds, so that it keeps its number.
    if (!patterns.empty()) {
        kinds.insert(std::ranges::find(kinds, PlayerSpec::MCTS, &PlayerKind::word) + 1,
                     {"", "A bot", "a program of your own, in any language", {}});
    }
    Menu menu{title, {}};
    for (const PlayerKind& kind : kinds) menu.items.push_back({kind.label, kind.description});

    const auto level = std::ranges::find(kinds, PlayerSpec::LEVEL, &PlayerKind::word);
    const int usual = static_cast<int>(level - kinds.begin()) + 1;
    std::size_t index = 0;
    PlayerSpec spec;
    const auto askForKind = [&] {
        index = chooseAndRemember(view, context, prefix + "opponent", menu, usual) - 1;
    };
    const auto askForSetting = [&] {
        const PlayerKind& kind = kinds.at(index);
        if (kind.word.empty()) {
            spec = askForProgram(view, rules, listed(patterns, std::identity{}, " or "));
            return;
        }
        spec = {kind.word};
        if (kind.strength) spec.strength = askForStrength(view, context, rules, kind, prefix);
        if (!kind.strength && kind.takesSeed) spec.seed = askForSeed(view);
    };
    askInOrder({askForKind, askForSetting});
    return spec;
}

GameStart gameAtLevel(int level, const Rules& rules, const Context& context) {
    return {{rules, {PlayerSpec{}, PlayerSpec{PlayerSpec::LEVEL, level}}, context.limits.moveTime}};
}

SetupMenu::SetupMenu(View& view, const Context& context)
    : view_(view), context_(context), rules_(rulesToStartWith(context)) {}

Next SetupMenu::ask() try {
    const auto changeRules = [this](const auto&...) {
        rules_ = askForRules(view_, context_, rules_);
        return actions::CLOSE;
    };
    std::vector<MenuEntry> all{
        {1, {"Human against human", "take turns at this keyboard"}, humanAgainstHuman},
        {2,
         {"Human against computer", "random, minimax, perfect or a level"},
         humanAgainstComputer},
        {3, {"Computer against computer", "watch a game"}, computerAgainstComputer},
        {4, {"Your games", "open or review a game that you played"}, askForStoredGame},
        {7, {"Rules", rules_.describe()}, changeRules}};
    const std::vector<MenuEntry>& added = context_.registry->menuEntries;
    all.insert(all.end(), added.begin(), added.end());
    std::ranges::sort(all, {}, &MenuEntry::place);

    const MenuEntry suggested = suggestion(context_, rules_);
    Menu menu{"What would you like to do?", {}, 0, suggested.item};
    menu.isMain = true;
    for (const MenuEntry& entry : all) menu.items.push_back(entry.item);
    const int chosen = view_.choose(menu);
    return (chosen == Menu::SUGGESTION ? suggested : all.at(chosen)).open(view_, context_, rules_);
} catch (const Interrupted& interrupted) {
    return interrupted.request;
}

}  // namespace connect4
