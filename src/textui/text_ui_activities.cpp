// The ways into TextUI, and back to its menu.

#include "textui/setup_menu.hpp"
#include "textui/text_ui.hpp"

namespace connect4 {

TextUI::TextUI(View& view, Context context)
    : view_(view), context_(std::move(context)), autosave_(context_.stateFolder) {
    try {
        if (context_.atTerminal) preferences_ = Preferences::storedIn(context_.stateFolder);
    } catch (const std::runtime_error& error) {
        view_.say(std::string(error.what()) + ". Your choices will not be remembered.");
    }
}

void TextUI::runMenu(const Rules& rules) {
    board_ = analysisBoard(rules);
    run([&] { followMenu(); });
}

void TextUI::play(const SavedGame& game) {
    run([&] {
        begin(game);
        turnLoop();
    });
}

void TextUI::resume(const std::filesystem::path& stored) {
    run([&] {
        open(stored);
        turnLoop();
    });
}

void TextUI::review(const SavedGame& game) {
    run([&] {
        begin(game);
        if (runReview()) turnLoop();
    });
}

void TextUI::solvePuzzles(const PuzzleFilter& filter) {
    run([&] { runPuzzles(view_, context_, filter); });
}

/// Runs one activity, then the menu for as long as the person goes back to it.
void TextUI::run(std::function<void()> activity) {
    while (true) {
        try {
            activity();
            return;
        } catch (const Interrupted& interrupted) {
            const Request& request = interrupted.request;
            if (request.command == Command::QUIT) return;
            autosave_.startNewGame();  // lets go of the game, so that the menu can offer it
            activity = [&] { followMenu(); };
        }
    }
}

void TextUI::followMenu() {
    const MenuChoice choice = askWhatToDo(view_, context_, preferences_, board_.rules());
    switch (choice.activity) {
        case MenuChoice::Activity::PUZZLES: runPuzzles(view_, context_, {}); return;
        case MenuChoice::Activity::NEW_GAME: begin(choice.game); break;
        case MenuChoice::Activity::OPEN: open(choice.stored); break;
        case MenuChoice::Activity::REVIEW:
            open(choice.stored);
            if (!runReview()) throw Interrupted({Command::MENU});
    }
    turnLoop();
}

void TextUI::begin(const SavedGame& game) {
    autosave_.startNewGame();
    setUp(game);
    scoreboard_ = Scoreboard(specs_);
}

void TextUI::open(const std::filesystem::path& stored) {
    setUp(context_.atTerminal ? autosave_.takeOver(stored) : SavedGame::load(stored, {}));
    scoreboard_ = Scoreboard(specs_);
}

}  // namespace connect4
