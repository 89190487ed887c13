#include "features/learn/puzzles/puzzle_attempt.hpp"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "features/learn/puzzles/puzzle_judge.hpp"
#include "player/search/budget.hpp"
#include "features/coach/analysis_board.hpp"
#include "features/coach/hints.hpp"
#include "textui/phrases.hpp"
#include "features/coach/reasons/slip_phrases.hpp"

namespace connect4 {
namespace {

class PuzzleAttempt final : public Activity {
public:
    PuzzleAttempt(const Puzzle& puzzle, View& where, const Context& settings,
                  const PuzzleSetting& setting)
        : Activity(where, settings),
          puzzle_(puzzle),
          setting_(setting),
          notation_(context.notationFor(puzzle.rules)),
          board_(puzzle.board()),
          side_(board_.sideToMove()),
          news_(setting.before) {}

private:
    enum class Stage : std::uint8_t { SOLVING, REFUTED, FINISHED };

    std::vector<Command> commands() const override {
        using enum Command;
        std::vector<Command> offered{NEXT, RETRY, EXPLORE};
        if (stage_ == Stage::SOLVING) offered = {DROP, HINT, SOLUTION, NEXT};
        if (stage_ == Stage::REFUTED) offered = {RETRY, SOLUTION, NEXT, EXPLORE};
        if (setting_.inCourse) offered.push_back(DONE);
        offered.insert(offered.end(), {MENU, QUIT});
        return offered;
    }

    std::optional<Next> obey(const Request& request) override {
        switch (request.command) {
            case Command::DROP: tryMove(request.column); break;
            case Command::HINT:
                hints_.giveNext(board_, view, context, std::bind_front(solutionOf, puzzle_));
                marked_ = hints_.marked();
                if (!marked_.empty()) settle(false);  // it has given the move away
                break;
            case Command::SOLUTION: showSolution(); break;
            case Command::EXPLORE: return explore({board_, shown_, news_}, view, context);
            case Command::RETRY: retry(); break;
            default: return request;
        }
        return std::nullopt;
    }

    std::string task() const {
        const std::string start = nameOf(side_) + " to move and ";
        const int left = puzzle_.movesLeft(board_);
        if (puzzle_.goal == Puzzle::Goal::WIN) return fmt::format("{}win in {}", start, left);
        const bool holds = puzzle_.goal == Puzzle::Goal::HOLD;
        if (puzzle_.playFor == Puzzle::TO_THE_END) return start + (holds ? "not lose" : "win");
        return start + (holds ? "not lose" : "keep the win") +
               (puzzle_.playFor > 1 ? " for " + counted(left, "move") : "");
    }

    void show() override {
        using enum Command;
        Scene scene{board_, notation_};
        scene.title = setting_.title;
        scene.score = setting_.describeProgress();
        scene.news = news_;
        scene.marked = marked_;
        scene.commands = commands();
        if (stage_ == Stage::SOLVING) {
            scene.status = task();
        } else if (stage_ == Stage::REFUTED) {
            scene.status = "Not that one";
            scene.onEnter = RETRY;
            scene.question = "Try again? (retry, solution, next or quit)";
        } else if (setting_.inCourse) {
            // Being shown a move is not yet playing it.
            scene.status = shown_ ? "Now play it yourself" : "Well played";
            scene.onEnter = shown_ ? RETRY : NEXT;
            scene.question = "Go on? (next, retry, done or quit)";
        } else {
            scene.status = fmt::format("Theme: {}", nameOfTheme(puzzle_.theme));
            scene.onEnter = NEXT;
            scene.question = "Another puzzle? (next, retry or quit)";
        }
        view.show(scene);
    }

    void settle(bool solved) {
        if (!std::exchange(settled_, true) && setting_.onResult) setting_.onResult(solved);
    }

    void retry() {
        const bool resumes = stage_ == Stage::REFUTED || (setting_.inCourse && shown_);
        moveTo(resumes ? resumeAt_ : puzzle_.board());
        if (board_.moves() == puzzle_.moves) news_ = setting_.before;
    }

    void moveTo(const Board& board, Stage stage = Stage::SOLVING) {
        board_ = board;
        stage_ = stage;
        hints_ = {};
        marked_ = {};
        shown_.reset();
        news_.clear();
    }

    void tryMove(int column) {
        if (!board_.isLegal(column)) {
            view.refuseColumn(board_, column);
            return;
        }
        const Board next = board_.after(column);
        if (!work("Checking", [&](const SearchLimits& limits) {
                return keepsGoal(puzzle_, board_, column, context.engine, limits);
            })) {
            answerWrongMove(next, column);
        } else if (next.isOver() || puzzle_.movesLeft(next) == 0) {
            finish(next);
        } else {
            const int reply = work("Checking", [&](const SearchLimits& limits) {
                return stubbornDefence(puzzle_, next, context.engine, limits);
            });
            moveTo(next.after(reply));
            news_ = fmt::format("Right. {} answers {}.", nameOf(next.sideToMove()),
                                notation_.column(reply));
            if (board_.isOver()) finish(board_);
        }
    }

    void answerWrongMove(const Board& next, int column) {
        if (next.isOver()) {
            refute(next, "That fills the board, and it is a draw.");
            return;
        }
        const Advice reply = work("Checking", [&](const SearchLimits& limits) {
            return advise(next, context.engine, limitedTo(limits, TIME_TO_EXPLAIN));
        });
        if (const std::optional<int> score = reply.verdict.score; score && *score < 0) {
            refute(next.after(reply.column),
                   fmt::format("Column {} wins too slowly: in {}, not {}. {} answers {}.",
                               notation_.column(column),
                               counted(movesToWin(-*score, board_.emptySquares()), "move"),
                               puzzle_.movesLeft(board_), nameOf(next.sideToMove()),
                               notation_.column(reply.column)));
            return;
        }
        const auto [words, reason] = refutationOf(board_, column, costOf(reply.verdict),
                                                  reply.reason, notation_, isInOpening(board_));
        // A refutation of several moves is drawn from its start, with each of them numbered.
        const bool isLong = reason.shown > 1;
        refute(isLong ? next : next.after(reply.column), words);
        if (isLong) {
            marked_ = marksOf(next, reason);
            shown_ = reason;
            return;
        }
        // The squares of a longer plan belong to a later position.
        if (!reason.plan || reason.plan->preparation == 0) marked_ = {.rings = reason.squares};
    }

    /// Of a wrong move. Where the opponent's verdict is unproven, only the missed goal is known.
    std::string costOf(const Verdict& opponents) const {
        if (opponents.score) return describeLetdown(outcomeOfScore(-*opponents.score));
        if (puzzle_.goal == Puzzle::Goal::HOLD) return describeLetdown(Outcome::LOSS);
        if (puzzle_.goal == Puzzle::Goal::KEEP_WIN) return "gives the win away";
        return "does not win in " + counted(puzzle_.movesLeft(board_), "move");
    }

    void finish(const Board& board) {
        settle(true);
        moveTo(board, Stage::FINISHED);
        news_ = setting_.after.empty() ? "Solved!" : "Solved! " + setting_.after;
        if (setting_.onReached) setting_.onReached();
    }

    void refute(const Board& board, const std::string& why) {
        settle(false);
        resumeAt_ = board_;
        moveTo(board, Stage::REFUTED);
        news_ = why;
    }

    void showSolution() {
        settle(false);
        const Board board = stage_ == Stage::REFUTED ? resumeAt_ : board_;
        const Advice advice = work("Checking", [&](const SearchLimits& limits) {
            return solutionOf(puzzle_, board, context.engine, limits);
        });
        resumeAt_ = board;
        moveTo(board, Stage::FINISHED);
        marked_ = marksOf(board, advice.reason);
        shown_ = advice.reason;
        news_ = "Solution: " + describeMove(board, advice.ofMove(), advice.reason, notation_);
    }

    const Puzzle& puzzle_;
    const PuzzleSetting& setting_;
    Notation notation_;
    Board board_;
    /// Where the wrong move was made, or the solution asked for.
    Board resumeAt_ = board_;
    Side side_;
    Stage stage_ = Stage::SOLVING;
    bool settled_ = false;
    Hints hints_;
    Annotation marked_;
    /// The solution or the refutation that is drawn.
    std::optional<Reason> shown_;
    std::string news_;
};

}  // namespace

Next attemptPuzzle(const Puzzle& puzzle, View& view, const Context& context,
                   const PuzzleSetting& setting) {
    return PuzzleAttempt(puzzle, view, context, setting).run();
}

}  // namespace connect4
