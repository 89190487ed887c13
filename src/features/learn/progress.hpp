// What the database holds of the lessons, the puzzles, the climb and the cards.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "features/learn/lesson.hpp"
#include "textui/context.hpp"

namespace connect4::learn {

/// The database, with this feature's tables made and the files of release 1 imported.
Database& databaseOf(const Context& context);

/// The parts of the course that the page of progress suggests in turn.
enum class Part : std::uint8_t { LESSONS, GAMES, PUZZLES, CLIMB };

/// Notes that this is the part that the person has done most recently.
Database::Statement markPractised(Part part);

/// When a card is asked again.
struct Schedule {
    /// Right answers in a row.
    int streak = 0;
    /// The day on which it comes back, counted from 1970-01-01.
    int due = 0;

    friend bool operator==(const Schedule&, const Schedule&) = default;
};

/// A move is known by its position and a diagram by its marks, either way round. So progress on a
/// card outlives a change of the strategy.
std::string keyOf(const Card& card);

/// A puzzle rating of 300 calls for puzzles of difficulty 3.
inline constexpr int POINTS_PER_DIFFICULTY = 100;
inline constexpr int LOWEST_RATING = Puzzle::EASIEST * POINTS_PER_DIFFICULTY;
inline constexpr int HIGHEST_RATING = Puzzle::HARDEST * POINTS_PER_DIFFICULTY;

class Progress {
public:
    explicit Progress(const Context& context) : database_(databaseOf(context)) {}

    /// All four, the most recent last.
    std::vector<Part> partsByLastPractice() const;

    // A lesson is named by Lesson::key().
    std::set<std::string> lessonsDone() const;
    bool isDone(const Lesson& lesson) const { return lessonsDone().contains(lesson.key()); }
    void finishLesson(const std::string& lesson);
    /// Counted from 0.
    int nextExercise(const std::string& lesson) const;
    void setNextExercise(const std::string& lesson, int index);

    int rungsWon() const { return number("SELECT rungs FROM standing"); }
    /// The rung counts from 0.
    void finishRung(int rung, bool counts);

    /// By keyOf() each card that has been seen.
    std::map<std::string, Schedule> schedules() const;
    void setSchedule(const Card& card, Schedule schedule);

    int puzzleRating() const { return number("SELECT puzzle_rating FROM standing"); }
    int puzzlesSolved() const { return number("SELECT count(*) FROM puzzles WHERE solved"); }
    /// Whether each built-in puzzle that has been tried was solved, by its moves.
    std::map<std::string, bool> puzzleResults() const;
    /// The person's own mistakes that are still to be solved, the longest waiting first.
    std::vector<Puzzle> ownPuzzles() const;
    /// Also notes that the game of this name needs no second search.
    void addOwnPuzzles(const std::string& game, const std::vector<Puzzle>& puzzles);
    /// A surprising result moves the rating more than an expected one.
    void finishPuzzle(const Puzzle& puzzle, bool isOwn, bool solved);

private:
    /// The one number that a query gives, or 0 if it finds no row.
    int number(const std::string& sql, const std::vector<Database::Value>& values = {}) const;

    Database& database_;
};

// These read the files of release 1, and throw BadInput with the line and the cause. A damaged file
// may be mended much later, so their statements keep whatever the person has done since.
Database::Statements importCourseProgress(const std::vector<TextLine>& lines);
Database::Statements importPuzzleProgress(const std::vector<TextLine>& lines);
Database::Statements importReviews(const std::vector<TextLine>& lines);

}  // namespace connect4::learn
