#include "textui/activities/puzzle_attempt.hpp"

#include <fmt/format.h>

#include <utility>

#include "textui/activities/hints.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

class PuzzleAttempt {
public:
    PuzzleAttempt(const Puzzle& puzzle, View& view, const Context& context,
                  const PuzzleSetting& setting)
        : puzzle_(puzzle),
          view_(view),
          context_(context),
          setting_(setting),
          notation_(context.notationFor(puzzle.rules)),
          board_(puzzle.board()),
          side_(board_.sideToMove()) {}

    void run() {
        HumanPlayer person(view_);
        std::optional<Command> pending;
        while (pending != Command::NEXT) {
            try {
                if (pending) obey(*std::exchange(pending, std::nullopt));
                view_.show(scene());
                if (stage_ != Stage::SOLVING) throw Interrupted(view_.awaitRequest());
                tryMove(person.suggestMove(board_));
            } catch (const Interrupted& interrupted) {
                const Request& request = interrupted.request;
                if (request.command == Command::QUIT || request.command == Command::MENU) throw;
                pending = request.command;
            }
        }
    }

private:
    enum class Stage : std::uint8_t { SOLVING, REFUTED, FINISHED };

    void obey(Command command) {
        switch (command) {
            case Command::HINT:
                hints_.giveNext(board_, view_, context_);
                marked_ = hints_.marked();
                if (!marked_.empty()) settle(false);  // it has given the move away
                break;
            case Command::SOLUTION: showSolution(); break;
            case Command::RETRY:
                moveTo(stage_ == Stage::REFUTED ? beforeWrongMove_ : puzzle_.board());
                break;
            default: break;
        }
    }

    std::string task() const {
        if (puzzle_.goal == Puzzle::Goal::HOLD) return nameOf(side_) + " to move and not lose";
        if (puzzle_.goal == Puzzle::Goal::KEEP_WIN) {
            return nameOf(side_) + " to move and keep the win";
        }
        const int played = (board_.discCount() - static_cast<int>(puzzle_.moves.size())) / 2;
        return fmt::format("{} to move and win in {}", nameOf(side_), puzzle_.winIn - played);
    }

    Scene scene() const {
        using enum Command;
        Scene scene{board_, notation_};
        scene.title = fmt::format("Puzzle{}, difficulty {}",
                                  setting_.isOwn ? " from your own game" : "", puzzle_.difficulty);
        scene.score = setting_.describeProgress();
        scene.news = news_;
        scene.marked = marked_;
        if (stage_ == Stage::SOLVING) {
            scene.status = task();
            scene.commands = {DROP, HINT, SOLUTION, NEXT, MENU, QUIT};
        } else if (stage_ == Stage::REFUTED) {
            scene.status = "Not that one";
            scene.commands = {RETRY, SOLUTION, NEXT, MENU, QUIT};
            scene.onEnter = RETRY;
            scene.question = "Try again? (retry, solution, next or quit)";
        } else {
            scene.status = fmt::format("Theme: {}", nameOfTheme(puzzle_.theme));
            scene.commands = {NEXT, RETRY, MENU, QUIT};
            scene.onEnter = NEXT;
            scene.question = "Another puzzle? (next, retry or quit)";
        }
        return scene;
    }

    void settle(bool solved) {
        if (!std::exchange(settled_, true)) setting_.onResult(solved);
    }

    void moveTo(const Board& board, Stage stage = Stage::SOLVING) {
        board_ = board;
        stage_ = stage;
        hints_ = {};
        marked_.clear();
        news_.clear();
    }

    /// With no time limit, since a puzzle must never be judged by an estimate.
    Advice adviceOn(const Board& board) {
        Advice advice;
        view_.runWork("Checking", {{}, context_.limits.threads}, [&](const SearchLimits& limits) {
            advice = advise(board, context_.engine, limits);
        });
        if (!advice.verdict.score) throw Interrupted({Command::RETRY});  // the person cut it short
        return advice;
    }

    void tryMove(int column) {
        const Board next = board_.after(column);
        if (next.winner() || (next.isOver() && puzzle_.scoreNeeded() == 0)) {
            finish(next);
            return;
        }
        if (next.isOver()) {
            refute(next, "That fills the board, and it is a draw.");
            return;
        }
        // The best reply is also the most stubborn one.
        const Advice reply = adviceOn(next);
        const int score = -reply.verdict.score.value_or(0);
        if (score < puzzle_.scoreNeeded()) {
            refute(next.after(reply.column),
                   fmt::format("Column {} {}. {} answers with {}", notation_.column(column),
                               score > 0 ? "wins too slowly" : "fails", nameOf(next.sideToMove()),
                               describeMove(next, reply.verdict, reply.reason, notation_)));
            marked_ = reply.reason.squares;
        } else if (puzzle_.goal != Puzzle::Goal::WIN) {
            finish(next);
        } else {
            moveTo(next.after(reply.column));
            news_ = fmt::format("Right. {} answers {}.", nameOf(next.sideToMove()),
                                notation_.column(reply.column));
        }
    }

    void finish(const Board& board) {
        settle(true);
        moveTo(board, Stage::FINISHED);
        news_ = "Solved!";
    }

    void refute(const Board& board, const std::string& why) {
        settle(false);
        beforeWrongMove_ = board_;
        moveTo(board, Stage::REFUTED);
        news_ = why;
    }

    void showSolution() {
        settle(false);
        const Board board = stage_ == Stage::REFUTED ? beforeWrongMove_ : board_;
        const Advice advice = adviceOn(board);
        moveTo(board, Stage::FINISHED);
        marked_ = squaresToMark(board, advice.reason);
        news_ = "Solution: " + describeMove(board, advice.verdict, advice.reason, notation_);
    }

    const Puzzle& puzzle_;
    View& view_;
    const Context& context_;
    const PuzzleSetting& setting_;
    Notation notation_;
    Board board_;
    Board beforeWrongMove_ = board_;
    Side side_;
    Stage stage_ = Stage::SOLVING;
    bool settled_ = false;
    Hints hints_;
    std::vector<Square> marked_;
    std::string news_;
};

}  // namespace

void attemptPuzzle(const Puzzle& puzzle, View& view, const Context& context,
                   const PuzzleSetting& setting) {
    PuzzleAttempt(puzzle, view, context, setting).run();
}

}  // namespace connect4
