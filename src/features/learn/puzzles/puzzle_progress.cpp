#include "features/learn/puzzles/puzzle_progress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/text/notation.hpp"
#include "textui/text.hpp"
#include "player/player.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {
namespace {

constexpr int PROGRESS_VERSION = 1;
constexpr std::string_view FILE_NAME = "puzzle-progress";
constexpr int LOWEST_RATING = Puzzle::EASIEST * PuzzleProgress::POINTS_PER_DIFFICULTY;
constexpr int HIGHEST_RATING = Puzzle::HARDEST * PuzzleProgress::POINTS_PER_DIFFICULTY;

std::string builtInName(const std::string& text) {
    return Notation().moves(Notation().play(analysisBoard(), text).moves());
}

std::set<std::string> namesOfGamesIn(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        names.insert(PuzzleProgress::nameOfGame(entry.path().stem().string()));
    }
    return names;
}

/// Forgets as few lines as will let the file be read, and the least useful first.
void makeRoom(PuzzleProgress& progress, const std::filesystem::path& folder) {
    const std::string text = progress.toText();
    std::size_t bytes = text.size();
    auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    const auto fits = [&] { return bytes <= MAX_FILE_BYTES && lines <= MAX_FILE_LINES; };
    if (fits()) return;

    const auto forget = [&](std::string_view key, std::set<std::string>& names,
                            const std::set<std::string>& except) {
        for (auto name = names.begin(); name != names.end() && !fits();) {
            if (except.contains(*name)) {
                ++name;
                continue;
            }
            bytes -= fmt::formatted_size("{}: {}\n", key, *name);
            --lines;
            name = names.erase(name);
        }
    };
    std::set<std::string> builtIn;
    for (const Puzzle& puzzle : builtInPuzzles()) builtIn.insert(PuzzleProgress::nameOf(puzzle));
    forget("reviewed", progress.reviewed, namesOfGamesIn(folder));
    forget("missed", progress.missed, builtIn);
    forget("reviewed", progress.reviewed, {});  // The oldest games may be searched again.
    forget("solved", progress.solved, builtIn);
}

}  // namespace

std::string PuzzleProgress::nameOf(const Puzzle& puzzle) {
    return Notation(puzzle.rules).moves(puzzle.moves);
}

std::string PuzzleProgress::nameOfGame(std::string fileName) {
    constexpr std::size_t LONGEST = 255;
    fileName.resize(std::min(fileName.size(), LONGEST));
    std::ranges::replace_if(fileName, [](char c) { return !isLetter(c) && !isDigit(c); }, '-');
    return fileName;
}

void PuzzleProgress::record(const Puzzle& puzzle, bool wasSolved) {
    // At the player's own level, three solved make up for two missed.
    const int lead = (puzzle.difficulty * POINTS_PER_DIFFICULTY - rating) / 10;
    rating += wasSolved ? std::clamp(40 + lead, 5, 80) : std::clamp(-60 + lead, -100, -5);
    rating = std::clamp(rating, LOWEST_RATING, HIGHEST_RATING);

    if (std::erase(own, puzzle) > 0) {
        if (!wasSolved) own.push_back(puzzle);
    } else {
        (wasSolved ? solved : missed).insert(nameOf(puzzle));
        (wasSolved ? missed : solved).erase(nameOf(puzzle));
    }
}

std::string PuzzleProgress::toText() const {
    std::string text = fmt::format("connect4 progress {}\nrating: {}\n", PROGRESS_VERSION, rating);
    for (const std::string& name : solved) text += fmt::format("solved: {}\n", name);
    for (const std::string& name : missed) text += fmt::format("missed: {}\n", name);
    for (const Puzzle& puzzle : own) text += fmt::format("own: {}\n", puzzle.toString());
    for (const std::string& name : reviewed) text += fmt::format("reviewed: {}\n", name);
    return text;
}

PuzzleProgress PuzzleProgress::parse(const std::vector<TextLine>& lines) {
    PuzzleProgress progress;
    for (const Field& field : readFields(lines, "progress", PROGRESS_VERSION)) {
        if (field.key == "rating") {
            progress.rating = field.number(LOWEST_RATING, HIGHEST_RATING);
        } else if (field.key == "solved") {
            progress.solved.insert(field.readWith(builtInName));
        } else if (field.key == "missed") {
            progress.missed.insert(field.readWith(builtInName));
        } else if (field.key == "own") {
            progress.own.push_back(field.readWith(Puzzle::parse));
        } else if (field.key == "reviewed") {
            progress.reviewed.insert(nameOfGame(field.value));
        } else {
            throw field.line.error(inQuotes(field.key) + " is not part of the puzzle progress");
        }
    }
    return progress;
}

PuzzleProgress PuzzleProgress::storedIn(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / FILE_NAME;
    return !folder.empty() && fileExists(path) ? readFile(path, parse) : PuzzleProgress{};
}

PuzzleProgress PuzzleProgress::update(const std::filesystem::path& folder,
                                      const std::function<void(PuzzleProgress&)>& change) {
    const FileHandle lock = lockFolder(folder);
    PuzzleProgress progress = storedIn(folder);
    change(progress);
    makeRoom(progress, folder);
    replaceIfReadable(folder / FILE_NAME, progress.toText(), parse);
    return progress;
}

}  // namespace connect4
