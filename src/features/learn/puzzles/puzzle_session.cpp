#include "features/learn/puzzles/puzzle_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "features/learn/exercise.hpp"
#include "features/learn/menu_loop.hpp"
#include "features/learn/progress.hpp"
#include "features/learn/puzzles/puzzle_miner.hpp"
#include "features/learn/record/games.hpp"

namespace connect4::learn {
namespace {

/// So that the first puzzle never keeps anyone waiting long. Older games follow next time.
constexpr int MAX_GAMES_TO_SEARCH = 10;
constexpr std::chrono::milliseconds TIME_TO_SEARCH_A_GAME{1000};
constexpr std::size_t MISTAKES_PER_GAME = 2;

/// The last mistakes that people made in a game, which are the easiest to learn from.
std::vector<Puzzle> mistakesIn(const GameRecord& game, const Engine& engine,
                               const SearchLimits& limits) {
    const Review review = reviewGame(game, engine, limits);
    std::vector<Puzzle> puzzles;
    for (auto move = review.moves.rbegin(); move != review.moves.rend(); ++move) {
        if (!game.player(move->side()).isHuman() || puzzles.size() == MISTAKES_PER_GAME) continue;
        if (auto puzzle = puzzleFromMistake(*move, engine, limits)) puzzles.push_back(*puzzle);
    }
    return puzzles;
}

void collectMistakes(Progress& progress, View& view, const Context& context) {
    for (const std::string& name : unsearchedGames(*context.database, MAX_GAMES_TO_SEARCH)) {
        const GameRecord game = findGame(*context.database, name).value();
        const std::vector<Puzzle> found = view.resultOf(
            "Looking through your games", {TIME_TO_SEARCH_A_GAME, context.limits.threads},
            [&](const SearchLimits& limits) { return mistakesIn(game, context.engine, limits); });
        progress.addOwnPuzzles(name, found);
    }
}

/// Chooses the puzzles of one sitting, and none of them twice while there are others.
class PuzzlePicker {
public:
    PuzzlePicker(PuzzleFilter filter, const Progress& progress)
        : filter_(filter), progress_(progress) {}

    /// A mistake of the person's own. One that is too hard for them waits until they are better.
    std::optional<Puzzle> nextOwn() {
        const int hardest = filter_.difficulty.value_or(
            progress_.puzzleRating() / Progress::POINTS_PER_DIFFICULTY + 1);
        for (const Puzzle& puzzle : progress_.ownPuzzles()) {
            if (!filter_.allows(puzzle) || puzzle.difficulty > hardest) continue;
            if (shown_.insert(puzzle.name()).second) return puzzle;
        }
        return std::nullopt;
    }

    /// The nearest to the person's rating: first of the new ones, and then of those missed before.
    Puzzle nextBuiltIn() {
        const int rating = progress_.puzzleRating();
        const std::map<std::string, bool> results = progress_.puzzleResults();
        const auto unsuitability = [&](const Puzzle& puzzle) {
            const auto result = results.find(puzzle.name());
            const bool tried = result != results.end();
            return std::tuple(
                !filter_.allows(puzzle), shown_.contains(puzzle.name()), tried,
                tried && result->second,
                std::abs(puzzle.difficulty * Progress::POINTS_PER_DIFFICULTY - rating));
        };
        const Puzzle& best = *std::ranges::min_element(builtInPuzzles(), {}, unsuitability);
        if (!shown_.insert(best.name()).second) shown_ = {best.name()};
        return best;
    }

private:
    PuzzleFilter filter_;
    const Progress& progress_;
    std::set<std::string> shown_;
};

std::string describePuzzleRating(const Progress& progress) {
    return fmt::format("rating {}, {} solved", progress.puzzleRating(), progress.puzzlesSolved());
}

class PuzzleExercise final : public Exercise {
public:
    PuzzleExercise(const Puzzle& puzzle, bool isOwn, View& where, const Context& settings)
        : Exercise(puzzle,
                   fmt::format("Puzzle{}, difficulty {}", isOwn ? " from your own game" : "",
                               puzzle.difficulty),
                   "", where, settings),
          set_(puzzle),
          isOwn_(isOwn) {}

private:
    std::string score() const override { return "Your " + describePuzzleRating(progress_); }
    void onMiss() override { progress_.finishPuzzle(set_, isOwn_, /*solved=*/false); }

    std::string onSolved() override {
        if (isUnaided()) progress_.finishPuzzle(set_, isOwn_, /*solved=*/true);
        return fmt::format("It was about {}.", namesOf(set_.theme).display);
    }

    Puzzle set_;
    bool isOwn_;
    Progress progress_{context};
};

}  // namespace

Next solvePuzzles(const PuzzleFilter& filter, View& view, const Context& context) {
    Progress progress(context);
    collectMistakes(progress, view, context);
    PuzzlePicker picker(filter, progress);
    // Every other puzzle is one of the person's own, while there are any.
    for (bool wasOwn = false;;) {
        const std::optional<Puzzle> own = wasOwn ? std::nullopt : picker.nextOwn();
        wasOwn = own.has_value();
        Next next = PuzzleExercise(own ? *own : picker.nextBuiltIn(), wasOwn, view, context).run();
        if (next.action != NEXT) return next;
    }
}

Next openPuzzles(View& view, const Context& context) {
    return loopMenu(view, [&] {
        Choices choices{{"Puzzles: " + describePuzzleRating(Progress(context)), {}}};
        choices.add({"At your level", "a mix of ideas, with mistakes from your own games"},
                    [&] { return solvePuzzles({}, view, context); });
        for (const Theme& theme : THEMES) {
            choices.add({std::string(theme.label), std::string(theme.detail)},
                        [&, idea = theme.idea] { return solvePuzzles({idea}, view, context); });
        }
        return choices;
    });
}

}  // namespace connect4::learn
