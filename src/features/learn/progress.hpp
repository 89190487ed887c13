// What the database holds of the lessons, the puzzles, the climb and the cards.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "features/learn/lesson.hpp"
#include "player/board_shape.hpp"
#include "textui/context.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4::learn {

/// The database, with this feature's tables made and the files of release 1 imported (tables.cpp).
Database& databaseOf(const Context& context);

/// What each of those files adds to the tables. They throw BadInput.
Database::Statements importCourseProgress(const std::vector<TextLine>& lines);
Database::Statements importPuzzleProgress(const std::vector<TextLine>& lines);
Database::Statements importReviews(const std::vector<TextLine>& lines);

/// The parts of the course that the page of progress suggests in turn.
enum class Part : std::uint8_t { LESSONS, GAMES, PUZZLES, CLIMB };

/// A replaced row gets the highest rowid, so the rowids give the order of practice.
inline Database::Statement markPractised(Part part) {
    return {"REPLACE INTO practised VALUES (?)", {static_cast<int>(part)}};
}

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
inline std::string keyOf(const Card& card) {
    if (card.column) return shapeOf(analysisBoard({}, card.positions.front()));
    const auto rows = std::min(rowsOf(card.diagram), rowsOf(card.diagram.mirrored()));
    return fmt::to_string(fmt::join(rows, "/"));
}

/// A puzzle rating of 300 calls for puzzles of difficulty 3.
inline constexpr int POINTS_PER_DIFFICULTY = 100;
inline constexpr int LOWEST_RATING = Puzzle::EASIEST * POINTS_PER_DIFFICULTY;
inline constexpr int HIGHEST_RATING = Puzzle::HARDEST * POINTS_PER_DIFFICULTY;

/// How many discs are on the board as each rung of the climb begins, from the lowest rung up.
inline constexpr std::array DISCS_ON_RUNG{34, 30, 26, 22, 18, 14, 12, 10, 8, 6, 4, 0};
inline constexpr int RUNG_COUNT = static_cast<int>(DISCS_ON_RUNG.size());

class Progress {
public:
    explicit Progress(const Context& context) : database_(databaseOf(context)) {}

    /// All four, the most recent last.
    std::vector<Part> partsByLastPractice() const {
        std::vector<Part> parts;
        for (const auto& row : database_.query("SELECT part FROM practised ORDER BY rowid")) {
            parts.push_back(static_cast<Part>(row.number(0)));
        }
        return parts;
    }

    int lessonsDone() const { return number("SELECT count(*) FROM lessons_done"); }
    bool isDone(const Lesson& lesson) const {
        return number("SELECT 1 FROM lessons_done WHERE lesson = ?", {lesson.key()}) != 0;
    }

    void finishLesson(const Lesson& lesson) {
        database_.write({{"REPLACE INTO lessons_done VALUES (?)", {lesson.key()}},
                         markPractised(Part::LESSONS)});
    }

    /// Counted from 0.
    int nextExercise(const Lesson& lesson) const {
        return number("SELECT exercise FROM next_exercises WHERE lesson = ?", {lesson.key()});
    }

    void setNextExercise(const Lesson& lesson, int index) {
        database_.write({{"REPLACE INTO next_exercises VALUES (?, ?)", {lesson.key(), index}}});
    }

    int rungsWon() const { return std::min(number("SELECT rungs FROM standing"), RUNG_COUNT); }

    /// The rung counts from 0.
    void finishRung(int rung, bool counts) {
        database_.write({{"UPDATE standing SET rungs = max(rungs, ?)", {counts ? rung + 1 : 0}},
                         markPractised(Part::CLIMB)});
    }

    /// By keyOf() each card that has been seen.
    std::map<std::string, Schedule> schedules() const {
        // Several orders of moves may name one position, and the latest row for it counts.
        std::map<std::string, Schedule> all;
        for (const auto& row :
             database_.query("SELECT moves, streak, due FROM cards ORDER BY rowid")) {
            std::string key = row.text(0);
            const bool isMove = key.find('/') == std::string::npos;
            if (isMove) key = shapeOf(Notation().play(analysisBoard(), key));
            all[key] = {row.number(1), row.number(2)};
        }
        return all;
    }

    void setSchedule(const Card& card, Schedule schedule) {
        const std::string name =
            card.column ? Notation().moves(card.positions.front()) : keyOf(card);
        database_.write(
            {{"REPLACE INTO cards VALUES (?, ?, ?)", {name, schedule.streak, schedule.due}}});
    }

    int puzzleRating() const { return number("SELECT puzzle_rating FROM standing"); }
    int puzzlesSolved() const { return number("SELECT count(*) FROM puzzles WHERE solved"); }

    /// Whether each built-in puzzle that has been tried was solved, by its moves.
    std::map<std::string, bool> puzzleResults() const {
        std::map<std::string, bool> results;
        for (const auto& row :
             database_.query("SELECT puzzle, solved FROM puzzles WHERE NOT own")) {
            results[row.text(0)] = row.number(1) != 0;
        }
        return results;
    }

    /// The person's own mistakes that are still to be solved, the longest waiting first.
    std::vector<Puzzle> ownPuzzles() const {
        std::vector<Puzzle> puzzles;
        for (const auto& row : database_.query(
                 "SELECT puzzle FROM puzzles WHERE own AND NOT solved ORDER BY rowid")) {
            puzzles.push_back(Puzzle::parse(row.text(0)));
        }
        return puzzles;
    }

    /// Also notes that the game of this name needs no second search.
    void addOwnPuzzles(const std::string& game, const std::vector<Puzzle>& puzzles) {
        Database::Statements statements{{"REPLACE INTO searched_games VALUES (?)", {game}}};
        for (const Puzzle& puzzle : puzzles) {
            statements.push_back({"REPLACE INTO puzzles VALUES (?, 1, 0)", {puzzle.toString()}});
        }
        database_.write(statements);
    }

    /// A surprising result moves the rating more than an expected one. At the person's own level,
    /// three solved make up for two missed.
    void finishPuzzle(const Puzzle& puzzle, bool isOwn, bool solved) {
        const int lead = (puzzle.difficulty * POINTS_PER_DIFFICULTY - puzzleRating()) / 10;
        const int change = solved ? std::clamp(40 + lead, 5, 80) : std::clamp(-60 + lead, -100, -5);
        database_.write(
            {{"UPDATE standing SET puzzle_rating = max(?, min(?, puzzle_rating + ?))",
              {LOWEST_RATING, HIGHEST_RATING, change}},
             {"REPLACE INTO puzzles VALUES (?, ?, ?)",
              {isOwn ? puzzle.toString() : puzzle.name(), isOwn ? 1 : 0, solved ? 1 : 0}},
             markPractised(Part::PUZZLES)});
    }

private:
    /// The one number that a query gives, or 0 if it finds no row.
    int number(const std::string& sql, const std::vector<Database::Value>& values = {}) const {
        const std::vector<Database::Row> rows = database_.query(sql, values);
        return rows.empty() ? 0 : rows.front().number(0);
    }

    Database& database_;
};

}  // namespace connect4::learn
