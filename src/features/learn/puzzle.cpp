#include "features/learn/puzzle.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "player/board_shape.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/support/dice.hpp"
#include "player/support/errors.hpp"
#include "player/support/parallel.hpp"
#include "textui/game.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view puzzles();
}  // namespace connect4::embedded

namespace connect4::learn {
namespace {

constexpr std::string_view NO_DIAGONALS = "no-diagonals";
constexpr int BEYOND_ANY_SCORE = winScore(Rules::MAX_COLUMNS * Rules::MAX_ROWS) + 1;

/// `7x6/4`, or `7x6/4/no-diagonals`.
Rules parseRules(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, "x/");
    if (parts.size() != 3 && (parts.size() != 4 || parts[3] != NO_DIAGONALS)) {
        throw BadInput(inQuotes(text) + " is not a set of rules such as 7x6/4");
    }
    const auto number = [&](int i) { return readInteger(parts[i], 0, 99, "a size"); };
    return fromInput<Rules>(number(0), number(1), number(2), parts.size() == 3);
}

/// The move's score, clamped to the range.
int scoreWithin(const Board& board, int column, int lowest, int highest, const Engine& engine,
                const SearchLimits& limits) {
    const Board next = board.after(column);
    if (const std::optional<int> score = scoreIfFinished(next)) return *score;
    return -provenOrThrow(engine.solveWithin(next, -highest, -lowest, limits));
}

constexpr int LEAST_DISCS = 6;
/// Positions with more empty squares could take too long to solve.
constexpr int MAX_EMPTIES = 36;
constexpr int LEAST_CHOICES = 3;
/// The kinds of goal: a win in each of 2 to LONGEST_WIN moves, and holding the draw.
constexpr int KINDS = Puzzle::LONGEST_WIN;
/// The first move of a plan is about as hard to find as a win of this length.
constexpr int LENGTH_OF_A_PLAN = 4;
/// After so many games in a row without a puzzle, the rules are taken to have no more.
constexpr std::size_t MAX_FRUITLESS_GAMES = 640;

/// Every idea that is not a theme of its own begins with a quiet move.
Idea themeOf(const Reason& reason) {
    return reason.idea <= Idea::PARITY_THREAT && reason.idea != Idea::MUST_BLOCK ? reason.idea
                                                                                 : Idea::NONE;
}

/// Longer is harder, and so is a line with quiet moves, since they must be found among many.
int difficultyOf(int length, Idea theme) {
    const bool quiet = theme == Idea::NONE || theme == Idea::PARITY_THREAT;
    return std::clamp(length - 1 + (quiet ? 2 : 0), Puzzle::EASIEST, Puzzle::HARDEST);
}

/// The puzzle of finding the win that a move missed, if the coach can show that very win.
std::optional<Puzzle> winPuzzle(const ReviewedMove& wrong, const Engine& engine,
                                const SearchLimits& limits) {
    const Board& board = wrong.board;
    const Reason reason = explainMove(board, wrong.bestColumn, wrong.best, engine, limits);
    const Idea theme = themeOf(reason);
    const int length = movesToWin(wrong.best.score.value(), board.emptySquares());
    if (length > Puzzle::LONGEST_WIN && reason.plan) {
        return Puzzle{board.rules(),
                      board.moves(),
                      Puzzle::Goal::KEEP_WIN,
                      1,
                      theme,
                      difficultyOf(LENGTH_OF_A_PLAN, theme)};
    }
    const bool isShown =
        reason.plan ? finishesWithin(board, *reason.plan, length) : reason.isTelling();
    if (length > Puzzle::LONGEST_WIN || !isShown) return std::nullopt;
    return Puzzle{board.rules(), board.moves(), Puzzle::Goal::WIN,
                  length,        theme,         difficultyOf(length, theme)};
}

/// The same for a move that lost. It is as hard as it is to see why that move loses.
std::optional<Puzzle> holdPuzzle(const ReviewedMove& wrong, const Engine& engine,
                                 const SearchLimits& limits) {
    const Board& board = wrong.board;
    if (!explainMove(board, wrong.bestColumn, wrong.best, engine, limits).isTelling())
        return std::nullopt;
    const Board next = board.after(wrong.column);
    const Choice reply = engine.bestMove(next, limits);
    const Idea threat = themeOf(explainMove(next, reply.column, reply.verdict, engine, limits));
    const Idea theme = threat == Idea::WINS_NOW ? Idea::MUST_BLOCK : threat;
    const int length = movesToWin(wrong.played.score.value(), board.emptySquares());
    return Puzzle{board.rules(),
                  board.moves(),
                  Puzzle::Goal::HOLD,
                  1,
                  theme,
                  difficultyOf(length + 1, theme)};
}

/// Far quicker to tell than the score, and it rules most positions out.
bool winsSoon(const Board& board, const Engine& engine, const SearchLimits& limits) {
    if (board.isOver()) return false;
    const int least = std::max(1, winScore(board.emptySquares()) - Puzzle::LONGEST_WIN + 1);
    return engine.solveWithin(board, least - 1, least, limits) == least;
}

std::optional<Puzzle> puzzleAt(const Board& board, const Engine& engine,
                               const SearchLimits& limits) {
    const bool obvious = !playableThreatsOf(board, Side::RED).empty() ||
                         !playableThreatsOf(board, Side::BLACK).empty();
    if (obvious || std::ssize(board.legalColumns()) < LEAST_CHOICES) return std::nullopt;
    const auto lasts = [&](int column) { return !winsSoon(board.after(column), engine, limits); };
    if (!winsSoon(board, engine, limits) &&
        std::ranges::count_if(board.legalColumns(), lasts) != 1) {
        return std::nullopt;
    }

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
    const ReviewedMove tempting{board, runnerUp, {nextScore}, column, best};
    if (wins) return winPuzzle(tempting, engine, limits);
    const bool holds = score == 0 && nextScore < 0 && isNear(nextScore);
    return holds ? holdPuzzle(tempting, engine, limits) : std::nullopt;
}

std::vector<Puzzle> puzzlesInGame(const Engine& engine, const MiningOptions& options,
                                  std::size_t number) {
    std::vector<Puzzle> puzzles;
    Board board = analysisBoard(options.rules);
    const Board game = playLikePeople(options.rules, 2, Dice(options.seed, number));
    for (const int column : game.moves()) {
        if (board.discCount() >= LEAST_DISCS && board.emptySquares() <= MAX_EMPTIES) {
            if (auto puzzle = puzzleAt(board, engine, options.limits))
                puzzles.push_back(std::move(*puzzle));
        }
        board.drop(column);
    }
    return puzzles;
}

}  // namespace

int Puzzle::scoreNeeded() const {
    if (goal == Goal::HOLD) return 0;
    const int empties = rules.squares() - static_cast<int>(moves.size());
    return goal == Goal::WIN ? std::max(1, winScore(empties) - length + 1) : 1;
}

int Puzzle::movesLeft(const Board& reached) const {
    const int played = (reached.discCount() - static_cast<int>(moves.size()) + 1) / 2;
    return length - played;
}

std::string Puzzle::toString() const {
    std::string goalWord = goal == Goal::HOLD ? "hold" : "keep-win";
    if (goal == Goal::WIN) goalWord = fmt::format("win-{}", length);
    return fmt::format("{}x{}/{}{} {} {} {} {}", rules.columns(), rules.rows(), rules.toConnect(),
                       rules.diagonals() ? "" : fmt::format("/{}", NO_DIAGONALS), name(), goalWord,
                       namesOf(theme).word, difficulty);
}

Puzzle Puzzle::parse(std::string_view line) {
    const std::string lower = lowerCase(line);
    const std::vector<std::string_view> fields = split(lower, " \t");
    if (fields.size() != 5) {
        throw BadInput("a puzzle has rules, moves, a goal, a theme and a difficulty");
    }
    Puzzle puzzle{parseRules(fields[0])};
    const Board board = Notation(puzzle.rules).play(analysisBoard(puzzle.rules), fields[1]);
    if (board.isOver()) throw BadInput("the puzzle's game is already over");
    puzzle.moves = board.moves();
    if (fields[2].starts_with("win-")) {
        puzzle.goal = Goal::WIN;
        puzzle.length = readInteger(fields[2].substr(4), 1, LONGEST_WIN, "the moves to win");
    } else if (fields[2] == "keep-win") {
        puzzle.goal = Goal::KEEP_WIN;
    } else if (fields[2] != "hold") {
        throw BadInput(inQuotes(fields[2]) + " is not a goal: use win-N, keep-win or hold");
    }
    const std::optional<Idea> theme = ideaCalled(fields[3]);
    if (!theme) throw BadInput(inQuotes(fields[3]) + " is not a theme");
    puzzle.theme = *theme;
    puzzle.difficulty = readInteger(fields[4], EASIEST, HARDEST, "the difficulty");
    return puzzle;
}

const std::vector<Puzzle>& builtInPuzzles() {
    static const std::vector<Puzzle> PUZZLES = [] {
        std::vector<Puzzle> puzzles;
        for (const std::string_view line : split(embedded::puzzles(), "\r\n")) {
            if (line != PUZZLE_LIST_HEADER) puzzles.push_back(Puzzle::parse(line));
        }
        return puzzles;
    }();
    return PUZZLES;
}

Outcome outcomeOfMove(const Board& board, int column, const Engine& engine,
                      const SearchLimits& limits) {
    return outcomeOfScore(scoreWithin(board, column, -1, 1, engine, limits));
}

std::vector<int> stubbornMoves(const Board& board, int needed, int slack, const Engine& engine,
                               const SearchLimits& limits) {
    const Budget budget(limits);
    std::vector<int> columns = centreFirstColumns(board);
    if (const std::optional<int> block = firstBlockAmong(board, board.legalColumns()))
        return {*block};
    const int least =
        provenOrThrow(engine.solveWithin(board, -BEYOND_ANY_SCORE, -needed, budget.left())) - slack;
    std::erase_if(columns, [&](int column) {
        return scoreWithin(board, column, least - 1, least, engine, budget.left()) < least;
    });
    return columns;
}

bool keepsGoal(const Puzzle& puzzle, const Board& board, int column, const Engine& engine,
               const SearchLimits& limits) {
    const int needed = puzzle.scoreNeeded();
    return scoreWithin(board, column, needed - 1, needed, engine, limits) >= needed;
}

Advice solutionOf(const Puzzle& puzzle, const Board& board, const Engine& engine,
                  const SearchLimits& limits) {
    const Budget budget(limits);
    const int needed = puzzle.scoreNeeded();
    if (puzzle.goal != Puzzle::Goal::WIN && puzzle.length > 1) {
        // Whoever must play on is better served by a plan than by the quickest win.
        Advice taught = teach(board, engine, budget.left(0.5));
        if (taught.ofMove().score >= needed) return taught;
    }
    Analysis analysis(board.rules().columns());
    for (const int column : board.legalColumns()) {
        const int score =
            scoreWithin(board, column, needed - 1, BEYOND_ANY_SCORE, engine, budget.left());
        if (score >= needed) analysis[column] = {score};
    }
    if (!analysis[bestColumnOf(analysis)]) throw OutOfTime("no move reaches this puzzle's goal");
    Advice advice = adviceFrom(board, analysis, engine, limitedTo(budget.left(), TIME_TO_EXPLAIN));
    if (puzzle.goal != Puzzle::Goal::WIN) return advice;
    // Whoever followed a diagram, or a slower plan, would fail the puzzle.
    advice.reason.card.reset();
    if (advice.reason.plan &&
        !finishesWithin(board, *advice.reason.plan, puzzle.movesLeft(board))) {
        advice.reason =
            reasonWithoutPlan(board, advice.column, advice.ofMove(), engine, budget.left());
    }
    return advice;
}

std::vector<Puzzle> minePuzzles(const Engine& engine, const MiningOptions& options) {
    const int share = (options.count + KINDS - 1) / KINDS;
    std::vector<Puzzle> puzzles;
    std::map<int, int> takenByKind;
    std::set<std::string> shapes;
    // The games are searched a batch at a time, but are looked at in order.
    std::vector<std::vector<Puzzle>> batch(2 * static_cast<std::size_t>(options.threads));
    std::size_t giveUpAt = MAX_FRUITLESS_GAMES;
    for (std::size_t game = 0; std::ssize(puzzles) < options.count && game < giveUpAt; ++game) {
        if (game % batch.size() == 0) {
            options.onProgress(puzzles.size());
            parallelFor(batch.size(), options.threads, [&](std::size_t i) {
                batch[i] = puzzlesInGame(engine, options, game + i);
            });
        }
        // A game gives one puzzle at most, so that no two look alike. The scarcest kind comes
        // first.
        std::vector<Puzzle>& found = batch[game % batch.size()];
        std::ranges::sort(found, {}, [&](const Puzzle& puzzle) {
            return std::pair(takenByKind[puzzle.length], puzzle.moves.size());
        });
        const auto chosen = std::ranges::find_if(found, [&](const Puzzle& puzzle) {
            return takenByKind[puzzle.length] < share && !shapes.contains(shapeOf(puzzle.board()));
        });
        if (chosen == found.end()) continue;
        ++takenByKind[chosen->length];
        shapes.insert(shapeOf(chosen->board()));
        puzzles.push_back(*chosen);
        giveUpAt = game + MAX_FRUITLESS_GAMES;
    }
    return puzzles;
}

std::optional<Puzzle> puzzleFromMistake(const ReviewedMove& mistake, const Engine& engine,
                                        const SearchLimits& limits) {
    if (!mistake.threwResult() || mistake.isEstimate() ||
        mistake.judgement() < Judgement::MISTAKE) {
        return std::nullopt;
    }
    if (mistake.best.score > 0) {
        if (std::optional<Puzzle> puzzle = winPuzzle(mistake, engine, limits)) return puzzle;
    }
    // Where a win was too far off to see, the loss may not have been.
    return mistake.played.score < 0 ? holdPuzzle(mistake, engine, limits) : std::nullopt;
}

}  // namespace connect4::learn
