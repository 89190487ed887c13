// The one reader, with the program's own files added to what it knows.
#pragma once

#include <filesystem>
#include <istream>

#include "features/formats/passage.hpp"
#include "textui/game.hpp"

namespace connect4 {

struct GameInput {
    Reading reading;
    /// If it was a saved game, which also has its players.
    std::optional<GameRecord> saved{};

    /// With the players and the move time of `defaults`, unless it has its own. Throws BadInput for
    /// a board that no game reaches.
    GameRecord record(const GameRecord& defaults) const;

    /// All that should be said of how it was read, in sentences.
    std::vector<std::string> notes() const;
};

/// Throws BadInput.
GameInput readAnyPassage(const Passage& passage, const ReadingOptions& options);

/// An input that holds one position or game, perhaps with a title. Throws BadInput.
GameInput readOneGame(std::istream& in, const ReadingOptions& options);
GameInput readOneGame(std::string_view text, const ReadingOptions& options);

/// A file that one would load. Its moves count from 1, as in a saved game, unless they only make
/// sense from 0. Throws std::runtime_error, which names the file.
GameInput loadOneGame(const std::filesystem::path& path, const ReadingOptions& options);

}  // namespace connect4
