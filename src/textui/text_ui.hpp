#pragma once

#include <array>
#include <memory>
#include <optional>

#include "textui/activities/context.hpp"
#include "textui/activities/hints.hpp"
#include "textui/activities/puzzle_session.hpp"
#include "textui/activities/scoreboard.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// Runs the setup menu, registers the Red and Black players, owns the Board, and asks each player
/// in turn for a move. Each public function returns when the person quits.
class TextUI {
public:
    TextUI(View& view, Context context);

    void runMenu(const Rules& rules);
    void play(const SavedGame& game);

    /// Goes on with a game of the state folder. Throws std::runtime_error if it cannot be read.
    void resume(const std::filesystem::path& stored);

    void review(const SavedGame& game);
    void solvePuzzles(const PuzzleFilter& filter);

private:
    // The ways in, and back to the menu: text_ui_activities.cpp
    void run(std::function<void()> activity);
    void followMenu();
    void begin(const SavedGame& game);
    void open(const std::filesystem::path& stored);

    // The game: text_ui.cpp
    void setUp(const SavedGame& game);
    void registerPlayers();
    void turnLoop();
    void playTurn();
    int computerMove(Player& player);
    void applyMove(int column);
    void announceEnd();

    // What a person may ask for during it: text_ui_requests.cpp
    void obey(const Request& request);
    void stepBack();
    void stepForward();
    void undo();
    void redo();
    void browse(Command direction);
    void swapSides();
    void takeOverAndDrop(int column);
    void playAgain(std::optional<int> level);
    void saveAs(std::string file);
    void loadFrom(std::string file);
    /// Returns whether the person chose a move to retry.
    bool runReview();

    // What is shown and kept of it: text_ui_scene.cpp
    Scene scene() const;
    std::vector<Command> commands() const;
    std::string status() const;
    SavedGame snapshot() const;
    void positionChanged();
    void autosave();
    void recordUnfinished();

    bool isHuman(Side side) const { return specs_.at(indexOf(side)).isHuman(); }
    bool hasHuman() const { return isHuman(Side::RED) || isHuman(Side::BLACK); }
    bool isOver() const { return board_.isOver() || !state_.forfeit.empty(); }
    Notation notation() const { return context_.notationFor(board_.rules()); }

    /// What belongs to one game besides its board.
    struct GameState {
        /// Moves taken back, the next to redo first.
        std::vector<int> undone;
        /// The computer waits while the person looks through the game.
        bool paused = false;
        bool endAnnounced = false;
        bool counted = false;
        std::string news;
        std::string forfeit;
        std::optional<int> suggestedLevel;
        /// The move that the person has come back from a review to improve on.
        std::optional<ReviewedMove> retrying;
    };

    View& view_;
    Context context_;
    Preferences preferences_;
    Autosave autosave_;
    bool warnedOfSaving_ = false;
    bool analysisOn_ = false;

    std::array<PlayerSpec, 2> specs_;
    std::array<std::unique_ptr<Player>, 2> players_;
    Board board_ = analysisBoard();
    GameState state_;
    Scoreboard scoreboard_{specs_};
    Hints hints_;
};

}  // namespace connect4
