#include "features/learn/exercise.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/coach/reasons/reason_phrases.hpp"
#include "features/coach/review/review_screen.hpp"
#include "features/learn/proven_moves.hpp"
#include "player/search/budget.hpp"
#include "textui/text.hpp"

namespace connect4::learn {
namespace {

constexpr Action SOLUTION{"solution", 's', "solution", "show the right move and its reason"};
constexpr Action TRY_AGAIN{"retry", 'r', "try again", "take the wrong move back"};
constexpr Action SKIP{NEXT.word, NEXT.key, "skip", "leave this position for the next"};

}  // namespace

Exercise::Exercise(Puzzle puzzle, std::string title, std::string words, View& where,
                   const Context& settings)
    : Activity(where, settings),
      puzzle_(std::move(puzzle)),
      title_(std::move(title)),
      news_(std::move(words)) {}

Scene Exercise::scene() {
    Scene scene{board_, notation_, title_};
    scene.panel.score = score();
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
        scene.panel.news = news_;
        scene.annotation = hints_.marked();
    }
    return scene;
}

void Exercise::addActions(Bindings& bindings) {
    if (refutation_) {
        bindings.add(TRY_AGAIN, [this] { refutation_.reset(); });
    } else if (!solved_) {
        bindings.add(actions::DROP, [this](const Request& request) {
            const int column = request.square.column;
            board_.isLegal(column) ? tryMove(column) : view.refuseColumn(board_, column);
        });
        bindings.add(actions::coach::HINT, [this] { giveHint(); });
    }
    if (!solved_) bindings.add(SOLUTION, [this] { showSolution(); });
    bindings.add(solved_ ? NEXT : SKIP, [this] { finish(NEXT); });
    if (board_.isOver()) {
        bindings.add(actions::coach::REVIEW,
                     [this] { follow(openReview(asGame(), view, context)); });
    }
    // The analysis board shows each column's result, so it waits until that gives nothing away.
    if (refutation_ || solved_ || hints_.reason()) {
        bindings.add(actions::coach::EXPLORE, [this] {
            follow(
                explore(refutation_.value_or(Exploration{board_, hints_.reason()}), view, context));
        });
    }
}

std::string Exercise::task() const {
    const std::string start = nameOf(board_.sideToMove()) + " to move and ";
    const int left = puzzle_.movesLeft(board_);
    if (puzzle_.goal == Puzzle::Goal::WIN) return fmt::format("{}win in {}", start, left);
    const bool holds = puzzle_.goal == Puzzle::Goal::HOLD;
    if (puzzle_.playFor == Puzzle::TO_THE_END) return start + (holds ? "not lose" : "win");
    return start + (holds ? "not lose" : "keep the win") +
           (puzzle_.playFor > 1 ? " for " + counted(left, "move") : "");
}

Advice Exercise::adviceFor(const Board& board, const SearchLimits& limits) const {
    return solutionOf(puzzle_, board, context.engine, limits);
}

int Exercise::defenceTo(const Board& board, const SearchLimits& limits) const {
    return stubbornDefence(puzzle_, board, context.engine, limits);
}

void Exercise::giveHint() {
    hints_.giveNext(board_, view, context,
                    [this](const Board& board, const Engine&, const SearchLimits& limits) {
                        return adviceFor(board, limits);
                    });
    if (hints_.reason()) miss();
}

void Exercise::showSolution() {
    refutation_.reset();
    while (!hints_.reason()) giveHint();
}

void Exercise::miss() {
    if (std::exchange(unaided_, false)) onMiss();
}

void Exercise::tryMove(int column) {
    const bool isRight = work("Checking", [&](const SearchLimits& limits) {
        return keepsGoal(puzzle_, board_, column, context.engine, limits);
    });
    if (!isRight) return refute(column);
    const Board next = board_.after(column);
    if (next.isOver() || puzzle_.movesLeft(next) == 0) return solve(next);

    const int reply =
        work("Checking", [&](const SearchLimits& limits) { return defenceTo(next, limits); });
    board_ = next.after(reply);
    hints_ = {};
    news_ =
        fmt::format("Right. {} answers {}.", nameOf(next.sideToMove()), notation_.column(reply));
    if (board_.isOver()) solve(board_);
}

void Exercise::solve(const Board& last) {
    board_ = last;
    solved_ = true;
    hints_ = {};
    news_ = onSolved();
}

void Exercise::refute(int column) {
    miss();
    const Board next = board_.after(column);
    if (next.isOver()) {
        refutation_ = Exploration{next, std::nullopt, "That fills the board, and it is a draw."};
        return;
    }
    const Advice reply = work("Checking", [&](const SearchLimits& limits) {
        return teach(next, context.engine, limitedTo(limits, 2 * TIME_TO_EXPLAIN));
    });
    if (const std::optional<int> theirs = reply.verdict.score; theirs && *theirs < 0) {
        refutation_ = Exploration{
            next, Reason{.line = {reply.column}, .shown = 1},
            fmt::format("Column {} wins too slowly: in {}, not {}.", notation_.column(column),
                        counted(movesToWin(-*theirs, board_.emptySquares()), "move"),
                        puzzle_.movesLeft(board_))};
        return;
    }
    const auto [words, reason] = refutationOf(board_, column, costOfMove(reply.verdict),
                                              reply.reason, notation_, isInOpening(board_));
    refutation_ = Exploration{next, reason, words};
}

/// Where the opponent's verdict is unproven, all that is known is that the move misses the goal.
std::string Exercise::costOfMove(const Verdict& opponents) const {
    if (opponents.score) return describeLetdown(outcomeOfScore(-*opponents.score));
    if (puzzle_.goal == Puzzle::Goal::HOLD) return describeLetdown(Outcome::LOSS);
    if (puzzle_.goal == Puzzle::Goal::KEEP_WIN) return "gives the win away";
    return "does not win in " + counted(puzzle_.movesLeft(board_), "move");
}

GameRecord Exercise::asGame() const {
    GameRecord game{.rules = puzzle_.rules, .moves = board_.moves(), .given = puzzle_.moves.size()};
    game.players.at(indexOf(opponentOf(puzzle_.board().sideToMove()))).kind = PlayerSpec::PERFECT;
    game.help = {Help::POSITION};
    return game;
}

}  // namespace connect4::learn
