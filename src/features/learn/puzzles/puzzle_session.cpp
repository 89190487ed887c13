#include "features/learn/puzzles/puzzle_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "features/learn/puzzles/puzzle_miner.hpp"
#include "features/learn/progress_keeper.hpp"
#include "features/learn/puzzles/puzzle_attempt.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {
namespace {

/// So that the first puzzle never keeps anyone waiting long. Older games follow next time.
constexpr std::size_t MAX_GAMES_TO_SEARCH = 10;
constexpr std::chrono::milliseconds TIME_PER_GAME{1000};
constexpr std::size_t MISTAKES_PER_GAME = 2;

/// The last mistakes that people made in a game, which are the easiest to learn from.
std::vector<Puzzle> mistakesIn(const GameRecord& game, const Engine& engine,
                               const SearchLimits& limits) {
    const Review review = reviewGame(game.board(), engine, limits, game.given);
    std::vector<Puzzle> puzzles;
    for (auto move = review.moves.rbegin(); move != review.moves.rend(); ++move) {
        if (!game.player(move->side()).isHuman() || puzzles.size() == MISTAKES_PER_GAME) continue;
        if (auto puzzle = puzzleFromMistake(*move, engine, limits))
            puzzles.push_back(std::move(*puzzle));
    }
    return puzzles;
}

class PuzzleSession {
public:
    PuzzleSession(View& view, const Context& context)
        : view_(view), context_(context), keeper_(view, context) {}

    Next run(const PuzzleFilter& filter) {
        collectMistakes();
        PuzzlePicker picker(filter);
        while (true) {
            const Puzzle puzzle = picker.next(keeper_.progress());
            const bool isOwn = std::ranges::count(keeper_.progress().own, puzzle) > 0;
            Next next =
                attemptPuzzle(puzzle, view_, context_,
                              {fmt::format("Puzzle{}, difficulty {}",
                                           isOwn ? " from your own game" : "", puzzle.difficulty),
                               [&] { return describeProgress(); },
                               [&](bool solved) {
                                   keeper_.update([&](PuzzleProgress& progress) {
                                       progress.record(puzzle, solved);
                                   });
                               }});
            if (next.command != Command::NEXT) return next;
        }
    }

private:
    std::string describeProgress() const {
        const PuzzleProgress& progress = keeper_.progress();
        return fmt::format("Rating {}, solved {}", progress.rating, progress.solved.size());
    }

    static std::optional<GameRecord> finishedGame(const std::filesystem::path& path) {
        try {
            const GameRecord game = loadGame(path);
            return game.isOver() ? std::optional(game) : std::nullopt;
        } catch (const std::runtime_error&) {
            return std::nullopt;  // the menu's list of games reports it
        }
    }

    void collectMistakes() {
        std::size_t searched = 0;
        for (const std::filesystem::path& path : storedGames(context_.stateFolder)) {
            const std::string name = PuzzleProgress::nameOfGame(path.stem().string());
            if (keeper_.progress().reviewed.contains(name)) continue;
            const std::optional<GameRecord> game = finishedGame(path);
            if (!game) continue;
            const std::vector<Puzzle> found = view_.resultOf(
                "Looking through your games", {TIME_PER_GAME, context_.limits.threads},
                [&](const SearchLimits& limits) {
                    return mistakesIn(*game, context_.engine, limits);
                });
            keeper_.update([&](PuzzleProgress& progress) {
                if (!progress.reviewed.insert(name).second) return;
                for (const Puzzle& puzzle : found) {
                    if (std::ranges::count(progress.own, puzzle) == 0) {
                        progress.own.push_back(puzzle);
                    }
                }
            });
            if (++searched == MAX_GAMES_TO_SEARCH) return;
        }
    }

    View& view_;
    const Context& context_;
    ProgressKeeper<PuzzleProgress> keeper_;
};

}  // namespace

Next solvePuzzles(View& view, const Context& context, const PuzzleFilter& filter) {
    return PuzzleSession(view, context).run(filter);
}

}  // namespace connect4
