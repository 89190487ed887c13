#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "textui/registry.hpp"
#include "textui/scoreboard.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {

/// The actions of the classic game.
namespace actions {

using enum Action::Place;
inline constexpr Action UNDO{"undo", 'u', "undo", "go back to your previous turn"};
inline constexpr Action REDO{"redo", 'r', "redo", "play what was undone again", HELP};
inline constexpr Action PAUSE{"pause", 'p', "pause", "stop the computer from moving"};
inline constexpr Action GO{"go", 'p', "play on", "let the computer play on from here"};
inline constexpr Action REMATCH{"again", 'n', "new game", "play again, with sides swapped"};
inline constexpr Action NEW_GAME{"new", 0, "new game", "start again with the same players",
                                 GAME_MENU};
inline constexpr Action RESIGN{"resign", 0, "resign", "give this game up", GAME_MENU};
inline constexpr Action SWAP{"swap", 0, "swap sides", "take over the computer's side", GAME_MENU};
inline constexpr Action SAVE{"save", 0, "save", "save the game in a file", GAME_MENU, "FILE"};

}  // namespace actions

/// All that happens around the turns of a game: it is shown and saved, and the person's requests
/// are obeyed. A request that changes the players leaves the Game with nobody registered.
class GameSession {
public:
    GameSession(Game& game, View& view, const Context& context);

    // For TextUI.

    void start(const GameStart& start);
    /// Ignores a request that is no longer on offer.
    void obey(const Request& request);
    /// A friend's player, or one that says that the friend is away.
    std::unique_ptr<Player> makeFriend();
    /// Returns the column that `suggestMove` gives. A computer is timed and refereed, and thinks
    /// where the view can go on answering keys.
    int runTurn(const std::function<int()>& suggestMove);
    void endTurn();
    void announceEnd();
    void leave();

    // For a GameExtension too.

    View& view() const { return view_; }
    /// With this game's move time.
    const Context& context() const { return context_; }
    const Game& game() const { return game_; }
    /// Whether the computer waits while the person looks through the game.
    bool isPaused() const { return paused_; }
    /// The game's file in the state folder. It is empty until something has been played here.
    const std::filesystem::path& storedAs() const { return autosave_.path(); }

    void show();
    /// Drops a disc for the person. If it is the computer's turn, they take its side.
    void playMove(int column);
    /// Marks the game as played with help, which keeps a win out of the rating.
    void noteHelp(Help help);
    /// Goes where a screen that was opened from the game has led. It throws Interrupted to leave.
    void follow(const Next& next);
    /// The next game between the same players, with sides swapped.
    GameRecord rematch() const;
    /// Starts that game, or one like it, and keeps the running score.
    void playRematch(const GameRecord& next);
    /// Puts the game in another state, such as the one that a friend has agreed to.
    void replaceGame(const GameRecord& record);

private:
    void setUp(const GameStart& start);
    void changed(bool pause = false);
    void countResult();
    void notify(void (GameExtension::*event)(GameSession&));
    Bindings currentBindings();
    void addMoveActions(Bindings& bindings);
    void recordMoves();
    bool mayRun(const PlayerSpec& computer);
    bool isSavedHere(const GameRecord& record) const;
    void autosave();

    void step(const Action& action);
    void swapSides();
    void resign();
    void saveAs(const Request& request);

    Game& game_;
    View& view_;
    const Context& base_;
    Context context_ = base_;
    Autosave autosave_{base_.stateFolder};
    Scoreboard scoreboard_{game_.record().players};

    /// Those of the registry, and then the game's own if it has one.
    std::vector<std::shared_ptr<GameExtension>> extensions_;
    /// The outside programs that the person has agreed to run.
    std::set<std::string> agreed_;
    bool paused_ = false;
    /// Whether this game's result is in the running score.
    bool counted_ = false;
    /// Whether its first moves came from a file, a paste or another window.
    bool startedOutside_ = false;

    // These last until the game next changes.
    std::string news_;
    std::string shortfall_;
    bool movesRecorded_ = false;
};

}  // namespace connect4
