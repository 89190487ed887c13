#include "features/learn/progress.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "features/learn/old_files.hpp"

namespace connect4::learn {
namespace {

/// docs/formats.md describes each column.
Database::Statements createTables() {
    return {
        {"CREATE TABLE standing (puzzle_rating INTEGER NOT NULL, rungs INTEGER NOT NULL)"},
        {"INSERT INTO standing VALUES (?, 0)", {Progress::LOWEST_RATING}},
        {"CREATE TABLE practised (part INTEGER UNIQUE)"},
        {"CREATE TABLE lessons_done (lesson TEXT PRIMARY KEY)"},
        {"CREATE TABLE next_exercises (lesson TEXT PRIMARY KEY, exercise INTEGER NOT NULL)"},
        {"CREATE TABLE cards (moves TEXT PRIMARY KEY, streak INTEGER NOT NULL, "
         "due INTEGER NOT NULL)"},
        {"CREATE TABLE puzzles (puzzle TEXT PRIMARY KEY, own INTEGER NOT NULL, "
         "solved INTEGER NOT NULL)"},
        {"CREATE TABLE searched_games (name TEXT PRIMARY KEY)"},
        {"CREATE TABLE games (name TEXT PRIMARY KEY, played TEXT NOT NULL, state TEXT NOT NULL, "
         "side INTEGER, level INTEGER NOT NULL, outcome INTEGER NOT NULL, helped INTEGER NOT NULL, "
         "rated INTEGER NOT NULL, review INTEGER NOT NULL, game TEXT NOT NULL)"},
        {"CREATE TABLE reviews (review INTEGER, side INTEGER, basis INTEGER NOT NULL, "
         "accuracy INTEGER, missed TEXT NOT NULL, PRIMARY KEY (review, side))"},
    };
}

/// The one number that a query gives, or 0 if it finds no row.
int numberIn(const std::vector<Database::Row>& rows) {
    return rows.empty() ? 0 : rows.front().number(0);
}

}  // namespace

Database& databaseOf(const Context& context) {
    context.database->once("learn: create tables", createTables);
    importOldFiles(*context.database, context.stateFolder);
    return *context.database;
}

Database::Statement markPractised(Part part) {
    // A replaced row gets the highest rowid, so that the rowids give the order.
    return {"REPLACE INTO practised VALUES (?)", {static_cast<int>(part)}};
}

std::vector<Part> Progress::partsPractised() const {
    std::vector<Part> parts;
    for (const auto& row : database_.query("SELECT part FROM practised ORDER BY rowid")) {
        parts.push_back(static_cast<Part>(row.number(0)));
    }
    return parts;
}

std::set<std::string> Progress::lessonsDone() const {
    std::set<std::string> done;
    for (const auto& row : database_.query("SELECT lesson FROM lessons_done")) {
        done.insert(row.text(0));
    }
    return done;
}

void Progress::finishLesson(const std::string& lesson) {
    database_.write(
        {{"REPLACE INTO lessons_done VALUES (?)", {lesson}}, markPractised(Part::LESSONS)});
}

int Progress::nextExercise(const std::string& lesson) const {
    return numberIn(
        database_.query("SELECT exercise FROM next_exercises WHERE lesson = ?", {lesson}));
}

void Progress::setNextExercise(const std::string& lesson, int index) {
    database_.write({{"REPLACE INTO next_exercises VALUES (?, ?)", {lesson, index}}});
}

int Progress::rungsWon() const {
    return numberIn(database_.query("SELECT rungs FROM standing"));
}

void Progress::finishRung(int rung, bool counts) {
    database_.write({{"UPDATE standing SET rungs = max(rungs, ?)", {counts ? rung + 1 : 0}},
                     markPractised(Part::CLIMB)});
}

std::map<std::string, Card> Progress::cards() const {
    std::map<std::string, Card> all;
    for (const auto& row : database_.query("SELECT moves, streak, due FROM cards")) {
        all[row.text(0)] = {row.number(1), row.number(2)};
    }
    return all;
}

void Progress::setCard(const std::string& moves, Card card) {
    database_.write({{"REPLACE INTO cards VALUES (?, ?, ?)", {moves, card.streak, card.due}}});
}

int Progress::puzzleRating() const {
    return numberIn(database_.query("SELECT puzzle_rating FROM standing"));
}

int Progress::puzzlesSolved() const {
    return numberIn(database_.query("SELECT count(*) FROM puzzles WHERE solved"));
}

std::map<std::string, bool> Progress::puzzleResults() const {
    std::map<std::string, bool> results;
    for (const auto& row : database_.query("SELECT puzzle, solved FROM puzzles WHERE NOT own")) {
        results[row.text(0)] = row.number(1) != 0;
    }
    return results;
}

std::vector<Puzzle> Progress::ownPuzzles() const {
    std::vector<Puzzle> puzzles;
    for (const auto& row :
         database_.query("SELECT puzzle FROM puzzles WHERE own AND NOT solved ORDER BY rowid")) {
        puzzles.push_back(Puzzle::parse(row.text(0)));
    }
    return puzzles;
}

void Progress::addOwnPuzzles(const std::string& game, const std::vector<Puzzle>& puzzles) {
    Database::Statements statements{{"REPLACE INTO searched_games VALUES (?)", {game}}};
    for (const Puzzle& puzzle : puzzles) {
        statements.push_back({"REPLACE INTO puzzles VALUES (?, 1, 0)", {puzzle.toString()}});
    }
    database_.write(statements);
}

void Progress::finishPuzzle(const Puzzle& puzzle, bool isOwn, bool solved) {
    // At the person's own level, three solved make up for two missed.
    const int lead = (puzzle.difficulty * POINTS_PER_DIFFICULTY - puzzleRating()) / 10;
    const int change = solved ? std::clamp(40 + lead, 5, 80) : std::clamp(-60 + lead, -100, -5);
    database_.write({{"UPDATE standing SET puzzle_rating = max(?, min(?, puzzle_rating + ?))",
                      {LOWEST_RATING, HIGHEST_RATING, change}},
                     {"REPLACE INTO puzzles VALUES (?, ?, ?)",
                      {isOwn ? puzzle.toString() : puzzle.name(), isOwn ? 1 : 0, solved ? 1 : 0}},
                     markPractised(Part::PUZZLES)});
}

}  // namespace connect4::learn
