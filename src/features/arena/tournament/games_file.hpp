// The games of a match or a tournament, a line each. docs/formats.md has the format. Lines are only
// ever added, so a result that no longer counts is still there.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/arena/tournament/schedule.hpp"
#include "textui/storage/fields.hpp"

namespace connect4::arena {

/// One version of one entry.
struct StoredPlayer {
    /// Once read, an outside program needs consent.
    PlayerSpec spec;
    /// The SHA-256 of the entry. Version 1 of the format has none.
    std::string contents{};
};

/// All that a file says, but for its games.
struct GamesHeader {
    static constexpr int VERSION = 2;

    int version = VERSION;
    Rules rules{};
    std::chrono::milliseconds moveTime = DEFAULT_MOVE_TIME;
    /// Whatever else tells one tournament from another, by key.
    std::map<std::string, std::string> terms{};
    std::vector<StoredPlayer> players{};
    /// Those of the players whose games count.
    std::vector<std::size_t> field{};
    /// The protocols that the person has chosen, by a submission's name. "" stands for the rest.
    std::map<std::string, std::string> protocols{};
};

/// The first lines of a file: its version, the rules, the move time and the terms.
std::string textOfSettings(const GamesHeader& header);

/// The lines that turn a file with the header `before` into one with the header `after`. Throws
/// BadInput if one would be too long to read back.
std::string textOfChanges(const GamesHeader& before, const GamesHeader& after);

std::string lineOfGame(const ScheduledGame& game);

/// Takes a file's lines one by one. Its functions throw BadInput.
class GamesParser {
public:
    /// The game, if the line holds one. Its record has no players.
    std::optional<ScheduledGame> take(TextLine line);

    /// As far as the file has been read, which must be past its settings.
    const GamesHeader& header();

private:
    void takeSetting(const Field& field);
    void takeChange(const std::string& key, std::string_view text);
    std::size_t takePlayerNumber(std::string_view& text) const;
    ScheduledGame gameIn(std::string_view text) const;
    void addVersion1Details(ScheduledGame& game) const;

    bool begun_ = false;
    std::map<std::string, Field> settings_;
    bool hasRules_ = false;
    GamesHeader header_;
};

/// For Registry::readGamesFile. It leaves out the games that no longer count.
std::map<int, GameRecord> readGamesFile(const TextLine& first, LineReader& rest);

}  // namespace connect4::arena
