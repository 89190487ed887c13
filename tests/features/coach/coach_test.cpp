#include <map>
#include <set>

#include "features/learn/puzzles/puzzle_judge.hpp"
#include "features/learn/puzzles/puzzle_miner.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

char other(char side) {
    return side == 'R' ? 'B' : 'R';
}

bool allAreThreats(const NaiveGame& game, char side, const std::vector<Square>& squares) {
    return !squares.empty() && std::ranges::all_of(squares, [&](Square square) {
        return game.at(square.column, square.row) == '.' &&
               game.wouldWin(side, square.column, square.row);
    });
}

/// Whether each reply in the line blocks a win at once, and the line ends in a win.
bool isForcing(NaiveGame game, const std::vector<int>& line) {
    const char mover = game.mover();
    for (const int column : line) {
        const bool blocks = std::ranges::count(game.winningColumns(mover), column) > 0;
        if (game.mover() != mover && (!blocks || !game.winningColumns(game.mover()).empty())) {
            return false;
        }
        game.drop(column);
    }
    return game.winner() == mover;
}

/// Judges a reason by the naive referee and the move's exact score.
bool isTrue(const Board& board, int column, int score, const Reason& reason) {
    const NaiveGame before(board.rules(), board.moves());
    const NaiveGame after(board.rules(), board.after(column).moves());
    const char mover = before.mover();
    const int moves = score == 0 ? 0 : movesToWin(score, board.emptySquares());
    const std::vector<Square>& squares = reason.squares;
    switch (reason.idea) {
        case Idea::WINS_NOW: return after.winner() == mover && score > 0 && moves == 1;
        case Idea::MUST_BLOCK: return before.winningColumns(other(mover)) == std::vector{column};
        case Idea::DOUBLE_THREAT:
            return allAreThreats(after, mover, squares) &&
                   after.winningColumns(mover).size() >= 2 && score > 0 && moves == 2;
        case Idea::STACKED_THREATS:
            return allAreThreats(after, mover, squares) &&
                   squares.at(1) == Square{squares[0].column, squares[0].row + 1} && score > 0;
        case Idea::FORCING_SEQUENCE:
            return isForcing(before, reason.line) && score > 0 &&
                   std::ssize(reason.line) >= 2 * moves - 1;
        case Idea::PARITY_THREAT:
            return allAreThreats(after, mover, squares) && score > 0 && reason.plan &&
                   reason.plan->method.squares == squares;
        case Idea::WINNING_PLAN: return score > 0 && reason.plan;
        case Idea::DRAWING_PLAN: return score == 0 && reason.plan;
        case Idea::STOPS_THREAT:
            return isForcing(before.passed(), reason.threat) && (score >= 0 || moves > 2);
        case Idea::IGNORES_THREAT:
            return !before.winningColumns(other(mover)).empty() &&
                   allAreThreats(after, other(mover), squares) && score < 0 && moves == 1;
        case Idea::GIVES_SQUARE_ABOVE:
            return after.winningColumns(other(mover)) == std::vector{column} && score < 0 &&
                   moves == 1;
        default: return squares.empty() && reason.line.at(0) == column;
    }
}

int rightMovesIn(const Puzzle& puzzle, const Engine& engine) {
    const Analysis analysis = engine.analyze(puzzle.board());
    return static_cast<int>(
        std::ranges::count_if(analysis, [&](const std::optional<Verdict>& verdict) {
            return verdict && verdict->score >= puzzle.scoreNeeded();
        }));
}

}  // namespace

TEST_CASE("Every reason is true of its position", "[stress]") {
    Dice dice(15, 0);
    const Engine engine({.hashMegabytes = 16});
    std::map<Idea, int> seen;
    for (const Rules& rules : std::vector<Rules>{{}, {6, 5}, {5, 5}, {7, 6, 4, false}}) {
        for (int round = 0; round < rounds(100, 5000); ++round) {
            const Board board = round % 5 == 0 ? randomPosition(rules, dice)
                                               : quietPosition(rules, 8 + dice.below(14), dice);
            if (board.emptySquares() > 24) continue;
            const Analysis analysis = engine.analyze(board);
            for (const int column : {bestColumnOf(analysis), dice.pick(board.legalColumns())}) {
                const Reason reason = explainMove(board, column, *analysis[column], engine);
                INFO(movesOf(board) << " then " << column + 1 << ", idea " << int(reason.idea));
                REQUIRE(isTrue(board, column, *analysis[column]->score, reason));
                ++seen[reason.idea];
            }
        }
    }
    for (int idea = 0; idea <= int(Idea::NONE); ++idea) CHECK(seen[Idea(idea)] >= 2);
}

TEST_CASE("A review grades each move as exhaustive search does") {
    const Rules rules(4, 4, 3);
    Dice dice(16, 0);
    NaiveGame::Memo memo;
    const Engine engine({.hashMegabytes = 1});
    for (int round = 0; round < 40; ++round) {
        Board game = analysisBoard(rules);
        while (!game.isOver()) game.drop(dice.pick(game.legalColumns()));
        const Review review = reviewGame(game, engine);
        REQUIRE(review.moves.size() == game.moves().size());
        for (const ReviewedMove& move : review.moves) {
            const auto scoreOf = [&](int column) {
                return -NaiveGame(rules, move.board.after(column).moves()).score(memo);
            };
            const int best = NaiveGame(rules, move.board.moves()).score(memo);
            const int played = scoreOf(move.column);
            REQUIRE(move.best.score == best);
            REQUIRE(move.played.score == played);
            REQUIRE(scoreOf(move.bestColumn) == best);
            REQUIRE((move.grade() == Grade::BEST) == (played == best));
            REQUIRE((move.grade() == Grade::THREW_WIN) == (best > 0 && played <= 0));
            REQUIRE((move.grade() == Grade::THREW_DRAW) == (best == 0 && played < 0));
        }
    }
}

TEST_CASE("A review finds the deciding move and how it is punished") {
    const Engine engine;
    const Review review = reviewGame(boardAfter("4455663"), engine);
    REQUIRE(review.decidingMove() == 3U);
    const Lesson lesson = lessonOf(review.moves[3], engine);
    CHECK(lesson.punishment->idea == Idea::DOUBLE_THREAT);
    CHECK(review.accuracy(Side::RED) > review.accuracy(Side::BLACK));
}

TEST_CASE("A review that runs out of time is marked as an estimate") {
    const std::atomic<bool> stop = true;
    const Review review = reviewGame(boardAfter("ffgghhe", {12, 9}), Engine(), {.stop = &stop});
    CHECK(review.moves.front().isEstimate());
    CHECK_FALSE(review.moves.back().isEstimate());
}

TEST_CASE("Each built-in puzzle has one right first move and an idea, and none comes twice",
          "[stress]") {
    const std::vector<Puzzle>& puzzles = builtInPuzzles();
    REQUIRE(puzzles.size() >= 1000);
    const Engine engine;
    std::set<Board::Grid> seen;
    std::set<int> lengths;
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
        INFO(puzzles[i].toString());
        Board::Grid grid = puzzles[i].board().grid();
        REQUIRE_FALSE(seen.contains(grid));
        seen.insert(grid);
        for (auto& row : grid) std::ranges::reverse(row);
        seen.insert(grid);
        lengths.insert(puzzles[i].winIn);
        if (i % rounds(25, 1) != 0) continue;
        REQUIRE(rightMovesIn(puzzles[i], engine) == 1);
        REQUIRE(solutionOf(puzzles[i], puzzles[i].board(), engine, {}).reason.idea != Idea::NONE);
    }
    CHECK(lengths == std::set{0, 2, 3, 4, 5, 6, 7, 8});
}

TEST_CASE("A puzzle's solution is never a plan that would take too long") {
    // Answering on top wins here, but the defence can draw that out.
    const Puzzle puzzle = Puzzle::parse("7x6/4 5546635656366523 win-4 parity 5");
    const Engine engine;
    CHECK(advise(puzzle.board(), engine).reason.plan);
    const Reason solution = solutionOf(puzzle, puzzle.board(), engine, {}).reason;
    CHECK_FALSE(solution.plan);
    CHECK(solution.line.size() == 7);
}

TEST_CASE("Mining gives the same puzzles on any number of threads") {
    const Engine engine({.hashMegabytes = 4});
    const std::vector<Puzzle> puzzles =
        minePuzzles(engine, {.count = 3, .rules = {5, 4}, .threads = 3});
    REQUIRE(puzzles.size() == 3);
    CHECK(puzzles == minePuzzles(engine, {.count = 3, .rules = {5, 4}}));
    for (const Puzzle& puzzle : puzzles) {
        CHECK(rightMovesIn(puzzle, engine) == 1);
        CHECK(Puzzle::parse(puzzle.toString()) == puzzle);
    }
}
