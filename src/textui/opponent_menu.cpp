#include "textui/opponent_menu.hpp"

#include <fmt/format.h>

#include "textui/text.hpp"
#include "player/minimax_player.hpp"
#include "player/mcts_player.hpp"
#include "player/search/budget.hpp"
#include "player/search/levels.hpp"
#include "features/arena/tournament/match_report.hpp"

namespace connect4 {
namespace {

constexpr int DEFAULT_DEPTH = 6;
constexpr int DEFAULT_LEVEL = 3;
constexpr int DEFAULT_PLAYOUTS = 1000;

std::uint64_t askForSeed(View& view) {
    const auto read = [](const std::string& answer) {
        return readInteger<std::uint64_t>(answer, 0, UINT64_MAX, "the seed");
    };
    return read(view.ask({"Seed", std::to_string(freshSeed()), read}));
}

int askForDepth(View& view, Preferences& preferences, const std::string& name, int most) {
    const int last = preferences.get(name, DEFAULT_DEPTH, 1, most);
    const int depth = view.askNumber("How many moves ahead should it think?", last, 1, most);
    preferences.set(name, depth);
    return depth;
}

PlayerSpec askForBot(View& view, const Rules& rules) {
    const auto read = [&](const std::string& answer) {
        PlayerSpec spec = PlayerSpec::parse(answer, rules);
        if (spec.isHuman()) throw BadInput("a computer player is needed here");
        return spec;
    };
    return read(
        view.ask({.prompt = "Which? (exec:COMMAND, kaggle:FILE, codingame:COMMAND or uci:COMMAND)",
                  .check = read,
                  .freeText = true}));
}

int askForLevel(View& view, Preferences& preferences, const std::string& name) {
    Menu levels{"Which level?", {}};
    for (int level = Level::WEAKEST; level <= Level::PERFECT; ++level) {
        levels.items.push_back({fmt::format("Level {}", level), std::string(describeLevel(level))});
    }
    return chooseAndRemember(view, preferences, name, levels, DEFAULT_LEVEL);
}

}  // namespace

int chooseAndRemember(View& view, Preferences& preferences, const std::string& name, Menu menu,
                      int fallback) {
    menu.preselected = preferences.get(name, fallback, 1, static_cast<int>(menu.items.size())) - 1;
    const int number = view.choose(menu) + 1;
    preferences.set(name, number);
    return number;
}

PlayerSpec askForComputer(View& view, Preferences& preferences, const Rules& rules,
                          const std::string& title, const std::string& prefix) {
    using enum PlayerSpec::Kind;
    const Menu kinds{title,
                     {{"Random play", "any column, from a seed"},
                      {"Minimax play", "looks a set number of moves ahead"},
                      {"Perfect play", "never makes a mistake"},
                      {"By level", "ten opponents, from beginner to perfect"},
                      {"Monte Carlo play", "plays many games out at random"},
                      {"A bot", "a program of your own, in any language"}}};
    switch (chooseAndRemember(view, preferences, prefix + "opponent", kinds, 4)) {
        case 1: return {RANDOM, 0, askForSeed(view)};
        case 2: return {MINIMAX, askForDepth(view, preferences, prefix + "depth", rules.squares())};
        case 3: return {PERFECT};
        case 4: return {LEVEL, askForLevel(view, preferences, prefix + "level")};
        case 5:
            return {MCTS, view.askNumber("How many playouts a move?", DEFAULT_PLAYOUTS, 1,
                                         MctsPlayer::MAX_PLAYOUTS)};
        default: return askForBot(view, rules);
    }
}

GameStart gameAtLevel(int level, const Rules& rules, const Context& context) {
    return {{rules,
             {PlayerSpec{}, PlayerSpec{PlayerSpec::LEVEL, level}},
             context.limits.moveTime}};
}

void watchMatch(View& view, const Context& context, const Rules& rules) {
    const std::array players{
        askForComputer(view, *context.preferences, rules, "The first player?", "red-"),
        askForComputer(view, *context.preferences, rules, "The second player?", "black-")};
    MatchOptions match{view.askNumber("How many games?", 100, 1, 100000), freshSeed(), rules};
    match.threads = context.limits.threads;
    view.say(view.resultOf("Playing the match", context.limits, [&](const SearchLimits& limits) {
        const auto start = std::chrono::steady_clock::now();
        match.onProgress = [&](const MatchResult& /*soFar*/) {
            if (wasStopped(limits)) throw Interrupted({Command::DONE});
            limits.onProgress({.elapsed = std::chrono::steady_clock::now() - start});
        };
        return reportOnMatch(players, context.engine, limits, context.bots, match).toText();
    }));
}

}  // namespace connect4
