// The tables of this feature, and the import of the files that release 1 kept in their place.

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <sstream>
#include <string>

#include "features/learn/progress.hpp"
#include "features/learn/record.hpp"
#include "player/minimax_player.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/text.hpp"

namespace connect4::learn {
namespace {

/// In `games`, `state` is open, abandoned, finished, or imported (unfinished in release 1). `side`
/// is the person's, 0 for Red, `level` is 0 for other opponents, and `outcome` is 1, 0 or -1.
Database::Statements createTables() {
    return {
        {"CREATE TABLE standing (puzzle_rating INTEGER NOT NULL, rungs INTEGER NOT NULL)"},
        {"INSERT INTO standing VALUES (?, 0)", {LOWEST_RATING}},
        {"CREATE TABLE practised (part INTEGER UNIQUE)"},
        {"INSERT INTO practised VALUES (0), (1), (2), (3)"},
        {"CREATE TABLE lessons_done (lesson TEXT PRIMARY KEY)"},
        {"CREATE TABLE next_exercises (lesson TEXT PRIMARY KEY, exercise INTEGER NOT NULL)"},
        {"CREATE TABLE cards (moves TEXT PRIMARY KEY, streak INTEGER NOT NULL, "
         "due INTEGER NOT NULL)"},
        {"CREATE TABLE puzzles (puzzle TEXT PRIMARY KEY, own INTEGER NOT NULL, "
         "solved INTEGER NOT NULL)"},
        {"CREATE TABLE searched_games (name TEXT PRIMARY KEY)"},
        {"CREATE TABLE damaged_games (name TEXT PRIMARY KEY)"},
        {"CREATE TABLE games (name TEXT PRIMARY KEY, played TEXT NOT NULL, state TEXT NOT NULL, "
         "side INTEGER, level INTEGER NOT NULL, outcome INTEGER NOT NULL, helped INTEGER NOT NULL, "
         "rated INTEGER NOT NULL, review INTEGER NOT NULL, game TEXT NOT NULL)"},
        {"CREATE TABLE reviews (review INTEGER, side INTEGER, basis INTEGER NOT NULL, "
         "accuracy INTEGER, missed TEXT NOT NULL, PRIMARY KEY (review, side))"},
    };
}

int countIn(const Field& field, const std::string& word) {
    return Field{field.line, field.key, word}.number(0, std::numeric_limits<int>::max() / 2);
}

std::string lessonNameIn(const Field& field) {
    if (field.value.empty()) throw field.line.error("the name of a lesson is missing");
    return unescaped(field.value);
}

/// The same moves, written as the program writes them.
std::string standardMoves(const std::string& text) {
    return Notation().moves(Notation().play(analysisBoard(), text).moves());
}

/// Reads `KEY BASIS red ACCURACY IDEA... black ACCURACY IDEA...`.
void importReview(const std::string& value, Database::Statements& statements) {
    // In the order of GameSummary::Basis.
    constexpr auto BASES = std::to_array<std::string_view>({"hurried", "estimate", "proven"});
    std::istringstream in(lowerCase(value));
    std::uint64_t key = 0;
    std::string word;
    in >> std::hex >> key >> word;
    const auto basis = std::ranges::find(BASES, word) - BASES.begin();
    if (basis == std::ssize(BASES))
        throw BadInput("expected a key, and proven, estimate or hurried");
    in >> word;
    for (const Side side : BOTH_SIDES) {
        GameSummary summary{.basis = static_cast<GameSummary::Basis>(basis)};
        if (word != lowerCase(nameOf(side)) || !(in >> word)) {
            throw BadInput("expected the accuracy of " + nameOf(side));
        }
        if (word != "none") summary.accuracy = readInteger(word, 0, 100, "an accuracy");
        while (in >> word && word != "black") {
            const std::optional<Idea> idea = ideaCalled(word);
            if (!idea) throw BadInput(inQuotes(word) + " is not an idea");
            summary.missed.push_back(*idea);
        }
        statements.push_back(storeSummary(static_cast<std::int64_t>(key), side, summary));
    }
}

// A damaged file may be mended much later, so these keep whatever the person has done since.

}  // namespace

Database::Statements importCourseProgress(const std::vector<TextLine>& lines) {
    Database::Statements statements;
    for (const Field& field : readFields(lines, "course", 1)) {
        if (field.key == "rungs") {
            statements.push_back(
                {"UPDATE standing SET rungs = max(rungs, ?)", {countIn(field, field.value)}});
        } else if (field.key == "lesson") {
            statements.push_back({"REPLACE INTO lessons_done VALUES (?)", {lessonNameIn(field)}});
        } else if (field.key == "next") {
            const Field index = fieldOf({field.line.number, field.value});
            const int exercise = countIn(field, index.key);
            statements.push_back({"INSERT OR IGNORE INTO next_exercises VALUES (?, ?)",
                                  {lessonNameIn(index), exercise}});
        } else if (field.key == "card") {
            const Field streak = fieldOf({field.line.number, field.value});
            const Field due = fieldOf({field.line.number, streak.value});
            const Schedule card{countIn(field, streak.key), countIn(field, due.key)};
            statements.push_back({"INSERT OR IGNORE INTO cards VALUES (?, ?, ?)",
                                  {due.readWith(standardMoves), card.streak, card.due}});
        } else {
            throw field.line.error(inQuotes(field.key) + " is not part of the course's progress");
        }
    }
    return statements;
}

Database::Statements importPuzzleProgress(const std::vector<TextLine>& lines) {
    Database::Statements statements;
    for (const Field& field : readFields(lines, "progress", 1)) {
        if (field.key == "rating") {
            statements.push_back({"UPDATE standing SET puzzle_rating = max(puzzle_rating, ?)",
                                  {field.number(LOWEST_RATING, HIGHEST_RATING)}});
        } else if (field.key == "solved" || field.key == "missed") {
            statements.push_back({"INSERT OR IGNORE INTO puzzles VALUES (?, 0, ?)",
                                  {field.readWith(standardMoves), field.key == "solved" ? 1 : 0}});
        } else if (field.key == "own") {
            statements.push_back({"INSERT OR IGNORE INTO puzzles VALUES (?, 1, 0)",
                                  {field.readWith(Puzzle::parse).toString()}});
        } else if (field.key == "reviewed") {
            statements.push_back({"REPLACE INTO searched_games VALUES (?)", {field.value}});
        } else {
            throw field.line.error(inQuotes(field.key) + " is not part of the puzzle progress");
        }
    }
    return statements;
}

Database::Statements importReviews(const std::vector<TextLine>& lines) {
    Database::Statements statements;
    for (const Field& field : readFields(lines, "reviews", 1)) {
        if (field.key != "review") throw field.line.error(inQuotes(field.key) + " is not a review");
        field.readWith([&](const std::string& value) { importReview(value, statements); });
    }
    return statements;
}

/// Whether the program chose this name, as it did for every game that was played here.
bool isAutomaticName(const std::string& name) {
    const auto fits = [](char c, char kind) {
        return kind == '-' ? c == '-' : isDigit(c) || (kind == 'x' && c >= 'a' && c <= 'f');
    };
    return std::ranges::equal(name, std::string_view("0000-00-00-000000-xxxxxxxx"), fits);
}

GameRecord readOldGame(const std::filesystem::path& path) {
    GameRecord game = readFile(path, parseGame);
    // Release 1 did not note how many moves were set up, so none of them can be blamed.
    if (game.help.contains(Help::POSITION) && game.given == 0) game.given = game.moves.size();
    return game;
}

/// Perfect play holds out for 41 discs, so a win in half as many was typed by hand.
bool isTooGoodToBeTrue(const GameRecord& game) {
    constexpr std::size_t FEWEST_DISCS = 21;
    return isRated(game) && levelOfOpponent(game) == Level::PERFECT &&
           game.winner() == game.onlyPerson() && game.moves.size() < FEWEST_DISCS;
}

namespace {

/// Release 1 saved a copy of a finished game whenever it was loaded, so a game is left out if an
/// older file has it too.
Database::Statements importGames(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths = storedGames(folder);
    std::ranges::reverse(paths);
    Database::Statements statements;
    std::set<std::string> played;
    std::set<std::vector<int>> addedByHand;
    for (const std::filesystem::path& path : paths) {
        const std::string name = path.stem().string();
        try {
            const GameRecord game = readOldGame(path);
            if (!isAutomaticName(name)) addedByHand.insert(game.moves);
            const bool isCopy = game.isOver() && !played.insert(textOfGame(game)).second;
            if (isCopy || addedByHand.contains(game.moves) || isTooGoodToBeTrue(game)) continue;
            statements.push_back(storeOldGame(name, whenPlayed(path), game));
        } catch (const std::runtime_error&) {
            if (!isAutomaticName(name)) continue;
            statements.push_back({"REPLACE INTO damaged_games VALUES (?)", {name}});
        }
    }
    return statements;
}

Database::Statements importMendedGame(const std::filesystem::path& path, Database& database) {
    const GameRecord game = readOldGame(path);
    const auto copies = database.query("SELECT 1 FROM games WHERE game = ?", {textOfGame(game)});
    if (!copies.empty() || isTooGoodToBeTrue(game)) return {};
    return {storeOldGame(path.stem().string(), whenPlayed(path), game)};
}

/// Imports each file and game of release 1, once. The files are left as they are.
void importOldFiles(Database& database, const std::filesystem::path& folder) {
    if (folder.empty()) return;
    const auto importFile = [&](const std::string& name, auto* read) {
        if (!fileExists(folder / name)) return;
        database.once("learn: import " + name, [&] { return readFile(folder / name, read); });
    };
    importFile("course-progress", importCourseProgress);
    importFile("puzzle-progress", importPuzzleProgress);
    importFile("reviews", importReviews);
    database.once("learn: import games", [&] { return importGames(folder); });
    for (const Database::Row& row : database.query("SELECT name FROM damaged_games")) {
        const std::filesystem::path path = folder / (row.text(0) + ".c4");
        if (!fileExists(path)) continue;
        database.once("learn: import " + row.text(0),
                      [&] { return importMendedGame(path, database); });
    }
}

}  // namespace

Database& databaseOf(const Context& context) {
    context.database->once("learn: create tables", createTables);
    importOldFiles(*context.database, context.stateFolder);
    return *context.database;
}

}  // namespace connect4::learn
