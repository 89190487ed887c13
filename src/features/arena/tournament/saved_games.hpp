#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "features/arena/tournament/games_file.hpp"
#include "textui/storage/journal.hpp"

namespace connect4::arena {

/// The file of --save, locked for as long as this lives. The players that it holds are only
/// compared with today's, and never run. Every function throws std::runtime_error.
class SavedGames {
public:
    /// What a file says but for its games, without locking it. Nothing if it cannot be read.
    static std::optional<GamesHeader> peek(const std::filesystem::path& path);

    /// Creates the file if need be. One with other settings is refused, and stays as it was.
    SavedGames(std::filesystem::path path, const GamesHeader& settings);

    /// Whether the file shows that this version of the player has made a move.
    bool hasMoved(const StoredPlayer& player) const;
    std::size_t gamesBetween(const StoredPlayer& one, const StoredPlayer& other) const;

    /// Makes these the players whose games count, and hands over the games among them. From here
    /// on, a game's players are places in `field`. Returns sentences on who has changed.
    std::vector<std::string> setField(const std::vector<StoredPlayer>& field,
                                      const std::map<std::string, std::string>& protocols,
                                      const std::function<void(const ScheduledGame&)>& onGame);

    /// The lowest number above this one that no earlier run has given to a game.
    std::size_t freeNumberAfter(std::size_t number) const;

    void append(ScheduledGame game);

private:
    std::optional<std::size_t> find(const StoredPlayer& player,
                                    const std::vector<std::size_t>& taken = {}) const;
    std::vector<std::string> describeChanges(const GamesHeader& after) const;

    std::filesystem::path path_;
    Journal journal_;
    GamesHeader header_;
    /// Sorted.
    std::vector<std::size_t> numbers_;
    /// The lower number comes first.
    std::map<Pairing, std::size_t> gamesOfPair_;
    std::set<std::size_t> moved_;
};

}  // namespace connect4::arena
