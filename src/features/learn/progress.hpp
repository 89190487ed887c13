#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "features/learn/puzzles/puzzle.hpp"
#include "textui/context.hpp"

namespace connect4::learn {

/// The database, with this feature's tables made and the files of release 1 imported.
Database& databaseOf(const Context& context);

/// The parts of the course that the page of progress suggests in turn.
enum class Part : std::uint8_t { LESSONS, GAMES, PUZZLES, CLIMB };

/// Notes that this is the part that the person has done most recently.
Database::Statement markPractised(Part part);

/// When a position of the openings is asked again.
struct Card {
    /// Right answers in a row.
    int streak = 0;
    /// The day on which it comes back, counted from 1970-01-01.
    int due = 0;

    friend bool operator==(const Card&, const Card&) = default;
};

/// How far a person has come in the lessons, the puzzles, the climb and the openings.
class Progress {
public:
    /// A puzzle rating of 300 calls for puzzles of difficulty 3.
    static constexpr int POINTS_PER_DIFFICULTY = 100;
    static constexpr int LOWEST_RATING = Puzzle::EASIEST * POINTS_PER_DIFFICULTY;
    static constexpr int HIGHEST_RATING = Puzzle::HARDEST * POINTS_PER_DIFFICULTY;

    explicit Progress(const Context& context) : database_(databaseOf(context)) {}

    /// Those that have been practised at all, the most recent last.
    std::vector<Part> partsPractised() const;

    // A lesson is named by Lesson::key().
    std::set<std::string> lessonsDone() const;
    void finishLesson(const std::string& lesson);
    /// Counted from 0.
    int nextExercise(const std::string& lesson) const;
    void setNextExercise(const std::string& lesson, int index);

    int rungsWon() const;
    /// The rung counts from 0.
    void finishRung(int rung, bool counts);

    /// By the moves that lead to each position.
    std::map<std::string, Card> cards() const;
    void setCard(const std::string& moves, Card card);

    int puzzleRating() const;
    int puzzlesSolved() const;
    /// Whether each built-in puzzle that has been tried was solved, by its moves.
    std::map<std::string, bool> puzzleResults() const;
    /// The person's own mistakes that are still to be solved, the longest waiting first.
    std::vector<Puzzle> ownPuzzles() const;
    /// Also notes that the game of this name needs no second search.
    void addOwnPuzzles(const std::string& game, const std::vector<Puzzle>& puzzles);
    /// Moves the rating, and the further the more the result surprises.
    void finishPuzzle(const Puzzle& puzzle, bool isOwn, bool solved);

private:
    Database& database_;
};

}  // namespace connect4::learn
