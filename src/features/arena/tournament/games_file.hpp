// The games of a match or a tournament, a line each. docs/formats.md has the format. Lines are only
// ever added, so a result that no longer counts is still there.
#pragma once

#include <map>
#include "features/arena/tournament/entrants.hpp"
#include "features/arena/tournament/schedule.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"

namespace connect4::arena {

/// One version of one entry.
struct StoredPlayer {
    /// Once read, an outside program needs consent.
    PlayerSpec spec;
    /// The SHA-256 of the entry. Version 1 of the format has none.
    std::string contents{};
};

struct GamesFile {
    Rules rules{};
    std::chrono::milliseconds moveTime = DEFAULT_MOVE_TIME;
    /// Whatever else tells one tournament from another, by key.
    std::map<std::string, std::string> terms{};
    int version = 0;
    std::vector<StoredPlayer> players{};
    /// The places of the players whose games count.
    std::set<std::size_t> field{};
    /// By number. Their records have no players.
    std::map<std::size_t, ScheduledGame> games{};
};

/// The first lines of a file: its version, the rules, the move time and the terms.
std::string textOfSettings(const GamesFile& file);
/// What a file that has the `known` players lacks of these, and then the field. Throws BadInput.
std::string textOfPlayers(const GamesFile& file, const std::vector<StoredPlayer>& known = {});
std::string lineOfGame(const ScheduledGame& game);

/// Throws BadInput.
GamesFile parseGamesFile(std::vector<TextLine> lines);

/// For Registry::readGamesFile. It leaves out the games that no longer count.
std::map<int, GameRecord> readGamesFile(const TextLine& first, LineReader& rest);

/// The file of --save, locked for as long as this lives. The players that it holds are only
/// compared with today's, and never run. Every function throws std::runtime_error.
class SavedGames {
public:
    /// Creates the file if need be, and refuses one with other settings.
    SavedGames(const fs::path& path, const GamesFile& settings, std::vector<StoredPlayer> entrants);

    bool knows(std::size_t entrant) const { return places_[entrant] != SIZE_MAX; }
    bool hasGame(std::size_t number) const { return file_.games.contains(number); }

    /// Hands over the games between today's entrants, with their places among those as `players`.
    void forEachGame(const std::function<void(const ScheduledGame&)>& onGame) const;

    /// Makes those who can play the ones whose games count, and says who has changed.
    void setField(const std::vector<Entrant>& entrants, const Console& console);
    void append(ScheduledGame game);

private:
    Journal journal_;
    GamesFile file_;
    std::vector<StoredPlayer> entrants_;
    /// Each entrant's place among the file's players.
    std::vector<std::size_t> places_;
};

}  // namespace connect4::arena
