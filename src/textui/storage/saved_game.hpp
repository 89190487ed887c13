#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "board/text/reading/line_reader.hpp"
#include "player/opponents/player_spec.hpp"
#include "player/support/sides.hpp"

namespace connect4 {

inline constexpr std::chrono::milliseconds DEFAULT_MOVE_TIME{10000};
inline constexpr int MOST_MOVE_TIME = 2000000000;

/// Everything needed to go on with a game. docs/formats.md has the file format.
struct SavedGame {
    Rules rules{};
    /// Red, then Black.
    std::array<PlayerSpec, 2> players{};
    std::chrono::milliseconds moveTime = DEFAULT_MOVE_TIME;
    std::vector<int> moves{};
    /// Moves that were taken back, in the order that redo plays them.
    std::vector<int> undone{};

    Board board() const;
    std::string toText() const;

    /// Also reads a bare move string, taking all else from `defaults`.
    /// Throws BadInput with the line and the cause.
    static SavedGame parse(const std::vector<TextLine>& lines, const SavedGame& defaults);

    /// Throws std::runtime_error with the file, the line and the cause.
    static SavedGame load(const std::filesystem::path& path, const SavedGame& defaults);

    friend bool operator==(const SavedGame&, const SavedGame&) = default;
};

/// "Red wins", "Black wins", "Draw" or "unfinished".
std::string resultOf(const Board& board);

}  // namespace connect4
