// The screen on which puzzles, lessons and the climb are played, and the loop of their menus.

#include <functional>
#include <utility>

#include "features/coach/analysis_board.hpp"
#include "features/coach/hints.hpp"
#include "features/coach/play_out.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/course.hpp"
#include "player/search/budget.hpp"

namespace connect4::learn {
namespace {

constexpr Action SOLUTION{"solution", 's', "solution", "show the right move and its reason"};
constexpr Action TRY_AGAIN{"retry", 'r', "try again", "take the wrong move back"};

class ExerciseScreen final : public Activity {
public:
    ExerciseScreen(const Exercise& exercise, View& where, const Context& settings)
        : Activity(where, settings), exercise_(exercise) {}

private:
    Scene scene() override {
        Scene scene{board_, notation_, exercise_.title};
        scene.panel.score = exercise_.score(unaided_);
        scene.controls.enterNeedsAim = true;
        if (refutation_) {
            scene.board = refutation_->board;
            scene.panel.headline = "Not that one";
            scene.panel.tone = Tone::BAD;
            scene.annotation =
                marksOf(scene.board, refutation_->reason.value_or(Reason{}), refutation_->words);
            scene.controls.onEnter = TRY_AGAIN;
        } else if (solved_) {
            scene.panel.headline = "Solved!";
            scene.panel.tone = Tone::GOOD;
            scene.annotation.words = news_;
            scene.controls.onEnter = NEXT;
        } else {
            scene.panel.status = task();
            // A move's reason needs the room.
            if (!hints_.reason()) scene.panel.news = news_;
            scene.annotation = hints_.marked();
        }
        return scene;
    }

    void addActions(Bindings& bindings) override {
        if (refutation_) {
            bindings.add(TRY_AGAIN, [this] { refutation_.reset(); });
        } else if (!solved_) {
            bindings.add(actions::DROP,
                         [this](const Request& drop) { tryMove(drop.square.column); });
            bindings.add(actions::coach::HINT, [this] { giveHint(); });
        }
        if (!solved_) bindings.add(SOLUTION, [this] { showSolution(); });
        if (const Exploration shown = explored(); canPlayOut(shown.reason)) {
            bindings.add(actions::coach::PLAY_OUT, [this, shown] {
                follow(playOut(shown.board, shown.reason.value(), view, context));
            });
        }
        bindings.add(solved_ ? NEXT : SKIP, [this] { finish(NEXT); });
        // The analysis board shows each column's result, so it waits until that gives nothing away.
        if (refutation_ || solved_ || hints_.reason()) {
            bindings.add(actions::coach::EXPLORE,
                         [this] { follow(explore(explored(), view, context)); });
        }
    }

    Exploration explored() const {
        return refutation_.value_or(Exploration{board_, hints_.reason(), hints_.marked().words});
    }

    /// "Red to move and win in 3".
    std::string task() const {
        const std::string start = nameOf(board_.sideToMove()) + " to move and ";
        const int left = puzzle_.movesLeft(board_);
        if (puzzle_.goal == Puzzle::Goal::WIN) return fmt::format("{}win in {}", start, left);
        const bool holds = puzzle_.goal == Puzzle::Goal::HOLD;
        if (puzzle_.length == Puzzle::TO_THE_END) return start + (holds ? "not lose" : "win");
        return start + (holds ? "not lose" : "keep the win") +
               (puzzle_.length > 1 ? " for " + counted(left, "move") : "");
    }

    void giveHint() {
        hints_.giveNext(board_, view, context, std::bind_front(solutionOf, puzzle_));
        if (hints_.reason()) miss();
    }

    void showSolution() {
        refutation_.reset();
        while (!hints_.reason()) giveHint();
    }

    void miss() {
        if (std::exchange(unaided_, false)) exercise_.onMiss();
    }

    void tryMove(int column) {
        if (!board_.isLegal(column)) return view.refuseColumn(board_, column);
        const auto keeps = [&](const SearchLimits& limits) {
            return keepsGoal(puzzle_, board_, column, context.engine, limits);
        };
        if (!work("Checking", keeps)) return refute(column);

        Board next = board_.after(column);
        const bool isLastMove = next.isOver() || puzzle_.movesLeft(next) == 0;
        if (!isLastMove) {
            const int reply = work("Checking", [&](const SearchLimits& limits) {
                if (exercise_.defend) return exercise_.defend(next, limits);
                return stubbornMoves(next, puzzle_.scoreNeeded(), 0, context.engine, limits)
                    .front();
            });
            news_ = fmt::format("Right. {} answers {}.", nameOf(next.sideToMove()),
                                notation_.column(reply));
            next.drop(reply);
        }
        board_ = next;
        hints_ = {};
        solved_ = isLastMove || board_.isOver();
        if (solved_) news_ = exercise_.onSolved(unaided_);
    }

    void refute(int column) {
        miss();
        const Board next = board_.after(column);
        if (next.isOver()) {
            refutation_ = Exploration{next, {}, "That fills the board, and it is a draw."};
            return;
        }
        const Advice reply = work("Checking", [&](const SearchLimits& limits) {
            return teach(next, context.engine, limitedTo(limits, 2 * TIME_TO_EXPLAIN));
        });
        if (const std::optional<int> theirs = reply.verdict.score; theirs && *theirs < 0) {
            refutation_ = Exploration{
                next, Reason{.line = {reply.column}},
                fmt::format("Column {} wins too slowly: in {}, not {}.", notation_.column(column),
                            counted(movesToWin(-*theirs, board_.emptySquares()), "move"),
                            puzzle_.movesLeft(board_))};
            return;
        }
        refutation_ = Exploration{
            next, reply.reason,
            describeRefutation(board_, column, costOfMove(reply.verdict), reply, notation_)};
    }

    /// If the opponent's verdict is unproven, we know only that the move misses the goal.
    std::string costOfMove(const Verdict& opponents) const {
        if (opponents.score) return describeLetdown(outcomeOfScore(-*opponents.score));
        if (puzzle_.goal == Puzzle::Goal::HOLD) return describeLetdown(Outcome::LOSS);
        if (puzzle_.goal == Puzzle::Goal::KEEP_WIN) return "gives the win away";
        return "does not win in " + counted(puzzle_.movesLeft(board_), "move");
    }

    const Exercise& exercise_;
    const Puzzle& puzzle_ = exercise_.puzzle;
    std::string news_ = exercise_.words;
    Notation notation_ = context.notationFor(puzzle_.rules);
    /// A wrong move is never played on it.
    Board board_ = puzzle_.board();
    /// The board after a wrong move, while that is shown.
    std::optional<Exploration> refutation_;
    Hints hints_;
    bool solved_ = false;
    bool unaided_ = true;
};

}  // namespace

Next playExercise(const Exercise& exercise, View& view, const Context& context) {
    return ExerciseScreen(exercise, view, context).run();
}

Next visit(const Screen& screen, View& view, const Context& context) {
    try {
        return orInterruption([&] { return screen(view, context); });
    } catch (const OutOfTime& error) {
        view.say(sentence(error.what()));
        return actions::CLOSE;
    }
}

Next loopMenu(View& view, const Context& context, const std::function<Choices()>& makeChoices) {
    return orInterruption([&] {
        Next next = actions::CLOSE;
        while (next.goesBack()) {
            const Choices choices = makeChoices();
            const int chosen = view.choose(choices.menu);
            next =
                visit(chosen == Menu::SUGGESTION ? choices.suggested : choices.screens.at(chosen),
                      view, context);
        }
        return next;
    });
}

}  // namespace connect4::learn
