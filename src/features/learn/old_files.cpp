#include "features/learn/old_files.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <set>
#include <string>

#include "features/learn/progress.hpp"
#include "features/learn/record/games.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_store.hpp"
#include "textui/text.hpp"

namespace connect4::learn {
namespace {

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

std::int64_t reviewKeyIn(std::string_view word) {
    constexpr std::size_t DIGITS = 16;
    std::uint64_t key = 0;
    const char* first = word.data();
    const char* end = first + word.size();
    if (word.size() != DIGITS || std::from_chars(first, end, key, 16).ptr != end) {
        throw BadInput(inQuotes(word) + " is not a key of 16 hexadecimal digits");
    }
    return static_cast<std::int64_t>(key);
}

/// Reads `KEY BASIS red ACCURACY IDEA... black ACCURACY IDEA...`.
void importReview(const std::string& value, Database::Statements& statements) {
    // In the order of GameSummary::Basis.
    constexpr auto BASES = std::to_array<std::string_view>({"hurried", "estimate", "proven"});
    const std::string lower = lowerCase(value);
    const std::vector<std::string_view> words = split(lower, " \t,;\"");
    std::size_t at = 0;
    const auto take = [&] {
        if (at == words.size()) throw BadInput("the review is cut short");
        return words[at++];
    };
    const std::int64_t key = reviewKeyIn(take());
    const auto basis = std::ranges::find(BASES, take()) - BASES.begin();
    if (basis == std::ssize(BASES)) throw BadInput("expected proven, estimate or hurried");
    for (const Side side : BOTH_SIDES) {
        GameSummary summary{.basis = static_cast<GameSummary::Basis>(basis)};
        const std::string name = lowerCase(nameOf(side));
        if (take() != name) throw BadInput("expected " + inQuotes(name));
        if (const std::string_view word = take(); word != "none") {
            summary.accuracy = readInteger(word, 0, 100, "an accuracy");
        }
        while (at < words.size() && (side == Side::BLACK || words[at] != "black")) {
            const std::optional<Idea> idea = ideaCalled(take());
            if (!idea) throw BadInput(inQuotes(words[at - 1]) + " is not an idea");
            summary.missed.push_back(*idea);
        }
        statements.push_back(storeSummary(key, side, summary));
    }
}

/// Whether the program chose this name, as it did for every game that was played here.
bool isAutomaticName(const std::string& name) {
    const auto fits = [](char c, char kind) {
        return kind == '-' ? c == '-' : isDigit(c) || (kind == 'x' && c >= 'a' && c <= 'f');
    };
    return std::ranges::equal(name, std::string_view("0000-00-00-000000-xxxxxxxx"), fits);
}

Database::Statements importGames(const std::filesystem::path& folder, const Database& database) {
    std::vector<std::filesystem::path> paths = storedGames(folder);
    std::ranges::reverse(paths);
    Database::Statements statements;
    std::set<std::string> finished;
    for (const std::filesystem::path& path : paths) {
        if (!isAutomaticName(path.stem().string())) continue;
        try {
            GameRecord game = readFile(path, parseGame);
            // Release 1 saved another copy of a finished game whenever it was loaded.
            if (game.isOver() && !finished.insert(textOfGame(game)).second) continue;
            // It did not note how many moves were set up, so none of them can be blamed.
            if (game.help.contains(Help::POSITION) && game.given == 0) {
                game.given = game.moves.size();
            }
            statements.push_back(storeOldGame(path.stem().string(), whenPlayed(path), game));
        } catch (const std::runtime_error& error) {
            database.warn(sentence(std::string("your record leaves out ") + error.what()));
        }
    }
    return statements;
}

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
            const Card card{countIn(field, streak.key), countIn(field, due.key)};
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
            statements.push_back(
                {"UPDATE standing SET puzzle_rating = max(puzzle_rating, ?)",
                 {field.number(Progress::LOWEST_RATING, Progress::HIGHEST_RATING)}});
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

void importOldFiles(Database& database, const std::filesystem::path& folder) {
    if (folder.empty()) return;
    const auto importFile = [&](const std::string& name, auto* read) {
        const std::filesystem::path path = folder / name;
        if (!fileExists(path)) return;
        database.once("learn: import " + name, [path, read] { return readFile(path, read); });
    };
    importFile("course-progress", importCourseProgress);
    importFile("puzzle-progress", importPuzzleProgress);
    importFile("reviews", importReviews);
    database.once("learn: import games",
                  [folder, &database] { return importGames(folder, database); });
}

}  // namespace connect4::learn
