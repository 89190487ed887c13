// Chooses the puzzles that suit a person, and sets them.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "features/learn/course.hpp"
#include "features/learn/record.hpp"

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
    for (const Database::Row& row :
         context.database->query("SELECT name FROM games WHERE state = 'finished' AND name NOT IN "
                                 "searched_games ORDER BY played DESC, rowid DESC LIMIT ?",
                                 {MAX_GAMES_TO_SEARCH})) {
        const GameRecord game = findGame(*context.database, row.text(0)).value();
        const std::vector<Puzzle> found = view.resultOf(
            "Looking through your games", {TIME_TO_SEARCH_A_GAME, context.limits.threads},
            [&](const SearchLimits& limits) { return mistakesIn(game, context.engine, limits); });
        progress.addOwnPuzzles(row.text(0), found);
    }
}

/// A mistake of the person's own. One that is too hard for them waits until they are better.
std::optional<Puzzle> nextOwnPuzzle(const PuzzleFilter& filter, const Progress& progress,
                                    const std::set<std::string>& shown) {
    const int hardest =
        filter.difficulty.value_or(progress.puzzleRating() / POINTS_PER_DIFFICULTY + 1);
    for (const Puzzle& puzzle : progress.ownPuzzles()) {
        if (filter.allows(puzzle) && puzzle.difficulty <= hardest && !shown.contains(puzzle.name()))
            return puzzle;
    }
    return std::nullopt;
}

/// The nearest to the person's rating: first of the new ones, and then of those missed before.
Puzzle nextBuiltInPuzzle(const PuzzleFilter& filter, const Progress& progress,
                         const std::set<std::string>& shown) {
    const int rating = progress.puzzleRating();
    const std::map<std::string, bool> results = progress.puzzleResults();
    return std::ranges::min(builtInPuzzles(), {}, [&](const Puzzle& puzzle) {
        const auto result = results.find(puzzle.name());
        const bool tried = result != results.end();
        return std::tuple(!filter.allows(puzzle), shown.contains(puzzle.name()), tried,
                          tried && result->second,
                          std::abs(puzzle.difficulty * POINTS_PER_DIFFICULTY - rating));
    });
}

}  // namespace

std::string describePuzzles(const Progress& progress) {
    return fmt::format("{} solved, rating {}", progress.puzzlesSolved(), progress.puzzleRating());
}

Next solvePuzzles(const PuzzleFilter& filter, View& view, const Context& context) {
    Progress progress(context);
    collectMistakes(progress, view, context);
    std::set<std::string> shown;
    // Every other puzzle is one of the person's own, while there are any.
    for (bool isOwn = false;;) {
        const auto own = isOwn ? std::nullopt : nextOwnPuzzle(filter, progress, shown);
        isOwn = own.has_value();
        const Puzzle puzzle = own ? *own : nextBuiltInPuzzle(filter, progress, shown);
        // Once all have been shown, they may come again.
        if (!shown.insert(puzzle.name()).second) shown = {puzzle.name()};

        Exercise exercise{puzzle,
                          fmt::format("Puzzle{}, difficulty {}", isOwn ? " from your own game" : "",
                                      puzzle.difficulty)};
        exercise.score = [&](bool /*unaided*/) { return describePuzzles(progress); };
        exercise.onMiss = [&] { progress.finishPuzzle(puzzle, isOwn, /*solved=*/false); };
        exercise.onSolved = [&](bool unaided) {
            if (unaided) progress.finishPuzzle(puzzle, isOwn, /*solved=*/true);
            return fmt::format("It was about {}.", namesOf(puzzle.theme).display);
        };
        if (Next next = playExercise(exercise, view, context); next.action != NEXT) return next;
    }
}

Next openPuzzles(View& view, const Context& context) {
    return loopMenu(view, context, [&] {
        Choices choices{{"Puzzles: " + describePuzzles(Progress(context)), {}}};
        choices.add({"At your level", "a mix of ideas, with mistakes from your own games"},
                    std::bind_front(solvePuzzles, PuzzleFilter{}));
        for (const Theme& theme : THEMES) {
            choices.add({std::string(theme.label), std::string(theme.detail)},
                        std::bind_front(solvePuzzles, PuzzleFilter{theme.idea}));
        }
        return choices;
    });
}

}  // namespace connect4::learn
