#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "features/arena/tournament/entrants.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "textui/storage/files.hpp"

namespace connect4::arena {

/// The file of --save, locked for as long as this lives. The players that it holds are only
/// compared with today's, and never run. Every function throws std::runtime_error.
class SavedGames {
public:
    /// Reads the file, if there is one yet.
    explicit SavedGames(std::filesystem::path path);

    bool exists() const { return journal_.has_value(); }
    const GamesHeader& header() const { return header_; }

    /// Refuses a file with other settings. Finds the placeInFile of each entrant that it knows.
    void recognise(const GamesHeader& settings, std::span<Entrant> entrants);

    bool hasMoved(const Entrant& entrant) const { return moved_.contains(entrant.placeInFile); }
    std::size_t gamesBetween(const Entrant& one, const Entrant& other) const;
    bool hasGame(std::size_t number) const { return std::ranges::binary_search(numbers_, number); }

    /// Creates the file if need be, makes these the players whose games count, says who has
    /// changed, and hands over the games among them. From here on, a game's players are places in
    /// `field`.
    void setField(std::span<Entrant> field, const Protocols& protocols, const Console& console,
                  const std::function<void(const ScheduledGame&)>& onGame);

    void append(ScheduledGame game);

private:
    void open();
    void describeChanges(const GamesHeader& after, const Console& console) const;

    std::filesystem::path path_;
    std::optional<Journal> journal_;
    GamesHeader header_;
    /// Sorted.
    std::vector<std::size_t> numbers_;
    /// By Red and Black.
    std::map<Pairing, std::size_t> gamesOfPair_;
    std::set<std::size_t> moved_;
};

}  // namespace connect4::arena
