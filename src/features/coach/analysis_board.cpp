#include "features/coach/analysis_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "board/text/board_text.hpp"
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
constexpr Action START_OVER{"return", 'r', "return", "return to the position that it opened with",
                            Action::Place::HELP};
constexpr Action COPY_MOVES{"copy", 'c', "copy", "copy the position as moves", Action::Place::HELP};
constexpr Action COPY_PICTURE{"picture", 'i', "picture", "copy the position as a picture",
                              Action::Place::HELP};

/// A position and the moves ahead of it. Each try, edit, paste or answer of the coach begins a new
/// variation, so that stepping back leads through all that went before.
struct Variation {
    Variation(Board start, std::vector<int> line = {})
        : board(std::move(start)), ahead(std::move(line)) {}
    Variation(Board start, const Reason& why, const std::string& words)
        : board(std::move(start)),
          ahead(why.line),
          reason(why),
          marks(marksOf(board, why, words)) {}

    Board board;
    std::vector<int> ahead;
    /// These are about the position with `markedAt` discs.
    std::optional<Reason> reason;
    Annotation marks;
    int markedAt = board.discCount();
    /// Stepping back leaves the variation once the board has only so many moves.
    std::size_t fewestMoves = 0;

    void stepForward() {
        board.drop(ahead.front());
        ahead.erase(ahead.begin());
    }

    void stepBack() {
        ahead.insert(ahead.begin(), board.moves().back());
        board.undo();
    }
};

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
        : Activity(where, settings),
          first_(start.reason ? Variation(start.board, *start.reason, start.words)
                              : Variation(start.board, start.ahead)) {
        if (start.tried) drop(*start.tried);
    }

private:
    const Board& board() const { return variations_.back().board; }
    Notation notation() const { return context.notationFor(board().rules()); }

    void addActions(Bindings& bindings) override {
        bindings.add(actions::DROP,
                     [this](const Request& request) { drop(request.square.column); });
        if (!board().isOver()) bindings.add(actions::coach::BEST_MOVE, [this] { askCoach(); });
        if (const Variation& now = variations_.back();
            now.reason && canPlayOut(*now.reason) && board().discCount() == now.markedAt) {
            bindings.add(actions::coach::PLAY_OUT,
                         [this, plan = planOf(board(), *now.reason, context)] {
                             follow(playOut(plan, view, context));
                         });
        }
        bindings.add(EDIT_POSITION, [this] { edit(); });
        Action forward = actions::STEP_FORWARD;
        if (!variations_.back().ahead.empty()) forward.place = Action::Place::FOOTER;
        bindings.add(forward, [this] { stepForward(); });
        bindings.add(actions::STEP_BACK, [this] { stepBack(); });
        bindings.add(TAKE_BACK, [this] { stepBack(); });
        if (!board().isOver()) bindings.add(PLAY_ON, [this] { playOn(); });
        bindings.add(SHOW_THREATS, [this] { threatsOn_ = !threatsOn_; });
        bindings.add(actions::coach::ANALYSIS, [this] { resultsOn_ = !resultsOn_; });
        bindings.add(START_OVER, [this] { variations_ = {first_}; });
        bindings.add(COPY_MOVES, [this] {
            if (const auto game = asGame()) {
                for (const std::string& note : game->notes) view.say(note);
                view.copy(notation().moves(game->record.moves));
            }
        });
        bindings.add(COPY_PICTURE, [this] { copyPicture(); });
        bindings.add(actions::PASTE, [this](const Request& request) { paste(request.text); });
    }

    Scene scene() override {
        const Variation& now = variations_.back();
        Scene scene{board(), notation(), "Analysis board"};
        scene.panel.status = board().isOver() ? sentence(howItEnded(board()))
                                              : nameOf(board().sideToMove()) + " to move";
        scene.moves.ahead = now.ahead;
        if (board().discCount() >= now.markedAt) scene.annotation = now.marks;
        std::erase_if(scene.annotation.ghosts, [&](const SidedSquare& ghost) {
            return board().at(ghost.square) != nullptr;
        });
        if (board().discCount() > now.markedAt && !scene.annotation.words.empty()) {
            scene.annotation.words.insert(0, fmt::format("At move {}:\n", now.markedAt + 1));
        }
        if (board().discCount() == 0 && scene.annotation.words.empty() && context.fullScreen) {
            scene.annotation.words =
                "Drop discs for both sides in turn, or press e to put them anywhere.";
        }
        if (threatsOn_) markThreats(scene);
        if (resultsOn_ && !board().isOver()) scene.analyser = analyserOf(board(), context);
        return scene;
    }

    /// Begins a variation that goes on from the moves on the board.
    void branch(Variation variation) {
        variation.fewestMoves = variation.board.moves().size();
        variations_.push_back(std::move(variation));
    }

    void drop(int column) {
        Variation& now = variations_.back();
        if (board().isOver()) {
            view.say(sentence(howItEnded(board())) + " Undo to try something else.");
        } else if (!board().isLegal(column)) {
            view.say(sentence(notation().whyIllegal(board(), column)));
        } else if (!now.ahead.empty() && now.ahead.front() == column) {
            now.stepForward();
        } else {
            branch(board().after(column));
        }
    }

    void stepBack() {
        const auto isAtItsStart = [&] {
            return board().moves().size() == variations_.back().fewestMoves;
        };
        // The coach's line begins on the position before it, so leaving it is not yet a step.
        while (variations_.size() > 1 && isAtItsStart() && variations_.back().reason) {
            variations_.pop_back();
        }
        if (!isAtItsStart()) {
            variations_.back().stepBack();
        } else if (variations_.size() > 1) {
            variations_.pop_back();
        } else {
            view.say("This is the start.");
        }
    }

    void stepForward() {
        if (!variations_.back().ahead.empty()) return variations_.back().stepForward();
        view.say(board().isOver() ? "The game ends here."
                                  : "The line ends here. Ask for the best move to go on.");
    }

    void edit() {
        const EditResult result = editBoard(board(), view, context);
        if (Request{result.wayOut}.leaves()) return finish(result.wayOut);
        if (!result.board) return;
        const Board& edited = *result.board;
        // An unchanged position keeps its moves and its line.
        if (edited.grid() != board().grid() || edited.sideToMove() != board().sideToMove())
            branch(edited);
        if (result.wayOut == actions::coach::BEST_MOVE && !board().isOver()) askCoach();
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
        branch({board(), advice.reason, words});
    }

    void paste(const std::string& text) {
        try {
            const Reading reading = readText(text, readingOptions(context, board().rules()));
            for (const std::string& note : reading.notes) view.say(note);
            if (!reading.remark.empty()) view.say(sentence(reading.remark));
            variations_.emplace_back(reading.asDrawn.value_or(reading.board));
        } catch (const BadInput& error) {
            view.say(fmt::format("Sorry, {}.", describeErrorInGame(error)));
        }
    }

    /// A game that reaches the position. If there is none, it tells the person.
    std::optional<InputGame> asGame() const {
        const bool redBegan = (board().discCount() % 2 == 0) == (board().sideToMove() == Side::RED);
        try {
            return gameOf(redBegan && hasAllMoves(board()) ? Reading{board()}
                                                           : withMoveOrder(board()));
        } catch (const BadInput& error) {
            view.say(fmt::format("Sorry, {}.", error.what()));
            return std::nullopt;
        }
    }

    void copyPicture() const {
        std::ostringstream picture;
        picture << board() << nameOf(board().sideToMove()) << " to move";
        view.copy(picture.str());
    }

    void playOn() {
        const std::optional<InputGame> game = asGame();
        if (!game) return;
        GameStart start = startOf(*game, {.moveTime = context.limits.moveTime});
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
                    view, *context.settings, board().rules(), "How should the computer play?", "");
            }
            return start;
        });
        if (chosen) finish(*chosen);
    }

    Variation first_;
    std::vector<Variation> variations_{first_};
    bool resultsOn_ = true;
    bool threatsOn_ = false;
};

}  // namespace

Next explore(const Exploration& start, View& view, const Context& context) {
    return AnalysisBoard(start, view, context).run();
}

}  // namespace connect4
