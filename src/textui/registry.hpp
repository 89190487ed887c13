// The one way for a feature to join the program. Each feature has a function that takes the
// Registry and adds to it, and main.cpp lists those functions.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "textui/activity.hpp"
#include "textui/flags.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4 {

class GameSession;

/// Adds to a game: actions, things to show, and work to do as it goes on. Override what you need.
/// Any function but addActions() and addToScene() may use the view, and so be interrupted.
class GameExtension {
public:
    virtual ~GameExtension() = default;

    /// Adds or replaces the actions that are on offer now.
    virtual void addActions(GameSession& /*session*/, Bindings& /*bindings*/) {}
    virtual void addToScene(const GameSession& /*session*/, Scene& /*scene*/) {}

    /// Another game has been set up.
    virtual void onStart(GameSession& /*session*/) {}
    /// The game has changed in any way: a start, a move, an undo, a swap or a resignation.
    virtual void onChange(GameSession& /*session*/) {}
    /// A player has moved. It follows onChange().
    virtual void onMove(GameSession& /*session*/) {}
    /// The end of the game is on the screen. It is called again after each request there.
    virtual void onEndShown(GameSession& /*session*/) {}
    /// The person is leaving this game, finished or not.
    virtual void onLeave(GameSession& /*session*/) {}

    /// The player that stands for a person at another terminal, if this extension connects to one.
    virtual std::unique_ptr<Player> makeFriend(GameSession& /*session*/) { return nullptr; }
};

struct MenuEntry {
    /// Entries are listed by this number. The classic game has 1 to 4, and 7.
    int place = 0;
    Menu::Item item;
    /// The rules are those that the menu has chosen for the next game.
    std::function<Next(View&, const Context&, const Rules&)> open;
};

/// Gives `play` the game that its flags ask for, if any. After reading standard input to its end,
/// it may give the console the keyboard instead.
using GameChooser = std::function<std::optional<GameStart>(const Options&, Console&)>;

struct Registry {
    /// Each declares a command and its flags.
    std::vector<std::function<void(const Flags&)>> commands{};
    std::vector<MenuEntry> menuEntries{};
    /// Each becomes a word for --red and --black, and a choice in the menu.
    std::vector<PlayerKind> playerKinds{};
    /// One of each is made when the program opens its view, and serves every game.
    std::vector<std::function<std::unique_ptr<GameExtension>()>> gameExtensions{};

    /// Each declares flags for every command that seats a player.
    std::vector<std::function<void(const Flags&)>> playerFlags{};
    /// Declares the flags with which `play` starts from a position or a file.
    std::function<GameChooser(const Flags&)> startingGameFlags{};
    /// Reads a file that begins `connect4 games`, given that line and the rest, and returns its
    /// games by their numbers from 1. It throws BadInput. A line was cut off if `rest.hasEnded()`
    /// as soon as it has been read.
    std::function<std::map<int, GameRecord>(const TextLine& first, LineReader& rest)>
        readGamesFile{};
    /// The level that the menu suggests. With none, it suggests the last one chosen.
    std::function<std::optional<int>(const Context&)> suitableLevel{};
    /// Goes on with an unfinished stored game that has a friend in it.
    std::function<Next(const GameStart&, View&, const Context&)> resumeWithFriend{};
};

}  // namespace connect4
