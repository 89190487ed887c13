#pragma once

#include <filesystem>
#include <vector>

#include "features/arena/tournament/games_file.hpp"
#include "textui/storage/journal.hpp"

namespace connect4 {

/// The file of games that a match or a tournament is writing. Its players are only compared with
/// those that were asked for, and never run. Every function throws std::runtime_error.
class GamesJournal {
public:
    /// Hands over the games that earlier runs left. Any file but one of this very schedule is
    /// refused, and stays as it was.
    GamesJournal(const std::filesystem::path& path, const GamesHeader& header,
                 const Schedule& schedule, const GameSink& onGame);

    /// Those games, by number.
    const std::vector<bool>& played() const { return played_; }

    void append(const ScheduledGame& game) { journal_.append(lineOfGame(game)); }

private:
    Journal journal_;
    std::vector<bool> played_;
};

}  // namespace connect4
