#include "features/learn/puzzles/puzzle_miner.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "player/board_shape.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"
#include "player/support/parallel.hpp"
#include "textui/game_loop.hpp"

namespace connect4::learn {
namespace {

constexpr int LEAST_DISCS = 6;
/// Positions with more empty squares could take too long to solve.
constexpr int MAX_EMPTIES = 36;
constexpr int LEAST_CHOICES = 3;
/// The kinds of goal: a win in each of 2 to LONGEST_WIN moves, and holding the draw.
constexpr int KINDS = Puzzle::LONGEST_WIN;
/// A plan that starts at once is about as hard to find as a win of this length.
constexpr int WITH_NO_QUIET_MOVE = 4;
constexpr std::size_t GAMES_PER_ROUND = 64;

/// Every idea that is not a theme of its own begins with a quiet move.
Idea themeOf(const Reason& reason) {
    return reason.idea <= Idea::PARITY_THREAT && reason.idea != Idea::MUST_BLOCK ? reason.idea
                                                                                 : Idea::NONE;
}

/// Whether the coach can show how a move reaches the goal, and not only a slower win.
bool showsGoal(const Puzzle& puzzle, const Reason& reason) {
    if (puzzle.goal == Puzzle::Goal::HOLD) return reason.idea != Idea::NONE;
    return reason.plan && (puzzle.goal == Puzzle::Goal::KEEP_WIN ||
                           finishesWithin(puzzle.board(), *reason.plan, puzzle.winIn));
}

/// Longer is harder, and so is a line with quiet moves, since they must be found among many.
int difficultyOf(int length, Idea theme) {
    const bool quiet = theme == Idea::NONE || theme == Idea::PARITY_THREAT;
    return std::clamp(length - 1 + (quiet ? 2 : 0), Puzzle::EASIEST, Puzzle::HARDEST);
}

Puzzle winPuzzle(const Board& board, int score, Idea theme) {
    const int length = movesToWin(score, board.emptySquares());
    const bool playable = length <= Puzzle::LONGEST_WIN;
    return {
        board.rules(),         board.moves(), playable ? Puzzle::Goal::WIN : Puzzle::Goal::KEEP_WIN,
        playable ? length : 0, theme,         difficultyOf(length, theme)};
}

/// A puzzle to hold is as hard as it is to see why the most tempting wrong move loses.
Puzzle holdPuzzle(const Board& board, int wrongColumn, int wrongScore, const Engine& engine,
                  const SearchLimits& limits) {
    const Board next = board.after(wrongColumn);
    const Choice reply = engine.bestMove(next, limits);
    const Idea threat = themeOf(explainMove(next, reply.column, reply.verdict, engine, limits));
    const Idea theme = threat == Idea::WINS_NOW ? Idea::MUST_BLOCK : threat;
    const int length = movesToWin(wrongScore, board.emptySquares());
    return {board.rules(),
            board.moves(),
            Puzzle::Goal::HOLD,
            0,
            theme,
            difficultyOf(length + 1, theme)};
}

/// Far quicker to tell than the score, and it rules most positions out.
bool winsSoon(const Board& board, const Engine& engine, const SearchLimits& limits) {
    if (board.isOver()) return false;
    const int least = std::max(1, winScore(board.emptySquares()) - Puzzle::LONGEST_WIN + 1);
    return engine.solveWithin(board, least - 1, least, limits) == least;
}

bool mayBePuzzle(const Board& board, const Engine& engine, const SearchLimits& limits) {
    const auto lasts = [&](int column) { return !winsSoon(board.after(column), engine, limits); };
    return winsSoon(board, engine, limits) ||
           std::ranges::count_if(board.legalColumns(), lasts) == 1;
}

std::optional<Puzzle> puzzleAt(const Board& board, const Engine& engine,
                               const SearchLimits& limits) {
    const bool obvious = !playableThreatsOf(board, Side::RED).empty() ||
                         !playableThreatsOf(board, Side::BLACK).empty();
    if (obvious || std::ssize(board.legalColumns()) < LEAST_CHOICES) return std::nullopt;

    if (!mayBePuzzle(board, engine, limits)) return std::nullopt;

    Analysis analysis = engine.analyze(board, limits);
    if (countUnsolved(analysis) > 0) return std::nullopt;
    const int column = bestColumnOf(analysis);
    const Verdict best = std::exchange(analysis[column], std::nullopt).value();
    const int runnerUp = bestColumnOf(analysis);
    const int score = best.score.value();
    const int nextScore = verdictOn(analysis, runnerUp).score.value();
    const auto isNear = [&](int result) {
        const int length = movesToWin(result, board.emptySquares());
        return length >= 2 && length <= Puzzle::LONGEST_WIN;
    };
    // A slower win must be clearly slower, or finding the quickest is mere counting.
    const bool wins = score > 0 && isNear(score) && (nextScore <= 0 || nextScore + 3 <= score);
    const bool holds = score == 0 && nextScore < 0 && isNear(nextScore);
    if (!wins && !holds) return std::nullopt;
    const Reason reason = explainMove(board, column, best, engine, limits);
    const Puzzle puzzle = wins ? winPuzzle(board, score, themeOf(reason))
                               : holdPuzzle(board, runnerUp, nextScore, engine, limits);
    return showsGoal(puzzle, reason) ? std::optional(puzzle) : std::nullopt;
}

std::vector<Puzzle> puzzlesInGame(const Engine& engine, const MiningOptions& options,
                                  std::size_t number) {
    std::vector<Puzzle> puzzles;
    Board board = analysisBoard(options.rules);
    for (const int column : playLikePeople(options.rules, 2, Dice(options.seed, number)).moves) {
        if (board.discCount() >= LEAST_DISCS && board.emptySquares() <= MAX_EMPTIES) {
            if (auto puzzle = puzzleAt(board, engine, {options.timePerPosition}))
                puzzles.push_back(std::move(*puzzle));
        }
        board.drop(column);
    }
    return puzzles;
}

class Collection {
public:
    explicit Collection(const MiningOptions& options) : options_(options) {}

    /// Takes one puzzle of a game at most, of the scarcest kind, so that no two look alike.
    void chooseFrom(std::vector<Puzzle> candidates) {
        const int share = (options_.count + KINDS - 1) / KINDS;
        std::ranges::sort(candidates, {}, [&](const Puzzle& puzzle) {
            return std::pair(taken_[puzzle.winIn], puzzle.moves.size());
        });
        for (const Puzzle& puzzle : candidates) {
            if (isFull() || taken_[puzzle.winIn] >= share) return;
            if (!seen_.insert(shapeOf(puzzle.board())).second) continue;
            ++taken_[puzzle.winIn];
            puzzles.push_back(puzzle);
            return;
        }
    }

    bool isFull() const { return std::ssize(puzzles) >= options_.count; }

    std::vector<Puzzle> puzzles;

private:
    const MiningOptions& options_;
    std::map<int, int> taken_;
    std::set<std::string> seen_;
};

}  // namespace

std::vector<Puzzle> minePuzzles(const Engine& engine, const MiningOptions& options) {
    constexpr int MAX_EMPTY_ROUNDS = 10;
    Collection collection(options);
    int emptyRounds = 0;
    for (std::size_t first = 0; !collection.isFull() && emptyRounds < MAX_EMPTY_ROUNDS;
         first += GAMES_PER_ROUND) {
        const std::size_t before = collection.puzzles.size();
        std::vector<std::optional<std::vector<Puzzle>>> games(GAMES_PER_ROUND);
        std::size_t taken = 0;
        std::atomic<bool> full = false;
        std::mutex mutex;
        parallelFor(games.size(), options.threads, [&](std::size_t i) {
            if (full) return;
            std::vector<Puzzle> found = puzzlesInGame(engine, options, first + i);
            const std::scoped_lock lock(mutex);
            games[i] = std::move(found);
            for (; taken < games.size() && games[taken]; ++taken)
                collection.chooseFrom(*games[taken]);
            full = collection.isFull();
            if (options.onProgress) options.onProgress(collection.puzzles.size(), first + taken);
        });
        emptyRounds = collection.puzzles.size() > before ? 0 : emptyRounds + 1;
    }
    return collection.puzzles;
}

std::optional<Puzzle> puzzleFromMistake(const ReviewedMove& mistake, const Engine& engine,
                                        const SearchLimits& limits) {
    if (!mistake.threwResult() || mistake.isEstimate() ||
        mistake.judgement() < Judgement::MISTAKE) {
        return std::nullopt;
    }
    const Board& board = mistake.board;
    const Reason reason = explainMove(board, mistake.bestColumn, mistake.best, engine, limits);
    const int played = mistake.played.score.value();
    Puzzle puzzle = winPuzzle(board, std::max(1, mistake.best.score.value()), themeOf(reason));
    // Where a win was too far off to see, the loss may not have been.
    if (played < 0 && (mistake.best.score == 0 || !showsGoal(puzzle, reason))) {
        puzzle = holdPuzzle(board, mistake.column, played, engine, limits);
    }
    if (!showsGoal(puzzle, reason)) return std::nullopt;
    // Only the first move of a distant win is asked for, so its length says little.
    if (puzzle.goal == Puzzle::Goal::KEEP_WIN && reason.plan) {
        puzzle.difficulty =
            difficultyOf(WITH_NO_QUIET_MOVE + reason.plan->quietMoves, puzzle.theme);
    }
    return puzzle;
}

}  // namespace connect4::learn
