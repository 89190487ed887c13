// The games of a match or a tournament, a line each. docs/formats.md has the format.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/tournament/schedule.hpp"
#include "textui/storage/fields.hpp"

namespace connect4 {

/// What stands above the games.
struct GamesHeader {
    Rules rules{};
    std::chrono::milliseconds moveTime = DEFAULT_MOVE_TIME;
    /// Whatever else tells one tournament from another, by key. It is only ever compared.
    std::map<std::string, std::string> terms{};
    /// Once read, outside programs need consent.
    std::vector<PlayerSpec> players{};
};

/// These end with a newline. A header with a line too long to read back throws BadInput.
std::string textOfHeader(const GamesHeader& header);
std::string lineOfGame(const ScheduledGame& game);

/// Takes a file's lines one by one. Its functions throw BadInput.
class GamesParser {
public:
    /// The game, if the line holds one.
    std::optional<ScheduledGame> take(TextLine line);

    /// Once a game has come, or the file has ended.
    const GamesHeader& header();

private:
    void keepForHeader(const Field& field);
    ScheduledGame gameIn(std::string_view text);

    bool begun_ = false;
    std::map<std::string, Field> fields_;
    std::vector<Field> playerFields_;
    std::optional<GamesHeader> header_;
};

/// Hands over each game in constant memory, but for a last line that a kill has cut off.
GamesHeader readGames(std::istream& in, const GameSink& onGame);

/// The same, with errors that name the file.
GamesHeader readGames(const std::filesystem::path& path, const GameSink& onGame);

/// Whether it is an ordinary file that begins as a file of games does, in any version.
bool isGamesFile(const std::filesystem::path& path);

/// The game of this number, from 1, of a file of games, and by default its first. Throws
/// std::runtime_error.
GameRecord loadNumberedGame(const std::filesystem::path& path, std::optional<int> number);

}  // namespace connect4
