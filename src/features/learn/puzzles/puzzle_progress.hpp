#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "textui/storage/line_reader.hpp"
#include "features/learn/puzzles/puzzle.hpp"

namespace connect4 {

/// docs/formats.md has the file format.
struct PuzzleProgress {
    /// A rating of 300 calls for puzzles of difficulty 3.
    static constexpr int POINTS_PER_DIFFICULTY = 100;

    int rating = POINTS_PER_DIFFICULTY;
    /// The moves of built-in puzzles.
    std::set<std::string> solved{};
    std::set<std::string> missed{};
    /// The player's own mistakes, until each is solved at the first try.
    std::vector<Puzzle> own{};
    /// The files of the games that have been searched for mistakes.
    std::set<std::string> reviewed{};

    /// Moves the rating, the more so the more the result surprises.
    void record(const Puzzle& puzzle, bool wasSolved);

    std::string toText() const;

    /// Throws BadInput with the line and the cause.
    static PuzzleProgress parse(const std::vector<TextLine>& lines);

    /// Throws std::runtime_error.
    static PuzzleProgress storedIn(const std::filesystem::path& folder);

    /// Reads, changes and writes under a lock, so that two copies of the program add up.
    /// Throws std::runtime_error, and never writes over a file that it cannot read. A full file
    /// forgets reviewed games and puzzles that are not built in, but never `own` or the rating.
    static PuzzleProgress update(const std::filesystem::path& folder,
                                 const std::function<void(PuzzleProgress&)>& change);

    static std::string nameOf(const Puzzle& puzzle);

    /// A game's file name, less anything that a line of the progress file could not hold.
    static std::string nameOfGame(std::string fileName);

    friend bool operator==(const PuzzleProgress&, const PuzzleProgress&) = default;
};

}  // namespace connect4
