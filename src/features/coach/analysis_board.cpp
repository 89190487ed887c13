#include "features/coach/analysis_board.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/coach/board_editor.hpp"
#include "features/coach/hints.hpp"
#include "features/coach/play_out.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/formats/input.hpp"
#include "player/search/threats.hpp"
#include "textui/phrases.hpp"
#include "textui/setup_menu.hpp"

namespace connect4 {
namespace {

constexpr Action EDIT_POSITION{"edit", 'e', "edit position", "place, recolour or remove any disc"};
constexpr Action TAKE_BACK{"undo", 'u', "undo", "take back a move, an edit or a paste"};
constexpr Action PLAY_ON{"play", 'p', "play from here", "start a game from this position"};
constexpr Action SHOW_THREATS{"threats", 't', "threats", "show or hide both sides' threats",
                              Action::Place::HELP};
constexpr Action COPY_MOVES{"copy", 'c', "copy", "copy the position as moves", Action::Place::HELP};

/// Adds both sides' threats, and words for them in place of any others, which might not fit too.
void markThreats(Scene& scene) {
    std::string& words = scene.annotation.words;
    words.clear();
    for (const Side side : BOTH_SIDES) {
        std::string list;
        for (const Square square : threatsOf(scene.board, side)) {
            scene.annotation.threats.push_back({square, side});
            list += fmt::format("{}column {} row {} ({})", list.empty() ? "" : ", ",
                                scene.notation.column(square.column), square.row + 1,
                                square.row % 2 == 0 ? "odd" : "even");
        }
        words += fmt::format("{}{}'s threats: {}.", words.empty() ? "" : "\n", nameOf(side),
                             list.empty() ? "none" : list);
    }
}

class AnalysisBoard final : public Activity {
public:
    AnalysisBoard(const Exploration& start, View& where, const Context& settings)
        : Activity(where, settings), now_(start) {
        if (start.reason) now_.ahead = start.reason->line;
    }

private:
    const Board& board() const { return now_.board; }
    Notation notation() const { return context.notationFor(board().rules()); }

    void addActions(Bindings& bindings) override {
        bindings.add(actions::DROP,
                     [this](const Request& request) { drop(request.square.column); });
        if (!board().isOver()) bindings.add(actions::coach::BEST_MOVE, [this] { askCoach(); });
        if (canPlayOut(now_.reason)) {
            bindings.add(actions::coach::PLAY_OUT,
                         [this] { follow(playOut(board(), now_.reason.value(), view, context)); });
        }
        bindings.add(EDIT_POSITION, [this] { edit(); });
        Action forward = actions::STEP_FORWARD;
        if (!now_.ahead.empty()) forward.place = Action::Place::FOOTER;
        bindings.add(forward, [this] { stepForward(); });
        bindings.add(actions::STEP_BACK, [this] { stepBack(); });
        bindings.add(TAKE_BACK, [this] { undo(); });
        if (!board().isOver()) bindings.add(PLAY_ON, [this] { playOn(); });
        bindings.add(SHOW_THREATS, [this] { threatsOn_ = !threatsOn_; });
        bindings.add(actions::coach::ANALYSIS, [this] { resultsOn_ = !resultsOn_; });
        bindings.add(COPY_MOVES, [this] {
            if (const auto game = asGame()) {
                for (const std::string& note : game->notes) view.say(note);
                view.copy(notation().moves(game->record.moves));
            }
        });
        bindings.add(actions::PASTE, [this](const Request& request) { paste(request.text); });
    }

    Scene scene() override {
        Scene scene{board(), notation(), "Analysis board"};
        scene.panel.status = board().isOver() ? sentence(howItEnded(board()))
                                              : nameOf(board().sideToMove()) + " to move";
        scene.moves.ahead = now_.ahead;
        scene.annotation = marksOf(board(), now_.reason.value_or(Reason{}), now_.words);
        if (board().discCount() == 0 && scene.annotation.words.empty() && context.fullScreen) {
            scene.annotation.words =
                "Drop discs for both sides in turn, or press e to put them anywhere.";
        }
        if (threatsOn_) markThreats(scene);
        if (resultsOn_ && !board().isOver()) scene.analyser = analyserOf(board(), context);
        return scene;
    }

    void goTo(Exploration next) { history_.push_back(std::exchange(now_, std::move(next))); }

    void drop(int column) {
        if (board().isOver()) {
            return view.say(sentence(howItEnded(board())) + " Undo to try something else.");
        }
        if (!board().isLegal(column)) return view.refuseColumn(board(), column);
        Exploration next{board().after(column)};
        if (!now_.ahead.empty() && now_.ahead.front() == column) {
            next.ahead.assign(now_.ahead.begin() + 1, now_.ahead.end());
        }
        goTo(std::move(next));
    }

    void stepForward() {
        if (!now_.ahead.empty()) return drop(now_.ahead.front());
        view.say(board().isOver() ? "The game ends here."
                                  : "The line ends here. Ask for the best move to go on.");
    }

    void stepBack() {
        if (board().moves().empty()) return view.say("This is the start.");
        Exploration before{.board = board(), .ahead = now_.ahead};
        before.ahead.insert(before.ahead.begin(), board().moves().back());
        before.board.undo();
        // Where the person has just been there, its line and its reason come back.
        if (!history_.empty() && isSamePosition(history_.back().board, before.board)) return undo();
        now_ = std::move(before);
    }

    void undo() {
        if (history_.empty()) return stepBack();
        now_ = std::move(history_.back());
        history_.pop_back();
    }

    void edit() {
        Board edited = board();
        const Action wayOut = editBoard(edited, view, context).action;
        if (Request{wayOut}.leaves()) return finish(wayOut);
        // An unchanged position keeps its moves and its line.
        if (edited.grid() != board().grid() || edited.sideToMove() != board().sideToMove()) {
            goTo({edited});
        }
        if (wayOut == actions::coach::BEST_MOVE && !board().isOver()) askCoach();
    }

    void askCoach() {
        show();
        const Advice advice = work("Asking the coach", [&](const SearchLimits& limits) {
            return advise(board(), context.engine, limits);
        });
        const bool losesAnyway = advice.verdict.score.value_or(0) < 0;
        const std::string words = fmt::format("{}'s best {}{}: ", nameOf(board().sideToMove()),
                                              losesAnyway ? "try, in a lost position" : "move",
                                              advice.verdict.score ? "" : " found") +
                                  describeMove(board(), advice.ofMove(), advice.reason, notation());
        threatsOn_ = false;
        goTo({board(), advice.reason, words, advice.reason.line});
    }

    void paste(const std::string& text) {
        try {
            const Reading reading = readText(text, {board().rules(), context.zeroBased});
            for (const std::string& note : reading.notes) view.say(note);
            if (!reading.remark.empty()) view.say(sentence(reading.remark));
            goTo({reading.asDrawn.value_or(reading.board)});
        } catch (const BadInput& error) {
            view.say(fmt::format("Sorry, {}.", error.what()));
        }
    }

    /// A game that reaches the position. If there is none, it tells the person.
    std::optional<GameStart> asGame() const {
        const bool redBegan = (board().discCount() % 2 == 0) == (board().sideToMove() == Side::RED);
        try {
            return gameOf(redBegan && hasAllMoves(board()) ? Reading{board()}
                                                           : withMoveOrder(board()));
        } catch (const BadInput& error) {
            view.say(fmt::format("Sorry, {}.", error.what()));
            return std::nullopt;
        }
    }

    void playOn() {
        std::optional<GameStart> game = asGame();
        if (!game) return;
        GameStart& start = *game;
        start.record.moveTime = context.limits.moveTime;
        start.record.given = start.record.moves.size();
        const Side mover = start.record.board().sideToMove();
        const Side other = opponentOf(mover);
        const auto chosen = unlessCancelled([&] {
            const int choice = view.choose({"Play on from here",
                                            {{"As " + nameOf(mover), "against the computer"},
                                             {"As " + nameOf(other), "the computer moves next"},
                                             {"Human vs human"}}});
            if (choice < 2) {
                start.record.players.at(indexOf(choice == 0 ? other : mover)) = askForComputer(
                    view, context, board().rules(), "How should the computer play?", "");
            }
            return start;
        });
        if (chosen) finish(*chosen);
    }

    Exploration now_;
    /// What undo goes back to, the latest last.
    std::vector<Exploration> history_;
    bool resultsOn_ = true;
    bool threatsOn_ = false;
};

}  // namespace

Next explore(const Exploration& start, View& view, const Context& context) {
    return AnalysisBoard(start, view, context).run();
}

}  // namespace connect4
